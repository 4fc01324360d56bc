//! How the HUD words and colours times, gaps and notices.

use crate::ghost::{Notice, ShareNotice};
use fyrox::core::color::Color;
use motionkit_core::race::{LapFault, Medal};

pub(super) const PLAIN: Color = Color::opaque(240, 243, 248);
pub(super) const QUIET: Color = Color::opaque(176, 186, 202);
const AHEAD: Color = Color::opaque(110, 230, 140);
const BEHIND: Color = Color::opaque(255, 125, 115);
pub(super) const NOTICE: Color = Color::opaque(255, 210, 90);

/// Shown beside a best time that could not be written.
pub(super) const UNSAVED: &str = "Not saved: it will be lost when the game closes";

/// A line of text. An empty one takes no room.
#[derive(Clone, Default, PartialEq)]
pub(super) struct TextLine {
    pub text: String,
    pub color: Color,
}

impl TextLine {
    pub fn new(text: impl Into<String>, color: Color) -> Self {
        Self {
            text: text.into(),
            color,
        }
    }
}

pub(super) fn notice_text(notice: Notice) -> String {
    let text = match notice {
        Notice::Lap { time, best_before } => return lap_notice(time, best_before),
        Notice::LapFault(LapFault::MissedCheckpoint) => "Missed a checkpoint",
        Notice::LapFault(LapFault::SkippedGround) => "Part of the course was skipped",
        Notice::LapFault(LapFault::NotRound) => "No lap: go round the course",
        Notice::WrongWay { .. } => "Wrong way",
        Notice::TrackChanged => "The track changed: lap given up",
        Notice::NotResumed => "A saved game cannot resume a run",
        Notice::StillRecording => "Stop recording to play",
        Notice::TimeUp => "Time is up",
        Notice::NothingToPlay => "Nothing to play yet: record first",
        Notice::NoReplay => "Finish a race to watch it",
        Notice::StillRacing => "Finish the race, or retry, to watch",
        Notice::RivalAdded => "A friend's ghost is your rival now",
        Notice::RivalRefused(reason) => return reason.to_string(),
        Notice::Sharing(notice) => share_notice(notice),
        Notice::NoTarget => "There is no target to record",
        Notice::TargetGone => "The target is gone",
    };
    text.to_owned()
}

fn share_notice(notice: ShareNotice) -> &'static str {
    match notice {
        ShareNotice::CodeCopied => "Code copied: send it to a friend.",
        ShareNotice::LinkCopied => "Link copied: send it to a friend.",
        ShareNotice::SavedInDownloads => {
            "Saved as a .ghost file in Downloads: send it to a friend."
        }
        ShareNotice::SavedInHome => {
            "Saved as a .ghost file in your home folder: send it to a friend."
        }
        ShareNotice::NotSaved => "Your ghost could not be copied or saved.",
        ShareNotice::NothingToShare => "Reach the finish first, and then share your ghost.",
        ShareNotice::TooLarge => "Your ghost is too large to share.",
        ShareNotice::NoClipboard if cfg!(target_arch = "wasm32") => {
            "The browser would not paste, so press Ctrl+V or open the link."
        }
        ShareNotice::NoClipboard => "There is no clipboard here, so drop the file on the window.",
        ShareNotice::FileUnreadable => "That file could not be read.",
    }
}

fn lap_notice(time: f64, best_before: Option<f64>) -> String {
    let lap = clock(time);
    match best_before.map(|best| time - best) {
        None => format!("New best  {lap}"),
        Some(gap) if gap < 0.0 => format!("New best  {lap}  {}", signed(gap)),
        Some(gap) => format!("Lap  {lap}  {}", signed(gap)),
    }
}

pub(super) fn clock(seconds: f64) -> String {
    let total = (seconds * 1000.0).round() as u64;
    let minutes = total / 60_000;
    let seconds = total / 1000 % 60;
    let millis = total % 1000;
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}.{millis:03}"),
        hours => format!("{hours}:{:02}:{seconds:02}.{millis:03}", minutes % 60),
    }
}

/// To the millisecond, with no sign on what rounds to zero.
pub(super) fn signed(gap: f64) -> String {
    if gap.abs() < 0.0005 {
        "0.000".to_owned()
    } else {
        format!("{gap:+.3}")
    }
}

pub(super) fn gap_line(gap: f64) -> TextLine {
    if gap.abs() < 0.005 {
        return TextLine::new("Even", PLAIN);
    }
    let side = if gap < 0.0 { "ahead" } else { "behind" };
    TextLine::new(format!("{:.2} s {side}", gap.abs()), color_of(gap))
}

pub(super) fn color_of(gap: f64) -> Color {
    if gap <= 0.0 {
        AHEAD
    } else {
        BEHIND
    }
}

pub(super) fn medal_line(medal: Medal) -> TextLine {
    match medal {
        Medal::Gold => TextLine::new("Gold", Color::opaque(255, 204, 51)),
        Medal::Silver => TextLine::new("Silver", Color::opaque(208, 216, 228)),
        _ => TextLine::new("Bronze", Color::opaque(222, 148, 88)),
    }
}

pub(super) fn with_key(label: &str, key: Option<String>) -> String {
    key.map_or_else(|| label.to_owned(), |key| format!("{label} ({key})"))
}

#[cfg(test)]
mod tests {
    use super::{clock, lap_notice};

    #[test]
    fn a_gap_that_rounds_to_zero_has_no_sign() {
        assert_eq!(lap_notice(9.9999, Some(10.0)), "New best  0:10.000  0.000");
        assert_eq!(lap_notice(9.999, Some(10.0)), "New best  0:09.999  -0.001");
        assert_eq!(lap_notice(10.5, Some(10.0)), "Lap  0:10.500  +0.500");
    }

    #[test]
    fn rounding_carries_into_minutes_and_hours() {
        assert_eq!(clock(71.083), "1:11.083");
        assert_eq!(clock(59.9996), "1:00.000");
        assert_eq!(clock(3599.9996), "1:00:00.000");
    }
}
