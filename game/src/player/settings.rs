//! What the inspector shows, beyond the script's first three fields.

use fyrox::{
    core::{reflect::prelude::*, variable::InheritableVariable, visitor::prelude::*},
    gui::{key::KeyBinding, message::KeyCode},
};

/// The script's fields, apart from its state.
#[derive(Clone, Copy)]
pub(super) struct PlayerSettings<'a> {
    pub speed: f32,
    pub jump_height: f32,
    pub acceleration: f32,
    pub keys: &'a KeySettings,
    pub clips: &'a ClipSettings,
}

pub(super) const SPEED: f32 = 5.0;
pub(super) const JUMP_HEIGHT: f32 = 1.2;
pub(super) const ACCELERATION: f32 = 40.0;

/// The keys, by their places on a US keyboard.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct KeySettings {
    /// Goes away from the camera. It does nothing in 2D.
    pub forward: InheritableVariable<KeyBinding>,
    /// Comes towards the camera. It does nothing in 2D.
    pub back: InheritableVariable<KeyBinding>,
    /// Goes to the left of the screen.
    pub left: InheritableVariable<KeyBinding>,
    /// Goes to the right of the screen.
    pub right: InheritableVariable<KeyBinding>,
    /// Jumps.
    pub jump: InheritableVariable<KeyBinding>,
    /// The arrow keys work as well, for each direction that has a key.
    pub arrows: InheritableVariable<bool>,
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
        }
    }
}

/// The clips to play, if there is an Animation Player below the body. Each is the clip with the
/// shortest name that contains the text, in any letter case.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipSettings {
    /// Part of the name of the clip for standing. With all three empty, clips are left alone.
    pub idle: InheritableVariable<String>,
    /// Part of the name of the clip for moving. If none has it, one with "walk" is used.
    pub run: InheritableVariable<String>,
    /// Part of the name of the clip for being in the air.
    pub jump: InheritableVariable<String>,
}

impl Default for ClipSettings {
    fn default() -> Self {
        Self {
            idle: "idle".to_owned().into(),
            run: "run".to_owned().into(),
            jump: "jump".to_owned().into(),
        }
    }
}
