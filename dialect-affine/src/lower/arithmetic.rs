//! Affine expressions as `arith` ops.

use mlirs_core::affine::{AffineBinaryOp, AffineExpr, AffineExprKind};
use mlirs_core::base::with_room;
use mlirs_core::rewrite::Converted;
use mlirs_core::{Attribute, Diagnostic, OpId, Operation, OperationState, Result, Type, ValueId};
use mlirs_dialect_std::arith::{
    AddIOp, CmpIOp, CmpIPredicate, ConstantOp, DivSIOp, IntegerOverflowFlags, MaxSIOp, MinSIOp, MulIOp, RemSIOp,
    SelectOp, SubIOp,
};

use super::Lowering;
use crate::ops::maps::map_of;
pub(super) use crate::simplify::compose::Extreme;
use crate::{AffineMaxOp, AffineValueMap};

/// The `build` function of an op with two operands.
pub(super) type Binary = fn(ValueId, ValueId) -> OperationState;

/// Why one of `maps` has no lowered form, if so.
pub(super) fn refusal<'a>(maps: impl IntoIterator<Item = &'a AffineValueMap>) -> Option<Converted> {
    let mut reason = None;
    for result in maps.into_iter().flat_map(|applied| applied.map.results()) {
        result.walk(&mut |part| match part.kind() {
            AffineExprKind::Binary(AffineBinaryOp::Add | AffineBinaryOp::Mul, ..) => {}
            AffineExprKind::Binary(op, _, right) if right.as_constant().is_some_and(|by| by <= 0) => {
                reason = Some(match op {
                    AffineBinaryOp::Mod => "modulo by non-positive value is not supported",
                    _ => "division by non-positive value is not supported",
                });
            }
            _ => {}
        });
    }
    reason.map(Converted::Refused)
}

impl Lowering<'_, '_> {
    /// `affine.apply`, `affine.min` or `affine.max`.
    pub(super) fn map_op(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?;
        let applied = AffineValueMap::of(map_of(op)?, op.operands());
        let extreme = if op.is::<AffineMaxOp>() { Extreme::Greatest } else { Extreme::Least };
        let fold =
            |result: &AffineExpr| applied.evaluate(self.editor, result).map_or_else(|| result.clone(), Into::into);
        let applied = applied.with_results(applied.map.results().iter().map(fold).collect());
        if let Some(refusal) = refusal([&applied]) {
            return Ok(refusal);
        }
        Ok(Converted::Replaced(vec![self.extreme(&applied, applied.map.results(), extreme)?]))
    }

    /// The value of each result.
    pub(super) fn results(&mut self, applied: &AffineValueMap) -> Result<Vec<ValueId>> {
        applied.map.results().iter().map(|result| self.expr(applied, result)).collect()
    }

    /// The least or the greatest of `choices`, which are over the operands of `applied`.
    pub(super) fn extreme(
        &mut self,
        applied: &AffineValueMap,
        choices: &[AffineExpr],
        extreme: Extreme,
    ) -> Result<ValueId> {
        let values: Vec<ValueId> = choices.iter().map(|choice| self.expr(applied, choice)).collect::<Result<_>>()?;
        let (&first, rest) = values.split_first().ok_or_else(|| Diagnostic::error("a bound needs a result"))?;
        let choose: Binary = if extreme == Extreme::Least { MinSIOp::build } else { MaxSIOp::build };
        rest.iter().try_fold(first, |chosen, &value| self.index(choose(chosen, value)))
    }

    pub(super) fn expr(&mut self, applied: &AffineValueMap, expr: &AffineExpr) -> Result<ValueId> {
        let (op, left, right) = match expr.kind() {
            AffineExprKind::Constant(value) => return self.constant(value),
            AffineExprKind::Binary(op, left, right) => (op, left, right),
            _ => return applied.operand(expr).ok_or_else(|| Diagnostic::error(format_args!("{expr} has no operand"))),
        };
        let (left, right) = with_room(|| Ok::<_, Diagnostic>((self.expr(applied, left)?, self.expr(applied, right)?)))?;
        match op {
            AffineBinaryOp::Add => self.index(AddIOp::build(left, right)),
            AffineBinaryOp::Mul => self.flagged(MulIOp::build(left, right), IntegerOverflowFlags::NSW),
            AffineBinaryOp::Mod => {
                let remainder = self.index(RemSIOp::build(left, right))?;
                let zero = self.constant(0)?;
                self.raised_above(zero, remainder, right, IntegerOverflowFlags::NONE)
            }
            AffineBinaryOp::FloorDiv => self.floor_div(left, right),
            AffineBinaryOp::CeilDiv => self.ceil_div(left, right),
            _ => Err(Diagnostic::error(format_args!("'{}' cannot be lowered", op.spelling()))),
        }
    }

