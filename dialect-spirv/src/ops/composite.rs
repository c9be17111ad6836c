//! Building vectors, arrays, structs and matrices, and taking them apart.

use mlirs_core::checks::type_of_operand;
use mlirs_core::constraints::{ArrayAttr, I32ArrayAttr};
use mlirs_core::{Attribute, Diagnostic, InferenceInput, OpRef, Operation, Result, Type, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{COMPOSITE, INTEGER, SCALAR, VALUE, VECTOR};
use crate::rules::{PURE, holds, operand_types, result_is_like_first, result_type};
use crate::simplify;
use crate::syntax::Rule;
use crate::types::{Composite, element_count};
use crate::{CooperativeMatrixType, SpecArrayType};

ops! {
    pub(super) static OPS;

    {
        /// A composite of its elements. A vector may also be joined from shorter ones.
        CompositeConstructOp "spirv.CompositeConstruct" .interfaces(&[&OpCompositeConstruct]);
    } {
        operands { constituents[*]: VALUE }
        results { result: COMPOSITE }
        .traits(PURE).syntax(Rule::construct.syntax()).checks(&[verify_construct])
    }

    {
        /// The part of a composite that the indices lead to.
        CompositeExtractOp "spirv.CompositeExtract" .interfaces(&[&OpCompositeExtract]).folder(simplify::extract);
    } {
        operands { composite: COMPOSITE }
        results { component: VALUE }
        attributes { indices: I32ArrayAttr }
        .traits(PURE).syntax(Rule::extract.syntax()).checks(&[verify_extract]).infer_types(infer_extract)
    }

    {
        /// A composite with `object` in the place that the indices lead to.
        CompositeInsertOp "spirv.CompositeInsert" .interfaces(&[&OpCompositeInsert]);
    } {
        operands { object: VALUE, composite: COMPOSITE }
        results { result: COMPOSITE }
        attributes { indices: I32ArrayAttr }
        .traits(PURE).syntax(Rule::insert.syntax()).checks(&[verify_insert]).infer_types(type_of_operand::<1>)
    }

    {
        /// The element of a vector at an index that is a value.
        VectorExtractDynamicOp "spirv.VectorExtractDynamic" .interfaces(&[&OpVectorExtractDynamic]);
    } {
        operands { vector: VECTOR, index: INTEGER }
        results { result: SCALAR.element_of("vector") }
        .traits(PURE).syntax(Rule::extract_dynamic.syntax()).checks(&[verify_extract_dynamic])
    }

    {
        /// A vector with `component` at an index that is a value.
        VectorInsertDynamicOp "spirv.VectorInsertDynamic" .interfaces(&[&OpVectorInsertDynamic]);
    } {
        operands { vector: VECTOR, component: SCALAR.element_of("vector"), index: INTEGER }
        results { result: VECTOR }
        .traits(PURE).syntax(Rule::insert_dynamic.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[verify_insert_dynamic, result_is_like_first::<1>])
    }

    {
        /// Picks elements from two vectors, which are numbered as one. -1 picks an undefined value.
        VectorShuffleOp "spirv.VectorShuffle" .interfaces(&[&OpVectorShuffle]);
    } {
        operands { vector1: VECTOR, vector2: VECTOR }
        results { result: VECTOR }
        attributes { components: I32ArrayAttr }
        .traits(PURE).syntax(Rule::shuffle.syntax()).checks(&[verify_shuffle])
    }
}

/// The type of the part of a `ty` that `indices` lead to.
pub(crate) fn element_at(ty: Type, indices: &[Attribute]) -> Result<Type> {
    if indices.is_empty() {
        return Err(Diagnostic::error("expected at least one index for spirv.CompositeExtract"));
    }
    indices.iter().try_fold(ty, |ty, index| {
        let fault = || Diagnostic::error(format_args!("expected an 32-bit integer for index, but found '{index}'"));
        let index = index.as_i64().ok_or_else(fault)?;
        let Some(composite) = Composite::of(ty) else {
            return Err(Diagnostic::error(format_args!(
                "cannot extract from non-composite type '{ty}' with index {index}"
            )));
        };
        let position = index.cast_unsigned();
        let element =
            composite.element(position as usize).filter(|_| composite.count().is_none_or(|count| position < count));
        element.ok_or_else(|| Diagnostic::error(format_args!("index {index} out of bounds for '{ty}'")))
    })
}

fn verify_construct(op: OpRef<'_>) -> Result<()> {
    let (result, found) = (result_type(op), op.operands().len() as u64);
    let Some(composite) = Composite::of_operand(result) else { return Ok(()) };
    if result.is::<CooperativeMatrixType>() {
        ensure!(op, found == 1, "has incorrect number of operands: expected 1, but provided {found}");
    } else if composite.count() != Some(found) && !result.is::<SpecArrayType>() {
        return verify_joined_vector(op, result);
    }
    for (index, found) in op.operands().types().enumerate() {
        let wanted = composite.element(index).unwrap_or(found);
        ensure!(op, found == wanted, "operand type mismatch: expected operand type '{wanted}', but provided '{found}'");
    }
    Ok(())
}

fn verify_joined_vector(op: OpRef<'_>, result: Type) -> Result<()> {
    ensure!(
        op,
        result.is_vector(),
        "expected to return a vector or cooperative matrix when the number of constituents is less than what the \
         result needs"
    );
    let wanted = result.element_type();
    for part in op.operands().types() {
        ensure!(
            op,
            part.is_vector() || part.is_integer() || part.is_float(),
            "operand type mismatch: expected operand to have a scalar or vector type, but provided '{part}'"
        );
        let found = part.element_type();
        ensure!(
            op,
            found == wanted,
            "operand element type mismatch: expected to be '{wanted}', but provided '{found}'"
        );
    }
    let (wanted, found) = (element_count(result), op.operands().types().map(element_count).sum::<u64>());
    ensure!(op, found == wanted, "has incorrect number of operands: expected {wanted}, but provided {found}");
    Ok(())
}

fn infer_extract(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(vec![element_at(input.operands.ty(0)?, input.attributes.require::<ArrayAttr>("indices")?)?])
}

fn indices_of(op: OpRef<'_>) -> &[Attribute] {
    op.attribute("indices").and_then(Attribute::as_array).unwrap_or_default()
}

fn verify_extract(op: OpRef<'_>) -> Result<()> {
    let (wanted, found) = (element_at(op.operand(0).ty(), indices_of(op))?, result_type(op));
    ensure!(op, found == wanted, "invalid result type: expected '{wanted}' but provided '{found}'");
    Ok(())
}

fn verify_insert(op: OpRef<'_>) -> Result<()> {
    let ([object, composite], result) = (operand_types(op), result_type(op));
    let wanted = element_at(composite, indices_of(op))?;
    ensure!(op, object == wanted, "object operand type should be '{wanted}', but found '{object}'");
    ensure!(
        op,
        composite == result,
        "result type should be the same as the composite type, but found '{composite}' vs '{result}'"
    );
    Ok(())
}

fn verify_extract_dynamic(op: OpRef<'_>) -> Result<()> {
    holds(op, op.operand(0).ty().element_type() == result_type(op), "type of 'result' matches element type of 'vector'")
}

fn verify_insert_dynamic(op: OpRef<'_>) -> Result<()> {
    let [vector, component] = operand_types(op);
    holds(op, vector.element_type() == component, "type of 'component' matches element type of 'vector'")
}

fn verify_shuffle(op: OpRef<'_>) -> Result<()> {
    let (result, selectors) = (result_type(op), op.try_cast::<VectorShuffleOp>()?.components());
    let are_alike = op.operands().types().all(|ty| ty.element_type() == result.element_type());
    holds(op, are_alike, "all of {vector1, vector2, result} have same element type")?;
    let (wanted, found) = (element_count(result), selectors.len() as u64);
    ensure!(
        op,
        found == wanted,
        "result type element count ({wanted}) mismatch with the number of component selectors ({found})"
    );
    let total: u64 = op.operands().types().map(element_count).sum();
    for selector in selectors.iter().filter_map(Attribute::as_i64).map(|selector| selector as u32) {
        ensure!(
            op,
            u64::from(selector) < total || selector == u32::MAX,
            "component selector {selector} out of range: expected to be in [0, {total}) or 0xffffffff"
        );
    }
    Ok(())
}
