//! Fourier transforms, whose sizes are powers of two.

use std::f64::consts::TAU;

use mlirs_core::Context;
use mlirs_interpreter::{Outcome, Tensor, demand, semantics};

use super::call::{Call, with_results};
use crate::{FFT2dOp, RFFT2dOp};

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        FFT2dOp RFFT2dOp => |op, code| with_results(op, code, transform);
    }
}

fn transform(call: &Call<'_>) -> Outcome<Vec<Tensor>> {
    let (input, memory) = (call.inputs[0], call.memory);
    let [_, height, width] = input.sizes()?;
    demand!(
        height.is_power_of_two() && width.is_power_of_two(),
        "requires sizes that are powers of two, but got {height} and {width}"
    );
    demand!(call.inputs.iter().all(|part| part.shape() == input.shape()), "needs parts of one shape");
    let mut real = input.lanes::<f64>(memory)?;
    let mut imaginary = call.inputs.get(1).map_or_else(|| memory.scratch(input.shape()), |part| part.lanes(memory))?;
    let turn = if call.is_on("inverse") { TAU } else { -TAU };
    let (row_roots, column_roots) = (roots(width, turn), roots(height, turn));
    for (real, imaginary) in real.chunks_mut(height * width).zip(imaginary.chunks_mut(height * width)) {
        (0..height).for_each(|row| butterflies(real, imaginary, |place| row * width + place, width, &row_roots));
        (0..width)
            .for_each(|column| butterflies(real, imaginary, |place| place * width + column, height, &column_roots));
    }
    // Of a real input, only the first half of each row is given.
    let part = |values: &[f64]| {
        let whole = memory.tensor_of(call.element, input.shape(), values)?;
        whole.gather(memory, &whole.view().block(&[0; 3], &call.shape)?)
    };
    Ok(vec![part(&real)?, part(&imaginary)?])
}

/// The sine and the cosine of each step of the first half of a turn.
fn roots(count: usize, turn: f64) -> Vec<(f64, f64)> {
    (0..count / 2).map(|step| libm::sincos(turn * step as f64 / count as f64)).collect()
}

/// Transforms the `count` numbers at the positions that `at` gives, in place.
fn butterflies(
    real: &mut [f64],
    imaginary: &mut [f64],
    at: impl Fn(usize) -> usize,
    count: usize,
    roots: &[(f64, f64)],
) {
    for place in 1..count {
        let mirrored = place.reverse_bits() >> (usize::BITS - count.ilog2());
        if place < mirrored {
            real.swap(at(place), at(mirrored));
            imaginary.swap(at(place), at(mirrored));
        }
    }
    for half in (0..count.ilog2()).map(|level| 1 << level) {
        for place in (0..count).filter(|place| place & half == 0) {
            let ((sin, cos), even, odd) = (roots[place % half * (count / 2 / half)], at(place), at(place + half));
            let turned = (real[odd] * cos - imaginary[odd] * sin, real[odd] * sin + imaginary[odd] * cos);
            (real[odd], imaginary[odd]) = (real[even] - turned.0, imaginary[even] - turned.1);
            (real[even], imaginary[even]) = (real[even] + turned.0, imaginary[even] + turned.1);
        }
    }
}
