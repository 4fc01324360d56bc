//! Tries moves along the arc against the prediction, and finds the one that costs least.

use super::{
    cost,
    prediction::{Prediction, INTERVALS},
    servo::{Servo, ServoLimits},
};
use crate::{
    camera::{
        framing::{ArcAngles, Home},
        settings::{RigSettings, Tracking},
        tuning,
    },
    geometry::{CollisionWorld, Vec3},
};

/// A goal on the arc, and how briskly to go there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ArcMove {
    pub goal: ArcAngles,
    limits: ServoLimits,
}

impl ArcMove {
    pub fn calm(goal: ArcAngles) -> Self {
        Self::new(goal, tuning::CALM_ACCELERATION, tuning::CALM_RATE)
    }

    fn quick(goal: ArcAngles) -> Self {
        Self::new(goal, tuning::QUICK_ACCELERATION, tuning::QUICK_RATE)
    }

    /// At the designer's rate for coming back.
    pub fn homeward(goal: ArcAngles, settings: &RigSettings) -> Self {
        let acceleration = (tuning::RETURN_ACCELERATION_PER_RATE * settings.return_rate)
            .clamp(tuning::MIN_RETURN_ACCELERATION, tuning::QUICK_ACCELERATION);
        Self::new(goal, acceleration, settings.return_rate)
    }

    fn new(goal: ArcAngles, acceleration: f32, rate: f32) -> Self {
        let limits = ServoLimits {
            acceleration,
            rate,
            max_speed: f32::INFINITY,
        };
        Self { goal, limits }
    }
}

impl Default for ArcMove {
    fn default() -> Self {
        Self::calm(ArcAngles::HOME)
    }
}

/// The camera's place on the arc, with its speed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ArcServo {
    pub lift: Servo,
    swing: Servo,
    catch_up: Servo,
}

impl ArcServo {
    pub fn resting_at(angles: ArcAngles) -> Self {
        Self {
            lift: Servo::resting_at(angles.lift),
            swing: Servo::resting_at(angles.swing),
            catch_up: Servo::resting_at(angles.catch_up),
        }
    }

    pub fn angles(&self) -> ArcAngles {
        ArcAngles {
            lift: self.lift.value,
            swing: self.swing.value,
            catch_up: self.catch_up.value,
        }
    }

    /// Goes on for `dt` seconds, in substeps of about `step` seconds.
    pub fn advance(&mut self, arc_move: &ArcMove, dt: f32, step: f32) {
        let ArcMove { goal, limits } = *arc_move;
        self.lift.advance(goal.lift, limits, dt, step);
        self.swing.advance(goal.swing, limits, dt, step);
        self.catch_up.advance(goal.catch_up, limits, dt, step);
    }
}

/// A move, and what is expected to come of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoredMove {
    pub arc_move: ArcMove,
    cost: f32,
    /// The part of the cost that obstacles cause.
    pub obstruction: f32,
    /// The length that is clear all through each interval; infinite if the whole arm is.
    pub clear_lengths: [f32; INTERVALS],
}

/// Where the camera is as a move begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveStart {
    pub servo: ArcServo,
    pub length: f32,
}

/// One tick's search.
pub(super) struct Search<'a> {
    pub world: &'a mut dyn CollisionWorld,
    pub prediction: &'a Prediction,
    pub settings: &'a RigSettings,
    /// With `None`, each goal is scored as if the camera were already there.
    pub start: Option<MoveStart>,
}

