//! Giving the regions of `tosa.cond_if` and `tosa.while_loop` all that they use as arguments.

use std::collections::HashMap;

use hashbrown::HashSet;
use mlirs_core::rewrite::{Draft, Rewrite, when};
use mlirs_core::{InsertionPoint, OpRef, Operation, Region, Value};

use crate::{IfOp, WhileOp};

/// The values from outside that the regions of `op` use, in order.
fn captured(op: OpRef<'_>) -> Vec<Value<'_>> {
    let inside: HashSet<_> = op.walk().flat_map(Operation::regions).collect();
    let (used, mut seen) = (op.walk().skip(1).flat_map(Operation::operands), HashSet::new());
    used.filter(|value| value.parent_region().is_none_or(|home| !inside.contains(&home)) && seen.insert(*value))
        .collect()
}

/// Each region gets its own copy of a constant, since some operands must be constants.
pub(super) fn isolate(op: OpRef<'_>) -> Option<Rewrite> {
    when(op.is::<IfOp>() || op.is::<WhileOp>())?;
    let (constants, passed): (Vec<_>, Vec<_>) = captured(op).into_iter().partition(|value| value.constant().is_some());
    when(!constants.is_empty() || !passed.is_empty())?;
    let is_loop = op.is::<WhileOp>();
    let inputs: Vec<_> = op.operand_group(usize::from(!is_loop)).iter().chain(passed.iter().copied()).collect();
    let types = op.results().types().chain(passed.iter().filter(|_| is_loop).map(|value| value.ty()));
    let new = Draft::copy(op).group(usize::from(!is_loop), inputs).with_types(types).with_regions_of(op);
    let constants: Vec<_> = constants.iter().filter_map(|value| value.defining_op().map(OpRef::id)).collect();
    let (passed, count) = (Vec::from_iter(passed.iter().map(|value| (value.id(), value.ty()))), op.results().len());
    let blocks: Vec<_> = op.regions().filter_map(Region::single_block).map(|block| block.id()).collect();
    Rewrite::by(move |editor, op| {
        for (index, block) in blocks.into_iter().enumerate() {
            let users: Vec<_> = editor.block(block)?.ops().flat_map(Operation::walk).map(OpRef::id).collect();
            let (mut inner, mut arguments) = (HashMap::new(), Vec::new());
            for &maker in constants.iter().rev() {
                editor.at(InsertionPoint::Start(block)).clone_op(maker, &mut inner)?;
            }
            for &(value, ty) in &passed {
                arguments.push(editor.add_argument(block, ty)?);
                inner.insert(value, arguments[arguments.len() - 1]);
            }
            for user in users {
                let view = editor.op(user)?;
                let mut operands: Vec<_> =
                    view.operands().ids().into_iter().map(|it| *inner.get(&it).unwrap_or(&it)).collect();
                // The body of a loop hands the new values on to the next turn.
                if is_loop
                    && index == 1
                    && view.next_op().is_none()
                    && view.parent_block().is_some_and(|it| it.id() == block)
                {
                    operands.extend(&arguments);
                }
                editor.set_operands(user, &operands)?;
            }
        }
        let results = editor.at(InsertionPoint::Before(op)).make_all(new)?;
        editor.replace_op(op, &results[..count])
    })
}
