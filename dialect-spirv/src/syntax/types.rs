//! Reading the dialect's types.

use mlirs_core::{AsmParser, DYNAMIC, Diagnostic, DialectType, Result, Type, TypeDefinition};

use super::structs::{behind_pointer, parse_struct};
use super::{Rule, parse_word};
use crate::types::{element_count, expect, is_in_specification, is_of_dialect, is_scalar};
use crate::{
    AccelerationStructureType, ArrayType, CooperativeMatrixType, Dim, ImageType, InstructionType, MatrixType,
    PointerType, RayQueryType, RuntimeArrayType, SampledImageType, SamplerType, SpecArrayType, StructType,
    TensorArmType,
};

pub(crate) static TYPES: &[&TypeDefinition] = &[
    &TypeDefinition::new(PointerType::NAME, Rule::pointer_type.id(), parse_pointer),
    &TypeDefinition::new(StructType::NAME, Rule::struct_type.id(), parse_struct),
    &TypeDefinition::new(ArrayType::NAME, Rule::array_type.id(), parse_array),
    &TypeDefinition::new(RuntimeArrayType::NAME, Rule::runtime_array_type.id(), parse_runtime_array),
    &TypeDefinition::new(MatrixType::NAME, Rule::matrix_type.id(), parse_matrix),
    &TypeDefinition::new(CooperativeMatrixType::NAME, Rule::cooperative_matrix_type.id(), parse_cooperative_matrix),
    &TypeDefinition::new(ImageType::NAME, Rule::image_type.id(), parse_image),
    &TypeDefinition::new(SampledImageType::NAME, Rule::ty.id(), parse_sampled_image),
    &TypeDefinition::new(TensorArmType::NAME, Rule::tensor_type.id(), parse_tensor),
    &TypeDefinition::new(SpecArrayType::NAME, Rule::spec_array_type.id(), parse_spec_array),
    &TypeDefinition::new(SamplerType::NAME, Rule::plain_type.id(), |_| Ok(SamplerType.into())),
    &TypeDefinition::new(AccelerationStructureType::NAME, Rule::plain_type.id(), |_| {
        Ok(AccelerationStructureType.into())
    }),
    &TypeDefinition::new(RayQueryType::NAME, Rule::plain_type.id(), |_| Ok(RayQueryType.into())),
    &TypeDefinition::new(InstructionType::NAME, Rule::instruction_type.id(), parse_instruction),
];

/// Why an array or a pointer cannot hold `ty`, in words that its name completes.
pub(crate) fn fault_of_element(ty: Type) -> Option<&'static str> {
    Some(match ty.as_vector() {
        Some(vector) if vector.shape().len() != 1 => "only 1-D vector allowed but found",
        Some(_) if element_count(ty) > 4 => "a vector in a SPIR-V type has at most 4 elements, but found",
        None if ty.is_integer() && !is_scalar(ty) => "only 1/8/16/32/64-bit integer type allowed but found",
        None if !ty.is_integer() && !ty.is_float() && !is_of_dialect(ty) => "a SPIR-V type cannot be composed of",
        _ => return None,
    })
}

fn parse_element(parser: &mut dyn AsmParser) -> Result<Type> {
    let ty = parser.parse_type()?;
    match fault_of_element(ty) {
        Some(fault) => Err(parser.emit_error(format_args!("{fault} '{ty}'"))),
        None => Ok(warn_if_foreign(parser, ty)),
    }
}

pub(super) fn warn_if_foreign(parser: &mut dyn AsmParser, ty: Type) -> Type {
    if !is_in_specification(ty) {
        parser.emit_warning(&format!("'{ty}' is not a SPIR-V type, so it cannot be part of one"));
    }
    ty
}

fn parse_scalar_element(parser: &mut dyn AsmParser) -> Result<Type> {
    let ty = parse_element(parser)?;
    if ty.bit_width().is_none() {
        parser.emit_warning(&format!("the elements of this type must be scalars, but are '{ty}'"));
    }
    Ok(ty)
}

fn parse_size(parser: &mut dyn AsmParser) -> Result<u32> {
    parser.parse_dimension()?.try_into().map_err(|_| parser.emit_error("a size must be between 0 and 4294967295"))
}

fn parse_stride(parser: &mut dyn AsmParser) -> Result<u32> {
    if !parser.eat(Rule::stride) {
        return Ok(0);
    }
    match parse_word(parser)? {
        0 => Err(parser.emit_error("ArrayStride must be greater than zero")),
        stride => Ok(stride),
    }
}

