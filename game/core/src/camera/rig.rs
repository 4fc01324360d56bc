//! Runs the stages in order.

use super::{
    arm::Home,
    confine::Confinement,
    fixed::{FixedViews, Sources},
    follow::Follow,
    following::{FollowingView, Framing},
    group::Group,
    pixels::snapped,
    shake::{shake_offset, Shake},
    shot::ShotStack,
    slack::Slack,
    surroundings::{sees, Surroundings},
    survey::Survey,
    tracker::{TargetPose, Tracker},
    tuning::{Tracking, Tuning},
    vector::{looking, Rotation, Vec3},
};
use crate::Pose;
use std::f32::consts::TAU;

/// One tick's result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewpoint {
    /// The camera's world pose. It looks along its +Z.
    pub pose: Pose,
    /// What its [`Lens::size`](super::Lens::size) should be.
    pub size: f32,
    /// Whether no obstacle lies between it and the target.
    pub sees_target: bool,
}

/// A follow camera's running state. Updating it allocates nothing.
#[derive(Clone, Debug)]
pub struct Rig {
    /// The shot in use.
    pub shots: ShotStack,
    /// The targets, if there are several. Their centre is then the subject of [`Self::update`].
    pub group: Group,
    /// The rotation that [`Tracking::Slide`] keeps. At first it faces the target.
    pub placed_rotation: Rotation,
    home: Home,
    tracker: Tracker,
    slack: Slack,
    following: FollowingView,
    fixed: FixedViews,
    shake: Shake,
    cut_asked: bool,
}

impl Rig {
    /// A camera that rests at `home` when its target is posed as `subject` is.
    pub fn new(home: Home, subject: &TargetPose, tuning: &Tuning) -> Self {
        let follow = Follow::new(subject.heading().unwrap_or(0.0));
        Self::at_rest(home, follow, subject, tuning)
    }

    /// Where it rests, for [`Self::resume`]. Saved games hold these numbers, in this order.
    pub fn bookmark(&self) -> [f32; 5] {
        let (home, [placed_heading, turn]) = (self.home, self.following.follow.angles());
        [home.yaw, home.pitch, home.distance, placed_heading, turn]
    }

    /// A camera that rests where another did. `None` if no camera could have left `bookmark`.
    pub fn resume(bookmark: [f32; 5], subject: &TargetPose, tuning: &Tuning) -> Option<Self> {
        let [yaw, pitch, distance, placed_heading, turn] = bookmark;
        let home = Home::checked(yaw, pitch, distance)?;
        let angles = [placed_heading, turn];
        (angles.iter().all(|angle| angle.abs() <= TAU))
            .then(|| Self::at_rest(home, Follow::resume(angles), subject, tuning))
    }

    fn at_rest(home: Home, follow: Follow, subject: &TargetPose, tuning: &Tuning) -> Self {
        Self {
            shots: ShotStack::default(),
            group: Group::default(),
            placed_rotation: looking(-home.offset(), home.yaw),
            home,
            tracker: Tracker::default(),
            slack: Slack::default(),
            following: FollowingView::new(follow, subject.focus(tuning), home, tuning),
            fixed: FixedViews::default(),
            shake: Shake::default(),
            cut_asked: false,
        }
    }

    /// How far its home is from the watched point.
    pub fn home_distance(&self) -> f32 {
        self.following.arm.home.distance
    }

    /// How far ahead of it, along [`Self::placed_rotation`], the watched point was placed.
    pub fn placed_depth(&self) -> f32 {
        -self.home.offset().dot(&(self.placed_rotation * Vec3::z()))
    }

    /// Has the next update go straight to the best place.
    pub fn cut(&mut self) {
        self.tracker.end_blend();
        self.cut_asked = true;
    }

