//! What the ops do.

use mlirs_core::ir::ValueRange;
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Datum, Machine, Outcome, fault, semantics};

use super::{CallIndirectOp, CallOp, ConstantOp};

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        ConstantOp => |op, code| {
            let function = named(op, "value")?;
            code.compute(move |_| Ok(Datum::Function(function)))
        };
        CallOp => |op, code| {
            let function = named(op, "callee")?;
            call(op, code, op.operands(), move |_| Ok(function))
        };
        CallIndirectOp => |op, code| {
            let [callee] = code.operands();
            call(op, code, op.operands().slice(1..), move |machine| match machine.get(callee) {
                Datum::Function(function) => Ok(function),
                _ => Err(fault!("calls what is no function")),
            })
        };
    }
}

fn named<'m>(op: OpRef<'m>, attribute: &str) -> Outcome<OpRef<'m>> {
    op.attribute(attribute).and_then(|name| op.lookup_symbol(name)).ok_or_else(|| fault!("names no function"))
}

fn call<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    arguments: ValueRange<'m>,
    callee: impl Fn(&Machine<'m>) -> Outcome<OpRef<'m>> + 'm,
) -> Outcome {
    let (arguments, results) = (code.last_uses(arguments), code.slots(op.results()));
    code.step(move |machine| {
        let (function, arguments) = (callee(machine)?, arguments.iter().map(|&slot| machine.take(slot)).collect());
        let returned = machine.call(function, arguments).map_err(|fault| fault.within(op, "in this call"))?;
        results.iter().zip(returned).for_each(|(&slot, value)| machine.set(slot, value));
        Ok(())
    })
}
