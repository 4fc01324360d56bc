//! Finds the length of a tick from a recording's first samples. A wrong answer costs only bytes.

use crate::ghost::time::{Nanos, SHORTEST_TICK, SNAP};

pub(super) const SAMPLES_NEEDED: usize = 16;
const SECOND: Nanos = 1_000_000_000;

/// The longest time of which most gaps are multiples, even if ticks are skipped or times are
/// rounded to milliseconds; failing that, the usual gap.
pub(super) fn estimate(times: &[Nanos]) -> Nanos {
    let mut gaps: Vec<Nanos> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_unstable();
    let usual = gaps.get(gaps.len() / 2).copied().unwrap_or(SECOND);
    let fits = |tick: &Nanos| {
        let off_grid = |gap: &&Nanos| ((**gap + tick / 2) % tick - tick / 2).abs() > SNAP / 2;
        gaps.iter().filter(off_grid).count() <= gaps.len() / 6
    };
    (1..=100)
        .map(|parts| usual / parts)
        .take_while(|&tick| tick >= SHORTEST_TICK)
        .map(whole_rate)
        .find(fits)
        .unwrap_or(usual)
}

/// The tick of a whole number of hertz, if one is close. It is rounded down, so that 60 ticks of
/// 60 Hz fit in a cycle of one second.
fn whole_rate(tick: Nanos) -> Nanos {
    let rate = ((SECOND + tick / 2) / tick).max(1);
    if (SECOND / rate - tick).abs() <= SNAP / 2 {
        SECOND / rate
    } else {
        tick
    }
}
