//! How other releases differ. MLIR 24 keeps the declared attributes of an op apart from its dictionary.

use mlirs_core::definition::OpDefinition;
use mlirs_core::releases::{History, since, until};
use mlirs_core::{Attribute, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, emit};

use super::syntax::{Rule, finish_indirect_call, parse_function, print_function_with};
use super::{CallIndirectOp, CallOp};

pub(super) static HISTORY: History = History(&[&[
    until(19).lacks("call func", "no_inline"),
    until(20).lacks("call call_indirect", "arg_attrs res_attrs"),
    since(23).appends("func", "dlti"),
    since(24).spells("func", &FUNCTION),
    since(24).spells("call", &CALL),
    since(24).spells("call_indirect", &INDIRECT_CALL),
]]);

/// `no_inline` is the last of its attributes.
static FUNCTION: Syntax =
    Syntax::new(Rule::function.id(), parse_function, |printer, op| print_function_with(printer, op, true));
/// `@callee(%x) <res_attrs = [...], no_inline> : type`
static CALL: Syntax = Syntax::new(Rule::call_with_properties.id(), parse_call, print_call);
/// `%callee(%x) res_attrs = [...] : type`
static INDIRECT_CALL: Syntax =
    Syntax::new(Rule::indirect_call_with_properties.id(), parse_indirect_call, print_indirect_call);

/// In the order in which they are printed.
const PROPERTIES: [&str; 3] = ["arg_attrs", "res_attrs", "no_inline"];

fn parse_call(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("callee", Attribute::symbol_ref(parser.parse_symbol_name()?));
    let arguments = parser.parse_operands()?;
    if parser.at(Rule::angles) {
        parser.enter(Rule::properties)?;
        parse_properties(parser, state)?;
    }
    parser.parse_attributes(state)?;
    let ty = parser.parse_function_type()?;
    state.add_result_types(ty.results().iter().copied());
    parser.resolve_operands(&arguments, ty.inputs(), state)
}

fn print_call(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    emit!(printer, " ", op.try_cast::<CallOp>()?.callee(), "(", op.operands(), ")");
    print_properties(printer, op, [" <", ">"]);
    printer.print_attributes(op, &[&["callee"], &PROPERTIES[..]].concat());
    printer.write_str(" : ");
    printer.print_functional_type(op.operands(), op.results());
    Ok(())
}

fn parse_indirect_call(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (callee, arguments) = (parser.parse_operand()?, parser.parse_operands()?);
    parser.eat(Rule::properties);
    parse_properties(parser, state)?;
    finish_indirect_call(parser, state, callee, &arguments)
}

fn print_indirect_call(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let call = op.try_cast::<CallIndirectOp>()?;
    emit!(printer, " ", call.callee(), "(", call.arguments(), ")");
    print_properties(printer, op, [" ", ""]);
    printer.print_attributes(op, &properties_of(op.definition()).collect::<Vec<_>>());
    emit!(printer, " : ", call.callee().ty());
    Ok(())
}

fn properties_of(op: &OpDefinition) -> impl Iterator<Item = &'static str> {
    PROPERTIES.into_iter().filter(|&name| op.attributes().iter().any(|declared| declared.name() == name))
}

fn parse_properties(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    while parser.eat(Rule::property) {
        let word = parser.parse_keyword()?;
        let name =
            properties_of(state.definition()).find(|&name| name == word && state.attributes().get(name).is_none());
        let name =
            name.ok_or_else(|| parser.emit_error("expected a property of this op that has not been given yet"))?;
        state.set(name, if parser.at(Rule::bare_attribute) { parser.parse_attribute()? } else { Attribute::unit() });
    }
    Ok(())
}

fn print_properties(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>, [open, close]: [&str; 2]) {
    let mut is_first = true;
    for (name, value) in properties_of(op.definition()).filter_map(|name| Some((name, op.attribute(name)?))) {
        emit!(printer, if is_first { open } else { ", " }, name);
        if !value.is_unit() {
            emit!(printer, " = ", value);
        }
        is_first = false;
    }
    printer.write_str(if is_first { "" } else { close });
}
