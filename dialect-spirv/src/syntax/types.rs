//! Reading the dialect's types.

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use mlirs_core::{AsmParser, DYNAMIC, Diagnostic, DialectType, Result, Type, TypeDefinition};

use super::{Rule, parse_word};
use crate::types::{element_count, expect, is_in_specification, is_of_dialect, is_scalar};
use crate::{
    ArrayType, CooperativeMatrixType, Dim, ImageType, MatrixType, PointerType, RuntimeArrayType, SampledImageType,
    StructBody, StructDecoration, StructMember, StructType, TensorArmType,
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
];

thread_local! {
    /// What is around the type that this thread is reading, outermost first.
    static AROUND: RefCell<Vec<Enclosing>> = const { RefCell::new(Vec::new()) };
}

enum Enclosing {
    Pointer,
    /// It is recursive once a reference inside it names it or a struct around it.
    Struct {
        name: Vec<u8>,
        is_recursive: bool,
    },
}

/// The structs of a file that have a name.
#[derive(Default)]
struct NamedStructs(Mutex<HashMap<Vec<u8>, Type>>);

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

fn warn_if_foreign(parser: &mut dyn AsmParser, ty: Type) -> Type {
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

fn parse_pointer(parser: &mut dyn AsmParser) -> Result<Type> {
    let (pointee, _) = inside(Enclosing::Pointer, || parse_element(parser));
    Ok(PointerType::new(pointee?, parser.parse_enum()?).into())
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

fn parse_sampled_image(parser: &mut dyn AsmParser) -> Result<Type> {
    let image = parser.parse_type()?;
    match expect::<ImageType>(image)?.dim() {
        dim @ (Dim::SubpassData | Dim::Buffer) => {
            Err(parser.emit_error(format_args!("sampled image Dim must not be SubpassData or Buffer, got {dim}")))
        }
        _ => Ok(SampledImageType::new(image).into()),
    }
}

fn parse_struct(parser: &mut dyn AsmParser) -> Result<Type> {
    if !parser.eat(Rule::struct_name) {
        return Ok(StructType::literal(parse_struct_body(parser)?).into());
    }
    let name = if parser.at(Rule::string) { parser.parse_string()? } else { parser.parse_keyword()?.into() };
    let is_it = |each: &Enclosing| matches!(each, Enclosing::Struct { name: own, .. } if *own == name);
    let level = AROUND.with_borrow(|around| around.iter().position(is_it));
    match (parser.at(Rule::struct_body), level) {
        (true, None) => parse_identified_struct(parser, &name),
        (true, Some(_)) => Err(parser.emit_error("identifier already used for an enclosing struct")),
        (false, Some(level)) => Ok(refer_to_enclosing(parser, &name, level)),
        (false, None) => Err(parser.emit_error("recursive struct reference not nested in struct definition")),
    }
}

fn parse_identified_struct(parser: &mut dyn AsmParser, name: &[u8]) -> Result<Type> {
    let this = Enclosing::Struct { name: name.into(), is_recursive: false };
    let (body, this) = inside(this, || parse_struct_body(parser));
    let (body, is_recursive) = (body?, matches!(this, Some(Enclosing::Struct { is_recursive: true, .. })));
    let make = || if is_recursive { StructType::declare(name) } else { StructType::identified(name, body.clone()) };
    let ty = named_struct(parser, name, make);
    if expect::<StructType>(ty)?.define(body) {
        return Ok(ty);
    }
    let name = name.escape_ascii();
    Err(Diagnostic::error(format_args!("the struct '{name}' is defined again, with another body"))
        .with_note(format_args!("elsewhere it is '{ty}'")))
}

fn refer_to_enclosing(parser: &mut dyn AsmParser, name: &[u8], level: usize) -> Type {
    let mut is_through_pointer = false;
    AROUND.with_borrow_mut(|around| {
        around.iter_mut().skip(level).for_each(|each| match each {
            Enclosing::Pointer => is_through_pointer = true,
            Enclosing::Struct { is_recursive, .. } => *is_recursive = true,
        });
    });
    if !is_through_pointer {
        parser
            .emit_warning(&format!("the struct '{}' may refer to itself only through a pointer", name.escape_ascii()));
    }
    parser.depends_on_surroundings();
    named_struct(parser, name, || StructType::declare(name))
}

fn named_struct(parser: &mut dyn AsmParser, name: &[u8], make: impl FnOnce() -> StructType) -> Type {
    let known = parser.file_state::<NamedStructs>();
    let mut known = known.0.lock().unwrap_or_else(PoisonError::into_inner);
    *known.entry_ref(name).or_insert_with(|| make().into())
}

/// Runs `read` with `enclosing` around it, and returns that as `read` left it.
fn inside<T>(enclosing: Enclosing, read: impl FnOnce() -> T) -> (T, Option<Enclosing>) {
    AROUND.with_borrow_mut(|around| around.push(enclosing));
    (read(), AROUND.with_borrow_mut(Vec::pop))
}

fn parse_struct_body(parser: &mut dyn AsmParser) -> Result<StructBody> {
    parser.eat(Rule::struct_body);
    let mut members: Vec<StructMember> = Vec::new();
    while parser.at(Rule::ty) {
        let ty = parser.parse_type()?;
        let mut member = StructMember::new(warn_if_foreign(parser, ty));
        if parser.at(Rule::integer) {
            member = member.with_offset(parse_word(parser)?);
        }
        if members.first().is_some_and(|first| first.offset().is_some() != member.offset().is_some()) {
            return Err(parser.emit_error("offset specification must be given for all members"));
        }
        members.push(member.with_decorations(parse_decorations(parser)?));
    }
    parser.eat(Rule::struct_decorations);
    Ok(StructBody::new(members).with_decorations(parse_decorations(parser)?))
}

fn parse_decorations(parser: &mut dyn AsmParser) -> Result<Vec<StructDecoration>> {
    let mut decorations = Vec::new();
    while parser.at(Rule::keyword) {
        let kind = parser.parse_enum()?;
        let value = parser.at(Rule::attribute).then(|| parser.parse_attribute()).transpose()?;
        decorations.push(StructDecoration::new(kind, value));
    }
    Ok(decorations)
}
