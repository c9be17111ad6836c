//! The op that spells out its loops and its body, and the ops that bodies hold.

use std::fmt;

use mlirs_core::constraints::{ANY, INDEX, RANKED_TENSOR, StringAttr};
use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Value, ensure};

use super::SHAPED;
use crate::attributes::{IteratorsAttr, LoopAttr, MapsAttr};
use crate::body::Payload;
use crate::structured::{EFFECTS, Loops, ON_TENSORS, Structure, element_of};
use crate::{Rule, StructuredOp, syntax, verify};

mlirs_core::ops! {
    pub(crate) static GENERIC_OPS;

    {
        /// Runs its body at each point of the loops, on the elements that `indexing_maps` pick.
        GenericOp "linalg.generic";
    } {
        operands { inputs[*]: ANY, outputs[*]: SHAPED }
        results { result_tensors[*]: RANKED_TENSOR }
        attributes { indexing_maps: MapsAttr, iterator_types: IteratorsAttr, doc[?]: StringAttr, library_call[?]: StringAttr }
        regions { body "region": Any }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .implicit_terminator("linalg.yield")
        .syntax(syntax::GENERIC)
        .argument_names(|op, name| name_elements(op, "out", name))
        .region_verifier(verify::structured)
        .interfaces(&[&Structure(Loops::Stated, Payload::Written), &EFFECTS, &ON_TENSORS])
    }

    {
        /// Gives the new element of each output.
        YieldOp "linalg.yield";
    } {
        operands { values[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .syntax(Rule::yield_op.syntax())
        .checks(&[verify_yield])
    }

    {
        /// The counter of one loop of the op around it.
        IndexOp "linalg.index";
    } {
        results { result: INDEX }
        attributes { dim: LoopAttr }
        .traits(&[Traits::SPECULATABLE])
        .syntax(Rule::index_op.syntax())
        .checks(&[verify_index])
        .interfaces(&[&MemoryEffects::Computed(keep_counters_apart)])
    }
}

/// Names the arguments of a body: `in` for each input, and `output` for the others.
pub(super) fn name_elements<'m>(op: OpRef<'m>, output: &str, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    let Some(op) = StructuredOp::of(op) else { return };
    let inputs = op.inputs().len();
    for (position, element) in op.body().arguments().iter().enumerate() {
        name(element, format_args!("{}", if position < inputs { "in" } else { output }));
    }
}

/// Inside two structured ops it counts as a read, lest it be taken for the like op of the outer one.
fn keep_counters_apart<'m>(op: OpRef<'m>, report: &mut dyn FnMut(EffectKind, Option<Value<'m>>)) {
    if op.ancestors().filter_map(StructuredOp::of).nth(1).is_some() {
        report(EffectKind::Read, None);
    }
}

fn owner_of(op: OpRef<'_>) -> Result<StructuredOp<'_>> {
    let owner = op.parent_op().and_then(StructuredOp::of);
    owner.ok_or_else(|| op.emit_op_error("expected parent op with LinalgOp interface"))
}

fn verify_yield(op: OpRef<'_>) -> Result<()> {
    ensure!(
        op,
        op.parent_op().is_some_and(|parent| parent.regions().len() == 1),
        "expected single non-empty parent region"
    );
    let outputs = owner_of(op)?.outputs();
    let (found, wanted) = (op.operands().len(), outputs.len());
    ensure!(
        op,
        found == wanted,
        "expected number of yield values ({found}) to match the number of inits / outs operands of the enclosing LinalgOp ({wanted})"
    );
    for (number, (found, wanted)) in (1..).zip(op.operands().types().zip(outputs.types().map(element_of))) {
        ensure!(
            op,
            found == wanted,
            "type of yield operand {number} ('{found}') doesn't match the element type of the enclosing linalg.generic op ('{wanted}')"
        );
    }
    Ok(())
}

fn verify_index(op: OpRef<'_>) -> Result<()> {
    let (dim, loops) = (op.try_cast::<IndexOp>()?.dim(), owner_of(op)?.iterator_types().len() as u64);
    ensure!(
        op,
        dim < loops,
        "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"
    );
    Ok(())
}
