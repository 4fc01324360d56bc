//! A shot is a plain value, and every change of shot is one kind of blend.

use super::{bounds::Bounds, detour::Detour, ease::smoothstep, vector::Vec3};
use crate::Pose;

/// How a camera shows its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// From the watched point to the camera. `None` for the offset that it was placed with.
    pub offset: Option<Vec3>,
    /// Multiplies the distance, or the size of an orthographic or fixed view. Above 0.
    pub zoom: f32,
    /// What the camera stays inside.
    pub bounds: Option<Bounds>,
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
    /// In world space. It looks along its +Z.
    pub pose: Pose,
    /// As [`Lens::size`](super::Lens::size). `None` for the camera's own.
    pub size: Option<f32>,
    /// Whether it turns to face the target. An orthographic view never does.
    pub turns: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layer {
    key: u64,
    pub shot: Shot,
    elapsed: f32,
    seconds: f32,
    pub detour: Detour,
}

impl Layer {
    /// How far it has taken over from the layers below it.
    pub fn share(&self) -> f32 {
        if self.elapsed >= self.seconds {
            1.0
        } else {
            smoothstep(self.elapsed / self.seconds)
        }
    }
}

/// The shot in use, over those that it is still taking over from. A blend that is interrupted goes
/// on underneath the new one, so that neither the view nor its speed jumps.
#[derive(Clone, Debug)]
pub struct ShotStack {
    /// Oldest first, and never empty.
    pub(super) layers: Vec<Layer>,
}

impl Default for ShotStack {
    fn default() -> Self {
        let mut stack = Self { layers: Vec::new() };
        stack.push(Self::OWN, Shot::default(), 0.0);
        stack
    }
}

impl ShotStack {
    /// The key of the camera's own shot, with which it starts.
    pub const OWN: u64 = 0;
    /// Shots are not changed while this many are blending: that takes a new one on every tick.
    const MOST_LAYERS: usize = 64;

    /// Blends over `seconds` to the shot that `key` names, unless that is in use already. `read`
    /// gives each key's shot as it is now; one that is gone stays as it was.
    pub fn show(&mut self, key: u64, seconds: f32, mut read: impl FnMut(u64) -> Option<Shot>) {
        let is_new = self.layers.last().is_none_or(|it| it.key != key);
        if is_new && self.layers.len() < Self::MOST_LAYERS {
            let seconds = if seconds.is_finite() { seconds } else { 0.0 };
            self.push(key, Shot::default(), seconds);
        }
        for layer in &mut self.layers {
            layer.shot = read(layer.key).unwrap_or(layer.shot);
        }
    }

    fn push(&mut self, key: u64, shot: Shot, seconds: f32) {
        self.layers.push(Layer {
            key,
            shot,
            elapsed: 0.0,
            seconds,
            detour: Detour::default(),
        });
    }

    /// Returns whether a blend has ended in a cut.
    pub(super) fn advance(&mut self, seconds: f32) -> bool {
        let is_cut = (self.layers.iter().skip(1)).any(|it| it.seconds <= 0.0);
        self.layers.iter_mut().for_each(|it| it.elapsed += seconds);
        let lowest = self.layers.iter().rposition(|it| it.share() >= 1.0);
        self.layers.drain(..lowest.unwrap_or(0));
        is_cut
    }

    /// Goes straight to the newest shot.
    pub(super) fn finish(&mut self) {
        self.layers.drain(..self.layers.len() - 1);
        self.layers[0].seconds = 0.0;
    }

    /// One part of the shots, blended.
    pub(super) fn mix<T>(&self, part: impl Fn(&Shot) -> T, lerp: impl Fn(T, T, f32) -> T) -> T {
        let over = |below: T, layer: &Layer| lerp(below, part(&layer.shot), layer.share());
        self.layers[1..]
            .iter()
            .fold(part(&self.layers[0].shot), over)
    }
}
