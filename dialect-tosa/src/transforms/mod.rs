//! The passes that rewrite a model.

mod constants;
mod decompose;
mod isolate;
mod legalize;
mod narrow;
mod storage;
mod transposes;

pub(crate) use constants::{ARITH_CONSTANTS, FOLD_LAYERS, MAKE_BROADCASTABLE};
pub(crate) use decompose::DECOMPOSE;
pub(crate) use legalize::LEGALIZE;
pub use legalize::Legalize;
use mlirs_core::{OpRef, Operation};
pub(crate) use narrow::{NARROW_FLOATS, NARROW_INTEGERS};
pub(crate) use storage::SIGNLESS;
pub(crate) use transposes::REDUCE_TRANSPOSES;

fn is_tosa(op: OpRef<'_>) -> bool {
    op.definition().dialect_name() == "tosa"
}

fn is_among(op: OpRef<'_>, names: &str) -> bool {
    op.name().strip_prefix("tosa.").is_some_and(|own| names.split(' ').any(|name| name == own))
}

/// Whether it only moves elements, whatever they stand for.
fn only_moves(op: OpRef<'_>) -> bool {
    is_among(
        op,
        "concat cond_if gather identity pad reshape reverse scatter select slice tile transpose while_loop yield",
    )
}
