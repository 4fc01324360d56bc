//! The script that gives a part of a level a shot of its own.

use super::{
    bounds::{box_corners, NodeBounds},
    lens::lens_of,
    shots::DEFAULT_BLEND_SECONDS,
    target::usable_pose,
    zone_settings::{ViewNode, ZoneBounds, ZoneView},
};
use crate::{
    engine::{world_matrix, world_pose, Dimension},
    problem::{node_name, Problem, ProblemLog, SettingsCheck},
    world::{begin_tick, with_origin_finder, with_system, SceneSystem},
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{camera::Camera, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use motionkit_core::{
    camera::{FixedView, Lens, Shot},
    geometry::{aabb_around, Aabb},
    Pose,
};

/// While a camera's target is inside this box, the camera uses another shot.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "59c8e1d7-a3f0-4b96-8c24-d70e5b1a93f4")]
#[visit(optional)]
#[non_exhaustive]
pub struct CameraZone {
    /// The box's full size, in metres. It is centred on this node, and turns and scales with it. In
    /// 2D, Z does not matter. At zero the shot is used only by message.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub size: InheritableVariable<Vector3<f32>>,
    /// Where zones overlap the highest wins, and among equals the smallest.
    pub priority: InheritableVariable<i32>,
    /// Seconds that the camera takes to move to this shot, and back. At zero it cuts.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub blend: InheritableVariable<f32>,
    /// Where the camera watches from: as outside (Same), another Offset, or a Node.
    pub view: InheritableVariable<ZoneView>,
    /// Multiplies the camera's distance, or the size of an orthographic view or a node's. Higher
    /// shows more. It must be above zero.
    #[reflect(min_value = 0.01, step = 0.1)]
    pub zoom: InheritableVariable<f32>,
    /// What the camera stays inside: its own bounds (Same), this box (ThisZone), or a Node's.
    pub bounds: InheritableVariable<ZoneBounds>,
    #[visit(skip)]
    #[reflect(hidden)]
    problems: ProblemLog,
    #[visit(skip)]
    #[reflect(hidden)]
    measured: NodeBounds,
}

impl Default for CameraZone {
    fn default() -> Self {
        Self {
            size: Vector3::repeat(10.0).into(),
            priority: 0.into(),
            blend: DEFAULT_BLEND_SECONDS.into(),
            view: ZoneView::Same.into(),
            zoom: 1.0.into(),
            bounds: ZoneBounds::Same.into(),
            problems: ProblemLog::default(),
            measured: NodeBounds::default(),
        }
    }
}

/// The scene's zones that have started.
#[derive(Debug, Default)]
pub(super) struct ZoneList(pub Vec<Handle<Node>>);

impl SceneSystem for ZoneList {}

impl CameraZone {
    /// What is wrong with this script on `node`: the messages that the game would log.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        self.check(graph, node, &mut NodeBounds::default())
    }

    /// The corners of its box, in world space. Bits 0, 1 and 2 of an index choose the side along X,
    /// Y and Z. `None` if it has no box. For `motionkit-editor`.
    #[doc(hidden)]
    pub fn corners(&self, graph: &Graph, node: Handle<Node>) -> Option<[Vector3<f32>; 8]> {
        let (pose, half) = self.placed_box(graph, node)?;
        Some(box_corners(&pose, half))
    }

    /// The middle of its box, and half its size.
    pub(super) fn placed_box(
        &self,
        graph: &Graph,
        node: Handle<Node>,
    ) -> Option<(Pose, Vector3<f32>)> {
        let matrix = world_matrix(graph, node);
        let half = Vector3::from_fn(|axis, _| matrix.column(axis).norm() * self.size[axis] / 2.0);
        let is_usable = half.min() >= 0.0 && half.max() > 0.0 && half.norm().is_finite();
        world_pose(graph, node)
            .filter(|_| is_usable)
            .map(|pose| (pose, half))
    }

    pub(super) fn blend_seconds(&self, check: &mut SettingsCheck) -> f32 {
        check.number("blend", *self.blend, 0.0..=1e6, DEFAULT_BLEND_SECONDS)
    }

    /// The camera's `own` shot, as this zone changes it.
    pub(super) fn shot(
        &self,
        check: &mut SettingsCheck,
        own: &Shot,
        lens: &Lens,
        measured: &mut NodeBounds,
    ) -> Shot {
        let mut shot = Shot {
            zoom: check.number("zoom", *self.zoom, 0.01..=1000.0, 1.0),
            ..*own
        };
        match &*self.view {
            ZoneView::Same => {}
            ZoneView::Offset(view) if view.offset.norm() < 1e6 => {
                shot.offset = Some(view.offset);
                shot.fixed = None;
            }
            ZoneView::Offset(_) => {
                let advice = "is not a usable offset, so the camera keeps its own. \
                    Set each part to a number of metres.";
                check.report("view.offset", advice);
            }
            ZoneView::Node(view) => shot.fixed = node_view(check, view, lens).or(own.fixed),
        }
        let bounds = match &*self.bounds {
            ZoneBounds::Same => None,
            ZoneBounds::ThisZone => self.world_bounds(check.graph, check.node),
            ZoneBounds::Node(it) => measured.checked(check, it.node, zone_bounds),
        };
        shot.bounds = bounds.or(own.bounds);
        shot
    }

    fn world_bounds(&self, graph: &Graph, node: Handle<Node>) -> Option<Aabb> {
        Some(aabb_around(&self.corners(graph, node)?))
    }

    fn check(&self, graph: &Graph, node: Handle<Node>, measured: &mut NodeBounds) -> Vec<Problem> {
        let mut check = zone_check(graph, node);
        if !(self.size.min() >= 0.0 && self.size.norm().is_finite()) {
            let advice = "is not a usable size, so nothing is ever inside it. \
                Set each part to 0 or more metres.";
            check.report("size", advice);
        }
        self.blend_seconds(&mut check);
        self.shot(&mut check, &Shot::default(), &Lens::default(), measured);
        check.problems
    }
}

pub(super) fn zone_check(graph: &Graph, node: Handle<Node>) -> SettingsCheck<'_> {
    SettingsCheck::new(graph, node, "CameraZone")
}

