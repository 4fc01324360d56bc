//! Keeps a plan, and follows it: away from home in good time, and back slowly.

use super::{
    arm::{ArcAngles, Arm},
    ease::Glide,
    length::ArmLength,
    plan::{ArcGlide, ArcMove, Planner, ScoredMove},
    prediction::Prediction,
    surroundings::Surroundings,
    sweep::RodSweep,
    tuning::Tuning,
    vector::Vec3,
};

/// The plan is checked on every tick. A better one is looked for this often while it is getting
/// worse, and otherwise this often.
const URGENT_SEARCH_SECONDS: f32 = 0.066;
const SEARCH_SECONDS: f32 = 0.249;
/// It is getting worse if its obstruction has grown by this share since the last search.
const WORSENING: f32 = 0.5;
const RETURN_SEARCH_SECONDS: f32 = 0.149;
const USUAL_TICK: f32 = 1.0 / 60.0;
/// How finely goals are found, in radians: on the move, and for a cut.
const PRECISION: f32 = 0.009;
const CUT_PRECISION: f32 = 0.001;
/// A lesser return than this, in radians, is not worth making.
const LEAST_RETURN: f32 = 0.03;
/// How long it waits for a clear way back, before it takes one that brings it closer.
const MOST_STRANDED_SECONDS: f32 = 2.0;

/// From this far above the highest good pitch, in radians, it comes down without waiting.
const TOO_HIGH_TO_HOLD: f32 = 0.12;

#[derive(Clone, Debug, Default)]
pub(super) struct Avoidance {
    glide: ArcGlide,
    arc_move: ArcMove,
    length: ArmLength,
    /// Seconds until an urgent search is allowed.
    until_urgent_search: f32,
    since_search: f32,
    /// What the last search could not avoid.
    accepted_obstruction: f32,
    /// The goal, if it lies where the least distance put the camera. Limits do not apply to it.
    displaced_to: Option<ArcAngles>,
    /// How long a place nearer to home has been as good.
    unneeded_seconds: f32,
    /// Whether it is going back through something that brings it closer on the way.
    is_forcing_return: bool,
    /// Where the target was when the camera last needed to be where it is.
    needed_at: Vec3,
    /// Whether the plan has the target in view from this far out, moments from now.
    expects_view: bool,
}

impl Avoidance {
    pub fn angles(&self) -> ArcAngles {
        self.glide.angles()
    }

    pub fn position(&self, arm: &Arm) -> Vec3 {
        arm.point(self.angles(), self.length.metres())
    }

    pub fn expects_view(&self) -> bool {
        self.expects_view
    }

    /// Notes that an obstacle left the camera only `share` of its present length.
    pub fn shorten(&mut self, arm: &Arm, share: f32) {
        if share < 1.0 {
            (self.length).shorten(self.length.metres().min(arm.length) * share);
        }
    }

    /// Puts the camera at `angles`, and leaves it to find its way back.
    pub fn displace(&mut self, angles: ArcAngles, metres: f32) {
        if angles != self.angles() {
            self.glide = ArcGlide::resting_at(angles);
            (self.arc_move, self.displaced_to) = (ArcMove::calm(angles), Some(angles));
        }
        self.length = ArmLength::default();
        self.length.shorten(metres);
    }

    /// The whole world has moved.
    pub fn shift(&mut self, by: Vec3) {
        self.needed_at += by;
        self.length.shift(by);
    }

    /// Goes straight to the best place.
    pub fn snap(&mut self, world: &mut dyn Surroundings, prediction: &Prediction, tuning: &Tuning) {
        let mut planner = Planner {
            world,
            prediction,
            tuning,
            start: None,
        };
        let mut plan = planner.judge(ArcMove::default());
        if plan.obstruction > 0.0 {
            plan = planner.improve(plan, CUT_PRECISION);
        }
        *self = Self {
            glide: ArcGlide::resting_at(plan.arc_move.goal),
            arc_move: plan.arc_move,
            needed_at: prediction.now().focus,
            ..Self::default()
        };
        if plan.lengths[0].is_finite() {
            self.length.shorten(plan.lengths[0]);
        }
    }

