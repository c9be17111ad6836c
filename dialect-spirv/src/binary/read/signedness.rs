//! SPIR-V lets most integer instructions mix signed and unsigned types, and the dialect does not. Each of them says
//! itself how it reads the bits, so casting its operands or its result changes nothing.

use mlirs_core::Type;
use mlirs_core::definition::OpDefinition;

use crate::Opcode::*;
use crate::binary::layout::Code;

/// Changes these types into those that an op of this kind accepts. Returns whether any may have changed.
#[inline]
pub(super) fn fit(definition: &OpDefinition, operands: &mut [Type], result: &mut Option<Type>) -> bool {
    let has_sign = operands.iter().chain(&*result).any(|ty| ty.element_type().is_signed_integer());
    let Some(code) = has_sign.then(|| Code::of(definition)).flatten() else { return false };
    let groups = operands.iter_mut().zip(definition.operands()).chain(result.iter_mut().zip(definition.results()));
    for (ty, group) in groups {
        if !group.constraint().accepts(*ty) && group.constraint().accepts(without_sign(*ty)) {
            *ty = without_sign(*ty);
        }
    }
    let (model, count) = match code {
        Code::Extended(..) => (*result, operands.len()),
        Code::Core(opcode) => match opcode {
            OpSNegate | OpIAdd | OpISub | OpIMul | OpUDiv | OpSDiv | OpUMod | OpSRem | OpSMod => (*result, 2),
            OpBitwiseOr | OpBitwiseXor | OpBitwiseAnd | OpNot | OpBitFieldInsert => (*result, 2),
            OpShiftRightLogical | OpShiftRightArithmetic | OpShiftLeftLogical => (*result, 1),
            OpBitFieldSExtract | OpBitFieldUExtract | OpBitReverse | OpBitCount => (*result, 1),
            _ if (OpIEqual..=OpSLessThanEqual).contains(&opcode) => (Some(operands[0]), 2),
            _ if (OpSDot..=OpSUDotAccSat).contains(&opcode) => (Some(operands[0]), 2),
            _ if (OpGroupNonUniformShuffle..=OpGroupNonUniformShuffleDown).contains(&opcode) => {
                operands[1] = without_sign(operands[1]);
                (None, 0)
            }
            OpConvertUToPtr => {
                operands[0] = without_sign(operands[0]);
                (None, 0)
            }
            _ => (None, 0),
        },
    };
    for ty in operands.iter_mut().take(count) {
        *ty = model.filter(|&model| model != *ty && without_sign(model) == without_sign(*ty)).unwrap_or(*ty);
    }
    true
}

/// Only for the types that `spirv.Bitcast` takes.
fn without_sign(ty: Type) -> Type {
    let element = ty.element_type();
    match element.bit_width().filter(|_| element.is_signed_integer()).map(Type::integer) {
        Some(signless) if ty.is_vector() => ty.with_element_type(signless),
        Some(signless) if ty.is_integer() => signless,
        _ => ty,
    }
}