impl Search<'_> {
    pub fn score(&mut self, arc_move: ArcMove) -> ScoredMove {
        self.score_below(arc_move, f32::INFINITY)
    }

    /// The best place to be, whatever the way there. It is `held` unless another is clearly better.
    pub fn best_resting_place(&mut self, held: ArcAngles) -> ScoredMove {
        let start = self.start.take();
        let staying = self.score(ArcMove::calm(held));
        let best = self.improve(staying, 2.0 * tuning::SEARCH_PRECISION);
        self.start = start;
        best
    }

    /// The best move, which is `present` unless another is clearly better. The goal is found to
    /// within `precision` radians.
    pub fn improve(&mut self, present: ScoredMove, precision: f32) -> ScoredMove {
        let settings = self.settings;
        if settings.tracking == Tracking::Slide {
            return present;
        }
        let home = self.prediction.now().home;
        let held = present.arc_move.goal;
        let mut best = present;
        best.cost -= self.worthwhile_gain(&present);

        // A small change comes first, or a coarse place far off would beat one that is nearly right.
        self.refine(&mut best, precision);
        let nearby = best.arc_move;
        let goals = || tried_angles(home, settings, held);
        for goal in goals() {
            self.consider(ArcMove::calm(goal), &mut best);
        }
        if self.start.is_some() && best.obstruction > 0.0 {
            for goal in goals().chain([held]) {
                self.consider(ArcMove::quick(goal), &mut best);
            }
        }
        if best.arc_move != nearby {
            self.refine(&mut best, precision);
        }
        if best.arc_move == present.arc_move {
            present
        } else {
            best
        }
    }

    /// How much less than `present` another move must cost.
    fn worthwhile_gain(&self, present: &ScoredMove) -> f32 {
        let has_arrived = self.start.is_some_and(|start| {
            start.servo.angles().angle_to(present.arc_move.goal) < tuning::ARRIVED
        });
        let enough = if has_arrived && self.prediction.is_still() {
            tuning::WORTHWHILE_GAIN_AT_REST
        } else {
            tuning::WORTHWHILE_GAIN
        };
        (tuning::WORTHWHILE_FRACTION * present.cost).min(enough)
    }

    /// A pattern search: tries a step each way along each angle, and halves the step.
    fn refine(&mut self, best: &mut ScoredMove, precision: f32) {
        let home = self.prediction.now().home;
        let mut step = tuning::FIRST_REFINEMENT;
        while step >= precision {
            let around = best.arc_move.goal;
            let limits = best.arc_move.limits.at_least(ArcMove::default().limits);
            let axes = if step > tuning::MIN_CATCH_UP_REFINEMENT {
                3
            } else {
                2
            };
            let changes = (0..axes).flat_map(|axis| [-step, step].map(|it| Vec3::ith(axis, it)));
            for change in changes {
                let goal = ArcAngles {
                    lift: around.lift + change.x,
                    swing: around.swing + change.y,
                    catch_up: around.catch_up + change.z,
                };
                let goal = goal.within_limits(home, self.settings);
                if goal != around {
                    self.consider(ArcMove { goal, limits }, best);
                }
            }
            step /= 2.0;
        }
    }

    fn consider(&mut self, arc_move: ArcMove, best: &mut ScoredMove) {
        let scored = self.score_below(arc_move, best.cost);
        if scored.cost < best.cost {
            *best = scored;
        }
    }

    /// Stops once the cost has reached `bound`, as it soon does for most moves. The view is scored
    /// first, since that needs no casts.
    fn score_below(&mut self, arc_move: ArcMove, bound: f32) -> ScoredMove {
        let prediction = self.prediction;
        let MoveStart { mut servo, length } = self.start.unwrap_or(MoveStart {
            servo: ArcServo::resting_at(arc_move.goal),
            length: 0.0,
        });
        let mut scored = ScoredMove {
            arc_move,
            cost: self.cost_of_moving(&arc_move),
            obstruction: 0.0,
            clear_lengths: [f32::INFINITY; INTERVALS],
        };
        let mut ends = [prediction.now().end(servo.angles()); INTERVALS + 1];
        for interval in 0..INTERVALS {
            let duration = prediction.duration(interval);
            servo.advance(&arc_move, duration, tuning::FORESEEN_SERVO_STEP);
            ends[interval + 1] = prediction.arms[interval + 1].end(servo.angles());
            let of_angles = cost::of_angles(servo.angles(), prediction.speed_away);
            scored.cost += self.weight(interval) * of_angles;
            if scored.cost >= bound {
                return scored;
            }
        }
        self.score_obstacles(&mut scored, &ends, length, bound);
        scored
    }

    /// A cut shows no motion, but its swing surprises the player as much as any.
    fn cost_of_moving(&self, arc_move: &ArcMove) -> f32 {
        let goal = arc_move.goal;
        let sideways = self.prediction.sideways;
        let Some(from) = self.start.map(|start| start.servo.angles()) else {
            return cost::of_surprise(0.0, goal.swing, sideways);
        };
        let mut cost = cost::of_move(from, goal);
        if arc_move.limits.acceleration > tuning::CALM_ACCELERATION {
            cost *= tuning::QUICK_COST;
        }
        if self.prediction.is_still() {
            cost *= tuning::AT_REST_COST;
        }
        cost + cost::of_surprise(from.swing, goal.swing, sideways)
    }

    /// Adds the cost of the obstacles that the arm meets as its end passes through `ends`.
    fn score_obstacles(
        &mut self,
        scored: &mut ScoredMove,
        ends: &[Vec3; INTERVALS + 1],
        start_length: f32,
        bound: f32,
    ) {
        let prediction = self.prediction;
        for interval in 0..INTERVALS {
            let span = [ends[interval], ends[interval + 1]];
            let clear = prediction.clear_fraction(self.world, interval, span);
            if clear >= 1.0 {
                continue;
            }
            let arm = &prediction.arms[interval + 1];
            let clear_length = clear * arm.length.min(prediction.arms[interval].length);
            scored.clear_lengths[interval] = clear_length;

            let seconds = prediction.seconds[interval];
            let of_rush = cost::of_rush(arm, start_length - clear_length, seconds, self.settings);
            let of_length = cost::of_length(arm, clear * arm.length, self.settings);
            let weight = prediction.likelihood[interval] * self.weight(interval);
            // Rushes are summed, so that a certain one does not hide one that can be avoided.
            scored.obstruction += weight * (of_length + of_rush / self.weight(1));
            if scored.cost + scored.obstruction >= bound {
                break;
            }
        }
        scored.cost += scored.obstruction;
    }

    /// How much an interval counts, in discounted seconds.
    fn weight(&self, interval: usize) -> f32 {
        let mut seconds = self.prediction.duration(interval);
        if interval + 1 == INTERVALS {
            seconds += tuning::AFTERWARDS_TIME;
        }
        seconds / (1.0 + tuning::DISCOUNT_RATE * self.prediction.seconds[interval])
    }
}

