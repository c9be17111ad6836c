//! The form of `gpu.func`.

use mlirs_core::interfaces::function;
use mlirs_core::{Attribute, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, RegionStyle, Result, Syntax};

use super::Rule;
use super::attributions::{self, NOTES};
use crate::GPUFuncOp;
use crate::ops::attributions::WORKGROUP_COUNT;
use crate::ops::kernels::KERNEL;

pub(crate) const FUNCTION: Syntax = Syntax::new(Rule::function.id(), parse_function, print_function);

fn parse_function(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set_attribute("sym_name", Attribute::string(parser.parse_symbol_name()?));
    let mut arguments = parser.parse_function_signature(state)?;
    if arguments.iter().any(|argument| !argument.is_named()) {
        return Err(parser.emit_error("gpu.func requires named arguments"));
    }
    attributions::parse(parser, state, &mut arguments)?;
    if parser.eat(Rule::kernel) {
        state.set_attribute(KERNEL, Attribute::unit());
    }
    parser.parse_attributes(state)?;
    parser.parse_region(state, &arguments).map(drop)
}

fn print_function(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let func: GPUFuncOp<'_> = op.try_cast()?;
    printer.write_str(" ");
    printer.print_symbol_name(op.symbol_name().unwrap_or_default());
    function::print_signature(printer, op)?;
    attributions::print(printer, op, func.attributions())?;
    let flag = if func.is_kernel() { KERNEL } else { "" };
    printer.write_str(if func.is_kernel() { " kernel" } else { "" });
    function::print_attributes(printer, op, &[flag, WORKGROUP_COUNT, NOTES[0], NOTES[1]]);
    printer.write_str(" ");
    printer.print_region(func.body(), RegionStyle::BODY);
    Ok(())
}
