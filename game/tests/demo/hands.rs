//! Plays a sample as a person does: by keys, a gamepad or two thumbs.

use super::autopilot::{assert_not_stuck, Pilot};
use crate::{
    input::game::{Game, UPRIGHT},
    support::{Keys, World, TICK},
};
use fyrox::{
    core::algebra::{Vector2, Vector3},
    event::TouchPhase,
    graph::SceneGraph,
    keyboard::KeyCode,
};
use motionkit::{
    input::Device,
    input_support::{hear_pad, PadButton, PadState},
    GhostMove,
};

/// Where the left thumb comes down, and how far it moves the touch stick, in pixels.
const THUMB: Vector2<f32> = Vector2::new(90.0, 750.0);
const THUMB_TRAVEL: f32 = 56.0;
/// The part of a stick's travel that does nothing.
const DEAD_ZONE: f32 = 0.2;
/// A key is down while the stick would be pushed this far its way.
const KEY_TILT: f32 = 0.3;

pub struct Hands {
    pub game: Game,
    /// Called after each tick.
    pub watch: Box<dyn FnMut(&mut World)>,
    pub wants_jump: bool,
    device: Device,
    keys: Keys,
    keys_down: Vec<KeyCode>,
    is_jump_down: bool,
}

impl Hands {
    /// Opens `data/NAME.rgs` in a phone's upright window.
    pub fn new(name: &str, device: Device) -> Self {
        let mut game = Game::sample(&format!("data/{name}.rgs"), UPRIGHT);
        for node in game.world.graph_mut().linear_iter_mut() {
            if let Some(ghost) = node.try_get_script_mut::<GhostMove>() {
                *ghost.race.save_best = false;
            }
        }
        hear_pad(0, None);
        let keys = game.world.keys();
        game.run(0.1);
        if device == Device::Touch {
            game.touch(1, TouchPhase::Started, THUMB);
        }
        game.run(0.1);
        Self {
            game,
            watch: Box::new(|_| {}),
            wants_jump: false,
            device,
            keys,
            keys_down: Vec::new(),
            is_jump_down: false,
        }
    }

    pub fn ghost_move(&self) -> &GhostMove {
        let mut nodes = self.world().graph().linear_iter();
        nodes.find_map(|node| node.try_get_script()).unwrap()
    }

    /// Holds the stick rightward and upward for one tick.
    pub fn push(&mut self, stick: Vector2<f32>) {
        let stick = stick.cap_magnitude(1.0);
        let direction = stick.try_normalize(1e-3).unwrap_or_default();
        let tilt = stick.lerp(&direction, DEAD_ZONE);
        match self.device {
            Device::Gamepad => {
                let pad = PadState {
                    left_stick: tilt,
                    buttons: Vec::from_iter(self.wants_jump.then_some(PadButton::South)),
                    ..PadState::default()
                };
                hear_pad(0, Some(pad));
            }
            Device::Touch => self.move_thumbs(tilt),
            _ => self.press_keys(stick),
        }
        self.game.tick();
        (self.watch)(&mut self.game.world);
        assert_not_stuck(self.world(), 0.0);
    }

    pub fn hold(&mut self, stick: Vector2<f32>, seconds: f32) {
        for _ in 0..(seconds / TICK).round() as usize {
            self.push(stick);
        }
    }

    fn move_thumbs(&mut self, tilt: Vector2<f32>) {
        let place = THUMB + Vector2::new(tilt.x, -tilt.y) * THUMB_TRAVEL;
        self.game.touch(1, TouchPhase::Moved, place);
        match (self.is_jump_down, self.wants_jump) {
            (false, true) => {
                let button = self.game.middle_of("Touch Jump");
                self.game.touch(2, TouchPhase::Started, button);
            }
            (true, false) => self.game.touch(2, TouchPhase::Ended, Vector2::zeros()),
            _ => {}
        }
        self.is_jump_down = self.wants_jump;
    }

    fn press_keys(&mut self, stick: Vector2<f32>) {
        for (key, is_down) in [
            (KeyCode::KeyW, stick.y > KEY_TILT),
            (KeyCode::KeyS, stick.y < -KEY_TILT),
            (KeyCode::KeyD, stick.x > KEY_TILT),
            (KeyCode::KeyA, stick.x < -KEY_TILT),
            (KeyCode::Space, self.wants_jump),
        ] {
            if !is_down {
                self.keys.up(key);
                self.keys_down.retain(|down| *down != key);
            } else if !self.keys_down.contains(&key) {
                self.keys.down(key);
                self.keys_down.push(key);
            }
        }
    }
}

impl Pilot for Hands {
    fn world(&self) -> &World {
        &self.game.world
    }

    /// Pushes the way that `direction` points in the picture.
    fn steer(&mut self, direction: Vector3<f32>) {
        let left = self.world().pose(self.world().find("Camera")).rotation * Vector3::x();
        let ahead = left.cross(&Vector3::y());
        self.push(Vector2::new(-direction.dot(&left), direction.dot(&ahead)));
    }
}
