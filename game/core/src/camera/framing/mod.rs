//! The view of the shots that follow the target: turning to face it, or sliding.

use super::{
    aim::Aim,
    arm::{ArcAngles, Arm, Home},
    clearance::Clearance,
    confine::Confinement,
    ease::{decay, smoothstep, wrap},
    follow::Follow,
    group::Group,
    lens::{Lens, View},
    orbit::Orbit,
    prediction::{Following, Prediction},
    shake::shake_offset,
    shot::{Shot, ShotStack},
    shoulder::Shoulder,
    slide::Slide,
    steering::Steering,
    surroundings::Surroundings,
    tracker::TargetMotion,
    tuning::{Fit, Tracking, Tuning},
    vector::{looking, yaw_of, yawed, Rotation, Vec3},
};
use crate::Pose;

/// The rate at which the field of view follows the speed.
const WIDENING_RATE: f32 = 3.0;
/// The highest jump that is held, in half heights of the view.
const HEADROOM: f32 = 0.85;

/// What one tick asks for.
pub(super) struct Framing<'a> {
    /// As the camera was placed.
    pub home: Home,
    pub placed_rotation: Rotation,
    pub shots: &'a ShotStack,
    pub confinement: Confinement,
    /// The motion of the point that is `slack` from the target.
    pub followed: &'a TargetMotion,
    pub slack: Vec3,
    pub shake: Vec3,
    /// Whether all easing ends.
    pub cut: bool,
    /// Whether the shot has changed with no blend.
    pub is_new_view: bool,
}

pub(super) struct Followed {
    pub view: View,
    pub focus: Vec3,
    pub clearance: Clearance,
    /// `None` if that has not been looked at.
    pub sees_target: Option<bool>,
}

#[derive(Clone, Debug)]
pub(super) struct FollowingView {
    pub orbit: Orbit,
    pub follow: Follow,
    /// The arc at the last update.
    pub arm: Arm,
    shoulder: Shoulder,
    slide: Slide,
    steering: Steering,
    aim: Aim,
    /// What speed adds to the field of view.
    widening: f32,
    /// The yaw of the shots' home at the last update.
    shot_yaw: f32,
    /// The last view, of a target at the origin.
    last: View,
}

impl FollowingView {
    pub fn new(follow: Follow, focus: Vec3, home: Home, tuning: &Tuning) -> Self {
        Self {
            orbit: Orbit::default(),
            follow,
            arm: follow.arm(focus, home, tuning),
            shoulder: Shoulder::default(),
            slide: Slide::default(),
            steering: Steering::default(),
            aim: Aim::default(),
            widening: 0.0,
            shot_yaw: home.yaw,
            last: view_from(home, tuning.lens),
        }
    }

    /// The whole world has moved.
    pub fn shift(&mut self, by: Vec3) {
        self.steering.shift(by);
    }

    /// The way that the view faces, and the highest jump that stays in it.
    pub fn yaw_and_headroom(&self) -> (f32, f32) {
        let seen = self.last.local(Vec3::zeros());
        let headroom = HEADROOM * self.last.lens.half_view(seen.z).y;
        (self.follow.yaw, headroom)
    }

