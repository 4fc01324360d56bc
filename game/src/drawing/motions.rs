//! How each changed node gets from its last transform to this one, and where that puts it in a frame.

use super::changes::{Change, ChangeFinder};
use crate::{
    camera::CameraMovement,
    engine::{set_drawn_transform, Physics},
    platform::carrier_of,
    world::{Origin, TeleportListener, World},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::{
    blend::{axes_of, position_of, TransformBlend},
    teleport::TeleportDetector,
};

/// Metres a tick. A step from its anchor that is shorter than this never frees a node of it.
const LEAST_SLIP: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
struct Motion {
    node: Handle<Node>,
    /// The motion in whose space this one is blended, so that it keeps its place on something that
    /// turns. That is its parent's or its deck's. `None` is the world.
    anchor: Option<usize>,
    blend: TransformBlend,
    /// The global transforms of the last two ticks, and of the last frame.
    before: Matrix4<f32>,
    now: Matrix4<f32>,
    drawn: Matrix4<f32>,
    has_jumped: bool,
    /// The node has a [`CameraMovement`].
    is_view: bool,
}

/// How far a change has got towards having its motion.
#[derive(Clone, Copy, Debug)]
enum Progress {
    Waiting,
    Begun,
    Planned(usize),
}

#[derive(Debug, Default)]
pub(super) struct Motions {
    /// Each comes after its anchor.
    motions: Vec<Motion>,
    /// For each change.
    progress: Vec<Progress>,
    /// Those of the nodes that changed in this tick, and in the last.
    detectors: FxHashMap<Handle<Node>, TeleportDetector>,
    last_detectors: FxHashMap<Handle<Node>, TeleportDetector>,
    teleports: TeleportListener,
    origin: Origin,
}

/// What the motions of one tick are planned from.
struct Tick<'a> {
    graph: &'a Graph,
    world: &'a World,
    finder: &'a ChangeFinder,
    origin_shift: Vector3<f32>,
    dt: f32,
}

/// The two ends of a motion, in the space of its anchor.
struct Ends {
    anchor: Option<usize>,
    from: Matrix4<f32>,
    to: Matrix4<f32>,
    /// How far the node moves from its anchor, in world space.
    step: Vector3<f32>,
}

impl Motions {
    /// Call after each tick, of `dt` seconds.
    pub fn plan(&mut self, graph: &Graph, world: &World, finder: &ChangeFinder, dt: f32) {
        let tick = Tick {
            graph,
            world,
            finder,
            origin_shift: self.origin.catch_up(world.origin()),
            dt,
        };
        std::mem::swap(&mut self.detectors, &mut self.last_detectors);
        self.detectors.clear();
        self.motions.clear();
        self.progress.clear();
        let changes = finder.changes();
        self.progress.resize(changes.len(), Progress::Waiting);
        for change in changes {
            self.motion_of(change.node, &tick);
        }
        self.teleports = world.teleports.listen();
    }

    /// Whether the node was put where it is, and did not travel there.
    pub fn has_jumped(&self, finder: &ChangeFinder, node: Handle<Node>) -> bool {
        let progress = finder.change_of(node).map(|index| self.progress[index]);
        matches!(progress, Some(Progress::Planned(index)) if self.motions[index].has_jumped)
    }

    /// Has every node drawn `fraction` of the way from the last tick but one to the last.
    pub fn draw(&mut self, graph: &Graph, fraction: f32) {
        for index in 0..self.motions.len() {
            let motion = &self.motions[index];
            let mut drawn = motion.blend.at(fraction);
            if let Some(anchor) = motion.anchor {
                drawn = self.motions[anchor].drawn * drawn;
            }
            let motion = &mut self.motions[index];
            motion.drawn = motion.now;
            // The game may have deleted the node since the tick, or moved it and refreshed its cache.
            let node = graph.try_get_node(motion.node).ok();
            let Some(node) = node.filter(|node| node.global_transform() == motion.now) else {
                continue;
            };
            let view = motion.is_view.then(|| node.try_get_script());
            if let Some(camera) = view.flatten() {
                drawn = CameraMovement::finish_view(camera, graph, node, drawn);
            }
            if drawn != motion.now && drawn.sum().is_finite() {
                motion.drawn = drawn;
                set_drawn_transform(node, &drawn);
            }
        }
    }

