//! Tries moves along the arc against the prediction, and finds the one that costs least.

use super::{
    arm::{ArcAngles, Home},
    cost,
    ease::{Glide, Pace},
    prediction::{Prediction, INTERVALS},
    surroundings::Surroundings,
    tuning::{Tracking, Tuning},
    vector::Vec3,
};

/// Accelerations along the arc, in radians a second squared.
const CALM_ACCELERATION: f32 = 6.0;
const QUICK_ACCELERATION: f32 = 17.0;
/// The cost of each radian of a move, at the calm acceleration.
const EFFORT: f32 = 0.05;
/// The rate at which the future counts for less, since it may not happen.
const DISCOUNT: f32 = 4.0;
/// How many seconds the place where a move ends counts for.
const AFTERWARDS: f32 = 0.03;
/// How fast the camera is taken to regain distance, in home distances a second.
const RECOVERY: f32 = 1.5;
/// Another move has to be better by this share or by this much, or the camera would waver between
/// equals.
const WORTHWHILE: f32 = 0.03;
const ALWAYS_WORTHWHILE: f32 = 0.004;
/// The same once the target and the camera are at rest, when the least move shows.
const WORTHWHILE_AT_REST: f32 = 0.016;
/// A camera this near to its goal, in radians, has arrived.
const ARRIVED: f32 = 0.005;

/// A goal on the arc, and how briskly to go there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ArcMove {
    pub goal: ArcAngles,
    pub pace: Pace,
}

impl ArcMove {
    pub fn calm(goal: ArcAngles) -> Self {
        Self::at(goal, CALM_ACCELERATION, 14.0)
    }

    fn quick(goal: ArcAngles) -> Self {
        Self::at(goal, QUICK_ACCELERATION, 25.0)
    }

    /// At the designer's rate for coming back.
    pub fn homeward(goal: ArcAngles, tuning: &Tuning) -> Self {
        let rate = tuning.return_rate;
        Self::at(goal, (1.3 * rate).clamp(2.0, QUICK_ACCELERATION), rate)
    }

    fn at(goal: ArcAngles, acceleration: f32, rate: f32) -> Self {
        let pace = Pace {
            acceleration,
            rate,
            most_speed: f32::INFINITY,
        };
        Self { goal, pace }
    }
}

impl Default for ArcMove {
    fn default() -> Self {
        Self::calm(ArcAngles::default())
    }
}

/// The camera's place on the arc, with its speed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ArcGlide {
    pub lift: Glide,
    swing: Glide,
    catch_up: Glide,
}

impl ArcGlide {
    pub fn resting_at(angles: ArcAngles) -> Self {
        Self {
            lift: Glide::resting_at(angles.lift),
            swing: Glide::resting_at(angles.swing),
            catch_up: Glide::resting_at(angles.catch_up),
        }
    }

    pub fn angles(&self) -> ArcAngles {
        ArcAngles {
            lift: self.lift.value,
            swing: self.swing.value,
            catch_up: self.catch_up.value,
        }
    }

    /// Goes on for `seconds`, in steps of about `step` seconds.
    pub fn advance(&mut self, towards: &ArcMove, seconds: f32, step: f32) {
        let ArcMove { goal, pace } = *towards;
        self.lift.advance(goal.lift, pace, seconds, step);
        self.swing.advance(goal.swing, pace, seconds, step);
        self.catch_up.advance(goal.catch_up, pace, seconds, step);
    }
}

/// A move, and what is expected to come of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoredMove {
    pub arc_move: ArcMove,
    pub cost: f32,
    /// The part of the cost that obstacles cause.
    pub obstruction: f32,
    /// The length that is clear all through each interval; infinite if the whole arm is.
    pub lengths: [f32; INTERVALS],
}

/// One tick's search.
pub(super) struct Planner<'a> {
    pub world: &'a mut dyn Surroundings,
    pub prediction: &'a Prediction,
    pub tuning: &'a Tuning,
    /// The camera's place on the arc, and its distance. With `None`, each goal is judged as if
    /// the camera were already there.
    pub start: Option<(ArcGlide, f32)>,
}

