use motionkit_core::ghost::limits::{
    MAX_COORDINATE, MAX_FILE_BYTES, MAX_KEYS, MAX_MARKERS, MAX_NUMBERS, MAX_SECONDS, MAX_SPLITS,
    MAX_TEXT_BYTES, MIN_ANGLE_TOLERANCE,
};

fn other_items() {
    const _: f64 = MAX_SECONDS;
    const _: usize = MAX_KEYS;
    const _: usize = MAX_FILE_BYTES;
    const _: usize = MAX_TEXT_BYTES;
    const _: usize = MAX_NUMBERS;
    const _: usize = MAX_MARKERS;
    const _: usize = MAX_SPLITS;
    const _: f32 = MAX_COORDINATE;
    const _: f32 = MIN_ANGLE_TOLERANCE;
}
