//! The ghosts that are playing, and the nodes that show them.

use super::{
    cameras::Cameras,
    copy::GhostCopy,
    ghost_node::{hide, GhostNode},
    heading::Headings,
};
use crate::engine::{is_in_world_space, keep_alive, set_world_pose};
use crate::ghost::{
    context::GhostContext,
    messages::{GhostEvent, GhostSource},
    parts::{PartsChoice, PartsPlayer, SpriteSheets, VisualParts},
    session::Entrant,
    settings::{Facing, Ghosts},
};
use crate::world::announce_teleport;
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{ghost::Ghost, playback::PlaybackStep, Pose};
use std::sync::Arc;

/// The ghost that a replay follows is what the player looks at, so it is nearly opaque.
const FOLLOWED_ALPHA: u8 = 230;

/// What a ghost's colour depends on, besides the settings.
#[derive(Clone, Copy)]
struct Viewer {
    camera_position: Option<Vector3<f32>>,
    followed: Option<GhostSource>,
}

struct ActiveGhost {
    entrant: Entrant,
    shown_by: GhostNode,
    /// Whether the node hangs from an unmoved root, so that its pose needs no converting.
    is_in_world_space: bool,
    pose: Pose,
    /// How many of the recording's cuts it has passed. `None` before its first pose.
    cuts_passed: Option<usize>,
    /// The value last announced for each of the recording's numbers.
    channels: Vec<f32>,
    headings: Option<Box<Headings>>,
    parts: Option<Box<PartsPlayer>>,
}

impl ActiveGhost {
    fn node(&self) -> Handle<Node> {
        self.shown_by.handle()
    }

    fn source(&self) -> GhostSource {
        self.entrant.rival.source
    }

    fn recording(&self) -> &Ghost {
        &self.entrant.rival.ghost
    }

    fn paint(&mut self, viewer: Viewer, context: &mut GhostContext) {
        let is_hidden = self.parts.as_ref().is_some_and(|parts| parts.is_hidden());
        let color = if is_hidden {
            Color::TRANSPARENT
        } else {
            color(context.settings.ghosts, self.source(), &self.pose, viewer)
        };
        self.shown_by.paint(color, context.graph);
    }

    fn sample(&mut self, time: f64, context: &GhostContext) {
        self.pose = self.recording().pose_at(time);
        if self.shown_by.faces_travel(context) {
            let headings = self.headings.get_or_insert_with(|| {
                let flat = context.is_flat();
                Box::new(Headings::of(&self.entrant.rival.ghost, flat))
            });
            self.pose.rotation = headings.at(time);
        }
    }

    fn announce_channels(&mut self, time: f64, context: &GhostContext) {
        let ghost = self.node();
        let numbers = self.entrant.rival.ghost.numbers_at(time);
        for ((name, value), announced) in numbers.zip(&mut self.channels) {
            if std::mem::replace(announced, value) != value {
                context.announce(GhostEvent::Channel {
                    node: context.node,
                    ghost,
                    name: name.to_owned(),
                    value,
                });
            }
        }
    }
}

/// The settings that decide which nodes show the ghosts, and how.
#[derive(Default, PartialEq)]
struct DisplaySettings {
    own_ghost: Handle<Node>,
    facing: Facing,
    moving_parts: bool,
    tint_own: bool,
}

#[derive(Default)]
pub(in crate::ghost) struct ActiveGhosts {
    /// The ghost that the cameras follow in a replay.
    pub followed: Option<GhostSource>,
    ghosts: Vec<ActiveGhost>,
    /// Hidden copies, kept for the next launch.
    spares: Vec<GhostCopy>,
    has_markers: bool,
    has_tints: bool,
    /// True if the game deleted a ghost's node.
    has_deleted_node: bool,
    cameras: Cameras,
    /// Where the recordings' frame is in the world.
    origin: Vector3<f32>,
    settings: DisplaySettings,
    /// The ghosts and the parts that they lack, which have been reported.
    reported: Vec<(GhostSource, Vec<String>)>,
}

