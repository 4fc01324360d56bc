//! A level, a route through it, and where the camera belongs.

use crate::support::vec3;
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use motionkit_core::Pose;

pub type Triangle = [Vector3<f32>; 3];

/// The kinds of route, which are scored apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RouteKind {
    Kart,
    JogHeading,
    JogWorld,
    Boxes,
}

impl RouteKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Kart => "Kart",
            Self::JogHeading => "Jog, `Heading`",
            Self::JogWorld => "Jog, `World`",
            Self::Boxes => "Boxes, `World`",
        }
    }

    /// Whether the camera turns with the target.
    pub fn turns(self) -> bool {
        matches!(self, Self::Kart | Self::JogHeading)
    }
}

#[derive(Clone, Debug)]
pub enum Scenery {
    /// One triangle-mesh collider.
    Mesh(Vec<Triangle>),
    /// A box collider each.
    Blocks(Vec<Block>),
}

#[derive(Clone, Debug)]
pub struct Course {
    pub kind: RouteKind,
    pub scenery: Scenery,
    /// The watched point at each tick, facing along its +Z.
    pub route: Vec<Pose>,
    /// From the watched point to the camera, at the start.
    pub offset: Vector3<f32>,
}

impl Course {
    /// `route` is at ground level. A jog is played in both frames.
    pub fn in_mesh(triangles: Vec<Triangle>, route: &[Pose], is_kart: bool) -> Vec<Self> {
        let kinds: &[RouteKind] = if is_kart {
            &[RouteKind::Kart]
        } else {
            &[RouteKind::JogHeading, RouteKind::JogWorld]
        };
        let distance = if is_kart { 5.0 } else { 4.5 };
        let watched = |pose: &Pose| {
            if is_kart {
                pose * Pose::translation(0.0, 0.7, 0.0)
            } else {
                Pose::translation(0.0, 1.3, 0.0) * pose
            }
        };
        let course = |&kind: &RouteKind| Self {
            kind,
            scenery: Scenery::Mesh(triangles.clone()),
            route: route.iter().map(watched).collect(),
            offset: behind(heading(&route[0]), distance),
        };
        kinds.iter().map(course).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub pose: Pose,
    pub size: Vector3<f32>,
}

impl Block {
    /// `foot` is the middle of its underside.
    pub fn new(foot: Vector3<f32>, yaw: f32, size: Vector3<f32>) -> Self {
        let centre = foot + Vector3::y() * size.y / 2.0;
        Self {
            pose: Pose::from_parts(centre.into(), turn(yaw)),
            size,
        }
    }

    pub fn distance_to(&self, point: Vector3<f32>) -> f32 {
        let local = self.pose.inverse_transform_point(&point.into()).coords;
        (local.abs() - self.size / 2.0)
            .sup(&Vector3::zeros())
            .norm()
    }

    pub fn is_post(&self) -> bool {
        self.size.x.max(self.size.z) < 0.3
    }

    pub fn triangles(&self) -> [Triangle; 12] {
        const FACES: [[usize; 4]; 6] = [
            [0, 1, 3, 2],
            [4, 5, 7, 6],
            [0, 1, 5, 4],
            [2, 3, 7, 6],
            [0, 2, 6, 4],
            [1, 3, 7, 5],
        ];
        let corner = |index: usize| {
            let side = |axis: usize, _| ((index >> axis & 1) as f32 - 0.5) * self.size[axis];
            self.pose
                .transform_point(&Vector3::from_fn(side).into())
                .coords
        };
        std::array::from_fn(|index| {
            let face = FACES[index / 2];
            [0, 1 + index % 2, 2 + index % 2].map(|at| corner(face[at]))
        })
    }
}

pub fn turn(yaw: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw)
}

pub fn heading(pose: &Pose) -> f32 {
    let ahead = pose.rotation * Vector3::z();
    ahead.x.atan2(ahead.z)
}

/// The offset of a camera that faces `yaw` and looks down by 20°.
pub fn behind(yaw: f32, distance: f32) -> Vector3<f32> {
    let (up, back) = 20f32.to_radians().sin_cos();
    turn(yaw) * vec3(0.0, up, -back) * distance
}
