//! `scf.if`, `scf.index_switch` and `scf.execute_region`.

use mlirs_core::rewrite::{Draft, Rewrite, when};
use mlirs_core::{
    BlockId, Editor, InsertionPoint, OpRef, Operation, Region, RegionId, RegionRef, Result, Traits, Type, Value,
    ValueId, draft,
};

use super::{does_work, exit_of, inline, rebuilt, replace_all, replace_by_region};
use crate::arith::simplify::{integer, is};
use crate::arith::{AndIOp, SelectOp, XOrIOp};
use crate::cf::BranchOp;
use crate::cf::simplify::{know_truths, uses_among};
use crate::scf::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};

fn negated(condition: Value<'_>) -> Option<Value<'_>> {
    condition.defined_by::<XOrIOp>().filter(|xor| is(xor.rhs(), 1)).map(XOrIOp::lhs)
}

/// What each branch gives for each result.
fn yielded(op: OpRef<'_>) -> Option<impl Iterator<Item = (Value<'_>, Value<'_>, Value<'_>)> + Clone> {
    let (then, other) = (exit_of(op.region_at(0))?, exit_of(op.region_at(1))?);
    Some(
        op.results()
            .iter()
            .zip(then.operands())
            .zip(other.operands())
            .map(|((result, then), other)| (result, then, other)),
    )
}

fn is_made_in(value: Value<'_>, region: RegionRef<'_>) -> bool {
    value.parent_region() == Some(region)
}

pub(super) fn swap_on_negation(op: OpRef<'_>) -> Option<Rewrite> {
    let condition = negated(op.operand(0)).filter(|_| !op.region_at(1).is_empty())?;
    Rewrite::to(Draft::copy(op).group(0, condition).with_regions([1, 0].map(|index| op.region_at(index).id())))
}

pub(super) fn take_known_branch(op: OpRef<'_>) -> Option<Rewrite> {
    let region = op.region_at(usize::from(!op.operand(0).constant()?.as_bool()?)).id();
    Rewrite::by(move |editor, op| replace_by_region(editor, op, region, &[]))
}

pub(super) fn take_known_case(op: OpRef<'_>) -> Option<Rewrite> {
    let (switch, value) = (op.cast::<IndexSwitchOp>()?, op.operand(0).constant()?.as_i64()?);
    let region = op.region_at(switch.cases().iter().position(|&case| case == value).map_or(0, |at| at + 1)).id();
    Rewrite::by(move |editor, op| replace_by_region(editor, op, region, &[]))
}

pub(super) fn drop_empty_else(op: OpRef<'_>) -> Option<Rewrite> {
    let block = op.region_at(1).single_block().filter(|_| op.results().is_empty() && !does_work(op.region_at(1)))?.id();
    Rewrite::by(move |editor, _| editor.erase_block(block))
}

pub(super) fn spread_condition(op: OpRef<'_>) -> Option<Rewrite> {
    let condition = Some(op.operand(0)).filter(|it| it.constant().is_none() && !it.has_one_use())?;
    let uses_in = |region: RegionRef<'_>| uses_among(region.ops().flat_map(Operation::walk), condition);
    know_truths(vec![(1, uses_in(op.region_at(0))), (0, uses_in(op.region_at(1)))])
}

/// A result for which both branches give a value from outside needs no branch.
pub(super) fn select_outer_values(op: OpRef<'_>) -> Option<Rewrite> {
    let is_outer =
        |&(_, then, other): &(_, _, _)| !is_made_in(then, op.region_at(0)) && !is_made_in(other, op.region_at(1));
    let (outer, inner): (Vec<_>, Vec<_>) = yielded(op)?.partition(is_outer);
    when(!outer.is_empty())?;
    let choose = |&(result, then, other): &(Value<'_>, Value<'_>, Value<'_>)| {
        (result.id(), if then == other { then.into() } else { draft!(SelectOp, op.operand(0), then, other) })
    };
    let chosen: Vec<(_, Draft)> = outer.iter().map(choose).collect();
    let new = rebuilt(op).with_types(inner.iter().map(|it| it.0.ty()));
    let exits = [exit_of(op.region_at(0))?.id(), exit_of(op.region_at(1))?.id()];
    let (results, (then, other)): (Vec<_>, (Vec<_>, Vec<_>)) =
        inner.iter().map(|it| (it.0.id(), (it.1.id(), it.2.id()))).unzip();
    Rewrite::by(move |editor, op| {
        for (result, choice) in chosen {
            let choice = editor.make(choice)?;
            editor.replace_uses(result, choice)?;
        }
        editor.set_operands(exits[0], &then)?;
        editor.set_operands(exits[1], &other)?;
        let new = editor.make_all(new)?;
        replace_all(editor, &results, &new)?;
        editor.erase(op)
    })
}

/// A result that is the condition, or its negation.
pub(super) fn replace_known_results(op: OpRef<'_>) -> Option<Rewrite> {
    let truth = |value: Value<'_>| value.constant()?.as_bool();
    let (result, then, _) = yielded(op)?.find(|&(result, then, other)| {
        result.is_used() && truth(then).zip(truth(other)).is_some_and(|(then, other)| then != other)
    })?;
    let condition = op.operand(0);
    let new = if truth(then)? { condition.into() } else { draft!(XOrIOp, condition, integer(Type::i1(), 1)?) };
    let result = result.id();
    Rewrite::by(move |editor, _| editor.make(new).and_then(|new| editor.replace_uses(result, new)))
}

/// Several in a row on one condition, or on it and its negation.
pub(super) fn join_with_previous(op: OpRef<'_>) -> Option<Rewrite> {
    let first = op.previous_op()?.cast::<IfOp>()?.as_op();
    let condition = first.operand(0);
    let is_inverted = |later: OpRef<'_>| match later.cast::<IfOp>()?.condition() {
        own if own == condition => Some(false),
        own => (negated(own) == Some(condition) || negated(condition) == Some(own)).then_some(true),
    };
    let row = std::iter::successors(Some(first), |each| each.next_op());
    let row: Vec<_> = row.map_while(|each| Some((each, is_inverted(each)?))).collect();
    when(row.len() > 1)?;
    let side = |side: bool| {
        Vec::from_iter(row.iter().map(|&(each, inverts)| each.region_at(usize::from(side != inverts)).id()))
    };
    let (sides, results) = ([side(false), side(true)], row.iter().flat_map(|(each, _)| each.results()));
    let new = draft!(IfOp, condition).with_types(results.clone().map(Value::ty));
    let (results, ops) =
        (Vec::from_iter(results.map(Value::id)), Vec::from_iter(row.iter().map(|(each, _)| each.id())));
    Rewrite::by(move |editor, _| {
        let new = editor.make_op(new)?;
        for (side, regions) in sides.into_iter().enumerate() {
            join_branches(editor, &results, regions, editor.op(new)?.region_at(side).id())?;
        }
        replace_all(editor, &results, &editor.op(new)?.results().ids())?;
        ops.into_iter().rev().try_for_each(|each| editor.erase(each))
    })
}

