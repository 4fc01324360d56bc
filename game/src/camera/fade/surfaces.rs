//! Gives the faded meshes materials of their own for the length of one frame. So nothing that shares
//! a material fades with them, and no script or saved game meets the change.

use super::{
    nearby::is_batched,
    shaders::{faded_material, CompilePass, MOST_VIEWS},
};
use crate::{camera::drawing::running_cameras, engine::keep_render_pass};
use fyrox::{
    core::{algebra::Vector4, pool::Handle},
    engine::GraphicsContext,
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        camera::Camera,
        graph::Graph,
        mesh::{surface::Surface, Mesh},
        node::Node,
        Scene, SceneContainer,
    },
};
use std::collections::BTreeMap;

/// A surface that a faded one stands in for.
#[derive(Debug)]
struct OwnSurface {
    scene: Handle<Scene>,
    mesh: Handle<Node>,
    index: usize,
    surface: Surface,
}

#[derive(Debug, Default)]
pub(crate) struct FadedSurfaces {
    replaced: Vec<OwnSurface>,
    /// The material of each stand-in. They are used again, since the renderer caches by material.
    materials: Vec<MaterialResource>,
}

impl FadedSurfaces {
    /// Call just before a frame is drawn, once the cameras are in their places for it.
    pub fn draw(&mut self, scenes: &mut SceneContainer, graphics: &mut GraphicsContext) {
        for (handle, scene) in scenes.pair_iter_mut().filter(|(_, scene)| *scene.enabled) {
            if running_cameras(&scene.graph).next().is_some() {
                keep_render_pass(graphics, CompilePass);
            }
            for (mesh, views) in faded_meshes(&scene.graph) {
                if let Ok(mesh) = scene.graph.try_get_mut_of_type::<Mesh>(mesh) {
                    self.fade(handle, mesh, &views[..views.len().min(MOST_VIEWS)]);
                }
            }
        }
        self.materials.truncate(self.replaced.len());
    }

    /// Undoes [`Self::draw`].
    pub fn restore(&mut self, scenes: &mut SceneContainer) {
        for (own, material) in self.replaced.drain(..).zip(&self.materials) {
            let scene = scenes.try_get_mut(own.scene).ok();
            let mesh = scene.and_then(|it| it.graph.try_get_mut_of_type::<Mesh>(own.mesh).ok());
            let surface = mesh.and_then(|mesh| mesh.surfaces_mut().get_mut(own.index));
            // The game may have given it another material meanwhile.
            if let Some(surface) = surface.filter(|it| it.material() == material) {
                *surface = own.surface;
            }
        }
    }

    fn fade(&mut self, scene: Handle<Scene>, mesh: &mut Mesh, views: &[Vector4<f32>]) {
        let handle = mesh.handle();
        for index in 0..mesh.surfaces().len() {
            let Some(material) = faded_material(&mesh.surfaces()[index], views) else {
                continue;
            };
            // The whole surface is put aside, since setting a material marks it as modified.
            let surface = &mut mesh.surfaces_mut()[index];
            let mut faded = surface.clone();
            faded.set_material(self.next_resource(material));
            self.replaced.push(OwnSurface {
                scene,
                mesh: handle,
                index,
                surface: std::mem::replace(surface, faded),
            });
        }
    }

    fn next_resource(&mut self, material: Material) -> MaterialResource {
        let index = self.replaced.len();
        match self.materials.get(index) {
            Some(resource) => *resource.data_ref() = material,
            None => self
                .materials
                .push(MaterialResource::new_embedded(material)),
        }
        self.materials[index].clone()
    }
}

/// For each mesh, the position of each camera that fades it, and by how much.
fn faded_meshes(graph: &Graph) -> BTreeMap<Handle<Node>, Vec<Vector4<f32>>> {
    let mut meshes = BTreeMap::<_, Vec<_>>::new();
    for (node, script) in running_cameras(graph) {
        let faded = script.state.iter().flat_map(|state| state.fades.faded());
        for (mesh, amount) in faded.filter(|&(mesh, _)| !is_batched(graph, mesh)) {
            // The script may be on a node above the camera.
            let below = graph.traverse_iter(node).map(|(_, node)| node);
            let cameras = below.filter_map(Node::cast::<Camera>);
            let views = cameras.map(|camera| camera.global_position().push(amount));
            meshes.entry(mesh).or_default().extend(views);
        }
    }
    meshes
}
