//! What one tick of the motor is given, and the move that it plans.

use super::{ground::Ground, surroundings::Surroundings, Vector};

/// The highest step, as a share of the body's height.
const STEP_SHARE: f32 = 0.25;

/// How a body moves. Lengths are in metres and times in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// Measured level, on slopes too.
    pub speed: f32,
    /// On the ground.
    pub acceleration: f32,
    /// The rise of a held jump.
    pub jump_height: f32,
    /// Further jumps between leaving the ground and landing.
    pub air_jumps: u32,
    /// A ball keeps its momentum over crests and in the air, where a character keeps to the ground.
    pub rolls: bool,
}

/// One tick's view of a body.
#[derive(Clone, Copy, Debug)]
pub struct MotorInput {
    /// Its own, without `carried`.
    pub velocity: Vector,
    /// What it has from a deck that it rides, or has jumped from.
    pub carried: Vector,
    /// Level, and of length 1 for full speed.
    pub steering: Vector,
    /// Jump was pressed since the last tick.
    pub jump: bool,
    /// The latest press of jump has not been let go.
    pub holds_jump: bool,
    /// The body's own.
    pub gravity: Vector,
    /// The length of the coming step.
    pub dt: f32,
    /// Physics applies gravity in this many equal parts, each before that part's move.
    pub substeps: usize,
}

pub(super) struct Tick<'a> {
    pub gait: &'a Gait,
    pub input: &'a MotorInput,
    pub surroundings: &'a dyn Surroundings,
}

impl Tick<'_> {
    /// What gravity adds to a free body's mean velocity over the step.
    pub fn mean_fall(&self) -> Vector {
        let parts = self.input.substeps.max(1) as f32;
        self.input.gravity * (self.input.dt * (parts + 1.0) / (2.0 * parts))
    }

    /// What gravity adds to it by the end of the step.
    pub fn whole_fall(&self) -> Vector {
        self.input.gravity * self.input.dt
    }

    pub fn step_height(&self) -> f32 {
        2.0 * self.surroundings.reach(&Vector::y()) * STEP_SHARE
    }
}

/// A body's move in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MovePlan {
    pub travel: Vector,
    /// What it goes on with. Taking a step or meeting the floor shapes `travel`, and leaves no speed.
    pub velocity: Vector,
    /// What it ends on.
    pub ground: Option<Ground>,
    /// Slopes that are each too steep to stand on hold it between them.
    pub is_wedged: bool,
    /// It is on its way up a step, or has caught on one.
    pub expects_step: bool,
}
