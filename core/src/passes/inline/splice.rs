//! Putting a copy of a function's body in the place of one call.

use std::collections::HashMap;

use crate::base::Result;
use crate::data::Attribute;
use crate::definition::Traits;
use crate::edit::{Editor, InsertionPoint};
use crate::interfaces::{Inlinable, InliningLimit};
use crate::ir::{BlockId, OpId, OpRef, Operation, Region, ValueId};

/// Returns the calls among the new ops, or `None` if it may not be done.
pub(super) fn inline_call(editor: &mut Editor<'_>, call: OpId, function: OpId) -> Result<Option<Vec<OpId>>> {
    let Some(rules) = rules_for(editor.op(call)?, editor.op(function)?) else { return Ok(None) };
    Ok(editor.transaction(|editor| splice(editor, call, function, rules)).ok())
}

fn rules_for<'m>(call: OpRef<'m>, function: OpRef<'m>) -> Option<&'static Inlinable> {
    let (rules, body, host) = (function.interface::<Inlinable>()?, function.regions().next()?, call.parent_op()?);
    let fits = call.as_call()?.arguments.types().eq(body.arguments().types())
        // A name in the body may mean something else in another table.
        && call.nearest_symbol_table() == function.parent_op()
        && (is_straight(function, rules) || !host.definition().may_have(Traits::SINGLE_BLOCK));
    let mut dialects = vec![host.definition().dialect_name()];
    for op in function.walk() {
        let dialect = Some(op.definition()).filter(|it| it.is_registered())?.dialect_name();
        dialects.extend((!dialects.contains(&dialect)).then_some(dialect));
    }
    let mut limits = dialects.iter().filter_map(|name| call.module().context().dialect(name)?.interface());
    (fits && (rules.allows)(call, function) && limits.all(|InliningLimit(allows)| allows(body, host))).then_some(rules)
}

fn is_straight(function: OpRef<'_>, rules: &Inlinable) -> bool {
    function.region_at(0).single_block().and_then(|block| block.last_op()).is_some_and(rules.is_return)
}

fn splice(editor: &mut Editor<'_>, call: OpId, function: OpId, rules: &Inlinable) -> Result<Vec<OpId>> {
    let (view, callee) = (editor.op(call)?, editor.op(function)?);
    let (body, is_straight, site) = (callee.region_at(0), is_straight(callee, rules), view.location());
    let missing = || view.emit_op_error("is in no block");
    let (block, arguments) =
        (view.parent_block().ok_or_else(missing)?, view.as_call().ok_or_else(missing)?.arguments.ids());
    let (home, region) = (block.id(), block.parent_region().ok_or_else(missing)?.id());
    let (body, next) = (body.id(), block.next_block().map(|next| next.id()));
    let blocks = editor.clone_region(body, region, next, &mut HashMap::new())?;
    let mut ops = Vec::new();
    for &block in &blocks {
        ops.extend(editor.block(block)?.ops().flat_map(Operation::walk).map(OpRef::id));
    }
    for &op in &ops {
        editor.set_location(op, Attribute::call_site_location(editor.op(op)?.location(), site.clone()))?;
    }
    if is_straight {
        let exit = editor.block(blocks[0])?.last_op().map_or(call, OpRef::id);
        editor.at(InsertionPoint::Before(call)).inline_block(blocks[0], &arguments)?;
        editor.replace_alike(call, &editor.op(exit)?.operands().ids())?;
        editor.erase(exit)?;
    } else {
        let rest = editor.split_block(InsertionPoint::Before(call))?;
        editor.move_block(rest, region, next)?;
        let results = return_to(editor, call, &blocks, rest, rules)?;
        editor.replace_op(call, &results)?;
        editor.merge_blocks(blocks[0], home, &arguments)?;
    }
    let new = ops.into_iter().filter_map(|op| editor.op(op).ok());
    new.clone().try_for_each(|op| op.verify().map(drop))?;
    Ok(new.filter(|op| op.as_call().is_some()).map(OpRef::id).collect())
}

/// Turns the returns of `blocks` into branches to `rest`, and gives its new arguments.
fn return_to(
    editor: &mut Editor<'_>,
    call: OpId,
    blocks: &[BlockId],
    rest: BlockId,
    rules: &Inlinable,
) -> Result<Vec<ValueId>> {
    let types = Vec::from_iter(editor.op(call)?.results().types());
    editor.locate_like(call)?;
    let results = types.into_iter().map(|ty| editor.add_argument(rest, ty)).collect::<Result<_>>()?;
    for &block in blocks {
        let Some(exit) = editor.block(block)?.last_op().filter(|&op| (rules.is_return)(op)) else { continue };
        let (exit, jump) = (exit.id(), (rules.jump)(rest, &exit.operands().ids()));
        editor.at(InsertionPoint::Before(exit)).locate_like(exit)?.insert(jump)?;
        editor.erase(exit)?;
    }
    Ok(results)
}
