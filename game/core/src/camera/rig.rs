//! The pipeline, and the commands that a game can give it.

use super::{
    avoidance::{ArcPreview, Avoidance},
    framing::{Framing, Home, OffsetTurn, ViewAngles},
    output::{CameraOutput, Output},
    settings::RigSettings,
    shots::ShotStack,
    target::{Group, Target, TargetPose},
};
use crate::geometry::{CollisionWorld, Rotation, Vec2, Vec3};
use std::f32::consts::TAU;

/// A follow camera's running state: one field for each stage. Updating it allocates nothing.
#[derive(Clone, Debug)]
pub struct Rig {
    target: Target,
    shots: ShotStack,
    framing: Framing,
    avoidance: Avoidance,
    output: Output,
}

impl Rig {
    /// Advances by one tick of `dt` seconds.
    pub fn update(
        &mut self,
        pose: &TargetPose,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
        dt: f32,
    ) -> CameraOutput {
        let Self {
            target,
            shots,
            framing,
            avoidance,
            output,
        } = self;
        let dt = usable_dt(dt);
        let previous = output.previous_view();

        let tracked = target.update(pose, &previous, settings, dt);
        shots.update(&tracked, dt);
        let framed = framing.update(&tracked, shots, &previous, settings, world);
        let placed = avoidance.update(&tracked, &framed, settings, world);
        output.update(&tracked, shots, &framed, &placed, settings, world)
    }

    /// A camera that rests at `home` when its target has `pose`.
    pub fn new(home: Home, pose: &TargetPose, settings: &RigSettings) -> Self {
        let turn = OffsetTurn::new(pose.heading().unwrap_or(0.0), 0.0);
        Self::at_rest(home, turn, pose, settings)
    }

    /// Where the camera rests, for [`Self::resume`]. Saved games hold these numbers, in this order.
    pub fn bookmark(&self) -> [f32; 5] {
        let home = self.framing.home();
        let turn = self.framing.turn();
        [
            home.yaw,
            home.pitch,
            home.distance,
            turn.placed_heading(),
            turn.goal(),
        ]
    }

    /// A camera that rests where another did. `None` if no camera could have left `bookmark`.
    pub fn resume(bookmark: [f32; 5], pose: &TargetPose, settings: &RigSettings) -> Option<Self> {
        let [yaw, pitch, distance, placed_heading, goal] = bookmark;
        let home = Home::checked(yaw, pitch, distance)?;
        let is_sound = placed_heading.abs() <= TAU && goal.abs() <= TAU;
        let turn = OffsetTurn::new(placed_heading, goal);
        is_sound.then(|| Self::at_rest(home, turn, pose, settings))
    }

    fn at_rest(home: Home, turn: OffsetTurn, pose: &TargetPose, settings: &RigSettings) -> Self {
        Self {
            target: Target::default(),
            shots: ShotStack::default(),
            framing: Framing::new(home, turn, pose.focus(settings), settings),
            avoidance: Avoidance::default(),
            output: Output::new(home, settings.lens),
        }
    }

    /// The shots, to be told before each update which one is in use.
    pub fn shots_mut(&mut self) -> &mut ShotStack {
        &mut self.shots
    }

    /// The targets, if there are several. Their centre is then the pose for [`Self::update`].
    pub fn group_mut(&mut self) -> &mut Group {
        &mut self.target.group
    }

    /// The rotation that a sliding camera keeps. At first it faces the target.
    pub fn placed_rotation(&self) -> Rotation {
        self.framing.placed_rotation
    }

    /// Changes [`Self::placed_rotation`].
    pub fn set_placed_rotation(&mut self, rotation: Rotation) {
        self.framing.placed_rotation = rotation;
    }

    /// How far ahead of the camera, along [`Self::placed_rotation`], the focus was placed.
    pub fn placed_depth(&self) -> f32 {
        let forward = self.placed_rotation() * Vec3::z();
        -self.framing.home().offset().dot(&forward)
    }

    /// How far home is from the focus, with any zoom.
    pub fn home_distance(&self) -> f32 {
        self.framing.arm().home.distance
    }

