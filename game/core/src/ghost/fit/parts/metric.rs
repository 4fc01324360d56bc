//! Measures the error of a posture where it shows: at the corners of every part, after the errors
//! of all the parts above it have added up.

use crate::ghost::format::EXPONENT_BIAS;
use crate::ghost::parts::{LocalTransform, Part, PartBox, Posture, PostureShape, TRANSFORM_VALUES};
use crate::ghost::time::Nanos;
use crate::ghost::track::Vector;
use nalgebra::Matrix3;

/// Metres. Even a bare joint is measured this far out, or its rotation would count for nothing.
const LEAST_REACH: f32 = 0.05;
/// The largest error of a blend shape's weight, or of another number.
const NUMBER_TOLERANCE: f32 = 0.02;
/// How far one of the coarsest steps moves a corner, as a share of the tolerance.
const STEP_SHARE: f32 = 0.5;
/// The largest step of a quaternion's component: about 3.6°.
const LARGEST_TURN_STEP: f32 = 1.0 / 32.0;

/// A part's axes and origin, in the space of the ghost's pose.
#[derive(Clone, Copy, Debug)]
struct WorldTransform {
    axes: Matrix3<f32>,
    origin: Vector,
}

impl WorldTransform {
    #[inline(always)]
    fn of(values: &[f32; TRANSFORM_VALUES], parent: Option<&Self>) -> Self {
        let local = LocalTransform::from_values(values);
        let mut axes = local.rotation.to_rotation_matrix().into_inner();
        for (axis, scale) in axes.data.0.iter_mut().zip(local.scale.data.0[0]) {
            *axis = axis.map(|value| value * scale);
        }
        let origin = local.position;
        parent.map_or(Self { axes, origin }, |parent| Self {
            axes: Matrix3::from(axes.data.0.map(|axis| parent.direction(axis.into()).into())),
            origin: parent.origin + parent.direction(origin),
        })
    }

    #[inline(always)]
    fn direction(&self, local: Vector) -> Vector {
        let [x, y, z] = self.axes.data.0.map(Vector::from);
        x * local.x + y * local.y + z * local.z
    }

    /// The square of the distance from zero to the furthest corner.
    #[inline(always)]
    fn furthest_squared(&self, bounds: &PartBox) -> f32 {
        let half = (bounds.max - bounds.min) / 2.0;
        let centre = self.origin + self.direction(bounds.min + half);
        let [x, y, z] = self.axes.data.0.map(Vector::from);
        let x = x * half.x;
        let y = y * half.y;
        let z = z * half.z;
        let diagonals = [x + y + z, x + y - z, x - y + z, x - y - z];
        let further_end = |end: Vector| end.norm_squared() + 2.0 * end.dot(&centre).abs();
        centre.norm_squared() + diagonals.map(further_end).into_iter().fold(0.0, f32::max)
    }

    fn largest_scale(&self) -> f32 {
        let lengths = self.axes.column_iter().map(|axis| axis.norm());
        lengths.fold(1e-9, f32::max)
    }
}

/// A sampled posture, with every part placed.
#[derive(Clone, Debug)]
pub(super) struct PlacedPosture {
    pub time: Nanos,
    pub values: Posture,
    placements: Vec<WorldTransform>,
}

#[derive(Clone, Debug)]
pub(super) struct ErrorMetric {
    pub shape: PostureShape,
    /// The error to allow at a corner, in metres.
    allowance: f32,
    parents: Vec<usize>,
    /// Each part's AABB, which includes the part's origin.
    boxes: Vec<PartBox>,
    /// The step size of each property, as the file stores it.
    pub exponents: Vec<u8>,
    scratch: Vec<WorldTransform>,
}

impl ErrorMetric {
    /// The sizes of the model are taken from its `first` posture.
    pub fn new(parts: &[Part], boxes: &[PartBox], allowance: f32, first: &[f32]) -> Self {
        let mut metric = Self {
            shape: PostureShape::of(parts),
            allowance,
            parents: parts.iter().map(|part| part.parent).collect(),
            boxes: Vec::new(),
            exponents: Vec::new(),
            scratch: Vec::new(),
        };
        // A part that starts at no size at all will grow.
        let mut grown = Posture::from(first);
        for values in &mut grown.as_chunks_mut::<TRANSFORM_VALUES>().0[..parts.len()] {
            let mut local = LocalTransform::from_values(values);
            local.scale = local.scale.map(|s| if s.abs() < 1e-6 { 1.0 } else { s });
            *values = local.to_values();
        }
        let grown = metric.place(0, grown);
        for (index, placement) in grown.placements.iter().enumerate() {
            let least = Vector::repeat(LEAST_REACH / placement.largest_scale());
            let mut bounds = boxes.get(index).copied().unwrap_or_default();
            bounds.add(least);
            bounds.add(-least);
            metric.boxes.push(bounds);
        }
        metric.exponents = metric.choose_exponents(&grown);
        metric
    }

