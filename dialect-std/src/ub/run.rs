//! What the ops do.

use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Outcome, fault, semantics};

use super::{PoisonOp, UnreachableOp};

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        PoisonOp => poison;
        UnreachableOp => |_, code| code.step(|_| Err(fault!("was reached")));
    }
}

fn poison<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (ty, element) = (code.ty(op.result_at(0)), code.element(op.result_at(0))?);
    if !ty.is_shaped() {
        let poison = code.poison("stands for no value");
        return code.constant_number(poison);
    }
    let shape = code.shape(ty, op.operands())?;
    code.compute(move |machine| machine.memory().unset_tensor(element, &machine.sizes(&shape)?))
}
