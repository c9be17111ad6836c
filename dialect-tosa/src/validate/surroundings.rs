//! What stands around the operators: functions, calls, casts and the constants of other dialects.

use hashbrown::HashMap;
use mlirs_core::{Diagnostic, OpId, OpRef, Operation, Region, Result, Value, ensure};
use mlirs_dialect_std::func::{CallIndirectOp, CallOp, FuncOp};
use mlirs_dialect_std::tensor::CastOp;

use super::{is_tosa, levels, support};
use crate::TargetEnv;
use crate::passes::{callee, defined_functions};

/// Whether `op` is no operator, but brings tensors into the model or changes their types.
pub(super) fn gives_tensors(op: OpRef<'_>) -> bool {
    op.is::<FuncOp>() || op.is::<CastOp>() || (op.definition().is_constant() && !is_tosa(op))
}

/// The target can hold the tensors of such an op, whether or not an operator takes them.
pub(super) fn check_tensors(op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
    let Some(function) = op.cast::<FuncOp>() else {
        return op.results().iter().try_for_each(|result| check_tensor(op, "result", result, target));
    };
    if function.body().is_empty() {
        return Ok(());
    }
    function.body().arguments().iter().try_for_each(|argument| check_tensor(op, "argument", argument, target))?;
    // Their element types are checked where the results come from.
    function.function_type().results().iter().try_for_each(|&ty| levels::check_tensor(op, "result", ty, target))
}

/// TOSA has no calls, so each must be one that inlining removes.
pub(super) fn check_call(op: OpRef<'_>) -> Result<()> {
    ensure!(op, !op.is::<CallIndirectOp>(), "illegal: TOSA has no functions as values");
    let has_body = op.cast::<CallOp>().and_then(callee).is_none_or(|function| !function.body().is_empty());
    ensure!(op, has_body, "illegal: it calls a function without a body");
    Ok(())
}

/// An error for each call that closes a cycle of calls.
pub(super) fn recursive_calls(root: OpRef<'_>) -> Vec<Diagnostic> {
    let mut calls: HashMap<OpId, Vec<CallOp<'_>>> = HashMap::new();
    for call in root.walk().filter_map(Operation::cast::<CallOp>) {
        if let Some(caller) = call.as_op().ancestors().find(|around| around.is::<FuncOp>()) {
            calls.entry(caller.id()).or_default().push(call);
        }
    }

    // A depth-first search with a stack of its own, as a chain of calls can be of any length.
    let (mut is_running, mut errors) = (HashMap::new(), Vec::new());
    let mut enter = |function: OpId| (function, calls.remove(&function).unwrap_or_default().into_iter());
    for start in defined_functions(root) {
        let mut stack = vec![enter(start.as_op().id())];
        while let Some((caller, remaining)) = stack.last_mut() {
            let call = remaining.next();
            is_running.insert(*caller, call.is_some());
            let Some(call) = call else {
                stack.pop();
                continue;
            };
            let Some(function) = callee(call).map(|function| function.as_op().id()) else { continue };
            match is_running.get(&function) {
                None => stack.push(enter(function)),
                Some(true) => errors.push(call.emit_op_error("illegal: TOSA has no recursion")),
                Some(false) => {}
            }
        }
    }
    errors
}

fn check_tensor(op: OpRef<'_>, part: &str, value: Value<'_>, target: &TargetEnv) -> Result<()> {
    levels::check_tensor(op, part, value.ty(), target)?;
    // A cast keeps the element type.
    if !value.ty().is_tensor() || op.is::<CastOp>() {
        return Ok(());
    }
    // An operator answers for the types of its operands.
    let is_operand = || value.uses().any(|each| is_tosa(each.user()));
    support::check_held(op, value.ty().element_type(), target)
        .or_else(|error| if is_operand() { Ok(()) } else { Err(error) })
}
