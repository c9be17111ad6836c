//! Ops that only move elements.

use mlirs_core::Context;
use mlirs_core::constraints::DenseI32ArrayAttr;
use mlirs_interpreter::{Axis, Outcome, Tensor, View, demand};

use super::call::{Call, integers};
use super::kernels;
use crate::*;

pub(super) fn attach(context: &mut Context) {
    kernels! { context;
        IdentityOp ReshapeOp => |call| call.inputs[0].clone().reshaped(&call.shape);
        ConcatOp => |call| Tensor::concatenate(call.memory, &call.inputs, call.axis()?);
        SliceOp => |call| picked(call, &call.inputs[0].view().block(&integers(call.inputs[1]), &call.shape)?);
        TransposeOp => |call| {
            let order = call.attribute::<DenseI32ArrayAttr>("perms")?.iter().map(|&axis| axis as usize);
            picked(call, &call.inputs[0].view().permuted(order)?)
        };
        ReverseOp => |call| {
            let (mut view, axis) = (call.inputs[0].view(), call.axis()?);
            let Axis { size, stride } = view.axes[axis];
            (view.offset, view.axes[axis].stride) = ((size as i64 - 1) * stride, -stride);
            picked(call, &view)
        };
        TileOp => |call| {
            let pairs = call.inputs[0].view().axes.into_iter().zip(&call.shape);
            let axes = pairs.flat_map(|(own, size)| [Axis { size: size / own.size.max(1), stride: 0 }, own]);
            picked(call, &View { offset: 0, axes: axes.collect() })
        };
        PadOp => pad;
    }
}

fn picked(call: &Call<'_>, view: &View) -> Outcome<Tensor> {
    call.inputs[0].gather(call.memory, view)?.reshaped(&call.shape)
}

fn pad(call: &Call<'_>) -> Outcome<Tensor> {
    let (input, padding, filler) = (call.inputs[0], integers(call.inputs[1]), call.inputs[2]);
    demand!(padding.iter().all(|&count| count >= 0), "requires padding that is not negative, but got {padding:?}");
    demand!(filler.len() == 1, "needs one element to pad with, but got {}", filler.type_text());
    let mut padded = filler.gather(call.memory, &View::repeating(&call.shape))?;
    let before: Vec<_> = padding.into_iter().step_by(2).collect();
    padded.copy(call.memory, &padded.view().block(&before, input.shape())?, input, &input.view())?;
    Ok(padded)
}
