//! Turns steering, and what is underfoot, into the velocity for one physics step.

use nalgebra::Vector3;

type Vector = Vector3<f32>;

/// The cosine of the steepest slope that can be walked, 50 degrees.
const WALKABLE: f32 = 0.642;
/// Seconds by which a jump may come after leaving the ground, or before reaching it.
const JUMP_GRACE: f32 = 0.12;
/// The share of the acceleration that steers in the air.
const AIR_CONTROL: f32 = 0.5;
/// Metres of gap that count as touching.
const TOUCHING: f32 = 0.02;
/// A body that moves away from the ground faster than this, in metres a second, has left it.
const PARTING: f32 = 0.5;
/// Steps are taken at least this fast, up or down, in metres a second.
const STEP_SPEED: f32 = 4.0;

/// Whether ground with this normal can be stood on.
pub fn is_walkable(normal: &Vector) -> bool {
    normal.y > WALKABLE
}

/// How a body moves. Lengths are in metres and times in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// Measured level, on slopes too.
    pub speed: f32,
    /// On the ground.
    pub acceleration: f32,
    /// The rise of a jump.
    pub jump_height: f32,
    /// A ball keeps its momentum over crests and in the air, where a character keeps to the ground.
    pub rolls: bool,
}

/// What is under a body, no more than a step down.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// How far the body can drop before it touches.
    pub gap: f32,
    /// The normal where it would touch.
    pub contact: Vector,
    /// The normal of the ground under its centre, unless that overhangs an edge.
    pub face: Option<Vector>,
}

/// One tick's view of a body.
#[derive(Clone, Copy, Debug)]
pub struct MotorInput {
    /// Relative to whatever carries it.
    pub velocity: Vector,
    /// Level, and of length 1 for full speed.
    pub steering: Vector,
    /// Jump was pressed since the last tick.
    pub jump: bool,
    /// `None` in the air.
    pub footing: Option<Footing>,
    /// How far above its feet is the top of a step that it walks into.
    pub step_up: Option<f32>,
    /// The body's own.
    pub gravity: Vector,
    /// The length of the coming step.
    pub dt: f32,
    /// Physics applies gravity in this many equal parts, each before that part's move.
    pub substeps: usize,
}

/// What a body remembers between steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motor {
    is_grounded: bool,
    /// The upward speed that it was last given on the ground.
    rise: f32,
    /// Seconds left in which a jump is allowed, and in which one is wanted.
    may_jump: f32,
    wants_jump: f32,
}

impl Motor {
    /// Whether it stood on something in the last step.
    pub fn is_grounded(&self) -> bool {
        self.is_grounded
    }

    /// The velocity to give the body.
    pub fn advance(&mut self, gait: &Gait, input: &MotorInput) -> Vector {
        let was_grounded = self.is_grounded;
        self.is_grounded = self.stands(gait, input);
        let mut velocity = input.velocity + self.steer(gait, input);
        if let Some(downhill) = steep_slope(input) {
            // With no friction, pushing against it would climb it.
            let before = input.velocity.dot(&downhill).min(0.0);
            let kept = if self.is_grounded { 0.0 } else { before };
            velocity += downhill * (kept - velocity.dot(&downhill)).max(0.0);
        }
        let slope = walking_plane(input, velocity);
        let rise_along = |velocity: Vector| rise(&slope, velocity);
        if self.is_grounded {
            velocity.y = if gait.rolls {
                velocity.y + rise_along(velocity - input.velocity)
            } else {
                rise_along(velocity)
            };
        } else if was_grounded && !gait.rolls && !self.is_thrown(gait, input) {
            // The speed of a climb must not launch it off the top.
            velocity.y = velocity.y.min(0.0);
        }

        if self.takes_off(gait, input) {
            let gravity = -input.gravity.y.min(0.0);
            let lost_to_substeps = gravity * input.dt / (2 * input.substeps.max(1)) as f32;
            let uphill = rise_along(velocity).max(0.0);
            velocity.y = uphill + (2.0 * gravity * gait.jump_height).sqrt() + lost_to_substeps;
        } else if self.is_grounded {
            velocity += hold_on_ground(gait, input);
            self.rise = velocity.y;
        }
        velocity
    }

