//! Sharing through the system's clipboard, and through files.

use super::{file_name, Arrival};
use crate::ghost::{Ghost, ShareNotice};
use directories::UserDirs;
use fyrox::{
    core::log::Log,
    event::{Event, KeyEvent, WindowEvent},
    gui::copypasta::{ClipboardContext, ClipboardProvider},
    keyboard::{KeyCode, ModifiersState},
};
use motionkit_core::ghost::{self, read_shared_bytes};
use std::{fs::File, io, path::Path};

#[derive(Default)]
pub(super) struct Medium {
    /// On X11 what was copied lasts only as long as this, so an interface's own would lose it with
    /// the scene.
    clipboard: Option<ClipboardContext>,
    modifiers: ModifiersState,
    is_listening: bool,
    arrivals: Vec<Arrival>,
}

impl Medium {
    pub fn listen(&mut self, is_listening: bool) {
        self.is_listening = is_listening;
    }

    pub fn take_arrivals(&mut self) -> Vec<Arrival> {
        std::mem::take(&mut self.arrivals)
    }

    pub fn tell(&mut self, notice: ShareNotice) {
        self.arrivals.push(Arrival::Notice(notice));
    }

    pub fn on_os_event(&mut self, event: &Event<()>) {
        let Event::WindowEvent { event, .. } = event else {
            return;
        };
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            _ if !self.is_listening => {}
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } if is_paste(event, self.modifiers) => self.paste(),
            WindowEvent::DroppedFile(path) => match read_dropped(path) {
                Ok(shared) => self.arrivals.push(Arrival::Dropped(shared)),
                Err(_) => self.tell(ShareNotice::FileUnreadable),
            },
            _ => {}
        }
    }

    pub fn paste(&mut self) {
        match self.clipboard().map(ClipboardProvider::get_contents) {
            // A clipboard that is empty, or holds a picture, gives an error.
            Some(text) => {
                let text = text.unwrap_or_default();
                self.arrivals.push(Arrival::Pasted(text.into()));
            }
            None => self.tell(ShareNotice::NoClipboard),
        }
    }

    pub fn copy_or_save(&mut self, code: String, ghost: Ghost) {
        match self.clipboard().map(|it| it.set_contents(code)) {
            Some(Ok(())) => self.tell(ShareNotice::CodeCopied),
            _ => self.save(&ghost),
        }
    }

    pub fn save(&mut self, ghost: &Ghost) {
        let notice = save_for_player(ghost).unwrap_or_else(|cause| {
            Log::warn(format!(
                "GhostMove: the shared ghost was not saved: {cause}"
            ));
            ShareNotice::NotSaved
        });
        self.tell(notice);
    }

    fn clipboard(&mut self) -> Option<&mut ClipboardContext> {
        // On a phone the engine's clipboard is a stub, which reports success.
        let is_stub = cfg!(any(target_os = "android", target_os = "ios"));
        if self.clipboard.is_none() && !is_stub {
            self.clipboard = ClipboardContext::new().ok();
        }
        self.clipboard.as_mut()
    }
}

/// Ctrl+V, or Command+V. A layout with no Latin letters has it in V's usual place.
fn is_paste(key: &KeyEvent, modifiers: ModifiersState) -> bool {
    let is_v = match key.logical_key.to_text() {
        Some(letter) if letter.is_ascii() => letter.eq_ignore_ascii_case("v"),
        _ => key.physical_key == KeyCode::KeyV,
    };
    let is_shortcut = modifiers.control_key() || modifiers.super_key();
    is_v && is_shortcut && key.state.is_pressed() && !key.repeat
}

fn read_dropped(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    read_shared_bytes(File::open(path)?)
}

fn save_for_player(ghost: &Ghost) -> Result<ShareNotice, String> {
    let user = UserDirs::new().ok_or("the system names no home folder.")?;
    let (folder, notice) = match user.download_dir().filter(|it| it.is_dir()) {
        Some(downloads) => (downloads, ShareNotice::SavedInDownloads),
        None => (user.home_dir(), ShareNotice::SavedInHome),
    };
    let path = folder.join(file_name(ghost, &ghost.to_bytes()));
    ghost::save(&path, ghost).map_err(|error| error.to_string())?;
    Ok(notice)
}
