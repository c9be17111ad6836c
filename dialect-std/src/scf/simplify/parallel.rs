//! `scf.parallel` and `scf.forall`.

use mlirs_core::rewrite::{Draft, Rewrite, all, when};
use mlirs_core::{Attribute, Editor, InsertionPoint, OpId, OpRef, Operation, Region, Result, Value, ValueId, draft};

use super::loops::Trips;
use super::{exit_of, inline, rebuilt, replace_all, retype};
use crate::scf::{ForallOp, ParallelOp};
use crate::shared::shaped::indices::{Index, Indexed, fix_constants, indices};
use crate::tensor::simplify::uncast;
use crate::tensor::{InsertSliceOp, ParallelInsertSliceOp};

pub(super) fn drop_trivial_dimensions(op: OpRef<'_>) -> Option<Rewrite> {
    let nest = op.cast::<ParallelOp>()?;
    let (lower, counters) = (nest.lower_bounds(), nest.body().arguments());
    let trips = |at| Trips::between(lower.at(at), nest.upper_bounds().at(at), nest.steps().at(at), false);
    if (0..lower.len()).any(|at| trips(at) == Some(Trips::None)) {
        return Rewrite::to_each(nest.inits());
    }
    let (once, kept): (Vec<_>, Vec<_>) = (0..lower.len()).partition(|&at| trips(at) == Some(Trips::One));
    when(!once.is_empty())?;
    if kept.is_empty() {
        return run_once(nest);
    }
    let new = (0..3).fold(rebuilt(op), |new, group| {
        new.group(group, Vec::from_iter(kept.iter().map(|&at| op.operand_group(group).at(at))))
    });
    let (old, first): (Vec<_>, Vec<_>) = once.into_iter().map(|at| (counters.at(at).id(), lower.at(at).id())).unzip();
    Rewrite::by(move |editor, op| {
        replace_all(editor, &old, &first)?;
        editor.erase_arguments(&old)?;
        editor.make_all(new).and_then(|results| editor.replace_op(op, &results))
    })
}

fn run_once(nest: ParallelOp<'_>) -> Option<Rewrite> {
    let (body, exit) = (nest.body().single_block()?.id(), exit_of(nest.body())?);
    let (first, inits, exit) = (nest.lower_bounds().ids(), nest.inits().ids(), exit.id());
    Rewrite::by(move |editor, op| {
        editor.inline_block(body, &first)?;
        let mut results = Vec::new();
        for (at, init) in inits.into_iter().enumerate() {
            let (region, value) = (editor.op(exit)?.region_at(at).id(), editor.op(exit)?.operand(at).id());
            results.extend(inline(editor.at(InsertionPoint::Before(op)), region, &[init, value])?);
        }
        editor.erase(exit)?;
        editor.replace_op(op, &results)
    })
}

pub(super) fn join_nested(op: OpRef<'_>) -> Option<Rewrite> {
    let body = op.region_at(0);
    let inner = body.ops().next()?.cast::<ParallelOp>().filter(|_| body.ops().nth(2).is_none())?;
    when(op.results().is_empty() && inner.as_op().results().is_empty())?;
    when(inner.operands().iter().all(|bound| bound.parent_region() != Some(body)))?;
    let bounds = |group| [op.operand_group(group).ids(), inner.operand_group(group).ids()].concat();
    let new = draft!(ParallelOp, bounds(0), bounds(1), bounds(2)).with_regions_of(inner);
    let (block, old) =
        (inner.body().single_block()?.id(), [body.arguments().ids(), inner.body().arguments().ids()].concat());
    let outer = body.arguments().len();
    Rewrite::by(move |editor, op| {
        let counters =
            old.iter().map(|_| editor.add_argument(block, mlirs_core::Type::index())).collect::<Result<Vec<_>>>()?;
        replace_all(editor, &old, &counters)?;
        editor.erase_arguments(&old[outer..])?;
        editor.make_op(new)?;
        editor.erase(op)
    })
}

const BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

fn bounds(op: OpRef<'_>) -> Option<[Vec<Index<'_>>; 3]> {
    all([0, 1, 2].map(|group| indices(op, group, BOUNDS[group])))
}

fn with_bounds(op: OpRef<'_>, bounds: &[Vec<Index<'_>>; 3]) -> Draft {
    (0..3).fold(rebuilt(op), |new, group| new.with_indices(group, BOUNDS[group], &bounds[group]))
}

