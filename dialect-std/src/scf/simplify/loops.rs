//! `scf.for` and `scf.while`.

use hashbrown::HashSet;
use mlirs_core::numeric::{Integer, Width};
use mlirs_core::rewrite::{Draft, Rewrite, when};
use mlirs_core::{InsertionPoint, OpRef, Operation, Region, Result, Type, Value, draft};

use super::{does_work, exit_of, inline, rebuilt, replace_all, replace_by_region, retype};
use crate::arith::simplify::integer;
use crate::arith::{AddIOp, CmpIOp, IntegerOverflowFlags as Flags};
use crate::scf::{ForOp, IfOp, WhileOp};
use crate::tensor::CastOp;
use crate::tensor::simplify::uncast;

/// How often a loop runs, as far as telling none and one from more goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trips {
    None,
    One,
    More,
}

impl Trips {
    /// For a loop whose bounds are this far apart. A step that is not positive is undefined, and MLIR takes it for no trips.
    pub(super) fn over(distance: Option<Integer>, step: Option<Integer>) -> Option<Self> {
        let is_empty = |number: &Option<Integer>| number.as_ref().is_some_and(|it| it.is_negative() || it.is_zero());
        if is_empty(&distance) || is_empty(&step) {
            return Some(Self::None);
        }
        Some(if distance? <= step? { Self::One } else { Self::More })
    }

    pub(super) fn between(lower: Value<'_>, upper: Value<'_>, step: Value<'_>, is_unsigned: bool) -> Option<Self> {
        let (read, flag): (fn(_, &_) -> _, _) =
            if is_unsigned { (Width::unsigned, Flags::NUW) } else { (Width::signed, Flags::NSW) };
        let number = |value: Value<'_>| Some(read(Width::of(value.ty()), value.constant()?.as_integer()?));
        let sum = upper.defined_by::<AddIOp>().filter(|sum| sum.lhs() == lower && sum.overflow_flags().contains(flag));
        let distance = match number(upper).zip(number(lower)) {
            _ if lower == upper => Some(0.into()),
            Some((upper, lower)) => Some(&upper - &lower),
            None => sum.and_then(|sum| number(sum.rhs())),
        };
        Self::over(distance, number(step))
    }
}

pub(super) fn unroll_trivial(op: OpRef<'_>) -> Option<Rewrite> {
    let counted = op.cast::<ForOp>()?;
    let (lower, body) = (counted.lower_bound(), counted.body());
    match Trips::between(lower, counted.upper_bound(), counted.step(), op.attribute("unsignedCmp").is_some())? {
        Trips::None => Rewrite::to_each(counted.inits()),
        Trips::One => {
            let (body, arguments) = (body.id(), [vec![lower.id()], counted.inits().ids()].concat());
            Rewrite::by(move |editor, op| replace_by_region(editor, op, body, &arguments))
        }
        Trips::More => {
            let yielded = exit_of(body)?.operands();
            when(!does_work(body) && yielded.iter().all(|value| value.parent_region() != Some(body)))?;
            Rewrite::to_each(yielded)
        }
    }
}

/// A tensor that is cast to a vaguer type before the loop, and at the end of each turn, is carried as it was.
pub(super) fn carry_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let counted = op.cast::<ForOp>()?;
    let casts = counted.inits().iter().enumerate().filter(|&(at, _)| op.result_at(at).has_one_use());
    let (at, source) = casts.filter_map(|(at, init)| Some((at, uncast(init)?))).next()?;
    let (argument, exit) = (counted.iter_args().at(at), exit_of(counted.body())?);
    // Only a cast from that type proves that every turn keeps the sizes.
    when(exit.operand(at).defined_by::<CastOp>()?.source().ty() == source.ty())?;
    let (vague, exact, body) = (argument.ty(), source.ty(), counted.body().single_block()?.id());
    let (source, argument, exit, result) = (source.id(), argument.id(), exit.id(), op.result_at(at).id());
    Rewrite::by(move |editor, op| {
        editor.set_operand(op, 3 + at, source)?;
        for (value, point) in [(argument, InsertionPoint::Start(body)), (result, InsertionPoint::After(op))] {
            retype(editor.at(point), value, exact, vague)?;
        }
        let yielded = editor.op(exit)?.operand(at).id();
        let yielded = editor.at(InsertionPoint::Before(exit)).make(draft!(CastOp, yielded).typed(exact))?;
        editor.set_operand(exit, at, yielded)
    })
}

/// The test of a `scf.while`, and each value that it passes with the argument that gets it.
fn passed(op: OpRef<'_>) -> Option<(Value<'_>, impl Iterator<Item = (Value<'_>, Value<'_>)>)> {
    let test = exit_of(op.region_at(0))?;
    Some((test.operand(0), test.operands().iter().skip(1).zip(op.region_at(1).arguments())))
}

