//! The ribbon behind the target.
//!
//! The renderer uploads a whole surface whenever it changes, so the ribbon is made of short pieces
//! and only the newest grows. The oldest are dropped, so that its cost has a ceiling.

use super::{shaders, trail_head::move_head};
use crate::engine::{keep_alive, omit_from_saves, set_world_pose};
use crate::ghost::context::GhostContext;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::TriangleDefinition,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder, RenderPath,
        },
        node::Node,
    },
};
use motionkit_core::race::Moment;

/// The least distance between points, in metres.
const SPACING: f32 = 0.1;
const VERTICES_PER_PIECE: u32 = 1024;
/// At one point a tick, these last six minutes.
const MAX_PIECES: usize = 44;
/// Metres from a camera at which the ribbon starts to fade. It is gone at half of this.
const FADE_DISTANCE: f32 = 5.0;
/// In 2D the ribbon lies this far in front of the target, so that it is drawn after the sprites in
/// the target's plane. The engine sorts by whole millimetres.
const FLAT_LIFT: f32 = 0.002;

/// The two edges of the ribbon at one point.
type CrossSection = [StaticVertex; 2];

/// `distance` is how far along the ribbon `point` is.
fn cross_section(point: Vector3<f32>, edge: Vector3<f32>, distance: f32) -> CrossSection {
    [point - edge, point + edge].map(|it| StaticVertex::from_pos_uv(it, Vector2::x() * distance))
}

#[derive(Default)]
pub(in crate::ghost) struct Ribbon {
    strip: Option<Box<Strip>>,
    /// Where the recording's frame is in the world.
    origin: Vector3<f32>,
}

struct Strip {
    origin: Vector3<f32>,
    node: Handle<Node>,
    pieces: Vec<Surface>,
    material: MaterialResource,
    color: Option<Color>,
    /// The way the ribbon's face points.
    normal: Vector3<f32>,
    across: Vector3<f32>,
    /// For a 2D ribbon, the Z of its first point. Its node goes there, since the engine sorts by
    /// nodes.
    plane: Option<f32>,
    /// The last point drawn, and its section once the ribbon has a direction.
    tip: Option<(Vector3<f32>, Option<CrossSection>)>,
    latest: Vector3<f32>,
    /// Metres along the ribbon: to its last point, and to where it is shown to end.
    length: f32,
    head: f32,
}

impl Ribbon {
    pub fn clear(&mut self, context: &mut GhostContext) {
        if let Some(mut old) = self.strip.take() {
            old.remove_node(context);
        }
    }

    pub fn begin(&mut self, context: &mut GhostContext) {
        self.clear(context);
        let flat = context.is_flat();
        self.strip = Some(Box::new(Strip {
            origin: self.origin,
            node: Handle::NONE,
            pieces: Vec::new(),
            material: MaterialResource::new_embedded(Material::from_shader(shaders::TRAIL.clone())),
            color: None,
            normal: if flat { Vector3::z() } else { Vector3::y() },
            across: Vector3::x(),
            plane: None,
            tip: None,
            latest: Vector3::zeros(),
            length: 0.0,
            head: 0.0,
        }));
    }

    pub fn extend(&mut self, now: &Moment, context: &mut GhostContext) {
        let Some(strip) = &mut self.strip else {
            return;
        };
        if now.teleported {
            strip.extend_to_latest(1e-3, context);
            strip.tip = None;
        }
        let height = Some(*context.settings.trail.height).filter(|height| height.is_finite());
        strip.latest = now.pose.translation.vector + Vector3::y() * height.unwrap_or(0.0);
        if strip.normal == Vector3::z() {
            strip.latest.z -= *strip.plane.get_or_insert(strip.latest.z);
        }
        strip.extend_to_latest(SPACING, context);
        // The last point is less than a spacing behind, so a head that far back moves evenly.
        let beyond = strip
            .tip
            .map_or(0.0, |(tip, _)| (strip.latest - tip).norm());
        strip.move_head(strip.length + beyond - SPACING, context);
    }

    pub fn set_origin(&mut self, origin: Vector3<f32>, context: &mut GhostContext) {
        self.origin = origin;
        if let Some(strip) = &mut self.strip {
            strip.origin = origin;
            strip.place_node(context);
        }
    }

    /// Draws the last short stretch.
    pub fn end(&mut self, context: &mut GhostContext) {
        if let Some(strip) = &mut self.strip {
            strip.extend_to_latest(1e-3, context);
            strip.move_head(strip.length, context);
        }
    }

