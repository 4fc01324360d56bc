//! What the inspector shows, beyond the script's own numbers.

use crate::world::Pad;
use fyrox::{
    core::{reflect::prelude::*, variable::InheritableVariable, visitor::prelude::*},
    gui::{key::KeyBinding, message::KeyCode},
    scene::animation::spritesheet::SpriteSheetAnimation,
};

/// The script's fields, apart from its state.
#[derive(Clone, Copy)]
pub(super) struct PlayerSettings<'a> {
    pub speed: f32,
    pub jump_height: f32,
    pub air_jumps: u32,
    pub acceleration: f32,
    pub keys: &'a KeySettings,
    pub clips: &'a ClipSettings,
    pub sprites: &'a SpriteSettings,
}

pub(super) const SPEED: f32 = 5.0;
pub(super) const JUMP_HEIGHT: f32 = 1.2;
pub(super) const ACCELERATION: f32 = 40.0;

/// The keys, by their places on a US keyboard, and the gamepad. A cleared key is off on every device.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct KeySettings {
    /// Goes away from the camera. It does nothing in 2D.
    pub forward: InheritableVariable<KeyBinding>,
    /// Comes towards the camera, in 3D. With jump, it drops through a one-way platform.
    pub back: InheritableVariable<KeyBinding>,
    /// Goes to the left of the screen.
    pub left: InheritableVariable<KeyBinding>,
    /// Goes to the right of the screen.
    pub right: InheritableVariable<KeyBinding>,
    /// Jumps: higher if it is held.
    pub jump: InheritableVariable<KeyBinding>,
    /// The arrow keys work as well, for each direction that has a key.
    pub arrows: InheritableVariable<bool>,
    /// Which gamepad drives this player. With one chosen by number, all the keys may be cleared.
    pub pad: InheritableVariable<Pad>,
}

impl Default for KeySettings {
    fn default() -> Self {
        let key = |code| KeyBinding::Some(code).into();
        Self {
            forward: key(KeyCode::KeyW),
            back: key(KeyCode::KeyS),
            left: key(KeyCode::KeyA),
            right: key(KeyCode::KeyD),
            jump: key(KeyCode::Space),
            arrows: true.into(),
            pad: Pad::Auto.into(),
        }
    }
}

/// The clips to play, if there is an Animation Player below the body. Each is the clip with the
/// shortest name that contains the text, in any letter case.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipSettings {
    /// Part of the name of the clip for standing. With this, Run and Jump empty, clips are left alone.
    pub idle: InheritableVariable<String>,
    /// Part of the name of the clip for moving slowly. If none has it, the run is slowed down.
    pub walk: InheritableVariable<String>,
    /// Part of the name of the clip for moving at speed. If none has it, the walk is used.
    pub run: InheritableVariable<String>,
    /// Part of the name of the clip for a jump. It plays once.
    pub jump: InheritableVariable<String>,
    /// Part of the name of the clip for falling. If none has it, the jump goes on.
    pub fall: InheritableVariable<String>,
    /// Part of the name of the clip for landing. It plays once, unless the player moves on.
    pub land: InheritableVariable<String>,
}

impl Default for ClipSettings {
    fn default() -> Self {
        let name = |text: &str| text.to_owned().into();
        Self {
            idle: name("idle"),
            walk: name("walk"),
            run: name("run"),
            jump: name("jump"),
            fall: name("fall"),
            land: name("land"),
        }
    }
}

/// The frames that the first Rectangle below the body shows. One with no frames is not used.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct SpriteSettings {
    /// For standing, and for whatever else has no frames.
    pub idle: InheritableVariable<SpriteSheetAnimation>,
    /// For moving slowly. With no frames, the run is slowed down.
    pub walk: InheritableVariable<SpriteSheetAnimation>,
    /// For moving at speed. With no frames, the walk is used.
    pub run: InheritableVariable<SpriteSheetAnimation>,
    /// For a jump. It plays once.
    pub jump: InheritableVariable<SpriteSheetAnimation>,
    /// For falling. With no frames, the jump goes on.
    pub fall: InheritableVariable<SpriteSheetAnimation>,
    /// For landing. It plays once, unless the player moves on.
    pub land: InheritableVariable<SpriteSheetAnimation>,
}
