//! An adaptive frequency table: it codes the commonest whole numbers in the fewest bits.

use super::range::{RangeReader, RangeWriter};

/// Numbers below this have a symbol each. Above it, four symbols share each doubling.
const DIRECT: u64 = 8;
/// What one occurrence adds to a symbol's count.
pub(super) const OCCURRENCE: u32 = 64;
/// Counts are halved beyond this total, so that old statistics fade.
const FULL: u32 = 1 << 15;

/// The symbol for `number`, and how many of its low bits follow as they are.
#[inline]
fn symbol_of(number: u64) -> (usize, u32) {
    if number < DIRECT {
        return (number as usize, 0);
    }
    let bits = number.ilog2() - 2;
    (4 * bits as usize + (number >> bits) as usize, bits)
}

/// The least number with this symbol, and how many low bits follow.
fn first_of(symbol: usize) -> (u64, u32) {
    if symbol < DIRECT as usize {
        return (symbol as u64, 0);
    }
    let bits = symbol as u32 / 4 - 1;
    ((4 + symbol as u64 % 4) << bits, bits)
}

#[derive(Clone, Debug)]
pub(super) struct Table<const SYMBOLS: usize> {
    counts: [u16; SYMBOLS],
    total: u32,
}

impl<const SYMBOLS: usize> Table<SYMBOLS> {
    /// Starts out expecting numbers around or below `typical`, as if it had seen `weight` of them.
    pub fn expecting(typical: u64, weight: u64) -> Self {
        let share_from = |symbol: usize| {
            let whole = weight * u64::from(OCCURRENCE);
            let first = first_of(symbol).0.min(1 << 20);
            whole * typical / (typical + first) * typical / (typical + first)
        };
        Self::with_counts(std::array::from_fn(|symbol| {
            1 + (share_from(symbol) - share_from(symbol + 1)) as u16
        }))
    }

    pub fn with_counts(counts: [u16; SYMBOLS]) -> Self {
        Self {
            counts,
            total: counts.iter().copied().map(u32::from).sum(),
        }
    }

    pub fn learn(&mut self, number: u64, amount: u32) {
        self.counts[symbol_of(number).0] += amount as u16;
        self.total += amount;
        if self.total > FULL {
            *self = Self::with_counts(self.counts.map(|count| count.div_ceil(2)));
        }
    }

    /// About how many bits `write` would spend.
    #[inline]
    pub fn cost(&self, number: u64) -> f32 {
        let (symbol, bits) = symbol_of(number);
        rough_log2(self.total as f32 / f32::from(self.counts[symbol])) + bits as f32
    }

    pub fn write(&self, number: u64, writer: &mut RangeWriter) {
        let (symbol, bits) = symbol_of(number);
        let start = self.counts[..symbol].iter().copied().map(u32::from).sum();
        writer.write(start, self.counts[symbol].into(), self.total);
        writer.write_bits(number, bits);
    }

    pub fn read(&self, reader: &mut RangeReader) -> Option<u64> {
        let place = reader.peek(self.total)?;
        let mut start = 0;
        for (symbol, count) in self.counts.iter().copied().map(u32::from).enumerate() {
            if place < start + count {
                reader.consume(start, count, self.total)?;
                let (first, bits) = first_of(symbol);
                return Some(first + reader.read_bits(bits)?);
            }
            start += count;
        }
        None
    }
}

/// Within 0.01 of the logarithm: a float's exponent, and a parabola through its mantissa.
#[inline]
fn rough_log2(value: f32) -> f32 {
    let bits = value.to_bits();
    let mantissa = (bits & 0x7f_ffff) as f32 / 0x80_0000 as f32;
    (bits >> 23) as f32 - 127.0 + mantissa * (1.346 - 0.346 * mantissa)
}
