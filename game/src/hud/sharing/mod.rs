//! Carries ghosts between the game and the world outside: the clipboard, files and links.
//!
//! Only scripts that have a HUD and a track take part, so any other game keeps its pastes and drops.
//! `desktop` and `browser` have the same items.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
use browser as medium;
#[cfg(not(target_arch = "wasm32"))]
use desktop as medium;

use super::ScriptNode;
use crate::{
    ghost::{Ghost, GhostCommand, Session, ShareNotice},
    world::Input,
};
use fyrox::{event::Event, plugin::PluginContext};
use medium::Medium;

/// A ghost with a longer code than this, in characters, is shared as a file.
const LONGEST_COPIED_CODE: usize = 32_000;

/// Something from outside the game. A browser answers in a later tick.
enum Arrival {
    Pasted(Vec<u8>),
    Dropped(Vec<u8>),
    /// The end of the page's address.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a page has a link")
    )]
    Link(Vec<u8>),
    Notice(ShareNotice),
}

/// A link may be for a later level than the first, so its ghost waits until a script takes it.
struct LinkedGhost {
    ghost: Ghost,
    offered_to: Vec<ScriptNode>,
}

#[derive(Default)]
pub(super) struct Sharing {
    medium: Medium,
    linked: Option<LinkedGhost>,
    /// The scripts that took part in the last tick.
    listeners: Vec<ScriptNode>,
}

impl Sharing {
    /// `owners` are the scripts that have a HUD.
    pub fn update(&mut self, owners: impl Iterator<Item = ScriptNode>, context: &PluginContext) {
        let has_track = |owner: &ScriptNode| {
            let found = owner.find(context.scenes);
            let session = found.and_then(|(_, script)| script.session());
            session.is_some_and(Session::has_track)
        };
        self.listeners.clear();
        self.listeners.extend(owners.filter(has_track));
        self.medium.listen(!self.listeners.is_empty());
        for arrival in self.medium.take_arrivals() {
            self.pass_on(arrival, context);
        }
        self.offer_link(context);
    }

    pub fn on_os_event(&mut self, event: &Event<()>) {
        self.medium.on_os_event(event);
    }

    pub fn paste(&mut self) {
        self.medium.paste();
    }

    pub fn share(&mut self, session: &Session) {
        match session.share_code() {
            Ok((ghost, code)) if code.len() > LONGEST_COPIED_CODE => self.medium.save(&ghost),
            Ok((ghost, code)) => self.medium.copy_or_save(code, ghost),
            Err(notice) => self.medium.tell(notice),
        }
    }

    fn pass_on(&mut self, arrival: Arrival, context: &PluginContext) {
        let shared = match arrival {
            Arrival::Pasted(_) if Input::in_plugin(context).is_typing() => return,
            Arrival::Pasted(shared) | Arrival::Dropped(shared) => shared,
            Arrival::Link(shared) => match Ghost::from_shared(&shared) {
                Ok(ghost) => {
                    let offered_to = Vec::new();
                    self.linked = Some(LinkedGhost { ghost, offered_to });
                    return;
                }
                // The script says what is wrong with it.
                Err(_) => shared,
            },
            Arrival::Notice(notice) => {
                for listener in &self.listeners {
                    listener.send(notice, context);
                }
                return;
            }
        };
        for listener in &self.listeners {
            listener.send(GhostCommand::Receive(shared.clone()), context);
        }
    }

    fn offer_link(&mut self, context: &PluginContext) {
        let Some(linked) = &mut self.linked else {
            return;
        };
        let mut is_taken = false;
        for listener in &self.listeners {
            if !linked.offered_to.contains(listener) {
                linked.offered_to.push(*listener);
                listener.send(GhostCommand::AddRival(linked.ghost.clone()), context);
            } else if let Some((_, script)) = listener.find(context.scenes) {
                is_taken |= script.rivals().iter().any(|it| it.ghost == linked.ghost);
            }
        }
        if is_taken {
            self.linked = None;
        }
    }
}

/// A shared file's name. It has nothing of the player's in it, and the file's checksum keeps two
/// ghosts of the same time apart.
fn file_name(ghost: &Ghost, file: &[u8]) -> String {
    let checksum = u32::from_le_bytes(file.last_chunk().copied().unwrap_or_default());
    format!("{:.3}s-{checksum:08x}.ghost", ghost.duration())
}
