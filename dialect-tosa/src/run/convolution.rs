//! Convolutions and matmuls.

use mlirs_core::{Context, Operation};
use mlirs_interpreter::{Axis, Outcome, Tensor, demand, fault};
use rayon::prelude::*;

use super::call::{Call, TASK, read_row};
use super::kernels;
use super::product::{Bias, Sum, Weights, with_sums};
use super::window::Window;
use crate::*;

pub(super) fn attach(context: &mut Context) {
    kernels! { context;
        Conv2DOp Conv3DOp TransposeConv2DOp => |call| {
            let depth = call.inputs[1].shape().iter().skip(1).product();
            with_sums!(factors(call)?, depth, dense(call, depth))
        };
        DepthwiseConv2DOp => |call| {
            let [height, width, ..] = call.inputs[1].sizes::<4>()?;
            with_sums!(factors(call)?, height * width, depthwise(call))
        };
        MatMulOp MatMulTOp => |call| {
            let [.., depth] = call.inputs[0].sizes::<3>()?;
            with_sums!(factors(call)?, depth, matmul(call))
        };
    }
}

fn factors<'a>(call: &Call<'a>) -> Outcome<[&'a Tensor; 2]> {
    demand!(!call.inputs[0].is_empty() && !call.inputs[1].is_empty(), "has an operand without elements");
    Ok([call.inputs[0], call.inputs[1]])
}

fn signed(sizes: &[usize]) -> Vec<i64> {
    sizes.iter().map(|&size| size as i64).collect()
}

/// Reads a row of `tensor`, less its zero point.
#[inline]
fn read_centred<T: Sum>(tensor: &Tensor, number: usize, zero_point: i64, row: &mut [T]) {
    read_row(tensor, number, row);
    if zero_point != 0 {
        row.iter_mut().for_each(|value| *value = *value - T::from_i64(zero_point));
    }
}

/// Each pixel of the result is a row of the left-hand matrix, with zeros for the padding.
fn dense<T: Sum>(call: &Call<'_>, depth: usize) -> Outcome<Tensor> {
    let (input, weights, zero_point) = (call.inputs[0], call.inputs[1], call.zero_point(3)?);
    let [columns, ref kernel @ .., channels] = *weights.shape() else { return Err(fault!("has no kernel")) };
    let (window, bias) = (Window::of(call, &signed(kernel))?, Bias::new(Some(call.inputs[2]), columns, call.element)?);
    let weights = Weights { tensor: weights, first: 0, columns, depth, zero_point: call.zero_point(4)? };
    let mut result = call.memory.tensor(call.element, &call.shape)?;
    let patch = |pixel, row: &mut [T]| {
        window
            .taps(pixel, |tap, source| read_centred(input, source, zero_point, &mut row[tap * channels..][..channels]));
    };
    weights.multiply(call.memory, &patch, &bias, result.bytes_mut(call.memory)?).map(|()| result)
}

fn depthwise<T: Sum>(call: &Call<'_>) -> Outcome<Tensor> {
    let ([height, width, channels, multiplier], mut spread) = (call.inputs[1].sizes()?, call.inputs[0].view());
    let (window, columns) = (Window::of(call, &signed(&[height, width]))?, channels * multiplier);
    let bias = Bias::new(Some(call.inputs[2]), columns, call.element)?;
    // With each channel of the input as often as it is used, all columns are alike.
    spread.axes.push(Axis { size: multiplier, stride: 0 });
    let input = if multiplier == 1 { call.inputs[0].clone() } else { call.inputs[0].gather(call.memory, &spread)? };
    let (mut values, mut weights) =
        (call.memory.scratch::<T>(input.shape())?, call.memory.scratch::<T>(call.inputs[1].shape())?);
    read_centred(&input, 0, call.zero_point(3)?, &mut values);
    read_centred(call.inputs[1], 0, call.zero_point(4)?, &mut weights);

    let mut result = call.memory.tensor(call.element, &call.shape)?;
    let (pixels, row_bytes, vectors) = ((TASK / 4).div_ceil(columns), columns * call.element.size(), pulp::Arch::new());
    let tasks = result.bytes_mut(call.memory)?.par_chunks_mut(pixels * row_bytes).enumerate();
    let failure = tasks.find_map_first(|(task, bytes)| {
        let (mut sums, mut room) = (vec![T::default(); columns], Default::default());
        bytes.chunks_mut(row_bytes).zip(task * pixels..).find_map(|(bytes, pixel)| {
            sums.fill(T::default());
            window.taps(pixel, |tap, source| {
                let products = values[source * columns..][..columns].iter().zip(&weights[tap * columns..][..columns]);
                vectors.dispatch(|| {
                    sums.iter_mut().zip(products).for_each(|(sum, (&x, &weight))| *sum = *sum + x * weight)
                });
            });
            bias.add(&sums, bytes, &mut room).err()
        })
    });
    failure.map_or(Ok(result), Err)
}

fn matmul<T: Sum>(call: &Call<'_>) -> Outcome<Tensor> {
    let (left, right) = (call.inputs[0], call.inputs[1]);
    let right = if call.op.is::<MatMulTOp>() {
        right.clone()
    } else {
        right.gather(call.memory, &right.view().permuted([0, 2, 1])?)?
    };
    let ([lefts, rows, depth], [rights, columns, right_depth]) = (left.sizes()?, right.sizes()?);
    demand!(depth == right_depth, "needs one number of channels, but got {depth} and {right_depth}");
    let (left_zp, right_zp, bias) = (call.zero_point(2)?, call.zero_point(3)?, Bias::new(None, columns, call.element)?);
    let mut result = call.memory.tensor(call.element, &call.shape)?;
    for (batch, bytes) in result.bytes_mut(call.memory)?.chunks_mut(rows * columns * call.element.size()).enumerate() {
        let weights = Weights { tensor: &right, first: batch % rights * columns, columns, depth, zero_point: right_zp };
        weights.multiply::<T>(
            call.memory,
            &|number, row| read_centred(left, batch % lefts * rows + number, left_zp, row),
            &bias,
            bytes,
        )?;
    }
    Ok(result)
}
