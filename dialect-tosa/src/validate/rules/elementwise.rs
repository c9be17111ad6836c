//! Elementwise ops.

use mlirs_core::{OpRef, Operation, Result, ensure};

use super::{Known, Number, Span};
use crate::checks::is_integer_of;
use crate::sizes::element_count;

/// A table of 16-bit integers has an entry at both ends of each of 512 steps.
const INTERPOLATED_ENTRIES: usize = 513;

pub(super) fn mul_shift<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let Some(shift) = known.integers(op.operand(2)).map(|shift| shift.least) else { return Ok(()) };
    if is_integer_of(op.operand(0).ty().element_type(), 32) {
        ensure!(op, (0..=63).contains(&shift), "requires 0 <= shift && shift <= 63, but got: {shift}");
    } else {
        ensure!(op, shift == 0, "requires shift = 0 for all input data types that are not int32_t, but got: {shift}");
    }
    Ok(())
}

pub(super) fn shift_amounts<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let (Some(amounts), Some(width)) = (known.integers(op.operand(1)), width(op)) else { return Ok(()) };
    let most = i64::from(width) - 1;
    for amount in amounts.ends() {
        ensure!(op, (0..=most).contains(&amount), "requires shifts from 0 to {most}, but got {amount}");
    }
    Ok(())
}

pub(super) fn table_size(op: OpRef<'_>, _: &mut Known<'_>) -> Result<()> {
    let wanted = if is_integer_of(op.operand(0).ty().element_type(), 8) { 256 } else { INTERPOLATED_ENTRIES as i128 };
    let size = element_count(op.operand(1).ty()).unwrap_or(wanted);
    ensure!(op, size == wanted, "requires table size of {wanted}, got {size}");
    Ok(())
}

pub(super) fn table_slopes<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    if !is_integer_of(op.operand(1).ty().element_type(), 16) {
        return Ok(());
    }
    let entries = known.elements(op.operand(1), INTERPOLATED_ENTRIES).unwrap_or_default();
    for (index, pair) in entries.windows(2).enumerate() {
        let slope = pair[1] - pair[0];
        let fits = i16::try_from(slope).is_ok();
        ensure!(op, fits, "requires steps in its table that fit 16 bits, but got {slope} after entry {index}");
    }
    Ok(())
}

pub(super) fn power<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let (bases, exponents) = (known.floats(op.operand(0)), known.floats(op.operand(1)));
    for values in bases.iter().chain(&exponents) {
        let are_finite = !values.has_nan && values.least.is_finite() && values.most.is_finite();
        ensure!(op, are_finite, "requires finite bases and exponents");
    }
    let Some(bases) = bases else { return Ok(()) };
    ensure!(op, bases.least >= 0.0, "requires bases that are not negative, but got {}", bases.least);
    let Some(exponents) = exponents else { return Ok(()) };
    const RULE: &str = "requires a positive exponent for a base of 0";
    ensure!(op, !bases.has_zero || exponents.most > 0.0, "{RULE}");
    check_pairs(op, known, &[], |bases: Span<f64>, exponents| {
        (bases.has_zero && exponents.least <= 0.0).then(|| RULE.into())
    })
}

pub(super) fn quotient<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let Some(divisors) = known.integers(op.operand(1)) else { return Ok(()) };
    ensure!(op, !divisors.has_zero, "requires divisors other than 0");
    let Some(width @ 1..=64) = width(op) else { return Ok(()) };
    let least = i64::MIN >> (64 - width);
    check_pairs(op, known, &[], |dividends: Span<i64>, divisors| {
        let overflows = dividends.least == least && divisors.has_minus_one;
        overflows.then(|| format!("overflows {width} bits for the constant {least}"))
    })
}

pub(super) fn sum<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    fits_result(op, known, &[], |first, second| first + second)
}

pub(super) fn difference<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    fits_result(op, known, &[], |first, second| first - second)
}

