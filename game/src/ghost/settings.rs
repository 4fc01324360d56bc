//! The groups of settings in [`GhostMove`](super::GhostMove)'s inspector.

use crate::storage;
use fyrox::{
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    scene::node::Node,
};
use std::path::PathBuf;
use strum_macros::{AsRefStr, EnumString, VariantNames};

pub(super) const DEFAULT_CYCLE: f32 = 1.0;
pub(super) const DEFAULT_MINUTES: f32 = 3.0;

/// How closely the ghost follows what was recorded. Changes apply from the next recording.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct Accuracy {
    /// Metres. The ghost is never further than this from where the target was. Smaller makes a
    /// larger file. 0 turns it off: the position is stored once per record cycle.
    #[reflect(min_value = 0.0, step = 0.005)]
    pub position: InheritableVariable<f32>,
    /// Degrees. The ghost is never turned further than this from how the target was. 0 turns it
    /// off: the rotation is stored once per record cycle.
    #[reflect(min_value = 0.0, step = 0.25)]
    pub angle: InheritableVariable<f32>,
    /// The largest error in a game's own recorded numbers, in their own units. 0 turns it off:
    /// they are stored once per record cycle.
    #[reflect(min_value = 0.0, step = 0.005)]
    pub channels: InheritableVariable<f32>,
    /// Metres. A lone jump longer than this is a teleport: it replays as a cut and crosses no
    /// gate. With 0, only teleports announced by message count.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub teleport: InheritableVariable<f32>,
}

impl Default for Accuracy {
    fn default() -> Self {
        Self {
            position: 0.01.into(),
            angle: 1.0.into(),
            channels: 0.01.into(),
            teleport: 1.0.into(),
        }
    }
}

/// The target's bones, child nodes, blend shapes and sprite frames.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct Parts {
    /// Whether they are recorded and replayed. When off, a ghost moves as one rigid piece.
    pub enabled: InheritableVariable<bool>,
    /// Metres. No joint or moving part of the ghost is ever further than this from the target's,
    /// in the world. Smaller makes a larger file. Must be 0.001 or more.
    #[reflect(min_value = 0.001, step = 0.005)]
    pub accuracy: InheritableVariable<f32>,
    /// Nodes outside the target that are part of its ghost too, such as wheels on joints.
    pub extra: InheritableVariable<Vec<Handle<Node>>>,
}

impl Default for Parts {
    fn default() -> Self {
        Self {
            enabled: true.into(),
            accuracy: 0.03.into(),
            extra: Vec::new().into(),
        }
    }
}

/// Timed laps, and where the best one is kept.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct Race {
    /// How many laps make a race, which ends with results and a replay. With 0, laps go on for
    /// ever, each for itself.
    pub laps: InheritableVariable<u32>,
    /// Seconds for which the target is held at its start. The race's clock starts when they are over,
    /// or with 0, at the start gate.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub countdown: InheritableVariable<f32>,
    /// Seconds. A lap that takes this long is given up, and any race with it. With 0 there is no limit.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub lap_time_limit: InheritableVariable<f32>,
    /// The total times that win medals.
    pub medals: Medals,
    /// Whether the scene's RaceGates start and finish laps for this target.
    pub use_gates: InheritableVariable<bool>,
    /// Names the track. Each id has its own best lap, and ghosts of other tracks are refused.
    /// Left empty, a track is known by its gates and its walls, and keeps its best through small edits.
    pub track_id: InheritableVariable<String>,
    /// The name stored in each recording, and shown by the HUD of whoever races it.
    #[reflect(display_name = "Player")]
    pub player_name: InheritableVariable<String>,
    /// Whether the best lap and race, and friends' ghosts, are kept for the game's next run.
    pub save_best: InheritableVariable<bool>,
    /// Where best laps go: a folder inside the user's data folder, such as the game's name, or an
    /// absolute path. Left empty, each game has a folder of its own, which is found again after a move.
    pub save_folder: InheritableVariable<String>,
}

impl Default for Race {
    fn default() -> Self {
        Self {
            laps: 0.into(),
            countdown: 0.0.into(),
            lap_time_limit: 0.0.into(),
            medals: Medals::default(),
            use_gates: true.into(),
            track_id: String::new().into(),
            player_name: String::new().into(),
            save_best: true.into(),
            save_folder: String::new().into(),
        }
    }
}

