//! Casts.

use mlirs_core::numeric::{Float, FloatKind, Integer, Rounding, Width};
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, OpRef, Operation, Type, Value, draft};

use super::{is, taking};
use crate::arith::*;
use crate::shared::elementwise::fold::{elements, integers};

fn width(value: Value<'_>) -> Width {
    Width::of(value.ty())
}

fn kind(value: Value<'_>) -> Option<FloatKind> {
    value.ty().element_type().float_kind()
}

/// The operand of the op before `op`, if that is of the same kind.
fn chained(op: OpRef<'_>) -> Option<Value<'_>> {
    Some(op.operand(0).defining_op().filter(|first| first.definition() == op.definition())?.operand(0))
}

pub(crate) fn resize_signed<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let longer = chained(op).filter(|_| op.is::<ExtSIOp>());
    longer.map_or_else(|| integers(op, known, |width, [x]| Some(width.signed(x))), taking)
}

pub(crate) fn resize_unsigned<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let longer = chained(op).filter(|_| op.is::<ExtUIOp>());
    longer.map_or_else(|| integers(op, known, |width, [x]| Some(width.unsigned(x))), taking)
}

fn extension(value: Value<'_>) -> Option<OpRef<'_>> {
    value.defining_op().filter(|op| op.is::<ExtSIOp>() || op.is::<ExtUIOp>())
}

pub(crate) fn truncate<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let result = op.result_at(0);
    match extension(op.operand(0)).map(|first| first.operand(0)).or_else(|| chained(op)) {
        Some(source) if source.ty() == result.ty() => Some(source.into()),
        Some(source) if width(source) > width(result) => {
            // What was promised of the wider value need not hold for the bits that it did not have.
            let first = op.operand(0).defining_op()?.attribute("overflowFlags");
            let is_kept = first.is_some() && first == op.attribute("overflowFlags");
            let flags = mlirs_core::data::NamedAttribute::new("overflowFlags", IntegerOverflowFlags::NONE.into());
            Some(Folding::InPlace {
                operands: vec![source.id()],
                attributes: Vec::from_iter((!is_kept).then_some(flags)),
            })
        }
        _ => integers(op, known, |_, [x]| Some(x.clone())),
    }
}

fn convert_exactly<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    elements(op, known, |[x], ty| Some(Attribute::from_float(x.as_float()?.convert_exactly(ty.float_kind()?)?)))
}

pub(crate) fn extend_float<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let contracts = |op: OpRef<'_>| {
        op.attributes().read::<FastMathFlags>("fastmath").is_some_and(|flags| flags.contains(FastMathFlags::CONTRACT))
    };
    match op.operand(0).defined_by::<TruncFOp>().filter(|first| contracts(first.as_op()) && contracts(op)) {
        Some(first) if first.input().ty() == op.result_at(0).ty() => Some(first.input().into()),
        _ => convert_exactly(op, known),
    }
}

pub(crate) fn truncate_float<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let is_exact =
        |first: &ExtFOp<'_>| kind(first.input()).zip(kind(first.output())).is_some_and(|(from, to)| to.holds(from));
    match op.operand(0).defined_by::<ExtFOp>().filter(is_exact).map(ExtFOp::input) {
        Some(source) if source.ty() == op.result_at(0).ty() => Some(source.into()),
        Some(source) if width(source) > width(op.result_at(0)) => taking(source),
        _ => convert_exactly(op, known),
    }
}

/// `read` says whether the bits are signed.
pub(crate) fn to_float<'m>(
    op: OpRef<'m>,
    known: Constants<'m>,
    read: fn(Width, &Integer) -> Integer,
) -> Option<Folding> {
    elements(op, known, |[x], ty| {
        let number = read(width(op.operand(0)), x.as_integer()?);
        Float::from_integer(ty.float_kind()?, &number, Rounding::NearestEven).map(Attribute::from_float)
    })
}

pub(crate) fn to_integer<'m>(
    op: OpRef<'m>,
    known: Constants<'m>,
    convert: fn(&Float, Width, Rounding) -> Option<Integer>,
) -> Option<Folding> {
    elements(op, known, |[x], ty| {
        Some(Attribute::integer(ty, convert(&x.as_float()?, Width::of(ty), Rounding::TowardZero)?))
    })
}

pub(crate) fn bitcast<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    if op.operand(0).ty() == op.result_at(0).ty() {
        return Some(op.operand(0).into());
    }
    elements(op, known, |[x], ty: Type| {
        let bits = x.as_float().map(|x| x.bits()).or_else(|| Width::of(ty).unsigned(x.as_integer()?).to_u128())?;
        Some(
            ty.float_kind().map_or_else(
                || Attribute::integer(ty, bits),
                |kind| Attribute::from_float(Float::from_bits(kind, bits)),
            ),
        )
    })
}

pub(crate) static EXTEND_SIGNED: Canonical =
    Canonical(&[|op| Rewrite::to(draft!(ExtUIOp, op.operand(0).defined_by::<ExtUIOp>()?.input()))]);
pub(crate) static TRUNCATE: Canonical = Canonical(&[extend_less, shift_without_sign]);
pub(crate) static TRUNCATE_FLOAT: Canonical = Canonical(&[convert_directly]);
pub(crate) static INDEX_CAST: Canonical = Canonical(&[undo_index_cast, cast_unextended]);
pub(crate) static BITCAST: Canonical = Canonical(&[|op| Rewrite::operand(0, chained(op)?)]);

fn extend_less(op: OpRef<'_>) -> Option<Rewrite> {
    let first = extension(op.operand(0)).filter(|first| width(first.operand(0)) < width(op.result_at(0)))?;
    Rewrite::to(Draft::copy(first))
}

/// The bits that a shift fills in are cut off.
fn shift_without_sign(op: OpRef<'_>) -> Option<Rewrite> {
    let shift = op.operand(0).defined_by::<ShRSIOp>()?;
    when(is(shift.rhs(), i64::from(width(shift.lhs()).0 - width(op.result_at(0)).0)))?;
    let unsigned = draft!(ShRUIOp, shift.lhs(), shift.rhs()).with_attributes_of(shift);
    Rewrite::to(draft!(TruncIOp, unsigned))
}

/// MLIR does this too where the first conversion rounds, and rounding twice can differ from rounding once.
fn convert_directly(op: OpRef<'_>) -> Option<Rewrite> {
    let first = op.operand(0).defining_op().filter(|first| first.is::<SIToFPOp>() || first.is::<UIToFPOp>())?;
    let digits = width(first.operand(0)).0 - u32::from(first.is::<SIToFPOp>());
    let rounding = op.attributes().read::<RoundingMode>("roundingmode");
    when(
        digits <= kind(op.operand(0))?.precision() && rounding.is_none_or(|mode| mode == RoundingMode::ToNearestEven),
    )?;
    Rewrite::to(Draft::copy(first))
}

/// MLIR does this too where the first cast cuts bits off.
fn undo_index_cast(op: OpRef<'_>) -> Option<Rewrite> {
    Rewrite::to(
        chained(op).filter(|&source| source.ty() == op.result_at(0).ty() && width(source) <= width(op.operand(0)))?,
    )
}

fn cast_unextended(op: OpRef<'_>) -> Option<Rewrite> {
    let first = extension(op.operand(0)).filter(|first| first.is::<ExtSIOp>() == op.is::<IndexCastOp>())?;
    Rewrite::operand(0, first.operand(0))
}
