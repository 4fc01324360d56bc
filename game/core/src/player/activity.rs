//! What a character looks to be doing, and so which clip it plays.

use super::motor::MotorOutput;

/// Shares of the top speed. Below the first it stands, and above the second it runs.
const STANDING: f32 = 0.04;
const RUNNING: f32 = 0.5;
/// It walks again only this share below where it began to run, so that the two do not flicker.
const HYSTERESIS: f32 = 0.1;
/// The slowest that a walk or a run is played, as a share of its own rate.
const SLOWEST_STRIDE: f32 = 0.3;
/// Seconds in the air, with no jump, before it looks to be falling.
const BUMP_SECONDS: f32 = 0.1;

/// There is a clip for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    /// Standing still.
    #[default]
    Idle,
    /// Moving at less than half the top speed.
    Walk,
    /// Moving faster.
    Run,
    /// Rising, from a jump or a launch.
    Jump,
    /// Coming down.
    Fall,
    /// Standing still since a landing.
    Land,
}

impl Activity {
    /// Itself, and then what may be shown in its place.
    pub fn choices(self) -> [Self; 3] {
        let stand_in = match self {
            Self::Walk => Self::Run,
            Self::Run => Self::Walk,
            Self::Jump => Self::Fall,
            Self::Fall => Self::Jump,
            Self::Idle | Self::Land => Self::Idle,
        };
        [self, stand_in, Self::Idle]
    }

    /// Whether a clip of this kind stops at its end.
    pub fn plays_once(self) -> bool {
        matches!(self, Self::Jump | Self::Land)
    }

    /// How fast to play a clip of this kind at `speed_share` of the top speed, to keep its stride.
    pub fn clip_rate(self, speed_share: f32) -> f32 {
        match self {
            Self::Walk => (speed_share / RUNNING).clamp(SLOWEST_STRIDE, 1.0),
            Self::Run => speed_share.clamp(SLOWEST_STRIDE, 1.0),
            _ => 1.0,
        }
    }
}

/// Follows a character from one activity to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct ActivityTracker {
    activity: Activity,
    air_seconds: f32,
}

impl ActivityTracker {
    /// Takes in a tick of `dt`. `speed_share` is the speed over the ground, as a share of the top speed.
    pub fn advance(
        &mut self,
        output: &MotorOutput,
        is_grounded: bool,
        speed_share: f32,
        dt: f32,
    ) -> Activity {
        self.air_seconds = if is_grounded {
            0.0
        } else {
            self.air_seconds + dt
        };
        self.activity = if is_grounded {
            self.on_ground(speed_share, output.landing_speed.is_some())
        } else if output.has_jumped {
            Activity::Jump
        } else if self.air_seconds < BUMP_SECONDS {
            self.activity
        } else if output.velocity.y > 0.0 {
            Activity::Jump
        } else {
            Activity::Fall
        };
        self.activity
    }

    fn on_ground(&self, speed_share: f32, has_landed: bool) -> Activity {
        let running = if self.activity == Activity::Run {
            RUNNING - HYSTERESIS
        } else {
            RUNNING
        };
        if speed_share > running {
            Activity::Run
        } else if speed_share > STANDING {
            Activity::Walk
        } else if has_landed || self.activity == Activity::Land {
            Activity::Land
        } else {
            Activity::Idle
        }
    }
}
