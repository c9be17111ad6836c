//! `--tosa-optional-decompositions`: convolutions of rarer kinds as commoner ops.

use mlirs_core::rewrite::{Draft, Greedy, Rewrite, when};
use mlirs_core::{
    Attribute, DYNAMIC, Editor, Op, OpRef, Operation, PassDefinition, Result, Type, Value, ValueId, draft,
};

use super::storage::storage_of;
use crate::simplify::{constant, permutation_attribute, shape};
use crate::*;

pub(crate) static DECOMPOSE: PassDefinition = PassDefinition::new(
    "tosa-optional-decompositions",
    "Rewrite transposed and pointwise depthwise convolutions",
    |_| {
        let driver = Greedy::new().top_down(false).rule(DepthwiseConv2DOp::DEFINITION, depthwise_as_product);
        Ok(Box::new(driver.rule(TransposeConv2DOp::DEFINITION, transposed_as_plain)))
    },
)
.titled("TosaOptionalDecompositionsPass")
.on("func.func");

/// A tensor of a static shape.
#[derive(Clone)]
struct Tensor {
    value: ValueId,
    shape: Vec<i64>,
    element: Type,
}

/// Sizes stay far enough from the limit for the sums and products here.
const LARGEST_SIZE: i64 = 1 << 28;

