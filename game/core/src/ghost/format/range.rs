//! A range coder: it narrows an interval by each symbol's share, and so spends fractions of a bit.

/// The interval is widened by a byte whenever it is narrower than this.
const NARROWEST: u32 = 1 << 24;

#[derive(Clone, Debug)]
pub(super) struct RangeWriter {
    bytes: Vec<u8>,
    low: u32,
    range: u32,
}

impl RangeWriter {
    pub fn new() -> Self {
        Self {
            bytes: Vec::new(),
            low: 0,
            range: u32::MAX,
        }
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// Writes the symbol that owns `start..start + size` of `total`, which is at most 2^16.
    pub fn write(&mut self, start: u32, size: u32, total: u32) {
        let unit = self.range / total;
        let (low, carry) = self.low.overflowing_add(unit * start);
        self.low = low;
        self.range = unit * size;
        if carry {
            for byte in self.bytes.iter_mut().rev() {
                *byte = byte.wrapping_add(1);
                if *byte != 0 {
                    break;
                }
            }
        }
        while self.range < NARROWEST {
            self.bytes.push((self.low >> 24) as u8);
            self.low <<= 8;
            self.range <<= 8;
        }
    }

    /// Writes the lowest `count` bits of `value`, lowest byte first.
    pub fn write_bits(&mut self, value: u64, count: u32) {
        for done in (0..count).step_by(8) {
            let total = 1 << (count - done).min(8);
            self.write((value >> done) as u32 % total, 1, total);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.low.to_be_bytes());
        self.bytes
    }
}

/// Every method gives `None` for bytes that no writer could have made.
pub(super) struct RangeReader<'a> {
    rest: std::slice::Iter<'a, u8>,
    above_low: u32,
    range: u32,
}

impl<'a> RangeReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (first, rest) = bytes.split_first_chunk()?;
        Some(Self {
            rest: rest.iter(),
            above_low: u32::from_be_bytes(*first),
            range: u32::MAX,
        })
    }

    /// Where in `0..total` the next symbol lies.
    pub fn peek(&self, total: u32) -> Option<u32> {
        Some(self.above_low / (self.range / total)).filter(|&place| place < total)
    }

    /// Moves past the symbol that holds the place given by `peek`.
    pub fn consume(&mut self, start: u32, size: u32, total: u32) -> Option<()> {
        let unit = self.range / total;
        self.above_low -= unit * start;
        self.range = unit * size;
        while self.range < NARROWEST {
            self.above_low = self.above_low << 8 | u32::from(*self.rest.next()?);
            self.range <<= 8;
        }
        Some(())
    }

    pub fn read_bits(&mut self, count: u32) -> Option<u64> {
        let mut value = 0;
        for done in (0..count).step_by(8) {
            let total = 1 << (count - done).min(8);
            let part = self.peek(total)?;
            self.consume(part, 1, total)?;
            value |= u64::from(part) << done;
        }
        Some(value)
    }

    /// Whether only padding is left.
    pub fn is_finished(&self) -> bool {
        self.rest.clone().all(|&byte| byte == 0)
    }
}
