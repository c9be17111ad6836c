//! The custom forms.

use mlirs_core::{
    Attribute, AttributeDefinition, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax,
};

use super::PoisonAttr;

mlirs_core::grammar!("ub/ub.pest");

pub(super) const POISON: Syntax = Syntax::new(Rule::poison.id(), parse_poison, print_poison);
pub(super) static POISON_ATTRIBUTE: AttributeDefinition =
    AttributeDefinition::new("ub.poison", Rule::nothing.id(), |_| Ok(Attribute::new(PoisonAttr)));

fn parse_poison(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parser.parse_attributes(state)?;
    if parser.at(Rule::angles) {
        parser.enter(Rule::poison_value)?;
        state.set("value", parser.parse_attribute()?);
    }
    state.add_result_type(parser.parse_type()?);
    Ok(())
}

/// The only value that it can have is its default.
fn print_poison(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &["value"]);
    printer.write_str(" : ");
    printer.print_types_of(op.results());
    Ok(())
}
