//! Moves a platform's node and its rigid bodies.
//!
//! The engine draws a body where it was before the latest physics step. So the nodes are put at the
//! start of a tick's motion, and the bodies are told to travel to its end.

use crate::{
    engine::{self, Physics, QuaternionSign},
    problem::node_name,
    world::is_carrier,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::{platform::DeckMotion, Pose};

type Bodies = Vec<(Handle<Node>, &'static dyn Physics)>;

/// The bodies that a platform is made of: its own node and those below it, parents first.
pub(super) fn bodies(graph: &Graph, platform: Handle<Node>) -> Bodies {
    sort_bodies(graph, platform).0
}

/// A dynamic body below the platform that is not part of it.
pub(super) fn loose_body(graph: &Graph, platform: Handle<Node>) -> Option<Handle<Node>> {
    sort_bodies(graph, platform).1.first().map(|body| body.0)
}

/// Dynamic bodies below the platform are left to physics, unless there is no other body at all.
fn sort_bodies(graph: &Graph, platform: Handle<Node>) -> (Bodies, Bodies) {
    let mut firm = Vec::new();
    let mut loose = Vec::new();
    let mut pending = vec![platform];
    while let Some(handle) = pending.pop() {
        let Ok(node) = graph.try_get_node(handle) else {
            continue;
        };
        if handle != platform && is_carrier(node) {
            continue;
        }
        match <dyn Physics>::of(node) {
            Some((physics, body)) if handle != platform && body.kind == RigidBodyType::Dynamic => {
                loose.push((handle, physics));
                continue;
            }
            Some((physics, _)) => firm.push((handle, physics)),
            None => {}
        }
        pending.extend(node.children());
    }
    if firm.is_empty() {
        (loose, firm)
    } else {
        (firm, loose)
    }
}

/// Keeps the bodies of a new scene's platforms from falling until their scripts start.
pub(crate) fn hold_decks(graph: &mut Graph) {
    let platforms = graph.linear_iter().filter(|node| is_carrier(node));
    let platforms: Vec<Handle<Node>> = platforms.map(|node| node.handle()).collect();
    for platform in platforms {
        make_kinematic(graph, platform);
    }
}

/// Takes a platform's bodies over. One that has had a step to fall in goes back to its place.
pub(super) fn make_kinematic(graph: &mut Graph, platform: Handle<Node>) {
    for (body, physics) in bodies(graph, platform) {
        let kind = physics.body(&graph[body]).map(|state| state.kind);
        let Some(kind) = kind.filter(|&kind| kind != RigidBodyType::KinematicPositionBased) else {
            continue;
        };
        Log::info(format!(
            "MovingPlatform on {}: the body was {kind:?} and has been made kinematic. To be rid \
             of this note, set its Body Type to KinematicPositionBased.",
            node_name(graph, platform),
        ));
        if let Some(placed) = engine::pose_before_step(graph, body) {
            engine::set_world_pose(graph, body, &placed);
            engine::force_teleport(graph, physics, body);
        }
        physics.make_kinematic(&mut graph[body]);
    }
}

/// One of a platform's rigid bodies.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeckPart {
    pub body: Handle<Node>,
    pub physics: &'static dyn Physics,
    /// In the platform's space. `None` for the platform's own node.
    offset: Option<Pose>,
    sign: QuaternionSign,
}

impl DeckPart {
    /// Where the body is while the platform is at `platform`.
    pub fn pose(&self, platform: &Pose) -> Pose {
        self.offset.map_or(*platform, |offset| platform * offset)
    }
}

#[derive(Debug)]
pub(super) struct Deck {
    node: Handle<Node>,
    /// Parents first.
    parts: Vec<DeckPart>,
    /// Ticks for which the nodes must still be put in place, since physics alone would not do it.
    unsettled: u8,
}

impl Deck {
    /// `pose` is where the platform's bodies now have it.
    pub fn new(graph: &mut Graph, node: Handle<Node>, pose: &Pose) -> Self {
        let mut deck = Self {
            node,
            parts: Vec::new(),
            unsettled: 0,
        };
        deck.find_parts(graph, pose);
        deck
    }

    /// Catches up with bodies that were added or removed. `pose` is the one that new ones go with.
    pub fn find_parts(&mut self, graph: &mut Graph, pose: &Pose) {
        make_kinematic(graph, self.node);
        let part = |(body, physics): (Handle<Node>, &'static dyn Physics)| {
            let world = engine::world_pose(graph, body).filter(|_| body != self.node);
            let known = self.parts().find(|part| part.body == body).copied();
            known.unwrap_or(DeckPart {
                body,
                physics,
                offset: world.map(|world| pose.inv_mul(&world)),
                sign: QuaternionSign::default(),
            })
        };
        self.parts = bodies(graph, self.node).into_iter().map(part).collect();
    }

    /// Whether a body has been added below the platform, or taken away.
    pub fn has_other_bodies(&self, graph: &Graph) -> bool {
        let now = bodies(graph, self.node).into_iter().map(|(body, _)| body);
        !now.eq(self.parts().map(|part| part.body))
    }

    /// The platform's own node.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    pub fn bodies(&self) -> Vec<Handle<Node>> {
        self.parts().map(|part| part.body).collect()
    }

    /// Whether physics moves the platform's own node.
    pub fn is_own_body(&self) -> bool {
        self.parts.first().is_some_and(|part| part.offset.is_none())
    }

    pub fn parts(&self) -> impl Iterator<Item = &DeckPart> {
        self.parts.iter()
    }

    pub fn physics(&self) -> Option<&'static dyn Physics> {
        self.parts.first().map(|part| part.physics)
    }

    pub fn is_solid(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Where the platform will be drawn, this tick.
    pub fn drawn<'a>(&self, motion: &'a DeckMotion) -> &'a Pose {
        if self.is_solid() {
            &motion.from
        } else {
            &motion.to
        }
    }

    /// A body's parent has moved, which the engine turns into a teleport now and an error later.
    pub fn unsettle(&mut self) {
        self.unsettled = 2;
    }

    /// Teleports the deck, with no velocity.
    pub fn jump(&mut self, graph: &mut Graph, pose: &Pose) {
        self.seat(graph, pose);
        // At once, so that no quiet refresh can swallow the teleport.
        engine::teleport_now(graph, self.node);
        self.forget_rotations();
        self.order(graph, pose, true);
    }

    /// For after a teleport, from which physics takes its rotations anew.
    pub fn forget_rotations(&mut self) {
        for part in &mut self.parts {
            part.sign = QuaternionSign::default();
        }
    }

    /// Makes this tick's motion happen.
    pub fn travel(&mut self, graph: &mut Graph, motion: &DeckMotion) {
        let moves = motion.moves();
        let Some(physics) = self.physics() else {
            if moves || std::mem::take(&mut self.unsettled) > 0 {
                engine::set_world_pose(graph, self.node, &motion.to);
            }
            return;
        };
        if moves && self.parts().any(|part| part.offset.is_some()) {
            self.unsettle();
        }
        if motion.conveys() {
            self.wind_back(graph, physics, motion);
        }
        let reseated = self.unsettled > 0
            || engine::is_fragile(&motion.from.rotation)
            || engine::is_fragile(graph[self.node].local_transform().rotation());
        self.unsettled = self.unsettled.saturating_sub(1);
        if reseated {
            self.reseat(graph, &motion.from);
        }
        if moves || reseated {
            let turned = reseated || motion.turns() || motion.to.rotation != Default::default();
            self.order(graph, &motion.to, turned);
        }
    }

    /// Starts a conveyor's bodies behind their place, so that physics sees them move with their
    /// surface, and friction does not hold riders back.
    fn wind_back(&mut self, graph: &mut Graph, physics: &dyn Physics, motion: &DeckMotion) {
        let mut behind = motion.from;
        behind.translation.vector -= motion.belt_shift();
        self.seat(graph, &behind);
        engine::force_teleport(graph, physics, self.node);
        engine::teleport_now(graph, self.node);
        self.forget_rotations();
        self.unsettle();
    }

    /// Puts the nodes where physics already has the bodies, without disturbing physics.
    fn reseat(&self, graph: &mut Graph, pose: &Pose) {
        self.seat(graph, pose);
        if let Some(physics) = self.physics() {
            engine::cache_pose_quietly(graph, physics, self.node);
        }
    }

    fn seat(&self, graph: &mut Graph, pose: &Pose) {
        engine::set_world_pose(graph, self.node, pose);
        for part in self.parts().filter(|part| part.offset.is_some()) {
            engine::set_world_pose(graph, part.body, &part.pose(pose));
        }
    }

    fn order(&mut self, graph: &mut Graph, pose: &Pose, turn: bool) {
        for part in &mut self.parts {
            let pose = part.pose(pose);
            let Ok(node) = graph.try_get_node_mut(part.body) else {
                continue;
            };
            part.physics.move_to(node, pose.translation.vector);
            if turn {
                let rotation = part.sign.choose(graph, part.body, pose.rotation);
                part.physics.turn_to(&mut graph[part.body], rotation);
            }
        }
    }
}
