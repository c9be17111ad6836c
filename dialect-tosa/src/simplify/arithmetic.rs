//! Arithmetic, comparisons, casts and reductions. As in MLIR, only splats are worked out.

use std::cmp::Ordering;

use mlirs_core::numeric::{Float, Integer, Rounding, Width};
use mlirs_core::rewrite::{Canonical, Constants, Folding, Rewrite, when};
use mlirs_core::{Attribute, OpRef, Operation, Type, Value, draft};

use super::{filled, has_unit_axis, passes_on};
use crate::{AbsOp, LogicalNotOp, NanPropagationMode, NegateOp, SelectOp};

fn element(op: OpRef<'_>) -> Type {
    op.result_at(0).ty().element_type()
}

/// Whether adding it changes nothing. Of the floats that holds only for -0, and for subtracting only for +0.
fn is_zero<'m>(known: Constants<'m>, value: Value<'m>, is_negative: bool) -> bool {
    known.is(value, 0) || known.splat_float(value).is_some_and(|it| it.is_zero() && it.is_negative() == is_negative)
}

/// The op gives its operand at `position`, unless another may broadcast a size of that which is not known.
fn unbroadcast(op: OpRef<'_>, position: usize) -> Option<Folding> {
    let own = op.operand(position);
    let others = op.operands().iter().filter(|&other| other != own).map(|other| other.ty().shape());
    let mut sizes = others
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .flat_map(|other| other.iter().zip(own.ty().shape().unwrap_or_default()));
    when(own.ty().rank().is_some() && sizes.all(|(&other, &own)| own != mlirs_core::DYNAMIC || other == 1))?;
    passes_on(op, position)
}

/// Works out two splats. An integer that does not fit is an error at run time, which stays one.
fn splats<'m>(
    op: OpRef<'m>,
    known: Constants<'m>,
    on_integers: impl Fn(&Integer, &Integer) -> Option<Integer>,
    on_floats: fn(&Float, &Float) -> Option<Float>,
) -> Option<Folding> {
    let (left, right, ty) = (known.splat(op.operand(0))?, known.splat(op.operand(1))?, element(op));
    let value = match left.as_float().zip(right.as_float()) {
        Some((left, right)) => Attribute::from_float(on_floats(&left, &right)?),
        None => {
            let number = on_integers(left.as_integer()?, right.as_integer()?)?;
            Some(Attribute::integer(ty, number.clone())).filter(|value| value.as_integer() == Some(&number))?
        }
    };
    filled(op, value)
}

pub(crate) fn add<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let other = |side: usize| is_zero(known, op.operand(1 - side), true).then(|| unbroadcast(op, side))?;
    other(0).or_else(|| other(1)).or_else(|| splats(op, known, |x, y| Some(x + y), Float::add))
}

pub(crate) fn sub<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let same = is_zero(known, op.operand(1), false).then(|| unbroadcast(op, 0)).flatten();
    same.or_else(|| splats(op, known, |x, y| Some(x - y), Float::sub))
}

pub(crate) fn mul<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let shift = if element(op).is_integer() { known.splat_integer(op.operand(2))?.to_u64()? } else { 0 };
    let one = 1i64.checked_shl(shift.try_into().ok().filter(|&shift| shift < 63)?)?;
    let is_one = |value| {
        known.splat_integer(value) == Some(one.into()) || known.splat_float(value).is_some_and(|it| it.to_f64() == 1.0)
    };
    let other = |side: usize| match op.operand(1 - side) {
        // A float times zero may be NaN or -0.
        factor if known.is(factor, 0) => filled(op, Attribute::integer(element(op), 0)),
        factor => is_one(factor).then(|| unbroadcast(op, side))?,
    };
    let product = |x: &Integer, y: &Integer| match shift {
        0 => Some(Width::of(element(op)).signed(&(x * y))),
        _ => Width(128).shr_signed(&(&(x * y) + &(one / 2).into()), &shift.into()),
    };
    other(1).or_else(|| other(0)).or_else(|| splats(op, known, product, Float::mul))
}

pub(crate) fn divide<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    when(op.operand(0).ty() == op.operand(1).ty())?;
    if known.is(op.operand(0), 0) {
        return filled(op, Attribute::integer(element(op), 0));
    }
    let same =
        (known.is(op.operand(1), 1) && op.result_at(0).ty().has_static_shape()).then(|| passes_on(op, 0)).flatten();
    same.or_else(|| splats(op, known, |x, y| Width(128).div_signed(x, y), |_, _| None))
}