/// The operands and the result, if at most the batch and the length of the bias are dynamic.
fn operands<const N: usize>(op: OpRef<'_>) -> Option<[Tensor; N]> {
    let tensor = |(position, value): (usize, Value<'_>)| {
        let fits = |(axis, size): (usize, &i64)| {
            (1..LARGEST_SIZE).contains(size) || (*size == DYNAMIC && axis == 0 && position != 1)
        };
        let shape = value.ty().shape().filter(|shape| shape.iter().enumerate().all(fits))?.to_vec();
        Some(Tensor { value: value.id(), shape, element: value.ty().element_type() })
    };
    op.operands().iter().chain(op.results()).enumerate().map(tensor).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn numbers<const N: usize>(op: OpRef<'_>, name: &str) -> Option<[i64; N]> {
    op.attribute(name)?
        .as_i64_array()
        .filter(|all| all.iter().all(|number| number.abs_diff(0) < LARGEST_SIZE as u64))?
        .try_into()
        .ok()
}

fn filled(shape: &[i64], element: Type, number: i64) -> Option<Draft> {
    let stored = storage_of(element).filter(|_| !element.is_integer()).unwrap_or(element);
    let number =
        if stored.is_float() { Attribute::float(stored, number as f64) } else { Attribute::integer(stored, number) };
    Some(constant(Attribute::splat(Type::tensor(shape, stored), number)?)?.typed(Type::tensor(shape, element)))
}

fn zero_point(op: OpRef<'_>, position: usize) -> Option<i64> {
    let point = op.operand(position).constant()?.as_splat()?;
    point.as_i64().or_else(|| point.as_float()?.is_zero().then_some(0))
}

/// Builds ops in the order of the calls, as MLIR does.
struct Steps<'a, 'm>(&'a mut Editor<'m>);

impl Steps<'_, '_> {
    fn value(&mut self, draft: Option<Draft>) -> Result<ValueId> {
        self.0.make(draft.ok_or_else(|| mlirs_core::Diagnostic::error("a constant cannot have this type"))?)
    }

    fn tensor(&mut self, draft: Draft, shape: &[i64], element: Type) -> Result<Tensor> {
        Ok(Tensor { value: self.0.make(draft.typed(Type::tensor(shape, element)))?, shape: shape.to_vec(), element })
    }

    fn reshape(&mut self, input: &Tensor, sizes: &[i64]) -> Result<Tensor> {
        let operand = self.value(shape(sizes))?;
        self.tensor(draft!(ReshapeOp, input.value, operand), sizes, input.element)
    }

    fn transpose(&mut self, input: &Tensor, axes: [usize; 6]) -> Result<Tensor> {
        let draft = draft!(TransposeOp, input.value).with("perms", permutation_attribute(axes));
        self.tensor(draft, &axes.map(|axis| input.shape[axis]), input.element)
    }

    fn pad(&mut self, input: &Tensor, padding: &[i64], filling: Option<Draft>) -> Result<Tensor> {
        let (operand, filling) = (self.value(shape(padding))?, self.value(filling)?);
        self.pad_by(input, operand, padding, filling)
    }

    /// `operand` holds `padding`.
    fn pad_by(&mut self, input: &Tensor, operand: ValueId, padding: &[i64], filling: ValueId) -> Result<Tensor> {
        let sizes = input.shape.iter().zip(padding.chunks(2)).map(|(size, sides)| size + sides[0] + sides[1]);
        self.tensor(draft!(PadOp, input.value, operand, filling), &Vec::from_iter(sizes), input.element)
    }

    fn flip(&mut self, kernel: Tensor) -> Result<Tensor> {
        [1, 2].into_iter().try_fold(kernel, |it, axis| {
            self.tensor(draft!(ReverseOp, it.value).with("axis", Attribute::i32(axis)), &it.shape, it.element)
        })
    }

    fn add_bias(&mut self, sum: &Tensor, bias: &Tensor) -> Result<Tensor> {
        let bias = self.reshape(bias, &[1, 1, 1, bias.shape[0]])?;
        self.tensor(draft!(AddOp, sum.value, bias.value), &sum.shape, sum.element)
    }

    fn widen(&mut self, input: Tensor, element: Type) -> Result<Tensor> {
        if input.element == element {
            Ok(input)
        } else {
            self.tensor(draft!(CastOp, input.value), &input.shape, element)
        }
    }

    fn subtract(&mut self, input: Tensor, point: i64) -> Result<Tensor> {
        if point == 0 {
            return Ok(input);
        }
        let point = self.value(filled(&vec![1; input.shape.len()], input.element, point))?;
        self.tensor(draft!(SubOp, input.value, point), &input.shape, input.element)
    }
}

fn depthwise_as_product(op: OpRef<'_>) -> Option<Rewrite> {
    let [input, weight, bias, _, _, output] = operands(op)?;
    when(numbers(op, "stride")? == [1, 1] && weight.shape.starts_with(&[1, 1]))?;
    // No profile multiplies or adds in 48 bits.
    when(output.element.bit_width() != Some(48))?;
    when(input.element.bit_width().is_some() && weight.element.bit_width().is_some())?;
    let ([top, bottom, left, right], points) = (numbers(op, "pad")?, [zero_point(op, 3)?, zero_point(op, 4)?]);
    Rewrite::by(move |editor, op| {
        let (mut steps, element) = (Steps(editor), output.element);
        let input = steps.reshape(&input, &[&input.shape[..], &[1]].concat())?;
        let (input, weight) = (steps.widen(input, element)?, steps.widen(weight, element)?);
        let (mut input, weight) = (steps.subtract(input, points[0])?, steps.subtract(weight, points[1])?);
        if [top, bottom, left, right] != [0; 4] {
            input = steps.pad(&input, &[0, 0, top, bottom, left, right, 0, 0, 0, 0], filled(&[1], element, 0))?;
        }
        let weight = steps.reshape(&weight, &[&[1], &weight.shape[..]].concat())?;
        let shift = steps.value(filled(&[1], Type::i8(), 0))?;
        let product = steps.tensor(
            draft!(MulOp, input.value, weight.value, shift),
            &[&input.shape[..4], &weight.shape[4..]].concat(),
            element,
        )?;
        let product = steps.reshape(&product, &output.shape)?;
        let result = steps.add_bias(&product, &bias)?;
        editor.replace_alike(op, &[result.value])
    })
}

fn transposed_as_plain(op: OpRef<'_>) -> Option<Rewrite> {
    let [input, weight, bias, input_point, weight_point, output] = operands(op)?;
    let (extra, [down, across]) = (numbers::<4>(op, "out_pad")?, numbers(op, "stride")?);
    let [channels, rows, columns, depth] = weight.shape[..] else { return None };
    let attributes = ["acc_type", "local_bound"].map(|name| (name, op.attribute(name).cloned()));
    let convolve = move |operands: [ValueId; 5], padding: [i64; 4]| {
        let draft =
            operands.into_iter().fold(draft!(Conv2DOp), Draft::then).with("pad", Attribute::i64_array(&padding));
        let draft = attributes.into_iter().fold(draft, |draft, (name, value)| draft.with_optional(name, value));
        draft.with("stride", Attribute::i64_array(&[1, 1])).with("dilation", Attribute::i64_array(&[1, 1]))
    };
    if [down, across] == [1, 1] {
        let padding = [rows - 1 + extra[0], rows - 1 + extra[1], columns - 1 + extra[2], columns - 1 + extra[3]];
        return Rewrite::by(move |editor, op| {
            let weight = Steps(editor).flip(weight)?;
            let draft =
                convolve([input.value, weight.value, bias.value, input_point.value, weight_point.value], padding);
            let result = Steps(editor).tensor(draft, &output.shape, output.element)?;
            editor.replace_alike(op, &[result.value])
        });
    }
    when(down > 0 && across > 0 && channels.checked_mul(down * across).is_some())?;
    let points = [zero_point(op, 3)?, zero_point(op, 4)?];
    // Each place of the output within a stride gets its own channels, and its own part of the kernel.
    Rewrite::by(move |editor, op| {
        let (mut steps, element, phases) = (Steps(editor), output.element, channels * down * across);
        let (high, wide) = ((rows + down - 1) / down, (columns + across - 1) / across);
        let padding = [0, 0, 0, high * down - rows, 0, wide * across - columns, 0, 0];
        // These are made in the order in which MLIR leaves them.
        let padding = (steps.value(shape(&padding))?, padding);
        let input_filling = steps.value(filled(&[1], input.element, points[0]))?;
        let weight_filling = steps.value(filled(&[1], weight.element, points[1]))?;
        let weight = steps.pad_by(&weight, padding.0, &padding.1, weight_filling)?;
        let weight = steps.reshape(&weight, &[channels, high, down, wide, across, depth])?;
        let weight = steps.transpose(&weight, [2, 4, 0, 1, 3, 5])?;
        let weight = steps.reshape(&weight, &[phases, high, wide, depth])?;
        let weight = steps.flip(weight)?;
        let input =
            steps.pad(&input, &[0, 0, high - 1, high - 1, wide - 1, wide - 1, 0, 0], Some(input_filling.into()))?;
        let no_bias = steps.value(filled(&[phases], element, 0))?;
        let (batch, height, width) = (input.shape[0], input.shape[1] - high + 1, input.shape[2] - wide + 1);
        let input_point = steps.value(filled(&[1], input_point.element, points[0]))?;
        let weight_point = steps.value(filled(&[1], weight_point.element, points[1]))?;
        let draft = convolve([input.value, weight.value, no_bias, input_point, weight_point], [0; 4]);
        let sum = steps.tensor(draft, &[batch, height, width, phases], element)?;
        let sum = steps.reshape(&sum, &[batch, height, width, down, across, channels])?;
        let sum = steps.transpose(&sum, [0, 1, 3, 2, 4, 5])?;
        let sum = steps.reshape(&sum, &[batch, height * down, width * across, channels])?;
        let ([cut_top, cut_left], [top, left]) =
            ([-extra[0], -extra[2]].map(|it| it.max(0)), [extra[0], extra[2]].map(|it| it.max(0)));
        let kept = [
            batch,
            (sum.shape[1] - cut_top).min(output.shape[1] - top),
            (sum.shape[2] - cut_left).min(output.shape[2] - left),
            channels,
        ];
        let (start, sizes) = (steps.value(shape(&[0, cut_top, cut_left, 0]))?, steps.value(shape(&kept))?);
        let sum = steps.tensor(draft!(SliceOp, sum.value, start, sizes), &kept, element)?;
        let padding = [0, 0, top, output.shape[1] - top - kept[1], left, output.shape[2] - left - kept[2], 0, 0];
        let sum = steps.pad(&sum, &padding, filled(&[1], element, 0))?;
        let result = steps.add_bias(&sum, &bias)?;
        editor.replace_alike(op, &[result.value])
    })
}