pub(super) fn zone_on(graph: &Graph, node: Handle<Node>) -> Option<&CameraZone> {
    graph.try_get_node(node).ok()?.try_get_script()
}

/// The box of the zone on `node`, if there is one.
pub(super) fn zone_bounds(graph: &Graph, node: Handle<Node>) -> Option<Aabb> {
    zone_on(graph, node)?.world_bounds(graph, node)
}

/// What a camera with `lens` would show from `node`.
pub(super) fn view_from(graph: &Graph, node: Handle<Node>, lens: &Lens) -> Option<FixedView> {
    let alike = lens_of(graph, node).filter(|it| it.is_orthographic == lens.is_orthographic);
    Some(FixedView {
        pose: usable_pose(graph, node)?,
        size: alike.map(|it| it.size),
        turns: false,
    })
}

fn node_view(check: &mut SettingsCheck, view: &ViewNode, lens: &Lens) -> Option<FixedView> {
    let graph = check.graph;
    let turns = view.turns;
    let Some(found) = view_from(graph, view.node, lens) else {
        let advice = "names no usable node, so the camera keeps its own view. \
            Choose the node to watch from.";
        check.report("view.node", advice);
        return None;
    };
    let camera = graph.try_get_of_type::<Camera>(view.node);
    if camera
        .is_ok_and(|it| it.is_enabled() && it.is_globally_enabled() && it.render_target().is_none())
    {
        let advice = format!(
            "is the camera {}, which is on, and so may be drawn over the game's own. \
            Turn off its Enabled.",
            node_name(graph, view.node),
        );
        check.report("view.node", advice);
    }
    Some(FixedView { turns, ..found })
}

impl ScriptTrait for CameraZone {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        crate::engine::rebuild_for_hot_reload(self, context);
        Ok(())
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        let node = context.handle;
        let graph = &mut context.scene.graph;
        with_origin_finder(graph, |finder, graph| finder.add_landmark(graph, node));
        with_system(graph, |zones: &mut ZoneList, _| {
            if !zones.0.contains(&node) {
                zones.0.push(node);
            }
        });
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        begin_tick(context, Dimension::Three);
        let mut measured = std::mem::take(&mut self.measured);
        measured.begin_tick(Handle::NONE);
        let problems = self.check(&context.scene.graph, context.handle, &mut measured);
        self.problems.update(problems);
        self.measured = measured;
        Ok(())
    }
}
