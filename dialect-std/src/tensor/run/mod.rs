//! What the ops compute. An op that has the last use of a tensor changes it in place.

mod creation;
mod indexed;

use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Datum, Machine, Outcome, Slot, Tensor, semantics};

use crate::shared::shaped::run::{Groups, Window, dim, kept_axes, listed_sizes, output_shape, rank};
use crate::tensor::*;

pub(crate) fn attach(context: &mut Context) {
    creation::attach(context);
    indexed::attach(context);
    semantics! { context;
        DimOp => dim;
        RankOp => rank;
        CastOp => |op, code| retype(op, code, |_, tensor| Ok(tensor));
        BitcastOp => |op, code| {
            let element = code.element(op.result_at(0))?;
            retype(op, code, move |_, tensor| tensor.bitcast(element))
        };
        ReshapeOp => |op, code| {
            let [_, shape] = code.operands();
            retype(op, code, move |machine, tensor| tensor.reshaped(&listed_sizes(machine.tensor(shape)?)?))
        };
        CollapseShapeOp => |op, code| {
            let groups = Groups::of(op)?;
            retype(op, code, move |_, tensor| {
                let shape = groups.collapsed(tensor.shape());
                tensor.reshaped(&shape)
            })
        };
        ExpandShapeOp => |op, code| {
            let (groups, output) = (Groups::of(op)?, output_shape(op, code)?);
            retype(op, code, move |machine, tensor| {
                let shape = groups.expanded(machine, &output, tensor.shape())?;
                tensor.reshaped(&shape)
            })
        };
        ExtractSliceOp => |op, code| {
            let (window, axes) = (Window::of(op, code)?, kept_axes(op, op.result_at(0).ty()));
            retype(op, code, move |machine, whole| {
                whole.gather(machine.memory(), &window.within(machine, &whole.view())?.permuted(axes.iter().copied())?)
            })
        };
        InsertSliceOp => |op, code| {
            let (whole, result) = (code.last_use(op.operand(1)), code.slot(op.result_at(0)));
            insert_slice(op, code, whole, result)
        };
        ParallelInsertSliceOp => |op, code| {
            let [_, shared] = code.operands();
            insert_slice(op, code, shared, shared)
        };
    }
}

/// The result is what `change` makes of the first operand, and must have the sizes that its type states.
fn retype<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    change: impl Fn(&Machine<'m>, Tensor) -> Outcome<Tensor> + 'm,
) -> Outcome {
    let (source, ty) = (code.last_use(op.operand(0)), op.result_at(0).ty());
    code.compute(move |machine| {
        let source = machine.take_tensor(source)?;
        let result = change(machine, source)?;
        result.check_sizes(ty).map(|()| result)
    })
}

fn insert_slice<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, whole: Slot, result: Slot) -> Outcome {
    let ([part], window, axes) = (code.operands(), Window::of(op, code)?, kept_axes(op, op.operand(0).ty()));
    code.step(move |machine| {
        let (part, mut whole) = (machine.partial_tensor(part)?.clone(), machine.take_tensor(whole)?);
        // If the slots are one, this leaves the tensor with no other owner.
        machine.set(result, Datum::Absent);
        let target = window.within(machine, &whole.view())?.permuted(axes.iter().copied())?;
        whole.copy(machine.memory(), &target, &part, &part.view())?;
        machine.set(result, whole);
        Ok(())
    })
}
