//! The settings of [`GhostMove`](super::GhostMove)'s keys and HUD, and what the keys do.

use super::{messages::GhostCommand, session::Session};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    gui::{key::KeyBinding, message::KeyCode},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

const DEFAULT_RECORD_KEY: KeyBinding = KeyBinding::Some(KeyCode::KeyR);

/// The keys and the HUD.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct Controls {
    /// Starts a recording, or stops the one under way. In a race, or with the Player HUD, it is Retry.
    pub record_key: InheritableVariable<KeyBinding>,
    /// Plays the ghosts from the start. In a race it starts and ends the replay.
    pub play_key: InheritableVariable<KeyBinding>,
    /// Picks the next rival in the panel's list, before the start and at the results.
    pub rival_key: InheritableVariable<KeyBinding>,
    /// The panel with the time and the buttons: the built-in one, none, the game's own widgets, or a
    /// small one for players.
    pub hud: InheritableVariable<HudMode>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            record_key: DEFAULT_RECORD_KEY.into(),
            play_key: KeyBinding::Some(KeyCode::KeyP).into(),
            rival_key: KeyBinding::Some(KeyCode::KeyN).into(),
            hud: HudMode::BuiltIn.into(),
        }
    }
}

impl Controls {
    /// Whether the HUD is one of the built-in panels.
    pub(crate) fn has_panel(&self) -> bool {
        matches!(*self.hud, HudMode::BuiltIn | HudMode::Player)
    }

    /// What the record key and the play key do just now, and their buttons too.
    pub(crate) fn commands(&self, session: &Session) -> [GhostCommand; 2] {
        let is_race = session.race().status().laps > 0;
        let record = if is_race || *self.hud == HudMode::Player {
            GhostCommand::Retry
        } else {
            GhostCommand::Record
        };
        let play = match session.replay_time() {
            Some(_) => GhostCommand::Stop,
            None if is_race => GhostCommand::WatchReplay,
            None => GhostCommand::Play,
        };
        [record, play]
    }

    /// The same for the keys alone. With no HUD, nothing tells the player of a record key that the
    /// maker did not choose, and the game may use R for itself: so that one must not cost a lap.
    pub(super) fn key_commands(&self, session: &Session) -> [Option<GhostCommand>; 2] {
        let [record, play] = self.commands(session);
        let is_unannounced = *self.hud == HudMode::Off && *self.record_key == DEFAULT_RECORD_KEY;
        let is_ignored = is_unannounced && session.is_timed() && !session.is_recording_by_hand();
        [(!is_ignored).then_some(record), Some(play)]
    }
}

/// Where the time and the buttons are shown. Any HUD needs the [`MotionKit`](crate::MotionKit) plugin.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "2e95b3d7-0c68-41fa-a7d2-94c1f85e6b30")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "the variant's type is public")]
pub enum HudMode {
    /// A panel at the top left of the window.
    #[default]
    BuiltIn,
    /// Nothing is shown. The keys and messages still work, but R does not end a lap or a race.
    Off,
    /// Widgets of the game's own user interface.
    Custom(
        /// The names of the game's own widgets.
        #[reflect(display_name = "Widgets")]
        CustomHud,
    ),
    /// A small panel of times, with no Record button: for a finished game.
    Player,
}

/// The names of widgets in any of the game's user interfaces. An empty name is not used.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct CustomHud {
    /// The name of a Text that shows the time.
    #[reflect(display_name = "Time")]
    pub time_text: String,
    /// The name of a Text that shows the gap, the best lap, the splits and notices, a line each.
    #[reflect(display_name = "Status")]
    pub status_text: String,
    /// The name of a Button that starts and stops recording.
    #[reflect(display_name = "Record")]
    pub record_button: String,
    /// The name of a Button that plays the ghosts.
    #[reflect(display_name = "Play")]
    pub play_button: String,
    /// The name of a Text that shows the lap of a race: 2/3.
    #[reflect(display_name = "Lap")]
    pub lap_text: String,
    /// The name of a Text that shows the race's total time.
    #[reflect(display_name = "Total")]
    pub total_text: String,
    /// The name of a Text that shows the gap to the rival, in seconds with a sign.
    #[reflect(display_name = "Gap")]
    pub gap_text: String,
    /// The name of a Text that shows whom the gap and the splits are against.
    #[reflect(display_name = "Rival")]
    pub rival_text: String,
    /// The name of a Text that shows the latest split.
    #[reflect(display_name = "Split")]
    pub split_text: String,
    /// The name of a Text that shows the best lap's time.
    #[reflect(display_name = "Best Lap")]
    pub best_lap_text: String,
    /// The name of a Text that shows the best race's time.
    #[reflect(display_name = "Best Race")]
    pub best_race_text: String,
    /// The name of a Text that shows notices, such as "Wrong way".
    #[reflect(display_name = "Notice")]
    pub notice_text: String,
    /// The name of a Text that shows the countdown.
    #[reflect(display_name = "Countdown")]
    pub countdown_text: String,
    /// The name of a Text that shows the medal that was won.
    #[reflect(display_name = "Medal")]
    pub medal_text: String,
    /// The name of a Text that shows the times of the race's laps, a line each.
    #[reflect(display_name = "Lap Times")]
    pub lap_times_text: String,
    /// The name of any widget, which is made visible only while there are results to show.
    #[reflect(display_name = "Results")]
    pub results_widget: String,
    /// The name of a Button that starts another try.
    #[reflect(display_name = "Retry")]
    pub retry_button: String,
    /// The name of a Button that starts and ends the race's replay.
    #[reflect(display_name = "Replay")]
    pub replay_button: String,
    /// The name of a Button that picks the next rival.
    #[reflect(display_name = "Next Rival")]
    pub next_rival_button: String,
    /// The name of a Button that shares the player's ghost: as a code, a link or a file.
    #[reflect(display_name = "Share")]
    pub share_button: String,
    /// The name of a Button that takes a friend's ghost from the clipboard.
    #[reflect(display_name = "Paste")]
    pub paste_button: String,
}
