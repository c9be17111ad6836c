//! The forms of ops on values that work out more types than they write. The commonest are here too, for speed.

use mlirs_core::{Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax};

use super::form::Piece::{AllOperands, Dictionary, Literal, Operands, ResultType, Text, Types};
use super::form::{exactly, print_operands, print_pieces, print_types, read_parts};
use super::{Rule, fall_back_for_dictionary};
use crate::StructType;
use crate::ops::composite::element_at;
use crate::ops::logic::bool_like;
use crate::types::expect;

/// `%a, %b {x} : i32`
pub(crate) const SAME_TYPE: Syntax = Syntax::new(Rule::same_type.id(), parse_same_type, print_same_type);
/// `%a : f32 {x}`
pub(crate) const UNARY: Syntax = Syntax::new(Rule::same_type_first.id(), parse_type_first::<false>, print_type_first);
/// `%a, %b : f32 {x}`, whose result is `i1` or a vector of it.
pub(crate) const PREDICATE: Syntax =
    Syntax::new(Rule::same_type_first.id(), parse_type_first::<true>, print_type_first);
/// As [`SAME_TYPE`], or `(%a, %b, %c) : (f32, f32, f16) -> f32` if the types differ.
pub(crate) const ANY_TERNARY: Syntax = Syntax::new(Rule::any_ternary.id(), parse_any_ternary, print_any_ternary);
/// `%a, %b : !spirv.struct<(i32, i32)>`
pub(crate) const EXTENDED: Syntax = Syntax::new(Rule::extended.id(), parse_extended, print_extended);

/// `%c[1 : i32] : vector<2xf32>`
pub(crate) const EXTRACT: Syntax = Syntax::new(Rule::extract.id(), parse_extract, |printer, op| {
    fall_back_for_dictionary(op)?;
    print_pieces(printer, op, &[AllOperands, Literal("", 0), Types(" : ", 0, 1)])
});

/// `%x, %c[1 : i32] : f32 into vector<2xf32>`
pub(crate) const INSERT: Syntax = Syntax::new(Rule::insert.id(), parse_insert, |printer, op| {
    fall_back_for_dictionary(op)?;
    print_pieces(printer, op, &[AllOperands, Literal("", 0), Types(" : ", 0, 1), ResultType(" into ")])
});

/// `%x, %v[%i] : vector<2xf32>, i32`
pub(crate) const INSERT_DYNAMIC: Syntax =
    Syntax::new(Rule::insert_dynamic.id(), parse_insert_dynamic, |printer, op| {
        print_pieces(printer, op, &[Operands(" ", 1, 2), Operands(", ", 0, 1), Operands("[", 2, 3), Text("]")])?;
        print_pieces(printer, op, &[Dictionary, Types(" : ", 0, 1), Types(", ", 2, 3)])
    });

fn parse_same_type(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    let ty = parser.parse_type()?;
    state.add_result_type(ty);
    parser.resolve_operands_as(&operands, ty, state)
}

fn print_same_type(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_operands(printer, " ", op.operands());
    printer.print_attributes(op, &[]);
    print_types(printer, " : ", op.results());
    Ok(())
}

fn parse_type_first<const IS_PREDICATE: bool>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (operands, ty) = (parser.parse_operands()?, parser.parse_type()?);
    check_count(state, operands.len())?;
    if IS_PREDICATE
        && let Some(first) = state.definition().operands().first().filter(|first| !first.constraint().accepts(ty))
    {
        let (name, wanted) = (first.name(), first.constraint().description());
        return Err(parser.emit_error(format_args!("'{name}' must be {wanted}, but got '{ty}'")));
    }
    state.add_result_type(if IS_PREDICATE { bool_like(ty) } else { ty });
    parser.parse_attributes(state)?;
    parser.resolve_operands_as(&operands, ty, state)
}

fn print_type_first(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_operands(printer, " ", op.operands());
    print_types(printer, " : ", op.operands().slice(..1));
    printer.print_attributes(op, &[]);
    Ok(())
}

#[inline]
fn check_count(state: &OperationState, found: usize) -> Result<()> {
    let (name, wanted) = (state.definition().name(), state.definition().operands().len());
    if found == wanted {
        return Ok(());
    }
    Err(Diagnostic::error(format_args!("'{name}' takes {wanted} operand(s), but has {found}")))
}

fn parse_any_ternary(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    if parser.at(Rule::function_type) {
        let ty = parser.parse_function_type()?;
        state.add_result_types(ty.results().iter().copied());
        return parser.resolve_operands(&operands, ty.inputs(), state);
    }
    let ty = parser.parse_type()?;
    state.add_result_type(ty);
    parser.resolve_operands_as(&operands, ty, state)
}

fn print_any_ternary(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    if op.operands().types().all(|ty| op.results().types().eq([ty])) {
        return print_same_type(printer, op);
    }
    print_pieces(printer, op, &[Operands("(", 0, 3), Text(")"), Dictionary, Types(" : (", 0, 3), ResultType(") -> ")])
}

fn parse_extended(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (operands, types) = read_parts(parser, state)?;
    let [pair] = exactly(&types)?;
    let [first, _] = expect::<StructType>(pair)?.members() else {
        return Err(parser.emit_error("expected spirv.struct type with two members"));
    };
    state.add_result_type(pair);
    parser.resolve_operands(&operands, &[first.ty(); 2], state)
}

fn print_extended(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    print_pieces(printer, op, &[Text(" "), Dictionary, Operands("", 0, 2), ResultType(" : ")])
}

fn parse_extract(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (composite, indices, ty) = (parser.parse_operand()?, parser.parse_attribute()?, parser.parse_type()?);
    parser.resolve_operand(composite, ty, state)?;
    state.add_result_type(element_at(ty, indices.as_array().unwrap_or_default())?);
    state.set("indices", indices);
    Ok(())
}

fn parse_insert(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = [parser.parse_operand()?, parser.parse_operand()?];
    state.set("indices", parser.parse_attribute()?);
    let types = [parser.parse_type()?, parser.parse_type()?];
    state.add_result_type(types[1]);
    parser.resolve_operands(&operands, &types, state)
}

fn parse_insert_dynamic(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (component, vector, index) = (parser.parse_operand()?, parser.parse_operand()?, parser.parse_operand()?);
    let [ty, index_type] = exactly(&read_parts(parser, state)?.1)?;
    state.add_result_type(ty);
    parser.resolve_operands(&[vector, component, index], &[ty, ty.element_type(), index_type], state)
}
