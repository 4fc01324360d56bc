//! What a platform does about the game's commands and a race's cues.

use super::{
    messages::PlatformCommand,
    nesting::plan_parent,
    path_source::PathSource,
    script::MovingPlatform,
    settings::Start,
    system::{with_platforms, PlatformSystem},
};
use crate::{
    engine::is_within,
    world::{self, GameTime, PlatformCue, RetryCue},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

impl MovingPlatform {
    pub(super) fn obey(&mut self, command: PlatformCommand, graph: &mut Graph, node: Handle<Node>) {
        match command {
            PlatformCommand::EndRide(rider) => {
                return with_platforms(graph, |system| system.riders.end_ride(rider));
            }
            PlatformCommand::SetSpeed(speed) => {
                self.set_ordered_speed(Some(speed));
                return self.follow_settings(graph, node);
            }
            PlatformCommand::Restart => self.set_ordered_speed(None),
            _ => {}
        }
        self.follow_settings(graph, node);
        if let Some((settings, running)) = self.split() {
            running.obey(command, &settings, graph);
        }
    }

    pub(super) fn follow_race(&mut self, cue: PlatformCue, graph: &mut Graph, node: Handle<Node>) {
        let Some((settings, running)) = self.split() else {
            return;
        };
        match cue {
            PlatformCue::SkipRestart => running.skips_restart = true,
            PlatformCue::Restart { age, racer } => {
                let is_skipped = std::mem::take(&mut running.skips_restart);
                if *settings.timing.restart_with_lap && !is_skipped {
                    self.begin_lap(age, racer, graph, node);
                }
            }
            PlatformCue::Show(pose) => running.show_at(&settings, graph, pose),
        }
    }

    pub(super) fn follow_retry(
        &mut self,
        cue: RetryCue,
        graph: &mut Graph,
        node: Handle<Node>,
        sender: &ScriptMessageSender,
    ) {
        let time = world::game_time(graph, self.dimension());
        if cue == RetryCue::Restore {
            self.restore(graph, node, &time, sender);
        } else if let Some((settings, running)) = self.split() {
            running.remember(&settings);
        }
    }

    /// Puts the platform where it was `age` seconds into every other lap.
    fn begin_lap(&mut self, age: f64, racer: Handle<Node>, graph: &mut Graph, node: Handle<Node>) {
        let riders = riders_below(graph, node);
        // The platform that brought the racer to the line brought the ghosts there too.
        if riders.contains(&racer) {
            return;
        }
        if riders.is_empty() {
            self.obey(PlatformCommand::Restart, graph, node);
            if *self.timing.start == Start::AtOnce {
                self.obey(PlatformCommand::Seek(age), graph, node);
            }
            return;
        }
        self.set_ordered_speed(None);
        self.follow_settings(graph, node);
        if let Some((settings, running)) = self.split() {
            running.catch_up_with_lap(age, &settings);
        }
    }

    /// Goes back to how the race found it, after the platforms above it have.
    fn restore(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        time: &GameTime,
        sender: &ScriptMessageSender,
    ) {
        let running = self.state.running();
        let Some(running) = running.filter(|it| it.restored_in != time.tick) else {
            return;
        };
        let speed = running.race_start.as_ref().and_then(|it| it.ordered_speed);
        self.set_ordered_speed(speed);
        let mut parent = plan_parent(graph, node, |script, graph, parent| {
            script.restore(graph, parent, time, sender);
        });
        parent.has_jumped = true;
        if let Some((settings, running)) = self.split() {
            running.parent = parent;
            running.follow_scene(&settings, graph, time);
            running.restore(&settings, graph, time, sender);
        }
    }

    /// Sets `speed` as a message does. With `None`, it undoes every such message.
    fn set_ordered_speed(&mut self, speed: Option<f32>) {
        let Some(running) = self.state.running_mut() else {
            return;
        };
        if let Some(speed) = speed {
            running.first_speed.get_or_insert(*self.speed);
            *self.speed = speed;
        } else if let Some(speed) = running.first_speed.take() {
            *self.speed = speed;
        }
    }

    fn follow_settings(&mut self, graph: &Graph, node: Handle<Node>) {
        let time = world::game_time(graph, self.dimension());
        if let Some((settings, running)) = self.split() {
            let source = PathSource::of(settings, graph, node);
            running.follow_settings(&settings, source.as_ref(), graph, &time);
        }
    }
}

/// The bodies that ride a platform or one below it, or are in mid-jump from one.
fn riders_below(graph: &Graph, platform: Handle<Node>) -> Vec<Handle<Node>> {
    let system = world::system::<PlatformSystem>(graph);
    let rides = system.into_iter().flat_map(|system| system.riders.rides());
    rides
        .filter(|&(_, carrier)| is_within(graph, carrier, platform))
        .map(|(rider, _)| rider)
        .collect()
}
