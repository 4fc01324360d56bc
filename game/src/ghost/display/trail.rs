//! The ribbon behind the target.
//!
//! The renderer uploads a whole surface whenever it changes, so the ribbon is made of short pieces
//! and only the newest grows. The oldest are dropped, so that its cost has a ceiling.

use super::shaders;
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
type Rung = [Vector3<f32>; 2];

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
    /// For a 2D ribbon, the Z of its first point. Its node goes there, since the engine sorts by nodes.
    plane: Option<f32>,
    /// The last point drawn, and its rung once the ribbon has a direction.
    tip: Option<(Vector3<f32>, Option<Rung>)>,
    latest: Vector3<f32>,
}

impl Ribbon {
    pub fn begin(&mut self, tick: &mut GhostContext) {
        if let Some(mut old) = self.strip.take() {
            old.remove_node(tick);
        }
        let flat = tick.is_flat();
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
        }));
    }

    pub fn extend(&mut self, now: &Moment, tick: &mut GhostContext) {
        let Some(strip) = &mut self.strip else {
            return;
        };
        if now.teleported {
            strip.reach_latest(1e-3, tick);
            strip.tip = None;
        }
        let height = Some(*tick.settings.trail.height).filter(|height| height.is_finite());
        strip.latest = now.pose.translation.vector + Vector3::y() * height.unwrap_or(0.0);
        if strip.normal == Vector3::z() {
            strip.latest.z -= *strip.plane.get_or_insert(strip.latest.z);
        }
        strip.reach_latest(SPACING, tick);
    }

    pub fn set_origin(&mut self, origin: Vector3<f32>, tick: &mut GhostContext) {
        self.origin = origin;
        if let Some(strip) = &mut self.strip {
            strip.origin = origin;
            strip.place_node(tick);
        }
    }

    /// Draws the last short stretch.
    pub fn end(&mut self, tick: &mut GhostContext) {
        if let Some(strip) = &mut self.strip {
            strip.reach_latest(1e-3, tick);
        }
    }

    pub fn exists(&self) -> bool {
        self.strip.is_some()
    }

    pub fn maintain(&mut self, tick: &mut GhostContext) {
        if let Some(strip) = &mut self.strip {
            strip.maintain(tick);
        }
    }
}

impl Strip {
    fn reach_latest(&mut self, least: f32, tick: &mut GhostContext) {
        let settings = &tick.settings.trail;
        let half_width = if settings.width.is_finite() {
            *settings.width / 2.0
        } else {
            0.0
        };
        let point = self.latest;
        let Some((from, rung)) = self.tip.filter(|_| *settings.show && half_width > 0.0) else {
            self.tip = Some((point, None));
            return;
        };
        let along = point - from;
        if along.norm() < least {
            return;
        }
        // Going straight up has no sideways, so the last one stays. Nor may a U-turn twist it.
        if let Some(across) = self.normal.cross(&along.normalize()).try_normalize(0.05) {
            self.across = across * across.dot(&self.across).signum();
        }
        let edge = self.across * half_width;
        let next = [point - edge, point + edge];
        let previous = rung.unwrap_or([from - edge, from + edge]);
        self.tip = Some((point, Some(next)));
        self.add_quad(previous, next, rung.is_some(), tick);
    }

    fn add_quad(&mut self, previous: Rung, next: Rung, is_joined: bool, tick: &mut GhostContext) {
        let vertex = |position| StaticVertex::from_pos_uv(position, Vector2::zeros());
        let quad = [previous[0], previous[1], next[0], next[1]].map(vertex);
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
        match tick.graph.try_get_node_mut(self.node) {
            Ok(node) => {
                node.as_mesh_mut().set_surfaces(self.pieces.clone());
                omit_from_saves(tick.graph, self.node);
            }
            Err(_) => self.maintain(tick),
        }
    }

    fn maintain(&mut self, tick: &mut GhostContext) {
        let settings = &tick.settings.trail;
        if !*settings.show || self.pieces.is_empty() {
            return self.remove_node(tick);
        }
        let color = *settings.color;
        if self.color.replace(color) != Some(color) {
            let linear = color.srgb_to_linear();
            let mut material = self.material.data_ref();
            material.set_property("diffuseColor", linear);
            material.set_property("fadeDistance", FADE_DISTANCE);
        }
        if !tick.graph.is_valid_handle(self.node) {
            // A growing mesh keeps its first bounds, so it must not be culled by them.
            let base = BaseBuilder::new()
                .with_name("Ghost trail")
                .with_cast_shadows(false)
                .with_frustum_culling(false);
            let mesh = MeshBuilder::new(base)
                .with_surfaces(self.pieces.clone())
                .with_render_path(RenderPath::Forward);
            self.node = tick.graph.add_node(mesh.build_node());
            self.place_node(tick);
            omit_from_saves(tick.graph, self.node);
        }
        keep_alive(&mut tick.graph[self.node], tick.dt);
    }

    fn place_node(&self, tick: &mut GhostContext) {
        let z = self.plane.map_or(0.0, |plane| plane - FLAT_LIFT);
        let place = self.origin + Vector3::z() * z;
        set_world_pose(tick.graph, self.node, &place.into());
    }

    fn remove_node(&mut self, tick: &mut GhostContext) {
        let node = std::mem::take(&mut self.node);
        if tick.graph.is_valid_handle(node) {
            tick.graph.remove_node(node);
        }
    }
}
