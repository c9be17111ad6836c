//! The one place where recursion gets more stack.

/// Enough for the deepest call chain between two checks, in a debug build.
const RED_ZONE: usize = 128 << 10;
const SEGMENT: usize = 2 << 20;

/// Runs one level of a recursion whose depth the input decides.
#[inline]
pub fn with_room<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, level)
}

/// Runs code that we cannot instrument, and that needs up to `bytes` of stack.
pub(crate) fn with_room_for<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE + bytes, SEGMENT + bytes, work)
}
