//! The ops that are more than one nest of loops: softmax, and the three steps of a convolution by Winograd's method.

use mlirs_core::constraints::{I64Attr, RANKED_TENSOR};
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, TypeConstraint, checks, ensure};

use super::{SHAPED, shape_of};
use crate::structured::EFFECTS;
use crate::verify::destinations;
use crate::{Rule, WinogradSizes};

const TENSOR_4D: TypeConstraint =
    TypeConstraint::new("4D tensor of any type values", |ty| ty.is_tensor() && ty.rank() == Some(4));
const TENSOR_6D: TypeConstraint =
    TypeConstraint::new("6D tensor of any type values", |ty| ty.is_tensor() && ty.rank() == Some(6));

mlirs_core::ops! {
    pub(crate) static COMPOSITE_OPS;

    {
        /// e to the power of each element, over the sum of those along `dimension`.
        SoftmaxOp "linalg.softmax";
    } {
        operands { input: SHAPED, output: SHAPED }
        results { result[*]: RANKED_TENSOR }
        attributes { dimension: I64Attr }
        .syntax(Rule::softmax.syntax())
        .checks(&[verify_softmax, destinations])
        .interfaces(&[&EFFECTS])
    }

    {
        /// Transforms filters of the layout `fhwc`.
        WinogradFilterTransformOp "linalg.winograd_filter_transform";
    } {
        operands { input: TENSOR_4D, output: TENSOR_4D }
        results { result: TENSOR_4D }
        attributes { fmr: WinogradSizes }
        .syntax(Rule::winograd.syntax())
        .checks(&[verify_filter, destinations])
    }

    {
        /// Cuts images of the layout `nhwc` into tiles, and transforms those.
        WinogradInputTransformOp "linalg.winograd_input_transform";
    } {
        operands { input: TENSOR_4D, output: TENSOR_6D }
        results { result: TENSOR_6D }
        attributes { fmr: WinogradSizes }
        .syntax(Rule::winograd.syntax())
        .checks(&[verify_input, destinations])
    }

    {
        /// Transforms tiles back, and joins them to images.
        WinogradOutputTransformOp "linalg.winograd_output_transform";
    } {
        operands { input: TENSOR_6D, output: TENSOR_4D }
        results { result: TENSOR_4D }
        attributes { fmr: WinogradSizes }
        .syntax(Rule::winograd.syntax())
        .checks(&[verify_output, destinations])
    }
}

fn verify_softmax(op: OpRef<'_>) -> Result<()> {
    let (input, output) = (op.operand(0).ty(), op.operand(1).ty());
    ensure!(
        op,
        input.element_type() == output.element_type(),
        "failed to verify that input and output have same element type"
    );
    ensure!(op, checks::compatible_dimensions(shape_of(input), shape_of(output)), "incompatible output shape");
    let dimension = op.try_cast::<SoftmaxOp>()?.dimension();
    ensure!(op, (0..shape_of(input).len() as i64).contains(&dimension), "incorrect dimension specified");
    Ok(())
}

/// The parts of a transform, along one side.
struct Winograd {
    input: &'static [i64],
    output: &'static [i64],
    output_tile: i64,
    filter: i64,
    input_tile: i64,
}

impl Winograd {
    /// `name` is what MLIR calls the input of this op.
    fn of(op: OpRef<'_>, name: &str) -> Result<Self> {
        let (input, output) = (op.operand(0).ty(), op.operand(1).ty());
        let has_one_element_type = input.element_type() == output.element_type();
        ensure!(op, has_one_element_type, "failed to verify that all of {{{name}, output}} have same element type");
        let (output_tile, filter) = match op.attributes().require::<WinogradSizes>("fmr")? {
            WinogradSizes::Tile2Filter3 => (2, 3),
            WinogradSizes::Tile4Filter3 => (4, 3),
            WinogradSizes::Tile2Filter5 => (2, 5),
        };
        Ok(Self {
            input: shape_of(input),
            output: shape_of(output),
            output_tile,
            filter,
            input_tile: output_tile + filter - 1,
        })
    }

    fn verify_output_shape(&self, op: OpRef<'_>, expected: &[i64]) -> Result<()> {
        ensure!(op, checks::compatible_dimensions(expected, self.output), "the output shape is not expected");
        Ok(())
    }
}

fn verify_filter(op: OpRef<'_>) -> Result<()> {
    let sizes @ Winograd { input, filter, .. } = Winograd::of(op, "filter")?;
    for (side, size) in [("height", input[1]), ("width", input[2])] {
        ensure!(op, size == filter || size == 1, "expect filter {side} either equals to r or 1");
    }
    ensure!(op, input[1] == filter || input[2] == filter, "expect either filter height or width equals to r");
    let tile = |size| if size == filter { sizes.input_tile } else { 1 };
    sizes.verify_output_shape(op, &[tile(input[1]), tile(input[2]), input[3], input[0]])
}

fn verify_input(op: OpRef<'_>) -> Result<()> {
    let sizes @ Winograd { input, output, .. } = Winograd::of(op, "input")?;
    // A side whose tiles have the size 1 is not transformed.
    let [(height, rows), (width, columns)] = [0, 1].map(|side| match (input[side + 1], output[side]) {
        (DYNAMIC, _) => (sizes.input_tile, DYNAMIC),
        (size, 1) => (1, size),
        (size, _) => (sizes.input_tile, (size - (sizes.filter - 1)) / sizes.output_tile),
    });
    sizes.verify_output_shape(op, &[height, width, rows, columns, input[0], input[3]])
}

fn verify_output(op: OpRef<'_>) -> Result<()> {
    let sizes @ Winograd { input, .. } = Winograd::of(op, "value")?;
    let size = |side: usize, word: &str| match (input[side], input[side + 2]) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, count) => Ok(count),
        (tile, count) if tile == sizes.input_tile => Ok(count.saturating_mul(sizes.output_tile)),
        _ => Err(op.emit_op_error(format_args!("expect input {word} equals to input tile size"))),
    };
    sizes.verify_output_shape(op, &[input[4], size(0, "height")?, size(1, "width")?, input[5]])
}
