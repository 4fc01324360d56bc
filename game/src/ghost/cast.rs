//! The ghosts that are out, and the nodes that show them.

use super::{
    cameras::Cameras, figure::Figure, heading::Headings, lease, likeness::Likeness,
    problems::own_ghost, session::Tick, target::is_flat, Facing, Ghost, GhostEvent, GhostSource,
    Ghosts,
};
use crate::scene::{is_in_world_space, set_world_pose};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit_core::{ghost::Replay, Pose};

enum Actor {
    /// The user's own ghost node, whose looks are left alone.
    Own(Handle<Node>),
    Copy(Figure),
}

struct Runner {
    source: GhostSource,
    replay: Replay,
    actor: Actor,
    /// Whether the node hangs from an unmoved root, so that its pose needs no converting.
    is_plain: bool,
    pose: Pose,
    /// The value last announced for each of the recording's numbers.
    channels: Vec<f32>,
    headings: Option<Box<Headings>>,
}

impl Runner {
    fn node(&self) -> Handle<Node> {
        match &self.actor {
            Actor::Own(node) => *node,
            Actor::Copy(figure) => figure.root,
        }
    }

    fn sample(&mut self, time: f64, tick: &Tick) {
        self.pose = self.replay.pose_at(time);
        if *tick.settings.ghosts.facing == Facing::Travel {
            let headings = self.headings.get_or_insert_with(|| {
                let flat = is_flat(tick.graph, tick.target());
                Box::new(Headings::of(self.replay.ghost(), flat))
            });
            self.pose.rotation = headings.at(time);
        }
    }

    fn announce_channels(&mut self, time: f64, tick: &Tick) {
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

/// The settings that decide who runs and in which node.
#[derive(Default, PartialEq)]
struct Casting {
    own_ghost: Handle<Node>,
    show_best: bool,
    show_last: bool,
    facing: Facing,
}

#[derive(Default)]
pub(super) struct Cast {
    runners: Vec<Runner>,
    /// Hidden copies, kept for the next launch.
    spares: Vec<Figure>,
    has_markers: bool,
    has_copies: bool,
    /// Whether someone deleted a ghost.
    is_broken: bool,
    cameras: Cameras,
    casting: Casting,
}

impl Cast {
    pub fn nodes(&self) -> impl Iterator<Item = (GhostSource, Handle<Node>)> + '_ {
        let runners = self.runners.iter();
        runners.map(|runner| (runner.source, runner.node()))
    }

    /// Returns whether the ghosts that are out must be replaced.
    pub fn review(&mut self, tick: &Tick) -> bool {
        self.review_scene(tick);
        let ghosts = &tick.settings.ghosts;
        let casting = Casting {
            own_ghost: own_ghost(tick.settings, tick.graph, tick.node),
            show_best: *ghosts.show_best,
            show_last: *ghosts.show_last,
            facing: *ghosts.facing,
        };
        std::mem::replace(&mut self.casting, casting) != self.casting || self.is_broken
    }

    /// Copies the target now, so that it can be replayed even if it does not outlive the recording.
    pub fn prepare(&mut self, tick: &mut Tick) {
        if !self.has_copies && self.spares.is_empty() && self.casting.own_ghost.is_none() {
            let likeness = self.likeness(tick);
            self.spares.push(Figure::build(&likeness, tick));
        }
    }

    pub fn replace(&mut self, line_up: Vec<(GhostSource, Ghost)>, tick: &mut Tick) {
        // Backwards, so that each place in the line-up gets its old node again.
        for runner in self.runners.drain(..).rev() {
            if let Actor::Copy(mut figure) = runner.actor {
                figure.paint(Color::TRANSPARENT, tick.graph);
                self.spares.push(figure);
            }
        }
        (self.has_markers, self.has_copies, self.is_broken) = (false, false, false);
        if line_up.is_empty() {
            return;
        }
        let likeness = self.likeness(tick);
        self.spares
            .retain(|spare| spare.keep_if_like(&likeness, tick.graph));
        let own = self.casting.own_ghost;
        for (source, recording) in line_up {
            let actor = match tick.graph.try_get_node_mut(own) {
                Ok(node) if self.runners.is_empty() => {
                    node.set_visibility(true);
                    Actor::Own(own)
                }
                _ => {
                    self.has_copies = true;
                    let spare = self.spares.pop();
                    Actor::Copy(spare.unwrap_or_else(|| Figure::build(&likeness, tick)))
                }
            };
            self.has_markers |= !recording.markers().is_empty();
            self.runners.push(Runner {
                source,
                actor,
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
    pub fn pose(&mut self, time: f64, tick: &mut Tick) {
        let eye = self.eye(tick);
        // Writing a transform stalls the processor, so the samples are taken first, and overlap.
        for runner in &mut self.runners {
            runner.sample(time, tick);
        }
        for runner in &mut self.runners {
            let pose = &runner.pose;
            let (handle, root) = (runner.node(), tick.graph.root());
            let Ok(node) = tick.graph.try_get_node_mut(handle) else {
                self.is_broken = true;
                continue;
            };
            if matches!(runner.actor, Actor::Copy(_)) {
                lease::renew(node, tick.dt);
            }
            if runner.is_plain && node.parent() == root {
                node.local_transform_mut()
                    .set_position(pose.translation.vector)
                    .set_rotation(pose.rotation);
            } else {
                set_world_pose(tick.graph, handle, pose);
            }
            if let Actor::Copy(figure) = &mut runner.actor {
                let color = color(&tick.settings.ghosts, runner.source, &runner.pose, eye);
                figure.paint(color, tick.graph);
            }
            if !runner.channels.is_empty() {
                runner.announce_channels(time, tick);
            }
        }
    }

    /// Keeps ghosts that stand still alive, and fading as the camera moves.
    pub fn hold(&mut self, tick: &mut Tick) {
        let eye = self.eye(tick);
        for runner in &mut self.runners {
            if let Actor::Copy(figure) = &mut runner.actor {
                self.is_broken |= !figure.renew(tick);
                let color = color(&tick.settings.ghosts, runner.source, &runner.pose, eye);
                figure.paint(color, tick.graph);
            }
        }
    }

    pub fn keep_spares(&mut self, tick: &mut Tick) {
        self.spares.retain(|spare| spare.renew(tick));
    }

    pub fn announce_markers(&self, from: f64, to: f64, tick: &Tick) {
        if !self.has_markers {
            return;
        }
        for runner in &self.runners {
            for marker in runner.replay.ghost().markers_between(from, to) {
                tick.announce(GhostEvent::Marker {
                    node: tick.node,
                    ghost: runner.node(),
                    name: marker.name.clone(),
                    time: marker.time,
                });
            }
        }
    }

    fn likeness(&self, tick: &Tick) -> Likeness {
        Likeness::of(tick.graph, tick.target(), self.casting.own_ghost)
    }

    fn review_scene(&mut self, tick: &Tick) {
        if self.has_copies {
            self.cameras.review(tick.graph);
        }
        // Every copy hangs from the root, so one answers for them all.
        let mut copies_are_plain = None;
        for runner in &mut self.runners {
            let check = || is_in_world_space(tick.graph, runner.node());
            runner.is_plain = match runner.actor {
                Actor::Own(_) => check(),
                Actor::Copy(_) => *copies_are_plain.get_or_insert_with(check),
            };
        }
    }

    fn eye(&self, tick: &Tick) -> Option<Vector3<f32>> {
        self.has_copies.then(|| self.cameras.eye(tick.graph))?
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
