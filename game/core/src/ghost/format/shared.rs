//! Ghosts that players send each other. They come from strangers, so their limits are tighter than
//! those of a game's own files.

use super::code;
use super::error::FormatError::{self, NotAGhost, OverLimit};
use super::layout::MAGIC;
use super::read::{DecodeLimits, Sections};
use crate::ghost::limits::{
    MAX_SHARED_BYTES, MAX_SHARED_KEYS, MAX_SHARED_POSTURE_VALUES, MAX_SHARED_TEXT_BYTES,
};
use crate::ghost::Ghost;
use std::sync::Arc;

pub(super) const TOO_MANY_BYTES: FormatError =
    OverLimit("more than the 256 KiB that can be shared");
const TOO_MANY_KEYS: FormatError = OverLimit("more than the 250,000 keys that can be shared");
const TOO_MANY_VALUES: FormatError =
    OverLimit("more than the 8 million values of parts that can be shared");

const LIMITS: DecodeLimits = DecodeLimits {
    keys: (MAX_SHARED_KEYS, TOO_MANY_KEYS),
    posture_keys: (MAX_SHARED_KEYS, TOO_MANY_KEYS),
    posture_values: (MAX_SHARED_POSTURE_VALUES, TOO_MANY_VALUES),
};

impl Ghost {
    /// Its share code: letters and digits that hold the whole ghost. It fails if the ghost is too
    /// large for [`Self::from_shared`].
    pub fn to_code(&self) -> Result<String, FormatError> {
        let recording = &*self.0;
        let numbers = recording.numbers.iter().map(|it| it.track.keys.len());
        let keys =
            recording.position.keys.len() + recording.rotation.keys.len() + numbers.sum::<usize>();
        if keys > MAX_SHARED_KEYS {
            return Err(TOO_MANY_KEYS);
        }
        if let Some(timeline) = recording.parts.as_ref().map(|parts| &parts.timeline) {
            if timeline.keys.len() > MAX_SHARED_KEYS {
                return Err(TOO_MANY_KEYS);
            }
            if timeline.postures.len() * timeline.shape.values() > MAX_SHARED_POSTURE_VALUES {
                return Err(TOO_MANY_VALUES);
            }
        }
        let file = self.to_bytes();
        if file.len() > MAX_SHARED_BYTES {
            return Err(TOO_MANY_BYTES);
        }
        Ok(code::encode(&file))
    }

    /// Reads what a player was sent: a code, a link or any text with a code in it, or the contents
    /// of a `.ghost` file. Any bytes are safe to pass.
    pub fn from_shared(shared: impl AsRef<[u8]>) -> Result<Self, FormatError> {
        let shared = shared.as_ref();
        if shared.starts_with(MAGIC) {
            return Self::from_shared_file(shared);
        }
        if shared.len() > MAX_SHARED_TEXT_BYTES {
            let has_code = code::is_in(&shared[..MAX_SHARED_TEXT_BYTES]);
            return Err(if has_code { TOO_MANY_BYTES } else { NotAGhost });
        }
        Self::from_shared_file(&code::decode(shared)?)
    }

    fn from_shared_file(file: &[u8]) -> Result<Self, FormatError> {
        if file.len() > MAX_SHARED_BYTES {
            return Err(TOO_MANY_BYTES);
        }
        let mut sections = Sections::of_file(file)?;
        sections.limits = LIMITS;
        Ok(Self(Arc::new(sections.decode()?)))
    }
}
