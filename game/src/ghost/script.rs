//! The script's fields, what can be read from it, and its hooks into the engine.

use super::{
    problems,
    state::{GhostContext, Session},
    Accuracy, Controls, Ghost, GhostSource, Ghosts, Playback, Race, Trail,
};
use crate::Problem;
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::fmt;

pub(super) const DEFAULT_CYCLE: f32 = 1.0;
pub(super) const DEFAULT_MINUTES: f32 = 3.0;

/// Records how a node moves and replays it as a ghost. With RaceGates in the scene it also times
/// laps, keeps the best one and races it against the player.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "71b8e4a3-5d20-4f96-9c4b-e03a6f1d87b5")]
#[visit(optional)]
pub struct GhostMove {
    /// Seconds. The longest time between stored keys; more are added where the motion needs them.
    /// Must be above 0.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub record_cycle: InheritableVariable<f32>,
    /// Minutes. A recording or a lap stops by itself after this long. Must be above 0.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub record_minutes: InheritableVariable<f32>,
    /// What to record. With none, this node.
    pub target: InheritableVariable<Handle<Node>>,
    /// The node that replays it, with its own looks. With none, a see-through copy of the target's
    /// meshes. When several ghosts run, this is the first of them.
    pub ghost: InheritableVariable<Handle<Node>>,
    /// How closely the ghost follows what was recorded.
    pub accuracy: Accuracy,
    /// Timed laps, and where the best one is kept.
    pub race: Race,
    /// Which ghosts run, and how they look.
    pub ghosts: Ghosts,
    /// The ribbon that grows along the route while recording.
    pub trail: Trail,
    /// The keys and the HUD.
    pub controls: Controls,
    #[visit(skip)]
    #[reflect(hidden)]
    running: Running,
}

impl Default for GhostMove {
    fn default() -> Self {
        Self {
            record_cycle: DEFAULT_CYCLE.into(),
            record_minutes: DEFAULT_MINUTES.into(),
            target: Handle::NONE.into(),
            ghost: Handle::NONE.into(),
            accuracy: Accuracy::default(),
            race: Race::default(),
            ghosts: Ghosts::default(),
            trail: Trail::default(),
            controls: Controls::default(),
            running: Running::default(),
        }
    }
}

/// Empty until the script starts, and in a copy.
#[derive(Default)]
struct Running(Option<Box<Session>>);

impl Clone for Running {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl fmt::Debug for Running {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.0.is_some() { "yes" } else { "no" })
    }
}

impl GhostMove {
    /// The last recording that ended, whether or not it was a complete lap.
    pub fn recording(&self) -> Option<&Ghost> {
        self.session()?.library.last.as_ref()
    }

    /// The fastest complete lap of this track.
    pub fn best(&self) -> Option<&Ghost> {
        self.session()?.library.best.as_ref()
    }

    /// Seconds recorded so far, or `None` when it is not recording.
    pub fn recording_time(&self) -> Option<f64> {
        Some(self.session()?.take.as_ref()?.elapsed)
    }

    /// Seconds behind the rival ghost during a lap; negative is ahead. The rival is the best lap,
    /// or with none, the first file. `None` too while the target is well beyond a missed checkpoint.
    pub fn gap(&self) -> Option<f64> {
        self.session()?.take.as_ref()?.gap
    }

    /// Where playback stands, or `None` when no ghost is out.
    pub fn playback(&self) -> Option<Playback> {
        self.session()?.playback
    }

    /// The ghosts that are out, and the node that shows each.
    pub fn ghost_nodes(&self) -> impl Iterator<Item = (GhostSource, Handle<Node>)> + '_ {
        let session = self.session().into_iter();
        session.flat_map(|session| session.cast.nodes())
    }

    /// What is wrong with this script's set-up on `node`. It reads the ghost files.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        problems::all(self, graph, node)
    }

    pub(crate) fn session(&self) -> Option<&Session> {
        self.running.0.as_deref()
    }

    /// Lends out the running state, so that it can change while it reads the settings.
    fn with_session(&mut self, act: impl FnOnce(&Self, &mut Session)) -> GameResult {
        if let Some(mut session) = self.running.0.take() {
            act(self, &mut session);
            self.running.0 = Some(session);
        }
        Ok(())
    }
}

impl ScriptTrait for GhostMove {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.running.0 = Some(Box::new(Session::start(self, context)));
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.with_session(|settings, session| session.update(settings, context))
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        self.with_session(|settings, session| {
            session.receive(message, &mut GhostContext::of_message(settings, context));
        })
    }
}
