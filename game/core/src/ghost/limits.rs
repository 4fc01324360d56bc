//! What a recording and its file can hold. The recorder stops at these, and the reader refuses more.

/// The longest recording: 24 hours.
pub const MAX_SECONDS: f64 = 24.0 * 3600.0;
/// The most keys in all of a recording's tracks together.
pub const MAX_KEYS: usize = 16_000_000;
/// The largest file: 256 MiB.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The longest track id or name, in bytes of UTF-8.
pub const MAX_TEXT_BYTES: usize = 255;
/// The most named numbers.
pub const MAX_NUMBERS: usize = 64;
/// The most markers.
pub const MAX_MARKERS: usize = 100_000;
/// The most splits.
pub const MAX_SPLITS: usize = 100_000;
/// The most bytes of platform routes that a race's file is given: 1 MiB. Past that it gets none, so
/// that the race itself still fits in a browser's storage.
pub const MAX_PLATFORM_BYTES: usize = 1 << 20;
/// The largest coordinate, in metres, or named number, of either sign.
pub const MAX_COORDINATE: f32 = 1e12;
/// The tightest angle tolerance, in degrees, that 32-bit rotations can keep.
pub const MIN_ANGLE_TOLERANCE: f32 = 0.001;
/// The most moving parts, the recorded node included.
pub const MAX_PARTS: usize = 1024;
/// The most blend shapes and other numbers, in all the parts together.
pub const MAX_PART_NUMBERS: usize = 1024;
/// The largest local position, scale or number of a part, of either sign.
pub const MAX_PART_VALUE: f32 = 1e6;
/// The most keys for the parts.
pub const MAX_POSTURE_KEYS: usize = 1_000_000;
/// The most values in all the stored postures. Each has ten for every part, and the numbers.
pub const MAX_POSTURE_VALUES: usize = 64_000_000;
/// The most changes of visibility and of sprite frame.
pub const MAX_APPEARANCE_CHANGES: usize = 1_000_000;

/// The largest ghost that players can share, as a code or a file: 256 KiB. A browser has room for
/// only a few megabytes, the player's bests included.
pub const MAX_SHARED_BYTES: usize = 256 << 10;
/// The most keys in a shared ghost's tracks together, and the most for its parts.
pub const MAX_SHARED_KEYS: usize = 250_000;
/// The most values in a shared ghost's stored postures.
pub const MAX_SHARED_POSTURE_VALUES: usize = 8_000_000;
/// The longest text that a code is looked for in: 1 MiB. The longest code fits, even in UTF-16.
pub const MAX_SHARED_TEXT_BYTES: usize = 1 << 20;
