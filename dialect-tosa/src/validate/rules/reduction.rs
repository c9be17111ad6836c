//! Ops that combine the elements along one axis.

use mlirs_core::constraints::I32Attr;
use mlirs_core::{OpRef, Operation, Result, ensure};

use super::Known;
use super::elementwise::width;
use crate::sizes::{self, product};

/// Every sum on the way along the axis fits, since the specification adds one element at a time.
pub(super) fn running_sums<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let (input, Some(width @ 1..=64)) = (op.operand(0), width(op)) else { return Ok(()) };
    let Some((values, shape)) = known.integers(input).zip(known.type_of(input).shape()) else { return Ok(()) };
    let axis = usize::try_from(op.attributes().require::<I32Attr>("axis")?).unwrap_or(usize::MAX);
    let Some(length) = shape.get(axis).copied().and_then(sizes::known) else { return Ok(()) };

    let (bound, overflow) = (1 << (width - 1), |sum: i128| format!("overflows {width} bits for a sum of {sum}"));
    let [least, most] = values.ends().map(|value| length * i128::from(value));
    if least >= -bound && most < bound {
        return Ok(());
    }
    ensure!(op, least < bound, "{} or more", overflow(least));
    ensure!(op, most >= -bound, "{} or less", overflow(most));
    known.check_once(op, &[input], &[axis as i128], |known| {
        let elements = known.search::<i64>(input)?;
        let row_length = usize::try_from(product(shape[axis + 1..].iter().copied())).ok()?;
        for block in elements.chunks(row_length * usize::try_from(length).ok()?) {
            let mut sums = vec![0; row_length];
            for (position, &element) in block.iter().enumerate() {
                let sum = &mut sums[position % row_length];
                *sum += i128::from(element);
                if !(-bound..bound).contains(sum) {
                    return Some(overflow(*sum));
                }
            }
        }
        None
    })
}
