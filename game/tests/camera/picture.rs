//! Sets up a [`Stage`]'s camera and zones, and measures its picture by the engine's own matrices.

use super::{stage::Stage, support::at};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        camera::{Camera, Projection},
        node::Node,
    },
};
use motionkit::{
    camera::{BoundsBox, CameraBounds, CameraCommand},
    CameraZone,
};

/// A 2D camera's offset.
pub const SIDE_ON: Vector3<f32> = Vector3::new(0.0, 0.0, -5.0);

pub fn boxed(centre: Vector3<f32>, size: Vector3<f32>) -> CameraBounds {
    let mut bounds = BoundsBox::default();
    (bounds.centre, bounds.size) = (centre, size);
    CameraBounds::Box(bounds)
}

impl Stage {
    /// Places the camera at `offset` from the target, looking along `ahead`, in a 16:9 window.
    pub fn placed(mut self, offset: Vector3<f32>, ahead: Vector3<f32>) -> Self {
        let position = self.world.position(self.target) + offset;
        let up = if ahead.xz().norm() > 0.0 {
            Vector3::y()
        } else {
            Vector3::z()
        };
        let camera = self.camera_mut();
        camera.set_position(position);
        camera.set_rotation(UnitQuaternion::face_towards(&ahead, &up));
        self.window(1280, 720);
        self
    }

    /// The same, with the engine's default orthographic view, which is 10 m high.
    pub fn orthographic(mut self, offset: Vector3<f32>, ahead: Vector3<f32>) -> Self {
        (self.camera_mut()).set_projection(Projection::Orthographic(Default::default()));
        self.placed(offset, ahead)
    }

    pub fn side_on(self) -> Self {
        self.orthographic(SIDE_ON, Vector3::z())
    }

    pub fn camera_mut(&mut self) -> &mut Camera {
        self.world
            .graph_mut()
            .try_get_mut_of_type(self.camera)
            .unwrap()
    }

    /// With no real window, the scene's render target gives the picture its shape.
    pub fn window(&mut self, width: u32, height: u32) {
        let options = &mut self.world.engine.scenes[self.world.scene].rendering_options;
        options.render_target = Some(TextureResource::new_render_target(width, height));
    }

    pub fn zone(
        &mut self,
        centre: Vector3<f32>,
        size: Vector3<f32>,
        edit: impl FnOnce(&mut CameraZone),
    ) -> Handle<Node> {
        let mut zone = CameraZone::default();
        *zone.size = size;
        edit(&mut zone);
        self.world.add_pivot(at("Zone", centre).with_script(zone))
    }

    pub fn send(&self, command: CameraCommand) {
        self.world.send(self.camera, command);
    }

    pub fn orbit(&self, yaw_degrees: f32, pitch_degrees: f32) {
        self.send(CameraCommand::Orbit {
            yaw_degrees,
            pitch_degrees,
            zoom: 1.0,
        });
    }

    /// The yaw that the camera faces, in degrees.
    pub fn facing(&self) -> f32 {
        motionkit_core::geometry::yaw_of(&self.rotation()).to_degrees()
    }

    /// The orthographic size, or the field of view in degrees.
    pub fn lens_setting(&self) -> f32 {
        match self.world.graph()[self.camera].as_camera().projection() {
            Projection::Perspective(lens) => lens.fov.to_degrees(),
            Projection::Orthographic(lens) => lens.vertical_size,
        }
    }

    /// Where `point` is drawn: from -1 at the left and the bottom, to 1.
    pub fn in_picture(&self, point: Vector3<f32>) -> Vector2<f32> {
        let matrix = self.world.graph()[self.camera]
            .as_camera()
            .view_projection_matrix();
        let clip = matrix * point.push(1.0);
        assert!(clip.w > 0.0, "{point:?} is behind the camera");
        clip.xy() / clip.w
    }

    pub fn target_in_picture(&self) -> Vector2<f32> {
        self.in_picture(self.drawn(self.target))
    }

    /// The least and greatest corners of what the picture shows of the plane where the coordinate
    /// `axis` is `level`.
    pub fn shown(&self, axis: usize, level: f32) -> [Vector3<f32>; 2] {
        let camera = self.world.graph()[self.camera].as_camera();
        let matrix = camera.projection_matrix().cast::<f64>() * camera.view_matrix().cast::<f64>();
        let inverse = matrix.try_inverse().unwrap();
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|[x, y]| {
            let [near, far] =
                [-1.0, 0.5].map(|z| inverse.transform_point(&[x, y, z].into()).coords);
            near.lerp(
                &far,
                (f64::from(level) - near[axis]) / (far[axis] - near[axis]),
            )
            .cast::<f32>()
        });
        [Vector3::inf, Vector3::sup]
            .map(|pick| corners.iter().fold(corners[0], |all, it| pick(&all, it)))
    }
}
