//! A browser stops a hidden page's frames, and a phone suspends a game that is put away. When either
//! comes back, the executor would make up for all that time at once.

use fyrox::{
    core::instant::Instant,
    event::{Event, WindowEvent},
};

/// Keeps the time for which the game is hidden or suspended out of the executor's backlog.
#[derive(Debug, Default)]
pub(crate) struct HiddenPage {
    is_hidden: bool,
    is_suspended: bool,
    /// Whether the game has been hidden or suspended at any time since the last frame.
    was_away: bool,
    last_frame: Option<Instant>,
}

impl HiddenPage {
    /// Call for every event. `backlog` is the executor's, in seconds.
    pub(crate) fn on_os_event(&mut self, event: &Event<()>, now: Instant, backlog: &mut f32) {
        match event {
            Event::WindowEvent {
                event: WindowEvent::Occluded(is_hidden),
                ..
            } => self.is_hidden = *is_hidden,
            Event::Suspended => self.is_suspended = true,
            Event::Resumed => self.is_suspended = false,
            // Straight after this event, the executor adds the time since the one before.
            Event::AboutToWait => {
                let before = self.last_frame.replace(now).unwrap_or(now);
                if std::mem::take(&mut self.was_away) {
                    *backlog = -(now - before).as_secs_f32();
                }
            }
            _ => {}
        }
        self.was_away |= self.is_hidden || self.is_suspended;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::window::WindowId;
    use std::time::Duration;

    #[test]
    fn only_the_time_on_screen_is_played() {
        let mut page = HiddenPage::default();
        let mut now = Instant::now();
        let mut frame = |hidden: Option<bool>, seconds: u64| {
            let mut backlog = 0.0;
            now += Duration::from_secs(seconds);
            let change = hidden.map(|hidden| Event::WindowEvent {
                window_id: WindowId::dummy(),
                event: WindowEvent::Occluded(hidden),
            });
            for event in change.into_iter().chain([Event::AboutToWait]) {
                page.on_os_event(&event, now, &mut backlog);
            }
            backlog + seconds as f32
        };
        assert_eq!([frame(None, 0), frame(None, 2)], [0.0, 2.0]);
        let hidden = [frame(Some(true), 1), frame(None, 60), frame(Some(false), 9)];
        assert_eq!((hidden, frame(None, 3)), ([0.0; 3], 3.0));
    }
}
