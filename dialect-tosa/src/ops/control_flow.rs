//! Branches and loops.

use mlirs_core::interfaces::{BranchPoint, Edge, Loop, LoopLike, RegionBranch};
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::Constants;
use mlirs_core::{
    BlockRef, OpRef, Operation, Region, RegionRef, Result, ShapedTypeComponents, Traits, Type, ensure, ops,
};

use crate::checks::interchangeable;
use crate::constraints::{BOOL_TENSOR, TENSOR};
use crate::inference::ShapeRule::Several;
use crate::inference::{Evidence, Inferred, by_rule, require};
use crate::sizes::{element_count, widened};
use crate::syntax::{IF, Rule};

ops! {
    pub(super) static OPS;

    {
        /// Runs one of two regions on its inputs.
        IfOp "tosa.cond_if";
    } {
        operands { condition: BOOL_TENSOR, input_list[*]: TENSOR }
        results { output_list[*]: TENSOR }
        regions { then_graph: OneBlock, else_graph: OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS]).implicit_terminator("tosa.yield").syntax(IF).checks(&[verify_if])
        .infer_shapes(by_rule).interfaces(&[&Several(infer_if), &RegionBranch(if_edges)])
    }

    {
        /// Replaces its inputs by what its body yields, for as long as its condition yields true.
        WhileOp "tosa.while_loop";
    } {
        operands { input_list[*]: TENSOR }
        results { output_list[*]: TENSOR }
        regions { cond_graph: OneBlock, body_graph: OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS]).implicit_terminator("tosa.yield").syntax(Rule::while_loop.syntax())
        .checks(&[verify_while]).infer_shapes(by_rule).interfaces(&[&Several(infer_while), &WHILE_LOOP, &RegionBranch(while_edges)])
    }

    {
        /// Ends a region of a branch or a loop with these values.
        YieldOp "tosa.yield";
    } {
        operands { inputs[*]: TENSOR }
        .traits(&[Traits::TERMINATOR, Traits::PURE]).syntax(Rule::yield_op.syntax())
    }
}

/// The values that `region` ends with, if it ends with a `tosa.yield`.
pub(crate) fn yielded(region: RegionRef<'_>) -> Option<ValueRange<'_>> {
    region.entry_block().and_then(BlockRef::last_op).filter(|last| last.is::<YieldOp>()).map(Operation::operands)
}

fn verify_if(op: OpRef<'_>) -> Result<()> {
    let branch = op.try_cast::<IfOp>()?;
    let (inputs, outputs) = (("'input_list'", branch.input_list()), ("'output_list'", branch.output_list()));
    verify_lists(op, ("'then_graph' arguments", branch.then_graph().arguments()), inputs)?;
    verify_lists(op, ("'else_graph' arguments", branch.else_graph().arguments()), inputs)?;
    for (name, region) in [("'then_graph' results", branch.then_graph()), ("'else_graph' results", branch.else_graph())]
    {
        yielded(region).map_or(Ok(()), |values| verify_lists(op, (name, values), outputs))?;
    }
    verify_single(op, "'condition'", branch.condition().ty())
}

fn verify_while(op: OpRef<'_>) -> Result<()> {
    let repeat = op.try_cast::<WhileOp>()?;
    let inputs = ("'input_list'", repeat.input_list());
    verify_lists(op, inputs, ("'output_list'", repeat.output_list()))?;
    verify_lists(op, ("'cond_graph' arguments", repeat.cond_graph().arguments()), inputs)?;
    verify_lists(op, ("'body_graph' arguments", repeat.body_graph().arguments()), inputs)?;
    yielded(repeat.body_graph()).map_or(Ok(()), |values| verify_lists(op, ("'body_graph' results", values), inputs))?;
    let Some(values) = yielded(repeat.cond_graph()) else { return Ok(()) };
    ensure!(op, values.len() == 1, "require 'cond_graph' only have one result");
    let condition = values.at(0).ty();
    verify_single(op, "'cond_graph' result", condition)?;
    let is_boolean = crate::checks::is_integer_of(condition.element_type(), 1);
    ensure!(op, is_boolean, "'cond_graph' result must be a boolean tensor, got '{condition}'");
    Ok(())
}

type NamedValues<'a> = (&'a str, ValueRange<'a>);

fn verify_lists(op: OpRef<'_>, (name, values): NamedValues<'_>, (other_name, others): NamedValues<'_>) -> Result<()> {
    let (count, other_count) = (values.len(), others.len());
    ensure!(
        op,
        count == other_count,
        "require same number of values in {name} ({count}) and {other_name} ({other_count})"
    );
    values.types().zip(others.types()).try_for_each(|(ty, other)| interchangeable(op, (name, ty), (other_name, other)))
}

fn verify_single(op: OpRef<'_>, name: &str, ty: Type) -> Result<()> {
    ensure!(op, element_count(ty).is_none_or(|count| count == 1), "{name} must be a size 1 tensor, got '{ty}'");
    Ok(())
}

fn infer_if(evidence: &Evidence<'_>) -> Result<Inferred> {
    either_list(&yielded_types(evidence, 0)?, &yielded_types(evidence, 1)?)
}

/// The body may not run at all, so the inputs count too.
fn infer_while(evidence: &Evidence<'_>) -> Result<Inferred> {
    either_list(&evidence.operands.types().collect::<Vec<_>>(), &yielded_types(evidence, 1)?)
}

fn yielded_types(evidence: &Evidence<'_>, region: usize) -> Result<Vec<Type>> {
    let values = evidence.regions.get(region).and_then(yielded);
    require!(values.is_some(), "needs a region #{region} that ends with 'tosa.yield'");
    Ok(values.into_iter().flat_map(ValueRange::types).collect())
}

fn either_list(first: &[Type], second: &[Type]) -> Result<Inferred> {
    require!(first.len() == second.len(), "cannot have both {} and {} results", first.len(), second.len());
    Ok(first.iter().zip(second).map(|(&first, &second)| ShapedTypeComponents::of(widened(first, second))).collect())
}

/// Once a loop has gone round, its condition and its body both get what the body yielded.
static WHILE_LOOP: LoopLike = LoopLike(|op| {
    let body = op.region_at(1).entry_block()?;
    Some(Loop::new(op).carrying(op.operands(), body.arguments(), body.terminator()?.operands()))
});

fn if_edges<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Vec<Edge<'m>>> {
    let inputs = op.operands().slice(1..);
    let condition = constants.of(op.operand(0)).and_then(|known| known.as_dense()?.splat_value::<bool>());
    let regions = op.regions().filter(|region| condition.is_none_or(|holds| holds == (region.position() == 0)));
    let fits = op.regions().all(|region| region.arguments().len() == inputs.len());
    fits.then(|| Edge::through(op, inputs, regions))
}

/// The condition yields only its verdict: what goes on from it are its own arguments.
fn while_edges<'m>(op: OpRef<'m>, _: Constants<'m>) -> Option<Vec<Edge<'m>>> {
    let (condition, body) = (op.region_at(0), op.region_at(1));
    let (verdict, end) = (condition.entry_block()?.terminator()?, body.entry_block()?.terminator()?);
    let choice = BranchPoint::exit(op, verdict, condition.arguments());
    Some(vec![
        BranchPoint::entry(op, op.operands()).to_region(condition, condition.arguments()),
        choice.to_region(body, body.arguments()),
        choice.to_results(),
        BranchPoint::exit(op, end, end.operands()).to_region(condition, condition.arguments()),
    ])
}
