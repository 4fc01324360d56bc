//! Moves the camera to the place that the search found: out quickly, and back slowly.

use super::{
    arm::{ArcAngles, Arm},
    ease::Glide,
    pacing::{self, HeldGoal},
    prediction::Prediction,
    search::{bisect, least_swing, ArcSearch, SQUEEZE_SECONDS},
    surroundings::{RodSweep, Surroundings},
    tuning::Tuning,
    vector::Vec3,
};

/// The most that the camera glides closer by, in home distances. It could make a longer move in
/// time only by lunging at the target, so it keeps its view for as long as it can, and then cuts.
const LONGEST_GLIDE_IN: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub(super) struct Avoidance {
    lift: Glide,
    lift_goal: HeldGoal,
    swing: Glide,
    swing_goal: HeldGoal,
    /// How much closer than its full distance the camera is, in home distances.
    shortfall: Glide,
    /// The arm's length at the last tick.
    last_length: f32,
    /// Where the target was, and how long ago, when the camera last had to come closer.
    squeezed: Option<(Vec3, f32)>,
    /// Where the target was when home was last blocked.
    blocked_at: Vec3,
    /// How long home has been clear with something in the way back to it.
    stranded_seconds: f32,
    /// Whether the chosen place is clear at the full distance.
    fits: bool,
    /// Whether the chosen place is too close to glide to.
    awaits_cut: bool,
}

impl Avoidance {
    const MOST_STRANDED_SECONDS: f32 = 2.0;

    pub fn place(&self) -> ArcAngles {
        ArcAngles {
            lift: self.lift.value,
            swing: self.swing.value,
        }
    }

    pub fn position(&self, arm: &Arm) -> Vec3 {
        arm.point(self.place(), self.length(arm))
    }

    /// Whether the camera is at home, which the last update then found clear.
    pub fn is_idle(&self) -> bool {
        let goals = [self.lift_goal.goal, self.swing_goal.goal];
        let values = [self.lift.value, self.swing.value, self.shortfall.value];
        self.fits && goals == [0.0; 2] && values == [0.0; 3]
    }

    /// Whether the camera is moments from a place that sees the target.
    pub fn is_nearly_there(&self) -> bool {
        let climb = self.lift_goal.goal - self.lift.value;
        let swing = self.swing_goal.goal - self.swing.value;
        self.fits && climb.hypot(swing) < 25f32.to_radians()
    }

    /// Whether only a cut can bring the camera home.
    pub fn is_stranded(&self) -> bool {
        self.stranded_seconds > Self::MOST_STRANDED_SECONDS
    }

    /// Notes that an obstacle left the camera only `share` of its present length.
    pub fn shorten(&mut self, arm: &Arm, share: f32) {
        self.shortfall.value += self.length(arm) * (1.0 - share) / arm.home.distance;
    }

    /// Goes straight to the best place.
    pub fn snap(
        &mut self,
        world: &mut impl Surroundings,
        prediction: &Prediction,
        tuning: &Tuning,
    ) {
        *self = Self::default();
        self.last_length = prediction.now.length();
        self.fits = prediction.clear_for(world, ArcAngles::default(), f32::INFINITY) >= 1.0;
        if self.fits {
            return;
        }
        self.blocked_at = prediction.now.focus;
        if tuning.max_swing > 0.0 {
            self.swing_goal.goal = least_swing(world, prediction, 0.0, tuning.max_swing);
        }
        let choice = self.search(world, prediction, tuning).choose(None, 0.0);
        (self.lift_goal.goal, self.fits) = (choice.lift, choice.reach >= 1.0);
        self.lift = Glide::resting_at(choice.lift);
        self.swing = Glide::resting_at(self.swing_goal.goal);
        if !self.fits {
            self.shortfall = Glide::resting_at(self.needed_shortfall(world, prediction));
        }
    }

    pub fn advance(
        &mut self,
        world: &mut impl Surroundings,
        prediction: &Prediction,
        tuning: &Tuning,
        seconds: f32,
    ) {
        let arm = &prediction.now;
        let growth = arm.length() - std::mem::replace(&mut self.last_length, arm.length());
        if !self.fits && !self.awaits_cut && self.shortfall.value > 0.0 {
            // Walls set the distance now, so lag must not change it.
            self.shortfall.value = (self.shortfall.value + growth / arm.home.distance).max(0.0);
        }
        let home_lasts = prediction.clear_for(world, ArcAngles::default(), f32::INFINITY) >= 1.0;
        if !home_lasts {
            self.blocked_at = arm.focus;
        } else if self.is_idle() {
            return;
        }
        self.choose_goals(world, prediction, tuning, home_lasts, seconds);

        let clear_for = prediction.clear_for(world, self.place(), self.length(arm));
        let seconds_left = (clear_for < 1.0).then_some(clear_for * prediction.seconds);

        for (glide, goal) in [
            (&mut self.lift, self.lift_goal.goal),
            (&mut self.swing, self.swing_goal.goal),
        ] {
            let returning = goal.abs() < glide.value.abs() && goal * glide.value >= 0.0;
            let pace = match seconds_left {
                Some(left) => pacing::to_cover(goal - glide.value, left),
                None if returning && self.fits => pacing::homeward(tuning.return_rate),
                None => pacing::STEADY,
            };
            glide.advance(goal, pace, seconds);
        }
        self.lift.value = self.lift.value.min(arm.home.top_lift());
        self.adjust_length(world, prediction, seconds_left, seconds);
    }

