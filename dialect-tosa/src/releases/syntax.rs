//! The custom forms of MLIR 18 to 21.

use mlirs_core::data::NamedAttribute;
use mlirs_core::{
    OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle, Result, Syntax, Type, emit,
    ensure,
};

use super::attributes::quote;
use crate::{IfOp, NanPropagationMode, ResizeMode, RoundingMode};

mlirs_core::grammar!("releases/older.pest");

/// `%a, %b {mode = "BILINEAR"} : (type, type) -> type`, with any number of operands.
pub(super) static DICTIONARY: Syntax = Syntax::new(Rule::dictionary.id(), parse_dictionary, print_dictionary);
pub(super) static IF: Syntax = Syntax::new(Rule::cond_if.id(), parse_if, print_if);

fn parse_dictionary(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes(state)?;
    let signature = parser.parse_function_type()?;
    state.add_result_types(signature.results().iter().copied());
    parser.resolve_operands(&operands, signature.inputs(), state)
}

fn print_dictionary(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let quoted = |each: &NamedAttribute| {
        let default = each.name().as_str().and_then(|name| op.definition().default_value(name));
        let cases = [quote::<NanPropagationMode>, quote::<ResizeMode>, quote::<RoundingMode>];
        let value = cases.iter().find_map(|quote| quote(each.value())).unwrap_or_else(|| each.value().clone());
        (default != Some(each.value())).then(|| NamedAttribute::new(each.name(), value))
    };
    let shown: Vec<_> = op.attributes().into_iter().filter_map(quoted).collect();
    emit!(printer, " ", op.operands());
    printer.print_dictionary(&mut shown.iter());
    printer.write_str(" : ");
    printer.print_functional_type(op.operands(), op.results());
    Ok(())
}

fn condition_type() -> Type {
    Type::tensor(&[], Type::i1())
}

fn parse_if(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let condition = parser.parse_operand()?;
    parser.resolve_operand(condition, condition_type(), state)?;
    state.add_result_types(parser.parse_types()?.iter().copied());
    parser.parse_region(state, &[])?;
    if parser.at(Rule::body) {
        parser.parse_region(state, &[])?;
    } else {
        state.add_region();
    }
    parser.parse_attributes(state)
}

fn print_if(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let branch = op.try_cast::<IfOp>()?;
    // Those releases print such a branch all the same, and cannot read it back.
    let has_inputs = !branch.input_list().is_empty() || op.regions().any(|region| !region.arguments().is_empty());
    let has_a_form = !has_inputs && !op.results().is_empty() && branch.condition().ty() == condition_type();
    ensure!(op, has_a_form, "has no custom form");
    emit!(printer, " ", branch.condition());
    printer.print_enclosed_results(op);
    printer.write_str(" ");
    printer.print_region(branch.then_graph(), RegionStyle::WHOLE);
    printer.write_str(" else ");
    printer.print_region(branch.else_graph(), RegionStyle::WHOLE);
    printer.print_attributes(op, &[]);
    Ok(())
}
