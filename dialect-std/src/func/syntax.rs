//! The grammar, and the forms that are written by hand.

use mlirs_core::interfaces::function;
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle, Result,
    Syntax, Type, UnresolvedOperand, emit,
};

use super::{CallIndirectOp, FuncOp};

mlirs_core::grammar!("func/func.pest");

pub(super) const FUNCTION: Syntax =
    Syntax::new(Rule::function.id(), parse_function, |printer, op| print_function_with(printer, op, false));
pub(super) const INDIRECT_CALL: Syntax =
    Syntax::new(Rule::indirect_call.id(), parse_indirect_call, print_indirect_call);

const VISIBILITY: &str = "sym_visibility";

pub(super) fn parse_function(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let has_visibility = parser.eat(Rule::visibility);
    if has_visibility {
        state.set(VISIBILITY, Attribute::string(parser.parse_keyword()?));
    }
    state.set("sym_name", Attribute::string(parser.parse_symbol_name()?));
    let arguments = parser.parse_function_signature(state)?;
    parser.parse_attributes(state)?;
    if !has_visibility && state.attributes().get(VISIBILITY).is_some() {
        return Err(parser.emit_error("a function's visibility is written before its name, not among its attributes"));
    }
    if !parser.at(Rule::region) {
        state.add_region();
    } else if !parser.parse_region(state, &arguments)? {
        return Err(Diagnostic::error("expected non-empty function body"));
    }
    Ok(())
}

pub(super) fn print_function_with(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, is_flag_last: bool) -> Result<()> {
    let func = op.try_cast::<FuncOp>()?;
    printer.write_str(" ");
    if let Some(visibility) = func.sym_visibility() {
        printer.print_keyword_or_string(visibility);
        printer.write_str(" ");
    }
    printer.print_symbol_name(func.sym_name());
    function::print_signature(printer, op)?;
    match op.attributes().into_iter().find(|each| is_flag_last && each.name() == "no_inline") {
        Some(flag) => {
            let discardable = op.attributes().into_iter().filter(|each| !op.definition().is_inherent(each.name()));
            printer.write_str(" attributes");
            printer.print_dictionary(&mut discardable.chain([flag]));
        }
        None => function::print_attributes(printer, op, &[VISIBILITY]),
    }
    if !func.body().is_empty() {
        printer.write_str(" ");
        printer.print_region(func.body(), RegionStyle::BODY);
    }
    Ok(())
}

fn parse_indirect_call(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (callee, arguments) = (parser.parse_operand()?, parser.parse_operands()?);
    finish_indirect_call(parser, state, callee, &arguments)
}

/// Reads the dictionary and the type.
pub(super) fn finish_indirect_call(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    callee: UnresolvedOperand,
    arguments: &[UnresolvedOperand],
) -> Result<()> {
    parser.parse_attributes(state)?;
    let ty = parser.parse_function_type()?;
    state.add_result_types(ty.results().iter().copied());
    parser.resolve_operand(callee, Type::function(ty.inputs(), ty.results()), state)?;
    parser.resolve_operands(arguments, ty.inputs(), state)
}

fn print_indirect_call(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let call = op.try_cast::<CallIndirectOp>()?;
    emit!(printer, " ", call.callee(), "(", call.arguments(), ")");
    printer.print_attributes(op, &[]);
    emit!(printer, " : ", call.callee().ty());
    Ok(())
}
