//! The engine runs a whole physics step between two updates of a script, which leaves nothing of it
//! in the processor's cache. Fetched all at once, its memory costs one wait, and not one a field.

const CACHE_LINE: usize = 64;

/// Starts to fetch `value`, but not what it points to.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_bytes(value, size_of::<T>());
}

/// The same for only so much of its start.
#[inline(always)]
pub(crate) fn prefetch_bytes<T>(value: &T, bytes: usize) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for line in 0..bytes / CACHE_LINE + 1 {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * CACHE_LINE));
    }
}
