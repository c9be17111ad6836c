//! What several dialects of this crate have in common.

// Each feature needs only some of it.
#![cfg_attr(not(feature = "all"), allow(dead_code, unused_imports, unused_macros))]

#[cfg(feature = "arith")]
pub(crate) mod elementwise;
#[cfg(any(feature = "memref", feature = "scf", feature = "tensor", feature = "vector"))]
pub(crate) mod shaped;

mlirs_core::grammar!("shared/shared.pest");