    /// Undoes [`Self::draw`], to the bit.
    pub fn restore(&self, graph: &Graph) {
        for motion in self.motions.iter().filter(|it| it.drawn != it.now) {
            let node = graph.try_get_node(motion.node).ok();
            if let Some(node) = node.filter(|node| node.global_transform() == motion.drawn) {
                set_drawn_transform(node, &motion.now);
            }
        }
    }

    /// The index of the node's motion, which is planned if need be. `None` if it has not changed.
    fn motion_of(&mut self, node: Handle<Node>, tick: &Tick) -> Option<usize> {
        let change = tick.finder.change_of(node)?;
        match self.progress[change] {
            Progress::Planned(index) => return Some(index),
            // A body may ride on a deck that lies below it in the graph.
            Progress::Begun => return None,
            Progress::Waiting => self.progress[change] = Progress::Begun,
        }
        let motion = self.plan_motion(&tick.finder.changes()[change], tick);
        let index = self.motions.len();
        self.motions.push(motion);
        self.progress[change] = Progress::Planned(index);
        Some(index)
    }

    fn plan_motion(&mut self, change: &Change, tick: &Tick) -> Motion {
        let node = &tick.graph[change.node];
        let now = change.now;
        let mut before = after_shift(change, tick.origin_shift);
        let camera = node.try_get_script::<CameraMovement>();
        let mut parent = None;
        let mut deck = None;
        // A camera's script places it in the world, whatever its parent does.
        if let Some(camera) = camera {
            before = camera.with_last_look(before, &now);
        } else {
            parent = self.motion_of(node.parent(), tick);
            deck = carrier_of(tick.graph, change.node).and_then(|it| self.motion_of(it, tick));
        }

        let anchored = self.ends(deck.or(parent), &before, &now);
        let free = self.ends(None, &before, &now);
        // What keeps its place in the world while its parent moves has nothing to do with it.
        let is_free = anchored.step.norm() > 2.0 * free.step.norm() + LEAST_SLIP;
        let mut ends = if is_free { free } else { anchored };

        let has_jumped = !change.is_continuous || self.is_teleport(node, ends.step, tick);
        if has_jumped {
            ends = self.ends(parent, &before, &now);
            ends.from = ends.to;
        }
        Motion {
            node: change.node,
            anchor: ends.anchor,
            blend: TransformBlend::new(&ends.from, &ends.to),
            before,
            now,
            drawn: now,
            has_jumped,
            is_view: camera.is_some(),
        }
    }

    /// In the world's space if there is no `anchor`, or it has no size.
    fn ends(&self, anchor: Option<usize>, before: &Matrix4<f32>, now: &Matrix4<f32>) -> Ends {
        let anchored = anchor.and_then(|index| {
            let space = &self.motions[index];
            let from = space.before.try_inverse()? * before;
            let to = space.now.try_inverse()? * now;
            let step = axes_of(&space.now) * (position_of(&to) - position_of(&from));
            Some(Ends {
                anchor,
                from,
                to,
                step,
            })
        });
        anchored.unwrap_or_else(|| Ends {
            anchor: None,
            from: *before,
            to: *now,
            step: position_of(now) - position_of(before),
        })
    }

    fn is_teleport(&mut self, node: &Node, step: Vector3<f32>, tick: &Tick) -> bool {
        let handle = node.handle();
        let body = <dyn Physics>::of(node).map(|(_, body)| body);
        let dynamic = body.filter(|body| body.kind == RigidBodyType::Dynamic);
        let velocity = dynamic.map_or(Vector3::zeros(), |body| body.velocity);
        let last = self.last_detectors.get(&handle);
        let mut detector = last.copied().unwrap_or_default();
        let is_detected = detector.jump_in(step, velocity, tick.dt).is_some();
        self.detectors.insert(handle, detector);
        // Each node asks about the same announcements, so each has a copy of the listener.
        let mut listener = self.teleports;
        is_detected || listener.hears(&tick.world.teleports, tick.graph, handle)
    }
}

/// The node's last transform, moved along with the origin if the node was.
fn after_shift(change: &Change, shift: Vector3<f32>) -> Matrix4<f32> {
    let step = position_of(&change.now) - position_of(&change.before);
    if (step - shift).norm() < step.norm() {
        change.before.append_translation(&shift)
    } else {
        change.before
    }
}
