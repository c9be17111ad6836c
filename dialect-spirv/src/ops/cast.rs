//! Conversions of numbers and pointers.

use mlirs_core::checks::same_operands_and_result_shape;
use mlirs_core::{OpRef, Operation, Result, Type, Verifier, ensure, ops};

use crate::Opcode::*;
use crate::constraints::*;
use crate::rules::{PURE, require, result_type, warn_unless};
use crate::simplify;
use crate::syntax::Rule;
use crate::types::{expect, total_width};
use crate::{AddressingModel, ModuleOp, PointerType, StorageClass};

ops! {
    pub(super) static OPS;

    {
        /// Rounds a float toward zero, to a signed integer.
        ConvertFToSOp "spirv.ConvertFToS" .interfaces(&[&OpConvertFToS]);
        /// Rounds a float toward zero, to an unsigned integer.
        ConvertFToUOp "spirv.ConvertFToU" .interfaces(&[&OpConvertFToU]).verifier(warn_of_signed_result);
    } {
        operands { operand: ANY_FLOATS_OR_MATRIX }
        results { result: INTEGERS_OR_MATRIX }
        .traits(PURE).syntax(Rule::cast.syntax()).checks(&[same_operands_and_result_shape])
    }

    {
        /// The float nearest to a signed integer.
        ConvertSToFOp "spirv.ConvertSToF" .interfaces(&[&OpConvertSToF]);
        /// The float nearest to an unsigned integer.
        ConvertUToFOp "spirv.ConvertUToF" .interfaces(&[&OpConvertUToF]);
    } {
        operands { operand: INTEGERS_OR_MATRIX }
        results { result: ANY_FLOATS_OR_MATRIX }
        .traits(PURE).syntax(Rule::cast.syntax()).checks(&[same_operands_and_result_shape])
    }

    {
        /// Truncates an integer, or extends it with its sign.
        SConvertOp "spirv.SConvert" .interfaces(&[&OpSConvert]);
        /// Truncates an integer, or extends it with zeros.
        UConvertOp "spirv.UConvert" .interfaces(&[&OpUConvert]).verifier(warn_of_signed_result);
    } {
        operands { operand: INTEGERS_OR_MATRIX }
        results { result: INTEGERS_OR_MATRIX }
        .traits(PURE).syntax(Rule::cast.syntax()).checks(&[same_operands_and_result_shape, verify_resize])
    }

    {
        /// Converts a float to another width.
        FConvertOp "spirv.FConvert" .interfaces(&[&OpFConvert]);
    } {
        operands { operand: ANY_FLOATS_OR_MATRIX }
        results { result: ANY_FLOATS_OR_MATRIX }
        .traits(PURE).syntax(Rule::cast.syntax()).checks(&[same_operands_and_result_shape, verify_resize])
    }

    {
        /// The same bits as another type.
        BitcastOp "spirv.Bitcast" .interfaces(&[&OpBitcast]).folder(|op, _| simplify::bitcast(op));
    } {
        operands { operand: SCALAR_VECTOR_OR_POINTER }
        results { result: SCALAR_VECTOR_OR_POINTER }
        .traits(PURE).syntax(Rule::cast.syntax()).verifier(verify_bitcast)
    }

    {
        /// The address in a physical pointer.
        ConvertPtrToUOp "spirv.ConvertPtrToU" .interfaces(&[&OpConvertPtrToU]);
    } {
        operands { pointer: POINTER }
        results { result: INTEGER }
        .syntax(Rule::cast.syntax()).checks(&[|op| verify_address(op, result_type(op), op.operand(0).ty(), "operand")])
    }

    {
        /// The physical pointer to an address.
        ConvertUToPtrOp "spirv.ConvertUToPtr" .interfaces(&[&OpConvertUToPtr]);
    } {
        operands { operand: INTEGER }
        results { result: POINTER }
        .syntax(Rule::cast.syntax()).checks(&[|op| verify_address(op, op.operand(0).ty(), result_type(op), "result")])
    }

    {
        /// Forgets which memory a pointer points into.
        PtrCastToGenericOp "spirv.PtrCastToGeneric" .interfaces(&[&OpPtrCastToGeneric]).checks(&[verify_to_generic]);
        /// States which memory a `Generic` pointer points into.
        GenericCastToPtrOp "spirv.GenericCastToPtr" .interfaces(&[&OpGenericCastToPtr]).checks(&[verify_from_generic]);
        /// As `spirv.GenericCastToPtr`, but null if it points into other memory.
        GenericCastToPtrExplicitOp "spirv.GenericCastToPtrExplicit"
            .interfaces(&[&OpGenericCastToPtrExplicit]).checks(&[verify_from_generic]);
    } {
        operands { pointer: POINTER }
        results { result: POINTER }
        .traits(PURE).syntax(Rule::cast.syntax())
    }

    {
        /// The bits of the `bf16` nearest to an `f32`.
        INTELConvertFToBF16Op "spirv.INTEL.ConvertFToBF16" .interfaces(&[&OpConvertFToBF16INTEL]);
    } {
        operands { operand: FLOATS_32 }
        results { result: INTS_16 }
        .syntax(Rule::cast.syntax()).checks(&[same_operands_and_result_shape])
    }

    {
        /// The `f32` equal to the `bf16` with these bits.
        INTELConvertBF16ToFOp "spirv.INTEL.ConvertBF16ToF" .interfaces(&[&OpConvertBF16ToFINTEL]);
    } {
        operands { operand: INTS_16 }
        results { result: FLOATS_32 }
        .syntax(Rule::cast.syntax()).checks(&[same_operands_and_result_shape])
    }

    {
        /// Rounds an `f32` to the precision of a `tf32`.
        INTELRoundFToTF32Op "spirv.INTEL.RoundFToTF32" .interfaces(&[&OpRoundFToTF32INTEL]);
    } {
        operands { operand: FLOATS_32 }
        results { result: FLOATS_32 }
        .syntax(Rule::cast.syntax()).checks(&[same_operands_and_result_shape])
    }
}

