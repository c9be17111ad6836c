//! The canonical rules.

use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Canonical, Constants, Rewrite, when};
use mlirs_core::{Attribute, BlockId, BlockRef, Editor, OpId, OpRef, Operation, Result, Type, Value, ValueId, draft};

use super::{BranchOp, CondBranchOp, SwitchOp};
use crate::arith::SelectOp;
use crate::arith::simplify::{integer, is};
use crate::ub::UnreachableOp;

pub(super) static ASSERT: Canonical = Canonical(&[|op| when(is(op.operand(0), 1)).and(Rewrite::erase())]);
pub(super) static BRANCH: Canonical = Canonical(&[merge_successor, skip_empty_blocks]);
pub(super) static CONDITIONAL: Canonical = Canonical(&[
    take_known_edge,
    skip_empty_blocks,
    select_arguments,
    follow_earlier_test,
    spread_condition,
    avoid_unreachable,
]);
pub(super) static SWITCH: Canonical =
    Canonical(&[take_known_edge, drop_idle_cases, skip_empty_blocks, follow_earlier_switch]);

/// A successor, and what is passed to it.
type Target = (BlockId, Vec<ValueId>);

fn edges(op: OpRef<'_>) -> impl Iterator<Item = (BlockRef<'_>, ValueRange<'_>)> {
    op.successors().zip(op.successor_operands().into_iter().flatten())
}

fn target(op: OpRef<'_>, index: usize) -> Option<Target> {
    edges(op).nth(index).map(|(block, passed)| (block.id(), passed.ids()))
}

fn jump(editor: &mut Editor<'_>, op: OpId, (block, passed): Target) -> Result<()> {
    editor.build(BranchOp::build(&passed).with_successors([block]))?;
    editor.erase(op)
}

fn take_edge(op: OpRef<'_>, index: usize) -> Option<Rewrite> {
    let target = target(op, index)?;
    Rewrite::by(|editor, op| jump(editor, op, target))
}

/// The one edge that leads to `block`: its branch, and its position there.
fn only_way_to(block: BlockRef<'_>) -> Option<(OpRef<'_>, usize)> {
    let mut ways = block.uses();
    ways.next().filter(|_| ways.next().is_none()).map(|way| (way.user(), way.position()))
}

fn merge_successor(op: OpRef<'_>) -> Option<Rewrite> {
    let (own, next) = (op.parent_block()?, op.successor(0));
    when(next != own && only_way_to(next).is_some())?;
    let (own, next, passed) = (own.id(), next.id(), op.operands().ids());
    Rewrite::by(move |editor, op| {
        editor.erase(op)?;
        editor.merge_blocks(next, own, &passed)
    })
}

/// The branch that is all there is in `block`.
fn only_branch(block: BlockRef<'_>) -> Option<BranchOp<'_>> {
    block.first_op()?.cast()
}

/// Where an edge leads if its block only branches on.
fn beyond(block: BlockRef<'_>, passed: ValueRange<'_>) -> Option<Target> {
    let branch = only_branch(block)?;
    when(block.arguments().iter().flat_map(Value::uses).all(|each| each.user() == branch.as_op()))?;
    // A ring of such blocks is a loop without end, and has no beyond.
    let mut seen = hashbrown::HashSet::new();
    when(
        std::iter::successors(Some(block), |&block| Some(only_branch(block)?.dest())).all(|block| seen.insert(block)),
    )?;
    let forwarded = |value: Value<'_>| match value.is_argument() && value.parent_block() == Some(block) {
        true => passed.at(value.position()).id(),
        false => value.id(),
    };
    Some((branch.dest().id(), branch.operands().iter().map(forwarded).collect()))
}

fn skip_empty_blocks(op: OpRef<'_>) -> Option<Rewrite> {
    let shorter = edges(op).enumerate().filter_map(|(index, (block, passed))| Some((index, beyond(block, passed)?)));
    let shorter: Vec<_> = shorter.collect();
    when(!shorter.is_empty())?;
    Rewrite::by(|editor, op| {
        shorter.into_iter().try_for_each(|(index, (block, passed))| {
            editor.set_successor(op, index, block)?;
            editor.set_successor_operands(op, index, &passed)
        })
    })
}

fn take_known_edge(op: OpRef<'_>) -> Option<Rewrite> {
    take_edge(op, op.chosen_successor(Constants::default())?)
}

/// Both edges lead to one block.
fn select_arguments(op: OpRef<'_>) -> Option<Rewrite> {
    let branch = op.cast::<CondBranchOp>().filter(|branch| branch.true_dest() == branch.false_dest())?;
    let pairs = branch.true_dest_operands().iter().zip(branch.false_dest_operands());
    let is_only_way = branch.true_dest().uses().all(|way| way.user() == op);
    when(is_only_way || pairs.clone().all(|(first, second)| first == second))?;
    let choose = |(first, second): (Value<'_>, Value<'_>)| match first == second {
        true => first.into(),
        false => draft!(SelectOp, branch.condition(), first, second),
    };
    let (block, passed): (_, Vec<_>) = (branch.true_dest().id(), pairs.map(choose).collect());
    Rewrite::by(move |editor, op| {
        let passed = passed.into_iter().map(|each| editor.make(each)).collect::<Result<_>>()?;
        jump(editor, op, (block, passed))
    })
}

