//! Comparisons, and the choice between two values.

use mlirs_core::constraints::ANY;
use mlirs_core::{OpRef, Operation, Result, Traits, Type, checks, ensure};

use crate::arith::simplify;
use crate::arith::{CmpFPredicate, CmpIPredicate, FastMathFlags};
use crate::shared::elementwise::{BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE, Rule, bool_like, bool_result, truth_of};

mlirs_core::ops! {
    pub(crate) static COMPARISON_OPS;

    {
        /// Whether `predicate` holds between two integers.
        CmpIOp "arith.cmpi" .interfaces(&[&simplify::COMPARE_INTEGERS]).folder(simplify::compare_integers);
    } {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        results { result: truth_of("lhs") }
        attributes { predicate: CmpIPredicate }
        .traits(&[Traits::PURE])
        .syntax(Rule::integer_comparison.syntax())
        .checks(&[bool_result, checks::same_type_operands])
    }

    {
        /// Whether `predicate` holds between two floats.
        CmpFOp "arith.cmpf" .interfaces(&[&simplify::COMPARE_FLOATS]).folder(simplify::compare_floats);
    } {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE }
        results { result: truth_of("lhs") }
        attributes { predicate: CmpFPredicate, fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_comparison.syntax())
        .checks(&[bool_result, checks::same_type_operands])
    }

    {
        /// One of two values: as a whole if the condition is an `i1`, else element by element.
        SelectOp "arith.select" .interfaces(&[&simplify::SELECT]).folder(simplify::select);
    } {
        operands { condition: BOOL_LIKE.implied(Type::i1), true_value: ANY.like("result"), false_value: ANY.like("result") }
        results { result: ANY }
        .traits(&[Traits::PURE])
        .syntax(Rule::select.syntax())
        .checks(&[verify_select])
        .infer_types(checks::type_of_operand::<1>)
    }
}

fn verify_select(op: OpRef<'_>) -> Result<()> {
    let (condition, ty) = (op.operand(0).ty(), op.result_at(0).ty());
    checks::all_types_match(op, "true_value, false_value, result", &[op.operand(1).ty(), op.operand(2).ty(), ty])?;
    if condition == Type::i1() {
        return Ok(());
    }
    let matches = ty.is_shaped() && condition.shape().unwrap_or_default() == ty.shape().unwrap_or_default();
    ensure!(op, matches, "failed to verify that condition is signless i1 or has matching shape");
    checks::elementwise(op)?;
    let expected = bool_like(ty);
    ensure!(
        op,
        condition == expected,
        "expected condition type to have the same shape as the result type, expected '{expected}', but got '{condition}'"
    );
    Ok(())
}
