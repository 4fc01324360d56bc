//! What a scene's platforms share: their riders, and the order in which both are moved.

use super::{
    messages::PlatformEvent,
    nesting::{platform_mut, with_platform},
    one_way::OneWayDecks,
    problems::usable_hover,
    script::MovingPlatform,
    settings::OnLeave,
};
use crate::{
    engine::announce,
    riders::{KeptVelocity, RiderChange, RiderRules, Riders, Surface},
    world::{with_system, GameTime, SceneSystem, SystemContext},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

/// When a platform joins the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Arrival {
    /// With the first decks, for which physics is made ready at once.
    First,
    /// Later, so that the engine takes its usual time to create its colliders.
    Later,
}

#[derive(Debug, Default)]
pub(super) struct PlatformSystem {
    pub riders: Riders,
    pub one_way: OneWayDecks,
    /// Platforms that are still where they were placed, and start elsewhere.
    pub starting: Vec<Handle<Node>>,
    has_had_decks: bool,
}

/// Does nothing until a script has begun the tick.
pub(super) fn with_platforms(graph: &mut Graph, act: impl FnOnce(&mut PlatformSystem)) {
    with_system(graph, |system: &mut PlatformSystem, _| act(system));
}

/// What a body had from a deck in the last step. Scripts see its velocity without this.
pub(crate) fn carried_velocity(graph: &Graph, body: Handle<Node>) -> Vector3<f32> {
    let system = crate::world::system::<PlatformSystem>(graph);
    system.map_or(Vector3::zeros(), |it| it.riders.carried_velocity(body))
}

/// The platform that a body rides on, or is a deck of.
pub(crate) fn carrier_of(graph: &Graph, body: Handle<Node>) -> Option<Handle<Node>> {
    let system = crate::world::system::<PlatformSystem>(graph)?;
    system.riders.carrier_of(body).filter(|&it| it != body)
}

/// Adds a platform, or gives it other decks.
pub(super) fn register(graph: &mut Graph, node: Handle<Node>, decks: Vec<Handle<Node>>) -> Arrival {
    let mut arrival = Arrival::First;
    with_platforms(graph, |system| {
        system.riders.set_decks(node, decks);
        if system.has_had_decks {
            arrival = Arrival::Later;
        }
    });
    arrival
}

impl SceneSystem for PlatformSystem {
    fn must_precede_plugins(&self) -> bool {
        self.riders.has_riders()
    }

    fn before_scripts(&mut self, context: &mut SystemContext) {
        if !self.starting.is_empty() {
            self.go_to_start(context);
        }
        let is_first = !self.has_had_decks && self.riders.has_decks();
        self.has_had_decks |= is_first;
        if !self.has_had_decks {
            return;
        }
        for node in (self.riders).carriers_of_teleported(&context.scene.graph, context.world) {
            change_platform(context, node, MovingPlatform::revise_motion);
        }
        self.publish_surfaces(&context.scene.graph);
        if is_first {
            self.update_one_way_decks(context);
            self.riders
                .find_first_riders(&mut context.scene.graph, context.world);
        } else {
            self.riders
                .find_riders(&mut context.scene.graph, context.world);
        }
        self.report_riders(context);
        if self.riders.has_position_riders() {
            self.plan_motions(context);
            self.riders
                .pre_move(&mut context.scene.graph, context.world);
            self.report_riders(context);
        }
    }

    fn after_messages(&mut self, context: &mut SystemContext) {
        // A deck that the game has teleported since its platform's update would be ordered back.
        for node in self.riders.carriers() {
            let graph = &context.scene.graph;
            let running = enabled_platform(graph, node).and_then(|it| it.state.running());
            if running.is_some_and(|it| context.step_changed || it.may_have_moved(graph)) {
                change_platform(context, node, MovingPlatform::revise_motion);
            }
        }
        self.publish_surfaces(&context.scene.graph);
        self.riders.carry(&mut context.scene.graph, context.world);
        self.report_riders(context);
        self.update_one_way_decks(context);
    }
}

