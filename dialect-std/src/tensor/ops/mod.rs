//! The ops, by family.

pub(super) mod creation;
pub(super) mod elements;
pub(super) mod shapes;
pub(super) mod slices;
