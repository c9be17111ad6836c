//! Linearizing and delinearizing as `arith` ops.

use std::cmp::Reverse;

use mlirs_core::interfaces::LoopLike;
use mlirs_core::rewrite::Converted;
use mlirs_core::{OpId, OpRef, Operation, Region, Result, Value, ValueId};
use mlirs_dialect_std::arith::{AddIOp, DivSIOp, FloorDivSIOp, IntegerOverflowFlags as Flags, MulIOp, RemSIOp};

use super::Lowering;
use crate::ops::index::{Size, inner_basis};
use crate::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp};

const OVERFLOW: Converted = Converted::Refused("the product of its basis does not fit in 64 bits");

/// One step from a stride to the next, innermost first.
struct Stride {
    /// The product of the constant sizes so far.
    constant: i64,
    /// The size that this step takes in, if it is not a constant.
    size: Option<ValueId>,
}

impl Lowering<'_, '_> {
    pub(super) fn delinearize(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?.try_cast::<AffineDelinearizeIndexOp>()?;
        let (linear, basis) =
            (op.linear_index().id(), inner_basis(op.static_basis(), op.dynamic_basis(), op.results().len()));
        let Some(plan) = plan_strides(&basis) else { return Ok(OVERFLOW) };
        let strides = self.strides(&plan, Flags::NSW | Flags::NUW)?;
        let Some(&outermost) = strides.first() else { return Ok(Converted::Replaced(Vec::new())) };
        let zero = self.constant(0)?;
        let mut digits = vec![self.index(FloorDivSIOp::build(linear, outermost))?];
        for (position, &stride) in strides.iter().enumerate() {
            let remainder = self.index(RemSIOp::build(linear, stride))?;
            let rest = self.raised_above(zero, remainder, stride, Flags::NSW)?;
            digits.push(strides.get(position + 1).map_or(Ok(rest), |&next| self.index(DivSIOp::build(rest, next)))?);
        }
        Ok(Converted::Replaced(digits))
    }

    /// The terms that change least often are added first, so that their sum can later leave the inner loops.
    pub(super) fn linearize(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?.try_cast::<AffineLinearizeIndexOp>()?;
        let basis = inner_basis(op.static_basis(), op.dynamic_basis(), op.multi_index().len());
        let Some(plan) = plan_strides(&basis) else { return Ok(OVERFLOW) };
        let flags = if op.disjoint() { Flags::NSW | Flags::NUW } else { Flags::NSW };
        let mut terms: Vec<_> =
            op.multi_index().iter().map(|index| (index.id(), unchanged_in(op.as_op(), index))).collect();
        for ((term, _), stride) in terms.iter_mut().zip(self.strides(&plan, flags)?) {
            *term = self.flagged(MulIOp::build(*term, stride), Flags::NSW)?;
        }
        terms.sort_by_key(|&(_, loops)| Reverse(loops));
        let mut terms = terms.into_iter().map(|(term, _)| term);
        let first = terms.next().map_or_else(|| self.constant(0), Ok)?;
        let sum = terms.try_fold(first, |sum, term| self.flagged(AddIOp::build(sum, term), Flags::NSW))?;
        Ok(Converted::Replaced(vec![sum]))
    }

    /// The strides, outermost first.
    fn strides(&mut self, plan: &[Stride], flags: Flags) -> Result<Vec<ValueId>> {
        let (mut strides, mut dynamic) = (Vec::new(), None);
        for &Stride { constant, size } in plan {
            dynamic = match (dynamic, size) {
                (Some(product), Some(size)) => Some(self.flagged(MulIOp::build(product, size), flags)?),
                _ => dynamic.or(size),
            };
            strides.push(match dynamic {
                Some(dynamic) if constant == 1 => dynamic,
                _ => {
                    let constant = self.constant(constant)?;
                    dynamic.map_or(Ok(constant), |dynamic| self.flagged(MulIOp::build(dynamic, constant), flags))?
                }
            });
        }
        strides.reverse();
        Ok(strides)
    }
}

fn plan_strides(basis: &[Size<'_>]) -> Option<Vec<Stride>> {
    let mut constant = 1i64;
    let step = |size: &Size<'_>| {
        constant = constant.checked_mul(size.constant().unwrap_or(1))?;
        let size = match *size {
            Size::Dynamic(value) if size.constant().is_none() => Some(value.id()),
            _ => None,
        };
        Some(Stride { constant, size })
    };
    basis.iter().rev().map(step).collect()
}

/// The number of loops around `op`, from the inside, that `value` is defined outside of.
fn unchanged_in(op: OpRef<'_>, value: Value<'_>) -> usize {
    let home = value.parent_region().map(Region::parent_op);
    op.ancestors()
        .take_while(|&around| Some(around) != home)
        .filter(|around| around.interface::<LoopLike>().is_some())
        .count()
}
