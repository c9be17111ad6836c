//! Arithmetic and logic on integers.

use mlirs_core::numeric::{Integer, Width};
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folded, Folding, Rewrite, all, elementwise, when};
use mlirs_core::{Attribute, OpRef, Operation, Type, Value, draft};

use super::{beside, gives, idempotent, integer, is, sides, sides_of};
use crate::arith::*;
use crate::shared::elementwise::bool_like;
use crate::shared::elementwise::fold::integers;

type Total = fn(Width, &Integer, &Integer) -> Integer;
type Partial = fn(Width, &Integer, &Integer) -> Option<Integer>;

fn total<'m>(op: OpRef<'m>, known: Constants<'m>, function: Total) -> Option<Folding> {
    integers(op, known, |width, [left, right]| Some(function(width, left, right)))
}

fn partial<'m>(op: OpRef<'m>, known: Constants<'m>, function: Partial) -> Option<Folding> {
    integers(op, known, |width, [left, right]| function(width, left, right))
}

/// A right operand of `number` leaves the left one as it is.
fn neutral<'m>(op: OpRef<'m>, known: Constants<'m>, number: i64) -> Option<Folding> {
    known.is(op.operand(1), number).then(|| op.operand(0).into())
}

/// A right operand of `number` is the result.
fn absorbing<'m>(op: OpRef<'m>, known: Constants<'m>, number: i64) -> Option<Folding> {
    known.is(op.operand(1), number).then(|| op.operand(1).into())
}

pub(crate) fn add<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (left, right) = sides(op);
    let undone = |difference, by| sides_of::<SubIOp>(difference).filter(|it| it.1 == by).map(|it| it.0.into());
    neutral(op, known, 0)
        .or_else(|| undone(left, right).or(undone(right, left)))
        .or_else(|| total(op, known, Width::add))
}

pub(crate) fn sub<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (left, right) = sides(op);
    if left == right {
        return gives(op, 0);
    }
    let undone = || Some(beside(right, sides_of::<AddIOp>(left)?)?.into());
    neutral(op, known, 0).or_else(undone).or_else(|| total(op, known, Width::sub))
}

pub(crate) fn mul<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    absorbing(op, known, 0).or_else(|| neutral(op, known, 1)).or_else(|| total(op, known, Width::mul))
}

/// A product that cannot have `wrapped`, divided by one of its factors, is the other.
pub(crate) fn exact_quotient<'m>(
    op: OpRef<'m>,
    known: Constants<'m>,
    wrapped: IntegerOverflowFlags,
    divide: Partial,
) -> Option<Folding> {
    let product = op.operand(0).defined_by::<MulIOp>().filter(|product| product.overflow_flags().contains(wrapped));
    let factor = || Some(beside(op.operand(1), sides(product?.as_op()))?.into());
    neutral(op, known, 1).or_else(factor).or_else(|| partial(op, known, divide))
}

pub(crate) fn div_unsigned<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    exact_quotient(op, known, IntegerOverflowFlags::NUW, Width::div_unsigned)
}

pub(crate) fn div_signed<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    exact_quotient(op, known, IntegerOverflowFlags::NSW, Width::div_signed)
}

pub(crate) fn quotient<'m>(op: OpRef<'m>, known: Constants<'m>, divide: Partial) -> Option<Folding> {
    neutral(op, known, 1).or_else(|| partial(op, known, divide))
}

pub(crate) fn remainder<'m>(op: OpRef<'m>, known: Constants<'m>, divide: Partial) -> Option<Folding> {
    if known.is(op.operand(1), 1) { gives(op, 0) } else { partial(op, known, divide) }
}

pub(crate) fn shift<'m>(op: OpRef<'m>, known: Constants<'m>, shift: Partial) -> Option<Folding> {
    neutral(op, known, 0).or_else(|| partial(op, known, shift))
}

/// Whether one operand has every bit of the other flipped.
fn are_opposite(op: OpRef<'_>) -> bool {
    let flips = |flipped, value| sides_of::<XOrIOp>(flipped).is_some_and(|(own, mask)| own == value && is(mask, -1));
    flips(op.operand(0), op.operand(1)) || flips(op.operand(1), op.operand(0))
}

pub(crate) fn and<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (left, right) = sides(op);
    let repeated = |inner: Value<'m>, other| beside(other, sides_of::<AndIOp>(inner)?).map(|_| inner.into());
    absorbing(op, known, 0)
        .or_else(|| neutral(op, known, -1))
        .or_else(|| are_opposite(op).then(|| gives(op, 0))?)
        .or_else(|| repeated(left, right).or(repeated(right, left)))
        .or_else(|| total(op, known, Width::and))
        .or_else(|| idempotent(op))
}

pub(crate) fn or<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    neutral(op, known, 0)
        .or_else(|| absorbing(op, known, -1))
        .or_else(|| are_opposite(op).then(|| gives(op, -1))?)
        .or_else(|| total(op, known, Width::or))
        .or_else(|| idempotent(op))
}

