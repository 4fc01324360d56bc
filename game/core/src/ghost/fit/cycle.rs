//! With the tolerance off: one sample a cycle, stored in full.

use super::sample::{write_in_full, Sample};
use crate::ghost::format::KeyWriter;
use crate::ghost::time::{Nanos, SHORTEST_TICK, SNAP};
use crate::ghost::track::{Quantity, Vector};

#[derive(Clone, Debug)]
pub(super) struct EveryCycle<Q: Quantity> {
    cycle: Nanos,
    /// When the next cycle's sample is due.
    due: Nanos,
    last: Option<Sample<Q>>,
}

impl<Q: Quantity> EveryCycle<Q> {
    pub fn new(cycle: Nanos) -> Self {
        Self {
            cycle,
            due: 0,
            last: None,
        }
    }

    pub fn push(&mut self, sample: Sample<Q>, writer: &mut KeyWriter<Q>) {
        match self.last {
            Some(last) if !sample.cut && sample.time - last.time < self.cycle - SNAP => {
                if sample.time > self.due + self.drift_margin(self.due) {
                    let fraction = (self.due - last.time) as f32 / (sample.time - last.time) as f32;
                    let step = Q::between(last.value, sample.value, Vector::zeros());
                    let value = Q::moved(last.value, step * fraction);
                    self.keep(
                        Sample {
                            time: self.due,
                            value,
                            cut: false,
                        },
                        writer,
                    );
                }
            }
            // The motion across a cut or a long gap is unknown, so both its ends are kept.
            _ => {
                self.flush(writer);
                self.keep(sample, writer);
            }
        }
        self.last = Some(sample);
    }

    /// Keeps the latest sample, unless it is a key already.
    pub fn flush(&mut self, writer: &mut KeyWriter<Q>) {
        if let Some(last) = self
            .last
            .filter(|last| last.time - writer.predictor().key.time > SNAP)
        {
            self.keep(last, writer);
        }
    }

    fn keep(&mut self, sample: Sample<Q>, writer: &mut KeyWriter<Q>) {
        write_in_full(sample, writer);
        let cycles = (sample.time + self.drift_margin(sample.time)) / self.cycle;
        self.due = (cycles + 1) * self.cycle;
    }

    /// A clock that adds up 32-bit ticks drifts by this much. A recording that ends so near to a
    /// cycle's sample gets one key there, not two.
    fn drift_margin(&self, time: Nanos) -> Nanos {
        SHORTEST_TICK + (time / 10_000_000).min(self.cycle / 4)
    }
}