fn trips([lower, upper, step]: &[Vec<Index<'_>>; 3], at: usize) -> Option<Trips> {
    let distance =
        lower[at].constant().zip(upper[at].constant()).map(|(lower, upper)| i128::from(upper) - i128::from(lower));
    Trips::over(distance.or(lower[at].is(upper[at]).then_some(0)).map(Into::into), step[at].constant().map(Into::into))
}

/// The arguments that stand for the outputs.
fn shared(op: OpRef<'_>) -> mlirs_core::ir::ValueRange<'_> {
    let arguments = op.region_at(0).arguments();
    arguments.slice(arguments.len() - op.results().len()..)
}

pub(super) fn fix_bounds(op: OpRef<'_>) -> Option<Rewrite> {
    let mut bounds = bounds(op)?;
    when(bounds.iter_mut().fold(false, |changed, list| fix_constants(list, i64::MIN + 1) | changed))?;
    Rewrite::to(with_bounds(op, &bounds))
}

pub(super) fn share_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let outputs = op.cast::<ForallOp>()?.outputs();
    let (at, source) = outputs.iter().enumerate().find_map(|(at, output)| Some((at, uncast(output)?)))?;
    let (vague, exact, position) = (outputs.at(at).ty(), source.ty(), op.operands().len() - outputs.len() + at);
    let (source, argument, result, body) =
        (source.id(), shared(op).at(at), op.result_at(at).id(), op.region_at(0).single_block()?.id());
    let (argument, writes) = (argument.id(), writes_to(argument));
    Rewrite::by(move |editor, op| {
        editor.set_operand(op, position, source)?;
        retype(editor.at(InsertionPoint::Start(body)), argument, exact, vague)?;
        retype(editor.at(InsertionPoint::After(op)), result, exact, vague)?;
        writes.into_iter().try_for_each(|write| {
            editor.set_operand(write, 1, argument).and_then(|()| editor.op(write)?.verify().map(drop))
        })
    })
}

fn writes_to(argument: Value<'_>) -> Vec<OpId> {
    let writes = argument.uses().filter(|each| each.user().is::<ParallelInsertSliceOp>() && each.position() == 1);
    writes.map(|each| each.user().id()).collect()
}

/// An output that is never written, or whose result nothing uses.
pub(super) fn drop_idle_outputs(op: OpRef<'_>) -> Option<Rewrite> {
    let outputs = op.cast::<ForallOp>()?.outputs();
    let is_idle = |&at: &usize| !op.result_at(at).is_used() || writes_to(shared(op).at(at)).is_empty();
    let (idle, kept): (Vec<_>, Vec<_>) = (0..outputs.len()).partition(is_idle);
    when(!idle.is_empty())?;
    let pick = |all: mlirs_core::ir::ValueRange<'_>, chosen: &[usize]| {
        Vec::from_iter(chosen.iter().map(|&at| all.at(at).id()))
    };
    let writes: Vec<_> = idle.iter().flat_map(|&at| writes_to(shared(op).at(at))).collect();
    let new = rebuilt(op).group(3, pick(outputs, &kept)).with_types(kept.iter().map(|&at| outputs.at(at).ty()));
    let (arguments, inits, unchanged, results) =
        (pick(shared(op), &idle), pick(outputs, &idle), pick(op.results(), &idle), pick(op.results(), &kept));
    Rewrite::by(move |editor, op| {
        editor.erase_together(&writes, &[], &[])?;
        replace_all(editor, &arguments, &inits)?;
        replace_all(editor, &unchanged, &inits)?;
        editor.erase_arguments(&arguments)?;
        let new = editor.make_all(new)?;
        replace_all(editor, &results, &new)?;
        editor.erase(op)
    })
}

pub(super) fn drop_trivial_threads(op: OpRef<'_>) -> Option<Rewrite> {
    when(op.attribute("mapping").and_then(Attribute::as_array).is_none_or(<[_]>::is_empty))?;
    let (bounds, outputs) = (bounds(op)?, op.cast::<ForallOp>()?.outputs());
    if (0..bounds[0].len()).any(|at| trips(&bounds, at) == Some(Trips::None)) {
        return Rewrite::to_each(outputs);
    }
    let (once, kept): (Vec<_>, Vec<_>) = (0..bounds[0].len()).partition(|&at| trips(&bounds, at) == Some(Trips::One));
    when(!once.is_empty() || kept.is_empty())?;
    let first: Vec<_> = once.iter().map(|&at| bounds[0][at].draft()).collect();
    let old: Vec<_> = once.iter().map(|&at| op.region_at(0).arguments().at(at).id()).collect();
    let new = (!kept.is_empty())
        .then(|| with_bounds(op, &bounds.each_ref().map(|list| kept.iter().map(|&at| list[at]).collect())));
    Rewrite::by(move |editor, op| {
        let first = first.into_iter().map(|each| editor.make(each)).collect::<Result<Vec<_>>>()?;
        replace_all(editor, &old, &first)?;
        editor.erase_arguments(&old)?;
        let results = if let Some(new) = new { editor.make_all(new) } else { run_thread(editor, op) }?;
        editor.replace_op(op, &results)
    })
}

/// Moves the body of a `scf.forall` without dimensions before it, and returns its outputs.
fn run_thread(editor: &mut Editor<'_>, op: OpId) -> Result<Vec<ValueId>> {
    let view = editor.op(op)?;
    let mut outputs = view.operand_group(3).ids();
    let (Some(body), Some(exit)) = (view.region_at(0).single_block(), exit_of(view.region_at(0))) else {
        return Ok(outputs);
    };
    let writes: Vec<_> = exit
        .region_at(0)
        .ops()
        .map(|write| Ok((write.id(), write.try_cast::<ParallelInsertSliceOp>()?.dest().position())))
        .collect::<Result<_>>()?;
    let exit = exit.id();
    editor.inline_block(body.id(), &outputs)?;
    for (write, at) in writes {
        let write = editor.op(write)?;
        let copy = (2..5).fold(draft!(InsertSliceOp, write.operand(0), outputs[at]), |copy, group| {
            copy.then(write.operand_group(group))
        });
        outputs[at] = editor.make(copy.with_attributes_of(write))?;
    }
    editor.erase(exit).map(|()| outputs)
}

/// A dimension of one thread stays if it is mapped to a device, but its counter is known.
pub(super) fn know_only_thread(op: OpRef<'_>) -> Option<Rewrite> {
    let (bounds, counters) = (bounds(op)?, op.region_at(0).arguments());
    let at = (0..bounds[0].len()).find(|&at| counters.at(at).is_used() && trips(&bounds, at) == Some(Trips::One))?;
    let (counter, first) = (counters.at(at).id(), bounds[0][at].draft());
    Rewrite::by(move |editor, _| editor.make(first).and_then(|first| editor.replace_uses(counter, first)))
}
