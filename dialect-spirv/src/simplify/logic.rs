//! Comparisons, logic and choices.

use std::cmp::Ordering;

use mlirs_core::definition::OpDefinition;
use mlirs_core::numeric::Width;
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, all, elementwise, when};
use mlirs_core::{Attribute, Op, OpRef, Operation};

use super::{absorbing, computed, gives, has_equal_sides, is_plain, neutral};
use crate::Opcode::{self, *};
use crate::{IEqualOp, INotEqualOp, LogicalEqualOp, LogicalNotEqualOp};

pub(crate) fn compare<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let opcode = *op.definition().interface::<Opcode>().filter(|_| is_plain(op))?;
    let holds = match opcode {
        OpIEqual | OpLogicalEqual => Ordering::is_eq,
        OpINotEqual | OpLogicalNotEqual => Ordering::is_ne,
        OpSGreaterThan | OpUGreaterThan => Ordering::is_gt,
        OpSGreaterThanEqual | OpUGreaterThanEqual => Ordering::is_ge,
        OpSLessThan | OpULessThan => Ordering::is_lt,
        _ => Ordering::is_le,
    };
    if has_equal_sides(op) {
        return gives(op, holds(Ordering::Equal).into());
    }
    let is_unsigned = matches!(opcode, OpUGreaterThan | OpUGreaterThanEqual | OpULessThan | OpULessThanEqual);
    let order = if is_unsigned { Width::compare_unsigned } else { Width::compare_signed };
    let passed = neutral(op, known, 0).filter(|_| opcode == OpLogicalNotEqual);
    passed.or_else(|| computed(op, known, |width, [x, y]| Some(i64::from(holds(order(width, x, y))).into())))
}

/// For the conjunction, whose `neutral` operand is 1, and the disjunction.
pub(crate) fn connective<'m>(op: OpRef<'m>, known: Constants<'m>, idle: i64) -> Option<Folding> {
    when(is_plain(op))?;
    neutral(op, known, idle).or_else(|| absorbing(op, known, 1 - idle))
}

pub(crate) static LOGICAL_NOT: Canonical = Canonical(&[invert_equality]);

fn invert_equality(op: OpRef<'_>) -> Option<Rewrite> {
    const OPPOSITES: [[&OpDefinition; 2]; 2] =
        [[IEqualOp::DEFINITION, INotEqualOp::DEFINITION], [LogicalEqualOp::DEFINITION, LogicalNotEqualOp::DEFINITION]];
    let test = op.operand(0).defining_op().filter(|&test| is_plain(test) && is_plain(op))?;
    let opposite =
        OPPOSITES.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|&it| it == test.definition())?]))?;
    Rewrite::to(Draft::new(opposite).then(test.operand(0)).then(test.operand(1)))
}

pub(crate) fn select<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    when(is_plain(op))?;
    let side =
        [1, 2].into_iter().find(|&side| op.operand(1) == op.operand(2) || known.is(op.operand(0), 2 - side as i64));
    let pick = |[condition, chosen, other]: [Attribute; 3]| Some(if condition.as_bool()? { chosen } else { other });
    side.map(|side| op.operand(side).into())
        .or_else(|| Some(elementwise(op.result_at(0).ty(), all(known.operands(op))?, pick)?.into()))
}
