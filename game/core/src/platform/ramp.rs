//! Easing from one standstill to the next.

/// Maps the time since a run began to progress, which is measured in seconds at full speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ramp {
    total: f64,
    ease_in: f64,
    ease_out: f64,
}

impl Ramp {
    /// A run too short for its easing has less of it, so that it just reaches full speed.
    pub fn new(total: f64, ease_in: f64, ease_out: f64) -> Self {
        let lost = (ease_in + ease_out) / 2.0;
        let scale = if lost > total { total / lost } else { 1.0 };
        Self {
            total,
            ease_in: ease_in * scale,
            ease_out: ease_out * scale,
        }
    }

    pub fn duration(&self) -> f64 {
        self.total + (self.ease_in + self.ease_out) / 2.0
    }

    pub fn progress(&self, time: f64) -> f64 {
        let left = self.duration() - time;
        if left <= 0.0 {
            self.total
        } else if time <= 0.0 {
            0.0
        } else if time < self.ease_in {
            covered(time, self.ease_in)
        } else if left < self.ease_out {
            self.total - covered(left, self.ease_out)
        } else {
            time - self.ease_in / 2.0
        }
    }

    /// The inverse of `progress`.
    pub fn time(&self, progress: f64) -> f64 {
        let left = self.total - progress;
        if left <= 0.0 {
            self.duration()
        } else if progress <= 0.0 {
            0.0
        } else if progress < self.ease_in / 2.0 {
            time_to_cover(progress, self.ease_in)
        } else if left < self.ease_out / 2.0 {
            self.duration() - time_to_cover(left, self.ease_out)
        } else {
            progress + self.ease_in / 2.0
        }
    }
}

/// The integral of a speed that rises by smoothstep, so that acceleration has no step either.
fn covered(time: f64, ease: f64) -> f64 {
    let share = time / ease;
    ease * share * share * share * (1.0 - share / 2.0)
}

/// The inverse of [`covered`], by bisection.
fn time_to_cover(progress: f64, ease: f64) -> f64 {
    let mut early = 0.0;
    let mut late = ease;
    for _ in 0..48 {
        let middle = (early + late) / 2.0;
        if covered(middle, ease) < progress {
            early = middle;
        } else {
            late = middle;
        }
    }
    late
}
