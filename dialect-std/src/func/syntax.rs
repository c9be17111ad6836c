//! The custom forms.

use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle, Result,
    Syntax, Type, UnresolvedOperand, ValueRange, function,
};

use super::{CallOp, ConstantOp, FuncOp};

mlirs_core::grammar!("func/func.pest");

pub(super) const FUNCTION: Syntax = Syntax::new(Rule::function.id(), parse_function, print_function);
pub(super) const CALL: Syntax = Syntax::new(Rule::call.id(), parse_call, print_call);
pub(super) const INDIRECT_CALL: Syntax =
    Syntax::new(Rule::indirect_call.id(), parse_indirect_call, print_indirect_call);
pub(super) const CONSTANT: Syntax = Syntax::new(Rule::constant.id(), parse_constant, print_constant);

const VISIBILITY: &str = "sym_visibility";

fn parse_function(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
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

fn print_function(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let func = op.try_cast::<FuncOp>()?;
    printer.write_str(" ");
    if let Some(visibility) = func.sym_visibility() {
        printer.print_keyword_or_string(visibility);
        printer.write_str(" ");
    }
    printer.print_symbol_name(func.sym_name());
    function::print_signature(printer, op)?;
    function::print_attributes(printer, op, &[VISIBILITY]);
    if !func.body().is_empty() {
        printer.write_str(" ");
        printer.print_region(func.body(), RegionStyle::BODY);
    }
    Ok(())
}

fn parse_call(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("callee", Attribute::symbol_ref(parser.parse_symbol_name()?));
    parse_arguments(parser, state, None)
}

fn print_call(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_attribute(op.try_cast::<CallOp>()?.callee());
    print_arguments(printer, op, op.operands(), &["callee"]);
    Ok(())
}

fn parse_indirect_call(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let callee = parser.parse_operand()?;
    parse_arguments(parser, state, Some(callee))
}

fn print_indirect_call(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(" ");
    printer.print_operand(op.operand(0));
    print_arguments(printer, op, op.operands().slice(1..), &[]);
    Ok(())
}

fn parse_arguments(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    callee: Option<UnresolvedOperand>,
) -> Result<()> {
    let arguments = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    let ty = parser.parse_function_type()?;
    if let Some(callee) = callee {
        parser.resolve_operand(callee, Type::function(ty.inputs(), ty.results()), state)?;
    }
    state.add_result_types(ty.results().iter().copied());
    parser.resolve_operands(&arguments, ty.inputs(), state)
}

fn print_arguments(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, arguments: ValueRange<'_>, elided: &[&str]) {
    printer.write_str("(");
    printer.print_operands(arguments);
    printer.write_str(")");
    printer.print_attributes(op, elided);
    printer.write_str(" : ");
    printer.print_functional_type(arguments, op.results());
}

fn parse_constant(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_attributes(state)?;
    state.set("value", Attribute::symbol_ref(parser.parse_symbol_name()?));
    state.add_result_type(parser.parse_type()?);
    Ok(())
}

fn print_constant(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &["value"]);
    printer.write_str(" ");
    printer.print_attribute(op.try_cast::<ConstantOp>()?.value());
    printer.write_str(" : ");
    printer.print_types_of(op.results());
    Ok(())
}
