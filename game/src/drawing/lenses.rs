//! Interpolates cameras' projections, and keeps their matrices in step with where they are drawn.

use crate::engine::frame_size;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::GraphicsContext,
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
        Scene,
    },
};

#[derive(Clone, Debug)]
struct Lens {
    camera: Handle<Node>,
    /// The projections of the last two ticks.
    before: Projection,
    now: Projection,
    /// The size of the picture, for which the engine worked out the camera's matrices.
    frame: Vector2<f32>,
}

#[derive(Debug, Default)]
pub(super) struct Lenses {
    lenses: Vec<Lens>,
    /// Those of the tick before.
    last: Vec<Lens>,
}

impl Lenses {
    /// Call after each tick.
    pub fn read_tick(
        &mut self,
        scene: &Scene,
        graphics: &GraphicsContext,
        cameras: &[Handle<Node>],
        is_cut: impl Fn(Handle<Node>) -> bool,
    ) {
        std::mem::swap(&mut self.lenses, &mut self.last);
        self.lenses.clear();
        for &handle in cameras {
            let camera = scene.graph.try_get_of_type::<Camera>(handle).ok();
            let Some(camera) = camera.filter(|it| it.is_globally_enabled() && it.is_enabled())
            else {
                continue;
            };
            let now = camera.projection_value();
            let last = self.last.iter().find(|last| last.camera == handle);
            let last = last.filter(|_| !is_cut(handle));
            let frame = frame_size(camera, scene, graphics);
            self.lenses.push(Lens {
                camera: handle,
                before: last.map_or(&now, |last| &last.now).clone(),
                now,
                frame: frame.map_or(Vector2::repeat(1.0), Vector2::cast),
            });
        }
    }

    /// Call once the cameras' transforms are those of the frame.
    pub fn draw(&self, graph: &mut Graph, fraction: f32) {
        for lens in &self.lenses {
            let Ok(camera) = graph.try_get_mut_of_type::<Camera>(lens.camera) else {
                continue;
            };
            // A write marks the projection as no longer its prefab's, so a steady one is left alone.
            let is_changing = lens.before != lens.now && *camera.projection() == lens.now;
            let own = is_changing.then(|| camera.set_projection(lens.at(fraction)));
            camera.calculate_matrices(lens.frame);
            if let Some(own) = own {
                camera.set_projection(own);
            }
        }
    }

    /// Call once the cameras' transforms are the true ones again.
    pub fn restore(&self, graph: &mut Graph) {
        for lens in &self.lenses {
            if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(lens.camera) {
                camera.calculate_matrices(lens.frame);
            }
        }
    }
}

impl Lens {
    fn at(&self, fraction: f32) -> Projection {
        let blend = |from: f32, to: &mut f32| *to = from + (*to - from) * fraction;
        let mut projection = self.now.clone();
        match (&self.before, &mut projection) {
            (Projection::Perspective(from), Projection::Perspective(to)) => {
                blend(from.fov, &mut to.fov);
            }
            (Projection::Orthographic(from), Projection::Orthographic(to)) => {
                blend(from.vertical_size, &mut to.vertical_size);
            }
            _ => {}
        }
        projection
    }
}
