//! What the ops do.

use hashbrown::HashMap;
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Outcome, demand, semantics};

use super::{AssertOp, BranchOp, CondBranchOp, SwitchOp};

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        BranchOp => |_, code| code.branch(|_| Ok(0));
        CondBranchOp => |_, code| {
            let [condition] = code.operands();
            code.branch(move |machine| Ok(usize::from(!machine.truth(condition)?)))
        };
        SwitchOp => switch;
        AssertOp => |op, code| {
            let ([condition], message) = (code.operands(), op.try_cast::<AssertOp>()?.message());
            code.step(move |machine| {
                demand!(machine.truth(condition)?, "failed: {}", String::from_utf8_lossy(message));
                Ok(())
            })
        };
    }
}

fn switch<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([flag], element) = (code.operands(), code.element(op.operand(0))?);
    let mut successors = HashMap::new();
    if let Some(cases) = op.attribute("case_values").and_then(|cases| cases.as_dense()) {
        for (case, successor) in (0..cases.len()).filter_map(|index| cases.integer(index)).zip(1..op.successors().len())
        {
            successors.entry(element.wrap(&case).bits()).or_insert(successor);
        }
    }
    code.branch(move |machine| Ok(successors.get(&machine.number(flag).defined()?.bits()).copied().unwrap_or(0)))
}
