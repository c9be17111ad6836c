//! The custom forms of MLIR 24, in which each declared attribute is a clause: `axis(0) nan_mode<IGNORE>`.

use mlirs_core::constraints::I32Attr;
use mlirs_core::definition::{AttributeConstraint, AttributeDeclaration, Presence};
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Result, Syntax, emit, ensure,
};

use crate::attributes::joined;

mlirs_core::grammar!("releases/newer/newer.pest");

pub(super) static CLAUSES: Syntax = Syntax::new(Rule::clauses.id(), parse_clauses_alone, print_clauses);
/// MLIR 23 has the dictionary of MLIR 22, and a build from after it has clauses for some ops.
pub(super) static CLAUSES_OR_DICTIONARY: Syntax =
    Syntax::new(Rule::clauses_or_dictionary.id(), parse_clauses_and_dictionary, print_clauses);

fn parse_clauses_alone(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let clauses = parse_op(parser, state)?;
    let declared = state.attributes().into_iter().filter(|each| state.definition().is_inherent(each.name()));
    match declared.count() > clauses {
        true => {
            Err(Diagnostic::error("MLIR 24 has the attributes that an op declares before its dictionary, not in it"))
        }
        false => Ok(()),
    }
}

fn parse_clauses_and_dictionary(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    parse_op(parser, state).map(drop)
}

/// Returns the number of clauses.
fn parse_op(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<usize> {
    let (operands, mut clauses) = (parser.parse_operands()?, 0);
    while parser.eat(Rule::clause) {
        let word = parser.parse_keyword()?;
        let declared = state.definition().attributes().iter().find(|declared| declared.name() == word);
        let declared = declared.filter(|declared| state.attributes().get(declared.name()).is_none());
        let declared = declared
            .ok_or_else(|| parser.emit_error("expected an attribute of this op that has not been given yet"))?;
        state.set(declared.name(), parse_value(parser, declared)?);
        clauses += 1;
    }
    parser.parse_attributes(state)?;
    let signature = parser.parse_function_type()?;
    state.add_result_types(signature.results().iter().copied());
    parser.resolve_operands(&operands, signature.inputs(), state).map(|()| clauses)
}

/// A clause leaves out the width of its numbers, which is the one that the declaration accepts.
fn parse_value(parser: &mut dyn OpAsmParser, declared: &AttributeDeclaration) -> Result<Attribute> {
    if let Some(enumeration) = declared.enumeration() {
        return parser.parse_stripped_attribute(enumeration);
    }
    if parser.eat(Rule::numbers) {
        let numbers = parser.parse_integers()?;
        if !declared.accepts(&Attribute::i32_array(&[])) {
            return Ok(Attribute::i64_array(&numbers));
        }
        let numbers = numbers.into_iter().map(|number| narrow(parser, number)).collect::<Result<Vec<_>>>()?;
        return Ok(Attribute::i32_array(&numbers));
    }
    if !parser.at(Rule::integer) {
        return parser.parse_attribute();
    }
    let number = parser.parse_integer()?;
    if has_implied_type(declared) { narrow(parser, number).map(Attribute::i32) } else { Ok(Attribute::i64(number)) }
}

fn narrow(parser: &dyn OpAsmParser, number: i64) -> Result<i32> {
    number.try_into().map_err(|_| parser.emit_error(format_args!("expected a 32-bit integer, not {number}")))
}

fn has_implied_type(declared: &AttributeDeclaration) -> bool {
    declared.description() == I32Attr::DESCRIPTION
}

fn print_clauses(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let definition = op.definition();
    emit!(printer, " ", op.operands());
    for declared in definition.attributes() {
        let name = declared.name();
        // A default that the op stores is left out. One that it does not store is printed if it was given, and leaves
        // its space behind if not.
        let is_stored_default = declared.presence() == Presence::Defaulted;
        match op.attribute(name) {
            value if is_stored_default && (value.is_none() || value == definition.default_value(name)) => {}
            Some(value) => print_clause(printer, op, declared, value)?,
            None => printer.write_str(" "),
        }
    }
    printer.print_dictionary(&mut op.attributes().into_iter().filter(|each| !definition.is_inherent(each.name())));
    printer.write_str(" : ");
    printer.print_functional_type(op.operands(), op.results());
    Ok(())
}

fn print_clause(
    printer: &mut dyn OpAsmPrinter,
    op: OpRef<'_>,
    declared: &AttributeDeclaration,
    value: &Attribute,
) -> Result<()> {
    emit!(printer, " ", declared.name());
    if declared.enumeration().is_some() {
        printer.print_stripped_attribute(value);
        return Ok(());
    }
    let is_plain = value.as_bytes().is_none_or(|text| *value == Attribute::string(text));
    ensure!(op, is_plain, "has no custom form for a string with a type");
    printer.write_str("(");
    match (value.as_i64_array(), value.as_i32_array()) {
        (Some(numbers), _) => write!(printer, "[{}]", joined(numbers)),
        (_, Some(numbers)) => write!(printer, "[{}]", joined(numbers)),
        _ if has_implied_type(declared) => printer.print_attribute_without_type(value),
        _ => printer.print_attribute(value),
    }
    printer.write_str(")");
    Ok(())
}