fn warn_of_signed_result<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let result = result_type(op);
    warn_unless!(
        verifier,
        op,
        !result.element_type().is_signed_integer(),
        "result must not be signed, but is '{result}'"
    );
    Ok(())
}

fn verify_resize(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), result_type(op));
    ensure!(op, from.is_vector() == to.is_vector(), "incompatible operand and result types");
    let (from, to) = (from.element_type(), to.element_type());
    ensure!(
        op,
        from.bit_width() != to.bit_width(),
        "expected the different bit widths for operand type and result type, but provided '{from}' and '{to}'"
    );
    Ok(())
}

fn verify_bitcast<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let (from, to) = (op.operand(0).ty(), result_type(op));
    require!(op, from != to, "result type must be different from operand type");
    let kind = |ty: Type| if ty.is::<PointerType>() { "pointer" } else { "non-pointer" };
    let is_address = |ty: Type| ty.element_type().is_integer() && matches!(total_width(ty), 32 | 64);
    if kind(from) != kind(to) && (is_address(from) || is_address(to)) && op.has_own_rules() {
        return Ok(());
    }
    require!(op, kind(from) == kind(to), "unhandled bit cast conversion from {} type to {} type", kind(from), kind(to));
    let (width, new_width) = (total_width(from), total_width(to));
    ensure!(op, width == new_width, "mismatch in result type bitwidth {new_width} and operand type bitwidth {width}");
    let has_booleans = [from, to].iter().any(|ty| ty.element_type().is_signless(1));
    warn_unless!(verifier, op, !has_booleans, "cannot cast booleans, which have no bit pattern");
    Ok(())
}

/// `role` says whether the pointer is the operand or the result.
fn verify_address(op: OpRef<'_>, address: Type, pointer: Type, role: &str) -> Result<()> {
    require!(op, address.is_signless_integer(), "result must be a scalar type of unsigned integer");
    let is_physical = match op.ancestors().find_map(Operation::cast).map(ModuleOp::addressing_model) {
        Some(AddressingModel::Logical) => false,
        Some(AddressingModel::PhysicalStorageBuffer64) => {
            expect::<PointerType>(pointer)?.storage_class() == StorageClass::PhysicalStorageBuffer
        }
        _ => true,
    };
    require!(op, is_physical, "{role} must be a physical pointer");
    Ok(())
}

fn verify_to_generic(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (expect(op.operand(0).ty())?, expect(result_type(op))?);
    verify_specific(op, from, "pointer")?;
    verify_generic(op, to, "result")?;
    verify_same_pointee(op, from, to)
}

fn verify_from_generic(op: OpRef<'_>) -> Result<()> {
    let (from, to) = (expect(op.operand(0).ty())?, expect(result_type(op))?);
    verify_generic(op, from, "pointer")?;
    verify_specific(op, to, "result")?;
    verify_same_pointee(op, from, to)
}

fn verify_generic(op: OpRef<'_>, pointer: &PointerType, role: &str) -> Result<()> {
    require!(op, pointer.storage_class() == StorageClass::Generic, "{role} type must be of storage class Generic");
    Ok(())
}

fn verify_specific(op: OpRef<'_>, pointer: &PointerType, role: &str) -> Result<()> {
    use StorageClass::{CrossWorkgroup, Function, Workgroup};
    let is_part_of_generic = matches!(pointer.storage_class(), Workgroup | CrossWorkgroup | Function);
    require!(op, is_part_of_generic, "{role} must point to the Workgroup, CrossWorkgroup, or Function Storage Class");
    Ok(())
}

fn verify_same_pointee(op: OpRef<'_>, from: &PointerType, to: &PointerType) -> Result<()> {
    let (from, to) = (from.pointee(), to.pointee());
    ensure!(
        op,
        from == to,
        "pointer operand's pointee type must have the same as the op result type, but found '{from}' vs '{to}'"
    );
    Ok(())
}
