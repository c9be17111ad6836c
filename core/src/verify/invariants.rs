//! The rules that follow from an op's declaration, and those that every block obeys.

use crate::base::characters::quote;
use crate::base::suggestions::nearest;
use crate::base::{Diagnostic, Result};
use crate::definition::signature::WellFormed;
use crate::definition::{Traits, signature};
use crate::ensure;
use crate::interfaces::function;
use crate::ir::{BlockRef, OpRef, Operation, Region, RegionRef, ValueRange, Visibility};

/// Everything but the op's own verifier, in MLIR's order.
#[inline]
pub(super) fn verify(op: OpRef<'_>) -> Result<()> {
    let (definition, data) = (op.definition(), op.data());
    if data.successors.len > 0 && op.next_op().is_some() {
        return Err(op.emit_error("operation with block successors must terminate its parent block"));
    }
    verify_dialect_attributes(op)?;
    if !definition.is_registered() {
        return verify_unregistered(op);
    }
    signature::verify_counts(op)?;
    if !definition.parents.is_empty() {
        verify_parent(op, definition.parents)?;
    }
    if data.regions.len > 0 {
        verify_region_traits(op)?;
    }
    signature::verify_segments(op)?;
    signature::verify_attributes(op)?;
    let _known = WellFormed::vouch_for(op);
    signature::verify_types(op)?;
    if data.regions.len > 0 {
        signature::verify_region_constraints(op)?;
    }
    definition.preconditions.iter().try_for_each(|check| check(op))?;
    if definition.has(Traits::TERMINATOR) {
        ensure!(
            op,
            op.parent_block().is_some() && op.next_op().is_none(),
            "must be the last operation in the parent block"
        );
        verify_branch_operands(op)?;
    }
    if definition.has(Traits::SYMBOL) {
        verify_symbol(op)?;
        if definition.has(Traits::FUNCTION) {
            function::verify(op)?;
        }
    }
    definition.checks.iter().try_for_each(|checks| checks.iter().try_for_each(|check| check(op)))?;
    if definition.has(Traits::GRAPH_REGIONS) {
        for (index, region) in op.regions().enumerate() {
            ensure!(op, region.blocks().nth(1).is_none(), "expects graph region #{index} to have 0 or 1 blocks");
        }
    }
    Ok(())
}

/// MLIR drops the others, although one from another release may change what the op computes.
#[inline]
pub(super) fn verify_properties_are_known(op: OpRef<'_>) -> Result<()> {
    let unknown = op.opaque_properties().filter(|_| op.definition().is_registered());
    let Some(name) = unknown.and_then(|all| Some(all.as_dictionary()?.first()?.name())) else { return Ok(()) };
    let meant = nearest(name.as_bytes(), op.definition().attributes().iter().map(|each| each.name()));
    Err(op.emit_op_error(format_args!("has no property {}", quote(name.as_bytes()))).suggesting(meant))
}

pub(super) fn verify_signature(op: OpRef<'_>) -> Result<()> {
    if !op.definition().is_registered() {
        return verify_unregistered(op);
    }
    signature::verify_counts(op)?;
    signature::verify_segments(op)?;
    signature::verify_attributes(op)?;
    signature::verify_types(op)
}

#[inline]
pub(super) fn verify_entry(region: RegionRef<'_>) -> Result<()> {
    match region.entry_block().and_then(|entry| entry.predecessors().next()) {
        Some(_) => Err(Diagnostic::error("entry block of region may not have predecessors")),
        None => Ok(()),
    }
}

pub(super) fn verify_end(block: BlockRef<'_>, owner: OpRef<'_>) -> Result<()> {
    let may_stay_open =
        block.is_entry() && block.next_block().is_none() && owner.definition().may_have(Traits::NO_TERMINATOR);
    let Some(last) = block.last_op() else {
        return if may_stay_open {
            Ok(())
        } else {
            Err(Diagnostic::error("empty block: expect at least a terminator"))
        };
    };
    let stays_inside = last.successors().all(|target| target.parent_region() == block.parent_region());
    ensure!(last, stays_inside, "branching to block of a different region");
    if may_stay_open || block.terminator().is_some() {
        return Ok(());
    }
    Err(last.emit_error(format_args!("block with no terminator, has {last}")))
}

pub(super) fn verify_implicit_terminator(op: OpRef<'_>) -> Result<()> {
    let Some(wanted) = op.definition().implicit_terminator else { return Ok(()) };
    let mut names = op.regions().filter_map(|region| Some(region.entry_block()?.last_op()?.name()));
    match names.find(|&name| name != wanted) {
        Some(found) => Err(op
            .emit_op_error(format_args!("expects regions to end with '{wanted}', found '{found}'"))
            .with_note(format_args!("in custom textual format, the absence of terminator implies '{wanted}'"))),
        None => Ok(()),
    }
}

