//! The module of the releases after MLIR 22.

use super::ModuleOp;
use super::grammar::Rule;
use crate::base::Result;
use crate::data::Attribute;
use crate::definition::{OpAsmParser, OpAsmPrinter, RegionStyle, Syntax};
use crate::ir::{OpRef, Operation, OperationState};
use crate::releases::{History, since};

pub(super) static HISTORY: History =
    History(&[&[since(23).appends("module", "dlti"), since(24).spells("module", &WITH_PROPERTIES)]]);

/// `module @name <sym_visibility = "private"> attributes {...} {...}`
static WITH_PROPERTIES: Syntax = Syntax::new(Rule::module_with_properties.id(), parse, print);

const NAME: &str = "sym_name";
const VISIBILITY: &str = "sym_visibility";

fn parse(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.at(Rule::symbol) {
        state.set(NAME, Attribute::string(parser.parse_symbol_name()?));
    }
    if parser.at(Rule::angles) {
        parser.enter(Rule::module_properties)?;
        if parser.at(Rule::string) {
            state.set(VISIBILITY, Attribute::string(parser.parse_string()?));
        }
    }
    parser.parse_attributes(state)?;
    parser.parse_region(state, &[]).map(drop)
}

fn print(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let module = op.try_cast::<ModuleOp>()?;
    if let Some(name) = module.sym_name() {
        printer.write_str(" ");
        printer.print_symbol_name(name);
    }
    if let Some(visibility) = module.sym_visibility() {
        write!(printer, " <{VISIBILITY} = ");
        printer.print_string(visibility);
        printer.write_str(">");
    }
    printer.print_keyword_attributes(op, &[NAME, VISIBILITY]);
    printer.write_str(" ");
    printer.print_region(module.body(), RegionStyle::WHOLE);
    Ok(())
}
