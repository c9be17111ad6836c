//! The ops, by family.

pub(super) mod access;
pub(super) mod allocation;
pub(super) mod atomics;
pub(super) mod casts;
pub(super) mod dma;
pub(super) mod globals;
pub(super) mod reshapes;
pub(super) mod views;
