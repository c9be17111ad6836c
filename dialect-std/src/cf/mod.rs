//! The `cf` dialect: branches between the blocks of a region, and assertions.

mod ops;
#[cfg(feature = "run")]
pub(crate) mod run;
pub(crate) mod simplify;
mod syntax;

use mlirs_core::releases::{History, only, until};
use mlirs_core::{Attribute, Dialect};
pub use ops::{AssertOp, BranchOp, CondBranchOp, SwitchOp};

/// The `cf` dialect.
pub static DIALECT: Dialect = Dialect::new("cf").interfaces(&[&HISTORY]).ops(&[ops::OPS]).needs(|context| {
    context.register(&crate::arith::DIALECT);
});

static HISTORY: History = History(&[&[
    only(15).stores("switch", "case_operand_segments", elements_to_array),
    until(20).lacks("cond_br", "branch_weights"),
]]);

fn elements_to_array(sizes: &Attribute) -> Option<Attribute> {
    // A splat can stand for far more sizes than its file has successors.
    const MOST_CASES: usize = 1 << 24;
    let sizes = sizes.as_dense().filter(|sizes| sizes.len() <= MOST_CASES)?;
    Some(Attribute::i32_array(&Vec::from_iter(sizes.values::<i32>()?)))
}
