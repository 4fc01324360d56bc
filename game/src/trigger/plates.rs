//! Lets several pressure plates share one door: it is open while any of them is held.

use super::{
    actions::ScriptCommand,
    effects::{Action, Effect},
};
use crate::world::{system, with_system, SceneSystem};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// A `Held` trigger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plate {
    pub node: Handle<Node>,
    pub script_index: usize,
}

/// What an action has a lasting effect on.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Platform(Handle<Node>),
    Camera(Handle<Node>),
    EnabledFlag(Handle<Node>),
}

/// A lasting action of a plate that is pressed.
#[derive(Debug)]
struct Hold {
    plate: Plate,
    subject: Subject,
    effect: Effect,
}

/// Oldest first.
#[derive(Debug, Default)]
struct Holds(Vec<Hold>);

impl SceneSystem for Holds {}

impl Plate {
    /// Tells the other plates which actions this one keeps in force: none, once it is released.
    pub fn hold(self, graph: &mut Graph, actions: &[Action]) {
        with_system(graph, |holds: &mut Holds, graph| {
            let is_kept = |it: &Hold| it.plate != self && graph.is_valid_handle(it.plate.node);
            holds.0.retain(is_kept);
            holds.0.extend(actions.iter().filter_map(|action| {
                Some(Hold {
                    plate: self,
                    subject: self.subject_of(action)?,
                    effect: action.effect.clone(),
                })
            }));
        });
    }

    /// The actions of a press, less those that another plate has in force already.
    pub fn press(self, graph: &Graph, actions: &[Action]) -> Vec<Action> {
        let is_new = |action: &&Action| {
            let mut others = self.other_holds(graph, action);
            others
                .next_back()
                .is_none_or(|it| it.effect != action.effect)
        };
        actions.iter().filter(is_new).cloned().collect()
    }

    /// The actions of a release. Where another plate still holds the node, that one has its way.
    pub fn release(self, graph: &Graph, on_press: &[Action], on_release: &[Action]) -> Vec<Action> {
        let outcome = |action: &Action| {
            let Some(hold) = self.other_holds(graph, action).next_back() else {
                return Some(action.clone());
            };
            let held = Action::new(hold.effect.clone(), action.node);
            // These two turn a platform round if they are given again.
            let toggles = matches!(held.effect, Effect::PlatformStart | Effect::PlatformReverse);
            (!toggles && !on_press.contains(&held)).then_some(held)
        };
        on_release.iter().filter_map(outcome).collect()
    }

    fn other_holds<'a>(
        self,
        graph: &'a Graph,
        action: &Action,
    ) -> impl DoubleEndedIterator<Item = &'a Hold> {
        let subject = self.subject_of(action);
        let holds = system::<Holds>(graph).map_or(&[][..], |holds| &holds.0);
        holds.iter().filter(move |hold| {
            let is_running = || {
                let node = graph.try_get_node(hold.plate.node);
                node.is_ok_and(|node| node.is_globally_enabled())
            };
            Some(hold.subject) == subject && hold.plate != self && is_running()
        })
    }

    fn subject_of(self, action: &Action) -> Option<Subject> {
        match (&action.effect, ScriptCommand::of(&action.effect)) {
            (_, Some(ScriptCommand::Platform(_))) => Some(Subject::Platform(action.node)),
            (Effect::CameraFollow { .. }, _) => Some(Subject::Camera(action.node)),
            (Effect::Enable | Effect::Disable, _) => {
                Some(Subject::EnabledFlag(action.node_or(self.node)))
            }
            _ => None,
        }
    }
}

/// For Retry. Each plate that is pressed says so again.
pub(super) fn forget_holds(graph: &mut Graph) {
    with_system(graph, |holds: &mut Holds, _| holds.0.clear());
}