    /// `remainder`, plus `modulus` if it is below `zero`.
    pub(super) fn raised_above(
        &mut self,
        zero: ValueId,
        remainder: ValueId,
        modulus: ValueId,
        flags: IntegerOverflowFlags,
    ) -> Result<ValueId> {
        let is_negative = self.compare(CmpIPredicate::Slt, remainder, zero)?;
        let raised = self.flagged(AddIOp::build(remainder, modulus), flags)?;
        self.index(SelectOp::build(is_negative, raised, remainder))
    }

    /// For a negative `x`, the quotient is `-1 - (-1 - x) / divisor`.
    fn floor_div(&mut self, dividend: ValueId, divisor: ValueId) -> Result<ValueId> {
        let (zero, minus_one) = (self.constant(0)?, self.constant(-1)?);
        let is_negative = self.compare(CmpIPredicate::Slt, dividend, zero)?;
        let mirror = |lowering: &mut Self, value| {
            let mirrored = lowering.index(SubIOp::build(minus_one, value))?;
            lowering.index(SelectOp::build(is_negative, mirrored, value))
        };
        let dividend = mirror(self, dividend)?;
        let quotient = self.index(DivSIOp::build(dividend, divisor))?;
        mirror(self, quotient)
    }

    /// For a positive `x`, the quotient is `(x - 1) / divisor + 1`, and else `-(-x / divisor)`.
    fn ceil_div(&mut self, dividend: ValueId, divisor: ValueId) -> Result<ValueId> {
        let (zero, one) = (self.constant(0)?, self.constant(1)?);
        let is_not_positive = self.compare(CmpIPredicate::Sle, dividend, zero)?;
        let negate_or = |lowering: &mut Self, step: Binary, value| {
            let (negated, stepped) = (lowering.index(SubIOp::build(zero, value))?, lowering.index(step(value, one))?);
            lowering.index(SelectOp::build(is_not_positive, negated, stepped))
        };
        let dividend = negate_or(self, SubIOp::build, dividend)?;
        let quotient = self.index(DivSIOp::build(dividend, divisor))?;
        negate_or(self, AddIOp::build, quotient)
    }

    pub(super) fn constant(&mut self, value: i64) -> Result<ValueId> {
        self.index(ConstantOp::of(Attribute::index(value)))
    }

    pub(super) fn compare(&mut self, predicate: CmpIPredicate, left: ValueId, right: ValueId) -> Result<ValueId> {
        self.value(CmpIOp::build(left, right).with_attribute("predicate", predicate), Type::i1())
    }

    pub(super) fn flagged(&mut self, state: OperationState, flags: IntegerOverflowFlags) -> Result<ValueId> {
        self.index(state.with_attribute("overflowFlags", flags))
    }

    pub(super) fn index(&mut self, state: OperationState) -> Result<ValueId> {
        self.value(state, Type::index())
    }

    /// Makes an op with one result of the type `ty`. The whole module is verified after the pass.
    pub(super) fn value(&mut self, state: OperationState, ty: Type) -> Result<ValueId> {
        let op = self.editor.insert(state.with_result_types([ty]))?;
        Ok(self.editor.op(op)?.result_at(0).id())
    }

    /// Makes the op that takes the place of the one in hand.
    pub(super) fn replace_by(&mut self, state: OperationState) -> Result<Converted> {
        let op = self.editor.insert(state)?;
        self.replaced_by(op)
    }

    pub(super) fn replaced_by(&self, op: OpId) -> Result<Converted> {
        Ok(Converted::Replaced(self.editor.op(op)?.results().ids()))
    }
}