    fn stands(&self, gait: &Gait, input: &MotorInput) -> bool {
        let keeps_to_ground = self.is_grounded && !gait.rolls && !self.is_thrown(gait, input);
        let supports = |footing: Footing| {
            let normals = [footing.face, Some(footing.contact)];
            let normal = normals.into_iter().flatten().find(is_walkable);
            let touches =
                |normal: Vector| footing.gap <= TOUCHING && input.velocity.dot(&normal) <= PARTING;
            normal.is_some_and(|normal| keeps_to_ground || touches(normal))
        };
        input.footing.is_some_and(supports) || (keeps_to_ground && input.step_up.is_some())
    }

    /// Whether it rises faster than running into a slope can explain, as from a game's jump pad.
    fn is_thrown(&self, gait: &Gait, input: &MotorInput) -> bool {
        input.velocity.y > self.rise.max(0.0) + gait.speed * 0.5 + PARTING
    }

    /// The change of level velocity.
    fn steer(&self, gait: &Gait, input: &MotorInput) -> Vector {
        let grip = match (self.is_grounded, input.steering == Vector::zeros()) {
            (true, _) => 1.0,
            (false, true) if gait.rolls => 0.0,
            (false, _) => AIR_CONTROL,
        };
        let level = Vector::new(input.velocity.x, 0.0, input.velocity.z);
        let wanted = input.steering * gait.speed - level;
        wanted.cap_magnitude(gait.acceleration * grip * input.dt)
    }

    fn takes_off(&mut self, gait: &Gait, input: &MotorInput) -> bool {
        if self.is_grounded {
            self.may_jump = JUMP_GRACE;
        }
        if input.jump && gait.jump_height > 0.0 {
            self.wants_jump = JUMP_GRACE;
        }
        let jumps = self.may_jump > 0.0 && self.wants_jump > 0.0;
        self.may_jump -= input.dt;
        self.wants_jump -= input.dt;
        if jumps {
            *self = Self::default();
        }
        jumps
    }
}

/// The upward speed that keeps a level velocity on the plane with this normal.
fn rise(normal: &Vector, velocity: Vector) -> f32 {
    -velocity.xz().dot(&normal.xz()) / normal.y
}

/// At the foot of a slope, the body touches that before its centre is over it.
fn walking_plane(input: &MotorInput, velocity: Vector) -> Vector {
    let walkable = |normal: Option<Vector>| normal.filter(is_walkable);
    let face = walkable(input.footing.and_then(|it| it.face)).unwrap_or_else(Vector::y);
    let contact = walkable(input.footing.map(|it| it.contact)).filter(|_| input.step_up.is_none());
    let is_higher = |contact: &Vector| rise(contact, velocity) > rise(&face, velocity);
    contact.filter(is_higher).unwrap_or(face)
}

/// The level way down a slope that the body leans on and cannot walk.
fn steep_slope(input: &MotorInput) -> Option<Vector> {
    let leans = |it: &Footing| it.gap <= 2.0 * TOUCHING && !is_walkable(&it.contact);
    let normal = input.footing.filter(leans)?.contact;
    let downhill = Vector::new(normal.x, 0.0, normal.z).try_normalize(1e-6);
    downhill.filter(|_| input.step_up.is_none())
}

/// The velocity that takes a step up or down, and that keeps it from sliding downhill.
fn hold_on_ground(gait: &Gait, input: &MotorInput) -> Vector {
    let parts = input.substeps.max(1) as f32;
    let fall = input.gravity * input.dt * (parts + 1.0) / (2.0 * parts);
    let vertical = |height: f32| Vector::y() * (height / input.dt).min(STEP_SPEED.max(gait.speed));
    match (input.step_up, input.footing) {
        (Some(height), _) => vertical(height + TOUCHING / 2.0) - fall,
        (None, Some(footing)) if footing.gap > TOUCHING && footing.face.is_some() => {
            -vertical(footing.gap)
        }
        (None, Some(footing)) if is_walkable(&footing.contact) => {
            footing.contact * fall.dot(&footing.contact) - fall
        }
        _ => Vector::zeros(),
    }
}
