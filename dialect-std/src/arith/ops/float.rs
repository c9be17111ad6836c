//! Arithmetic on floats.

use mlirs_core::{Traits, checks};

use crate::arith::FastMathFlags;
use crate::arith::simplify;
use crate::shared::elementwise::{FLOAT_LIKE, Rule, one_type};

mlirs_core::ops! {
    pub(crate) static FLOAT_OPS;

    {
        /// The operand with the opposite sign.
        NegFOp "arith.negf" .folder(simplify::negate);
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
        AddFOp "arith.addf" .traits(&[Traits::COMMUTATIVE]).folder(simplify::add_floats);
        /// The difference.
        SubFOp "arith.subf" .folder(simplify::sub_floats);
        /// The product.
        MulFOp "arith.mulf" .traits(&[Traits::COMMUTATIVE]).interfaces(&[&simplify::SIGNS_CANCEL])
            .folder(simplify::mul_floats);
        /// The quotient.
        DivFOp "arith.divf" .interfaces(&[&simplify::SIGNS_CANCEL]).folder(simplify::div_floats);
        /// The remainder of division, which has the sign of `lhs`.
        RemFOp "arith.remf" .folder(simplify::rem_floats);
        /// The greater; NaN if either is.
        MaximumFOp "arith.maximumf" .traits(&[Traits::COMMUTATIVE]).folder(simplify::maximum);
        /// The lesser; NaN if either is.
        MinimumFOp "arith.minimumf" .traits(&[Traits::COMMUTATIVE]).folder(simplify::minimum);
        /// The greater; if one is NaN, the other.
        MaxNumFOp "arith.maxnumf" .traits(&[Traits::COMMUTATIVE]).folder(simplify::max_number);
        /// The lesser; if one is NaN, the other.
        MinNumFOp "arith.minnumf" .traits(&[Traits::COMMUTATIVE]).folder(simplify::min_number);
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
