//! Stage 5: which way the camera looks, and the last small moves.

mod aim;
mod confine;
mod fixed;
mod shake;

use super::{
    avoidance::ClearPosition,
    framing::{FramedView, Home},
    settings::{RigSettings, Tracking},
    shots::ShotStack,
    target::TrackedTarget,
    view::{Lens, PreviousView, View},
};
use crate::{
    geometry::{has_line_of_sight, CollisionWorld, Vec2, Vec3},
    Pose,
};
use aim::Aim;
use confine::{confine_camera, confine_picture};
use fixed::{FixedViews, Following};
use shake::{Shake, ShakeMode};

/// One tick's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraOutput {
    /// The camera's world pose. It looks along its +Z.
    pub pose: Pose,
    /// What the camera's [`Lens::size`] should be.
    pub size: f32,
    /// Whether no obstacle lies between the camera and the target.
    pub sees_target: bool,
    /// The point that is watched, which an orbit goes round.
    pub focus: Vec3,
    /// Whether the view has nothing to do with the last.
    pub is_cut: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Output {
    pub shake: Shake,
    aim: Aim,
    fixed: FixedViews,
    previous: PreviousView,
}

impl Output {
    pub fn new(home: Home, lens: Lens) -> Self {
        let pose = Pose::from_parts(home.offset().into(), home.rotation());
        Self {
            shake: Shake::default(),
            aim: Aim::default(),
            fixed: FixedViews::default(),
            previous: PreviousView {
                view: View { pose, lens },
                yaw: 0.0,
                avoidance_angles: Vec2::zeros(),
                avoidance_speed: Vec2::zeros(),
            },
        }
    }

    pub fn update(
        &mut self,
        target: &TrackedTarget,
        shots: &mut ShotStack,
        framed: &FramedView,
        placed: &ClearPosition,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> CameraOutput {
        let following = Following {
            view: self.following_view(target, framed, placed, settings, world),
            target,
            framed,
        };
        let fixed = self.fixed.update(shots, &following, settings, world);
        let unshaken = fixed.unwrap_or(following.view);

        // A fixed perspective view is where the designer put it, so it neither slides nor is
        // bounded.
        let slides = settings.tracking == Tracking::Slide
            && (fixed.is_none() || settings.lens.is_orthographic);
        let mode = if slides {
            ShakeMode::Move
        } else {
            ShakeMode::Turn
        };
        self.shake.advance(target.tick_dt);
        let scale = settings.motion_effects;
        let mut view = self.shake.apply(unshaken, mode, framed.arm.focus, scale);
        if slides {
            view = confine_picture(view, unshaken.position(), target, framed, settings, world);
        }

        let known = placed.sees_target.filter(|_| fixed.is_none());
        let is_in_sight = known.unwrap_or_else(|| is_in_sight(&view, framed, world));
        CameraOutput {
            pose: view.pose,
            size: view.lens.size,
            sees_target: is_in_sight && !framed.clearance.is_buried,
            focus: framed.arm.focus,
            is_cut: framed.is_new,
        }
    }

    pub fn previous_view(&self) -> PreviousView {
        self.previous
    }

    pub fn shift_origin(&mut self, shift: Vec3) {
        self.fixed.shift_origin(shift);
    }

    /// The view of the shots that follow the target.
    fn following_view(
        &mut self,
        target: &TrackedTarget,
        framed: &FramedView,
        placed: &ClearPosition,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> View {
        let mut view = framed.view.at(placed.position);
        match settings.tracking {
            Tracking::LookAt => {
                view = confine_camera(view, framed, settings, world);
                view.pose.rotation =
                    self.aim
                        .update(view.position(), placed.angles, target, framed, settings);
            }
            Tracking::Slide => self.aim = Aim::default(),
        }
        let avoidance_angles = Vec2::new(placed.angles.swing, placed.angles.lift);
        let avoidance_speed = if framed.is_new {
            Vec2::zeros()
        } else {
            (avoidance_angles - self.previous.avoidance_angles) / target.motion.dt
        };
        self.previous = PreviousView {
            avoidance_angles,
            avoidance_speed,
            view: view.at(view.position() - framed.arm.focus),
            yaw: framed.yaw,
        };
        view
    }
}

fn is_in_sight(view: &View, framed: &FramedView, world: &mut dyn CollisionWorld) -> bool {
    let point = framed.clearance.sight_point;
    let eye = if view.lens.is_orthographic {
        let depth = view.local(framed.arm.focus).z.max(0.0);
        point - view.pose.rotation * Vec3::z() * depth
    } else {
        view.position()
    };
    has_line_of_sight(world, eye, point)
}
