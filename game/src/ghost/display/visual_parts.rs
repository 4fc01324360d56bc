//! Copies a node's looks. The copy is built from nothing, taking only shapes and
//! transforms, so it cannot have bodies, sensors, sounds, lights or scripts.

use crate::scene::{is_within, world_pose};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        dim2::rectangle::{Rectangle, RectangleBuilder},
        graph::Graph,
        mesh::{
            surface::{Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
            Mesh, MeshBuilder, RenderPath,
        },
        node::Node,
        pivot::PivotBuilder,
        sprite::{Sprite, SpriteBuilder},
        transform::{Transform, TransformBuilder},
    },
};

const STAND_IN_RADIUS: f32 = 0.25;

/// The nodes that make up something's looks.
#[derive(Clone, PartialEq)]
pub(super) struct VisualParts {
    pub origin: Handle<Node>,
    parts: Vec<Handle<Node>>,
}

impl VisualParts {
    /// The target's looks, or if it has none, those of the user's ghost node.
    pub fn of(graph: &Graph, target: Handle<Node>, own_ghost: Handle<Node>) -> Self {
        let find = |origin: Handle<Node>, except: Handle<Node>| {
            let mut parts = Vec::new();
            add_parts(graph, origin, except, &mut parts);
            (!parts.is_empty()).then_some(Self { origin, parts })
        };
        let found = find(target, own_ghost).or_else(|| find(own_ghost, Handle::NONE));
        found.unwrap_or(Self {
            origin: target,
            parts: Vec::new(),
        })
    }

    /// Adds a copy to the scene, and returns its root. Something with no looks gets a small ball.
    pub fn copy(&self, graph: &mut Graph) -> (Handle<Node>, Vec<Tint>) {
        let mut copier = Copier {
            graph,
            visual_parts: self,
            copies: FxHashMap::default(),
            tints: Vec::new(),
        };
        let root = if self.parts.is_empty() {
            copier.stand_in()
        } else {
            copier.copy_all()
        };
        (root, copier.tints)
    }
}

/// `from` itself may be disabled, as when a game puts the player away during a replay.
fn add_parts(
    graph: &Graph,
    from: Handle<Node>,
    except: Handle<Node>,
    parts: &mut Vec<Handle<Node>>,
) {
    let Ok(node) = graph.try_get_node(from) else {
        return;
    };
    if node.is_mesh() || node.is_rectangle() || node.is_sprite() {
        parts.push(from);
    }
    for &child in node.children() {
        // A node with a lifetime is a passing effect, or another ghost.
        if child != except && graph[child].is_enabled() && graph[child].lifetime().is_none() {
            add_parts(graph, child, except, parts);
        }
    }
}

/// Something in the copy that takes the ghost's colour.
pub(super) enum Tint {
    /// With how bright the original was, from 0 to 1, so that its markings stay visible.
    Material(MaterialResource, f32),
    Picture(Handle<Node>),
}

struct Copier<'a> {
    graph: &'a mut Graph,
    visual_parts: &'a VisualParts,
    copies: FxHashMap<Handle<Node>, Handle<Node>>,
    tints: Vec<Tint>,
}

