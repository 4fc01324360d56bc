//! Sharing by links, and by a browser's clipboard and downloads.
//!
//! A link has its code in the fragment, after `#`, which a browser never sends to the server.

use super::{file_name, Arrival};
use crate::ghost::{Ghost, ShareNotice};
use fyrox::core::{
    js_sys::{Array, Uint8Array},
    wasm_bindgen::prelude::*,
    wasm_bindgen_futures::{spawn_local, JsFuture},
};
use motionkit_core::ghost::{limits::MAX_SHARED_TEXT_BYTES, CODE_PREFIX};
use std::cell::{Cell, RefCell};
use web_sys::{
    Blob, Clipboard, ClipboardEvent, DataTransfer, DragEvent, Element, Event, HtmlElement,
    KeyboardEvent, Url,
};

thread_local! {
    // The browser calls back between ticks, when the plugin is out of reach.
    static ARRIVALS: RefCell<Vec<Arrival>> = RefCell::default();
    static IS_LISTENING: Cell<bool> = Cell::default();
    static IS_LINK_UNREAD: Cell<bool> = const { Cell::new(true) };
}

#[derive(Default)]
pub(super) struct Medium {
    has_handlers: bool,
}

impl Medium {
    pub fn listen(&mut self, is_listening: bool) {
        IS_LISTENING.set(is_listening);
        if is_listening && !std::mem::replace(&mut self.has_handlers, true) {
            add_handlers();
        }
        if is_listening && IS_LINK_UNREAD.take() {
            read_link();
        }
    }

    pub fn take_arrivals(&mut self) -> Vec<Arrival> {
        ARRIVALS.take()
    }

    pub fn tell(&mut self, notice: ShareNotice) {
        arrive(Arrival::Notice(notice));
    }

    /// The window has no events for pasting and dropping here.
    pub fn on_os_event(&mut self, _: &fyrox::event::Event<()>) {}

    pub fn paste(&mut self) {
        spawn_local(async {
            arrive(match read_clipboard().await {
                Some(text) => Arrival::Pasted(text.into()),
                None => Arrival::Notice(ShareNotice::NoClipboard),
            });
        });
    }

    pub fn copy_or_save(&mut self, code: String, ghost: Ghost) {
        spawn_local(async move {
            arrive(Arrival::Notice(match copy_link(&code).await {
                Some(()) => ShareNotice::LinkCopied,
                None => download(&ghost),
            }));
        });
    }

    pub fn save(&mut self, ghost: &Ghost) {
        self.tell(download(ghost));
    }
}

fn read_link() {
    let fragment = web_sys::window().and_then(|window| window.location().hash().ok());
    // Any other fragment is the game's own.
    if let Some(fragment) = fragment.filter(|it| it.contains(CODE_PREFIX)) {
        arrive(Arrival::Link(fragment.into()));
    }
}

fn arrive(arrival: Arrival) {
    ARRIVALS.with_borrow_mut(|arrivals| arrivals.push(arrival));
}

fn add_handlers() {
    // A link that is opened in the game's own tab does not reload the page.
    add_handler("hashchange", |_| IS_LINK_UNREAD.set(true));
    // The engine's canvas cancels every key that reaches it, and then there is no paste.
    add_game_handler("keydown", |key: KeyboardEvent| {
        if (key.ctrl_key() || key.meta_key()) && key.key_code() == u32::from(b'V') {
            key.stop_propagation();
        }
    });
    add_game_handler("paste", |paste: ClipboardEvent| {
        receive(paste.clipboard_data(), Arrival::Pasted);
    });
    // Unless both are cancelled, the browser leaves the game to open the file.
    add_game_handler("dragover", |drag: Event| drag.prevent_default());
    add_game_handler("drop", |drop: DragEvent| {
        drop.prevent_default();
        receive(drop.data_transfer(), Arrival::Dropped);
    });
}

/// Adds a handler that runs only while a script is listening, and not for another part of the page,
/// such as a text field.
fn add_game_handler<E: JsCast + 'static>(name: &str, handle: fn(E)) {
    add_handler(name, move |event| {
        let element = event.target().and_then(|it| it.dyn_into::<Element>().ok());
        let is_ours = element.is_none_or(|it| matches!(&*it.tag_name(), "CANVAS" | "BODY"));
        if is_ours && IS_LISTENING.get() {
            handle(event.unchecked_into());
        }
    });
}

/// `handle` hears the event before its target does, for as long as the page is open.
fn add_handler(name: &str, handle: impl Fn(Event) + 'static) {
    let handler = Closure::<dyn Fn(Event)>::new(handle).into_js_value();
    if let Some(window) = web_sys::window() {
        // It fails only for a handler that is not a function.
        let _ =
            window.add_event_listener_with_callback_and_bool(name, handler.unchecked_ref(), true);
    }
}

/// Takes the first file, or with none, the text.
fn receive(data: Option<DataTransfer>, as_arrival: fn(Vec<u8>) -> Arrival) {
    let Some(data) = data else {
        return;
    };
    let Some(file) = data.files().and_then(|files| files.get(0)) else {
        let text = data.get_data("text/plain").unwrap_or_default();
        return arrive(as_arrival(text.into()));
    };
    spawn_local(async move {
        let unreadable = Arrival::Notice(ShareNotice::FileUnreadable);
        arrive(read_start(&file).await.map_or(unreadable, as_arrival));
    });
}

/// As much of a file as is needed to read it or to refuse it.
async fn read_start(file: &Blob) -> Option<Vec<u8>> {
    let end = MAX_SHARED_TEXT_BYTES as i32 + 1;
    let start = file.slice_with_i32_and_i32(0, end).ok()?;
    let buffer = JsFuture::from(start.array_buffer()).await.ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}

/// A page that is not served securely has none.
fn clipboard() -> Option<Clipboard> {
    Some(web_sys::window()?.navigator().clipboard()).filter(|it| !it.is_undefined())
}

async fn read_clipboard() -> Option<String> {
    let text = JsFuture::from(clipboard()?.read_text()).await.ok()?;
    text.as_string()
}

/// The link keeps only `scene` of the page's query, since the rest may hold a player's login.
async fn copy_link(code: &str) -> Option<()> {
    let page = web_sys::window()?.location();
    let query = page.search().ok()?;
    let scene = query.split(['?', '&']).find(|it| it.starts_with("scene="));
    let query = scene.map(|it| format!("?{it}")).unwrap_or_default();
    let origin = page.origin().ok()?;
    let path = page.pathname().ok()?;
    let written = clipboard()?.write_text(&format!("{origin}{path}{query}#{code}"));
    JsFuture::from(written).await.ok().map(drop)
}

fn download(ghost: &Ghost) -> ShareNotice {
    match start_download(ghost) {
        Some(()) => ShareNotice::SavedInDownloads,
        None => ShareNotice::NotSaved,
    }
}

fn start_download(ghost: &Ghost) -> Option<()> {
    let file = ghost.to_bytes();
    let contents = Array::of1(&Uint8Array::from(file.as_slice()));
    let blob = Blob::new_with_u8_array_sequence(&contents).ok()?;
    let address = Url::create_object_url_with_blob(&blob).ok()?;
    let link = web_sys::window()?.document()?.create_element("a").ok()?;
    link.set_attribute("href", &address).ok()?;
    link.set_attribute("download", &file_name(ghost, &file))
        .ok()?;
    link.unchecked_into::<HtmlElement>().click();
    Some(())
}
