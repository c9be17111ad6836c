//! Comparisons, and choices between two values.

use std::cmp::Ordering;

use mlirs_core::data::NamedAttribute;
use mlirs_core::numeric::{Float, Rounding, Width};
use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, all, elementwise, when};
use mlirs_core::{Attribute, OpRef, Operation, Type, draft};

use super::{gives, integer, is, sides, sides_of};
use crate::arith::{CmpFPredicate as OnFloats, CmpIPredicate as OnIntegers, *};
use crate::shared::elementwise::fold::{integers, is_poison};

impl OnIntegers {
    /// Whether it holds for operands in this order.
    pub fn holds_for(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// Whether it reads its operands as unsigned.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge)
    }

    /// The one that holds where it does not.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self::such_that(self.is_unsigned(), |order| !self.holds_for(order)).unwrap_or(self)
    }

    /// The one that says the same of swapped operands.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self::such_that(self.is_unsigned(), |order| self.holds_for(order.reverse())).unwrap_or(self)
    }

    fn such_that(is_unsigned: bool, holds: impl Fn(Ordering) -> bool) -> Option<Self> {
        let ordered = if is_unsigned {
            [Self::Ult, Self::Ule, Self::Ugt, Self::Uge]
        } else {
            [Self::Slt, Self::Sle, Self::Sgt, Self::Sge]
        };
        [Self::Eq, Self::Ne]
            .into_iter()
            .chain(ordered)
            .find(|each| ORDERS.into_iter().all(|order| each.holds_for(order) == holds(order)))
    }
}

const ORDERS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

impl OnFloats {
    /// Whether it holds for operands in this order, which is `None` if one is NaN.
    pub fn holds_for(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self as u64 >= Self::Ueq as u64 };
        match self {
            Self::AlwaysFalse | Self::Uno => false,
            Self::Oeq | Self::Ueq => order.is_eq(),
            Self::Ogt | Self::Ugt => order.is_gt(),
            Self::Oge | Self::Uge => order.is_ge(),
            Self::Olt | Self::Ult => order.is_lt(),
            Self::Ole | Self::Ule => order.is_le(),
            Self::One | Self::Une => order.is_ne(),
            Self::Ord | Self::AlwaysTrue => true,
        }
    }
}

fn extended(value: mlirs_core::Value<'_>) -> Option<OpRef<'_>> {
    value.defining_op().filter(|op| op.is::<ExtSIOp>() || op.is::<ExtUIOp>())
}

pub(crate) fn compare_integers<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let ((left, right), predicate) = (sides(op), op.cast::<CmpIOp>()?.predicate());
    if left == right {
        return gives(op, predicate.holds_for(Ordering::Equal).into());
    }
    let truth =
        Some(extended(left).map_or(left, |it| it.operand(0))).filter(|truth| truth.ty() == op.result_at(0).ty());
    if truth == Some(left) && predicate == OnIntegers::Eq && known.is(right, 1) {
        return Some(left.into());
    }
    if let Some(truth) = truth.filter(|_| predicate == OnIntegers::Ne && known.is(right, 0)) {
        return Some(truth.into());
    }
    if known.of(left).is_some() && known.of(right).is_none() {
        let attributes = vec![NamedAttribute::new("predicate", predicate.swapped().into())];
        return Some(Folding::InPlace { operands: vec![right.id(), left.id()], attributes });
    }
    let compare = if predicate.is_unsigned() { Width::compare_unsigned } else { Width::compare_signed };
    integers(op, known, |width, [x, y]| Some(i64::from(predicate.holds_for(compare(width, x, y))).into()))
}

pub(crate) fn compare_floats<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let [left, right] = known.operands(op).map(|constant| constant?.as_float());
    let order = match (left, right) {
        (Some(left), Some(right)) => left.compare(&right),
        _ => {
            return when(left.or(right)?.is_nan())
                .and(gives(op, op.cast::<CmpFOp>()?.predicate().holds_for(None).into()));
        }
    };
    gives(op, op.cast::<CmpFOp>()?.predicate().holds_for(order).into())
}

pub(crate) static COMPARE_INTEGERS: Canonical = Canonical(&[compare_unextended]);
pub(crate) static COMPARE_FLOATS: Canonical = Canonical(&[compare_unconverted]);

fn compare_unextended(op: OpRef<'_>) -> Option<Rewrite> {
    let (left, right) = (extended(op.operand(0))?, extended(op.operand(1))?);
    when(matches!(op.cast::<CmpIOp>()?.predicate(), OnIntegers::Eq | OnIntegers::Ne))?;
    when(left.definition() == right.definition() && left.operand(0).ty() == right.operand(0).ty())?;
    Rewrite::to(Draft::copy(op).group(0, left.operand(0)).group(1, right.operand(0)))
}

