//! Which zone's shot is in use.

use super::shot::ShotStack;

/// A zone keeps a target until that is this many metres outside it, so that standing on an edge
/// does not flicker.
const EXIT_MARGIN: f32 = 0.3;
/// A target whose feet are on a zone's floor is inside it.
const ENTRY_MARGIN: f32 = 0.02;

/// A zone, as one camera finds it on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoneReading {
    /// Names its shot. Never [`ShotStack::OWN`].
    pub key: u64,
    /// How far the target is outside it, in metres; zero or less inside.
    pub outside: f32,
    /// The highest wins.
    pub priority: i32,
    /// Among equal priorities the smallest wins, and among those the one entered last.
    pub volume: f32,
    /// For entering and for leaving it.
    pub blend_seconds: f32,
}

/// The zones that a camera's target is in.
#[derive(Clone, Debug, Default)]
pub struct ZoneChoice {
    /// In the order in which they were entered.
    holding: Vec<ZoneReading>,
    chosen: Option<ZoneReading>,
}

impl ZoneChoice {
    /// The key of the shot to use, and the blend to it if it is new.
    pub fn choose(&mut self, zones: impl IntoIterator<Item = ZoneReading>) -> (u64, f32) {
        (self.holding.iter_mut()).for_each(|it| it.outside = f32::INFINITY);
        let mut entered = 0;
        for zone in zones.into_iter().filter(|it| it.outside <= EXIT_MARGIN) {
            if let Some(known) = self.holding.iter_mut().find(|it| it.key == zone.key) {
                *known = zone;
            } else if zone.outside <= ENTRY_MARGIN {
                self.holding.push(zone);
                entered += 1;
            }
        }
        self.holding.retain(|it| it.outside <= EXIT_MARGIN);
        let best = self.holding.iter().enumerate().max_by(|(_, a), (_, b)| {
            (a.priority.cmp(&b.priority)).then(b.volume.total_cmp(&a.volume))
        });
        let just_entered = best.filter(|(index, _)| index + entered >= self.holding.len());
        let left = std::mem::replace(&mut self.chosen, best.map(|(_, zone)| *zone));
        let blending = just_entered.map(|(_, zone)| *zone).or(left);
        (
            self.chosen.map_or(ShotStack::OWN, |it| it.key),
            blending.map_or(0.0, |it| it.blend_seconds),
        )
    }
}
