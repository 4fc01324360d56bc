//! Which zone's shot is in use.

use super::stack::ShotStack;
use crate::camera::tuning::{ZONE_ENTRY_MARGIN, ZONE_EXIT_MARGIN};

/// A zone, as one camera finds it on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoneReading {
    /// Names the zone's shot. Never [`ShotStack::OWN`].
    pub key: u64,
    /// How far the target is outside the zone, in metres; zero or less inside.
    pub outside: f32,
    /// The highest wins.
    pub priority: i32,
    /// Among equal priorities the smallest wins, and among those the one entered last.
    pub volume: f32,
    /// For entering and for leaving the zone.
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
    /// The key of the shot to use, and the seconds of the blend to it if it is new.
    pub fn choose(&mut self, zones: impl IntoIterator<Item = ZoneReading>) -> (u64, f32) {
        // A zone that is not read again has been deleted or disabled.
        for zone in &mut self.holding {
            zone.outside = f32::INFINITY;
        }
        let mut entered = 0;
        for zone in zones
            .into_iter()
            .filter(|it| it.outside <= ZONE_EXIT_MARGIN)
        {
            if let Some(known) = self.holding.iter_mut().find(|it| it.key == zone.key) {
                *known = zone;
            } else if zone.outside <= ZONE_ENTRY_MARGIN {
                self.holding.push(zone);
                entered += 1;
            }
        }
        self.holding.retain(|it| it.outside <= ZONE_EXIT_MARGIN);

        let best = self.holding.iter().enumerate().max_by(|(_, a), (_, b)| {
            let by_priority = a.priority.cmp(&b.priority);
            by_priority.then(b.volume.total_cmp(&a.volume))
        });
        let is_just_entered = best.is_some_and(|(index, _)| index + entered >= self.holding.len());
        let previous = std::mem::replace(&mut self.chosen, best.map(|(_, zone)| *zone));
        // The blend is that of the zone whose edge was crossed.
        let crossed = if is_just_entered {
            self.chosen
        } else {
            previous
        };
        (
            self.chosen.map_or(ShotStack::OWN, |zone| zone.key),
            crossed.map_or(0.0, |zone| zone.blend_seconds),
        )
    }
}
