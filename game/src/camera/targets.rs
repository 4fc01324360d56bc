//! Who is kept in view: the target, a node that a message asked for, or a group.

use super::{orders::Orders, settings::CameraSettings, shots::key_of, target::CameraTarget};
use crate::{
    engine::is_within,
    problem::SettingsCheck,
    world::{SettingsWatcher, TagSearch},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::camera::Group;

#[derive(Clone, Debug, Default)]
pub(super) struct Targets {
    target_setting: SettingsWatcher,
    tag_search: TagSearch,
    /// This tick's targets. The first leads: the camera turns with it, and zones look for it.
    members: Vec<CameraTarget>,
    is_group: bool,
}

impl Targets {
    /// What a camera that started now would follow.
    pub fn first(check: &mut SettingsCheck, settings: &CameraSettings) -> Option<CameraTarget> {
        let mut targets = Self::default();
        targets.read(check, settings, &mut Orders::default())?;
        targets.centred(&mut Group::default(), 0.0)
    }

    /// Has the next reading look at every node for the tag.
    pub fn search_anew(&mut self) {
        self.tag_search = TagSearch::default();
    }

    pub fn members(&self) -> &[CameraTarget] {
        &self.members
    }

    /// Whether this tick's members come from a group, even one that has a single member left.
    pub fn is_group(&self) -> bool {
        self.is_group
    }

    /// Finds this tick's members, and returns the leader. Drops the orders that no longer apply.
    pub fn read(
        &mut self,
        check: &mut SettingsCheck,
        settings: &CameraSettings,
        orders: &mut Orders,
    ) -> Option<CameraTarget> {
        if self.target_setting.has_changed(&[&settings.target]) {
            orders.follow.node = Handle::NONE;
        }
        self.members.clear();
        if let Some(asked) = usable(check.graph, check.node, orders.follow.node) {
            self.members.push(asked);
            self.is_group = false;
        } else {
            orders.follow.node = Handle::NONE;
            self.read_group(check, settings, orders);
            check_others(check, settings);
        }
        self.members.first().copied()
    }

    /// The leader, moved to the point between the members.
    pub fn centred(&self, group: &mut Group, dt: f32) -> Option<CameraTarget> {
        let mut leader = *self.members.first()?;
        let members = self.members.iter();
        let positions = members.map(|member| (key_of(member.node), member.pose.position()));
        leader.pose.pose.translation.vector = group.gather(positions, dt);
        Some(leader)
    }

    /// The target that the settings name, and any others.
    fn read_group(
        &mut self,
        check: &mut SettingsCheck,
        settings: &CameraSettings,
        orders: &mut Orders,
    ) {
        let graph = check.graph;
        let camera = check.node;
        let known_problems = check.problems.len();
        let own = CameraTarget::find(check, settings, &mut self.tag_search);
        self.is_group = !orders.membership.is_empty() || !settings.group.others.is_empty();

        let joined = orders.membership.iter().filter(|(_, is_member)| *is_member);
        let others = settings
            .group
            .others
            .iter()
            .chain(joined.map(|(node, _)| node));
        let others = others.filter_map(|node| usable(graph, camera, *node));
        for target in own.into_iter().chain(others) {
            let has_left = orders.membership.contains(&(target.node, false));
            let is_listed = self.members.iter().any(|it| it.node == target.node);
            if graph[target.node].is_globally_enabled() && !has_left && !is_listed {
                self.members.push(target);
            }
        }
        orders
            .membership
            .retain(|(node, _)| graph.is_valid_handle(*node));

        if self.members.is_empty() {
            self.members.extend(own);
        } else if own.is_none() {
            // The others are followed, so the missing target stops nothing.
            check.problems.truncate(known_problems);
        }
    }
}

fn check_others(check: &mut SettingsCheck, settings: &CameraSettings) {
    let is_unusable =
        |node: &Handle<Node>| node.is_none() || is_within(check.graph, *node, check.node);
    if settings.group.others.iter().any(is_unusable) {
        let advice = "has an entry that is empty, or is the camera or under it, so that one is \
            left out. Choose a node to keep in view, or remove the entry.";
        check.report("group.others", advice);
    }
}

fn usable(graph: &Graph, camera: Handle<Node>, node: Handle<Node>) -> Option<CameraTarget> {
    CameraTarget::read(graph, node).filter(|_| !is_within(graph, node, camera))
}
