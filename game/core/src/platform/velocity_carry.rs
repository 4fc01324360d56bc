//! Carries a body by adding the deck's velocity to its own for each physics step.
//!
//! It is added after the game's scripts have run, and removed before they run again. So a script
//! sees, and may overwrite, only the body's own velocity, as it would on firm ground, while physics
//! sees a body that already moves with the deck and so needs no friction to stay on it.

use super::{
    motion::{twist, DeckMotion},
    noise_filter::NoiseFilter,
};
use crate::Pose;
use nalgebra::{UnitQuaternion, Vector3};

type Vector = Vector3<f32>;

/// A body at rest that is further than this from its place, in metres, was moved on purpose.
const MOVED: f32 = 0.02;
/// The same for its rotation, in radians.
const TURNED: f32 = 0.03;

/// Metres from a typical rider's centre to its feet, which turns noise in velocity into spin.
const LEVER: f32 = 0.25;

/// A carried body at one instant, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rider {
    /// Of its origin.
    pub pose: Pose,
    /// Its centre of mass, in its own space.
    pub centre_of_mass: Vector,
    /// Metres a second.
    pub velocity: Vector,
    /// Radians a second.
    pub spin: Vector,
    /// The rates at which physics damps its velocity and its spin.
    pub damping: [f32; 2],
    /// It turns with the deck only about this axis, as a character does.
    pub upright: Option<Vector>,
    /// Friction acts between it and the deck.
    pub has_friction: bool,
}

impl Rider {
    /// Its centre of mass, which is what `velocity` is the velocity of.
    pub fn centre(&self) -> Vector {
        self.pose.translation.vector + self.pose.rotation * self.centre_of_mass
    }
}

/// What has been added to one rider, and where on the deck it rests.
#[derive(Clone, Copy, Debug, Default)]
pub struct VelocityCarry {
    velocity: Vector,
    spin: Vector,
    /// Of the contact that holds the rider up. Zero for a kinematic rider, which nothing holds up.
    normal: Vector,
    /// In the deck's space, while the rider does not move of its own accord.
    place: Option<Vector>,
    heading: Option<UnitQuaternion<f32>>,
    sliding: NoiseFilter,
    turning: NoiseFilter,
}

impl VelocityCarry {
    /// The velocity that the rider has from the deck.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// The rider has landed on a deck whose last motion was `deck`. `normal` is that of the
    /// contact that holds it up, or zero if it is kinematic.
    ///
    /// The landing, or friction, may already have given it some or all of the deck's velocity. That
    /// part counts as added, so it is never given twice; the rest of its velocity stays its own.
    pub fn board(&mut self, rider: &Rider, deck: &DeckMotion, normal: Vector) {
        self.normal = normal;
        // On a turning deck, the velocity is that of the point which the last motion brought here.
        let before = rider.centre() - deck.shift_at(rider.centre());
        let change = deck.velocity_at(before) - self.velocity;
        let along = self.along_deck(change);
        let own = self.along_deck(rider.velocity - self.velocity);
        let spin = turn_rate(rider, deck);
        *self = Self {
            velocity: self.velocity + (change - along) + share_of(along, own),
            spin: share_of(spin, rider.spin),
            normal,
            ..Self::default()
        };
    }

    /// The rider touches a wall, with this normal, that does not travel with it. What the wall took
    /// from its velocity comes out of the deck's part, and is not the rider walking away.
    pub fn meet_wall(&mut self, rider: &Rider, wall: Vector) {
        let own = rider.velocity - self.velocity;
        let taken = own.dot(&wall).min(-self.velocity.dot(&wall));
        self.velocity += wall * taken.max(0.0);
        // Its place may be in the wall, which physics must be free to push it out of.
        self.place = None;
    }

    /// The rider has left the deck. `keep` chooses what it keeps of the deck's velocity; the rest,
    /// and the deck's spin, is taken off the rider.
    pub fn leave(&mut self, rider: &mut Rider, keep: impl FnOnce(Vector) -> Vector) {
        let kept = keep(self.velocity);
        rider.velocity += kept - self.velocity;
        rider.spin -= self.spin;
        *self = Self {
            velocity: kept,
            ..Self::default()
        };
    }

    /// Undoes [`Self::add`], when no physics step has followed it.
    pub fn undo(&self, rider: &mut Rider) {
        rider.velocity -= self.velocity + self.sliding.hidden();
        rider.spin -= self.spin + self.turning.hidden();
    }

    /// A wall lets the rider have only `velocity` of what was added.
    pub fn limit(&mut self, rider: &mut Rider, velocity: Vector) {
        rider.velocity += velocity - self.velocity;
        self.velocity = velocity;
        self.place = None;
    }

