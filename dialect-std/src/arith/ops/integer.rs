//! Arithmetic on signless integers and `index`. Each op says whether it reads the top bit as a sign.

use std::fmt;

use mlirs_core::constraints::UnitAttr;
use mlirs_core::interfaces::Speculation;
use mlirs_core::numeric::Integer;
use mlirs_core::numeric::Width;
use mlirs_core::{Attribute, InferenceInput, OpRef, Operation, Result, Traits, Type, Value, checks};

use crate::arith::IntegerOverflowFlags;
use crate::arith::simplify;
use crate::shared::elementwise::{BOOL_LIKE, INTEGER_LIKE, Rule, all_parts_match, bool_like, infer_pair, one_type};

mlirs_core::ops! {
    pub(crate) static INTEGER_OPS;

    {
        /// The sum, which wraps.
        AddIOp "arith.addi" .traits(&[Traits::COMMUTATIVE]).interfaces(&[&simplify::ADD]).folder(simplify::add);
        /// The difference, which wraps.
        SubIOp "arith.subi" .interfaces(&[&simplify::SUB]).folder(simplify::sub);
        /// The product, which wraps.
        MulIOp "arith.muli" .traits(&[Traits::COMMUTATIVE]) .result_names(name_scaled_size)
            .interfaces(&[&simplify::MUL]).folder(simplify::mul);
        /// `lhs` shifted left by `rhs` bits.
        ShLIOp "arith.shli" .folder(|op, known| simplify::shift(op, known, Width::shl));
    } {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        results { result: INTEGER_LIKE }
        attributes { overflow_flags "overflowFlags" [= IntegerOverflowFlags::NONE]: IntegerOverflowFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::overflowing_binary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// The unsigned quotient, rounded down.
        DivUIOp "arith.divui" .interfaces(&[&Speculation(unsigned_division)]).folder(simplify::div_unsigned);
        /// The signed quotient, rounded toward zero.
        DivSIOp "arith.divsi" .interfaces(&[&Speculation(signed_division)]).folder(simplify::div_signed);
        /// `lhs` shifted right by `rhs` bits, filled with zeros.
        ShRUIOp "arith.shrui" .traits(&[Traits::PURE])
            .folder(|op, known| simplify::shift(op, known, Width::shr_unsigned));
        /// `lhs` shifted right by `rhs` bits, filled with its sign.
        ShRSIOp "arith.shrsi" .traits(&[Traits::PURE])
            .folder(|op, known| simplify::shift(op, known, Width::shr_signed));
    } {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        results { result: INTEGER_LIKE }
        attributes { is_exact "isExact" [?]: UnitAttr }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::exact_binary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// The unsigned quotient, rounded up.
        CeilDivUIOp "arith.ceildivui" .interfaces(&[&Speculation(unsigned_division)])
            .folder(|op, known| simplify::quotient(op, known, Width::ceil_div_unsigned));
        /// The signed quotient, rounded up.
        CeilDivSIOp "arith.ceildivsi" .interfaces(&[&Speculation(signed_division)])
            .folder(|op, known| simplify::quotient(op, known, Width::ceil_div_signed));
        /// The signed quotient, rounded down.
        FloorDivSIOp "arith.floordivsi" .traits(&[Traits::PURE]).interfaces(&[&Speculation(signed_division)])
            .folder(|op, known| simplify::quotient(op, known, Width::floor_div_signed));
        /// The remainder of unsigned division.
        RemUIOp "arith.remui" .traits(&[Traits::PURE]).interfaces(&[&Speculation(unsigned_division)])
            .folder(|op, known| simplify::remainder(op, known, Width::rem_unsigned));
        /// The remainder of signed division, which has the sign of `lhs`.
        RemSIOp "arith.remsi" .traits(&[Traits::PURE]).interfaces(&[&Speculation(signed_division)])
            .folder(|op, known| simplify::remainder(op, known, Width::rem_signed));
        /// The bits that both have.
        AndIOp "arith.andi" .traits(&[Traits::PURE, Traits::COMMUTATIVE]).interfaces(&[&simplify::BITWISE])
            .folder(simplify::and);
        /// The bits that either has.
        OrIOp "arith.ori" .traits(&[Traits::PURE, Traits::COMMUTATIVE]).interfaces(&[&simplify::BITWISE])
            .folder(simplify::or);
        /// The bits that just one has.
        XOrIOp "arith.xori" .traits(&[Traits::PURE, Traits::COMMUTATIVE]).interfaces(&[&simplify::XOR])
            .folder(simplify::xor);
        /// The greater, as signed numbers.
        MaxSIOp "arith.maxsi" .traits(&[Traits::PURE, Traits::COMMUTATIVE])
            .folder(|op, known| simplify::extreme(op, known, Width::max_signed));
        /// The greater, as unsigned numbers.
        MaxUIOp "arith.maxui" .traits(&[Traits::PURE, Traits::COMMUTATIVE])
            .folder(|op, known| simplify::extreme(op, known, Width::max_unsigned));
        /// The lesser, as signed numbers.
        MinSIOp "arith.minsi" .traits(&[Traits::PURE, Traits::COMMUTATIVE])
            .folder(|op, known| simplify::extreme(op, known, Width::min_signed));
        /// The lesser, as unsigned numbers.
        MinUIOp "arith.minui" .traits(&[Traits::PURE, Traits::COMMUTATIVE])
            .folder(|op, known| simplify::extreme(op, known, Width::min_unsigned));
    } {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        results { result: INTEGER_LIKE }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::binary.syntax())
        .checks(&[one_type])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// The unsigned sum, and whether it wrapped.
        AddUIExtendedOp "arith.addui_extended" .interfaces(&[&simplify::ADD_EXTENDED]).folder(simplify::add_extended);
    } {
        operands { lhs: INTEGER_LIKE.like("sum"), rhs: INTEGER_LIKE.like("sum") }
        results { sum: INTEGER_LIKE, overflow: BOOL_LIKE }
        .traits(&[Traits::PURE, Traits::COMMUTATIVE])
        .syntax(Rule::add_with_carry.syntax())
        .checks(&[sum_matches_operands, checks::elementwise])
        .infer_types(infer_sum_and_carry)
        .declared_result_names()
    }

    {
        /// Both halves of the signed product.
        MulSIExtendedOp "arith.mulsi_extended" .interfaces(&[&simplify::MUL_SIGNED_EXTENDED])
            .folder(simplify::mul_extended);
        /// Both halves of the unsigned product.
        MulUIExtendedOp "arith.mului_extended" .interfaces(&[&simplify::MUL_UNSIGNED_EXTENDED])
            .folder(simplify::mul_extended);
    } {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        results { low: INTEGER_LIKE, high: INTEGER_LIKE }
        .traits(&[Traits::PURE, Traits::COMMUTATIVE])
        .syntax(Rule::binary.syntax())
        .checks(&[|op| all_parts_match(op, "lhs, rhs, low, high")])
        .infer_types(infer_pair)
        .declared_result_names()
    }
}

