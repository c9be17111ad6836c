//! Joining the constants of two sums, differences or products in a row.

use mlirs_core::numeric::{Integer, Width};
use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{OpRef, Operation, Value, draft};

use super::{integer, is, sides, sides_of};
use crate::arith::{AddIOp, IntegerOverflowFlags as Flags, MulIOp, SubIOp};

pub(crate) static ADD: Canonical = Canonical(&[join_offsets, subtract_negated]);
pub(crate) static SUB: Canonical = Canonical(&[join_offsets, negate_subtrahend]);
pub(crate) static MUL: Canonical = Canonical(&[join_factors]);

const FLAGS: &str = "overflowFlags";

/// A sum or a difference of a value and a scalar constant.
struct Offset<'m> {
    value: Value<'m>,
    constant: &'m Integer,
    negates_value: bool,
    negates_constant: bool,
}

impl<'m> Offset<'m> {
    fn of(op: OpRef<'m>) -> Option<Self> {
        let is_difference = op.is::<SubIOp>();
        when(is_difference || op.is::<AddIOp>())?;
        let (left, right) = sides(op);
        match (scalar(left), scalar(right)) {
            (_, Some(constant)) => {
                Some(Self { value: left, constant, negates_value: false, negates_constant: is_difference })
            }
            (Some(constant), _) if is_difference => {
                Some(Self { value: right, constant, negates_value: true, negates_constant: false })
            }
            _ => None,
        }
    }

    /// What it adds, if `read` says how to take the bits.
    fn addend(&self, read: impl Fn(&Integer) -> Integer) -> Integer {
        if self.negates_constant { read(self.constant).negated() } else { read(self.constant) }
    }
}

fn scalar(value: Value<'_>) -> Option<&Integer> {
    value.constant()?.as_integer()
}

fn flags_of(op: OpRef<'_>) -> Flags {
    op.attributes().read::<Flags>(FLAGS).unwrap_or_default()
}

/// The promises that both ops make, and that hold for the constant which `join` works out from signed or unsigned bits.
fn kept_flags(ops: [OpRef<'_>; 2], join: impl Fn(&dyn Fn(&Integer) -> Integer) -> Integer) -> Flags {
    let width = Width::of(ops[0].operand(0).ty());
    let fits = [
        (Flags::NSW, width.fit_signed(&join(&|bits| width.signed(bits))).is_some()),
        (Flags::NUW, width.fit_unsigned(&join(&|bits| width.unsigned(bits))).is_some()),
    ];
    let kept = fits.into_iter().filter(|&(flag, fits)| fits && ops.iter().all(|&op| flags_of(op).contains(flag)));
    kept.fold(Flags::NONE, |all, (flag, _)| all | flag)
}

fn join_offsets(op: OpRef<'_>) -> Option<Rewrite> {
    let outer = Offset::of(op)?;
    let first = outer.value.defining_op()?;
    let inner = Offset::of(first)?;
    let negates_value = inner.negates_value != outer.negates_value;
    // MLIR leaves two subtractions of constants as one.
    let subtracts = inner.negates_constant && outer.negates_constant;
    let join = |read: &dyn Fn(&Integer) -> Integer| {
        let (first, second) = (inner.addend(read), outer.addend(read));
        let sum = if outer.negates_value { &second - &first } else { &second + &first };
        if subtracts { sum.negated() } else { sum }
    };
    let constant = integer(inner.value.ty(), join(&Integer::clone))?;
    let joined: Draft = match (negates_value, subtracts) {
        (true, _) => draft!(SubIOp, constant, inner.value),
        (_, true) => draft!(SubIOp, inner.value, constant),
        _ => draft!(AddIOp, inner.value, constant),
    };
    Rewrite::to(joined.with(FLAGS, kept_flags([first, op], join)))
}

fn join_factors(op: OpRef<'_>) -> Option<Rewrite> {
    let first = op.operand(0).defined_by::<MulIOp>()?;
    let (left, right) = (scalar(first.rhs())?, scalar(op.operand(1))?);
    let flags = kept_flags([first.as_op(), op], |read| &read(left) * &read(right));
    Rewrite::to(draft!(MulIOp, first.lhs(), integer(first.lhs().ty(), left * right)?).with(FLAGS, flags))
}

/// `x + y * -1`
fn subtract_negated(op: OpRef<'_>) -> Option<Rewrite> {
    let (left, right) = sides(op);
    let negated = |value| sides_of::<MulIOp>(value).filter(|&(_, factor)| is(factor, -1)).map(|it| it.0);
    let (first, second) = negated(right).map(|it| (left, it)).or(negated(left).map(|it| (right, it)))?;
    Rewrite::to(draft!(SubIOp, first, second))
}

/// `(x - y) - x`
fn negate_subtrahend(op: OpRef<'_>) -> Option<Rewrite> {
    let first = op.operand(0).defined_by::<SubIOp>().filter(|first| first.lhs() == op.operand(1))?;
    let flags = kept_flags([first.as_op(), op], |_| 0.into());
    Rewrite::to(draft!(SubIOp, integer(first.rhs().ty(), 0)?, first.rhs()).with(FLAGS, flags))
}