impl ActiveGhosts {
    pub fn nodes(&self) -> impl Iterator<Item = (GhostSource, Handle<Node>)> + '_ {
        let ghosts = self.ghosts.iter();
        ghosts.map(|active| (active.source(), active.node()))
    }

    pub fn node_of(&self, wanted: GhostSource) -> Option<Handle<Node>> {
        let found = self.nodes().find(|(source, _)| *source == wanted);
        found.map(|(_, node)| node)
    }

    /// Returns whether the playing ghosts must be replaced.
    pub fn review(&mut self, own_ghost: Handle<Node>, context: &GhostContext) -> bool {
        self.review_scene(context);
        let ghosts = context.settings.ghosts;
        let wanted = DisplaySettings {
            own_ghost,
            facing: *ghosts.facing,
            moving_parts: *context.settings.parts.enabled,
            tint_own: *ghosts.tint_own,
        };
        std::mem::replace(&mut self.settings, wanted) != self.settings || self.has_deleted_node
    }

    /// Takes effect at the next pose.
    pub fn set_origin(&mut self, origin: Vector3<f32>, context: &GhostContext) {
        self.origin = origin;
        self.review_scene(context);
    }

    pub fn hide_own(&self, graph: &mut Graph) {
        hide(self.settings.own_ghost, graph);
    }

    /// Copies the target now, so that it can be replayed even if it does not outlive the recording.
    pub fn prepare(&mut self, context: &mut GhostContext) {
        if !self.has_tints && self.spares.is_empty() && self.settings.own_ghost.is_none() {
            let model = self.model(false, context);
            self.spares.push(GhostCopy::build(&model, context));
        }
    }

    pub fn replace(
        &mut self,
        line_up: Vec<Entrant>,
        sheets: &mut SpriteSheets,
        context: &mut GhostContext,
    ) {
        // Backwards, so that each place in the line-up gets its old node again.
        for active in self.ghosts.drain(..).rev() {
            self.spares.extend(active.shown_by.release(context.graph));
        }
        self.has_markers = false;
        self.has_tints = false;
        self.has_deleted_node = false;
        if line_up.is_empty() {
            return;
        }
        let plays_parts = self.settings.moving_parts;
        let parts_of = |ghost: &Ghost| ghost.moving_parts().filter(|_| plays_parts).cloned();
        let any_parts = line_up.iter().any(|it| parts_of(&it.rival.ghost).is_some());
        let model = self.model(any_parts, context);
        let mut own = Some(self.settings.own_ghost);
        for entrant in line_up {
            let source = entrant.rival.source;
            let recording = &entrant.rival.ghost;
            let recorded_parts = parts_of(recording);
            let mut shown_by = if source == GhostSource::Replay && !model.drawn.is_empty() {
                GhostNode::Copy(GhostCopy::build_solid(&model, context))
            } else if let Some(own) = own.take().filter(|it| context.graph.is_valid_handle(*it)) {
                GhostNode::own(own, context)
            } else {
                let mut spares = std::iter::from_fn(|| self.spares.pop());
                let has_parts = recorded_parts.is_some();
                let spare =
                    spares.find_map(|spare| spare.kept_for(&model, has_parts, context.graph));
                GhostNode::Copy(spare.unwrap_or_else(|| GhostCopy::build(&model, context)))
            };
            self.has_tints |= shown_by.is_tinted();
            let parts = recorded_parts.map(|recorded| {
                let (player, missing) = shown_by.bind_parts(&recorded, sheets, context);
                self.report(source, missing, context);
                Box::new(player)
            });
            self.has_markers |= !recording.markers().is_empty();
            self.ghosts.push(ActiveGhost {
                shown_by,
                is_in_world_space: false,
                pose: Pose::identity(),
                cuts_passed: None,
                channels: recording.number_names().map(|_| f32::NAN).collect(),
                headings: None,
                parts,
                entrant,
            });
        }
        self.review_scene(context);
    }

    /// Puts every ghost where it was at `time`.
    pub fn pose(&mut self, time: f64, sheets: &SpriteSheets, context: &mut GhostContext) {
        let viewer = self.viewer(context);
        for active in &mut self.ghosts {
            let time = time - active.entrant.start_before(time);
            active.sample(time, context);
            active.pose.translation.vector += self.origin;
            let pose = &active.pose;
            let handle = active.node();
            let root = context.graph.root();
            let Ok(node) = context.graph.try_get_node_mut(handle) else {
                self.has_deleted_node = true;
                continue;
            };
            if matches!(active.shown_by, GhostNode::Copy(_)) {
                keep_alive(node, context.dt);
            }
            if active.is_in_world_space && node.parent() == root {
                node.local_transform_mut()
                    .set_position(pose.translation.vector)
                    .set_rotation(pose.rotation);
            } else {
                set_world_pose(context.graph, handle, pose);
            }
            let cuts_passed = active
                .recording()
                .cuts()
                .partition_point(|&cut| cut <= time);
            if active.cuts_passed.replace(cuts_passed) != Some(cuts_passed) {
                announce_teleport(context.graph, handle);
            }
            if let Some(parts) = &mut active.parts {
                parts.pose(time, sheets, context.graph);
            }
            if active.shown_by.is_tinted() {
                active.paint(viewer, context);
            }
            if !active.channels.is_empty() {
                active.announce_channels(time, context);
            }
        }
    }

    /// Keeps ghosts that stand still alive, and fading as the camera moves.
    pub fn hold(&mut self, context: &mut GhostContext) {
        let viewer = self.viewer(context);
        for active in &mut self.ghosts {
            if let GhostNode::Copy(copy) = &mut active.shown_by {
                self.has_deleted_node |= !copy.renew(context);
            }
            active.paint(viewer, context);
        }
    }

    pub fn keep_spares(&mut self, context: &mut GhostContext) {
        if !self.spares.is_empty() {
            self.spares.retain(|spare| spare.renew(context));
        }
    }

    pub fn announce_markers(&self, step: PlaybackStep, context: &GhostContext) {
        if !self.has_markers {
            return;
        }
        for active in &self.ghosts {
            let start = active.entrant.start_before(step.time);
            let (from, to) = step.markers;
            for marker in active.recording().markers_between(from - start, to - start) {
                context.announce(GhostEvent::Marker {
                    node: context.node,
                    ghost: active.node(),
                    name: marker.name.clone(),
                    time: marker.time,
                });
            }
        }
    }

    /// The target's looks, or if it has none, those of the user's ghost node.
    fn model(&self, with_disabled: bool, context: &GhostContext) -> Arc<VisualParts> {
        let own = self.settings.own_ghost;
        let choice = PartsChoice {
            extra: &context.settings.parts.extra,
            except: own,
            disabled: with_disabled,
        };
        let model = VisualParts::of(context.graph, context.target(), choice);
        let of_own = model
            .drawn
            .is_empty()
            .then(|| VisualParts::of(context.graph, own, PartsChoice::default()));
        Arc::new(of_own.filter(|own| !own.drawn.is_empty()).unwrap_or(model))
    }

    fn report(&mut self, source: GhostSource, missing: Vec<String>, context: &GhostContext) {
        let entry = (source, missing);
        if let Some(first) = entry.1.first().filter(|_| !self.reported.contains(&entry)) {
            context.warn(format_args!(
                "a ghost was recorded on another model. This one lacks {} of its parts, such as \
                 {first:?}, and plays the rest. Name the nodes as they were, or record it again.",
                entry.1.len(),
            ));
            self.reported.retain(|(other, _)| *other != source);
            self.reported.push(entry);
        }
    }

    fn review_scene(&mut self, context: &GhostContext) {
        if self.has_tints {
            self.cameras.review(context.graph);
        }
        // Every copy hangs from the root, so one answers for them all.
        let mut copies_are_in_world_space = None;
        for active in &mut self.ghosts {
            let check = || is_in_world_space(context.graph, active.node());
            active.is_in_world_space = match active.shown_by {
                GhostNode::Own(..) => check(),
                GhostNode::Copy(_) => *copies_are_in_world_space.get_or_insert_with(check),
            };
        }
    }

    fn viewer(&self, context: &GhostContext) -> Viewer {
        let camera_position = self
            .has_tints
            .then(|| self.cameras.camera_position(context.graph));
        Viewer {
            camera_position: camera_position.flatten(),
            followed: self.followed,
        }
    }
}

fn color(settings: &Ghosts, source: GhostSource, pose: &Pose, viewer: Viewer) -> Color {
    let color = match source {
        GhostSource::Last => *settings.last_color,
        // It is solid, and has this colour only if the target's looks are gone.
        GhostSource::Replay => return settings.last_color.with_new_alpha(FOLLOWED_ALPHA),
        GhostSource::Best => *settings.best_color,
        GhostSource::Friend(_) => *settings.friend_color,
        GhostSource::File(index) => {
            let file = settings.files.get(index);
            file.map_or(Color::TRANSPARENT, |file| file.color)
        }
    };
    if viewer.followed == Some(source) {
        return color.with_new_alpha(FOLLOWED_ALPHA);
    }
    let fade_distance = *settings.fade_distance;
    let distance_to = |camera: Vector3<f32>| (pose.translation.vector - camera).norm();
    match viewer.camera_position.map(distance_to) {
        Some(distance) if distance < fade_distance && fade_distance.is_finite() => {
            let opacity = (1.5 * distance / fade_distance - 0.5).max(0.0);
            color.with_new_alpha((f32::from(color.a) * opacity) as u8)
        }
        _ => color,
    }
}