fn parse_array(parser: &mut dyn AsmParser) -> Result<Type> {
    let length = parse_size(parser)?;
    if length == 0 {
        return Err(parser.emit_error("expected array length greater than 0"));
    }
    Ok(ArrayType::new(parse_element(parser)?, length).with_stride(parse_stride(parser)?).into())
}

fn parse_runtime_array(parser: &mut dyn AsmParser) -> Result<Type> {
    Ok(RuntimeArrayType::new(parse_element(parser)?).with_stride(parse_stride(parser)?).into())
}

fn parse_spec_array(parser: &mut dyn AsmParser) -> Result<Type> {
    let length = parser.parse_symbol_name()?;
    Ok(SpecArrayType::new(parse_element(parser)?, length).with_stride(parse_stride(parser)?).into())
}

fn parse_instruction(parser: &mut dyn AsmParser) -> Result<Type> {
    let (opcode, words) = (parser.parse_string()?, parser.parse_attribute()?);
    let ty = InstructionType::new(&String::from_utf8_lossy(&opcode), words.as_array().unwrap_or_default().into());
    ty.map(Type::from)
        .ok_or_else(|| Diagnostic::error("expected the name of an instruction whose type the dialect lacks"))
}

fn parse_pointer(parser: &mut dyn AsmParser) -> Result<Type> {
    let pointee = behind_pointer(|| parse_element(parser))?;
    Ok(PointerType::new(pointee, parser.parse_enum()?).into())
}

fn parse_matrix(parser: &mut dyn AsmParser) -> Result<Type> {
    let columns = parse_size(parser)?;
    if !(2..=4).contains(&columns) {
        return Err(parser.emit_error("matrix is expected to have 2, 3, or 4 columns"));
    }
    let column = parser.parse_type()?;
    if !(column.is_vector() && matches!(column.shape(), Some([2..=4])) && column.element_type().is_float()) {
        let message = format_args!("a matrix's column must be a vector of 2, 3 or 4 floats, but is '{column}'");
        return Err(parser.emit_error(message));
    }
    Ok(MatrixType::new(warn_if_foreign(parser, column), columns).into())
}

fn parse_cooperative_matrix(parser: &mut dyn AsmParser) -> Result<Type> {
    let (rows, columns) = (parse_size(parser)?, parse_size(parser)?);
    if rows == 0 || columns == 0 {
        parser.emit_warning("a cooperative matrix must have at least one row and one column");
    }
    let element = parse_scalar_element(parser)?;
    Ok(CooperativeMatrixType::new(element, rows, columns, parser.parse_enum()?, parser.parse_enum()?).into())
}

fn parse_tensor(parser: &mut dyn AsmParser) -> Result<Type> {
    let mut shape = Vec::new();
    while parser.eat(Rule::dimension) {
        shape.push(if parser.at(Rule::integer) { parser.parse_dimension()? } else { DYNAMIC });
    }
    if !shape.iter().all(|&size| size > 0) && !shape.iter().all(|&size| size == DYNAMIC) {
        return Err(Diagnostic::error("the sizes of an arm.tensor must be all greater than 0, or all '?'"));
    }
    Ok(TensorArmType::new(parse_scalar_element(parser)?, &shape).into())
}

fn parse_image(parser: &mut dyn AsmParser) -> Result<Type> {
    let (element, dim, depth) = (parse_scalar_element(parser)?, parser.parse_enum()?, parser.parse_enum()?);
    let (arrayed, sampling) = (parser.parse_enum()?, parser.parse_enum()?);
    Ok(ImageType::new(element, dim, depth, arrayed, sampling, parser.parse_enum()?, parser.parse_enum()?).into())
}

/// GLSL's `samplerBuffer` is a sampled image of a buffer, which SPIR-V allows up to version 1.5.
fn parse_sampled_image(parser: &mut dyn AsmParser) -> Result<Type> {
    parse_sampled_image_unless(parser, &[Dim::SubpassData])
}

pub(crate) fn parse_sampled_image_unless(parser: &mut dyn AsmParser, barred: &[Dim]) -> Result<Type> {
    let image = parser.parse_type()?;
    match expect::<ImageType>(image)?.dim() {
        dim if barred.contains(&dim) => {
            Err(parser.emit_error(format_args!("sampled image Dim must not be SubpassData or Buffer, got {dim}")))
        }
        _ => Ok(SampledImageType::new(image).into()),
    }
}