    pub fn advance(
        &mut self,
        world: &mut dyn Surroundings,
        framing: &Framing,
        group: &mut Group,
        tuning: &Tuning,
    ) -> Followed {
        let (motion, mut own) = (framing.followed, framing.home);
        if tuning.tracking == Tracking::Slide {
            own.yaw = yaw_of(&framing.placed_rotation);
        }
        let home_of = |shot: &Shot| match shot.offset {
            Some(offset) => self.follow.home_at(offset, own, tuning),
            None => own,
        };
        let shot_home = framing.shots.mix(home_of, Home::lerp);
        let home = self.orbit.advance(shot_home, tuning, motion.seconds);
        self.follow.advance(motion, own, tuning);
        let speed = smoothstep(motion.velocity.norm() / tuning.full_speed);
        let left = decay(WIDENING_RATE, motion.seconds) * f32::from(!framing.cut);
        self.widening = tuning.speed_fov * speed * (1.0 - left) + self.widening * left;
        if framing.cut {
            self.follow.catch_up();
            (self.aim, self.shoulder, self.slide) = Default::default();
        } else if framing.is_new_view {
            self.aim.allow_any_turn();
        }
        let turned = wrap(shot_home.yaw - std::mem::replace(&mut self.shot_yaw, shot_home.yaw));
        let blend_speed = turned / motion.seconds * f32::from(!framing.cut && !framing.is_new_view);

        let (focus, clearance) = self.watched_point(world, motion, tuning);
        let mut followed = Followed {
            view: self.last,
            focus,
            clearance,
            sees_target: None,
        };
        if tuning.tracking == Tracking::Slide {
            self.slide_to(world, framing, group, tuning, &mut followed);
        } else {
            let following = Following {
                follow: self.follow,
                home,
                orbit_speed: self.orbit.yaw_speed() + blend_speed,
            };
            self.look_at(world, framing, group, tuning, following, &mut followed);
        }
        self.last = followed.view.at(followed.view.position() - focus);
        followed
    }

    /// The point that is watched, and the free space there.
    fn watched_point(
        &mut self,
        world: &mut dyn Surroundings,
        motion: &TargetMotion,
        tuning: &Tuning,
    ) -> (Vec3, Clearance) {
        let centre = Clearance::around(world, motion.focus, tuning.radius);
        let yaw = self.follow.offset_yaw(tuning) + self.orbit.yaw();
        let mut aside = self.shoulder.wanted(tuning, yaw, motion.seconds);
        if aside == Vec3::zeros() {
            return (motion.focus, centre);
        }
        if tuning.avoid && !tuning.lens.is_orthographic {
            aside = (self.shoulder).fit(world, &centre, aside, motion.velocity, motion.seconds);
        }
        let focus = motion.focus + aside;
        (focus, Clearance::around(world, focus, tuning.radius))
    }

    /// The multiple of the offset, and the lens, once the shots and the group have zoomed `rest`.
    fn zoom(
        &self,
        framing: &Framing,
        group: &mut Group,
        tuning: &Tuning,
        rest: impl Fn(f32) -> View,
    ) -> (f32, Lens) {
        let lerp = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let zoom = framing.shots.mix(|shot| shot.zoom, lerp);
        let (view, seconds) = (rest(zoom), framing.followed.seconds);
        let fit = group.zoom(&view, self.slide.departure(), tuning, seconds);
        let (zoom, lens) = match (tuning.lens.is_orthographic, tuning.fit) {
            (true, _) => (zoom * fit, view.lens.zoomed(fit)),
            (false, Fit::Distance) => (zoom * fit, view.lens),
            (false, Fit::Zoom) => (zoom, view.lens.zoomed(fit)),
        };
        (zoom, lens.widened(self.widening))
    }

    fn look_at(
        &mut self,
        world: &mut dyn Surroundings,
        framing: &Framing,
        group: &mut Group,
        tuning: &Tuning,
        mut following: Following,
        followed: &mut Followed,
    ) {
        let (motion, focus) = (framing.followed, followed.focus);
        let outwards = self.last.position().try_normalize(1e-6);
        let offset = outwards.map_or(following.home.offset(), |way| way * following.home.distance);
        let rest = |zoom: f32| View {
            lens: tuning.lens,
            ..self.last.at(offset * zoom)
        };
        let (zoom, lens) = self.zoom(framing, group, tuning, rest);
        following.home.distance *= zoom;
        self.follow.slack = framing.slack;
        self.arm = self.follow.arm(focus, following.home, tuning);
        self.follow.yaw = self.arm.home.yaw;
        following.follow = self.follow;
        self.arm.confinement = framing.confinement;
        let (lag, turn) = (self.arm.lag - framing.slack, self.follow.turn());
        (self.aim).advance(lag, turn, motion.velocity, tuning, motion.seconds);

        let position = self.steer(world, framing, tuning, following, followed);
        // Slack shrinks as the camera comes closer, or it would take the target off the screen.
        let to_focus = focus - position;
        let slack = framing.slack * (to_focus.norm() / self.arm.length).min(1.0);
        let yaw = self.arm.yaw(self.steering.angles());
        let (length, jolt) = (self.arm.length, self.follow.jolt_metres());
        let rotation = self.aim.rotation(to_focus + slack, yaw, length, jolt);
        let rotation = self.aim.turn_to(rotation, self.arm.home, motion.seconds);
        followed.view = View {
            pose: Pose::from_parts(position.into(), rotation),
            lens,
        };
    }