    fn choose_goals(
        &mut self,
        world: &mut impl Surroundings,
        prediction: &Prediction,
        tuning: &Tuning,
        home_lasts: bool,
        seconds: f32,
    ) {
        let lingering = home_lasts && self.is_at_edge_of_cover(world, prediction);
        let waited = if lingering { 0.0 } else { seconds };
        if tuning.max_swing > 0.0 || self.swing_goal.goal != 0.0 {
            let needed = least_swing(world, prediction, self.swing.value, tuning.max_swing);
            let held = ArcAngles {
                lift: 0.0,
                swing: self.swing_goal.goal,
            };
            let works = prediction.clear_for(world, held, f32::INFINITY) >= 1.0;
            self.swing_goal.update(needed, works, waited, tuning.hold);
        }
        let held = self.lift_goal.goal.min(prediction.now.home.top_lift());
        let mut search = self.search(world, prediction, tuning);
        let choice = search.choose(Some(self.lift.value), held);
        self.fits = choice.reach >= 1.0;
        let works = self.fits && search.clear_for(held) >= 1.0;
        let arm = &prediction.now;
        let closer_by = self.length(arm) - choice.reach * arm.length();
        self.awaits_cut = closer_by > LONGEST_GLIDE_IN * arm.home.distance;
        if self.awaits_cut {
            return;
        }
        self.lift_goal.goal = held;
        self.lift_goal
            .update(choice.lift, works, waited, tuning.hold);

        if home_lasts && choice.lift != 0.0 && self.swing_goal.goal == 0.0 {
            self.stranded_seconds += waited;
        } else {
            self.stranded_seconds = 0.0;
        }
    }

    /// Whether home is only just clear, and the target has hardly moved since it was not.
    fn is_at_edge_of_cover(&self, world: &mut impl Surroundings, prediction: &Prediction) -> bool {
        let arm = &prediction.now;
        let end = arm.end(ArcAngles::default());
        // It starts away from the target, so as to miss the floor under it.
        let wider = RodSweep::sphere(arm.pivot.lerp(&end, 0.2), end, 1.3 * prediction.radius);
        (arm.focus - self.blocked_at).norm() < prediction.radius && world.sweep(&wider).is_some()
    }

    fn adjust_length(
        &mut self,
        world: &mut impl Surroundings,
        prediction: &Prediction,
        seconds_left: Option<f32>,
        seconds: f32,
    ) {
        let (focus, present) = (prediction.now.focus, self.shortfall.value);
        if self.fits && present == 0.0 {
            return;
        }
        let mut goal = self.needed_shortfall(world, prediction);
        if self.fits || self.awaits_cut {
            goal = goal.min(present);
        }
        if goal >= present {
            self.squeezed = Some((focus, 0.0));
        }
        // A target that fidgets at the mouth of a tunnel must not pump the camera in and out.
        self.squeezed = self
            .squeezed
            .map(|(place, age)| (place, age + seconds))
            .filter(|(place, age)| *age < 0.3 && (focus - place).norm() < 0.1);
        if self.squeezed.is_some() {
            goal = goal.max(present);
        }
        let pace = match seconds_left {
            Some(left) if goal > present => pacing::to_cover(goal - present, left),
            _ => pacing::BRISK,
        };
        self.shortfall.advance(goal, pace, seconds);
        self.shortfall.value = self.shortfall.value.max(0.0);
    }

    /// The least shortfall that keeps the camera's present place clear for the next moments.
    fn needed_shortfall(&self, world: &mut impl Surroundings, prediction: &Prediction) -> f32 {
        let (place, full) = (self.place(), prediction.now.length());
        let ahead = prediction.share_of(SQUEEZE_SECONDS);
        let mut reach = prediction.reach(world, place, 0.0);
        let mut stays_clear =
            |share: f32| prediction.stays_clear(world, place, share * full, ahead);
        if !stays_clear(0.99 * reach) {
            reach = bisect(0.0, reach, stays_clear);
        }
        (1.0 - reach) * full / prediction.now.home.distance
    }

    fn length(&self, arm: &Arm) -> f32 {
        (arm.length() - self.shortfall.value * arm.home.distance).max(0.0)
    }

    fn search<'a, World>(
        &self,
        world: &'a mut World,
        prediction: &'a Prediction,
        tuning: &Tuning,
    ) -> ArcSearch<'a, World> {
        ArcSearch {
            world,
            prediction,
            swing: self.swing_goal.goal,
            places: tuning.places,
        }
    }
}