/// The lifts of the places that are tried, from home to the top of the climb.
pub(super) fn arc_lifts(
    home: Home,
    settings: &RigSettings,
    places: usize,
) -> impl Iterator<Item = f32> {
    let places = places.clamp(*RigSettings::PLACES.start(), *RigSettings::PLACES.end());
    let max_lift = home.max_lift(settings);
    (0..places).map(move |index| max_lift * index as f32 / (places - 1) as f32)
}

/// Up the arc and below home, with and without the lag; and to either side, both at home's height
/// and at that of `held`.
fn tried_angles(
    home: Home,
    settings: &RigSettings,
    held: ArcAngles,
) -> impl Iterator<Item = ArcAngles> {
    let below = [home.level_lift() / 2.0, home.level_lift(), home.min_lift()];
    let lifts = arc_lifts(home, settings, settings.places).chain(below);
    let on_arc = lifts.flat_map(|lift| {
        [0.0, tuning::FULL_CATCH_UP].map(|catch_up| ArcAngles {
            catch_up,
            ..ArcAngles::lifted(lift)
        })
    });
    let swings = tuning::TRIED_SWINGS.map(|fraction| fraction * settings.max_swing);
    let swings = swings.into_iter().filter(|swing| *swing != 0.0);
    let sideways = swings.flat_map(move |swing| {
        let held_lift = Some(held.lift).filter(|lift| *lift != 0.0);
        std::iter::once(0.0)
            .chain(held_lift)
            .map(move |lift| ArcAngles {
                swing,
                ..ArcAngles::lifted(lift)
            })
    });
    on_arc.chain(sideways)
}
