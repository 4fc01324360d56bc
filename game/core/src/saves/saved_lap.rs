//! A lap as it is stored: a ghost file with a sketch of its level.

use super::store::{naming, shown, ByteStore, Item, Owner};
use crate::ghost::{FormatError, Ghost};
use crate::race::Sketch;

/// Tells laps apart by the checksum and the length of their files.
pub(super) type LapId = (u32, usize);

#[derive(Clone, Debug)]
pub(super) struct SavedLap {
    pub id: LapId,
    /// Read from a store, it lacks its moving parts, which take long to decode.
    pub route: Ghost,
    /// `None` for a lap that an earlier release saved.
    pub sketch: Option<Sketch>,
}

/// Why an item gave no lap.
pub(super) struct ReadFailure {
    /// For the log. `None` if the item is not for this game to worry about.
    pub message: Option<String>,
    /// Whether its key is free now.
    pub was_set_aside: bool,
}

impl SavedLap {
    /// The lap and the contents of its file.
    pub fn new(ghost: Ghost, sketch: Option<Sketch>) -> (Self, Vec<u8>) {
        let bytes = match &sketch {
            Some(sketch) => ghost.to_bytes_with_sketch(&sketch.to_bytes()),
            None => ghost.to_bytes(),
        };
        let lap = Self {
            id: lap_id(&bytes),
            route: ghost,
            sketch,
        };
        (lap, bytes)
    }

    pub fn time(&self) -> f64 {
        self.route.duration()
    }

    /// A damaged item is set aside if it is in the place of the track that is filed under `own_name`.
    /// One in a newer format is a sound lap to the build that saved it, so it stays where it is.
    pub fn read(store: &dyn ByteStore, item: &Item, own_name: &str) -> Result<Self, ReadFailure> {
        let is_in_own_place = item.owner == Owner::Home && item.name == own_name;
        let left_alone = |cause: &dyn std::fmt::Display| ReadFailure {
            message: is_in_own_place.then(|| naming(&item.key, cause)),
            was_set_aside: false,
        };
        let bytes = store.read(&item.key).map_err(|error| left_alone(&error))?;
        match Ghost::route_and_sketch(&bytes) {
            Ok((route, sketch)) => Ok(Self {
                id: lap_id(&bytes),
                route,
                sketch: sketch.and_then(Sketch::from_bytes),
            }),
            Err(cause @ (FormatError::NotAGhost | FormatError::Damaged(_))) if is_in_own_place => {
                let place = store.set_aside(&item.key).map_err(|_| left_alone(&cause))?;
                let outcome = format!("{cause}. It was set aside as {}", shown(&place));
                Err(ReadFailure {
                    message: Some(naming(&item.key, outcome)),
                    was_set_aside: true,
                })
            }
            Err(cause) => Err(left_alone(&cause)),
        }
    }
}

fn lap_id(file: &[u8]) -> LapId {
    (checksum(file), file.len())
}

/// What a ghost file ends with.
pub(super) fn checksum(file: &[u8]) -> u32 {
    u32::from_le_bytes(file.last_chunk().copied().unwrap_or_default())
}
