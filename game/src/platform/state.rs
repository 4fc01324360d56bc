//! The part of a platform's running state that a saved game keeps.

use super::running::Running;
use fyrox::core::{
    algebra::{UnitQuaternion, Vector3},
    visitor::prelude::*,
};
use motionkit_core::Pose;

/// A script's running state. Saving or cloning keeps only its [`SavedProgress`].
#[derive(Debug, Default)]
pub(crate) enum State {
    /// As in the editor.
    #[default]
    Fresh,
    Saved(Box<SavedProgress>),
    Running(Box<Running>),
}

/// Enough to resume from.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SavedProgress {
    /// Where it was placed, in its parent's space.
    pub placed: SavedPose,
    pub bookmark: Vec<f64>,
    /// Its last motion, in the parent's space too.
    pub from: SavedPose,
    pub to: SavedPose,
    pub dt: f32,
    pub ridden: bool,
    pub empty_for: f32,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct SavedPose {
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
}

impl From<Pose> for SavedPose {
    fn from(pose: Pose) -> Self {
        Self {
            position: pose.translation.vector,
            rotation: pose.rotation,
        }
    }
}

impl SavedPose {
    /// `None` if the file was damaged.
    pub fn pose(&self) -> Option<Pose> {
        let sound = self.position.norm().is_finite() && (self.rotation.norm() - 1.0).abs() < 1e-3;
        sound.then(|| Pose::from_parts(self.position.into(), self.rotation))
    }
}

impl State {
    pub fn run(&self) -> Option<&Running> {
        match self {
            Self::Running(run) => Some(run),
            _ => None,
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut Running> {
        match self {
            Self::Running(run) => Some(run),
            _ => None,
        }
    }

    pub fn take_run(&mut self) -> Option<Box<Running>> {
        match std::mem::take(self) {
            Self::Running(run) => Some(run),
            other => {
                *self = other;
                None
            }
        }
    }

    pub fn progress(&self) -> Option<SavedProgress> {
        match self {
            Self::Fresh => None,
            Self::Saved(progress) => Some(SavedProgress::clone(progress)),
            Self::Running(run) => Some(run.progress()),
        }
    }

    /// Where it was placed, in its parent's space, once it has left there.
    pub fn placed(&self) -> Option<Pose> {
        match self {
            Self::Fresh => None,
            Self::Saved(progress) => progress.placed.pose(),
            Self::Running(run) => Some(run.placed()),
        }
    }
}

impl From<Option<SavedProgress>> for State {
    fn from(progress: Option<SavedProgress>) -> Self {
        progress.map_or(Self::Fresh, |progress| Self::Saved(Box::new(progress)))
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        self.progress().into()
    }
}

impl Visit for State {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut progress = self.progress();
        progress.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = progress.into();
        }
        Ok(())
    }
}
