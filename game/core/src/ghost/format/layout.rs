//! The constants that frame a file.

pub(super) const MAGIC: &[u8; 4] = b"\x89GHO";
pub(super) const VERSION: u8 = 1;
/// The magic number and the version.
pub(in crate::ghost) const OPENING_BYTES: usize = MAGIC.len() + 1;

/// Section tags. A reader skips an odd tag that it does not know, and refuses an even one.
pub(super) mod tag {
    pub const HEADER: u64 = 0;
    pub const SPLITS: u64 = 1;
    pub const POSITION: u64 = 2;
    pub const MARKERS: u64 = 3;
    pub const ROTATION: u64 = 4;
    pub const NUMBER: u64 = 5;
    pub const PARTS: u64 = 7;
    pub const SKETCH: u64 = 9;
    pub const GATE_TIMES: u64 = 11;
    pub const PLATFORMS: u64 = 13;
}