/// A product that is not shifted keeps its low bits.
pub(super) fn product<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let Some(shift @ 1..=63) = known.integers(op.operand(2)).map(|shift| shift.least) else { return Ok(()) };
    fits_result(op, known, &[shift.into()], |first, second| (first * second + (1 << (shift - 1))) >> shift)
}

/// The least integer of 32 bits or more has no opposite. Narrower ones are negated in 32 bits, and then clipped.
pub(super) fn sign_change<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let Some(width @ 32..=64) = width(op) else { return Ok(()) };
    let Some(least) = known.integers(op.operand(0)).map(|values| values.least) else { return Ok(()) };
    ensure!(op, least > i64::MIN >> (64 - width), "overflows {width} bits for the constant {least}");
    Ok(())
}

/// The bits in an element of an integer result.
pub(super) fn width(op: OpRef<'_>) -> Option<u32> {
    let element = op.result_at(0).ty().element_type();
    element.bit_width().filter(|_| element.is_integer())
}

/// No elements of two constant operands overflow where they meet. `operation` must be monotonic in each operand, and
/// depend on nothing else but the `parameters`.
fn fits_result<'m>(
    op: OpRef<'m>,
    known: &mut Known<'m>,
    parameters: &[i128],
    operation: impl Fn(i128, i128) -> i128,
) -> Result<()> {
    let Some(width @ 1..=64) = width(op) else { return Ok(()) };
    let Some(first) = known.integers(op.operand(0)) else { return Ok(()) };
    let Some(second) = known.integers(op.operand(1)) else { return Ok(()) };
    let ([a, b], [c, d]) = (first.ends().map(i128::from), second.ends().map(i128::from));
    let bound = 1 << (width - 1);
    // An extreme that overflows whichever element it meets needs no search.
    for (value, pairs) in [(a, [(a, c), (a, d)]), (b, [(b, c), (b, d)]), (c, [(a, c), (b, c)]), (d, [(a, d), (b, d)])] {
        let results = pairs.map(|(first, second)| operation(first, second));
        let overflows = results.iter().all(|&result| result >= bound) || results.iter().all(|&result| result < -bound);
        ensure!(op, !overflows, "overflows {width} bits for the constant {value}");
    }
    check_pairs(op, known, parameters, |first: Span<i64>, second| {
        let mut corners = first.ends().into_iter().flat_map(|first| second.ends().map(|second| (first, second)));
        let (first, second) =
            corners.find(|&(first, second)| !(-bound..bound).contains(&operation(first.into(), second.into())))?;
        Some(format!("overflows {width} bits for the constants {first} and {second}"))
    })
}

/// Applies a rule to the elements of two constant operands that meet. `fault` says what is wrong if each element of one
/// span meets each of the other.
///
/// That is so for the elements at one place in the axes that neither operand broadcasts. So the work is that of reading
/// the operands, however large their broadcast is.
fn check_pairs<'m, T: Number>(
    op: OpRef<'m>,
    known: &mut Known<'m>,
    parameters: &[i128],
    fault: impl Fn(Span<T>, Span<T>) -> Option<String>,
) -> Result<()> {
    let (first, second) = (op.operand(0), op.operand(1));
    let Some((all_first, all_second)) = known.span(first).zip(known.span(second)) else { return Ok(()) };
    let Some(suspected) = fault(all_first, all_second) else { return Ok(()) };
    ensure!(op, !all_first.is_uniform() && !all_second.is_uniform(), "{suspected}");

    let Some((own, other)) = known.type_of(first).shape().zip(known.type_of(second).shape()) else { return Ok(()) };
    let is_shared = |axis: usize| own.get(axis) == other.get(axis);
    known.check_once(op, &[first, second], parameters, |known| {
        let (first, second) = (known.groups(first, is_shared)?, known.groups(second, is_shared)?);
        first.iter().zip(second.iter()).find_map(|(&first, &second)| fault(first, second))
    })
}
