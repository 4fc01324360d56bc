//! Gives meshes, rectangles and sprites the ghost look, and can take it off again.

use super::shaders;
use crate::ghost::parts::material_of;
use fyrox::{
    core::{color::Color, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::{shader::ShaderResource, Material, MaterialResource, MaterialResourceExtension},
    scene::{
        dim2::rectangle::Rectangle,
        graph::Graph,
        mesh::{Mesh, RenderPath},
        node::Node,
        sprite::Sprite,
    },
};

/// What a node looked like before.
enum Untinted {
    Mesh {
        materials: Vec<MaterialResource>,
        render_path: RenderPath,
        cast_shadows: bool,
    },
    Picture(MaterialResource, Color),
}

pub(super) struct Tint {
    color: Color,
    /// The meshes' ghost materials, by the material that each replaces and whether that was cut out.
    materials: FxHashMap<(u64, bool), MaterialResource>,
    originals: Vec<(Handle<Node>, Untinted)>,
}

impl Tint {
    /// Nothing shows until it is painted.
    pub fn apply(nodes: impl Iterator<Item = Handle<Node>>, graph: &mut Graph) -> Self {
        let mut tint = Self {
            color: Color::TRANSPARENT,
            materials: FxHashMap::default(),
            originals: Vec::new(),
        };
        for handle in nodes {
            let original = match graph[handle].cast_mut::<Mesh>() {
                Some(mesh) => Some(tint.apply_to_mesh(mesh)),
                None => apply_to_picture(&mut graph[handle]),
            };
            tint.originals.extend(original.map(|looks| (handle, looks)));
        }
        tint
    }

    /// Only the forward path blends, and a shadow would be solid.
    fn apply_to_mesh(&mut self, mesh: &mut Mesh) -> Untinted {
        let render_path = mesh.set_render_path(RenderPath::Forward);
        let cut_out = render_path == RenderPath::Deferred;
        let materials = mesh.surfaces_mut().iter_mut().map(|surface| {
            let original = surface.material().clone();
            let tinted = self.materials.entry((original.key(), cut_out));
            let tinted = tinted.or_insert_with(|| ghost_material(&shaders::MESH, &original));
            tinted.data_ref().set_property("cutOut", cut_out);
            surface.set_material(tinted.clone());
            original
        });
        Untinted::Mesh {
            materials: materials.collect(),
            render_path,
            cast_shadows: mesh.set_cast_shadows(false),
        }
    }

    pub fn paint(&mut self, color: Color, graph: &mut Graph) {
        if std::mem::replace(&mut self.color, color) == color {
            return;
        }
        // These shaders take their colour as linear, and the inspector's is not.
        let color = color.srgb_to_linear();
        for material in self.materials.values() {
            material.data_ref().set_property("diffuseColor", color);
        }
        for (handle, original) in &self.originals {
            if let (Ok(node), Untinted::Picture(..)) = (graph.try_get_node_mut(*handle), original) {
                set_picture(node, None, color);
            }
        }
    }

    pub fn remove(self, graph: &mut Graph) {
        for (handle, original) in self.originals {
            match (graph.try_get_node_mut(handle), original) {
                (Err(_), _) => {}
                (Ok(node), Untinted::Picture(material, color)) => {
                    set_picture(node, Some(material), color);
                }
                (
                    Ok(node),
                    Untinted::Mesh {
                        materials,
                        render_path,
                        cast_shadows,
                    },
                ) => {
                    let mesh = node.as_mesh_mut();
                    mesh.set_render_path(render_path);
                    mesh.set_cast_shadows(cast_shadows);
                    for (surface, material) in mesh.surfaces_mut().iter_mut().zip(materials) {
                        surface.set_material(material);
                    }
                }
            }
        }
    }
}

/// Gives each rectangle and sprite a copy of its material, so that its sheet can be swapped.
pub(super) fn unshare_pictures(nodes: &[Handle<Node>], graph: &mut Graph) {
    for &handle in nodes {
        let node = &mut graph[handle];
        if let Some(own) = material_of(node).map(|shared| shared.deep_copy_as_embedded()) {
            let color = set_picture(node, Some(own), Color::WHITE);
            set_picture(node, None, color);
        }
    }
}

/// Each rectangle or sprite gets a material of its own, since each may show another sheet.
fn apply_to_picture(node: &mut Node) -> Option<Untinted> {
    let original = material_of(node)?.clone();
    let shader = if node.is_sprite() {
        &shaders::SPRITE
    } else {
        &shaders::RECTANGLE
    };
    let tinted = ghost_material(shader, &original);
    let color = set_picture(node, Some(tinted.clone()), Color::TRANSPARENT);
    // The original's alpha may be in the middle of a fade, or be that of a saved ghost.
    tinted
        .data_ref()
        .set_property("originalColor", color.to_opaque());
    Some(Untinted::Picture(original, color))
}

/// Returns the colour that the rectangle or sprite had.
fn set_picture(node: &mut Node, material: Option<MaterialResource>, color: Color) -> Color {
    let (old_color, slot) = match node.cast_mut::<Rectangle>() {
        Some(rectangle) => (rectangle.set_color(color), rectangle.material_mut()),
        None => match node.cast_mut::<Sprite>() {
            Some(sprite) => (sprite.set_color(color), sprite.material_mut()),
            None => return color,
        },
    };
    if let Some(material) = material {
        slot.set_value_and_mark_modified(material);
    }
    old_color
}

/// A new material with the original's texture, colour and sides.
fn ghost_material(shader: &ShaderResource, original: &MaterialResource) -> MaterialResource {
    let mut material = Material::from_shader(shader.clone());
    material.set_property("diffuseColor", Color::TRANSPARENT);
    if let Some(original) = original.state().data() {
        material.bind("diffuseTexture", original.texture("diffuseTexture"));
        let two_sided = original.shader().state().data().is_some_and(|shader| {
            let first = shader.definition.passes.first();
            first.is_some_and(|pass| pass.draw_parameters.cull_face.is_none())
        });
        material.set_property("twoSided", two_sided);
        // The last two are for a node that was saved with the ghost look on.
        for (from, to) in [
            ("diffuseColor", "originalColor"),
            ("texCoordScale", "texCoordScale"),
            ("originalColor", "originalColor"),
            ("twoSided", "twoSided"),
        ] {
            let group = original.property_group_ref("properties");
            if let Some(value) = group.and_then(|group| group.property_ref(from)) {
                material.set_property(to, value.clone());
            }
        }
    }
    MaterialResource::new_embedded(material)
}
