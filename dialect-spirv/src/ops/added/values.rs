//! Logic, copies and arithmetic.

use hashbrown::HashSet;
use mlirs_core::base::with_room;
use mlirs_core::checks::{same_operands_and_result_type, type_of_operand};
use mlirs_core::{OpRef, Operation, Result, Type, ensure, ops};

use crate::Opcode::*;
use crate::constraints::*;
use crate::rules::{PURE, operand_types, result_type};
use crate::syntax::Rule;
use crate::types::{array_like, array_parts, element_count};
use crate::{MatrixType, StructType};

ops! {
    pub(in crate::ops) static OPS;

    {
        /// Whether any element of a vector is true.
        AnyOp "spirv.Any" .interfaces(&[&OpAny]);
        /// Whether all elements of a vector are true.
        AllOp "spirv.All" .interfaces(&[&OpAll]);
    } {
        operands { vector: BOOL_VECTOR }
        results { result: BOOL }
        .traits(PURE).syntax(Rule::listed.syntax())
    }

    {
        /// The null value of a type that `spirv.Constant` has none for, such as a pointer.
        ConstantNullOp "spirv.ConstantNull";
    } {
        results { result: VALUE }
        .traits(PURE).syntax(Rule::only_result.syntax())
    }

    {
        /// The same value under another id, which can have other decorations.
        CopyObjectOp "spirv.CopyObject" .interfaces(&[&OpCopyObject]);
    } {
        operands { operand: VALUE }
        results { result: VALUE }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// An array or a struct as another type, which differs only in its layout and its names.
        CopyLogicalOp "spirv.CopyLogical" .interfaces(&[&OpCopyLogical]);
    } {
        operands { operand: COMPOSITE }
        results { result: COMPOSITE }
        .traits(PURE).syntax(Rule::cast.syntax()).checks(&[verify_logical_copy])
    }

    {
        /// Rounds an `f32` to a value that an `f16` can hold.
        QuantizeToF16Op "spirv.QuantizeToF16" .interfaces(&[&OpQuantizeToF16]);
    } {
        operands { operand: FLOATS_32 }
        results { result: FLOATS_32 }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The matrix of the products of a column and a row.
        OuterProductOp "spirv.OuterProduct" .interfaces(&[&OpOuterProduct]);
    } {
        operands { vector1: SHORT_FLOAT_VECTOR, vector2: SHORT_FLOAT_VECTOR }
        results { result: FLOAT_MATRIX }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_outer_product])
    }
}

fn verify_logical_copy(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), result_type(op));
    ensure!(op, from != to, "must change the type of its operand; 'spirv.CopyObject' keeps it");
    ensure!(
        op,
        have_same_parts(from, to, &mut HashSet::new()),
        "needs types with the same parts, but has '{from}' and '{to}'"
    );
    Ok(())
}

/// Each pair is `seen` once, since types share their parts.
fn have_same_parts(from: Type, to: Type, seen: &mut HashSet<(Type, Type)>) -> bool {
    if from == to || !seen.insert((from, to)) {
        return true;
    }
    if let Some(((element, _), (other, stride))) = array_parts(from).zip(array_parts(to)) {
        return array_like(from, other, stride) == to && with_room(|| have_same_parts(element, other, seen));
    }
    let members = |ty: Type| ty.downcast().map(StructType::members);
    let Some((from, to)) = members(from).zip(members(to)) else { return false };
    from.len() == to.len()
        && from.iter().zip(to).all(|(from, to)| with_room(|| have_same_parts(from.ty(), to.ty(), seen)))
}

fn verify_outer_product(op: OpRef<'_>) -> Result<()> {
    let [column, row] = operand_types(op);
    ensure!(op, column.element_type() == row.element_type(), "needs vectors of one element type");
    let wanted = MatrixType::new(column, element_count(row) as u32).into();
    ensure!(op, result_type(op) == wanted, "must give a '{wanted}'");
    Ok(())
}
