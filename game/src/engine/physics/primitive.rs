//! Collider shapes that are simple enough to sweep.

use crate::engine::Dimension;
use fyrox::core::algebra::Vector3;
use parry2d::mass_properties::MassProperties as PlanarMass;
use parry3d::mass_properties::MassProperties;

/// A convex shape in its collider's space. In 2D its Z is ignored.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Primitive {
    /// A ball, if its ends are the same.
    Capsule {
        ends: [Vector3<f32>; 2],
        radius: f32,
    },
    Block {
        centre: Vector3<f32>,
        half: Vector3<f32>,
    },
    /// About the Y axis.
    Cylinder { half_height: f32, radius: f32 },
}

impl Primitive {
    pub(crate) fn ball(radius: f32) -> Self {
        Self::Capsule {
            ends: [Vector3::zeros(); 2],
            radius,
        }
    }

    pub(crate) fn centre(&self) -> Vector3<f32> {
        match *self {
            Self::Capsule { ends, .. } => (ends[0] + ends[1]) / 2.0,
            Self::Block { centre, .. } => centre,
            Self::Cylinder { .. } => Vector3::zeros(),
        }
    }

    /// How far it extends from its centre along a unit direction.
    pub(crate) fn reach(&self, direction: &Vector3<f32>) -> f32 {
        match *self {
            Self::Capsule { ends, radius } => {
                (ends[1] - ends[0]).dot(direction).abs() / 2.0 + radius
            }
            Self::Block { half, .. } => half.dot(&direction.abs()),
            Self::Cylinder {
                half_height,
                radius,
            } => half_height * direction.y.abs() + radius * direction.xz().norm(),
        }
    }

    pub(crate) fn mass(&self, density: f32, dimension: Dimension) -> f32 {
        match (*self, dimension) {
            (Self::Capsule { ends, radius }, Dimension::Two) => {
                let [a, b] = ends.map(|end| end.xy().into());
                PlanarMass::from_capsule(density, a, b, radius).mass()
            }
            (Self::Capsule { ends, radius }, Dimension::Three) => {
                let [a, b] = ends.map(Into::into);
                MassProperties::from_capsule(density, a, b, radius).mass()
            }
            (Self::Block { half, .. }, Dimension::Two) => {
                PlanarMass::from_cuboid(density, half.xy().into()).mass()
            }
            (Self::Block { half, .. }, Dimension::Three) => {
                MassProperties::from_cuboid(density, half.into()).mass()
            }
            (
                Self::Cylinder {
                    half_height,
                    radius,
                },
                _,
            ) => MassProperties::from_cylinder(density, half_height, radius).mass(),
        }
    }

    /// Smaller by `skin` all round, so that a sweep ignores what the shape merely rests against.
    pub(crate) fn shrunk(&self, skin: f32) -> Self {
        let less = |size: f32| (size - skin).max(size * 0.1).max(1e-4);
        match *self {
            Self::Capsule { ends, radius } => Self::Capsule {
                ends,
                radius: less(radius),
            },
            Self::Block { centre, half } => Self::Block {
                centre,
                half: half.map(less),
            },
            Self::Cylinder {
                half_height,
                radius,
            } => Self::Cylinder {
                half_height: less(half_height),
                radius: less(radius),
            },
        }
    }
}