impl Planner<'_> {
    pub fn judge(&mut self, arc_move: ArcMove) -> ScoredMove {
        self.judge_below(arc_move, f32::INFINITY)
    }

    /// The best move, which is `present` unless another is clearly better. The goal is found to
    /// within `precision` radians.
    pub fn improve(&mut self, present: ScoredMove, precision: f32) -> ScoredMove {
        let (home, tuning) = (self.prediction.now().home, self.tuning);
        if tuning.tracking == Tracking::Slide {
            return present;
        }
        let mut best = present;
        let held = present.arc_move.goal;
        let has_arrived = |(glide, _): (ArcGlide, f32)| glide.angles().angle_to(held) < ARRIVED;
        let enough = match self.prediction.is_still() && self.start.is_some_and(has_arrived) {
            true => WORTHWHILE_AT_REST,
            false => ALWAYS_WORTHWHILE,
        };
        best.cost -= (WORTHWHILE * best.cost).min(enough);
        // The best place is often just short of a steep one, between two of those on the arc.
        let highest_good = ArcAngles::lifted(self.prediction.view.good_pitch - home.pitch);
        let goals =
            || tried_angles(home, tuning, held).chain([highest_good.within_limits(home, tuning)]);
        for goal in goals() {
            self.consider(ArcMove::calm(goal), &mut best);
        }
        if self.start.is_some() && best.obstruction > 0.0 {
            for goal in goals().chain([held]) {
                self.consider(ArcMove::quick(goal), &mut best);
            }
        }
        let mut step = 0.15;
        while step >= precision {
            let around = best.arc_move;
            let pace = around.pace.at_least(ArcMove::default().pace);
            for change in [Vec3::x(), Vec3::y(), Vec3::z()]
                .into_iter()
                .flat_map(|way| [-way * step, way * step])
            {
                let goal = ArcAngles {
                    lift: around.goal.lift + change.x,
                    swing: around.goal.swing + change.y,
                    catch_up: around.goal.catch_up + if step > 0.05 { change.z } else { 0.0 },
                };
                let goal = goal.within_limits(home, tuning);
                if goal != around.goal {
                    self.consider(ArcMove { goal, pace }, &mut best);
                }
            }
            step /= 2.0;
        }
        if best.arc_move == present.arc_move {
            present
        } else {
            best
        }
    }

    fn consider(&mut self, arc_move: ArcMove, best: &mut ScoredMove) {
        let plan = self.judge_below(arc_move, best.cost);
        if plan.cost < best.cost {
            *best = plan;
        }
    }

    /// Stops casting once the cost has reached `bound`, as it soon does for most moves.
    fn judge_below(&mut self, arc_move: ArcMove, bound: f32) -> ScoredMove {
        /// Fine enough to foresee a glide by.
        const STEP_SECONDS: f32 = 1.0 / 24.0;
        let (prediction, tuning) = (self.prediction, self.tuning);
        let Prediction { arms, seconds, .. } = prediction;
        let goal = arc_move.goal;
        let (mut glide, start_length) = self.start.unwrap_or((ArcGlide::resting_at(goal), 0.0));
        let weight = |index: usize| {
            let last = if index + 1 == INTERVALS {
                AFTERWARDS
            } else {
                0.0
            };
            (seconds[index + 1] - seconds[index] + last) / (1.0 + DISCOUNT * seconds[index])
        };
        let briskness = (arc_move.pace.acceleration / CALM_ACCELERATION).sqrt();
        let mut plan = ScoredMove {
            arc_move,
            cost: EFFORT * briskness * goal.angle_to(glide.angles()),
            obstruction: 0.0,
            lengths: [f32::INFINITY; INTERVALS],
        };
        let mut ends = [arms[0].end(glide.angles()); INTERVALS + 1];
        for index in 0..INTERVALS {
            glide.advance(&arc_move, seconds[index + 1] - seconds[index], STEP_SECONDS);
            let arm = &arms[index + 1];
            ends[index + 1] = arm.end(glide.angles());
            plan.cost += weight(index)
                * prediction
                    .view
                    .of_angles(arm, glide.angles(), ends[index + 1]);
            if plan.cost >= bound {
                return plan;
            }
        }
        let (mut length, mut rush) = (f32::INFINITY, 0.0f32);
        for index in 0..INTERVALS {
            let arm = &arms[index + 1];
            let likely_weight = prediction.likelihood[index] * weight(index);
            let reach = prediction.reach(self.world, index, [ends[index], ends[index + 1]]);
            length += RECOVERY * arm.home.distance * (seconds[index + 1] - seconds[index]);
            if reach < 1.0 {
                plan.lengths[index] = reach * arm.length.min(arms[index].length);
                length = length.min(reach * arm.length);
                let closer_by = start_length - plan.lengths[index];
                let needed = cost::of_rush(arm, closer_by, seconds[index], tuning);
                // Summed, so that a rush which is certain does not hide one that can be avoided.
                rush += needed * likely_weight / weight(1);
            }
            if length < arm.length {
                plan.obstruction += likely_weight * cost::of_length(arm, length, tuning);
            }
            if plan.cost + plan.obstruction + rush >= bound {
                break;
            }
        }
        plan.obstruction += rush;
        plan.cost += plan.obstruction;
        plan
    }
}

/// The lifts of the places that are tried, from home to the top of the climb.
pub(super) fn arc_lifts(home: Home, tuning: &Tuning, places: usize) -> impl Iterator<Item = f32> {
    let places = places.clamp(*Tuning::PLACES.start(), *Tuning::PLACES.end());
    let highest = home.highest_lift(tuning);
    (0..places).map(move |index| highest * index as f32 / (places - 1) as f32)
}

/// Up the arc, below home, and to either side both at home's height and at that of `held`.
fn tried_angles(home: Home, tuning: &Tuning, held: ArcAngles) -> impl Iterator<Item = ArcAngles> {
    let below = [
        home.level_lift() / 2.0,
        home.level_lift(),
        home.bottom_lift(),
    ];
    let lifts = arc_lifts(home, tuning, tuning.places).chain(below);
    let max_swing = tuning.max_swing;
    let swings = [0.33, -0.33, 0.67, -0.67, 1.0, -1.0].map(|share| share * max_swing);
    let sideways = swings.into_iter().filter(|swing| *swing != 0.0);
    let sideways = sideways.flat_map(move |swing| {
        let lifts = [0.0]
            .into_iter()
            .chain((held.lift != 0.0).then_some(held.lift));
        lifts.map(move |lift| ArcAngles {
            swing,
            ..ArcAngles::lifted(lift)
        })
    });
    let either = |lift: f32| {
        [0.0, ArcAngles::CAUGHT_UP].map(|catch_up| ArcAngles {
            catch_up,
            ..ArcAngles::lifted(lift)
        })
    };
    lifts.flat_map(either).chain(sideways)
}
