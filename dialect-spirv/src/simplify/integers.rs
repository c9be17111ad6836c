//! Arithmetic on integers, and on their bits.

use mlirs_core::numeric::{Integer, Width};
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, all, elementwise, when};
use mlirs_core::{Attribute, OpRef, Operation, draft};

use super::{absorbing, compute, computed, constant, gives, has_equal_sides, is_plain, neutral, plain};
use crate::Opcode::{self, *};
use crate::{CompositeConstructOp, CompositeInsertOp, UModOp, UndefOp};

type Function = fn(Width, &Integer, &Integer) -> Option<Integer>;

/// What the instruction computes, where that is defined.
fn function_of(opcode: Opcode) -> Option<Function> {
    Some(match opcode {
        OpIAdd => |width, x, y| Some(width.add(x, y)),
        OpISub => |width, x, y| Some(width.sub(x, y)),
        OpIMul => |width, x, y| Some(width.mul(x, y)),
        OpSDiv => Width::div_signed,
        OpUDiv => Width::div_unsigned,
        OpSMod => |width, x, y| width.div_signed(x, y).and(width.floor_rem_signed(x, y)),
        OpSRem => |width, x, y| width.div_signed(x, y).and(width.rem_signed(x, y)),
        OpUMod => Width::rem_unsigned,
        OpBitwiseAnd => |width, x, y| Some(width.and(x, y)),
        OpBitwiseOr => |width, x, y| Some(width.or(x, y)),
        OpBitwiseXor => |width, x, y| Some(width.xor(x, y)),
        OpShiftLeftLogical => Width::shl,
        OpShiftRightLogical => Width::shr_unsigned,
        OpShiftRightArithmetic => Width::shr_signed,
        _ => return None,
    })
}

pub(crate) fn binary<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let opcode = *op.definition().interface::<Opcode>().filter(|_| is_plain(op))?;
    let same = || has_equal_sides(op).then(|| op.operand(0).into());
    let simple = match opcode {
        OpISub | OpBitwiseXor if has_equal_sides(op) => gives(op, 0),
        OpISub => None,
        OpIMul => absorbing(op, known, 0).or_else(|| neutral(op, known, 1)),
        OpSDiv | OpUDiv => neutral(op, known, 1),
        OpSMod | OpSRem | OpUMod => known.is(op.operand(1), 1).then(|| gives(op, 0)).flatten(),
        OpBitwiseAnd => same()
            .or_else(|| absorbing(op, known, 0))
            .or_else(|| neutral(op, known, -1))
            .or_else(|| masks_nothing(op, known)),
        OpBitwiseOr => same().or_else(|| neutral(op, known, 0)).or_else(|| absorbing(op, known, -1)),
        _ => neutral(op, known, 0),
    };
    let function = function_of(opcode)?;
    let poison = op.operands().iter().find(|&it| known.of(it).is_some_and(|constant| constant.dialect() == "ub"));
    simple.or(poison.map(Folding::from)).or_else(|| computed(op, known, |width, [x, y]| function(width, x, y)))
}

/// The mask keeps every bit that an unsigned conversion from a narrower type can have set.
fn masks_nothing<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let narrow = Width::of(op.operand(0).defined_by::<crate::UConvertOp>()?.operand().ty());
    let covers =
        narrow < Width::of(op.operand(0).ty()) && narrow.signed(&known.splat_integer(op.operand(1))?) == (-1).into();
    covers.then(|| op.operand(0).into())
}

/// For an op that undoes itself.
pub(crate) fn involution<'m>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: fn(Width, &Integer) -> Integer,
) -> Option<Folding> {
    when(is_plain(op))?;
    let undone = op.operand(0).defining_op().filter(|first| first.definition() == op.definition());
    undone.map(|first| first.operand(0).into()).or_else(|| computed(op, known, |width, [x]| Some(function(width, x))))
}

pub(crate) static UMOD: Canonical = Canonical(&[drop_first_remainder]);

/// The first modulus is a multiple of the second.
fn drop_first_remainder(op: OpRef<'_>) -> Option<Rewrite> {
    let first = plain::<UModOp>(op.operand(0))?;
    let moduli = [first.operand(1).constant()?, op.operand(1).constant()?];
    let (ty, width) = (op.operand(1).ty(), Width::of(op.operand(1).ty()));
    let rest = elementwise(ty, moduli, |[first, second]| {
        Some(Attribute::integer(ty.element_type(), width.rem_unsigned(first.as_integer()?, second.as_integer()?)?))
    })?;
    when(rest.as_splat()?.as_integer()?.is_zero())?;
    Rewrite::operand(0, first.operand(0))
}

pub(crate) static EXTENDED: Canonical = Canonical(&[fold_extended]);

fn fold_extended(op: OpRef<'_>) -> Option<Rewrite> {
    let opcode = *op.definition().interface::<Opcode>().filter(|_| is_plain(op))?;
    let (known, left, ty) = (Constants::default(), op.operand(0), op.operand(0).ty());
    let zero = || constant(Attribute::splat_integer(ty, 0)?);
    let pair = |low: Draft, high: Draft| Rewrite::to(draft!(CompositeConstructOp, vec![low, high]));
    let halves: [fn(Width, &Integer, &Integer) -> Integer; 2] = match opcode {
        // MLIR puts the sum of this case in the place of the carry.
        OpIAddCarry if known.is(op.operand(1), 0) => return pair(left.into(), op.operand(1).into()),
        OpIAddCarry => [Width::add, |width, x, y| i64::from(width.checked_add_unsigned(x, y).is_none()).into()],
        _ if known.is(op.operand(1), 0) => return pair(zero()?, zero()?),
        OpSMulExtended => [Width::mul, Width::mul_high_signed],
        _ if known.is(op.operand(1), 1) && left.constant().is_none() => return pair(left.into(), zero()?),
        _ => [Width::mul, Width::mul_high_unsigned],
    };
    let halves = all(halves.map(|half| constant(compute(op, known, ty, |width, [x, y]| Some(half(width, x, y)))?)))?;
    let whole = op.result_at(0).ty();
    Rewrite::by(move |editor, op| {
        let halves = halves.into_iter().map(|half| editor.make(half)).collect::<Result<Vec<_>, _>>()?;
        let insert = |filled: Draft, (index, half): (i32, _)| {
            draft!(CompositeInsertOp, half, filled)
                .with("indices", Attribute::array(vec![Attribute::i32(index)]))
                .typed(whole)
        };
        let filled = editor.make((0..).zip(halves).fold(draft!(UndefOp).typed(whole), insert))?;
        editor.replace_op(op, &[filled])
    })
}
