//! Turns posture keys into symbols. One routine serves writing and reading, so they cannot disagree.

use super::range::{RangeReader, RangeWriter};
use super::table::{Table, OCCURRENCE};
use crate::ghost::parts::PostureShape;
use crate::ghost::time::Nanos;
use crate::ghost::track::Gap;

/// A table for numbers up to 2^35.
type WideTable = Table<136>;
/// No value of a posture moves by more steps than this.
pub(in crate::ghost) const MAX_MOVE_STEPS: i64 = 1 << 30;
const SIZE_CLASSES: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::ghost) enum PostureKind {
    /// Stores a posture. The amount is its precision.
    New,
    /// Shows what is stored an amount of time before the key.
    Recall,
    /// Plays on through an amount of stored time.
    Repeat,
    #[default]
    Hold,
}

/// What the file stores for one key.
#[derive(Clone, Debug)]
pub(in crate::ghost) struct PostureStep {
    pub kind: PostureKind,
    pub gap: Gap,
    pub cut: bool,
    pub amount: u64,
    /// For a new posture, the steps that each value moves from the key before.
    pub moves: Vec<i64>,
}

impl PostureStep {
    /// A step with no cut and no moves.
    pub fn new(kind: PostureKind, gap: Gap, amount: u64) -> Self {
        Self {
            kind,
            gap,
            cut: false,
            amount,
            moves: Vec::new(),
        }
    }
}

/// A writer writes `value` and returns it. A reader ignores it, and returns what it reads.
pub(super) trait Coder {
    fn symbol<const N: usize>(&mut self, table: &Table<N>, value: u64) -> Option<u64>;
    fn bit(&mut self, value: bool) -> Option<bool>;

    fn learned<const N: usize>(&mut self, table: &mut Table<N>, value: u64) -> Option<u64> {
        let value = self.symbol(table, value)?;
        table.learn(value, OCCURRENCE);
        Some(value)
    }
}

impl Coder for RangeWriter {
    fn symbol<const N: usize>(&mut self, table: &Table<N>, value: u64) -> Option<u64> {
        table.write(value, self);
        Some(value)
    }

    fn bit(&mut self, value: bool) -> Option<bool> {
        self.write_bits(value.into(), 1);
        Some(value)
    }
}

impl Coder for RangeReader<'_> {
    fn symbol<const N: usize>(&mut self, table: &Table<N>, _: u64) -> Option<u64> {
        table.read(self)
    }

    fn bit(&mut self, _: bool) -> Option<bool> {
        Some(self.read_bits(1)? == 1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct PostureModel {
    shape: PostureShape,
    /// Indexed by the kind of the key before.
    kinds: [Table<4>; 4],
    cut: Table<2>,
    fine: Table<2>,
    /// Indexed by kind. The last table is for fine gaps.
    gaps: [WideTable; 5],
    /// Indexed by kind.
    amounts: [WideTable; 3],
    /// Indexed by `history`.
    changed: [Table<2>; 16],
    /// Indexed by whether there is a forecast, then by size class.
    residuals: [[WideTable; SIZE_CLASSES]; 2],
    last_kind: PostureKind,
    /// For each property, whether it changed in the last three new postures, and in any before.
    history: Vec<u8>,
    last_moves: Vec<i64>,
    /// A running mean of each value's residuals, in sixteenths.
    usual_sizes: Vec<u64>,
    /// The gap and the precision of the key before, if its moves forecast the next.
    momentum: Option<(Nanos, u64)>,
}

impl PostureModel {
    pub fn new(shape: PostureShape) -> Self {
        use std::array::from_fn;
        Self {
            shape,
            kinds: from_fn(|_| Table::with_counts([32; 4])),
            cut: Table::with_counts([128, 16]),
            fine: Table::with_counts([128, 16]),
            gaps: from_fn(|_| Table::with_counts([2; 136])),
            amounts: from_fn(|_| Table::with_counts([2; 136])),
            changed: from_fn(|_| Table::with_counts([32; 2])),
            residuals: from_fn(|_| from_fn(|class| Table::expecting(1 + (1 << class) / 16, 4))),
            last_kind: PostureKind::Hold,
            history: vec![0; shape.properties().count()],
            last_moves: vec![0; shape.values()],
            usual_sizes: vec![0; shape.values()],
            momentum: None,
        }
    }

    /// Writes `step`, or reads into it. `span` turns a gap into a time.
    pub fn code(
        &mut self,
        coder: &mut impl Coder,
        step: &mut PostureStep,
        is_first: bool,
        span: impl Fn(Gap) -> Nanos,
    ) -> Option<()> {
        use PostureKind::*;
        let kinds = &mut self.kinds[self.last_kind as usize];
        let kind = coder.learned(kinds, step.kind as u64)? as usize;
        step.kind = [New, Recall, Repeat, Hold][kind];
        step.gap.fine = coder.learned(&mut self.fine, step.gap.fine.into())? == 1;
        let gaps = &mut self.gaps[if step.gap.fine { 4 } else { kind }];
        step.gap.count = coder.learned(gaps, step.gap.count)?;
        if let Some(amounts) = self.amounts.get_mut(kind) {
            step.amount = coder.learned(amounts, step.amount)?;
        }
        self.last_kind = step.kind;
        let momentum = self.momentum.take();
        if step.kind != New {
            return Some(());
        }
        step.cut = coder.learned(&mut self.cut, step.cut.into())? == 1;
        let span = span(step.gap);
        // The ratio, in 256ths, scales the last moves to this key's time and steps.
        let ratio = momentum.filter(|_| !step.cut).map(|(before, precision)| {
            let now = 256 * span as u128 * u128::from(step.amount);
            (now / (before as u128 * u128::from(precision)).max(1)).min(512) as i64
        });
        step.moves.resize(self.shape.values(), 0);
        self.code_moves(coder, &mut step.moves, ratio)?;
        self.momentum = (!step.cut).then_some((span, step.amount));
        if is_first {
            // The first key's moves are from the neutral posture, and say nothing about motion.
            *self = Self::new(self.shape);
        }
        Some(())
    }

    fn code_moves(
        &mut self,
        coder: &mut impl Coder,
        moves: &mut [i64],
        ratio: Option<i64>,
    ) -> Option<()> {
        let tables = &mut self.residuals[usize::from(ratio.is_some())];
        for (property, history) in self.shape.properties().zip(&mut self.history) {
            let changed = moves[property.clone()].iter().any(|&steps| steps != 0);
            let changed =
                coder.learned(&mut self.changed[usize::from(*history)], changed.into())?;
            *history = (*history & 8) | (*history << 1 & 15) | changed as u8;
            if changed == 0 {
                self.last_moves[property].fill(0);
                continue;
            }
            for index in property {
                let forecast = self.last_moves[index] * ratio.unwrap_or(0) / 256;
                let expected = self.usual_sizes[index] + 4 * forecast.unsigned_abs();
                let class = (u64::BITS - expected.leading_zeros()) as usize;
                let table = &mut tables[class.min(SIZE_CLASSES - 1)];
                let residual = moves[index] - forecast;
                let size = coder.learned(table, residual.unsigned_abs())?;
                let is_negative = size != 0 && coder.bit(residual < 0)?;
                let size_with_sign = if is_negative {
                    -(size as i64)
                } else {
                    size as i64
                };
                moves[index] = forecast + size_with_sign;
                if moves[index].abs() > MAX_MOVE_STEPS {
                    return None;
                }
                self.last_moves[index] = moves[index];
                self.usual_sizes[index] = self.usual_sizes[index] / 2 + 8 * size;
            }
        }
        Some(())
    }
}