/// The body runs only if the condition is true.
pub(super) fn know_condition(op: OpRef<'_>) -> Option<Rewrite> {
    let (condition, mut passed) = passed(op)?;
    let argument = passed.find(|&(value, argument)| value == condition && argument.is_used())?.1.id();
    let truth = integer(Type::i1(), 1)?;
    Rewrite::by(move |editor, _| editor.make(truth).and_then(|truth| editor.replace_uses(argument, truth)))
}

/// The body makes the comparison of the test again.
pub(super) fn know_comparison(op: OpRef<'_>) -> Option<Rewrite> {
    let (condition, mut passed) = passed(op)?;
    let test = condition.defined_by::<CmpIOp>()?;
    let repeated = |(value, argument): (Value<'_>, Value<'_>)| {
        argument.uses().find_map(|each| {
            let (again, side) = (each.user().cast::<CmpIOp>()?, each.position());
            when(test.operand(side) == value && test.operand(1 - side) == again.operand(1 - side))?;
            let is_same = again.predicate() == test.predicate();
            (is_same || again.predicate() == test.predicate().inverse()).then(|| (again.as_op().id(), is_same))
        })
    };
    let (again, is_true) = passed.find_map(repeated)?;
    let truth = integer(Type::i1(), i64::from(is_true))?;
    Rewrite::by(move |editor, _| {
        let truth = editor.at(InsertionPoint::Before(again)).make(truth)?;
        editor.replace_op(again, &[truth])
    })
}

/// The test passes all its arguments on, in another order.
pub(super) fn align_arguments(op: OpRef<'_>) -> Option<Rewrite> {
    let repeated = op.cast::<WhileOp>()?;
    let (test, own) = (exit_of(repeated.before())?, repeated.before().arguments());
    let values = test.operands().slice(1..);
    when(
        values.len() == own.len()
            && values.iter().ne(own)
            && HashSet::<_>::from_iter(values) == HashSet::from_iter(own),
    )?;
    let places: Vec<_> = values.iter().map(Value::position).collect();
    let (new, types) = (rebuilt(op).with_types(own.types()), Vec::from_iter(own.types()));
    let (body, old) = (repeated.after().single_block()?.id(), repeated.after().arguments().ids());
    let (test, operands) = (test.id(), [vec![test.operand(0).id()], own.ids()].concat());
    Rewrite::by(move |editor, op| {
        editor.set_operands(test, &operands)?;
        let arguments = types.into_iter().map(|ty| editor.add_argument(body, ty)).collect::<Result<Vec<_>>>()?;
        replace_all(editor, &old, &Vec::from_iter(places.iter().map(|&at| arguments[at])))?;
        editor.erase_arguments(&old)?;
        let results = editor.make_all(new)?;
        editor.replace_op(op, &Vec::from_iter(places.iter().map(|&at| results[at])))
    })
}

/// The test ends with an `scf.if` on its own condition, whose work can as well start the body.
pub(super) fn move_branch_down(op: OpRef<'_>) -> Option<Rewrite> {
    let (before, after) = (op.region_at(0), op.region_at(1));
    let test = exit_of(before)?;
    let branch = test
        .previous_op()?
        .cast::<IfOp>()
        .filter(|it| it.condition() == test.operand(0) && !does_work(it.else_region()))?;
    let (then, mut operands) = (branch.then_region(), test.operands().ids());
    // Each argument of the body that gets a result, and the position of that result.
    let mut taken = Vec::new();
    for (at, value) in
        test.operands().iter().enumerate().skip(1).filter(|it| it.1.defining_op() == Some(branch.as_op()))
    {
        operands[at] = exit_of(branch.else_region())?.operand(value.position()).id();
        taken.push((after.arguments().at(at - 1).id(), value.position()));
    }
    let (mut seen, users) = (HashSet::new(), Vec::from_iter(then.ops().flat_map(Operation::walk)));
    let needed = users
        .iter()
        .flat_map(|user| user.operands())
        .filter(|it| it.parent_region() == Some(before) && seen.insert(*it));
    let needed: Vec<_> = needed.map(|value| (value.id(), value.ty())).collect();
    operands.extend(needed.iter().map(|it| it.0));
    let new: Draft = rebuilt(op).with_types(op.results().types().chain(needed.iter().map(|it| it.1)));
    let users: HashSet<_> = users.into_iter().map(OpRef::id).collect();
    let (test, branch, then, body, count) =
        (test.id(), branch.as_op().id(), then.id(), after.single_block()?, op.results().len());
    let (start, body) = (body.first_op()?.id(), body.id());
    Rewrite::by(move |editor, op| {
        editor.set_operands(test, &operands)?;
        for (value, ty) in needed {
            let argument = editor.add_argument(body, ty)?;
            editor.replace_uses_where(value, argument, |each| users.contains(&each.user().id()))?;
        }
        let given = inline(editor.at(InsertionPoint::Before(start)), then, &[])?;
        taken.into_iter().try_for_each(|(argument, at)| editor.replace_uses(argument, given[at]))?;
        editor.erase(branch)?;
        let results = editor.at(InsertionPoint::Before(op)).make_all(new)?;
        editor.replace_op(op, &results[..count])
    })
}
