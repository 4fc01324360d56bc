//! Keeps a planned move along the arc, and follows it: away from home in good time, and back
//! slowly.

use super::{
    length::ArmLength,
    prediction::Prediction,
    search::{ArcMove, ArcServo, MoveStart, ScoredMove, Search},
};
use crate::{
    camera::{
        framing::{ArcAngles, Arm},
        settings::RigSettings,
        tuning,
    },
    geometry::{CapsuleSweep, CollisionWorld, Vec3},
};

#[derive(Clone, Debug, Default)]
pub(super) struct ArcPlan {
    servo: ArcServo,
    arc_move: ArcMove,
    length: ArmLength,
    /// Seconds until an urgent search is allowed.
    until_urgent_search: f32,
    /// Seconds since the last search for a way round, and for a way back.
    since_search: f32,
    since_return_search: f32,
    /// What the last search could not avoid.
    accepted_obstruction: f32,
    /// The goal, if it lies where the least distance put the camera. Limits do not apply to it.
    displaced_to: Option<ArcAngles>,
    /// How long a place nearer to home has been as good.
    unneeded_seconds: f32,
    /// Whether the camera is going back through something that brings it closer on the way.
    is_forcing_return: bool,
    /// Where the target was when the camera last needed to be where it is.
    needed_at: Vec3,
    /// Whether the plan has the target in view from this far out, moments from now.
    expects_view: bool,
}

impl ArcPlan {
    pub fn angles(&self) -> ArcAngles {
        self.servo.angles()
    }

    pub fn position(&self, arm: &Arm) -> Vec3 {
        arm.point(self.angles(), self.length.metres())
    }

    pub fn expects_view(&self) -> bool {
        self.expects_view
    }

    /// Notes that an obstacle left the camera only `fraction` of its present length.
    pub fn shorten(&mut self, arm: &Arm, fraction: f32) {
        if fraction < 1.0 {
            let present = self.length.metres().min(arm.length);
            self.length.shorten(present * fraction);
        }
    }

    /// Puts the camera at `angles`, `metres` out, and leaves it to find its way back.
    pub fn displace(&mut self, angles: ArcAngles, metres: f32) {
        if angles != self.angles() {
            self.servo = ArcServo::resting_at(angles);
            self.arc_move = ArcMove::calm(angles);
            self.displaced_to = Some(angles);
            self.since_return_search = 0.0;
        }
        self.length = ArmLength::default();
        self.length.shorten(metres);
    }

    pub fn shift_origin(&mut self, shift: Vec3) {
        self.needed_at += shift;
        self.length.shift_origin(shift);
    }

    /// Goes straight to the best place.
    pub fn cut(
        &mut self,
        world: &mut dyn CollisionWorld,
        prediction: &Prediction,
        settings: &RigSettings,
    ) {
        let mut search = Search {
            world,
            prediction,
            settings,
            start: None,
        };
        let mut best = search.score(ArcMove::default());
        if best.obstruction > 0.0 {
            best = search.improve(best, tuning::CUT_PRECISION);
        }
        *self = Self {
            servo: ArcServo::resting_at(best.arc_move.goal),
            arc_move: best.arc_move,
            needed_at: prediction.now().focus,
            ..Self::default()
        };
        if best.clear_lengths[0].is_finite() {
            self.length.shorten(best.clear_lengths[0]);
        }
    }

    pub fn update(
        &mut self,
        world: &mut dyn CollisionWorld,
        prediction: &Prediction,
        settings: &RigSettings,
        dt: f32,
    ) {
        let arm = prediction.now();
        let length = self.length.metres().min(arm.length);
        if self.displaced_to != Some(self.arc_move.goal) {
            self.arc_move.goal = self.arc_move.goal.within_limits(arm.home, settings);
        }
        self.servo.advance(&self.arc_move, dt, tuning::SERVO_STEP);
        self.servo.lift.hold_below(arm.home.top_lift());

        let mut search = Search {
            world,
            prediction,
            settings,
            start: Some(MoveStart {
                servo: self.servo,
                length,
            }),
        };
        let best = self.replan(&mut search, dt);
        self.accepted_obstruction = self.accepted_obstruction.min(best.obstruction);
        self.arc_move = best.arc_move;
        let clear_soon = best.clear_lengths[1].min(best.clear_lengths[2]);
        self.expects_view = clear_soon >= tuning::EXPECTED_VIEW_LENGTH * length;
        self.length
            .update(prediction, &best.clear_lengths, settings.min_distance, dt);
    }

