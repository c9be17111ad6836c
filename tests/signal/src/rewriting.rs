//! An interface, a folder and a pattern, around one more op.

use mlirs_core::constraints::{I32, TENSOR};
use mlirs_core::rewrite::{Canonical, Constants, Folding, Greedy, Rewrite};
use mlirs_core::*;
use mlirs_dialect_std::arith::{AddIOp, NegFOp};

use crate::MapOp;

ops! {
    pub(crate) static OPS;
    {
        /// Makes a sound louder by `decibels`.
        AmplifyOp "signal.amplify";
    } {
        operands { input: TENSOR, decibels: I32 }
        results { output: TENSOR }
        .traits(&[Traits::PURE])
        .infer_types(checks::type_of_operand::<0>)
        .checks(&[checks::inferred_result_types])
        .folder(fold_amplify)
        .interfaces(&[&Cost(|_| 1), &Canonical(&[merge_amplifiers])])
    }
}

/// How many operations an op spends on each sample.
pub struct Cost(pub fn(OpRef<'_>) -> u64);

pub fn cost_of(op: OpRef<'_>) -> u64 {
    op.interface().map_or(0, |Cost(cost)| cost(op))
}

pub(crate) fn register(context: &mut Context) {
    mlirs_dialect_std::register(context);
    context.attach(NegFOp::DEFINITION, &Cost(|_| 1));
    context.attach(MapOp::DEFINITION, &Cost(|map| map.region_at(0).ops().map(cost_of).sum()));
}

fn fold_amplify<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Folding> {
    let amplify = op.cast::<AmplifyOp>()?;
    (constants.integer(amplify.decibels())? == 0).then(|| amplify.input().into())
}

fn merge_amplifiers(op: OpRef<'_>) -> Option<Rewrite> {
    let second = op.cast::<AmplifyOp>()?;
    let first = second.input().defined_by::<AmplifyOp>()?;
    Rewrite::to(draft!(AmplifyOp, first.input(), draft!(AddIOp, first.decibels(), second.decibels())))
}

pub(crate) static SIMPLIFY: PassDefinition =
    PassDefinition::new("simplify-signal", "Fold and merge amplifiers", |_| Ok(Box::new(Greedy::canonical())));
