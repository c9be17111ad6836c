//! The one reader and the one printer of the forms that only list an op's parts.
//!
//! The reader takes the parts in whatever order the rule matched them, so a form is its rule, a function from the
//! types that are written to those of the operands, and the pieces to print.

use mlirs_core::{
    AttributeDefinition, Diagnostic, Enumeration, OpAsmParser, OpAsmPrinter, OpRef, Operands, Operation,
    OperationState, Result, Type, Types, ValueRange,
};

use super::{Rule, parse_i32, set_after_dictionary};
use crate::{
    CooperativeMatrixLayout, CooperativeMatrixOperands, GroupOperation, ImageOperands, MemoryAccess, MemorySemantics,
    PackedVectorFormat, Scope,
};

/// Declares a [`Syntax`](mlirs_core::Syntax) for each `NAME = rule, types, [pieces];`. The types are `listed`, if each
/// operand's is written, or `|written, ...| [of each operand]`, then `-> of the result` unless the rule marks that.
macro_rules! forms {
    ($($(#[$doc:meta])* $name:ident = $rule:ident,
        $(listed)? $(|$($written:ident),*| $operands:tt $(-> $result:expr)?)?, $pieces:tt;
    )*) => {$(
        $(#[$doc])*
        pub(crate) const $name: Syntax = Syntax::new(
            Rule::$rule.id(),
            forms!(@parse $([$($written)*] $operands $($result)?)?),
            |printer, op| print_pieces(printer, op, &$pieces),
        );
    )*};

    (@parse) => { parse_listed };
    (@parse [$($written:ident)*] $operands:tt $($result:expr)?) => {
        |parser, state| {
            let (operands, types) = read_parts(parser, state)?;
            let [$($written),*] = exactly(&types)?;
            $(state.add_result_type($result);)?
            parser.resolve_operands(&operands, &$operands, state)
        }
    };
}

pub(super) use forms;

/// A part of an op's text. A number is the position of an operand, or of a declared attribute.
pub(super) enum Piece {
    Text(&'static str),
    /// ` %a, %b`
    AllOperands,
    /// The text, then these operands; nothing if there are none.
    Operands(&'static str, usize, usize),
    /// The text, then the types of these operands; nothing if there are none.
    Types(&'static str, usize, usize),
    /// The text, then the type of the result.
    ResultType(&'static str),
    /// Every declared attribute as ` <Case>`, with the text between them.
    Cases(&'static str),
    /// `, <Case>`, if the op has it.
    Case(usize),
    /// The text, then the attribute.
    Literal(&'static str, usize),
    /// ` {a = 1}`, without the declared attributes.
    Dictionary,
    Other(fn(&mut dyn OpAsmPrinter, OpRef<'_>) -> Result<()>),
}

/// Where [`Piece::Operands`] and [`Piece::Types`] end if they go on to the last operand.
pub(super) const END: usize = usize::MAX;

pub(super) fn print_pieces(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, pieces: &[Piece]) -> Result<()> {
    let declared = op.definition().attributes();
    let attribute = |position: usize| op.attribute(declared.get(position)?.name());
    for piece in pieces {
        match *piece {
            Piece::Text(text) => printer.write_str(text),
            Piece::AllOperands => print_operands(printer, " ", op.operands()),
            Piece::Operands(text, first, end) => print_operands(printer, text, op.operands().slice(first..end)),
            Piece::Types(text, first, end) => print_types(printer, text, op.operands().slice(first..end)),
            Piece::ResultType(text) => print_types(printer, text, op.results()),
            Piece::Cases(between) => {
                for (position, case) in (0..declared.len()).filter_map(attribute).enumerate() {
                    printer.write_str(if position == 0 { " " } else { between });
                    printer.print_stripped_attribute(case);
                }
            }
            Piece::Case(position) => attribute(position).into_iter().for_each(|case| {
                printer.write_str(", ");
                printer.print_stripped_attribute(case);
            }),
            Piece::Literal(text, position) => attribute(position).into_iter().for_each(|value| {
                printer.write_str(text);
                printer.print_attribute(value);
            }),
            Piece::Dictionary => print_undeclared_attributes(printer, op),
            Piece::Other(print) => print(printer, op)?,
        }
    }
    Ok(())
}

#[inline]
pub(super) fn print_operands(printer: &mut dyn OpAsmPrinter, before: &str, values: ValueRange<'_>) {
    if !values.is_empty() {
        printer.write_str(before);
        printer.print_operands(values);
    }
}

#[inline]
pub(super) fn print_types(printer: &mut dyn OpAsmPrinter, before: &str, values: ValueRange<'_>) {
    if !values.is_empty() {
        printer.write_str(before);
        printer.print_types_of(values);
    }
}

#[inline]
pub(super) fn print_undeclared_attributes(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    let definition = op.definition();
    let mut undeclared = op.attributes().into_iter().filter(|each| !definition.is_inherent(each.name())).peekable();
    if undeclared.peek().is_some() {
        printer.print_dictionary(&mut undeclared);
    }
}

pub(super) fn parse_listed(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (operands, types) = read_parts(parser, state)?;
    parser.resolve_operands(&operands, &types, state)
}

/// Reads the attributes and a marked result into `state`, and returns the operands and the other types.
pub(super) fn read_parts(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<(Operands, Types)> {
    let (mut operands, mut types) = (Operands::default(), Types::default());
    let mut declared = state.definition().attributes().iter().map(|attribute| attribute.name());
    let mut next_name = || declared.next().unwrap_or_default();
    loop {
        if parser.at(Rule::operand) {
            operands.push(parser.parse_operand()?);
        } else if parser.at(Rule::ty) {
            types.push(parser.parse_type()?);
        } else if parser.at(Rule::attr_dict) {
            parser.parse_attributes(state)?;
        } else if parser.at(Rule::operand_list) {
            operands.extend(parser.parse_operands()?.iter().copied());
        } else if parser.at(Rule::type_list) {
            types.extend(parser.parse_types()?.iter().copied());
        } else if parser.eat(Rule::result) {
            state.add_result_type(parser.parse_type()?);
        } else if parser.eat(Rule::case) {
            let name = next_name();
            state.set(name, parser.parse_stripped_attribute(kind_of_case(name))?);
        } else if parser.eat(Rule::literal) {
            set_after_dictionary(state, next_name(), parser.parse_attribute()?)?;
        } else if parser.at(Rule::alignment) {
            state.set(next_name(), parse_i32(parser)?);
        } else if let Some(ty) = parse_type_of_kind(parser, Rule::integer_ty, Rule::vector_ty)? {
            types.push(ty);
        } else if let Some(ty) = parse_type_of_kind(parser, Rule::integer_result, Rule::vector_result)? {
            state.add_result_type(ty);
        } else if parser.at(Rule::float_ty) {
            types.push(parse_type_that(parser, Type::is_float, "a float")?);
        } else {
            return Ok((operands, types));
        }
    }
}

#[inline]
pub(super) fn exactly<const COUNT: usize>(types: &[Type]) -> Result<[Type; COUNT]> {
    types.try_into().map_err(|_| Diagnostic::error(format_args!("expected {COUNT} types, found {}", types.len())))
}

pub(super) fn parse_type_that(parser: &mut dyn OpAsmParser, accepts: fn(Type) -> bool, kind: &str) -> Result<Type> {
    let ty = parser.parse_type()?;
    if accepts(ty) { Ok(ty) } else { Err(parser.emit_error(format_args!("expected {kind} type, found '{ty}'"))) }
}

#[inline]
fn parse_type_of_kind(parser: &mut dyn OpAsmParser, of_integer: Rule, of_vector: Rule) -> Result<Option<Type>> {
    if parser.at(of_integer) {
        return parse_type_that(parser, Type::is_integer, "an integer").map(Some);
    }
    parser.at(of_vector).then(|| parse_type_that(parser, Type::is_vector, "a vector")).transpose()
}

/// An attribute of one name is of one kind in every op.
fn kind_of_case(name: &str) -> &'static AttributeDefinition {
    match name {
        "execution_scope" | "memory_scope" => Scope::DEFINITION,
        "group_operation" => GroupOperation::DEFINITION,
        "image_operands" => ImageOperands::DEFINITION,
        "format" => PackedVectorFormat::DEFINITION,
        "matrix_layout" => CooperativeMatrixLayout::DEFINITION,
        "matrix_operands" => CooperativeMatrixOperands::DEFINITION,
        "memory_operand" => MemoryAccess::DEFINITION,
        _ => MemorySemantics::DEFINITION,
    }
}
