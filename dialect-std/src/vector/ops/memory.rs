//! Moving a whole vector to or from memory, and printing.

use mlirs_core::constraints::{BoolAttr, INDEX, Kind, MEMREF};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::{MemoryEffects, ViewLike};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, OpRef, Operation, Result, Traits, Type, TypeConstraint, attribute_constraints, ensure, ops,
};

use super::Dimension;
use crate::memref::without_casts;
use crate::shared::Rule as Shared;
use crate::shared::shaped::{ANY_VECTOR, AlignmentAttr, shape_of};
use crate::vector::PrintPunctuation;
use crate::vector::syntax::Rule;

const STATIC_MEMREF: TypeConstraint =
    TypeConstraint::new("statically shaped memref of any type values", |ty| ty.is_memref() && ty.has_static_shape())
        .of_kind(Kind::RankedMemRef);
// MLIR has no words for this constraint.
const PRINTABLE: TypeConstraint =
    TypeConstraint::new("", |ty| ty.is_vector() || ty.is_integer_or_index() || ty.is_float());

attribute_constraints! {
    /// A string, which may have a type.
    pub TextAttr: "An Attribute containing a string" = |attribute| -> &'a Attribute {
        attribute.as_bytes().map(|_| attribute)
    }
}

ops! {
    pub(crate) static OPS;

    {
        /// Reads the elements that start at `indices`.
        LoadOp "vector.load" .folder(|op, _| without_casts(op));
    } {
        operands { base: MEMREF, indices[*]: INDEX }
        results { result: ANY_VECTOR }
        attributes { nontemporal[? = Attribute::bool(false)]: BoolAttr, alignment[?]: AlignmentAttr }
        .interfaces(&[&MemoryEffects::On(&[(Read, "base")])])
        .syntax(Rule::load.syntax())
        .checks(&[verify_load])
    }

    {
        /// Writes the elements that start at `indices`.
        StoreOp "vector.store" .folder(|op, _| without_casts(op));
    } {
        operands { value: ANY_VECTOR, base: MEMREF, indices[*]: INDEX }
        attributes { nontemporal[? = Attribute::bool(false)]: BoolAttr, alignment[?]: AlignmentAttr }
        .interfaces(&[&MemoryEffects::On(&[(Write, "base")])])
        .syntax(Rule::store.syntax())
        .checks(&[verify_store])
    }

    {
        /// The same memory, with its last dimensions as those of a vector element, or the other way round.
        TypeCastOp "vector.type_cast";
    } {
        operands { memref: STATIC_MEMREF }
        results { result: MEMREF }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Shared::cast.syntax())
        .checks(&[verify_type_cast])
    }

    {
        /// Writes a vector or a number and then punctuation, or else a string, to standard output.
        PrintOp "vector.print";
    } {
        operands { source[?]: PRINTABLE }
        attributes { punctuation[= PrintPunctuation::NewLine]: PrintPunctuation, text "stringLiteral"[?]: TextAttr }
        .interfaces(&[&MemoryEffects::Anywhere(Write)])
        .syntax(Rule::print.syntax())
        .checks(&[verify_print])
    }
}

fn verify_load(op: OpRef<'_>) -> Result<()> {
    let messages = [
        "destination memref has lower rank than the result vector",
        "base memref and result vector types should match",
        "base and result element types should match",
    ];
    verify_access(op, op.result_at(0).ty(), op.operands(), messages)
}

fn verify_store(op: OpRef<'_>) -> Result<()> {
    let messages = [
        "source memref has lower rank than the vector to store",
        "base memref and valueToStore vector types should match",
        "base and valueToStore element type should match",
    ];
    verify_access(op, op.operand(0).ty(), op.operands().slice(1..), messages)
}

/// `place` is the memref and its indices.
fn verify_access(op: OpRef<'_>, vector: Type, place: ValueRange<'_>, messages: [&str; 3]) -> Result<()> {
    let (base, [too_few_dimensions, other_vector, other_element]) = (place.at(0).ty(), messages);
    let is_contiguous = Dimension::all_of(vector).all(|dimension| dimension == Dimension::UNIT)
        || base.as_memref().is_some_and(|memref| memref.layout().is_none())
        || base.strides_and_offset().is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1));
    ensure!(op, is_contiguous, "most minor memref dim must have unit stride");
    ensure!(op, base.rank() >= vector.rank(), "{too_few_dimensions}");
    match base.element_type() {
        element if element.is_vector() => {
            ensure!(op, element == vector, "{other_vector}");
        }
        element => {
            ensure!(op, element == vector.element_type(), "{other_element}");
        }
    }
    let rank = shape_of(base).len();
    ensure!(op, place.len() - 1 == rank, "requires {rank} indices");
    Ok(())
}

fn verify_type_cast(op: OpRef<'_>) -> Result<()> {
    let (source, result) = (op.operand(0).ty(), op.result_at(0).ty());
    let is_dense = source.strides_and_offset() == Type::memref(shape_of(source), Type::i1()).strides_and_offset();
    ensure!(op, is_dense, "expects operand to be a memref with identity layout");
    let is_plain = result.as_memref().is_some_and(|memref| memref.layout().is_none());
    ensure!(op, is_plain, "expects result to be a memref with identity layout");
    let space = |ty: Type| ty.as_memref().and_then(|memref| memref.memory_space());
    ensure!(op, space(source) == space(result), "expects result in same memory space");
    let is_alike = source.element_type().element_type() == result.element_type().element_type();
    ensure!(op, is_alike, "expects result and operand with same underlying scalar type: '{result}'");
    let sizes =
        |ty: Type| shape_of(ty).iter().copied().chain(Dimension::all_of(ty.element_type()).map(|each| each.size));
    let is_as_large = sizes(source).eq(sizes(result));
    ensure!(op, is_as_large, "expects concatenated result and operand shapes to be equal: '{result}'");
    Ok(())
}

fn verify_print(op: OpRef<'_>) -> Result<()> {
    let print: PrintOp<'_> = op.try_cast()?;
    let is_plain = print.source().is_none() && print.punctuation() == PrintPunctuation::NewLine;
    ensure!(
        op,
        print.text().is_none() || is_plain,
        "failed to verify that `source` or `punctuation` are not set when printing strings"
    );
    Ok(())
}