    /// Leaves the rider its own velocity, after a physics step in which the deck made the motion
    /// `deck`. `normal` is `None` if it was not touching.
    pub fn remove(&mut self, rider: &mut Rider, deck: &DeckMotion, normal: Option<Vector>) {
        // Damping slows the rider's own motion, but must not drag it off the deck.
        let [linear, angular] = rider.damping.map(|rate| 1.0 + rate.max(0.0) * deck.dt);
        rider.velocity -= self.velocity / linear;
        rider.spin -= self.spin / angular;
        let Some(normal) = normal else {
            self.place = None;
            self.heading = None;
            self.sliding = NoiseFilter::default();
            self.turning = NoiseFilter::default();
            return;
        };
        self.normal = normal;
        self.place = self.place.map(|place| place + deck.belt * deck.dt);
        let arm = rider.centre() - deck.to.translation.vector;
        let rounding = rider.pose.translation.vector.amax() * f32::EPSILON * 4.0 / deck.dt;
        // Friction pulls along the tangent, where the added velocity went along the chord.
        let deck_spin = deck.spin();
        let swerve = deck_spin.cross(&deck_spin.cross(&arm)).norm() * deck.dt;
        let noise = rounding + swerve;
        // That pull would build up as a push does.
        let kept = if rider.has_friction { rounding } else { noise };

        rider.spin = self
            .turning
            .hide(rider.spin, noise / LEVER, kept / LEVER, deck.dt);
        self.hold_heading(rider, &deck.to, TURNED + noise / LEVER * deck.dt);
        let sliding = self.along_deck(rider.velocity);
        let braked = self.sliding.hide(sliding, noise, kept, deck.dt);
        rider.velocity += braked - sliding;
        if braked == Vector::zeros() {
            self.hold_place(rider, &deck.to, MOVED + noise * deck.dt);
        } else {
            self.place = None;
        }
        if deck.turns() {
            // A straight line across the deck stays straight on the deck.
            let turn = rider.upright.map_or(deck.turn(), |up| deck.turn_about(&up));
            rider.velocity = turn * rider.velocity;
            rider.spin = turn * rider.spin;
        }
    }

    /// Puts a resting rider back at its place on the deck, undoing what rounding has moved it by.
    fn hold_place(&mut self, rider: &mut Rider, deck: &Pose, tolerance: f32) {
        let arm = rider.centre() - deck.translation.vector;
        let error = self
            .place
            .map(|place| self.along_deck(deck.rotation * place - arm));
        match error.filter(|error| error.norm() <= tolerance) {
            Some(error) => rider.pose.translation.vector += error,
            None => self.place = Some(deck.rotation.inverse() * arm),
        }
    }

    /// The same for its rotation.
    fn hold_heading(&mut self, rider: &mut Rider, deck: &Pose, tolerance: f32) {
        if rider.spin != Vector::zeros() {
            self.heading = None;
            return;
        }
        let rotation = rider.pose.rotation;
        // Beyond a quarter turn the engine misreads some rotations, so there a jump is an error too.
        let is_error = |target: &UnitQuaternion<f32>| {
            target.w.abs() < std::f32::consts::FRAC_1_SQRT_2
                || 2.0 * (target.inverse() * rotation).imag().norm() <= tolerance
        };
        let target = self.heading.map(|heading| level(rider, deck) * heading);
        match target.filter(is_error) {
            Some(target) => rider.pose.rotation = target,
            None => self.heading = Some(level(rider, deck).inverse() * rotation),
        }
    }

    /// Something else has taken the rider from `before` to `after`, which must not be undone.
    pub fn moved(&mut self, before: &Pose, after: &Pose) {
        self.place = self
            .place
            .filter(|_| before.translation == after.translation);
        self.heading = self.heading.filter(|_| before.rotation == after.rotation);
    }

    /// Adds the deck's coming motion to the rider's own velocity. With no deck, the rider is in the
    /// air, and gets the same as before.
    pub fn add(&mut self, rider: &mut Rider, deck: Option<&DeckMotion>) {
        if let Some(deck) = deck {
            if self.along_deck(rider.velocity).norm() > 1e-4 {
                self.place = None;
            }
            if rider.spin != Vector::zeros() {
                self.heading = None;
            }
            self.velocity = deck.velocity_at(rider.centre());
            self.spin = turn_rate(rider, deck);
        }
        let sliding = self.along_deck(rider.velocity);
        rider.velocity += self.velocity + self.sliding.restore(sliding);
        rider.spin += self.spin + self.turning.restore(rider.spin);
    }

    fn along_deck(&self, vector: Vector) -> Vector {
        vector - self.normal * vector.dot(&self.normal)
    }
}

/// The part of the deck's rotation that the rider follows.
fn level(rider: &Rider, deck: &Pose) -> UnitQuaternion<f32> {
    rider
        .upright
        .map_or(deck.rotation, |up| twist(&deck.rotation, &up))
}

fn turn_rate(rider: &Rider, deck: &DeckMotion) -> Vector {
    let spin = deck.spin();
    rider.upright.map_or(spin, |up| up * spin.dot(&up))
}

/// As much of `whole`, from none to all, as `vector` contains.
fn share_of(whole: Vector, vector: Vector) -> Vector {
    match whole.norm_squared() {
        0.0 => whole,
        squared => whole * (vector.dot(&whole) / squared).clamp(0.0, 1.0),
    }
}
