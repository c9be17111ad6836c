//! Matrix multiplication.

use mlirs_core::{OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, ensure, ops};
use mlirs_dialect_std::quant::UniformQuantizedType;

use crate::checks::{storage_type, zero_point_value};
use crate::constraints::{TENSOR_3D, ZERO_POINT};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, warn_of_forbidden_shapes};
use crate::syntax::FUNCTIONAL;

ops! {
    pub(super) static OPS;

    {
        /// Multiplies a batch of matrices, NHC, by another, NCW.
        MatMulOp "tosa.matmul";
    } {
        operands { a: TENSOR_3D, b: TENSOR_3D, a_zp: ZERO_POINT, b_zp: ZERO_POINT }
        results { output: TENSOR_3D }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_matmul])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_matmul)])
    }
}

fn verify_matmul(op: OpRef<'_>) -> Result<()> {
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
        ensure!(
            op,
            stored == own,
            "expect input {name} and {name}_zp have the same element type, got '{stored}' and '{own}'"
        );
    }
    zero_point_value(op, "a", 2)?;
    zero_point_value(op, "b", 3)
}

fn infer_matmul(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let ([batch, height, inner], [other_batch, other_inner, width]) = (evidence.sizes(0)?, evidence.sizes(1)?);
    let batch = evidence.agreed("batch size", batch, other_batch)?;
    evidence.agreed("inner size", inner, other_inner)?;
    let element = evidence.element(0)?;
    let sum = integer_sum(element).unwrap_or(match element.bit_width() {
        Some(8) => Type::f16(),
        _ if element == Type::bf16() => Type::f32(),
        _ => element,
    });
    Ok(ShapedTypeComponents::ranked([batch, height, width]).with_element_type(sum))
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