impl PlatformSystem {
    /// Takes the starting platforms to their start, with what was placed on them.
    fn go_to_start(&mut self, context: &mut SystemContext) {
        let graph = &mut context.scene.graph;
        // A platform takes those below it along. Each comes after its parents.
        let platforms: Vec<Handle<Node>> = (self.starting.drain(..))
            .filter(|&node| graph.is_valid_handle(node))
            .flat_map(|node| graph.traverse_handle_iter(node))
            .filter(|&node| enabled_platform(graph, node).is_some())
            .collect();
        self.publish_surfaces(graph);
        let placed = self.riders.find_placed(graph, context.world, &platforms);
        for node in platforms {
            change_platform(context, node, MovingPlatform::go_to_start);
        }
        placed.follow_carriers(&mut context.scene.graph);
    }

    /// Plans this tick's motions ahead of the platforms' own updates.
    fn plan_motions(&mut self, context: &mut SystemContext) {
        for node in self.riders.carriers() {
            change_platform(context, node, MovingPlatform::step);
        }
        self.publish_surfaces(&context.scene.graph);
    }

    fn update_one_way_decks(&mut self, context: &mut SystemContext) {
        let platforms: Vec<Handle<Node>> = self.riders.carriers().collect();
        self.one_way
            .update(&mut context.scene.graph, context.world, &platforms);
    }

    fn publish_surfaces(&mut self, graph: &Graph) {
        self.riders
            .set_surfaces(|node| enabled_platform(graph, node)?.surface());
    }

    /// Tells the platforms and the game who has boarded and left.
    fn report_riders(&mut self, context: &mut SystemContext) {
        for change in self.riders.take_changes() {
            let RiderChange {
                carrier: platform,
                rider,
                is_aboard,
            } = change;
            let (count, event) = if is_aboard {
                (1, PlatformEvent::RiderOn { platform, rider })
            } else {
                (-1, PlatformEvent::RiderOff { platform, rider })
            };
            let script = platform_mut(&mut context.scene.graph, platform);
            if let Some(running) = script.and_then(|it| it.state.running_mut()) {
                let riders = &mut running.start_rule.riders;
                *riders = riders.saturating_add_signed(count);
            }
            announce(context.sender, event);
        }
    }
}

fn enabled_platform(graph: &Graph, node: Handle<Node>) -> Option<&MovingPlatform> {
    let node = graph.try_get_node(node).ok()?;
    node.try_get_script().filter(|_| node.is_globally_enabled())
}

type PlatformChange =
    fn(&mut MovingPlatform, &mut Graph, Handle<Node>, &GameTime, &ScriptMessageSender);

/// Does nothing to a platform that is disabled.
fn change_platform(context: &mut SystemContext, node: Handle<Node>, change: PlatformChange) {
    let graph = &mut context.scene.graph;
    if enabled_platform(graph, node).is_some() {
        with_platform(graph, node, |script, graph| {
            let time = context.world.clock.time(script.dimension());
            change(script, graph, node, time, context.sender);
        });
    }
}

impl MovingPlatform {
    /// `None` until it has started.
    fn surface(&self) -> Option<Surface> {
        let running = self.state.running()?;
        Some(Surface {
            motion: running.motion,
            jumped: running.has_jumped,
            shift: running.shift,
            rules: RiderRules {
                groups: self.riders.groups.0,
                hover: usable_hover(&self.riders),
                kept: match *self.riders.on_leave {
                    OnLeave::KeepAll => KeptVelocity::All,
                    OnLeave::KeepUpward => KeptVelocity::Upward,
                    OnLeave::KeepNone => KeptVelocity::None,
                },
            },
        })
    }

    /// Takes in a move of its node, or a new length of the coming step.
    fn revise_motion(
        &mut self,
        graph: &mut Graph,
        _: Handle<Node>,
        time: &GameTime,
        _: &ScriptMessageSender,
    ) {
        if let Some((settings, running)) = self.split() {
            running.revise_motion(&settings, graph, time);
        }
    }

    fn go_to_start(
        &mut self,
        graph: &mut Graph,
        _: Handle<Node>,
        time: &GameTime,
        _: &ScriptMessageSender,
    ) {
        if let Some((settings, running)) = self.split() {
            running.follow_scene(&settings, graph, time);
            running.go_to_start(&settings, graph);
        }
    }
}