/// The total times that win medals.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct Medals {
    /// Seconds. A whole race this fast wins gold. With 0 there is no gold.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub gold: InheritableVariable<f32>,
    /// Seconds. A whole race this fast wins silver. With 0 there is no silver.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub silver: InheritableVariable<f32>,
    /// Seconds. A whole race this fast wins bronze. With 0 there is no bronze.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub bronze: InheritableVariable<f32>,
}

/// Which ghosts run, and how they look.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct Ghosts {
    /// Whether the best lap, or the best race, runs as a ghost.
    pub show_best: InheritableVariable<bool>,
    /// The best ghost's colour. Alpha is how solid it looks.
    pub best_color: InheritableVariable<Color>,
    /// Whether the last finished lap or race runs too. Play shows the last recording either way.
    pub show_last: InheritableVariable<bool>,
    /// The colour of the last lap or recording. Alpha is how solid it looks.
    pub last_color: InheritableVariable<Color>,
    /// The colour of a ghost that the player has received. Alpha is how solid it looks.
    pub friend_color: InheritableVariable<Color>,
    /// Rivals that come with the game, from .ghost files: single laps or whole races.
    pub files: InheritableVariable<Vec<GhostFile>>,
    /// Whether a ghost turns as the target did, or stays upright and faces the way it travels.
    pub facing: InheritableVariable<Facing>,
    /// Metres. A see-through ghost nearer than this to the camera fades, and is gone at a third
    /// of it. With 0 it never fades.
    #[reflect(min_value = 0.0, step = 0.5, display_name = "Fade")]
    pub fade_distance: InheritableVariable<f32>,
    /// Whether your own `ghost` node is see-through and coloured, as a copy is, while it is out.
    pub tint_own: InheritableVariable<bool>,
}

impl Default for Ghosts {
    fn default() -> Self {
        Self {
            show_best: true.into(),
            best_color: Color::from_rgba(255, 196, 40, 140).into(),
            show_last: false.into(),
            last_color: Color::from_rgba(70, 190, 255, 140).into(),
            friend_color: Color::from_rgba(90, 255, 150, 140).into(),
            files: Vec::new().into(),
            facing: Facing::Recorded.into(),
            fade_distance: 3.0.into(),
            tint_own: false.into(),
        }
    }
}

/// A ghost read from a file.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "8d1f6b52-37c4-4e0a-b6a9-5e2c90f4d713")]
#[visit(optional)]
#[non_exhaustive]
pub struct GhostFile {
    /// The .ghost file, from the folder that the game runs in: data/rival.ghost.
    pub path: PathBuf,
    /// This ghost's colour. Alpha is how solid it looks.
    pub color: Color,
}

impl GhostFile {
    /// The file at `path`, in the default colour.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            color: Color::from_rgba(225, 90, 255, 140),
        }
    }

    /// Where the file is read from. The inspector's picker can store an absolute path, which is
    /// wrong on any other machine, so one that leads nowhere is taken from its `data` folder on.
    #[doc(hidden)]
    pub fn location(&self) -> PathBuf {
        storage::location_of(&self.path)
    }

    /// The path from its `data` folder on, if it leads through one.
    pub(super) fn within_data(&self) -> Option<PathBuf> {
        storage::within_data(&self.path)
    }
}

impl Default for GhostFile {
    fn default() -> Self {
        Self::new("")
    }
}

/// How a ghost is turned.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "c4a07e19-92bd-4c63-8f15-7b3e6d0a52c8")]
#[non_exhaustive]
pub enum Facing {
    /// As the target was.
    #[default]
    Recorded,
    /// Upright, with its +Z along the way it travels. In 2D it is unturned when it goes to the
    /// right of the screen, and mirrored when it goes left.
    Travel,
}

/// The ribbon that grows along the route while recording.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct Trail {
    /// Whether the trail is drawn.
    pub show: InheritableVariable<bool>,
    /// Metres across, from here on. With 0 nothing is added.
    #[reflect(min_value = 0.0, step = 0.05)]
    pub width: InheritableVariable<f32>,
    /// The ribbon's colour. Alpha is how solid it looks.
    pub color: InheritableVariable<Color>,
    /// Metres above the target's origin, from here on. 0 runs through it; negative is below.
    #[reflect(step = 0.05)]
    pub height: InheritableVariable<f32>,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            show: true.into(),
            width: 0.15.into(),
            color: Color::from_rgba(70, 190, 255, 170).into(),
            height: 0.1.into(),
        }
    }
}