/// Fills `into` with the ops of `regions`, which give `results` in turn.
fn join_branches(
    editor: &mut Editor<'_>,
    results: &[ValueId],
    mut regions: Vec<RegionId>,
    into: RegionId,
) -> Result<()> {
    regions.retain(|&region| editor.region(region).is_ok_and(|region| !region.is_empty()));
    if regions.is_empty() {
        return Ok(());
    }
    let (block, mut values) = (editor.add_block(into, &[])?, Vec::new());
    for region in regions {
        values.extend(inline(editor.at(InsertionPoint::End(block)), region, &[])?);
    }
    editor.at(InsertionPoint::End(block)).insert(YieldOp::build(&values))?;
    let inside: hashbrown::HashSet<_> = editor.region(into)?.ops().flat_map(Operation::walk).map(OpRef::id).collect();
    let Some(exit) = editor.block(block)?.last_op().map(OpRef::id) else { return Ok(()) };
    results.iter().enumerate().try_for_each(|(at, &result)| {
        editor.replace_uses_where(result, editor.op(exit)?.operand(at).id(), |each| inside.contains(&each.user().id()))
    })
}

/// One that is all there is in the other, where neither does any work otherwise.
pub(super) fn join_nested(op: OpRef<'_>) -> Option<Rewrite> {
    let (then, other) = (op.region_at(0), op.region_at(1));
    let inner = then.ops().next()?.cast::<IfOp>().filter(|_| then.ops().nth(2).is_none())?.as_op();
    when(!does_work(other) && !does_work(inner.region_at(1)))?;
    let (mut given, mut fallback, mut chosen) = (Vec::new(), Vec::new(), Vec::new());
    for (result, mut value, otherwise) in yielded(op).into_iter().flatten() {
        if value.defining_op() == Some(inner) {
            when(exit_of(inner.region_at(1))?.operand(value.position()) == otherwise)?;
            value = exit_of(inner.region_at(0))?.operand(value.position());
        } else {
            chosen.push((result.id(), draft!(SelectOp, op.operand(0), value, otherwise)));
        }
        given.push(value.id());
        fallback.push(otherwise.id());
    }
    let both = draft!(AndIOp, op.operand(0), inner.operand(0));
    let (body, exit) = (inner.region_at(0).id(), exit_of(inner.region_at(0))?.id());
    let types: Vec<_> = op.results().types().collect();
    Rewrite::by(move |editor, op| {
        let new = editor.make_op(draft!(IfOp, both).with_types(types))?;
        editor.at(InsertionPoint::Before(new));
        for (result, choice) in chosen {
            let choice = editor.make(choice)?;
            editor.replace_uses(result, choice)?;
        }
        editor.set_operands(exit, &given)?;
        editor.inline_region(body, editor.op(new)?.region_at(0).id(), None)?;
        if !fallback.is_empty() {
            let block = editor.add_block(editor.op(new)?.region_at(1).id(), &[])?;
            editor.at(InsertionPoint::End(block)).insert(YieldOp::build(&fallback))?;
        }
        editor.replace_op(op, &editor.op(new)?.results().ids())
    })
}

