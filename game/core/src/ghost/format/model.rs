//! Turns steps into symbols. Each is coded with a table chosen by the keys before it.

use super::range::{RangeReader, RangeWriter};
use super::table::{Table, OCCURRENCE};
use crate::ghost::time::{Nanos, LONGEST};
use crate::ghost::track::{Gap, Grid, Predictor, Quantity, Shape, Step, Transition, Vector};

/// Corrections are smaller than this, of either sign.
pub(in crate::ghost) const CORRECTION_LIMIT: f32 = (1 << 20) as f32;
type CorrectionTable = Table<76>;
/// Reaches 2^35, which is more than 24 hours in the finest unit.
type GapTable = Table<136>;

const REACHES: usize = 8;

// The symbols for the kinds of transition.
const STRAIGHT: u64 = 0;
const CURVED: u64 = 1;
const HOLD: u64 = 2;
const EXACT: u64 = 3;
const CUT: u64 = 4;

#[derive(Clone, Debug)]
pub(in crate::ghost) struct KeyModel {
    /// The tables of kinds, after a straight segment and after a curved one.
    kinds: [Table<5>; 2],
    fine: Table<2>,
    fine_gaps: GapTable,
    /// The tables of gaps, for a straight segment and for a curved one.
    gaps: [GapTable; 2],
    /// The tables of corrections, indexed by axis and then by `reach`.
    corrections: Vec<[CorrectionTable; REACHES]>,
}

fn kind_of(transition: Transition) -> u64 {
    match transition {
        Transition::Corrected(Shape::Straight, _) => STRAIGHT,
        Transition::Corrected(Shape::Curved, _) => CURVED,
        Transition::Hold => HOLD,
        Transition::Exact(_) => EXACT,
        Transition::Cut(_) => CUT,
    }
}

/// How far a forecast reaches, next to the segment that it is made from. Far ones miss by more.
#[inline]
fn reach<Q: Quantity>(predictor: &Predictor<Q>, span: Nanos) -> usize {
    let span = span.min(LONGEST);
    (REACHES as Nanos * span / (span + predictor.span + 1)) as usize
}

impl KeyModel {
    pub(super) fn new(axes: usize) -> Self {
        let corrections = std::array::from_fn(|reach| Table::expecting(4 + 3 * reach as u64, 8));
        Self {
            kinds: std::array::from_fn(|_| Table::with_counts([128, 128, 64, 8, 8])),
            fine: Table::with_counts([128, 16]),
            fine_gaps: Table::with_counts([4; 136]),
            gaps: std::array::from_fn(|_| Table::expecting(16, 16)),
            corrections: vec![corrections; axes],
        }
    }

    /// About how many bits a step takes, apart from its correction.
    #[inline]
    pub fn base_cost<Q: Quantity>(&self, predictor: &Predictor<Q>, step: Step) -> f32 {
        let kind = kind_of(step.transition);
        let stored_bits = if matches!(kind, EXACT | CUT) {
            32 * Q::AXES
        } else {
            0
        };
        self.kinds[usize::from(predictor.curved)].cost(kind)
            + self.fine.cost(step.gap.fine.into())
            + self.gap_table(kind, step.gap.fine).cost(step.gap.count)
            + stored_bits as f32
    }

    #[inline]
    pub fn correction_cost<Q: Quantity>(
        &self,
        predictor: &Predictor<Q>,
        span: Nanos,
        correction: [i32; 3],
    ) -> f32 {
        let reach = reach(predictor, span);
        let axis_cost = |axis: usize| {
            let size = correction[axis].unsigned_abs();
            let table = &self.corrections[axis][reach];
            let sign_bits = if size == 0 { 0.0 } else { 1.0 };
            table.cost(size.into()) + sign_bits
        };
        (0..Q::AXES).map(axis_cost).sum()
    }

    fn gap_table(&self, kind: u64, fine: bool) -> &GapTable {
        if fine {
            &self.fine_gaps
        } else {
            &self.gaps[usize::from(kind == CURVED)]
        }
    }

    pub(super) fn write<Q: Quantity>(
        &self,
        predictor: &Predictor<Q>,
        grid: &Grid,
        step: Step,
        writer: &mut RangeWriter,
    ) {
        let kind = kind_of(step.transition);
        self.kinds[usize::from(predictor.curved)].write(kind, writer);
        self.fine.write(step.gap.fine.into(), writer);
        self.gap_table(kind, step.gap.fine)
            .write(step.gap.count, writer);
        for axis in 0..Q::AXES {
            match step.transition {
                Transition::Hold => {}
                Transition::Exact(stored) | Transition::Cut(stored) => {
                    writer.write_bits(stored[axis].to_bits().into(), 32);
                }
                Transition::Corrected(_, correction) => {
                    let size = correction[axis].unsigned_abs();
                    let reach = reach(predictor, grid.span(step.gap));
                    self.corrections[axis][reach].write(size.into(), writer);
                    writer.write_bits((correction[axis] < 0).into(), (size != 0).into());
                }
            }
        }
    }

    pub(super) fn read<Q: Quantity>(
        &self,
        predictor: &Predictor<Q>,
        grid: &Grid,
        reader: &mut RangeReader,
    ) -> Option<Step> {
        let kind = self.kinds[usize::from(predictor.curved)].read(reader)?;
        let fine = self.fine.read(reader)? == 1;
        let gap = Gap {
            count: self.gap_table(kind, fine).read(reader)?,
            fine,
        };
        let mut correction = [0; 3];
        let mut stored = Vector::zeros();
        for axis in 0..Q::AXES {
            if matches!(kind, STRAIGHT | CURVED) {
                let reach = reach(predictor, grid.span(gap));
                let size = self.corrections[axis][reach].read(reader)? as i32;
                let negative = reader.read_bits((size != 0).into())? == 1;
                correction[axis] = if negative { -size } else { size };
            } else if matches!(kind, EXACT | CUT) {
                stored[axis] = f32::from_bits(reader.read_bits(32)? as u32);
            }
        }
        let transition = match kind {
            STRAIGHT => Transition::Corrected(Shape::Straight, correction),
            CURVED => Transition::Corrected(Shape::Curved, correction),
            HOLD => Transition::Hold,
            EXACT => Transition::Exact(stored),
            _ => Transition::Cut(stored),
        };
        Some(Step { gap, transition })
    }

    pub(super) fn learn<Q: Quantity>(&mut self, predictor: &Predictor<Q>, grid: &Grid, step: Step) {
        let kind = kind_of(step.transition);
        self.kinds[usize::from(predictor.curved)].learn(kind, OCCURRENCE);
        self.fine.learn(step.gap.fine.into(), OCCURRENCE);
        let gaps = if step.gap.fine {
            &mut self.fine_gaps
        } else {
            &mut self.gaps[usize::from(kind == CURVED)]
        };
        gaps.learn(step.gap.count, OCCURRENCE);
        let Transition::Corrected(_, correction) = step.transition else {
            return;
        };
        for (axis, tables) in self.corrections.iter_mut().enumerate() {
            let size = correction[axis].unsigned_abs().into();
            let reach = reach(predictor, grid.span(step.gap));
            tables[reach].learn(size, OCCURRENCE);
            // Neighbouring reaches behave alike, so sharing what is seen shortens the learning.
            for neighbour in [reach.wrapping_sub(1), reach + 1] {
                if let Some(table) = tables.get_mut(neighbour) {
                    table.learn(size, OCCURRENCE / 2);
                }
            }
        }
    }
}
