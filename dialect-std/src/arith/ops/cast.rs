//! Conversions between integers, floats and `index`.

use std::cmp::Ordering;

use mlirs_core::numeric::{Float, Width};
use mlirs_core::{OpRef, Operation, Result, Traits, Type, TypeConstraint, checks, ensure};

use crate::arith::simplify;
use crate::arith::{FastMathFlags, IntegerOverflowFlags, RoundingMode};
use crate::shared::Rule as Shared;
use crate::shared::elementwise::{FLOAT_LIKE, Rule, is_signless_or_index, scalar_of};

mlirs_core::ops! {
    pub(crate) static CAST_OPS;

    {
        /// A wider integer, filled with zeros.
        ExtUIOp "arith.extui" .folder(simplify::resize_unsigned);
        /// A wider integer, filled with the sign.
        ExtSIOp "arith.extsi" .interfaces(&[&simplify::EXTEND_SIGNED]).folder(simplify::resize_signed);
    } {
        operands { input: FIXED_WIDTH }
        results { output: FIXED_WIDTH }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[|op| verify_cast(op, widens)])
    }

    {
        /// The low bits of an integer.
        TruncIOp "arith.trunci" .interfaces(&[&simplify::TRUNCATE]).folder(simplify::truncate);
    } {
        operands { input: FIXED_WIDTH }
        results { output: FIXED_WIDTH }
        attributes { overflow_flags "overflowFlags" [= IntegerOverflowFlags::NONE]: IntegerOverflowFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::integer_truncation.syntax())
        .checks(&[|op| verify_cast(op, narrows)])
    }

    {
        /// The same number as a wider float.
        ExtFOp "arith.extf" .folder(simplify::extend_float);
    } {
        operands { input: FLOAT_LIKE }
        results { output: FLOAT_LIKE }
        attributes { fastmath[?]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_extension.syntax())
        .checks(&[|op| verify_cast(op, widens)])
    }

    {
        /// The number rounded to a narrower float.
        TruncFOp "arith.truncf" .interfaces(&[&simplify::TRUNCATE_FLOAT]).folder(simplify::truncate_float);
    } {
        operands { input: FLOAT_LIKE }
        results { output: FLOAT_LIKE }
        attributes { rounding_mode "roundingmode" [?]: RoundingMode, fastmath[?]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::float_truncation.syntax())
        .checks(&[|op| verify_cast(op, narrows)])
    }

    {
        /// `input` times `scale`, as a wider float.
        ScalingExtFOp "arith.scaling_extf";
    } {
        operands { input: FLOAT_LIKE, scale: FLOAT_LIKE }
        results { output: FLOAT_LIKE }
        attributes { fastmath[?]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::scaling_extension.syntax())
        .checks(&[|op| verify_cast(op, widens)])
    }

    {
        /// `input` divided by `scale`, rounded to a narrower float.
        ScalingTruncFOp "arith.scaling_truncf";
    } {
        operands { input: FLOAT_LIKE, scale: FLOAT_LIKE }
        results { output: FLOAT_LIKE }
        attributes { rounding_mode "roundingmode" [?]: RoundingMode, fastmath[?]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::scaling_truncation.syntax())
        .checks(&[|op| verify_cast(op, narrows)])
    }

    {
        /// The float nearest to an unsigned integer.
        UIToFPOp "arith.uitofp" .folder(|op, known| simplify::to_float(op, known, Width::unsigned));
        /// The float nearest to a signed integer.
        SIToFPOp "arith.sitofp" .folder(|op, known| simplify::to_float(op, known, Width::signed));
    } {
        operands { input: FIXED_WIDTH }
        results { output: FLOAT_LIKE }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[|op| verify_cast(op, |_, _| true)])
    }

    {
        /// A float rounded toward zero, as an unsigned integer.
        FPToUIOp "arith.fptoui" .folder(|op, known| simplify::to_integer(op, known, Float::to_unsigned));
        /// A float rounded toward zero, as a signed integer.
        FPToSIOp "arith.fptosi" .folder(|op, known| simplify::to_integer(op, known, Float::to_signed));
    } {
        operands { input: FLOAT_LIKE }
        results { output: FIXED_WIDTH }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[|op| verify_cast(op, |_, _| true)])
    }

    {
        /// Converts to or from `index`, filling with the sign.
        IndexCastOp "arith.index_cast" .interfaces(&[&simplify::INDEX_CAST]).folder(simplify::resize_signed);
        /// Converts to or from `index`, filling with zeros.
        IndexCastUIOp "arith.index_castui" .interfaces(&[&simplify::INDEX_CAST]).folder(simplify::resize_unsigned);
    } {
        operands { input: INDEX_CASTABLE }
        results { output: INDEX_CASTABLE }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[|op| verify_cast(op, |from, to| from.is_index() != to.is_index())])
    }

    {
        /// The same bits as another type.
        BitcastOp "arith.bitcast" .interfaces(&[&simplify::BITCAST]).folder(simplify::bitcast);
    } {
        operands { input: BITCASTABLE }
        results { output: BITCASTABLE }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[|op| verify_cast(op, |from, to| compare_widths(from, to).is_eq())])
    }
}

const FIXED_WIDTH: TypeConstraint =
    TypeConstraint::new("signless-fixed-width-integer-like", |ty| scalar_of(ty).is_signless_integer());
const INDEX_CASTABLE: TypeConstraint =
    TypeConstraint::new("signless-integer-like or memref of signless-integer", |ty| {
        is_signless_or_index(stored_in(ty))
    });
const BITCASTABLE: TypeConstraint =
    TypeConstraint::new("signless-integer-or-float-like or memref of signless-integer or float", |ty| {
        stored_in(ty).is_signless_integer() || stored_in(ty).is_float()
    });

/// As [`scalar_of`], but it also looks into a ranked memref.
fn stored_in(ty: Type) -> Type {
    if ty.is_memref() && ty.rank().is_some() { ty.element_type() } else { scalar_of(ty) }
}

fn compare_widths(from: Type, to: Type) -> Ordering {
    from.bit_width().cmp(&to.bit_width())
}

fn widens(from: Type, to: Type) -> bool {
    compare_widths(from, to).is_lt()
}

fn narrows(from: Type, to: Type) -> bool {
    compare_widths(from, to).is_gt()
}

/// `converts` judges the element types of the first operand and the result.
fn verify_cast(op: OpRef<'_>, converts: fn(Type, Type) -> bool) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    // An unranked tensor has no dimensions that could be the same.
    let dimensions = |ty: Type| if ty.is_tensor() { ty.shape() } else { Some(&[][..]) };
    let same = dimensions(from).is_some() && dimensions(from) == dimensions(to);
    ensure!(op, same, "failed to verify that input and output have the same tensor dimensions");
    let has_scale = op.operands().len() > 1;
    if !has_scale {
        checks::same_operands_and_result_shape(op)?;
    }
    let encoding = |ty: Type| ty.as_tensor().and_then(|tensor| tensor.encoding());
    ensure!(
        op,
        encoding(from) == encoding(to)
            && checks::compatible_shapes(from, to)
            && converts(from.element_type(), to.element_type()),
        "operand type{} {} and result type '{to}' are cast incompatible",
        if has_scale { "s" } else { "" },
        checks::quoted(op.operands().types())
    );
    checks::elementwise(op)
}