impl Copier<'_> {
    fn stand_in(&mut self) -> Handle<Node> {
        let ball = SurfaceData::make_sphere(16, 16, STAND_IN_RADIUS, &Matrix4::identity());
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(ball)).build();
        let mesh = self.see_through(BaseBuilder::new(), &[surface]);
        self.graph.add_node(mesh)
    }

    fn copy_all(&mut self) -> Handle<Node> {
        for &part in &self.visual_parts.parts {
            self.copy(part);
        }
        // Only now, since a bone may be a mesh's own child.
        for part in &self.visual_parts.parts {
            let mesh = self.copies[part];
            let surfaces = self.graph[mesh].cast::<Mesh>().map(Mesh::surfaces);
            let skeletons = surfaces.into_iter().flatten().map(|s| s.bones().to_vec());
            for (index, bones) in skeletons.collect::<Vec<_>>().into_iter().enumerate() {
                let bones: Vec<_> = bones.into_iter().map(|bone| self.copy(bone)).collect();
                self.graph[mesh].as_mesh_mut().surfaces_mut()[index].bones = bones.into();
            }
        }
        self.copy(self.visual_parts.origin)
    }

    /// Copies one node, after the nodes that link it to the origin.
    fn copy(&mut self, handle: Handle<Node>) -> Handle<Node> {
        if let Some(copy) = self.copies.get(&handle) {
            return *copy;
        }
        let Ok(original) = self.graph.try_get_node(handle) else {
            return Handle::NONE;
        };
        let origin = self.visual_parts.origin;
        let (parent, transform) = if handle == origin {
            let scale = TransformBuilder::new().with_local_scale(self.graph.global_scale(origin));
            (Handle::NONE, scale.build())
        } else if is_within(self.graph, handle, origin) {
            (original.parent(), original.local_transform().clone())
        } else {
            (origin, self.seen_from_origin(handle))
        };
        let base = BaseBuilder::new()
            .with_name(format!("Ghost of {}", original.name()))
            .with_local_transform(transform)
            .with_inv_bind_pose_transform(original.inv_bind_pose_transform())
            .with_visibility(original.visibility());
        let mask = *original.render_mask;
        let mut node = self.lookalike(handle, base);
        node.render_mask = mask.into();
        let is_picture = node.is_rectangle() || node.is_sprite();
        let copy = self.graph.add_node(node);
        self.tints.extend(is_picture.then_some(Tint::Picture(copy)));
        self.copies.insert(handle, copy);
        if parent.is_some() {
            let parent = self.copy(parent);
            self.graph.link_nodes(copy, parent);
        }
        copy
    }

    /// For a bone that is not below the origin, as when the target is the skinned mesh itself.
    fn seen_from_origin(&self, bone: Handle<Node>) -> Transform {
        let origin = self.visual_parts.origin;
        let pose = |node| world_pose(self.graph, node).unwrap_or_default();
        let relative = pose(origin).inv_mul(&pose(bone));
        let invert = |scale: f32| if scale.is_normal() { 1.0 / scale } else { 1.0 };
        let unscale: Vector3<f32> = self.graph.global_scale(origin).map(invert);
        TransformBuilder::new()
            .with_local_position(relative.translation.vector.component_mul(&unscale))
            .with_local_rotation(relative.rotation)
            .with_local_scale(self.graph.global_scale(bone).component_mul(&unscale))
            .build()
    }

    fn lookalike(&mut self, handle: Handle<Node>, base: BaseBuilder) -> Node {
        let original = &self.graph[handle];
        if !self.visual_parts.parts.contains(&handle) {
            PivotBuilder::new(base).build_node()
        } else if let Some(rectangle) = original.cast::<Rectangle>() {
            RectangleBuilder::new(base)
                .with_material((**rectangle.material()).clone())
                .with_uv_rect(rectangle.uv_rect())
                .with_flip_x(rectangle.is_flip_x())
                .with_flip_y(rectangle.is_flip_y())
                .build_node()
        } else if let Some(sprite) = original.cast::<Sprite>() {
            SpriteBuilder::new(base)
                .with_material((**sprite.material()).clone())
                .with_uv_rect(sprite.uv_rect())
                .with_flip_x(sprite.is_flip_x())
                .with_flip_y(sprite.is_flip_y())
                .with_size(sprite.size())
                .with_rotation(sprite.rotation())
                .build_node()
        } else {
            let surfaces = original.as_mesh().surfaces().to_vec();
            self.see_through(base, &surfaces)
        }
    }

    /// Only the forward path blends, and a shadow would be solid.
    fn see_through(&mut self, base: BaseBuilder, originals: &[Surface]) -> Node {
        let surfaces = originals.iter().map(|original| {
            let (material, brightness) = ghostly(original.material());
            self.tints
                .push(Tint::Material(material.clone(), brightness));
            SurfaceBuilder::new(original.data())
                .with_material(material)
                .with_bones(original.bones().to_vec())
                .build()
        });
        MeshBuilder::new(base.with_cast_shadows(false))
            .with_surfaces(surfaces.collect())
            .with_render_path(RenderPath::Forward)
            .build_node()
    }
}

/// A new material with the original's texture, and the brightness of the original's colour.
fn ghostly(original: &MaterialResource) -> (MaterialResource, f32) {
    let mut material = Material::standard();
    let mut brightness = 1.0;
    if let Some(original) = original.state().data() {
        if let Some(texture) = original.texture("diffuseTexture") {
            material.bind("diffuseTexture", texture);
        }
        let properties = original.property_group_ref("properties");
        let color = properties.and_then(|group| group.property_ref("diffuseColor")?.as_color());
        brightness = color.map_or(1.0, |color| color.as_frgb().mean());
    }
    (MaterialResource::new_embedded(material), brightness)
}