pub(crate) fn compare<'m>(op: OpRef<'m>, known: Constants<'m>, holds: fn(Ordering) -> bool) -> Option<Folding> {
    let (left, right) = (op.operand(0), op.operand(1));
    if left == right && left.ty().element_type().is_integer() && op.is::<crate::EqualOp>() {
        return filled(op, Attribute::bool(true));
    }
    let (left, right) = (known.splat(left)?, known.splat(right)?);
    let order = match left.as_float().zip(right.as_float()) {
        Some((left, right)) => left.compare(&right),
        None => Some(left.as_integer()?.cmp(right.as_integer()?)),
    };
    filled(op, Attribute::bool(order.is_some_and(holds)))
}

/// What `tosa.cast` makes of one number.
pub(crate) fn cast_number(value: &Attribute, is_unsigned: bool, to: Type) -> Option<Attribute> {
    let is_unsigned = is_unsigned || value.ty() == Some(Type::i1());
    let integer = value
        .as_integer()
        .map(|it| if is_unsigned { Width::of(value.ty().unwrap_or(to)).unsigned(it) } else { it.clone() });
    Some(match (integer, value.as_float(), to.float_kind()) {
        (Some(number), ..) if to == Type::i1() => Attribute::bool(!number.is_zero()),
        (_, Some(number), _) if to == Type::i1() => Attribute::bool(!number.is_zero()),
        (Some(number), _, Some(kind)) => {
            Attribute::from_float(Float::from_integer(kind, &number, Rounding::NearestEven)?)
        }
        (_, Some(number), Some(kind)) => Attribute::from_float(number.convert(kind, Rounding::NearestEven)?),
        _ if !to.is_integer() => return None,
        (Some(number), ..) => Attribute::integer(to, number),
        (_, number, _) if to.is_unsigned_integer() => {
            Attribute::integer(to, Width::of(to).saturate_unsigned(&number?.to_integer(Rounding::NearestEven)?))
        }
        (_, number, _) => Attribute::integer(to, number?.to_signed_saturating(Width::of(to), Rounding::NearestEven)?),
    })
}

pub(crate) fn cast<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let is_unsigned = op.attribute("input_unsigned").and_then(Attribute::as_bool) == Some(true);
    passes_on(op, 0).or_else(|| filled(op, cast_number(&known.splat(op.operand(0))?, is_unsigned, element(op))?))
}

pub(crate) fn reciprocal_of(number: &Attribute) -> Option<Attribute> {
    let number = number.as_float()?;
    Float::from_f64(number.kind(), 1.0).div(&number).map(Attribute::from_float)
}

pub(crate) fn reciprocal<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    filled(op, reciprocal_of(&known.splat(op.operand(0))?)?)
}

pub(crate) fn abs(op: OpRef<'_>) -> Option<Folding> {
    op.operand(0).defined_by::<AbsOp>().and_then(|_| passes_on(op, 0))
}

/// Narrow integers saturate, so that negating the least one twice does not give it back.
pub(crate) fn negate<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let first = op.operand(0).defined_by::<NegateOp>().filter(|first| first.input1().ty() == op.result_at(0).ty())?;
    let is_nothing = |point: Value<'m>| {
        point
            .constant()
            .and_then(Attribute::as_splat)
            .is_some_and(|it| it.as_i64() == Some(0) || it.as_float().is_some_and(|it| it.is_zero()))
    };
    when(
        [first.input1_zp(), first.output_zp(), op.operand(1), op.operand(2)].into_iter().all(is_nothing)
            && known.of(op.operand(1)).is_some(),
    )?;
    (element(op).is_float() || element(op).bit_width() >= Some(32)).then(|| first.input1().into())
}

pub(crate) fn select<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let side =
        [1, 2].into_iter().find(|&side| op.operand(1) == op.operand(2) || known.is(op.operand(0), 2 - side as i64))?;
    when(op.operands().types().all(Type::has_static_shape))?;
    passes_on(op, side)
}

pub(crate) static SELECT: Canonical = Canonical(&[|op| {
    Rewrite::to(draft!(SelectOp, op.operand(0).defined_by::<LogicalNotOp>()?.input1(), op.operand(2), op.operand(1)))
}]);

pub(crate) fn reduce(op: OpRef<'_>) -> Option<Folding> {
    when(has_unit_axis(op)).and_then(|()| passes_on(op, 0))
}

pub(crate) fn only_position(op: OpRef<'_>) -> Option<Folding> {
    when(has_unit_axis(op) && element(op).is_integer() && op.operand(0).ty().has_static_shape())?;
    filled(op, Attribute::integer(element(op), 0))
}

pub(super) fn ignores_nan(op: OpRef<'_>) -> bool {
    op.attributes().read::<NanPropagationMode>("nan_mode") == Some(NanPropagationMode::Ignore)
}
