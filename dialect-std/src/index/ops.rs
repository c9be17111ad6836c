//! The ops, by signature.

use std::fmt;

use mlirs_core::constraints::{BoolAttr, I1, INDEX, IndexAttr};
use mlirs_core::{Attribute, OpRef, Operation, OperationState, Result, Traits, Type, TypeConstraint, Value, ensure};

use super::Rule;
use crate::shared;

const INTEGER_OR_INDEX: TypeConstraint = TypeConstraint::new("integer or index", Type::is_integer_or_index);

mlirs_core::enumeration! {
    /// How `index.cmp` compares: for equality, or as signed or unsigned numbers.
    pub enum CmpPredicate in "index.cmp_predicate" bare, "index comparison predicate kind" {
        Eq "eq" = 0, Ne "ne" = 1,
        Slt "slt" = 2, Sle "sle" = 3, Sgt "sgt" = 4, Sge "sge" = 5,
        Ult "ult" = 6, Ule "ule" = 7, Ugt "ugt" = 8, Uge "uge" = 9,
    }
}

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// The sum.
        AddOp "index.add" .traits(&[Traits::COMMUTATIVE]);
        /// The difference.
        SubOp "index.sub";
        /// The product.
        MulOp "index.mul" .traits(&[Traits::COMMUTATIVE]);
        /// The greater, as signed numbers.
        MaxSOp "index.maxs" .traits(&[Traits::COMMUTATIVE]);
        /// The greater, as unsigned numbers.
        MaxUOp "index.maxu" .traits(&[Traits::COMMUTATIVE]);
        /// The lesser, as signed numbers.
        MinSOp "index.mins" .traits(&[Traits::COMMUTATIVE]);
        /// The lesser, as unsigned numbers.
        MinUOp "index.minu" .traits(&[Traits::COMMUTATIVE]);
        /// `lhs` shifted left.
        ShlOp "index.shl";
        /// `lhs` shifted right, with copies of its sign.
        ShrSOp "index.shrs";
        /// `lhs` shifted right, with zeros.
        ShrUOp "index.shru";
        /// The bits that are set in both.
        AndOp "index.and" .traits(&[Traits::COMMUTATIVE]);
        /// The bits that are set in either.
        OrOp "index.or" .traits(&[Traits::COMMUTATIVE]);
        /// The bits that are set in just one.
        XOrOp "index.xor" .traits(&[Traits::COMMUTATIVE]);
    } {
        operands { lhs: INDEX, rhs: INDEX }
        results { result: INDEX }
        .traits(&[Traits::PURE])
        .syntax(Rule::binary.syntax())
    }

    {
        /// The signed quotient, rounded toward zero.
        DivSOp "index.divs";
        /// The unsigned quotient, rounded down.
        DivUOp "index.divu";
        /// The signed quotient, rounded up.
        CeilDivSOp "index.ceildivs";
        /// The unsigned quotient, rounded up.
        CeilDivUOp "index.ceildivu";
        /// The signed quotient, rounded down.
        FloorDivSOp "index.floordivs";
        /// The remainder of signed division, which has the sign of `lhs`.
        RemSOp "index.rems";
        /// The remainder of unsigned division.
        RemUOp "index.remu";
    } {
        operands { lhs: INDEX, rhs: INDEX }
        results { result: INDEX }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::binary.syntax())
    }

    {
        /// An index as an integer, or the reverse. It is extended with its sign.
        CastSOp "index.casts";
        /// An index as an integer, or the reverse. It is extended with zeros.
        CastUOp "index.castu";
    } {
        operands { input: INTEGER_OR_INDEX }
        results { output: INTEGER_OR_INDEX }
        .traits(&[Traits::PURE])
        .syntax(shared::Rule::cast.syntax())
        .checks(&[verify_cast])
    }

    {
        /// Whether `pred` holds between two indices.
        CmpOp "index.cmp";
    } {
        operands { lhs: INDEX, rhs: INDEX }
        results { result: I1 }
        attributes { pred: CmpPredicate }
        .traits(&[Traits::PURE])
        .syntax(Rule::comparison.syntax())
    }

    {
        /// How many bits an index has on the target.
        SizeOfOp "index.sizeof";
    } {
        results { result: INDEX }
        .traits(&[Traits::PURE])
        .syntax(shared::Rule::bare.syntax())
    }

    {
        /// An index.
        ConstantOp "index.constant";
    } {
        results { result: INDEX }
        attributes { value: IndexAttr }
        .constant("value")
        .syntax(Rule::constant.syntax())
        .result_names(name_constant)
    }

    {
        /// `true` or `false`.
        BoolConstantOp "index.bool.constant";
    } {
        results { result: I1 }
        attributes { value: BoolAttr }
        .constant("value")
        .syntax(Rule::constant.syntax())
        .result_names(name_constant)
    }
}

pub(crate) fn materialize(value: &Attribute, ty: Type) -> Option<OperationState> {
    let op = if ty.is_index() { ConstantOp::build() } else { BoolConstantOp::build() };
    let fits = value.ty() == Some(ty) && value.as_integer().is_some() && (ty.is_index() || ty == Type::i1());
    fits.then(|| op.with_attribute("value", value.clone()))
}

fn verify_cast(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    ensure!(op, from.is_index() != to.is_index(), "operand type '{from}' and result type '{to}' are cast incompatible");
    Ok(())
}

fn name_constant<'m>(op: OpRef<'m>, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    let (Some(result), Some(value)) = (op.results().first(), op.attribute("value")) else { return };
    match (value.as_bool(), value.as_integer()) {
        (Some(truth), _) => name(result, format_args!("{truth}")),
        (_, Some(number)) => name(result, format_args!("idx{number}")),
        _ => {}
    }
}