    /// Gives each property a step that moves the furthest corner below it about equally far.
    fn choose_exponents(&self, model: &PlacedPosture) -> Vec<u8> {
        let placements = &model.placements;
        let mut lever_arms = vec![LEAST_REACH; placements.len()];
        for (index, (placement, bounds)) in placements.iter().zip(&self.boxes).enumerate() {
            let parent = |&part: &usize| (part > 0).then(|| self.parents[part]);
            for above in std::iter::successors(Some(index), parent) {
                let seen = WorldTransform {
                    origin: placement.origin - placements[above].origin,
                    ..*placement
                };
                lever_arms[above] = lever_arms[above].max(seen.furthest_squared(bounds).sqrt());
            }
        }
        let step = self.allowance * STEP_SHARE;
        let transforms = self.shape.split(&model.values).0.iter().enumerate();
        let sizes = transforms.flat_map(|(index, values)| {
            let turn = (step / lever_arms[index]).min(LARGEST_TURN_STEP);
            let scale = LocalTransform::from_values(values).scale.amax();
            let unit = placements[self.parents[index]].largest_scale();
            [step / unit, turn, turn * scale]
        });
        let numbers = std::iter::repeat_n(NUMBER_TOLERANCE * 0.75, self.shape.numbers);
        let exponent = |size: f32| (size.log2().round() as i32).clamp(-30, 16);
        let biased = |size| (exponent(size) + i32::from(EXPONENT_BIAS)) as u8;
        sizes.chain(numbers).map(biased).collect()
    }

    pub fn place(&self, time: Nanos, values: Posture) -> PlacedPosture {
        let mut placements: Vec<WorldTransform> = Vec::with_capacity(self.parents.len());
        for (values, &parent) in self.shape.split(&values).0.iter().zip(&self.parents) {
            placements.push(WorldTransform::of(values, placements.get(parent)));
        }
        PlacedPosture {
            time,
            values,
            placements,
        }
    }

    /// How far the furthest corner is from the ghost's origin.
    pub fn reach(&self, posture: &PlacedPosture) -> f32 {
        let parts = posture.placements.iter().zip(&self.boxes);
        let squares = parts.map(|(placement, bounds)| placement.furthest_squared(bounds));
        squares.fold(0.0, f32::max).sqrt()
    }

    /// Two opposite corners of every part, and the numbers, in units of their allowances.
    pub fn features<'a>(&'a self, posture: &'a PlacedPosture) -> impl Iterator<Item = f32> + 'a {
        let parts = posture.placements.iter().zip(&self.boxes);
        let corners = parts.flat_map(|(placement, bounds)| {
            [bounds.min, bounds.max].map(|corner| placement.origin + placement.direction(corner))
        });
        let numbers = self.shape.split(&posture.values).1.iter();
        corners
            .flat_map(|corner| (corner / self.allowance).data.0[0])
            .chain(numbers.map(|number| number / NUMBER_TOLERANCE))
    }

    /// The largest error of `shown` as a share of what is allowed, or `None` if it is over `limit`.
    pub fn error(&mut self, shown: &[f32], sample: &PlacedPosture, limit: f32) -> Option<f32> {
        let (transforms, numbers) = self.shape.split(shown);
        let most = (self.allowance * limit).powi(2);
        let mut worst: f32 = 0.0;
        self.scratch.clear();
        for (index, values) in transforms.iter().enumerate() {
            let placement = WorldTransform::of(values, self.scratch.get(self.parents[index]));
            let wanted = &sample.placements[index];
            let difference = WorldTransform {
                axes: placement.axes - wanted.axes,
                origin: placement.origin - wanted.origin,
            };
            let error = difference.furthest_squared(&self.boxes[index]);
            if error > most || error.is_nan() {
                return None;
            }
            worst = worst.max(error);
            self.scratch.push(placement);
        }
        let pairs = numbers.iter().zip(self.shape.split(&sample.values).1);
        let errors = pairs.map(|(shown, wanted)| (shown - wanted).abs() / NUMBER_TOLERANCE);
        Some(errors.fold(worst.sqrt() / self.allowance, f32::max)).filter(|&worst| worst <= limit)
    }
}
