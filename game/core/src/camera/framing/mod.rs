//! Stage 3: where the camera would be in an empty world.

mod arm;
mod arm_motion;
mod clearance;
mod hand;
mod home;
mod lag;
mod orbit;
mod shoulder;
mod slide;
mod turn;
mod zoom;

pub(super) use arm::{ArcAngles, Arm};
pub(super) use arm_motion::ArmMotion;
pub(super) use clearance::Clearance;
pub use hand::ViewAngles;
pub use home::Home;
pub(super) use turn::OffsetTurn;

use super::{
    easing::wrap_angle,
    settings::{RigSettings, Tracking},
    shots::{Shot, ShotBounds, ShotStack},
    target::TrackedTarget,
    view::{PreviousView, View},
};
use crate::{
    geometry::{yaw_of, yaw_rotation, CollisionWorld, Rotation, Vec3},
    Pose,
};
use lag::Lag;
use orbit::Orbit;
use shoulder::Shoulder;
use slide::Slide;
use zoom::Zoom;

/// This stage's result.
pub(super) struct FramedView {
    /// The view in an empty world. Its rotation counts only for a camera that slides.
    pub view: View,
    /// The yaw that the dead zone and the lag's axes are square to.
    pub yaw: f32,
    pub arm: Arm,
    /// How the arm will move on. `None` for a camera that is at its focus, and so has no arm.
    pub arm_motion: Option<ArmMotion>,
    pub clearance: Clearance,
    pub bounds: ShotBounds,
    /// How far the offset has turned after the target.
    pub turn: f32,
    /// How many metres the camera trails because of short jumps.
    pub jump_lag: f32,
    /// Whether the view has nothing to do with the last: after a cut, or a switch of shots.
    pub is_new: bool,
    /// Whether the player has chosen the view's direction.
    pub is_orbited: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Framing {
    pub placed_rotation: Rotation,
    pub orbit: Orbit,
    /// As the camera was placed.
    home: Home,
    turn: OffsetTurn,
    lag: Lag,
    shoulder: Shoulder,
    zoom: Zoom,
    slide: Slide,
    /// The shots' home at the last update.
    shot_home: Home,
    /// Whether the orbit cancels the turn.
    is_turn_held: bool,
    /// All that the player has turned the view by hand, less whole turns.
    hand_yaw: f32,
    /// In metres, while the view is the player's, and for a moment afterwards.
    max_side_lag: Option<f32>,
    /// The arm at the last update.
    arm: Arm,
}

/// What both kinds of camera are framed from.
struct Subject<'a> {
    target: &'a TrackedTarget<'a>,
    shots: &'a ShotStack,
    bounds: ShotBounds,
    focus: Vec3,
}

/// The part of a [`FramedView`] that depends on the kind of camera.
struct Composition {
    view: View,
    yaw: f32,
    arm: Arm,
    arm_motion: Option<ArmMotion>,
}

impl Framing {
    pub fn new(home: Home, turn: OffsetTurn, focus: Vec3, settings: &RigSettings) -> Self {
        let at_rest = ArmMotion {
            home,
            turn,
            ..ArmMotion::default()
        };
        Self {
            placed_rotation: home.rotation(),
            orbit: Orbit::default(),
            home,
            turn,
            lag: Lag::default(),
            shoulder: Shoulder::default(),
            zoom: Zoom::default(),
            slide: Slide::default(),
            shot_home: home,
            is_turn_held: false,
            hand_yaw: 0.0,
            max_side_lag: None,
            arm: at_rest.arm(focus, 0.0, settings),
        }
    }