pub(super) fn inline_region(op: OpRef<'_>) -> Option<Rewrite> {
    let (body, host) = (op.region_at(0), op.parent_op()?);
    when(op.attribute("no_inline").is_none())?;
    let region = body.id();
    if exit_of(body).is_some_and(Operation::is::<YieldOp>) {
        return Rewrite::by(move |editor, op| replace_by_region(editor, op, region, &[]));
    }
    when(host.has(Traits::FUNCTION) || host.is::<ExecuteRegionOp>())?;
    let (home, entry, around) = (op.parent_block()?.id(), body.entry_block()?.id(), op.parent_region()?.id());
    let exits = body.blocks().filter_map(|block| block.last_op()?.cast::<YieldOp>());
    let exits: Vec<_> = exits.map(|exit| (exit.as_op().id(), exit.values().ids())).collect();
    let types: Vec<_> = op.results().types().collect();
    Rewrite::by(move |editor, op| {
        let rest = editor.split_block(InsertionPoint::Before(op))?;
        let results = types.into_iter().map(|ty| editor.add_argument(rest, ty)).collect::<Result<Vec<_>>>()?;
        editor.inline_region(region, around, Some(rest))?;
        branch(editor.at(InsertionPoint::End(home)), entry, &[])?;
        for (exit, values) in exits {
            branch(editor.at(InsertionPoint::Before(exit)), rest, &values)?;
            editor.erase(exit)?;
        }
        editor.replace_op(op, &results)
    })
}

fn branch(editor: &mut Editor<'_>, to: BlockId, values: &[ValueId]) -> Result<()> {
    editor.insert(BranchOp::build(values).with_successors([to])).map(drop)
}
