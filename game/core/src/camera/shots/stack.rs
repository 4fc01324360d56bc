//! A shot is a plain value, and every change of shot is one kind of blend.

use super::{bounds::ShotBounds, detour::Detour};
use crate::{
    camera::{
        easing::{lerp, smoothstep},
        target::TrackedTarget,
    },
    geometry::{Aabb, Vec3},
    Pose,
};

/// How a camera shows its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// From the focus to the camera. `None` for the offset that the camera was placed with.
    pub offset: Option<Vec3>,
    /// Multiplies the distance, or the size of an orthographic or fixed view. Above 0.
    pub zoom: f32,
    /// What the camera stays inside.
    pub bounds: Option<Aabb>,
    /// A place to watch from, instead of following.
    pub fixed: Option<FixedView>,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            offset: None,
            zoom: 1.0,
            bounds: None,
            fixed: None,
        }
    }
}

/// A view that does not follow the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedView {
    /// In world space. The view is along its +Z.
    pub pose: Pose,
    /// As [`Lens::size`](crate::camera::Lens::size). `None` for the camera's own.
    pub size: Option<f32>,
    /// Whether the view turns to face the target. An orthographic view never does.
    pub turns: bool,
}

/// A shot, and the blend to it.
#[derive(Clone, Copy, Debug)]
pub(in crate::camera) struct Layer {
    key: u64,
    pub shot: Shot,
    elapsed: f32,
    duration: f32,
    pub detour: Detour,
}

impl Layer {
    /// How far this layer has taken over from the layers below it, from 0 to 1.
    pub fn weight(&self) -> f32 {
        if self.elapsed >= self.duration {
            1.0
        } else {
            smoothstep(self.elapsed / self.duration)
        }
    }
}

/// The shot in use, over those that it is still taking over from. A blend that is interrupted goes
/// on underneath the new one, so that neither the view nor its speed jumps.
#[derive(Clone, Debug)]
pub struct ShotStack {
    /// Oldest first, and never empty.
    pub(in crate::camera) layers: Vec<Layer>,
    has_switched: bool,
    new_offset_blend: Option<f32>,
}

impl Default for ShotStack {
    fn default() -> Self {
        let mut stack = Self {
            layers: Vec::new(),
            has_switched: false,
            new_offset_blend: None,
        };
        stack.push(Self::OWN, 0.0);
        stack
    }
}

impl ShotStack {
    /// The key of the camera's own shot, with which it starts.
    pub const OWN: u64 = 0;
    /// Shots are not changed while this many are blending: that takes a new one on every tick.
    const MAX_LAYERS: usize = 64;

    /// Blends over `seconds` to the shot that `key` names, unless that is in use already. `read`
    /// gives each key's shot as it is now; a shot that is gone stays as it was.
    pub fn show(&mut self, key: u64, seconds: f32, mut read: impl FnMut(u64) -> Option<Shot>) {
        let is_new = self.layers.last().is_none_or(|layer| layer.key != key);
        if is_new && self.layers.len() < Self::MAX_LAYERS {
            self.push(key, if seconds.is_finite() { seconds } else { 0.0 });
        }
        for layer in &mut self.layers {
            layer.shot = read(layer.key).unwrap_or(layer.shot);
        }
    }

    fn push(&mut self, key: u64, duration: f32) {
        self.layers.push(Layer {
            key,
            shot: Shot::default(),
            elapsed: 0.0,
            duration,
            detour: Detour::default(),
        });
    }

    /// Advances the blends, and drops the layers that are wholly covered.
    pub(in crate::camera) fn update(&mut self, target: &TrackedTarget, dt: f32) {
        self.has_switched = self.layers[1..].iter().any(|layer| layer.duration <= 0.0);
        let newest = self.layers[1..].last().filter(|layer| layer.elapsed == 0.0);
        self.new_offset_blend = newest
            .filter(|layer| layer.shot.offset.is_some())
            .map(|layer| if target.is_cut { 0.0 } else { layer.duration });
        for layer in &mut self.layers {
            layer.elapsed += dt;
        }
        let lowest = self.layers.iter().rposition(|layer| layer.weight() >= 1.0);
        self.layers.drain(..lowest.unwrap_or(0));
        if target.is_cut {
            self.finish_blends();
        }
    }

    /// Goes straight to the newest shot.
    pub(in crate::camera) fn finish_blends(&mut self) {
        self.layers.drain(..self.layers.len() - 1);
        self.layers[0].duration = 0.0;
    }

    /// Whether the shot changed with no blend in the last update.
    pub(in crate::camera) fn has_switched(&self) -> bool {
        self.has_switched
    }

    /// The seconds of the blend, if a shot with an offset of its own began in the last update.
    pub(in crate::camera) fn new_offset_blend(&self) -> Option<f32> {
        self.new_offset_blend
    }

    /// Whether the newest shot is a fixed view.
    pub(in crate::camera) fn is_fixed(&self) -> bool {
        self.layers
            .last()
            .is_some_and(|layer| layer.shot.fixed.is_some())
    }

    /// Whether a fixed view is in use, or is still being blended away from.
    pub(in crate::camera) fn has_fixed_view(&self) -> bool {
        self.layers.iter().any(|layer| layer.shot.fixed.is_some())
    }

    pub(in crate::camera) fn zoom(&self) -> f32 {
        self.blend(|shot| shot.zoom, lerp)
    }

    pub(in crate::camera) fn bounds(&self) -> ShotBounds {
        self.blend(|shot| ShotBounds::new(shot.bounds), ShotBounds::lerp)
    }

    /// One part of the shots, blended.
    pub(in crate::camera) fn blend<T>(
        &self,
        part: impl Fn(&Shot) -> T,
        lerp: impl Fn(T, T, f32) -> T,
    ) -> T {
        let lowest = part(&self.layers[0].shot);
        self.layers[1..].iter().fold(lowest, |below, layer| {
            lerp(below, part(&layer.shot), layer.weight())
        })
    }
}
