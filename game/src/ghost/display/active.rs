//! The ghosts that are out, and the nodes that show them.

use super::{cameras::Cameras, copy::GhostCopy, heading::Headings, visual_parts::VisualParts};
use crate::ghost::{
    context::GhostContext,
    messages::{GhostEvent, GhostSource},
    settings::{Facing, Ghosts},
};
use crate::scene::{is_in_world_space, keep_alive, set_world_pose};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    ghost::{Ghost, Replay},
    session::GhostSlot,
    Pose,
};

enum GhostNode {
    /// The user's own ghost node, whose looks are left alone.
    Own(Handle<Node>),
    Copy(GhostCopy),
}

struct ActiveGhost {
    source: GhostSource,
    replay: Replay,
    shown_by: GhostNode,
    /// Whether the node hangs from an unmoved root, so that its pose needs no converting.
    is_plain: bool,
    pose: Pose,
    /// The value last announced for each of the recording's numbers.
    channels: Vec<f32>,
    headings: Option<Box<Headings>>,
}

impl ActiveGhost {
    fn node(&self) -> Handle<Node> {
        match &self.shown_by {
            GhostNode::Own(node) => *node,
            GhostNode::Copy(copy) => copy.root,
        }
    }

    fn sample(&mut self, time: f64, tick: &GhostContext) {
        self.pose = self.replay.pose_at(time);
        if *tick.settings.ghosts.facing == Facing::Travel {
            let headings = self.headings.get_or_insert_with(|| {
                let flat = tick.is_flat();
                Box::new(Headings::of(self.replay.ghost(), flat))
            });
            self.pose.rotation = headings.at(time);
        }
    }

    fn announce_channels(&mut self, time: f64, tick: &GhostContext) {
        let ghost = self.node();
        for ((name, value), announced) in
            self.replay.ghost().numbers_at(time).zip(&mut self.channels)
        {
            if std::mem::replace(announced, value) != value {
                tick.announce(GhostEvent::Channel {
                    node: tick.node,
                    ghost,
                    name: name.to_owned(),
                    value,
                });
            }
        }
    }
}

#[derive(Default)]
pub(in crate::ghost) struct ActiveGhosts {
    ghosts: Vec<ActiveGhost>,
    /// Hidden copies, kept for the next launch.
    spares: Vec<GhostCopy>,
    has_markers: bool,
    has_copies: bool,
    /// Whether someone deleted a ghost.
    is_broken: bool,
    cameras: Cameras,
    own_ghost: Handle<Node>,
    facing: Facing,
    /// Where the recordings' frame is in the world.
    origin: Vector3<f32>,
}

