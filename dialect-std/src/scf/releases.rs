//! How other releases of MLIR differ.

use mlirs_core::releases::{History, Upgrade, only, until};
use mlirs_core::{
    Attribute, BlockRef, DYNAMIC, InsertionPoint, Op, OpAsmParser, OpId, OpRef, Operation, OperationState, Region,
    Result, Type, ValueId,
};

use super::{ForallOp, ReduceOp};

pub(super) static HISTORY: History = History(&[&[
    only(15).lacks_ops("index_switch"),
    until(16).lacks_ops("forall"),
    until(16).calls("forall.in_parallel", "foreach_thread.perform_concurrently"),
    until(16).has_ops(old::FOREACH_THREAD),
    until(16).upgrades("foreach_thread", threads_to_forall),
    until(17).has_ops(old::REDUCE),
    until(17).upgrades("parallel", gather_reductions),
    until(21).lacks("execute_region", "no_inline"),
    until(21).lacks("for", "unsignedCmp"),
]]);

fn body<'m>(upgrade: &'m Upgrade<'_, '_>) -> Result<BlockRef<'m>> {
    upgrade
        .subject()?
        .regions()
        .find_map(Region::single_block)
        .ok_or_else(|| upgrade.misfit("needs a body of one block"))
}

/// Each reduction was an op of its own, and the body ended with `scf.yield`.
fn gather_reductions(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let body = body(upgrade)?;
    let is_bare = |end: &OpRef<'_>| end.operands().is_empty() && ["scf.yield", "scf.reduce"].contains(&end.name());
    let end = body.terminator().filter(is_bare).ok_or_else(|| upgrade.misfit("must end with 'scf.yield'"))?;
    let olds: Vec<_> = body.ops().filter(|op| op.is::<old::ReduceOp>()).collect();
    olds.iter().try_for_each(|old| old.verify())?;
    let values: Vec<ValueId> = olds.iter().map(|old| old.operand(0).id()).collect();
    let notes = olds.iter().chain([&end]).flat_map(|op| op.attributes());
    let reduce = notes.fold(ReduceOp::build(&values).with_regions(values.len()), |reduce, note| {
        reduce.with_discardable_attribute(note.name(), note.value().clone())
    });
    let (end, olds): (OpId, Vec<OpId>) = (end.id(), olds.into_iter().map(OpRef::id).collect());
    let reduce = upgrade.locate_like(end)?.at(InsertionPoint::Before(end)).insert(reduce)?;
    for (position, old) in olds.into_iter().enumerate() {
        let blocks: Vec<_> = upgrade.op(old)?.region_at(0).blocks().map(BlockRef::id).collect();
        let region = upgrade.op(reduce)?.region_at(position).id();
        upgrade.move_blocks(&blocks, region, None)?;
        upgrade.erase(old)?;
    }
    upgrade.erase(end)
}

fn threads_to_forall(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let op = upgrade.subject()?;
    let (mut operands, threads) = (op.operands().ids(), op.operands().types().take_while(|ty| ty.is_index()).count());
    if operands.len() == threads {
        operands.extend(share_outputs(upgrade)?);
        upgrade.set_operands(&operands)?;
    }
    upgrade.take_optional("operand_segment_sizes", |_| Some(()))?;
    upgrade.redefine(ForallOp::DEFINITION)?;
    for (name, bound) in [("staticLowerBound", 0), ("staticUpperBound", DYNAMIC), ("staticStep", 1)] {
        upgrade.set(name, Attribute::i64_array(&vec![bound; threads]))?;
    }
    upgrade.set("operandSegmentSizes", Attribute::i32_array(&[0, threads as i32, 0, (operands.len() - threads) as i32]))
}

/// In MLIR 15, each result was the tensor that one op at the end inserts into. Makes those the body's arguments.
fn share_outputs(upgrade: &mut Upgrade<'_, '_>) -> Result<Vec<ValueId>> {
    const DESTINATION: usize = 1;
    let body = body(upgrade)?;
    let inserts = body.terminator().into_iter().flat_map(|end| end.regions().flat_map(Region::ops));
    let inserts = inserts.filter_map(|op| op.operands().get(DESTINATION).map(|it| (op.id(), it.id(), it.ty())));
    let (body, inserts, mut outputs) = (body.id(), Vec::from_iter(inserts), Vec::new());
    for (insert, tensor, ty) in inserts {
        let argument = upgrade.add_argument(body, ty)?;
        upgrade.set_operand(insert, DESTINATION, argument)?;
        outputs.push(tensor);
    }
    Ok(outputs)
}

fn parse_foreach_thread(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (mut arguments, counts) = (parser.parse_untyped_arguments(Type::index())?, parser.parse_operands()?);
    parser.resolve_operands_as(&counts, Type::index(), state)?;
    let ((shared, outputs), types) = (parser.parse_assignments()?, parser.parse_types()?);
    state.add_result_types(types.iter().copied());
    if !outputs.is_empty() {
        parser.resolve_operands(&outputs, &types, state)?;
        arguments.extend(shared.with_types(&types)?.iter().copied());
    }
    parser.parse_region(state, &arguments)?;
    parser.parse_attributes(state)
}

mod old {
    use mlirs_core::constraints::ANY;
    use mlirs_core::{Diagnostic, Syntax, ops};

    use crate::scf::syntax::Rule;

    ops! {
        pub(super) static REDUCE;

        {
            /// Today one op ends the loop with all its reductions.
            ReduceOp "scf.reduce";
        } {
            operands { value: ANY }
            regions { reduction: OneBlock }
            .parents(&["scf.parallel"])
            .syntax(Rule::older_reduce.syntax())
        }
    }

    ops! {
        pub(super) static FOREACH_THREAD;

        {
            /// Its job is done by 'scf.forall'.
            ForeachThreadOp "scf.foreach_thread";
        } {
            operands { counts_and_outputs[*]: ANY }
            results { results[*]: ANY }
            regions { body: OneBlock }
            .implicit_terminator("scf.forall.in_parallel")
            .syntax(Syntax::new(Rule::foreach_thread.id(), super::parse_foreach_thread, |_, _| {
                Err(Diagnostic::error("it is only read"))
            }))
        }
    }
}
