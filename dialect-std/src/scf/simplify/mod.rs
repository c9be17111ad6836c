//! The canonical rules.

mod choices;
mod columns;
mod loops;
mod parallel;

use mlirs_core::rewrite::{Canonical, Draft};
use mlirs_core::{Editor, OpId, OpRef, Operation, Region, RegionId, RegionRef, Result, Type, Value, ValueId, draft};

use crate::tensor::CastOp;

pub(super) static IF: Canonical = Canonical(&[
    choices::swap_on_negation,
    choices::join_with_previous,
    choices::join_nested,
    choices::spread_condition,
    choices::select_outer_values,
    choices::drop_empty_else,
    choices::take_known_branch,
    choices::replace_known_results,
    columns::forward_only_source,
    columns::merge_equal,
    columns::drop_unused,
]);
pub(super) static INDEX_SWITCH: Canonical =
    Canonical(&[choices::take_known_case, columns::forward_only_source, columns::merge_equal, columns::drop_unused]);
pub(super) static EXECUTE_REGION: Canonical =
    Canonical(&[choices::inline_region, columns::forward_only_source, columns::merge_equal, columns::drop_unused]);
pub(super) static FOR: Canonical = Canonical(&[
    loops::unroll_trivial,
    loops::carry_uncast,
    columns::forward_only_source,
    columns::merge_equal,
    columns::drop_unused,
]);
pub(super) static WHILE: Canonical = Canonical(&[
    loops::know_condition,
    loops::know_comparison,
    loops::align_arguments,
    loops::move_branch_down,
    columns::forward_only_source,
    columns::merge_equal,
    columns::drop_unused,
]);
pub(super) static PARALLEL: Canonical = Canonical(&[parallel::drop_trivial_dimensions, parallel::join_nested]);
pub(super) static FORALL: Canonical = Canonical(&[
    parallel::share_uncast,
    parallel::fix_bounds,
    parallel::drop_idle_outputs,
    parallel::drop_trivial_threads,
    parallel::know_only_thread,
]);

fn exit_of(region: RegionRef<'_>) -> Option<OpRef<'_>> {
    region.single_block()?.last_op()
}

/// Whether it holds more than its terminator.
fn does_work(region: RegionRef<'_>) -> bool {
    region.ops().nth(1).is_some()
}

/// Moves the ops of the one block of `region` to the insertion point, and returns what its terminator gave.
fn inline(editor: &mut Editor<'_>, region: RegionId, arguments: &[ValueId]) -> Result<Vec<ValueId>> {
    let region = editor.region(region)?;
    let (Some(block), Some(exit)) = (region.single_block(), exit_of(region)) else { return Ok(Vec::new()) };
    let exit = exit.id();
    editor.inline_block(block.id(), arguments)?;
    let values = editor.op(exit)?.operands().ids();
    editor.erase(exit).map(|()| values)
}

/// Replaces `op` by what one of its regions does.
fn replace_by_region(editor: &mut Editor<'_>, op: OpId, region: RegionId, arguments: &[ValueId]) -> Result<()> {
    let values = inline(editor, region, arguments)?;
    editor.replace_op(op, &values)
}

/// The same op, which takes over the regions.
fn rebuilt(op: OpRef<'_>) -> Draft {
    Draft::copy(op).with_regions_of(op).with_types(op.results().types())
}

/// Makes each of `old` the same as its partner in `new`.
fn replace_all(editor: &mut Editor<'_>, old: &[ValueId], new: &[ValueId]) -> Result<()> {
    old.iter().zip(new).try_for_each(|(&old, &new)| editor.replace_uses(old, new))
}

/// Gives the tensor `value` the type `exact`. Its users get a cast to `vague`, which is made at the insertion point.
fn retype(editor: &mut Editor<'_>, value: ValueId, exact: Type, vague: Type) -> Result<()> {
    editor.set_type(value, exact)?;
    let cast = editor.make(draft!(CastOp, value).typed(vague))?;
    editor.replace_uses_where(value, cast, |each| each.user().results().first().map(Value::id) != Some(cast))
}
