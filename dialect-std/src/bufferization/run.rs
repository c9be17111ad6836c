//! What the ops do. A tensor has no buffer while it runs, so each step between the two is a copy.

use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Datum, MemRef, Outcome, demand, semantics};

use crate::bufferization::*;
use crate::shared::shaped::run::shape_in;

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        AllocTensorOp => allocate;
        DeallocTensorOp => |_, _| Ok(());
        ToTensorOp => |_, code| {
            let [buffer] = code.operands();
            code.compute(move |machine| machine.memref(buffer)?.read(machine.memory()))
        };
        ToBufferOp => |op, code| {
            let ([tensor], ty) = (code.operands(), code.ty(op.result_at(0)));
            code.compute(move |machine| machine.memory().allocate_copy(ty, machine.partial_tensor(tensor)?))
        };
        CloneOp => |op, code| {
            let ([input], ty) = (code.operands(), code.ty(op.result_at(0)));
            let fits = code.ty(op.operand(0)).element_type() == ty.element_type();
            demand!(fits, "cannot change the type of the elements");
            code.compute(move |machine| {
                let copy = machine.memory().allocate_copy(ty, &machine.memref(input)?.read(machine.memory())?)?;
                copy.check_layout(ty).map(|()| copy)
            })
        };
        MaterializeInDestinationOp => materialize;
        DeallocOp => deallocate;
    }
}

fn allocate<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<AllocTensorOp>()?;
    if let Some(copy) = view.copy().map(|copy| code.last_use(copy)) {
        return code.compute(move |machine| machine.take_tensor(copy));
    }
    let (element, shape) = (code.element(view.result())?, code.shape(view.result().ty(), view.dynamic_sizes())?);
    code.compute(move |machine| machine.memory().unset_tensor(element, &machine.sizes(&shape)?))
}

fn materialize<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let [source, dest] = code.operands();
    if op.results().is_empty() {
        return code.step(move |machine| machine.memref(dest)?.write(machine.partial_tensor(source)?));
    }
    code.compute(move |machine| {
        let (source, shape) = (machine.partial_tensor(source)?, shape_in(&machine.get(dest))?);
        demand!(*source.shape() == shape[..], "cannot put {} in a tensor of the sizes {shape:?}", source.type_text());
        Ok(Datum::from(source.clone()))
    })
}

fn deallocate<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<DeallocOp>()?;
    let [memrefs, conditions, retained, results] =
        [view.memrefs(), view.conditions(), view.retained(), op.results()].map(|values| code.slots(values));
    code.step(move |machine| {
        let mut owned: Vec<MemRef> = Vec::new();
        for (&memref, &condition) in memrefs.iter().zip(&conditions) {
            let memref = machine.memref(memref)?;
            if machine.truth(condition)? && !owned.iter().any(|other| other.shares_buffer_with(memref)) {
                owned.push(memref.clone());
            }
        }
        let mut is_kept = vec![false; owned.len()];
        for (&memref, &result) in retained.iter().zip(&results) {
            let memref = machine.memref(memref)?;
            let taken = owned.iter().position(|other| other.shares_buffer_with(memref));
            taken.into_iter().for_each(|position| is_kept[position] = true);
            machine.set_number(result, taken.is_some());
        }
        owned.iter().zip(is_kept).filter(|&(_, is_kept)| !is_kept).try_for_each(|(memref, _)| memref.free())
    })
}