    /// The arc as it was at the last update, or as placed if there has been none.
    pub fn preview_arc(
        &self,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> ArcPreview {
        ArcPreview::new(self.framing.arm(), settings, world)
    }

    /// Has the next update go straight to the best place.
    pub fn cut(&mut self) {
        self.target.cut();
    }

    /// Like [`Self::cut`], and forgets the target's motion, since its next step is no travel.
    pub fn cut_for_teleport(&mut self) {
        self.target.forget_motion();
    }

    /// The next update has another target: the view moves over in `seconds`, or cuts if that is 0.
    pub fn change_target(&mut self, seconds: f32) {
        self.target.change(seconds);
    }

    /// Whether the view is moving over from one target to another.
    pub fn is_blending(&self) -> bool {
        self.target.is_blending()
    }

    /// The whole world has moved by `shift`, as with a floating origin. The view goes on unchanged.
    pub fn shift_origin(&mut self, shift: Vec3) {
        self.target.shift_origin(shift);
        self.avoidance.shift_origin(shift);
        self.output.shift_origin(shift);
    }

    /// Turns the view left by `yaw`, raises the camera by `pitch`, both in radians, and multiplies
    /// its distance by `zoom`. Does nothing unless all are finite and `zoom` is above 0, nor
    /// during a fixed view, where the player could not see the effect.
    pub fn orbit(&mut self, yaw: f32, pitch: f32, zoom: f32) {
        if !self.shots.is_fixed() {
            self.framing.orbit.push(Vec3::new(yaw, pitch, zoom.ln()));
        }
    }

    /// Like [`Self::orbit`], for the yaw and pitch of a mouse or a finger, which are not smoothed.
    pub fn look(&mut self, turn: Vec2) {
        if !self.shots.is_fixed() {
            self.framing.orbit.look(turn);
        }
    }

    /// The part of `turn` by which [`Self::look`] would turn the view.
    pub fn allowed_look(&self, turn: Vec2, settings: &RigSettings) -> Vec2 {
        if self.shots.is_fixed() {
            Vec2::zeros()
        } else {
            self.framing.allowed_look(turn, settings)
        }
    }

    /// All that the player has turned the view to the left, less whole turns. The camera's own
    /// turning is no part of it.
    pub fn hand_yaw(&self) -> f32 {
        self.framing.hand_yaw()
    }

    /// Swings back behind a target that faces `heading`, or with none, back home. The zoom stays.
    pub fn recentre(&mut self, heading: Option<f32>, settings: &RigSettings) {
        // An offset is the designer's choice of direction, whichever way the target faces.
        let has_offset = self
            .shots
            .blend(|shot| shot.offset.is_some(), |_, it, _| it);
        if !self.shots.is_fixed() {
            self.framing
                .recentre(heading.filter(|_| !has_offset), settings);
        }
    }

    /// Shakes the view by up to `angle` radians, dying away over `seconds`. A view that keeps its
    /// rotation moves by as much of the picture instead.
    pub fn shake(&mut self, angle: f32, seconds: f32) {
        self.output.shake.start(angle, seconds);
    }

    /// How the view has been turned, for [`Self::restart`].
    pub fn view_angles(&self) -> ViewAngles {
        self.framing.view_angles()
    }

    /// Forgets all motion and any shake, and cuts to a view that is turned by `angles`.
    pub fn restart(&mut self, angles: &ViewAngles) {
        self.framing.set_view_angles(angles);
        self.output.shake.stop();
        self.target.change(0.0);
    }

    /// Undoes the player's orbit, but not the zoom, and cuts. A view that had turned then looks
    /// along `heading`, or with none, as it was placed.
    pub fn respawn(&mut self, heading: Option<f32>, settings: &RigSettings) {
        self.framing.respawn(heading, settings);
        self.cut_for_teleport();
    }
}

/// The stages divide by `dt`, so it must be above zero, and finite.
fn usable_dt(dt: f32) -> f32 {
    if dt > 1e-5 {
        dt.min(1e3)
    } else {
        1e-5
    }
}
