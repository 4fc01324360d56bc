//! Finds the best place on the arc.

use super::{
    arm::{ArcAngles, Home},
    prediction::Prediction,
    surroundings::Surroundings,
    tuning::Tuning,
};

/// How long before a squeeze the camera starts to come closer.
pub(super) const SQUEEZE_SECONDS: f32 = 0.4;
const FULL: f32 = f32::INFINITY;
const MOST_RUNGS: usize = *Tuning::PLACES.end() + 5;

/// The lifts that are tried, best first: up the arc, then below home.
pub(super) fn tried_lifts(home: Home, places: usize) -> impl Iterator<Item = f32> {
    let level = home.level_lift();
    let below = [level / 2.0, level, home.bottom_lift()];
    arc_lifts(home, places).chain(below.into_iter().filter(|lift| *lift < 0.0))
}

pub(super) fn arc_lifts(home: Home, places: usize) -> impl Iterator<Item = f32> {
    let places = places.clamp(*Tuning::PLACES.start(), *Tuning::PLACES.end());
    (0..places).map(move |index| home.top_lift() * index as f32 / (places - 1) as f32)
}

/// Narrows the gap between a value that `passes` and one that does not; returns one that passes.
pub(super) fn bisect(mut good: f32, mut bad: f32, mut passes: impl FnMut(f32) -> bool) -> f32 {
    /// A centimetre at six metres, whether the value is an angle or a share of the distance.
    const FINE: f32 = 0.0015;
    for _ in 0..12 {
        if (good - bad).abs() < FINE {
            break;
        }
        let middle = (good + bad) / 2.0;
        *(if passes(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}

#[derive(Clone, Copy, Debug, Default)]
struct Rung {
    lift: f32,
    clear_for: f32,
}

impl Rung {
    fn is_clear(&self) -> bool {
        self.clear_for > 0.0
    }

    /// Lower is better: any place on the arc comes before any place below home.
    fn rank(&self) -> f32 {
        if self.lift >= 0.0 {
            self.lift
        } else {
            10.0 - self.lift
        }
    }
}

/// Where the search sends the camera.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub lift: f32,
    /// The share of its distance that the camera can keep there.
    pub reach: f32,
}

/// One tick's search, at one swing.
pub(super) struct ArcSearch<'a, World> {
    pub world: &'a mut World,
    pub prediction: &'a Prediction,
    pub swing: f32,
    pub places: usize,
}

impl<World: Surroundings> ArcSearch<'_, World> {
    /// `current` is the camera's lift, or `None` if it may cut to any place. `held` is the last
    /// choice, which wins a tie.
    pub fn choose(&mut self, current: Option<f32>, held: f32) -> Choice {
        let mut ladder = [Rung::default(); MOST_RUNGS];
        let lifts = tried_lifts(self.prediction.now.home, self.places)
            .chain(current)
            .chain([held]);
        let mut count = 0;
        for lift in lifts {
            if ladder[..count].iter().all(|rung| rung.lift != lift) {
                let clear_for = self.clear_for(lift);
                ladder[count] = Rung { lift, clear_for };
                count += 1;
            }
        }
        let ladder = &mut ladder[..count];
        ladder.sort_unstable_by(|a, b| a.lift.total_cmp(&b.lift));
        let within_reach = current.map_or(&*ladder, |lift| reachable(ladder, lift));

        let lasting = within_reach.iter().filter(|rung| rung.clear_for >= 1.0);
        if let Some(best) = lasting.min_by(|a, b| a.rank().total_cmp(&b.rank())) {
            let lift = self.refine(best.lift, ladder);
            return Choice { lift, reach: 1.0 };
        }
        let merit = |rung: &&Rung| {
            let bonus = if rung.lift == held { 0.1 } else { 0.0 };
            rung.clear_for + bonus - 0.002 * rung.rank()
        };
        let clear = within_reach.iter().filter(|rung| rung.is_clear());
        let Some(longest) = clear.max_by(|a, b| merit(a).total_cmp(&merit(b))) else {
            return self.roomiest(held, 0.0);
        };
        let is_distant = longest.clear_for > self.prediction.share_of(SQUEEZE_SECONDS);
        let just_after = (longest.clear_for + self.prediction.share_of(0.1)).min(1.0);
        if is_distant
            || ladder
                .iter()
                .any(|rung| self.reach(rung.lift, just_after) >= 1.0)
        {
            return Choice {
                lift: longest.lift,
                reach: 1.0,
            };
        }
        self.roomiest(held, just_after)
    }

    pub fn clear_for(&mut self, lift: f32) -> f32 {
        self.prediction
            .clear_for(self.world, self.place(lift), FULL)
    }

    /// Moves a lasting lift as near to home as it can go.
    fn refine(&mut self, lift: f32, ladder: &[Rung]) -> f32 {
        let lifts = ladder.iter().map(|rung| rung.lift);
        let towards_home = lifts.filter(|other| other * lift >= 0.0 && other.abs() < lift.abs());
        match towards_home.max_by(|a, b| a.abs().total_cmp(&b.abs())) {
            Some(failed) => bisect(lift, failed, |between| self.clear_for(between) >= 1.0),
            None => lift,
        }
    }

    /// The lift at which the camera can be furthest away, at `share` of the prediction.
    fn roomiest(&mut self, held: f32, share: f32) -> Choice {
        /// A move has to gain this much, or a flat optimum would have the camera wander.
        const WORTHWHILE: f32 = 1.03;
        let home = self.prediction.now.home;
        let mut best = (0.0, -1.0);
        for lift in tried_lifts(home, self.places) {
            let reach = self.reach(lift, share);
            if reach > best.1 * WORTHWHILE {
                best = (lift, reach);
            }
        }
        let mut step = 0.15;
        for _ in 0..5 {
            for lift in [best.0 - step, best.0 + step] {
                let lift = lift.clamp(home.bottom_lift(), home.top_lift());
                let reach = self.reach(lift, share);
                if reach > best.1 * 1.002 {
                    best = (lift, reach);
                }
            }
            step /= 2.0;
        }
        let staying = self.reach(held, share);
        let (lift, reach) = if staying * WORTHWHILE >= best.1 && best.1 < 1.0 {
            (held, staying)
        } else {
            best
        };
        Choice { lift, reach }
    }

    fn reach(&mut self, lift: f32, share: f32) -> f32 {
        self.prediction.reach(self.world, self.place(lift), share)
    }

    fn place(&self, lift: f32) -> ArcAngles {
        ArcAngles {
            lift,
            swing: self.swing,
        }
    }
}