pub(crate) fn xor<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (left, right) = sides(op);
    let undone = |inner, other| Some(beside(other, sides_of::<XOrIOp>(inner)?)?.into());
    neutral(op, known, 0)
        .or_else(|| (left == right).then(|| gives(op, 0))?)
        .or_else(|| undone(left, right).or(undone(right, left)))
        .or_else(|| total(op, known, Width::xor))
}

/// For the least or the greatest of two, as `choose` says.
pub(crate) fn extreme<'m>(op: OpRef<'m>, known: Constants<'m>, choose: Total) -> Option<Folding> {
    let at_an_end = || {
        let (bound, width) = (known.splat_integer(op.operand(1))?, Width::of(op.operand(1).ty()));
        let ends = [width.least_signed(), width.greatest_signed(), 0.into(), (-1).into()].map(|end| width.signed(&end));
        let chosen = ends.each_ref().map(|end| choose(width, end, &bound));
        let always = chosen.iter().all(|each| *each == bound).then_some(1);
        Some(op.operand(always.or((chosen == ends).then_some(0))?).into())
    };
    idempotent(op).or_else(at_an_end).or_else(|| total(op, known, choose))
}

/// Both results of an op with two, each by its function.
fn pair<'m>(op: OpRef<'m>, known: Constants<'m>, functions: [Total; 2]) -> Option<Folding> {
    let (operands, width) = (all(known.operands::<2>(op))?, Width::of(op.operand(0).ty()));
    let result = |(function, ty): (Total, Type)| {
        elementwise(ty, operands, |[left, right]| {
            Some(Attribute::integer(ty.element_type(), function(width, left.as_integer()?, right.as_integer()?)))
        })
    };
    functions.into_iter().zip(op.results().types()).map(result).collect()
}

/// The left operand, and zero.
fn without_excess(op: OpRef<'_>) -> Option<Folding> {
    let zero = Attribute::splat_integer(op.result_at(1).ty(), 0)?;
    Some(Folding::Results(vec![op.operand(0).into(), Folded::Constant(zero)]))
}

pub(crate) fn add_extended<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let carry: Total = |width, left, right| i64::from(width.checked_add_unsigned(left, right).is_none()).into();
    if known.is(op.operand(1), 0) { without_excess(op) } else { pair(op, known, [Width::add, carry]) }
}

pub(crate) fn mul_extended<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    match op.is::<MulSIExtendedOp>() {
        _ if known.is(op.operand(1), 0) => Some([known.of(op.operand(1))?; 2].into_iter().cloned().collect()),
        true => pair(op, known, [Width::mul, Width::mul_high_signed]),
        false if known.is(op.operand(1), 1) => without_excess(op),
        false => pair(op, known, [Width::mul, Width::mul_high_unsigned]),
    }
}

pub(crate) static ADD_EXTENDED: Canonical = Canonical(&[drop_unused_excess]);
pub(crate) static MUL_SIGNED_EXTENDED: Canonical = Canonical(&[drop_unused_excess, sign_of_factor]);
pub(crate) static MUL_UNSIGNED_EXTENDED: Canonical = Canonical(&[drop_unused_excess]);

fn drop_unused_excess(op: OpRef<'_>) -> Option<Rewrite> {
    when(!op.result_at(1).is_used())?;
    let ((left, right), first) = (sides(op), op.result_at(0).id());
    let plain = if op.is::<AddUIExtendedOp>() { draft!(AddIOp, left, right) } else { draft!(MulIOp, left, right) };
    Rewrite::by(move |editor, op| {
        let plain = editor.make(plain)?;
        editor.replace_uses(first, plain)?;
        editor.erase(op)
    })
}

/// The high half of a signed product with 1 repeats the sign.
fn sign_of_factor(op: OpRef<'_>) -> Option<Rewrite> {
    let (factor, ty) = (op.operand(0), op.operand(0).ty());
    when(is(op.operand(1), 1) && Width::of(ty) > Width(1))?;
    let sign = draft!(CmpIOp, factor, integer(ty, 0)?).with("predicate", CmpIPredicate::Slt).typed(bool_like(ty));
    Rewrite::to_each([factor.into(), draft!(ExtSIOp, sign).typed(ty)])
}

pub(crate) static BITWISE: Canonical = Canonical(&[extend_last]);
pub(crate) static XOR: Canonical = Canonical(&[invert_comparison, extend_last]);

/// Logic on two extended values is done before the extension.
fn extend_last(op: OpRef<'_>) -> Option<Rewrite> {
    let (left, right) = (op.operand(0).defining_op()?, op.operand(1).defining_op()?);
    when(left.definition() == right.definition() && (left.is::<ExtSIOp>() || left.is::<ExtUIOp>()))?;
    when(left.operand(0).ty() == right.operand(0).ty())?;
    let narrow = Draft::new(op.definition()).then(left.operand(0)).then(right.operand(0));
    Rewrite::to(Draft::new(left.definition()).then(narrow))
}

fn invert_comparison(op: OpRef<'_>) -> Option<Rewrite> {
    let comparison =
        op.operand(0).defined_by::<CmpIOp>().filter(|_| op.operand(1).constant() == Some(&Attribute::bool(true)))?;
    let inverse = draft!(CmpIOp, comparison.lhs(), comparison.rhs());
    Rewrite::to(inverse.with("predicate", comparison.predicate().inverse()))
}
