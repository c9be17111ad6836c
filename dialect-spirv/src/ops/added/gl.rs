//! The rest of `GLSL.std.450`, and `NonSemantic.DebugPrintf`.

use mlirs_core::checks::{same_operands_and_result_type, type_of_operand};
use mlirs_core::constraints::StringAttr;
use mlirs_core::{OpRef, Operation, Result, ensure, ops};

use crate::constraints::*;
use crate::ops::memory::pointee;
use crate::rules::{PURE, operand_types, result_is_like_first, result_type};
use crate::syntax::Rule;
use crate::types::{element_count, expect};
use crate::{GlInstruction as Gl, MatrixType, PointerType, PrintfInstruction, StorageClass, StructMember, StructType};

ops! {
    pub(in crate::ops) static OPS;

    {
        /// Rounds toward zero.
        GLTruncOp "spirv.GL.Trunc" .interfaces(&[&Gl(3)]);
    } {
        operands { operand: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// Converts degrees to radians.
        GLRadiansOp "spirv.GL.Radians" .interfaces(&[&Gl(11)]);
        /// Converts radians to degrees.
        GLDegreesOp "spirv.GL.Degrees" .interfaces(&[&Gl(12)]);
    } {
        operands { operand: NARROW_FLOATS }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The angle of the point whose y is `lhs` and whose x is `rhs`.
        GLAtan2Op "spirv.GL.Atan2" .interfaces(&[&Gl(25)]);
    } {
        operands { lhs: NARROW_FLOATS, rhs: NARROW_FLOATS }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// 0 if `rhs` is less than the edge `lhs`, and else 1.
        GLStepOp "spirv.GL.Step" .interfaces(&[&Gl(48)]);
        /// The lesser of two floats, or the one that is no NaN.
        GLNMinOp "spirv.GL.NMin" .interfaces(&[&Gl(79)]);
        /// The greater of two floats, or the one that is no NaN.
        GLNMaxOp "spirv.GL.NMax" .interfaces(&[&Gl(80)]);
    } {
        operands { lhs: FLOATS, rhs: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// Goes smoothly from 0 to 1 as `z` goes from `x` to `y`.
        GLSmoothStepOp "spirv.GL.SmoothStep" .interfaces(&[&Gl(49)]);
        /// `x` if `y` and `z` point against each other, and else its negative.
        GLFaceForwardOp "spirv.GL.FaceForward" .interfaces(&[&Gl(70)]);
        /// Keeps `x` between `y` and `z`. A NaN becomes `y`.
        GLNClampOp "spirv.GL.NClamp" .interfaces(&[&Gl(81)]);
    } {
        operands { x: FLOATS, y: FLOATS, z: FLOATS }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::same_type.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// The direction in which a ray goes on through a surface, for the ratio `eta` of the indices.
        GLRefractOp "spirv.GL.Refract" .interfaces(&[&Gl(72)]);
    } {
        operands { incident: FLOATS, normal: FLOATS, eta: FLOAT }
        results { result: FLOATS }
        .traits(PURE).syntax(Rule::listed_to_result.syntax())
        .checks(&[result_is_like_first::<2>]).infer_types(type_of_operand::<0>)
    }

    {
        /// The determinant of a square matrix.
        GLDeterminantOp "spirv.GL.Determinant" .interfaces(&[&Gl(33)]);
    } {
        operands { operand: FLOAT_MATRIX }
        results { result: FLOAT }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[is_square, verify_determinant])
    }

    {
        /// The inverse of a square matrix.
        GLMatrixInverseOp "spirv.GL.MatrixInverse" .interfaces(&[&Gl(34)]);
    } {
        operands { operand: FLOAT_MATRIX }
        results { result: FLOAT_MATRIX }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
        .checks(&[is_square])
    }

    {
        /// The fraction of a float. Its whole part is stored through `pointer`.
        GLModfOp "spirv.GL.Modf" .interfaces(&[&Gl(35)]).checks(&[verify_modf]);
        /// The significand of a float. Its exponent is stored through `pointer`.
        GLFrexpOp "spirv.GL.Frexp" .interfaces(&[&Gl(51)]).checks(&[verify_frexp]);
    } {
        operands { x: FLOATS, pointer: POINTER }
        results { result: FLOATS }
        .syntax(Rule::listed_to_result.syntax()).checks(&[result_is_like_first::<1>]).infer_types(type_of_operand::<0>)
    }

    {
        /// A struct of the fraction and the whole part of a float.
        GLModfStructOp "spirv.GL.ModfStruct" .interfaces(&[&Gl(36)]);
    } {
        operands { operand: FLOATS }
        results { result: STRUCT }
        .traits(PURE).syntax(Rule::repack.syntax()).checks(&[verify_modf_struct])
    }

    {
        /// Packs four floats between 0 and 1 into a byte each.
        GLPackUnorm4x8Op "spirv.GL.PackUnorm4x8" .interfaces(&[&Gl(55)]);
    } {
        operands { operand: FLOAT_32_QUAD }
        results { result: INTEGER_32 }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// Packs two floats between -1 and 1 into 16 bits each.
        GLPackSnorm2x16Op "spirv.GL.PackSnorm2x16" .interfaces(&[&Gl(56)]);
        /// Packs two floats between 0 and 1 into 16 bits each.
        GLPackUnorm2x16Op "spirv.GL.PackUnorm2x16" .interfaces(&[&Gl(57)]);
    } {
        operands { operand: FLOAT_32_PAIR }
        results { result: INTEGER_32 }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// The `f64` with these bits, of which the low ones come first.
        GLPackDouble2x32Op "spirv.GL.PackDouble2x32" .interfaces(&[&Gl(59)]);
    } {
        operands { operand: INTEGER_32_PAIR }
        results { result: FLOAT_64 }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// Undoes `spirv.GL.PackSnorm2x16`.
        GLUnpackSnorm2x16Op "spirv.GL.UnpackSnorm2x16" .interfaces(&[&Gl(60)]);
        /// Undoes `spirv.GL.PackUnorm2x16`.
        GLUnpackUnorm2x16Op "spirv.GL.UnpackUnorm2x16" .interfaces(&[&Gl(61)]);
    } {
        operands { operand: INTEGER_32 }
        results { result: FLOAT_32_PAIR }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// Undoes `spirv.GL.PackUnorm4x8`.
        GLUnpackUnorm4x8Op "spirv.GL.UnpackUnorm4x8" .interfaces(&[&Gl(64)]);
    } {
        operands { operand: INTEGER_32 }
        results { result: FLOAT_32_QUAD }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// Undoes `spirv.GL.PackDouble2x32`.
        GLUnpackDouble2x32Op "spirv.GL.UnpackDouble2x32" .interfaces(&[&Gl(65)]);
    } {
        operands { operand: FLOAT_64 }
        results { result: INTEGER_32_PAIR }
        .traits(PURE).syntax(Rule::repack.syntax())
    }

    {
        /// An input at a place that both the pixel and the primitive cover.
        GLInterpolateAtCentroidOp "spirv.GL.InterpolateAtCentroid" .interfaces(&[&Gl(76)]);
    } {
        operands { interpolant: POINTER }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_interpolation])
    }

    {
        /// An input at one sample of the pixel.
        GLInterpolateAtSampleOp "spirv.GL.InterpolateAtSample" .interfaces(&[&Gl(77)]);
    } {
        operands { interpolant: POINTER, sample: INTEGER_32 }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_interpolation])
    }

    {
        /// An input at an offset from the centre of the pixel.
        GLInterpolateAtOffsetOp "spirv.GL.InterpolateAtOffset" .interfaces(&[&Gl(78)]);
    } {
        operands { interpolant: POINTER, offset: FLOAT_VECTOR }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_interpolation, verify_offset])
    }

    {
        /// Prints values, where a debugger or a validation layer listens.
        DebugPrintfOp "spirv.DebugPrintf" .interfaces(&[&PrintfInstruction]);
    } {
        operands { arguments[*]: VALUE }
        attributes { message: StringAttr }
        .syntax(Rule::debug_printf.syntax())
    }
}

