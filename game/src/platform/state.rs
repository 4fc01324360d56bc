//! A platform's state: fresh, saved or running.

use super::{running::Running, saved::SavedProgress};
use fyrox::{core::visitor::prelude::*, scene::node::Node};
use motionkit_core::Pose;

/// A script's running state. Saving or cloning keeps only its [`SavedProgress`].
#[derive(Debug, Default)]
pub(super) enum PlatformState {
    /// As in the editor.
    #[default]
    Fresh,
    Saved(Box<SavedProgress>),
    Running(Box<Running>),
}

impl PlatformState {
    pub fn running(&self) -> Option<&Running> {
        match self {
            Self::Running(running) => Some(running),
            _ => None,
        }
    }

    pub fn running_mut(&mut self) -> Option<&mut Running> {
        match self {
            Self::Running(running) => Some(running),
            _ => None,
        }
    }

    pub fn progress(&self) -> Option<SavedProgress> {
        match self {
            Self::Fresh => None,
            Self::Saved(progress) => Some(SavedProgress::clone(progress)),
            Self::Running(running) => Some(running.progress()),
        }
    }

    /// Where it was placed, in its parent's space, once it has left there.
    pub fn placed(&self, node: &Node) -> Option<Pose> {
        match self {
            Self::Fresh => None,
            Self::Saved(progress) => progress.moved_with(node).placed.pose(),
            Self::Running(running) => Some(running.placed()),
        }
    }
}

impl From<Option<SavedProgress>> for PlatformState {
    fn from(progress: Option<SavedProgress>) -> Self {
        progress.map_or(Self::Fresh, |progress| Self::Saved(Box::new(progress)))
    }
}

impl Clone for PlatformState {
    fn clone(&self) -> Self {
        self.progress().into()
    }
}

impl Visit for PlatformState {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut progress = self.progress();
        progress.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = progress.into();
        }
        Ok(())
    }
}