/// The branch that alone leads to that of `op` and tests the same value, and the edge that it took.
fn earlier_test(op: OpRef<'_>) -> Option<(OpRef<'_>, usize)> {
    only_way_to(op.parent_block()?)
        .filter(|(earlier, _)| earlier.name() == op.name() && earlier.operand(0) == op.operand(0))
}

fn follow_earlier_test(op: OpRef<'_>) -> Option<Rewrite> {
    take_edge(op, earlier_test(op)?.1)
}

/// Each op of `users` that has `value` as an operand, with its position. Going through the uses of a condition would
/// cost most where many branches share it.
pub(crate) fn uses_among<'m>(users: impl Iterator<Item = OpRef<'m>>, value: Value<'m>) -> Vec<(OpId, usize)> {
    let positions = |user: OpRef<'m>| {
        (0..user.operands().len()).filter(move |&at| user.operand(at) == value).map(move |at| (user.id(), at))
    };
    users.flat_map(positions).collect()
}

/// Makes each list of uses take its truth value.
pub(crate) fn know_truths(changes: Vec<(i64, Vec<(OpId, usize)>)>) -> Option<Rewrite> {
    let changes = changes.into_iter().filter(|(_, uses)| !uses.is_empty());
    let changes: Vec<_> =
        changes.map(|(truth, uses)| Some((integer(Type::i1(), truth)?, uses))).collect::<Option<_>>()?;
    when(!changes.is_empty())?;
    Rewrite::by(|editor, _| {
        changes.into_iter().try_for_each(|(truth, uses)| {
            let truth = editor.make(truth)?;
            uses.into_iter().try_for_each(|(user, position)| editor.set_operand(user, position, truth))
        })
    })
}

/// In a block that only one edge leads to, the condition is known.
fn spread_condition(op: OpRef<'_>) -> Option<Rewrite> {
    let known = op.successors().zip([1, 0]).filter(|&(block, _)| only_way_to(block).is_some());
    know_truths(known.map(|(block, truth)| (truth, uses_among(block.ops(), op.operand(0)))).collect())
}

fn avoid_unreachable(op: OpRef<'_>) -> Option<Rewrite> {
    let never = op.successors().position(|block| block.first_op().is_some_and(Operation::is::<UnreachableOp>))?;
    take_edge(op, 1 - never)
}

fn cases(switch: SwitchOp<'_>) -> Vec<Attribute> {
    let values = switch.attribute("case_values").and_then(Attribute::as_dense);
    values.iter().flat_map(|values| (0..values.len()).filter_map(|index| values.attribute(index))).collect()
}

/// Keeps the cases whose value and target pass `is_needed`.
fn keep_cases(op: OpRef<'_>, is_needed: impl Fn(&Attribute, &Target) -> bool) -> Option<Rewrite> {
    let targets = edges(op).skip(1).map(|(block, passed)| (block.id(), passed.ids()));
    // Of two cases for one value, the first counts.
    let mut seen = hashbrown::HashSet::new();
    let all = cases(op.cast()?).into_iter().zip(targets);
    let kept = all.filter(|(value, target)| seen.insert(value.clone()) && is_needed(value, target));
    let (values, targets): (Vec<_>, Vec<Target>) = kept.unzip();
    when(values.len() + 1 < op.successors().len())?;
    if values.is_empty() {
        return take_edge(op, 0);
    }
    let (flag, (default, passed)) = (op.operand(0), target(op, 0)?);
    let values = Attribute::dense_from_attributes(Type::vector(&[values.len() as i64], flag.ty()), &values)?;
    let sizes: Vec<_> = targets.iter().map(|(_, passed)| passed.len() as i32).collect();
    let state = SwitchOp::build(flag.id(), &passed, &Vec::from_iter(targets.iter().flat_map(|it| it.1.clone())))
        .with_attribute("case_values", values)
        .with_attribute("case_operand_segments", Attribute::i32_array(&sizes))
        .with_successors([default].into_iter().chain(targets.iter().map(|it| it.0)));
    Rewrite::by(|editor, op| editor.build(state).and_then(|_| editor.erase(op)))
}

fn drop_idle_cases(op: OpRef<'_>) -> Option<Rewrite> {
    let default = target(op, 0)?;
    keep_cases(op, |_, target| *target != default)
}

fn follow_earlier_switch(op: OpRef<'_>) -> Option<Rewrite> {
    let (earlier, taken) = earlier_test(op)?;
    let tested = cases(earlier.cast()?);
    match taken.checked_sub(1) {
        Some(case) => {
            take_edge(op, cases(op.cast()?).iter().position(|it| Some(it) == tested.get(case)).map_or(0, |at| at + 1))
        }
        None => {
            let tested = hashbrown::HashSet::<_>::from_iter(tested);
            keep_cases(op, |value, _| !tested.contains(value))
        }
    }
}