fn unsigned_division(op: OpRef<'_>) -> bool {
    speculatable_if_divisor(op, |divisor| !divisor.is_zero())
}

/// The least number divided by -1 overflows.
fn signed_division(op: OpRef<'_>) -> bool {
    speculatable_if_divisor(op, |divisor| !matches!(divisor.to_i64(), Some(0 | -1)))
}

fn speculatable_if_divisor(op: OpRef<'_>, is_safe: fn(&Integer) -> bool) -> bool {
    let all_safe = |divisor: &Attribute| match divisor.as_dense() {
        Some(dense) => {
            let distinct = if dense.is_splat() { 1 } else { dense.len() };
            (0..distinct).all(|index| dense.integer(index).as_ref().is_some_and(is_safe))
        }
        None => divisor.as_integer().is_some_and(is_safe),
    };
    op.operand(1).constant().is_some_and(all_safe)
}

fn sum_matches_operands(op: OpRef<'_>) -> Result<()> {
    checks::all_types_match(op, "lhs, rhs, sum", &[op.operand(0).ty(), op.operand(1).ty(), op.result_at(0).ty()])
}

fn infer_sum_and_carry(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let ty = input.operands.ty(0)?;
    Ok(vec![ty, bool_like(ty)])
}

/// The size of a scalable dimension is called `c4_vscale`.
fn name_scaled_size<'m>(op: OpRef<'m>, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    let is_scale = |value: &Value<'_>| value.defining_op().is_some_and(|op| op.name() == "vector.vscale");
    if let Some(scale) = op.operands().iter().position(|operand| is_scale(&operand))
        && let Some(base) = op.operands().get(scale ^ 1).and_then(Value::constant).and_then(Attribute::as_integer)
        && let Some(result) = op.results().first().filter(|result| result.ty().is_index())
    {
        name(result, format_args!("c{base}_vscale"));
    }
}
