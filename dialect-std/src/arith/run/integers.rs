//! Arithmetic on integers.

use mlirs_core::numeric::{Integer, Width};
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Number, Outcome, fault, semantics};

use crate::arith::*;

type Total = fn(Width, &Integer, &Integer) -> Integer;
type Partial = fn(Width, &Integer, &Integer) -> Option<Integer>;

pub(super) const OVERFLOWS: &str = "overflows in spite of its flags";

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        AddIOp => |op, code| wrapping(op, code, u128::wrapping_add, [Width::checked_add_signed, Width::checked_add_unsigned]);
        SubIOp => |op, code| wrapping(op, code, u128::wrapping_sub, [Width::checked_sub_signed, Width::checked_sub_unsigned]);
        MulIOp => |op, code| wrapping(op, code, u128::wrapping_mul, [Width::checked_mul_signed, Width::checked_mul_unsigned]);
        AndIOp => |op, code| total(op, code, 0, Width::and);
        OrIOp => |op, code| total(op, code, 0, Width::or);
        XOrIOp => |op, code| total(op, code, 0, Width::xor);
        MaxSIOp => |op, code| total(op, code, 0, Width::max_signed);
        MaxUIOp => |op, code| total(op, code, 0, Width::max_unsigned);
        MinSIOp => |op, code| total(op, code, 0, Width::min_signed);
        MinUIOp => |op, code| total(op, code, 0, Width::min_unsigned);

        DivSIOp => |op, code| divide(op, code, Width::div_signed);
        DivUIOp => |op, code| divide(op, code, Width::div_unsigned);
        CeilDivSIOp => |op, code| divide(op, code, Width::ceil_div_signed);
        CeilDivUIOp => |op, code| divide(op, code, Width::ceil_div_unsigned);
        FloorDivSIOp => |op, code| divide(op, code, Width::floor_div_signed);
        RemSIOp => |op, code| divide(op, code, Width::rem_signed);
        RemUIOp => |op, code| divide(op, code, Width::rem_unsigned);

        ShLIOp => shift_left;
        ShRSIOp => |op, code| shift_right(op, code, Width::shr_signed);
        ShRUIOp => |op, code| shift_right(op, code, Width::shr_unsigned);

        AddUIExtendedOp => |op, code| {
            total(op, code, 0, Width::add)?;
            total(op, code, 1, |width, x, y| i64::from(width.checked_add_unsigned(x, y).is_none()).into())
        };
        MulSIExtendedOp => |op, code| total(op, code, 0, Width::mul).and(total(op, code, 1, Width::mul_high_signed));
        MulUIExtendedOp => |op, code| total(op, code, 0, Width::mul).and(total(op, code, 1, Width::mul_high_unsigned));
    }
}

/// The result at `position` is `function` of the operands, in their width. `None` is poison, for this `cause`.
pub(crate) fn integers<'m, const N: usize>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    (position, cause): (usize, &'static str),
    function: impl Fn(Width, [Integer; N]) -> Option<Integer> + 'm,
) -> Outcome {
    let (from, to) = (code.element(op.operand(0))?, code.element(op.result_at(position))?);
    let poison = code.poison(cause);
    code.elementwise(op, position, move |numbers| {
        Ok(function(Width(from.width()), numbers.map(|it| from.integer(it))).map_or(poison, |it| to.wrap(&it)))
    })
}

pub(crate) fn total<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, position: usize, function: Total) -> Outcome {
    integers(op, code, (position, ""), move |width, [x, y]| Some(function(width, &x, &y)))
}

/// Whether the op promises not to wrap as a signed number, and as an unsigned one.
pub(super) fn promises(op: OpRef<'_>) -> [bool; 2] {
    let flags = op.attributes().read::<IntegerOverflowFlags>("overflowFlags").unwrap_or(IntegerOverflowFlags::NONE);
    [IntegerOverflowFlags::NSW, IntegerOverflowFlags::NUW].map(|flag| flags.contains(flag))
}

fn keeps(promises: [bool; 2], checks: [Partial; 2], width: Width, [x, y]: [&Integer; 2]) -> bool {
    promises.into_iter().zip(checks).all(|(is_promised, check)| !is_promised || check(width, x, y).is_some())
}

fn wrapping<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    function: impl Fn(u128, u128) -> u128 + 'm,
    checks: [Partial; 2],
) -> Outcome {
    let (element, promises) = (code.element(op.operand(0))?, promises(op));
    let (mask, poison) = (u128::MAX >> (128 - element.width()), code.poison(OVERFLOWS));
    let is_kept =
        move |x, y| keeps(promises, checks, Width(element.width()), [&element.integer(x), &element.integer(y)]);
    code.elementwise(op, 0, move |[x, y]| {
        let result = Number::from_bits(function(x.bits(), y.bits()) & mask);
        Ok(if promises == [false; 2] || is_kept(x, y) { result } else { poison })
    })
}

pub(crate) fn divide<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, function: Partial) -> Outcome {
    let (element, is_exact) = (code.element(op.operand(0))?, op.attribute("isExact").is_some());
    let (width, poison) = (Width(element.width()), code.poison("is exact, but leaves a remainder"));
    code.map([op.operand(0), op.operand(1)], op.result_at(0), move |[x, y]| {
        let (dividend, divisor) = (element.integer(x), element.integer(y.defined()?));
        match function(width, &dividend, &divisor) {
            None if divisor.is_zero() => Err(fault!("divides {} by zero", element.show(x))),
            None => Err(fault!("divides {dividend} by {divisor}, which overflows {element}")),
            Some(_) if x.is_poison() => Ok(x),
            Some(quotient) if is_exact && element.wrap(&width.mul(&quotient, &divisor)) != x => Ok(poison),
            Some(quotient) => Ok(element.wrap(&quotient)),
        }
    })
}

pub(crate) fn shift_left<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let promises = promises(op);
    let cause = if promises == [false; 2] { "shifts by its width or more" } else { "shifts too far for its flags" };
    integers(op, code, (0, cause), move |width, [x, y]| {
        let checks: [Partial; 2] = [Width::checked_shl_signed, Width::checked_shl_unsigned];
        width.shl(&x, &y).filter(|_| keeps(promises, checks, width, [&x, &y]))
    })
}

pub(crate) fn shift_right<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, function: Partial) -> Outcome {
    let is_exact = op.attribute("isExact").is_some();
    let cause = if is_exact { "is exact, but shifts bits out" } else { "shifts by its width or more" };
    integers(op, code, (0, cause), move |width, [x, y]| {
        function(width, &x, &y).filter(|shifted| !is_exact || width.shl(shifted, &y) == Some(width.signed(&x)))
    })
}