    /// Scores the present move, and looks for a better one if a search is due.
    fn replan(&mut self, search: &mut Search, dt: f32) -> ScoredMove {
        let present = search.score(self.arc_move);
        self.since_search += dt;
        self.since_return_search += dt;
        self.until_urgent_search -= dt;
        let goal = self.arc_move.goal;
        if self.angles().angle_to(goal) <= tuning::MIN_RETURN {
            self.is_forcing_return = false;
        }
        // A climb that is under way may turn out to be higher than is needed.
        let is_climbing =
            goal.lift.max(0.0) > self.angles().lift.max(0.0) + tuning::MIN_RETURN_ON_THE_MOVE;
        if (present.obstruction > 0.0 || is_climbing) && !self.is_forcing_return {
            let best = self.way_round(search, present);
            if best.arc_move != present.arc_move {
                self.since_return_search = 0.0;
                self.unneeded_seconds = 0.0;
                self.needed_at = search.prediction.now().focus;
                return best;
            }
        }
        // Moving has a cost, so a way round seldom leads home, even when home is no worse.
        let is_due = self.since_return_search > tuning::RETURN_SEARCH_INTERVAL;
        if self.arc_move.goal == ArcAngles::HOME || !is_due {
            return present;
        }
        // Long ticks must not stretch the interval, in which the hold is counted.
        let overdue = self.since_return_search - tuning::RETURN_SEARCH_INTERVAL;
        let overdue = overdue.min(dt - tuning::USUAL_TICK).max(0.0);
        self.since_return_search -= overdue;
        let best = self.way_back(search, &present).unwrap_or(present);
        self.since_return_search = overdue;
        best
    }

    /// A better move than the `present` one, if a search is due and finds one.
    fn way_round(&mut self, search: &mut Search, present: ScoredMove) -> ScoredMove {
        let is_worse = present.obstruction > (1.0 + tuning::WORSENING) * self.accepted_obstruction;
        let is_urgent = is_worse && self.until_urgent_search < 0.0;
        if !is_urgent && self.since_search <= tuning::SEARCH_INTERVAL {
            return present;
        }
        let best = search.improve(present, tuning::SEARCH_PRECISION);
        self.until_urgent_search = tuning::URGENT_SEARCH_INTERVAL;
        self.since_search = 0.0;
        self.accepted_obstruction = best.obstruction;
        best
    }

    /// A move towards home, once that has been possible for the designer's hold.
    fn way_back(&mut self, search: &mut Search, present: &ScoredMove) -> Option<ScoredMove> {
        let settings = search.settings;
        let held = self.arc_move.goal;
        let best = search.best_resting_place(held);
        let goal = best.arc_move.goal;
        let is_home = goal == ArcAngles::HOME;
        let is_nearer = goal.angle_to(ArcAngles::HOME) < held.angle_to(ArcAngles::HOME);
        let least = if search.prediction.is_still() {
            tuning::MIN_RETURN
        } else {
            tuning::MIN_RETURN_ON_THE_MOVE
        };
        if !(is_home || (is_nearer && held.angle_to(goal) > least)) {
            self.needed_at = search.prediction.now().focus;
            // A return that is under way goes on as soon as there is room for it.
            if self.arc_move != ArcMove::homeward(held, settings) {
                self.unneeded_seconds = 0.0;
            }
            return None;
        }
        let is_doubtful = present.obstruction > 0.0
            || (best.clear_lengths[0].is_infinite() && self.is_at_edge_of_cover(search, goal));
        let pace = if is_doubtful {
            tuning::DOUBTFUL_HOLD_PACE
        } else {
            1.0
        };
        self.unneeded_seconds += pace * self.since_return_search;
        if self.unneeded_seconds <= settings.hold {
            return None;
        }
        let homeward = search.score(ArcMove::homeward(goal, settings));
        if homeward.obstruction <= present.obstruction {
            return Some(homeward);
        }
        let is_stranded = self.unneeded_seconds > settings.hold + tuning::MAX_STRANDED_TIME;
        self.is_forcing_return = is_home && is_stranded;
        self.is_forcing_return
            .then(|| search.score(ArcMove::calm(goal)))
    }

    /// Whether `goal` is only just clear, and the target has hardly moved since it was not.
    fn is_at_edge_of_cover(&self, search: &mut Search, goal: ArcAngles) -> bool {
        let arm = search.prediction.now();
        let radius = search.prediction.radius;
        let end = arm.end(goal);
        let start = arm.pivot.lerp(&end, tuning::EDGE_OF_COVER_START);
        let wider = CapsuleSweep::sphere(start, end, tuning::EDGE_OF_COVER_MARGIN * radius);
        (arm.focus - self.needed_at).norm() < radius && search.world.sweep(&wider).is_some()
    }
}
