use super::moment::Moment;

/// How many times faster than the steps on both sides of it a step must be to be a teleport.
const OUT_OF_LINE: f64 = 5.0;

impl Moment {
    fn distance_to(&self, next: &Self) -> f64 {
        f64::from((next.pose.translation.vector - self.pose.translation.vector).norm())
    }

    fn speed_to(&self, next: &Self) -> f64 {
        self.distance_to(next) / (next.time - self.time).max(1e-6)
    }
}

/// Tells an unannounced teleport from speed, so that a respawn crosses no gate and a rocket does.
///
/// A sudden long step could be either, and is held back until the next step shows which.
#[derive(Clone, Debug, Default)]
pub struct JumpFinder {
    latest: Option<Moment>,
    speed: f64,
    holding: bool,
}

impl JumpFinder {
    /// Returns the moment that was held back, if any, and then `now` unless it is held back in
    /// turn. Steps up to `shortest` metres are never teleports, and with 0 no step is.
    pub fn push(&mut self, now: Moment, shortest: f32) -> [Option<Moment>; 2] {
        let Some(before) = self.latest.replace(now) else {
            return [None, Some(now)];
        };
        let speed = if now.teleported {
            0.0
        } else {
            before.speed_to(&now)
        };
        let held = self.holding.then_some(Moment {
            teleported: self.speed > speed * OUT_OF_LINE,
            ..before
        });
        self.holding = shortest > 0.0
            && before.distance_to(&now) > f64::from(shortest)
            && speed > self.speed * OUT_OF_LINE;
        self.speed = speed;
        [held, (!self.holding).then_some(now)]
    }

    /// Gives up the moment that is held back, as a teleport, when there is no time to wait.
    pub fn flush(&mut self) -> Option<Moment> {
        if !std::mem::take(&mut self.holding) {
            return None;
        }
        self.speed = 0.0;
        self.latest.map(|held| Moment {
            teleported: true,
            ..held
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pose;

    /// The places, a tick apart, that were reached by a teleport.
    fn teleports(route: &[f32], shortest: f32) -> Vec<f32> {
        let mut finder = JumpFinder::default();
        let mut judged = Vec::new();
        for (tick, &x) in route.iter().enumerate() {
            let now = Moment {
                time: tick as f64 / 60.0,
                pose: Pose::translation(x, 0.0, 0.0),
                teleported: false,
            };
            judged.extend(finder.push(now, shortest).into_iter().flatten());
        }
        judged.extend(finder.flush());
        let place = |moment: &Moment| moment.pose.translation.x;
        assert_eq!(judged.iter().map(place).collect::<Vec<_>>(), route);
        let jumps = judged.iter().filter(|moment| moment.teleported);
        jumps.map(place).collect()
    }

    #[test]
    fn a_lone_long_step_is_a_teleport() {
        assert_eq!(teleports(&[0.0, 0.1, 50.0, 50.1, 0.0], 1.0), [50.0, 0.0]);
    }

    #[test]
    fn speed_is_no_teleport_however_sudden() {
        assert_eq!(teleports(&[0.0, 0.0, 500.0, 1000.0, 1000.0], 1.0), []);
    }

    #[test]
    fn short_steps_and_a_zero_distance_find_nothing() {
        assert_eq!(teleports(&[0.0, 0.0, 0.9, 0.9], 1.0), []);
        assert_eq!(teleports(&[0.0, 0.0, 90.0, 90.0], 0.0), []);
    }
}