    pub fn advance(
        &mut self,
        world: &mut dyn Surroundings,
        prediction: &Prediction,
        tuning: &Tuning,
        seconds: f32,
    ) {
        let arm = prediction.now();
        let length = self.length.metres().min(arm.length);
        if self.displaced_to != Some(self.arc_move.goal) {
            self.arc_move.goal = self.arc_move.goal.within_limits(arm.home, tuning);
        }
        self.glide
            .advance(&self.arc_move, seconds, Glide::STEP_SECONDS);
        self.glide.lift.hold_below(arm.home.top_lift());
        let mut planner = Planner {
            world,
            prediction,
            tuning,
            start: Some((self.glide, length)),
        };
        let mut plan = planner.judge(self.arc_move);
        self.since_search += seconds;
        self.until_urgent_search -= seconds;
        self.is_forcing_return &= self.angles().angle_to(self.arc_move.goal) > LEAST_RETURN;
        if plan.obstruction > 0.0 && !self.is_forcing_return {
            let is_worse = plan.obstruction > (1.0 + WORSENING) * self.accepted_obstruction;
            if (is_worse && self.until_urgent_search < 0.0) || self.since_search > SEARCH_SECONDS {
                self.until_urgent_search = URGENT_SEARCH_SECONDS;
                plan = planner.improve(plan, PRECISION);
                (self.since_search, self.unneeded_seconds) = (0.0, 0.0);
                (self.needed_at, self.accepted_obstruction) = (arm.focus, plan.obstruction);
            }
        } else if self.arc_move.goal != ArcAngles::default()
            && self.since_search > RETURN_SEARCH_SECONDS
        {
            // Long ticks must not stretch the interval, in which the hold is counted.
            let late = (self.since_search - RETURN_SEARCH_SECONDS).min(seconds - USUAL_TICK);
            self.since_search -= late.max(0.0);
            plan = self.way_back(&mut planner).unwrap_or(plan);
            self.since_search = late.max(0.0);
        }
        self.accepted_obstruction = self.accepted_obstruction.min(plan.obstruction);
        self.arc_move = plan.arc_move;
        self.expects_view = plan.lengths[1].min(plan.lengths[2]) >= 0.9 * length;
        let least = tuning.min_distance;
        self.length
            .advance(prediction, &plan.lengths, least, seconds);
    }

    /// A move towards home, once that has been possible for the designer's hold.
    fn way_back(&mut self, planner: &mut Planner) -> Option<ScoredMove> {
        let (held, tuning) = (self.arc_move.goal, planner.tuning);
        let start = planner.start.take();
        let staying = planner.judge(ArcMove::calm(held));
        let best = planner.improve(staying, 2.0 * PRECISION);
        let goal = best.arc_move.goal;
        planner.start = start;
        let is_home = goal == ArcAngles::default();
        let gain = held.angle_to(ArcAngles::default()) - goal.angle_to(ArcAngles::default());
        if !(is_home || gain > LEAST_RETURN) {
            self.needed_at = planner.prediction.now().focus;
            // A return that is under way goes on as soon as there is room for it.
            if self.arc_move != ArcMove::homeward(held, tuning) {
                self.unneeded_seconds = 0.0;
            }
            return None;
        }
        if best.lengths[0].is_finite() || !self.is_at_edge_of_cover(planner, goal) {
            self.unneeded_seconds += self.since_search;
        }
        if self.unneeded_seconds <= tuning.hold {
            return self.way_down_from_steep(planner, goal);
        }
        let plan = planner.judge(ArcMove::homeward(goal, tuning));
        if plan.obstruction <= 0.0 {
            return Some(plan);
        }
        self.is_forcing_return =
            is_home && self.unneeded_seconds > tuning.hold + MOST_STRANDED_SECONDS;
        self.is_forcing_return
            .then(|| planner.judge(ArcMove::calm(goal)))
    }

    /// A view that loses the way ahead is not worth holding, so the hold is spent lower down.
    fn way_down_from_steep(&self, planner: &mut Planner, goal: ArcAngles) -> Option<ScoredMove> {
        let (held, home) = (self.arc_move.goal, planner.prediction.now().home);
        let good = (planner.prediction.view.good_pitch - home.pitch).max(0.0);
        let (lift, is_steep) = (goal.lift.max(good), held.lift > good + TOO_HIGH_TO_HOLD);
        (is_steep && self.unneeded_seconds > 0.0)
            .then(|| planner.judge(ArcMove::calm(ArcAngles { lift, ..held })))
            .filter(|plan| plan.obstruction <= 0.0)
    }

    /// Whether `goal` is only just clear, and the target has hardly moved since it was not.
    fn is_at_edge_of_cover(&self, planner: &mut Planner, goal: ArcAngles) -> bool {
        let (arm, radius) = (planner.prediction.now(), planner.prediction.radius);
        let end = arm.end(goal);
        // It starts away from the target, so as to miss the floor under it.
        let wider = RodSweep::sphere(arm.pivot.lerp(&end, 0.2), end, 1.3 * radius);
        (arm.focus - self.needed_at).norm() < radius && planner.world.sweep(&wider).is_some()
    }
}
