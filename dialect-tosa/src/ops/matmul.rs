//! Matrix multiplication.

use mlirs_core::{DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, ensure, ops};
use mlirs_dialect_std::quant::UniformQuantizedType;

use super::elementwise::broadcast;
use crate::BlockScaledType;
use crate::attributes::joined;
use crate::checks::{matching_size, output_shape, storage_type, zero_point_value};
use crate::constraints::{BATCH_OF_MATRICES, MATRICES, ZERO_POINT};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, components, require, warn_of_forbidden_shapes};
use crate::release_rules::if_newest;
use crate::sizes::{Shown, Sizes, shown};
use crate::syntax::FUNCTIONAL;

ops! {
    pub(super) static OPS;

    {
        /// Multiplies a batch of matrices, NHC, by another, NCW. After MLIR 22, it takes any number of batch axes, and
        /// broadcasts them.
        MatMulOp "tosa.matmul";
    } {
        operands { a: BATCH_OF_MATRICES, b: BATCH_OF_MATRICES, a_zp: ZERO_POINT, b_zp: ZERO_POINT }
        results { output: BATCH_OF_MATRICES }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_elements, |op| if_newest(op, verify_shapes::<false>)])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_matmul)])
    }

    {
        /// Multiplies matrices, HC, by the transposes of others, WC, and broadcasts the batch axes before them. MLIR 22
        /// does not have it.
        MatMulTOp "tosa.matmul_t";
    } {
        operands { a: MATRICES, b: MATRICES, a_zp: ZERO_POINT, b_zp: ZERO_POINT }
        results { output: MATRICES }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_elements, verify_shapes::<true>])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_broadcast::<true>)])
    }
}

fn verify_elements(op: OpRef<'_>) -> Result<()> {
    let [a, b] = [0, 1].map(|operand| op.operand(operand).ty().element_type());
    let is_quantized = a.is::<UniformQuantizedType>();
    ensure!(
        op,
        is_quantized == b.is::<UniformQuantizedType>(),
        "expect operands to be both quantized or both not quantized, got '{a}' and '{b}'"
    );
    let [a, b] = [a, b].map(storage_type);
    if let (true, Some(first), Some(second)) = (is_quantized, a.bit_width(), b.bit_width()) {
        ensure!(op, first == second, "expect quantized operands to have same widths, got {first} and {second}");
    }
    for (name, stored, zero_point) in [("a", a, 2), ("b", b, 3)] {
        let own = op.operand(zero_point).ty().element_type();
        if stored.is::<BlockScaledType>() {
            let fits = own == Type::f32();
            ensure!(
                op,
                fits,
                "expect input {name} and {name}_zp have compatible element types, got '{stored}' and '{own}'"
            );
            continue;
        }
        ensure!(
            op,
            stored == own,
            "expect input {name} and {name}_zp have the same element type, got '{stored}' and '{own}'"
        );
    }
    zero_point_value(op, "a", 2)?;
    zero_point_value(op, "b", 3)
}

/// One side of a product. Without a rank, nothing is known of it.
#[derive(Clone, Copy)]
struct Matrices {
    batch: Option<&'static [i64]>,
    /// The size that the product keeps, and the one that it sums over.
    outer: i64,
    inner: i64,
}

impl Matrices {
    fn of(shape: Option<&'static [i64]>, is_inner_last: bool) -> Self {
        match shape {
            Some(&[ref batch @ .., outer, inner]) if is_inner_last => Self { batch: Some(batch), outer, inner },
            Some(&[ref batch @ .., inner, outer]) => Self { batch: Some(batch), outer, inner },
            _ => Self { batch: None, outer: DYNAMIC, inner: DYNAMIC },
        }
    }
}

fn verify_shapes<const IS_TRANSPOSED: bool>(op: OpRef<'_>) -> Result<()> {
    let (a, b) =
        (Matrices::of(op.operand(0).ty().shape(), true), Matrices::of(op.operand(1).ty().shape(), IS_TRANSPOSED));
    matching_size(op, "channels of b", a.inner, b.inner)?;
    let least = [a.batch, b.batch].into_iter().flatten().map(|batch| batch.len() + 2).max().unwrap_or(2);
    let rank = op.result_at(0).ty().rank().unwrap_or(least);
    ensure!(op, rank >= least, "expected output rank of at least {least}, got {rank}");
    let unknown = Sizes::from_elem(DYNAMIC, rank - 2);
    let batches = [a.batch, b.batch].map(|batch| batch.unwrap_or(&unknown));
    let mut shape = broadcast(batches.into_iter()).ok_or_else(|| {
        let [a, b] = batches.map(|batch| joined(batch.iter().map(|&size| shown(size))));
        op.emit_op_error(format_args!(
            "expected batch dimensions of a and b to be broadcast compatible, got a=[{a}] and b=[{b}]"
        ))
    })?;
    shape.extend([a.outer, b.outer]);
    output_shape(op, Some(&shape))
}

fn infer_matmul(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    if evidence.is_newer() {
        return infer_broadcast::<false>(evidence);
    }
    let ([batch, height, inner], [other_batch, other_inner, width]) = (evidence.sizes(0)?, evidence.sizes(1)?);
    let batch = evidence.agreed("batch size", batch, other_batch)?;
    evidence.agreed("inner size", inner, other_inner)?;
    Ok(ShapedTypeComponents::ranked([batch, height, width]).with_element_type(sum_of(evidence.element(0)?)))
}

fn infer_broadcast<const IS_TRANSPOSED: bool>(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (a, b) = (Matrices::of(evidence.shape(0)?, true), Matrices::of(evidence.shape(1)?, IS_TRANSPOSED));
    evidence.agreed("inner size", a.inner, b.inner)?;
    let mut shape = None;
    if let Some((first, second)) = a.batch.zip(b.batch) {
        shape = broadcast([first, second].into_iter());
        require!(shape.is_some(), "cannot broadcast the batches [{}] and [{}]", Shown(first), Shown(second));
        shape.iter_mut().for_each(|batch| batch.extend([a.outer, b.outer]));
    }
    Ok(components(shape.as_deref()).with_element_type(sum_of(evidence.element(0)?)))
}

/// The type in which products of `element` are summed.
fn sum_of(element: Type) -> Type {
    integer_sum(element).unwrap_or(match element.bit_width() {
        Some(8) => Type::f16(),
        _ if element == Type::bf16() || element.is::<BlockScaledType>() => Type::f32(),
        _ => element,
    })
}

/// The type in which products of narrow integers are summed.
pub(crate) fn integer_sum(element: Type) -> Option<Type> {
    let stored = storage_type(element);
    match stored.bit_width().filter(|_| stored.is_integer())? {
        8 => Some(Type::i32()),
        16 => Some(Type::integer(48)),
        _ => None,
    }
}