    pub fn update(
        &mut self,
        target: &TrackedTarget,
        shots: &ShotStack,
        previous: &PreviousView,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> FramedView {
        let motion = &target.motion;
        let is_new = target.is_cut || shots.has_switched();
        let last_turn = self.turn.angle();
        let turned = self.turn.update(motion, self.own_home(settings), settings);
        if !target.is_cut {
            let frame_turn = wrap_angle(self.turn.angle() - last_turn);
            self.hold_chosen_view(frame_turn, settings);
            self.orbit.take_over(previous.avoidance_speed, motion.dt);
        }
        let (home, orbit_speed) = self.orbited_home(shots, is_new, settings, motion.dt);
        if target.is_cut {
            self.end_easing();
        }
        let shoulder_yaw = self.turn.look_offset_yaw(settings) + self.orbit.yaw();
        let (focus, clearance) = self.shoulder.update(motion, shoulder_yaw, settings, world);

        let subject = Subject {
            target,
            shots,
            bounds: shots.bounds(),
            focus,
        };
        let composition = match settings.tracking {
            Tracking::LookAt => self.face(&subject, home, orbit_speed, turned, previous, settings),
            Tracking::Slide => self.slide(&subject, settings),
        };
        self.arm = composition.arm;
        FramedView {
            view: composition.view,
            yaw: composition.yaw,
            arm: composition.arm,
            arm_motion: composition.arm_motion,
            clearance,
            bounds: subject.bounds,
            turn: self.turn.angle(),
            jump_lag: self.lag.of_jumps().norm(),
            is_new,
            is_orbited: self.orbit.is_turned(),
        }
    }

    pub fn home(&self) -> Home {
        self.home
    }

    pub fn turn(&self) -> OffsetTurn {
        self.turn
    }

    pub fn arm(&self) -> Arm {
        self.arm
    }

    /// Such a view is never turned, since that would squash a flat scene.
    fn is_side_on(&self, settings: &RigSettings) -> bool {
        settings.lens.is_orthographic && (self.placed_rotation * Vec3::z()).y.abs() < 0.01
    }

    /// Home as placed. A camera that slides faces its own way, and not the target.
    fn own_home(&self, settings: &RigSettings) -> Home {
        match settings.tracking {
            Tracking::LookAt => self.home,
            Tracking::Slide => Home {
                yaw: yaw_of(&self.placed_rotation),
                ..self.home
            },
        }
    }

    /// Home as the shots and the orbit leave it, and how fast they take it round the target.
    fn orbited_home(
        &mut self,
        shots: &ShotStack,
        is_new: bool,
        settings: &RigSettings,
        dt: f32,
    ) -> (Home, f32) {
        let own = self.own_home(settings);
        let home_of = |shot: &Shot| match shot.offset {
            Some(offset) => self.turn.home_at(offset, own, settings),
            None => own,
        };
        let shot_home = shots.blend(home_of, Home::lerp);
        let blend_speed = if is_new {
            0.0
        } else {
            wrap_angle(shot_home.yaw - self.shot_home.yaw) / dt
        };
        self.shot_home = shot_home;
        // An offset is the designer's choice of direction, so it replaces the player's.
        if let Some(duration) = shots.new_offset_blend() {
            self.orbit.fade_out(duration);
        }
        let home = self.orbit.update(shot_home, settings, dt);
        if !self.is_side_on(settings) {
            self.hand_yaw = wrap_angle(self.hand_yaw + self.orbit.hand_turn());
        }
        (home, self.orbit.yaw_speed() + blend_speed)
    }

    fn end_easing(&mut self) {
        self.turn.cut_to(self.turn.goal());
        self.lag = Lag::default();
        self.shoulder = Shoulder::default();
        self.slide = Slide::default();
    }

    /// A camera that turns to face the target. Its offset has `turned` by an angle in this tick.
    fn face(
        &mut self,
        subject: &Subject,
        mut home: Home,
        orbit_speed: f32,
        turned: f32,
        previous: &PreviousView,
        settings: &RigSettings,
    ) -> Composition {
        let target = subject.target;
        let motion = &target.motion;
        self.lag.update(
            motion.moved,
            motion.jumped,
            previous.yaw,
            settings,
            motion.dt,
        );
        self.lag.turn(turned, settings);

        // A group is fitted from the side that the camera is really on, as after a climb.
        let outwards = previous.view.position().try_normalize(1e-6);
        let offset = outwards.map_or(home.offset(), |outwards| outwards * home.distance);
        let zoom = subject.shots.zoom();
        let rest = View {
            lens: settings.lens,
            ..previous.view.at(offset * zoom)
        };
        let (zoom, lens) = self
            .zoom
            .update(target, zoom, &rest, Vec3::zeros(), settings);
        home.distance *= zoom;

        let mut turn = self.turn;
        if self.is_turn_held {
            turn.cut_to(turn.angle());
        }
        let arm_motion = ArmMotion {
            home,
            turn,
            lag: self.lag,
            dead_zone_offset: target.dead_zone_offset,
            orbit_speed,
            max_side_lag: self.limit_side_lag(home, settings, motion.dt),
        };
        let arm = Arm {
            bounds: subject.bounds,
            ..arm_motion.arm(subject.focus, 0.0, settings)
        };
        Composition {
            view: View { lens, ..rest }.at(arm.end(ArcAngles::HOME)),
            yaw: arm.home.yaw,
            arm,
            arm_motion: Some(arm_motion),
        }
    }

    /// A camera that keeps its rotation.
    fn slide(&mut self, subject: &Subject, settings: &RigSettings) -> Composition {
        let Subject { target, focus, .. } = *subject;
        let zoom = subject.shots.zoom();
        let rest = self.sliding_rest(subject.shots, zoom, settings);
        let departure = self.slide.departure();
        let (zoom, lens) = self.zoom.update(target, zoom, &rest, departure, settings);
        let rest = self.sliding_rest(subject.shots, zoom, settings);
        let rest = View { lens, ..rest }.at(focus + rest.position());

        let lag = &mut self.lag;
        let position = self
            .slide
            .update(target, &rest, focus, &subject.bounds, lag, settings);
        let view = rest.at(position);
        // Avoidance may bring the camera straight closer, which leaves the target where it is on
        // the screen. So the arm is the straight line to here, and holds no lag of its own.
        let home = Home::placed(&view.pose, focus);
        Composition {
            view,
            yaw: yaw_of(&view.pose.rotation),
            arm: Arm::new(focus, home.unwrap_or(self.home), Vec3::zeros(), 0.0),
            arm_motion: home.map(|home| ArmMotion {
                home,
                ..ArmMotion::default()
            }),
        }
    }

    /// A sliding camera's view of a target at rest at the origin. `zoom` leaves the target where it
    /// is on the screen.
    fn sliding_rest(&self, shots: &ShotStack, zoom: f32, settings: &RigSettings) -> View {
        let placed = self.placed_rotation;
        let mut lens = settings.lens;
        let turn = self.turn.angle() + self.orbit.yaw();
        let rotation = if self.is_side_on(settings) || turn == 0.0 {
            placed
        } else {
            yaw_rotation(turn) * placed
        };

        let own = placed.inverse() * self.home.offset();
        let across_of = |shot: &Shot| shot.offset.map_or(own, |it| placed.inverse() * it).xy();
        let across = shots.blend(across_of, |from, to, weight| from.lerp(&to, weight));
        let zoom = zoom * self.orbit.zoom();
        let mut depth = own.z;
        if lens.is_orthographic {
            lens = lens.zoomed(zoom);
        } else {
            depth *= zoom;
        }
        let offset = rotation * (across * zoom).push(depth);
        let pose = Pose::from_parts(offset.into(), rotation);
        View { pose, lens }
    }
}
