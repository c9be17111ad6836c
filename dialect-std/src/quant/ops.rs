//! Casts to and from quantized types.

use mlirs_core::{DYNAMIC, OpRef, Operation, Result, Traits, Type, TypeConstraint, ensure};

use super::{QuantizedStorage, QuantizedType, UniformQuantizedPerAxisType, UniformQuantizedSubChannelType};
use crate::quant::simplify;
use crate::shared::Rule as Shared;

mlirs_core::ops! {
    pub(super) static OPS;

    {
        /// The quantized value that is nearest to a float.
        QuantizeCastOp "quant.qcast" .folder(|op, _| simplify::undo::<DequantizeCastOp>(op));
    } {
        operands { input: FLOATS }
        results { result: QUANTIZED }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[same_shape, verify_expressed_cast])
    }

    {
        /// The float that a quantized value stands for.
        DequantizeCastOp "quant.dcast";
    } {
        operands { input: QUANTIZED }
        results { result: FLOATS }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[same_shape, verify_expressed_cast])
    }

    {
        /// Converts between a quantized value and the integer that it is stored as.
        StorageCastOp "quant.scast" .folder(|op, _| simplify::undo::<StorageCastOp>(op));
    } {
        operands { input: INTEGERS_OR_QUANTIZED }
        results { result: INTEGERS_OR_QUANTIZED }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[same_shape, verify_storage_cast])
    }
}

const FLOATS: TypeConstraint = TypeConstraint::new("scalar or tensor of floating-point", |ty| scalar_of(ty).is_float());
const QUANTIZED: TypeConstraint = TypeConstraint::new("scalar or tensor of quantized type", holds_quantized);
const INTEGERS_OR_QUANTIZED: TypeConstraint =
    TypeConstraint::new("scalar or tensor of signless integer or quantized type", |ty| {
        scalar_of(ty).is_signless_integer() || holds_quantized(ty)
    });

fn scalar_of(ty: Type) -> Type {
    ty.as_tensor().map_or(ty, |tensor| tensor.element_type())
}

fn holds_quantized(ty: Type) -> bool {
    QuantizedType::of(scalar_of(ty)).is_some()
}

/// The type of the quantized side of a cast, and the element type of the other.
fn sides(op: OpRef<'_>) -> (Type, Type) {
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    if holds_quantized(from) { (from, scalar_of(to)) } else { (to, scalar_of(from)) }
}

/// Fails with just `message`, which does not name the op, unless `condition` holds.
macro_rules! require {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.emit_error(format_args!($($message)+)));
        }
    };
}

fn same_shape(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    let same = from.is_tensor() == to.is_tensor() && from.shape() == to.shape();
    ensure!(op, same, "failed to verify that input and result are both scalars or both tensors with matching shape");
    Ok(())
}

fn verify_expressed_cast(op: OpRef<'_>) -> Result<()> {
    let (quantized, float) = sides(op);
    let expressed = QuantizedType::of(scalar_of(quantized)).and_then(QuantizedType::expressed_type);
    require!(op, expressed == Some(float), "expressed type in quantized type expected to match float type");
    verify_parameter_shape(op, quantized)
}

fn verify_storage_cast(op: OpRef<'_>) -> Result<()> {
    let (quantized, integer) = sides(op);
    let one_of_each = holds_quantized(quantized) && integer.is_integer();
    ensure!(op, one_of_each, "failed to verify that input must be integer and result must be quantized, or vice versa");
    let stored = QuantizedType::of(scalar_of(quantized)).and_then(QuantizedType::storage).map(QuantizedStorage::ty);
    require!(op, stored == Some(integer), "storage type in quantized type expected to match integer type");
    verify_parameter_shape(op, quantized)
}

/// The scales in the element type of `ty` suit its shape.
fn verify_parameter_shape(op: OpRef<'_>, ty: Type) -> Result<()> {
    match (scalar_of(ty).downcast(), scalar_of(ty).downcast()) {
        (Some(per_axis), _) => verify_per_axis(op, ty, per_axis),
        (_, Some(sub_channel)) => verify_sub_channel(op, ty, sub_channel),
        _ => Ok(()),
    }
}

fn verify_per_axis(op: OpRef<'_>, ty: Type, element: &UniformQuantizedPerAxisType) -> Result<()> {
    require!(op, ty.is_tensor(), "scalar types may not use per-axis quantization");
    let Some(shape) = ty.shape() else { return Ok(()) };
    let Some(&size) = shape.get(element.quantized_dimension()) else {
        return Err(op.emit_error("quantized dimension must be less than tensor rank"));
    };
    let fits = size == DYNAMIC || size == element.scales().len() as i64;
    require!(op, fits, "quantized dimension size does not match number of scales");
    Ok(())
}

fn verify_sub_channel(op: OpRef<'_>, ty: Type, element: &UniformQuantizedSubChannelType) -> Result<()> {
    require!(op, ty.is_tensor(), "scalar types may not use sub-channel quantization");
    let Some(shape) = ty.shape() else {
        return Err(op.emit_error("tensor containing the sub-channel quantized type must be ranked"));
    };
    let rank = shape.len();
    let mut blocks = vec![1; rank];
    for &(axis, block_size) in element.block_sizes() {
        require!(op, axis < rank, "quantized dimension {axis} must be less than tensor rank {rank}");
        let size = shape[axis];
        require!(
            op,
            size == DYNAMIC || size % block_size == 0,
            "tensor dimension size {size} at axis {axis} must be divisible by the corresponding block size {block_size}"
        );
        blocks[axis] = if size == DYNAMIC { DYNAMIC } else { size / block_size };
    }
    require!(op, !shape.contains(&0), "tensor dimension size of zero is not allowed with sub-channel quantization");
    let scales = element.shape();
    require!(op, scales.len() == rank, "Rank of scales {} must match the rank of the tensor {rank}", scales.len());
    for (axis, (&wanted, &found)) in blocks.iter().zip(scales).enumerate() {
        // MLIR states the wanted size twice, so the note gives the one that was found.
        if wanted != DYNAMIC && wanted != found {
            let error = op.emit_error(format_args!(
                "dimension size {wanted} of scales tensor at axis {axis} should match (tensor dimension at axis / \
                 block sizes at axis) = {wanted}"
            ));
            return Err(error.with_note(format_args!("the scales have size {found} there")));
        }
    }
    Ok(())
}
