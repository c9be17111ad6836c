//! What the ops compute. A quantized value is held as the integer that stores it.

use mlirs_core::data::Signedness;
use mlirs_core::numeric::{Float, FloatKind, Rounding};
use mlirs_core::{Context, OpRef, Operation, Type};
use mlirs_interpreter::{Compiler, Number, Outcome, Representation, fault, semantics};

use super::*;

pub(super) static REPRESENTATION: Representation = Representation(|ty| {
    let storage = QuantizedType::of(ty)?.storage()?;
    let signedness = if storage.is_signed() { Signedness::Signless } else { Signedness::Unsigned };
    Some(Type::integer_with(storage.width(), signedness))
});

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        StorageCastOp => |op, code| code.elementwise(op, 0, |[x]| Ok(x));
        QuantizeCastOp => |op, code| {
            let (from, to) = (code.element(op.operand(0))?, code.element(op.result_at(0))?);
            convert(op, code, op.result_at(0).ty(), move |x, scale, zero_point, storage| {
                let steps = from.float(x).div(&scale)?.round(Rounding::NearestEven)?.to_f64();
                let stored = (steps + zero_point as f64).clamp(storage.min() as f64, storage.max() as f64);
                (!stored.is_nan()).then(|| to.wrap(&(stored as i64).into()))
            })
        };
        DequantizeCastOp => |op, code| {
            let from = code.element(op.operand(0))?;
            convert(op, code, op.operand(0).ty(), move |x, scale, zero_point, _| {
                let steps = Float::from_integer(scale.kind(), &(&from.integer(x) - &zero_point.into()), Rounding::NearestEven)?;
                steps.mul(&scale).map(Number::from)
            })
        };
    }
}

/// The scales and zero points of a type, in a grid of blocks.
struct Parameters {
    scales: Vec<f64>,
    zero_points: Vec<i64>,
    /// Each axis along which they vary, the size of a block there, and the number of blocks.
    axes: Vec<(usize, usize, usize)>,
}

impl Parameters {
    fn of(ty: Type) -> Option<Self> {
        if let Some(whole) = ty.downcast::<UniformQuantizedType>() {
            return Some(Self { scales: vec![whole.scale()], zero_points: vec![whole.zero_point()], axes: Vec::new() });
        }
        if let Some(channels) = ty.downcast::<UniformQuantizedPerAxisType>() {
            let axes = vec![(channels.quantized_dimension(), 1, channels.zero_points().len())];
            return Some(Self {
                scales: channels.scales().collect(),
                zero_points: channels.zero_points().into(),
                axes,
            });
        }
        let blocks = ty.downcast::<UniformQuantizedSubChannelType>()?;
        let (scales, zero_points) = (blocks.scales().as_dense()?, blocks.zero_points().as_dense()?);
        let grid = scales.ty().shape()?;
        let axis = |&(axis, size): &(usize, i64)| Some((axis, size as usize, *grid.get(axis)? as usize));
        let mut axes = blocks.block_sizes().iter().map(axis).collect::<Option<Vec<_>>>()?;
        axes.sort_unstable();
        Some(Self {
            scales: (0..scales.len()).map(|index| Some(scales.float(index)?.to_f64())).collect::<Option<_>>()?,
            zero_points: (0..scales.len()).map(|index| zero_points.integer(index)?.to_i64()).collect::<Option<_>>()?,
            axes,
        })
    }

    fn at(&self, indices: &[i64]) -> Option<(f64, i64)> {
        let block = self.axes.iter().try_fold(0, |block, &(axis, size, count)| {
            Some(block * count + Some((*indices.get(axis)? as usize).checked_div(size)?).filter(|&own| own < count)?)
        })?;
        Some((*self.scales.get(block)?, *self.zero_points.get(block)?))
    }
}

fn convert<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    quantized: Type,
    function: impl Fn(Number, Float, i64, &QuantizedStorage) -> Option<Number> + 'm,
) -> Outcome {
    let described = QuantizedType::of(quantized.element_type()).and_then(|ty| {
        Some((ty.storage()?, ty.expressed_type()?.float_kind()?, Parameters::of(quantized.element_type())?))
    });
    let (storage, kind, parameters): (_, FloatKind, _) =
        described.ok_or_else(|| fault!("has a type without a scale"))?;
    let ([input], from, to) = (code.operands(), code.element(op.operand(0))?, code.element(op.result_at(0))?);
    let one = move |number: Number, indices: &[i64]| {
        let (scale, zero_point) =
            parameters.at(indices).ok_or_else(|| fault!("has no scale for the element {indices:?}"))?;
        let converted = function(number.defined()?, Float::from_f64(kind, scale), zero_point, storage);
        converted.ok_or_else(|| fault!("cannot convert {} to {to}", from.show(number)))
    };
    if input.is_number() {
        return code.compute(move |machine| one(machine.number(input), &[]));
    }
    code.compute(move |machine| {
        let (input, view) = machine.tensor(input).map(|input| (input, input.view()))?;
        machine.memory().generate(to, input.shape(), |position| one(input.get(position), &view.indices(position)))
    })
}