#[inline]
pub(super) fn verify_unique<'m>(symbol: OpRef<'m>, table: OpRef<'m>) -> Result<()> {
    let Some(name) = symbol.symbol_name() else { return Ok(()) };
    match table.symbol(name).filter(|&first| first != symbol) {
        Some(first) => Err(symbol
            .emit_error(format_args!("redefinition of symbol named '{}'", String::from_utf8_lossy(name)))
            .with_related(first.emit_error("see existing symbol definition here"))),
        None => Ok(()),
    }
}

#[inline]
fn verify_dialect_attributes(op: OpRef<'_>) -> Result<()> {
    for attribute in op.attributes().into_iter().filter(|attribute| attribute.name().is_prefixed()) {
        if let Some(verify) =
            op.module.context.dialect_of(attribute.name().as_bytes()).and_then(|dialect| dialect.attribute_verifier)
        {
            verify(op, attribute)?;
        }
    }
    Ok(())
}

fn verify_unregistered(op: OpRef<'_>) -> Result<()> {
    let dialect = op.module.context.dialect_of(op.name().as_bytes());
    match dialect.filter(|dialect| !dialect.allows_unknown_ops && !dialect.is_extensible) {
        Some(dialect) => Err(op.emit_error(dialect.refusal_of(op.name()))),
        None => Ok(()),
    }
}

fn verify_parent(op: OpRef<'_>, names: &[&str]) -> Result<()> {
    let fits = op.parent_op().is_some_and(|parent| names.contains(&parent.name()));
    ensure!(op, fits, "expects parent op {}'{}'", if names.len() > 1 { "to be one of " } else { "" }, names.join(", "));
    Ok(())
}

fn verify_region_traits(op: OpRef<'_>) -> Result<()> {
    let entries = op.regions().enumerate().filter_map(|(index, region)| Some((index, region.entry_block()?)));
    if op.has(Traits::SINGLE_BLOCK) {
        for (index, entry) in entries.clone() {
            ensure!(op, entry.next_block().is_none(), "expects region #{index} to have 0 or 1 blocks");
            ensure!(op, entry.first_op().is_some() || op.has(Traits::NO_TERMINATOR), "expects a non-empty block");
        }
    }
    if op.has(Traits::NO_REGION_ARGUMENTS)
        && let Some((index, _)) = { entries }.find(|(_, entry)| !entry.arguments().is_empty())
    {
        let which = if op.regions().len() > 1 { format!(" #{index}") } else { String::new() };
        return Err(op.emit_op_error(format_args!("region{which} should have no arguments")));
    }
    Ok(())
}

#[inline]
fn verify_branch_operands(op: OpRef<'_>) -> Result<()> {
    if op.successors().len() == 0 {
        return Ok(());
    }
    let mut edges = op.successor_operands().into_iter().flatten().zip(op.successors()).enumerate();
    edges.try_for_each(|(index, (operands, target))| verify_passed(op, index, operands, target.arguments()))
}

fn verify_passed(op: OpRef<'_>, index: usize, operands: ValueRange<'_>, arguments: ValueRange<'_>) -> Result<()> {
    if operands.len() != arguments.len() {
        let (given, wanted) = (operands.len(), arguments.len());
        return Err(op.emit_error(format_args!(
            "branch has {given} operands for successor #{index}, but target block has {wanted}"
        )));
    }
    if let Some(position) = operands.types().zip(arguments.types()).position(|(given, wanted)| given != wanted) {
        return Err(op.emit_error(format_args!("type mismatch for bb argument #{position} of successor #{index}")));
    }
    Ok(())
}

fn verify_symbol(op: OpRef<'_>) -> Result<()> {
    let Some(name) = op.attribute("sym_name") else { return Ok(()) };
    ensure!(op, name.as_bytes().is_some(), "requires string attribute 'sym_name'");
    if let Some(visibility) = op.attribute("sym_visibility") {
        let is_string = visibility.as_bytes().is_some();
        ensure!(
            op,
            is_string,
            "requires visibility attribute 'sym_visibility' to be a string attribute, but got {visibility}"
        );
        let is_known = matches!(visibility.as_str(), Some("public" | "private" | "nested"));
        ensure!(
            op,
            is_known,
            "visibility expected to be one of [\"public\", \"private\", \"nested\"], but got {visibility}"
        );
    }
    let is_declaration = op.definition().is_declaration.is_some_and(|is_declaration| is_declaration(op));
    ensure!(
        op,
        !is_declaration || op.visibility() != Visibility::Public,
        "symbol declaration cannot have public visibility"
    );
    let is_in_table = op.parent_op().is_none_or(|parent| parent.definition().may_have(Traits::SYMBOL_TABLE));
    ensure!(op, is_in_table, "symbol's parent must have the SymbolTable trait");
    Ok(())
}
