//! Who is kept in view: the target, one that a message asked for, or a group.

use super::{settings::CameraSettings, shots::key_of, target::CameraTarget};
use crate::{engine::is_within, problem::SettingsCheck, world::TagSearch};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::camera::Group;

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// The `target` setting when it was last read.
    setting: Handle<Node>,
    tag_search: TagSearch,
    /// The node that a command asked for instead.
    pub asked: Handle<Node>,
    /// The nodes that commands have added, or taken out.
    changes: Vec<(Handle<Node>, bool)>,
    /// This tick's. The first leads: the camera turns with it, and zones look for it.
    members: Vec<CameraTarget>,
    /// Whether this tick's members come from a group, even one that has a single member left.
    pub is_group: bool,
}

impl Roster {
    pub fn set_member(&mut self, node: Handle<Node>, is_member: bool) {
        self.changes.retain(|change| change.0 != node);
        self.changes.push((node, is_member));
    }

    /// Has the next reading look at every node for the tag.
    pub fn search_anew(&mut self) {
        self.tag_search = TagSearch::default();
    }

    pub fn members(&self) -> &[CameraTarget] {
        &self.members
    }

    /// Finds this tick's members, and returns the leader.
    pub fn read(
        &mut self,
        check: &mut SettingsCheck,
        settings: &CameraSettings,
    ) -> Option<CameraTarget> {
        let (graph, camera) = (check.graph, check.node);
        if std::mem::replace(&mut self.setting, settings.target) != settings.target {
            self.asked = Handle::NONE;
        }
        self.members.clear();
        self.members.extend(usable(graph, camera, self.asked));
        self.is_group = false;
        if let Some(asked) = self.members.first() {
            return Some(*asked);
        }
        self.asked = Handle::NONE;

        let known_problems = check.problems.len();
        let own = CameraTarget::find(check, settings, &mut self.tag_search);
        let others = settings.group.others.iter().copied();
        self.is_group = !self.changes.is_empty() || others.len() > 0;
        let joined = self.changes.iter().filter(|it| it.1).map(|it| it.0);
        let others = others
            .chain(joined)
            .filter_map(|node| usable(graph, camera, node));
        for target in own.into_iter().chain(others) {
            let is_out = self.changes.contains(&(target.node, false))
                || !graph[target.node].is_globally_enabled()
                || self.members.iter().any(|it| it.node == target.node);
            self.members.extend((!is_out).then_some(target));
        }
        self.changes.retain(|it| graph.is_valid_handle(it.0));
        if self.members.is_empty() {
            self.members.extend(own);
        } else if own.is_none() {
            check.problems.truncate(known_problems);
        }
        if settings
            .group
            .others
            .iter()
            .any(|&it| it.is_none() || is_within(graph, it, camera))
        {
            let advice =
                "has an entry that is empty, or is the camera or under it, so that one is \
                left out. Choose a node to keep in view, or remove the entry.";
            check.report("group.others", advice);
        }
        self.members.first().copied()
    }

    /// The leader, moved to the point between the members.
    pub fn centred(&self, group: &mut Group, seconds: f32) -> Option<CameraTarget> {
        let mut leader = *self.members.first()?;
        let place = |it: &CameraTarget| (key_of(it.node), it.subject.pose.translation.vector);
        leader.subject.pose.translation.vector =
            group.gather(self.members.iter().map(place), seconds);
        Some(leader)
    }

    /// What a camera that started now would follow.
    pub fn first_target(
        check: &mut SettingsCheck,
        settings: &CameraSettings,
    ) -> Option<CameraTarget> {
        let mut roster = Self::default();
        roster.read(check, settings)?;
        roster.centred(&mut Group::default(), 0.0)
    }
}

fn usable(graph: &Graph, camera: Handle<Node>, node: Handle<Node>) -> Option<CameraTarget> {
    CameraTarget::read(graph, node).filter(|_| !is_within(graph, node, camera))
}
