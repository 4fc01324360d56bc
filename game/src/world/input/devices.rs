//! The gamepads and the touch controls, and which device was used last.

#[cfg(feature = "gamepad")]
use super::pad_driver::PadDriver;
use super::{
    offers::Offers,
    pad::{PadBrand, PadReader, PadState},
    players::{PadFilter, Players},
};
use fyrox::{
    core::algebra::Vector2,
    event::{Event, WindowEvent},
};
use std::cell::RefCell;

thread_local! {
    /// Every scene shares the devices, and the engine runs them all on one thread.
    static DEVICES: RefCell<Devices> = RefCell::default();
}

pub(super) fn with_devices<R>(act: impl FnOnce(&mut Devices) -> R) -> R {
    DEVICES.with_borrow_mut(act)
}

/// A kind of thing to play with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// Any gamepad.
    Gamepad,
    /// A touch screen.
    Touch,
}

/// For tests, since only a real pad makes gilrs's events. `None` pulls the pad out.
pub fn hear_pad(id: usize, state: Option<PadState>) {
    with_devices(|devices| devices.hear_pad(id, state));
}

/// Takes the stick and buttons of the touch controls, and a further drag in mouse steps.
pub(crate) fn hear_touch(state: PadState, drag: Vector2<f32>) {
    with_devices(|devices| {
        devices.touch.hear(state);
        devices.next_drag += drag;
    });
}

/// How far a finger has dragged the view since the last tick, in mouse steps.
pub(crate) fn pending_look_drag() -> Vector2<f32> {
    with_devices(|devices| devices.next_drag)
}

struct PluggedPad {
    /// The driver's.
    id: usize,
    /// From zero. It stays the same while other pads come and go.
    number: usize,
    reader: PadReader,
}

#[derive(Default)]
pub(super) struct Devices {
    pub last_used: Device,
    /// Of the pad that was used last.
    pub brand: PadBrand,
    pub players: Players,
    pub offers: Offers,
    /// This tick's, in mouse steps.
    pub drag: Vector2<f32>,
    next_drag: Vector2<f32>,
    pads: Vec<PluggedPad>,
    touch: PadReader,
    /// Unlike the keys, a pad would go on playing while the player works in another window.
    is_unfocused: bool,
    /// The engine's elapsed time in this tick.
    tick_time: Option<f32>,
    has_plugin_run: bool,
    #[cfg(feature = "gamepad")]
    driver: Option<PadDriver>,
}

impl Devices {
    pub fn hear(&mut self, event: &Event<()>) {
        let Event::WindowEvent { event, .. } = event else {
            return;
        };
        match event {
            WindowEvent::Focused(is_focused) => self.is_unfocused = !is_focused,
            WindowEvent::Touch(_) => self.last_used = Device::Touch,
            WindowEvent::MouseInput { state, .. } if state.is_pressed() => {
                self.last_used = Device::Keyboard;
            }
            _ => {}
        }
    }

    /// Begins a tick, unless the one at `elapsed_time` has begun.
    pub fn catch_up(&mut self, elapsed_time: f32) {
        if self.tick_time != Some(elapsed_time) {
            self.begin_tick(elapsed_time);
        }
    }

    /// The plugin runs once a tick, so it can tell a tick that is too short to show in the time.
    pub fn catch_up_for_plugin(&mut self, elapsed_time: f32) {
        if self.has_plugin_run {
            self.tick_time = None;
        }
        self.catch_up(elapsed_time);
        self.has_plugin_run = true;
    }

    /// The system is asked for its pads only once a script wants them.
    #[cfg(feature = "gamepad")]
    pub fn open_driver(&mut self) {
        self.driver.get_or_insert_with(PadDriver::open);
    }

    #[cfg(not(feature = "gamepad"))]
    pub fn open_driver(&mut self) {}

    /// The pads that pass the filter, and the touch controls if the first pad does.
    pub fn readers(&self, filter: PadFilter) -> impl Iterator<Item = &PadReader> {
        let is_heard = move |pad: &&PluggedPad| filter.accepts(pad.number) && !self.is_unfocused;
        let pads = self.pads.iter().filter(is_heard).map(|pad| &pad.reader);
        pads.chain(filter.accepts(0).then_some(&self.touch))
    }

    fn begin_tick(&mut self, elapsed_time: f32) {
        self.tick_time = Some(elapsed_time);
        self.has_plugin_run = false;
        #[cfg(feature = "gamepad")]
        while let Some((id, state)) = self.driver.as_mut().and_then(PadDriver::next_change) {
            self.hear_pad(id, state);
        }
        for pad in &mut self.pads {
            pad.reader.begin_tick();
        }
        self.touch.begin_tick();
        self.drag = std::mem::take(&mut self.next_drag);
        self.players.begin_tick();
        self.offers.begin_tick();
    }

    fn hear_pad(&mut self, id: usize, state: Option<PadState>) {
        let Some(state) = state else {
            self.pads.retain(|pad| pad.id != id);
            if self.pads.is_empty() && self.last_used == Device::Gamepad {
                self.last_used = Device::Keyboard;
            }
            return;
        };
        let brand = state.brand;
        let is_used = match self.pads.iter_mut().find(|pad| pad.id == id) {
            Some(pad) => pad.reader.hear(state),
            None => self.add_if_used(id, state),
        };
        if is_used && !self.is_unfocused {
            self.last_used = Device::Gamepad;
            self.brand = brand;
        }
    }

    /// A pad that nobody touches takes no number, so a wheel left plugged in is not player one.
    fn add_if_used(&mut self, id: usize, state: PadState) -> bool {
        let mut reader = PadReader::default();
        let is_used = reader.hear(state);
        if is_used {
            let is_taken = |number: &usize| self.pads.iter().any(|pad| pad.number == *number);
            let number = (0..).take_while(is_taken).count();
            self.pads.push(PluggedPad { id, number, reader });
        }
        is_used
    }
}