fn is_square(op: OpRef<'_>) -> Result<()> {
    let (ty, matrix) = (op.operand(0).ty(), expect::<MatrixType>(op.operand(0).ty())?);
    ensure!(op, matrix.rows() == matrix.columns(), "needs a square matrix, but has '{ty}'");
    Ok(())
}

fn verify_determinant(op: OpRef<'_>) -> Result<()> {
    let element = expect::<MatrixType>(op.operand(0).ty())?.element();
    ensure!(op, result_type(op) == element, "must give an element of its matrix, '{element}'");
    Ok(())
}

fn verify_modf(op: OpRef<'_>) -> Result<()> {
    let [x, pointer] = operand_types(op);
    ensure!(op, pointee(pointer) == Some(x), "needs a pointer to '{x}', but has '{pointer}'");
    Ok(())
}

fn verify_frexp(op: OpRef<'_>) -> Result<()> {
    let [x, pointer] = operand_types(op);
    let fits = pointee(pointer).is_some_and(|ty| ty.element_type().is_integer() && ty.shape() == x.shape());
    ensure!(op, fits, "needs a pointer to an integer for each element of '{x}', but has '{pointer}'");
    Ok(())
}

fn verify_modf_struct(op: OpRef<'_>) -> Result<()> {
    let (x, members) = (op.operand(0).ty(), expect::<StructType>(result_type(op))?.members());
    ensure!(op, members.iter().map(StructMember::ty).eq([x, x]), "must give a struct of two '{x}'");
    Ok(())
}

fn verify_interpolation(op: OpRef<'_>) -> Result<()> {
    let (found, wanted) = (op.operand(0).ty(), PointerType::new(result_type(op), StorageClass::Input).into());
    ensure!(op, found == wanted, "needs a '{wanted}', but has '{found}'");
    Ok(())
}

fn verify_offset(op: OpRef<'_>) -> Result<()> {
    let offset = op.operand(1).ty();
    ensure!(op, element_count(offset) == 2, "needs an offset of two floats, but has '{offset}'");
    Ok(())
}
