//! The ops of the builtin dialect, which every [`Context`] has.

use crate::base::Result;
use crate::data::Attribute;
use crate::definition::constraints::{ANY, StringAttr};
use crate::definition::{Context, Dialect, OpAsmParser, OpAsmPrinter, RegionStyle, Syntax, Traits};
use crate::ir::{Op, OpRef, Operation, OperationState};
use crate::passes::{CSE, SYMBOL_DCE};
use crate::{ensure, ops};
use grammar::Rule;

mod grammar {
    crate::grammar!("builtin/builtin.pest");
}

static DIALECT: Dialect = Dialect::new("builtin").ops(&[OPS]).passes(&[&CSE, &SYMBOL_DCE]);

impl Context {
    /// A context that knows the builtin dialect.
    pub fn new() -> Self {
        Self::without_dialects(ModuleOp::DEFINITION).with(&DIALECT)
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

ops! {
    static OPS;

    {
        /// A container of any ops, and a table of the symbols among them.
        ModuleOp "builtin.module";
    } {
        attributes { sym_name[?]: StringAttr, sym_visibility[?]: StringAttr }
        regions { body "bodyRegion": OneBlock }
        .traits(&[Traits::SYMBOL, Traits::SYMBOL_TABLE, Traits::ISOLATED_FROM_ABOVE, Traits::AFFINE_SCOPE])
        .traits(&[Traits::GRAPH_REGIONS, Traits::SINGLE_BLOCK, Traits::NO_TERMINATOR, Traits::NO_REGION_ARGUMENTS])
        .default_dialect("builtin")
        .syntax(Syntax::new(Rule::module.id(), parse_module, print_module))
        .checks(&[has_only_dialect_attributes])
    }

    {
        /// Stands for a change of types that a later step of a conversion must settle.
        UnrealizedConversionCastOp "builtin.unrealized_conversion_cast";
    } {
        operands { inputs[*]: ANY }
        results { outputs[*]: ANY }
        .traits(&[Traits::PURE])
        .syntax(Syntax::new(Rule::cast.id(), parse_cast, print_cast))
        .checks(&[has_a_result])
    }
}

fn parse_module(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.at(Rule::symbol) {
        state.set("sym_name", Attribute::string(parser.parse_symbol_name()?));
    }
    parser.parse_attributes(state)?;
    parser.parse_region(state, &[])?;
    parser.ensure_block(state);
    Ok(())
}

fn print_module(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    if let Some(name) = op.symbol_name() {
        printer.write_str(" ");
        printer.print_symbol_name(name);
    }
    printer.print_keyword_attributes(op, &["sym_name"]);
    printer.write_str(" ");
    printer.print_region(op.region_at(0), RegionStyle::WHOLE);
    Ok(())
}

fn has_only_dialect_attributes(op: OpRef<'_>) -> Result<()> {
    for name in op.attributes().into_iter().map(|attribute| attribute.name()) {
        let is_allowed = name.is_prefixed() || op.definition().is_inherent(name);
        ensure!(op, is_allowed, "can only contain attributes with dialect-prefixed names, found: '{name}'");
    }
    Ok(())
}

fn parse_cast(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    if parser.eat(Rule::cast_inputs) {
        let (inputs, types) = (parser.parse_operands()?, parser.parse_types()?);
        parser.resolve_operands(&inputs, &types, state)?;
    }
    state.add_result_types(parser.parse_types()?.iter().copied());
    parser.parse_attributes(state)
}

fn print_cast(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    if !op.operands().is_empty() {
        printer.write_str(" ");
        printer.print_operands(op.operands());
        printer.write_str(" : ");
        printer.print_types_of(op.operands());
    }
    printer.write_str(" to ");
    printer.print_types_of(op.results());
    printer.print_attributes(op, &[]);
    Ok(())
}

fn has_a_result(op: OpRef<'_>) -> Result<()> {
    ensure!(op, !op.results().is_empty(), "expected at least one result for cast operation");
    Ok(())
}