/// The unbroken run of clear rungs nearest to `lift`: those that the camera can get to without
/// passing behind something.
fn reachable(ladder: &[Rung], lift: f32) -> &[Rung] {
    let gap = |run: &&[Rung]| {
        let gaps = run.iter().map(|rung| (rung.lift - lift).abs());
        gaps.fold(f32::INFINITY, f32::min)
    };
    let runs = ladder.split(|rung| !rung.is_clear());
    runs.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(&[])
}

/// The least swing that clears an obstacle, if that is less than the climb would be. Only the
/// `side` that the camera is already on is tried, since the way to the other is blocked.
pub(super) fn least_swing(
    world: &mut impl Surroundings,
    prediction: &Prediction,
    side: f32,
    max_swing: f32,
) -> f32 {
    const STEPS: usize = 6;
    let mut lasts =
        |lift: f32, swing: f32| prediction.clear_for(world, ArcAngles { lift, swing }, FULL) >= 1.0;
    let step = max_swing / STEPS as f32;
    for angle in (0..=STEPS).map(|index| index as f32 * step) {
        if lasts(angle, 0.0) {
            break;
        }
        for sign in [1.0, -1.0] {
            if angle > 0.0 && sign * side >= 0.0 && lasts(0.0, sign * angle) {
                return bisect(sign * angle, sign * (angle - step), |swing| {
                    lasts(0.0, swing)
                });
            }
        }
    }
    0.0
}
