//! The ops, by family.

pub(super) mod cast;
pub(super) mod compare;
pub(super) mod constant;
pub(super) mod float;
pub(super) mod integer;