impl ActiveGhosts {
    pub fn nodes(&self) -> impl Iterator<Item = (GhostSource, Handle<Node>)> + '_ {
        let ghosts = self.ghosts.iter();
        ghosts.map(|active| (active.source, active.node()))
    }

    /// Returns whether the ghosts that are out must be replaced.
    pub fn review(&mut self, own_ghost: Handle<Node>, tick: &GhostContext) -> bool {
        self.review_scene(tick);
        let wanted = (own_ghost, *tick.settings.ghosts.facing);
        let changed = (self.own_ghost, self.facing) != wanted;
        (self.own_ghost, self.facing) = wanted;
        changed || self.is_broken
    }

    /// Takes effect at the next pose.
    pub fn set_origin(&mut self, origin: Vector3<f32>, tick: &GhostContext) {
        self.origin = origin;
        self.review_scene(tick);
    }

    pub fn hide_own(&self, graph: &mut Graph) {
        hide(self.own_ghost, graph);
    }

    /// Copies the target now, so that it can be replayed even if it does not outlive the recording.
    pub fn prepare(&mut self, tick: &mut GhostContext) {
        if !self.has_copies && self.spares.is_empty() && self.own_ghost.is_none() {
            let visual_parts = self.visual_parts(tick);
            self.spares.push(GhostCopy::build(&visual_parts, tick));
        }
    }

    pub fn replace(&mut self, line_up: Vec<(GhostSlot, Ghost)>, tick: &mut GhostContext) {
        // Backwards, so that each place in the line-up gets its old node again.
        for active in self.ghosts.drain(..).rev() {
            match active.shown_by {
                GhostNode::Copy(mut copy) => {
                    copy.paint(Color::TRANSPARENT, tick.graph);
                    self.spares.push(copy);
                }
                GhostNode::Own(node) => hide(node, tick.graph),
            }
        }
        (self.has_markers, self.has_copies, self.is_broken) = (false, false, false);
        if line_up.is_empty() {
            return;
        }
        let visual_parts = self.visual_parts(tick);
        self.spares
            .retain(|spare| spare.keep_if_like(&visual_parts, tick.graph));
        let own = self.own_ghost;
        for (slot, recording) in line_up {
            let shown_by = match tick.graph.try_get_node_mut(own) {
                Ok(node) if self.ghosts.is_empty() => {
                    node.set_visibility(true);
                    GhostNode::Own(own)
                }
                _ => {
                    self.has_copies = true;
                    let spare = self.spares.pop();
                    GhostNode::Copy(spare.unwrap_or_else(|| GhostCopy::build(&visual_parts, tick)))
                }
            };
            self.has_markers |= !recording.markers().is_empty();
            self.ghosts.push(ActiveGhost {
                source: GhostSource::of(slot),
                shown_by,
                is_plain: false,
                pose: Pose::identity(),
                channels: recording.number_names().map(|_| f32::NAN).collect(),
                headings: None,
                replay: Replay::new(recording),
            });
        }
        self.review_scene(tick);
    }

    /// Puts every ghost where it was at `time`.
    pub fn pose(&mut self, time: f64, tick: &mut GhostContext) {
        let eye = self.eye(tick);
        // Writing a transform stalls the processor, so the samples are taken first, and overlap.
        for active in &mut self.ghosts {
            active.sample(time, tick);
            active.pose.translation.vector += self.origin;
        }
        for active in &mut self.ghosts {
            let pose = &active.pose;
            let (handle, root) = (active.node(), tick.graph.root());
            let Ok(node) = tick.graph.try_get_node_mut(handle) else {
                self.is_broken = true;
                continue;
            };
            if matches!(active.shown_by, GhostNode::Copy(_)) {
                keep_alive(node, tick.dt);
            }
            if active.is_plain && node.parent() == root {
                node.local_transform_mut()
                    .set_position(pose.translation.vector)
                    .set_rotation(pose.rotation);
            } else {
                set_world_pose(tick.graph, handle, pose);
            }
            if let GhostNode::Copy(copy) = &mut active.shown_by {
                let color = color(tick.settings.ghosts, active.source, &active.pose, eye);
                copy.paint(color, tick.graph);
            }
            if !active.channels.is_empty() {
                active.announce_channels(time, tick);
            }
        }
    }

    /// Keeps ghosts that stand still alive, and fading as the camera moves.
    pub fn hold(&mut self, tick: &mut GhostContext) {
        let eye = self.eye(tick);
        for active in &mut self.ghosts {
            if let GhostNode::Copy(copy) = &mut active.shown_by {
                self.is_broken |= !copy.renew(tick);
                let color = color(tick.settings.ghosts, active.source, &active.pose, eye);
                copy.paint(color, tick.graph);
            }
        }
    }

    pub fn keep_spares(&mut self, tick: &mut GhostContext) {
        self.spares.retain(|spare| spare.renew(tick));
    }

    pub fn announce_markers(&self, (from, to): (f64, f64), tick: &GhostContext) {
        if !self.has_markers {
            return;
        }
        for active in &self.ghosts {
            for marker in active.replay.ghost().markers_between(from, to) {
                tick.announce(GhostEvent::Marker {
                    node: tick.node,
                    ghost: active.node(),
                    name: marker.name.clone(),
                    time: marker.time,
                });
            }
        }
    }

    fn visual_parts(&self, tick: &GhostContext) -> VisualParts {
        VisualParts::of(tick.graph, tick.target(), self.own_ghost)
    }

    fn review_scene(&mut self, tick: &GhostContext) {
        if self.has_copies {
            self.cameras.review(tick.graph);
        }
        // Every copy hangs from the root, so one answers for them all.
        let mut copies_are_plain = None;
        for active in &mut self.ghosts {
            let check = || is_in_world_space(tick.graph, active.node());
            active.is_plain = match active.shown_by {
                GhostNode::Own(_) => check(),
                GhostNode::Copy(_) => *copies_are_plain.get_or_insert_with(check),
            };
        }
    }

    fn eye(&self, tick: &GhostContext) -> Option<Vector3<f32>> {
        self.has_copies.then(|| self.cameras.eye(tick.graph))?
    }
}

fn hide(node: Handle<Node>, graph: &mut Graph) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.set_visibility(false);
    }
}

fn color(settings: &Ghosts, source: GhostSource, pose: &Pose, eye: Option<Vector3<f32>>) -> Color {
    let color = match source {
        GhostSource::Last => *settings.last_color,
        GhostSource::Best => *settings.best_color,
        GhostSource::File(index) => {
            let file = settings.files.get(index);
            file.map_or(Color::TRANSPARENT, |file| file.color)
        }
    };
    let reach = *settings.fade_distance;
    match eye.map(|eye| (pose.translation.vector - eye).norm()) {
        Some(distance) if distance < reach && reach.is_finite() => {
            let solid = (1.5 * distance / reach - 0.5).max(0.0);
            color.with_new_alpha((f32::from(color.a) * solid) as u8)
        }
        _ => color,
    }
}