    /// The next update has another subject: moves over to it in `seconds`, or cuts if that is 0.
    pub fn change_target(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds } else { 0.0 };
        self.tracker.change_target(seconds);
        self.group.clear();
    }

    /// Says how far something else has moved the camera since the last update. If the target has
    /// jumped by as much, as with a floating origin, the view goes on unchanged and this is true.
    pub fn carry(&mut self, subject: &TargetPose, tuning: &Tuning, moved: Vec3) -> bool {
        let is_shift = self.tracker.shift_if_carried(subject, tuning, moved);
        if is_shift {
            self.following.shift(moved);
            self.fixed.shift(moved);
        }
        is_shift
    }

    /// Whether it is moving over from one target to another.
    pub fn is_blending(&self) -> bool {
        self.tracker.is_blending()
    }

    /// Turns the view left by `yaw`, raises the camera by `pitch`, both in radians, and multiplies
    /// its distance by `zoom`. Does nothing unless all are finite and `zoom` is above 0.
    pub fn orbit(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        self.following.orbit.push(Vec3::new(yaw, pitch, zoom.ln()));
    }

    /// Shakes the view by up to `angle` radians, dying away over `seconds`. A view that keeps its
    /// rotation moves by as much of the picture instead.
    pub fn shake(&mut self, angle: f32, seconds: f32) {
        self.shake.start(angle, seconds);
    }

    /// The arc as it was at the last update, or as placed if there has been none.
    pub fn survey(&self, tuning: &Tuning, world: &mut dyn Surroundings) -> Survey {
        Survey::of(self.following.arm, tuning, world)
    }

    /// Advances by one tick of `seconds`.
    pub fn update(
        &mut self,
        subject: &TargetPose,
        tuning: &Tuning,
        world: &mut dyn Surroundings,
        seconds: f32,
    ) -> Viewpoint {
        let tick = if seconds > 1e-5 {
            seconds.min(1e3)
        } else {
            1e-5
        };
        let motion = self.tracker.advance(subject, tuning, tick);
        let is_new_view = self.shots.advance(tick);
        let (yaw, most_rise) = self.following.yaw_and_headroom();
        let mut followed = self.slack.advance(&motion, tuning, yaw, most_rise);
        let cut = std::mem::take(&mut self.cut_asked) || motion.teleported;
        if cut {
            self.shots.finish();
            self.group.cut();
            self.slack = Slack::default();
            (followed.moved, followed.jumped) = (Vec3::zeros(), Vec3::zeros());
        }
        if cut || is_new_view {
            self.fixed = FixedViews::default();
        }
        let (slack, shake) = (self.slack.offset(), self.shake.advance(tick));
        let confinement = (self.shots).mix(|it| Confinement::new(it.bounds), Confinement::lerp);
        let framing = Framing {
            home: self.home,
            placed_rotation: self.placed_rotation,
            shots: &self.shots,
            confinement,
            followed: &followed,
            slack,
            shake,
            cut,
            is_new_view,
        };
        let following = (self.following).advance(world, &framing, &mut self.group, tuning);

        let (focus, clearance) = (following.focus, &following.clearance);
        let sources = Sources {
            following: following.view,
            focus,
            slack,
            followed: &followed,
            clearance,
            tuning,
        };
        let fixed = self.fixed.advance(world, &mut self.shots, &sources);
        let mut view = fixed.unwrap_or(following.view);
        let sees_target = if view.lens.is_orthographic {
            let confined = |position: Vec3| confinement.of_view(&view.at(position), focus + slack);
            let shaken = confined(confined(view.position()) + shake_offset(shake, &view, focus));
            view = view.at(shaken);
            if tuning.pixel_snap {
                view = view.at(snapped(&view, &confinement, focus + slack));
            }
            let back = view.pose.rotation * Vec3::z() * view.local(focus).z.max(0.0);
            sees(world, clearance.mark - back, clearance.mark)
        } else {
            if tuning.tracking == Tracking::LookAt || fixed.is_some() {
                view.pose.rotation *= Rotation::from_scaled_axis(shake);
            }
            (following.sees_target.filter(|_| fixed.is_none()))
                .unwrap_or_else(|| sees(world, view.position(), clearance.mark))
        };
        Viewpoint {
            pose: view.pose,
            size: view.lens.size,
            sees_target: sees_target && !clearance.is_buried,
        }
    }
}
