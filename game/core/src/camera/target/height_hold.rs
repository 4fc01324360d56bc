//! Holds the followed height while the target is in the air.
//!
//! Flight is told from the motion alone, so it needs no colliders. A target whose vertical speed is
//! steady is on a floor, a slope, a ladder or a lift, and one whose speed keeps changing is not.

use crate::camera::{easing::decay, tuning};

#[derive(Clone, Debug, Default)]
pub(super) struct HeightHold {
    /// From the target up to the held height.
    held: f32,
    /// What was held, and is being given up.
    released: f32,
    speed: f32,
    /// The vertical speed of what the target last stood on.
    ground_speed: f32,
    steady_seconds: f32,
    /// `None` on the ground.
    air_seconds: Option<f32>,
}

impl HeightHold {
    /// From the target up to the height to follow.
    pub fn offset(&self) -> f32 {
        self.held + self.released
    }

    /// The target has `risen` by some metres in `dt` of game time. It is followed anyway from
    /// `max_rise` above the held height.
    pub fn update(&mut self, risen: f32, dt: f32, max_rise: f32) {
        let speed = risen / dt;
        let last_speed = std::mem::replace(&mut self.speed, speed);
        let acceleration = (speed - last_speed) / dt;
        if acceleration.abs() <= tuning::MAX_GROUND_ACCELERATION {
            self.steady_seconds += dt;
        } else {
            self.steady_seconds = 0.0;
            self.air_seconds.get_or_insert(0.0);
        }
        self.released *= decay(tuning::HEIGHT_RELEASE_RATE, dt);

        let Some(air_seconds) = &mut self.air_seconds else {
            let is_settling = speed.abs() <= tuning::MIN_GROUND_SPEED;
            self.ground_speed = if is_settling { 0.0 } else { speed };
            return;
        };
        *air_seconds += dt;
        if *air_seconds < tuning::MAX_JUMP_TIME {
            let held = self.held + self.ground_speed * dt - risen;
            self.held = held.min(tuning::MAX_HELD_FALL).max(-max_rise);
        } else {
            self.release();
        }
        self.notice_landing(last_speed, acceleration);
    }

    /// The target has `risen` in a time that is unknown.
    pub fn skip(&mut self, risen: f32) {
        if self
            .air_seconds
            .is_some_and(|it| it < tuning::MAX_JUMP_TIME)
        {
            self.held -= risen;
        }
    }

    fn notice_landing(&mut self, last_speed: f32, acceleration: f32) {
        let is_new_floor = self.held.abs() > tuning::SAME_FLOOR_HEIGHT;
        let fall_speed = self.ground_speed - last_speed;
        let rebound_speed = self.speed - self.ground_speed;
        if acceleration > tuning::LANDING_ACCELERATION && fall_speed > tuning::MIN_LANDING_SPEED {
            // The target may jump again at once, so after a landing it is still taken to be in the
            // air.
            self.air_seconds = Some(0.0);
            if is_new_floor && rebound_speed < tuning::MAX_REBOUND * fall_speed {
                self.ground_speed = 0.0;
                self.release();
            }
        }
        let wait = if is_new_floor {
            tuning::NEW_FLOOR_WAIT
        } else {
            tuning::SAME_FLOOR_WAIT
        };
        if self.steady_seconds >= wait {
            self.air_seconds = None;
            self.release();
        }
    }

    fn release(&mut self) {
        self.released += std::mem::take(&mut self.held);
    }
}