    fn slide_to(
        &mut self,
        world: &mut dyn Surroundings,
        framing: &Framing,
        group: &mut Group,
        tuning: &Tuning,
        followed: &mut Followed,
    ) {
        let (placed, focus) = (framing.placed_rotation, followed.focus);
        let is_orthographic = tuning.lens.is_orthographic;
        // Any turn would squash a flat scene.
        let is_side_on = is_orthographic && (placed * Vec3::z()).y.abs() < 0.01;
        let turn = self.follow.turn() + self.orbit.yaw();
        let rotation = if is_side_on || turn == 0.0 {
            placed
        } else {
            yawed(turn) * placed
        };
        self.follow.yaw = yaw_of(&rotation);
        let own = placed.inverse() * framing.home.offset();
        let across = |shot: &Shot| shot.offset.map_or(own, |it| placed.inverse() * it).xy();
        let across = (framing.shots).mix(across, |from, to, share| from.lerp(&to, share));
        // Zoom leaves the target where it is on the screen.
        let rest = |zoom: f32| {
            let zoom = zoom * self.orbit.zoom();
            let (depth, lens) = match is_orthographic {
                true => (own.z, tuning.lens.zoomed(zoom)),
                false => (own.z * zoom, tuning.lens),
            };
            let offset = rotation * (across * zoom).push(depth);
            let pose = Pose::from_parts(offset.into(), rotation);
            View { pose, lens }
        };
        let (zoom, lens) = self.zoom(framing, group, tuning, rest);
        let rest = View { lens, ..rest(zoom) };
        let rest = rest.at(focus + rest.position());
        let (slack, confinement) = (framing.slack, &framing.confinement);
        let mut position =
            (self.slide).advance(&rest, focus, slack, framing.followed, confinement, tuning);
        let is_fixed = framing
            .shots
            .layers
            .iter()
            .any(|it| it.shot.fixed.is_some());
        if !is_orthographic && !is_fixed {
            let shaken = position + shake_offset(framing.shake, &rest, focus);
            position = confinement.of_view(&rest.at(shaken), focus + slack);
        }

        let home = Home::placed(&rest.at(position).pose, focus);
        self.arm = Arm::new(focus, home.unwrap_or(framing.home), Vec3::zeros(), 0.0);
        // Coming straight closer leaves the target where it is on the screen. It changes nothing
        // in an orthographic view.
        if let Some(home) = home.filter(|_| tuning.avoid && !is_orthographic) {
            let following = Following {
                follow: Follow::default(),
                home,
                orbit_speed: 0.0,
            };
            position = self.steer(world, framing, tuning, following, followed);
        } else {
            self.steering.rest_at(position);
        }
        followed.view = rest.at(position);
    }

    fn steer(
        &mut self,
        world: &mut dyn Surroundings,
        framing: &Framing,
        tuning: &Tuning,
        following: Following,
        followed: &mut Followed,
    ) -> Vec3 {
        if !tuning.avoid {
            let position = self.arm.end(ArcAngles::default());
            self.steering.rest_at(position);
            return position;
        }
        let (motion, clearance) = (framing.followed, &followed.clearance);
        let prediction = Prediction::new(world, clearance, self.arm, motion, following, tuning);
        let (seconds, cut) = (motion.seconds, framing.cut || framing.is_new_view);
        let (position, seen) =
            (self.steering).advance(world, clearance, &prediction, tuning, seconds, cut);
        followed.sees_target = Some(seen);
        position
    }
}

fn view_from(home: Home, lens: Lens) -> View {
    let pose = Pose::from_parts(home.offset().into(), looking(-home.offset(), home.yaw));
    View { pose, lens }
}
