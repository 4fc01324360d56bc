//! The line through the waypoints, measured by distance.

use super::{
    plan::Plan,
    spline::{append_curve, Piece},
};
use nalgebra::Vector3;

#[derive(Clone, Debug)]
pub(super) struct Path {
    pub pieces: Vec<Piece>,
    /// The distance to the start of each segment, and then the whole length.
    pub knots: Vec<f64>,
}

impl Path {
    pub fn new(plan: &Plan) -> Self {
        let segments = || {
            (0..plan.segment_count()).map(|segment| {
                let (from, to) = plan.ends(segment);
                [from.position, to.position]
            })
        };
        // Repeated points give no direction, so a curve takes its shape from the others.
        let moving: Vec<[Vector3<f32>; 2]> = segments().filter(|[from, to]| from != to).collect();
        let mut done: usize = 0;
        let mut distance = 0.0;
        let mut pieces = Vec::with_capacity(moving.len());
        let mut knots = vec![0.0];
        for [from, to] in segments() {
            if from != to && plan.smooth {
                let before = done.checked_sub(1).map(|index| &moving[index]);
                let before = before.or(moving.last().filter(|_| plan.looped));
                let after = moving.get(done + 1);
                let after = after.or(moving.first().filter(|_| plan.looped));
                let before = before.map(|ends| ends[0]);
                let after = after.map(|ends| ends[1]);
                append_curve(before, [from, to], after, &mut distance, &mut pieces);
                done += 1;
            } else if from != to {
                let piece = Piece::straight(distance, from, to);
                distance += piece.length;
                pieces.push(piece);
            }
            knots.push(distance);
        }
        if pieces.is_empty() {
            let only = plan.waypoints[0].position;
            pieces.push(Piece::straight(0.0, only, only));
        }
        Self { pieces, knots }
    }

    pub fn length(&self) -> f64 {
        self.knots[self.knots.len() - 1]
    }

    /// The distance to a station: a segment's index plus the share of it that lies behind.
    pub fn distance(&self, station: f64) -> f64 {
        interpolate(&self.knots, station)
    }

    pub fn point(&self, distance: f64) -> Vector3<f32> {
        let after = self.pieces.partition_point(|piece| piece.start <= distance);
        self.pieces[after.saturating_sub(1)].point(distance)
    }
}

/// Reads a table, which is not empty, at a fractional index.
pub(super) fn interpolate(table: &[f64], index: f64) -> f64 {
    let whole = index as usize;
    match table.get(whole..whole.saturating_add(2)) {
        Some([low, high]) => low + (high - low) * (index - whole as f64),
        _ => table[table.len() - 1],
    }
}
