//! The player's hand on the view: keeping the angle that they chose, and giving it up.

use super::{home::Home, orbit::Orbit, Framing};
use crate::{
    camera::{
        easing::{wrap_angle, SOFT_CAP_KNEE},
        settings::{Frame, RigSettings, Tracking},
        tuning,
    },
    geometry::Vec2,
};

/// How far a view has been turned from where it was placed, by the player and by the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewAngles {
    orbit: Orbit,
    turn: f32,
}

impl Framing {
    pub fn view_angles(&self) -> ViewAngles {
        ViewAngles {
            orbit: self.orbit,
            turn: self.turn.goal(),
        }
    }

    pub fn set_view_angles(&mut self, angles: &ViewAngles) {
        self.orbit = angles.orbit;
        self.turn.cut_to(angles.turn);
    }

    pub fn hand_yaw(&self) -> f32 {
        self.hand_yaw
    }

    /// The part of a yaw and pitch that would turn the view.
    pub fn allowed_look(&self, turn: Vec2, settings: &RigSettings) -> Vec2 {
        match settings.tracking {
            Tracking::LookAt => self.orbit.allowed(turn, self.shot_home, settings),
            Tracking::Slide if self.is_side_on(settings) => Vec2::zeros(),
            Tracking::Slide => Vec2::new(turn.x, 0.0),
        }
    }

    /// Swings home. In `World` that would not be behind a target that has turned to `heading`, so
    /// there it swings to where `Heading` would have it.
    pub fn recentre(&mut self, heading: Option<f32>, settings: &RigSettings) {
        let goes_behind = settings.frame == Frame::World && settings.tracking == Tracking::LookAt;
        let heading = heading.filter(|_| goes_behind);
        let turn = heading.map_or(0.0, |yaw| wrap_angle(yaw - self.turn.placed_heading()));
        self.orbit.swing_to(turn);
    }

    /// Undoes the orbit, and has a view that had turned look along `heading`.
    pub fn respawn(&mut self, heading: Option<f32>, settings: &RigSettings) {
        let own_yaw = self.own_home(settings).yaw;
        let to_heading = heading.map_or(0.0, |yaw| wrap_angle(yaw - own_yaw));
        // In `World` only an orbit turns the view. One that was never turned is the designer's.
        let was_orbited = self.orbit.yaw().abs() > tuning::MIN_CHOSEN_ORBIT;
        if settings.frame == Frame::World && was_orbited {
            self.orbit.cut_to(to_heading);
        } else {
            self.orbit.cut_to(0.0);
        }
        if settings.frame == Frame::Travel {
            self.turn.cut_to(to_heading);
        }
    }

    /// The limit on lag across the arm, which would turn a chosen view. It closes in only as the
    /// lag shrinks by itself, so that taking hold of the view does not swing it.
    pub(super) fn limit_side_lag(
        &mut self,
        mut home: Home,
        settings: &RigSettings,
        dt: f32,
    ) -> Option<f32> {
        home.yaw += self.turn.angle();
        let lag = self.lag.of_travel_facing(home.yaw, settings);
        let side_lag = home.across(lag).norm();
        let unfelt = side_lag / SOFT_CAP_KNEE;
        self.max_side_lag = if self.orbit.is_turned() {
            let closed = self.max_side_lag.map_or(unfelt, |max| max.min(unfelt));
            Some(closed.max(tuning::MAX_CHOSEN_SIDE_LAG * home.distance))
        } else {
            let opened = self
                .max_side_lag
                .map(|max| max * (1.0 + tuning::ORBIT_RETURN_RATE * dt));
            opened.filter(|max| *max < unfelt)
        };
        self.max_side_lag
    }

    /// Has the orbit cancel the frame's turn, where that would undo the player's choice.
    pub(super) fn hold_chosen_view(&mut self, frame_turn: f32, settings: &RigSettings) {
        // A driver chooses an angle to the car. But a player who steers by the view turns to go
        // where it looks, and the frame would then turn the view as far again.
        let is_chosen_in_world = match settings.frame {
            Frame::World => false,
            Frame::Heading => settings.is_steered_by_view,
            Frame::Travel => true,
        };
        self.is_turn_held = is_chosen_in_world && self.orbit.hold_against(frame_turn, settings);
    }
}
