//! [`Trigger`], its settings and its messages. The manual has the recipes; these are the exact rules.
//!
//! # Firing
//!
//! - A body is in the box while one of its solid colliders touches it. Platforms, and kinematic children
//!   such as hit boxes, do not count. One that starts in the box enters it; one that is deleted or
//!   disabled leaves. A teleport touches nothing on the way.
//! - A body that a script moves by writing its transform is swept from its second tick of steady motion.
//! - If no body set a trigger off, as with a key, an action takes each body that has the tag. After a
//!   race's event it leaves out the other racers.
//! - A trigger that is fired by an event or by another trigger acts in the next tick, and one body fires
//!   it once a tick at most. So a loop of triggers cannot hang the game.
//! - Two presses of a key within one frame count as one.
//! - A copy of a used trigger is unused.
//!
//! # Doors and laps
//!
//! A new lap restarts the platforms that have `restart_with_lap`, and their triggers stay in step.
//!
//! | The trigger that moved the platform | At a new lap |
//! |---|---|
//! | A plate that is still held | The platform is left as it is. |
//! | One that was used up during a lap: it is `once`, or has disabled itself | It can fire again, and what it enabled or disabled is put back. |
//! | One that was used up before the start line, such as `GameStarts` | Its platform commands are given again. |
//!
//! # Respawning
//!
//! - At a gate, the body is put just beyond where it went through. With no floor there, as over a pit,
//!   it is put on the last fixed ground before the gate.
//! - At a point it stands upright. A 2D body keeps the rotation of its start.
//! - A flier stays in the air: a body with a Gravity Scale of 0, or one that had been off the ground for
//!   3 s at the gate.
//! - A start is where the body was placed, or created. It moves with the body's parent, and with a
//!   floating origin.
//!
//! # Saved games
//!
//! A saved game keeps starts, respawn points, delays under way, and which triggers have fired. It holds
//! no lap, so it forgets the gates that were passed. `GameStarts` does not fire again on loading.

mod actions;
mod conditions;
mod effects;
mod laps;
mod launch;
mod level;
mod messages;
mod next_scene;
mod plates;
mod problems;
mod progress;
mod respawn;
mod scene_scripts;
mod script;
mod settings;
mod shots;
mod sounds;
mod state;
mod switches;
mod travel;
mod volume;

pub use effects::{Action, Effect};
pub use messages::{TriggerCommand, TriggerEvent};
pub(crate) use next_scene::SceneLoads;
pub use script::Trigger;
pub use settings::{CameraCondition, PlatformCondition, PlayerCondition, RaceCondition, When};

pub(crate) fn register_editors(editors: &crate::inspector::Editors) {
    editors
        .choice::<When>()
        .choice::<PlatformCondition>()
        .choice::<RaceCondition>()
        .choice::<CameraCondition>()
        .choice::<PlayerCondition>()
        .choice::<Effect>()
        .group::<Action>()
        .list::<Action>();
}
