//! Changes to a platform's list of waypoints, and the command that makes one an undo step.

use fyrox::{
    core::{algebra::Vector3, pool::Handle, variable::InheritableVariable},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use motionkit::{MovingPlatform, Waypoint};
use motionkit_core::platform::Route;

/// Metres to an added waypoint, when no segment suggests a distance.
const FIRST_STEP: f32 = 3.0;

/// The list of waypoints with its flags, which say whether a prefab instance inherits the list or
/// overrides it.
pub(super) type List = InheritableVariable<Vec<Waypoint>>;

pub(super) fn list_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut List> {
    let node = graph.try_get_node_mut(node).ok()?;
    Some(&mut node.try_get_script_mut::<MovingPlatform>()?.waypoints)
}

/// Continues the path by as much as its last step.
pub(super) fn append(list: &mut Vec<Waypoint>) {
    let usable = |point: &Vector3<f32>| point.norm().is_finite();
    let mut earlier = list.iter().rev().map(|point| point.position).filter(usable);
    let position = earlier.next().map_or_else(Vector3::zeros, |last| {
        let step = earlier
            .find(|&other| other != last)
            .map(|other| last - other);
        last + step.unwrap_or(Vector3::x() * FIRST_STEP)
    });
    list.push(like(list.last(), position));
}

/// Splits a segment half way along, and leaves the speed on both halves as it was.
pub(super) fn insert(list: &mut Vec<Waypoint>, route: &Route, segment: usize) {
    let position = route.world_to_waypoint(route.point_on_segment(segment, 0.5));
    if let Some(start) = list.get(segment) {
        list.insert(segment + 1, like(Some(start), position));
    }
}

/// A waypoint that carries on as `before` did, without its wait.
fn like(before: Option<&Waypoint>, position: Vector3<f32>) -> Waypoint {
    let mut waypoint = before.cloned().unwrap_or_default();
    waypoint.position = position;
    waypoint.wait = 0.0;
    waypoint
}

/// Swaps the whole variable, so that undoing on a prefab instance makes it inherit again.
#[derive(Debug)]
pub(super) struct SetWaypoints {
    pub name: &'static str,
    pub node: Handle<Node>,
    pub list: List,
}

impl CommandTrait for SetWaypoints {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Some(list) = list_mut(graph, self.node) {
            std::mem::swap(list, &mut self.list);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appended(points: &[[f32; 3]]) -> [f32; 3] {
        let mut list = points.iter().map(|&p| Vector3::from(p).into()).collect();
        append(&mut list);
        assert_eq!(list.len(), points.len() + 1);
        list[points.len()].position.into()
    }

    #[test]
    fn an_added_waypoint_never_lands_on_the_last_one() {
        assert_eq!(appended(&[]), [0.0; 3]);
        assert_eq!(appended(&[[1., 2., 3.]]), [4., 2., 3.]);
        assert_eq!(appended(&[[0., 0., 0.], [0., 2., 1.]]), [0., 4., 2.]);
        assert_eq!(
            appended(&[[0.; 3], [0., 2., 0.], [0., 2., 0.]]),
            [0., 4., 0.]
        );
        assert_eq!(appended(&[[1., 0., 0.], [f32::NAN; 3]]), [4., 0., 0.]);
    }
}