    pub fn maintain(&mut self, context: &mut GhostContext) {
        if let Some(strip) = &mut self.strip {
            strip.maintain(context);
        }
    }
}

impl Strip {
    fn move_head(&mut self, to: f32, context: &mut GhostContext) {
        let from = std::mem::replace(&mut self.head, to);
        move_head(context.graph, &self.material, from, to);
    }

    fn extend_to_latest(&mut self, min_distance: f32, context: &mut GhostContext) {
        let settings = &context.settings.trail;
        let half_width = if settings.width.is_finite() {
            *settings.width / 2.0
        } else {
            0.0
        };
        let point = self.latest;
        let Some((from, section)) = self.tip.filter(|_| *settings.show && half_width > 0.0) else {
            self.tip = Some((point, None));
            return;
        };
        let along = point - from;
        if along.norm() < min_distance {
            return;
        }
        // Vertical travel has no sideways direction, so the last one stays. The sign keeps a
        // U-turn from twisting the ribbon.
        if let Some(across) = self.normal.cross(&along.normalize()).try_normalize(0.05) {
            self.across = across * across.dot(&self.across).signum();
        }
        let edge = self.across * half_width;
        let previous = section.unwrap_or(cross_section(from, edge, self.length));
        self.length += along.norm();
        let next = cross_section(point, edge, self.length);
        self.tip = Some((point, Some(next)));
        self.add_quad(previous, next, section.is_some(), context);
    }

    fn add_quad(
        &mut self,
        previous: CrossSection,
        next: CrossSection,
        is_joined: bool,
        context: &mut GhostContext,
    ) {
        let quad = [previous[0], previous[1], next[0], next[1]];
        let triangles =
            |first: u32| [[0, 1, 2], [2, 1, 3]].map(|t| TriangleDefinition(t.map(|i| first + i)));
        if let Some(piece) = self.pieces.last() {
            let mut data = piece.data_ref().data_ref();
            let count = data.vertex_buffer.vertex_count();
            let shared = if is_joined { 2 } else { 0 };
            if count < VERTICES_PER_PIECE {
                let vertices = &quad[shared as usize..];
                if data.vertex_buffer.modify().push_vertices(vertices).is_ok() {
                    let triangles = triangles(count - shared);
                    data.geometry_buffer.modify().push_triangles(&triangles);
                }
                return;
            }
        }
        let Ok(vertices) = VertexBuffer::new(quad.len(), quad.to_vec()) else {
            return;
        };
        let data = SurfaceData::new(vertices, TriangleBuffer::new(triangles(0).to_vec()));
        let piece = SurfaceBuilder::new(SurfaceResource::new_embedded(data));
        if self.pieces.len() == MAX_PIECES {
            self.pieces.remove(0);
        }
        self.pieces
            .push(piece.with_material(self.material.clone()).build());
        match context.graph.try_get_node_mut(self.node) {
            Ok(node) => {
                node.as_mesh_mut().set_surfaces(self.pieces.clone());
                omit_from_saves(context.graph, self.node);
            }
            Err(_) => self.maintain(context),
        }
    }

    fn maintain(&mut self, context: &mut GhostContext) {
        let settings = &context.settings.trail;
        if !*settings.show || self.pieces.is_empty() {
            return self.remove_node(context);
        }
        let color = *settings.color;
        if self.color.replace(color) != Some(color) {
            let linear = color.srgb_to_linear();
            let mut material = self.material.data_ref();
            material.set_property("diffuseColor", linear);
            material.set_property("fadeDistance", FADE_DISTANCE);
        }
        if !context.graph.is_valid_handle(self.node) {
            // A growing mesh keeps its first bounds, so it must not be culled by them.
            let base = BaseBuilder::new()
                .with_name("Ghost trail")
                .with_cast_shadows(false)
                .with_frustum_culling(false);
            let mesh = MeshBuilder::new(base)
                .with_surfaces(self.pieces.clone())
                .with_render_path(RenderPath::Forward);
            self.node = context.graph.add_node(mesh.build_node());
            self.place_node(context);
            omit_from_saves(context.graph, self.node);
        }
        keep_alive(&mut context.graph[self.node], context.dt);
    }

    fn place_node(&self, context: &mut GhostContext) {
        let z = self.plane.map_or(0.0, |plane| plane - FLAT_LIFT);
        let place = self.origin + Vector3::z() * z;
        set_world_pose(context.graph, self.node, &place.into());
    }

    fn remove_node(&mut self, context: &mut GhostContext) {
        let node = std::mem::take(&mut self.node);
        if context.graph.is_valid_handle(node) {
            context.graph.remove_node(node);
        }
    }
}
