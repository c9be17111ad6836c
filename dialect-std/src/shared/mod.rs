//! What several dialects of this crate have in common.

// Each feature needs only some of it.
#![cfg_attr(not(all(feature = "func", feature = "math", feature = "ub")), allow(dead_code))]

#[cfg(feature = "arith")]
pub(crate) mod elementwise;
pub(crate) mod syntax;
