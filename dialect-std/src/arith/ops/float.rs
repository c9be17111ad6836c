//! Arithmetic on floats.

use mlirs_core::{Traits, checks};

use crate::arith::FastMathFlags;
use crate::shared::elementwise::{FLOAT_LIKE, Rule, one_type};

mlirs_core::ops! {
    pub(crate) static FLOAT_OPS;

    {
        /// The operand with the opposite sign.
        NegFOp "arith.negf";
    } {
        operands { input: FLOAT_LIKE }
        results { result: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_unary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// The sum.
        AddFOp "arith.addf" .traits(&[Traits::COMMUTATIVE]);
        /// The difference.
        SubFOp "arith.subf";
        /// The product.
        MulFOp "arith.mulf" .traits(&[Traits::COMMUTATIVE]);
        /// The quotient.
        DivFOp "arith.divf";
        /// The remainder of division, which has the sign of `lhs`.
        RemFOp "arith.remf";
        /// The greater; NaN if either is.
        MaximumFOp "arith.maximumf" .traits(&[Traits::COMMUTATIVE]);
        /// The lesser; NaN if either is.
        MinimumFOp "arith.minimumf" .traits(&[Traits::COMMUTATIVE]);
        /// The greater; if one is NaN, the other.
        MaxNumFOp "arith.maxnumf" .traits(&[Traits::COMMUTATIVE]);
        /// The lesser; if one is NaN, the other.
        MinNumFOp "arith.minnumf" .traits(&[Traits::COMMUTATIVE]);
    } {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE }
        results { result: FLOAT_LIKE }
        attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_binary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }
}