/// An integer that was converted is compared with a constant as the integer.
fn compare_unconverted(op: OpRef<'_>) -> Option<Rewrite> {
    let bound = op.operand(1).constant()?.as_float().filter(|bound| !bound.is_nan())?;
    let cast = op.operand(0).defining_op().filter(|cast| cast.is::<SIToFPOp>() || cast.is::<UIToFPOp>())?;
    let (number, is_unsigned) = (cast.operand(0), cast.is::<UIToFPOp>());
    let (width, predicate) = (Width::of(number.ty()), op.cast::<CmpFOp>()?.predicate());
    let ends = match is_unsigned {
        true => [0.into(), width.unsigned(&(-1).into())],
        false => [width.least_signed(), width.greatest_signed()],
    };
    let converted = all(ends.each_ref().map(|end| Float::from_integer(bound.kind(), end, Rounding::NearestEven)))?;
    let holds = |order| predicate.holds_for(Some(order));
    let [least, greatest] = all(converted.map(|end| end.compare(&bound)))?;
    if least == greatest || ORDERS.iter().all(|&order| holds(order) == holds(least)) {
        return Rewrite::to(integer(Type::i1(), i64::from(holds(least)))?);
    }
    // Rounding moves no integer across a bound among those that are all exact.
    let (whole, precision) = (bound.to_integer(Rounding::TowardZero)?, bound.kind().precision());
    when(
        width.0 <= precision
            || Width(precision + 1).fit_signed(&whole).is_some_and(|it| it != Width(precision + 1).least_signed()),
    )?;
    let side = bound.round(Rounding::TowardZero)?.compare(&bound)?;
    let holds = |order: Ordering| holds(order.then(side));
    match OnIntegers::such_that(is_unsigned, holds) {
        Some(predicate) => {
            Rewrite::to(draft!(CmpIOp, number, integer(number.ty(), whole)?).with("predicate", predicate))
        }
        None => Rewrite::to(integer(Type::i1(), i64::from(holds(Ordering::Less)))?),
    }
}

pub(crate) fn select<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let select = op.cast::<SelectOp>()?;
    let (condition, chosen, other) = (select.condition(), select.true_value(), select.false_value());
    let is_poisoned = |value| known.of(value).is_some_and(is_poison);
    if chosen == other || known.is(condition, 1) {
        return Some(chosen.into());
    }
    if known.is(condition, 0) || is_poisoned(chosen) {
        return Some(other.into());
    }
    if is_poisoned(other) {
        return Some(chosen.into());
    }
    if chosen.ty() == Type::i1() && known.is(chosen, 1) && known.is(other, 0) {
        return Some(condition.into());
    }
    let test =
        condition.defined_by::<CmpIOp>().filter(|test| super::beside(chosen, sides(test.as_op())) == Some(other));
    match test.map(CmpIOp::predicate) {
        Some(OnIntegers::Eq) => return Some(other.into()),
        Some(OnIntegers::Ne) => return Some(chosen.into()),
        _ => {}
    }
    let pick = |[condition, chosen, other]: [Attribute; 3]| Some(if condition.as_bool()? { chosen } else { other });
    Some(elementwise(chosen.ty(), all(known.operands(op))?, pick)?.into())
}

pub(crate) static SELECT: Canonical = Canonical(&[skip_same_choice, swap_on_negation, select_as_extension]);

fn skip_same_choice(op: OpRef<'_>) -> Option<Rewrite> {
    [2, 1].into_iter().find_map(|side| {
        let inner = op.operand(side).defined_by::<SelectOp>().filter(|inner| inner.condition() == op.operand(0))?;
        Rewrite::operand(side, inner.operand(side))
    })
}

fn swap_on_negation(op: OpRef<'_>) -> Option<Rewrite> {
    let (condition, _) =
        sides_of::<XOrIOp>(op.operand(0)).filter(|&(_, mask)| is(mask, -1) && !mask.ty().is_shaped())?;
    Rewrite::to(draft!(SelectOp, condition, op.operand(2), op.operand(1)))
}

/// A choice between 1 and 0.
fn select_as_extension(op: OpRef<'_>) -> Option<Rewrite> {
    let (condition, ty) = (op.operand(0), op.result_at(0).ty());
    when(ty.is_integer())?;
    let truth = match [1, 2].map(|side| [0, 1].into_iter().find(|&number| is(op.operand(side), number))) {
        [Some(1), Some(0)] => condition.into(),
        [Some(0), Some(1)] => draft!(XOrIOp, condition, integer(Type::i1(), 1)?),
        _ => return None,
    };
    Rewrite::to(if ty == Type::i1() { truth } else { draft!(ExtUIOp, truth) })
}
