//! The ops, by family.

pub(crate) mod conditional;
pub(crate) mod dma;
pub(crate) mod index;
pub(crate) mod maps;
pub(crate) mod memory;
pub(crate) mod parallel;
pub(crate) mod sequential;

use mlirs_core::affine::AffineMap;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Operation, Result, Value, ensure};

const YIELD: &str = "affine.yield";

/// The number that `value` is, if a constant defines it.
pub(crate) fn constant_index(value: Value<'_>) -> Option<i64> {
    value.constant()?.as_i64()
}

#[inline]
pub(crate) fn verify_input_count<'m>(op: impl Operation<'m>, map: &AffineMap, operands: ValueRange<'m>) -> Result<()> {
    let fits = operands.len() == map.num_inputs();
    ensure!(op, fits, "operand count and affine map dimension and symbol count must match");
    Ok(())
}
