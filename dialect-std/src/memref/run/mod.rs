//! What the ops do.

mod views;

use mlirs_core::{Attribute, Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Datum, Machine, MemRef, Outcome, Slot, View, demand, fault, semantics};

use super::ops::dma::DmaOperands;
use crate::arith::run::Combiner;
use crate::memref::*;
use crate::shared::shaped::run::{dim, rank};

pub(crate) fn attach(context: &mut Context) {
    views::attach(context);
    semantics! { context;
        DimOp => dim;
        RankOp => rank;
        PrefetchOp DmaWaitOp => |_, _| Ok(());
        LoadOp => |op, code| {
            let indices = code.slots(op.operands().slice(1..));
            code.load(op.result_at(0), op.operand(0), indices)
        };
        StoreOp => |op, code| {
            let indices = code.slots(op.operands().slice(2..));
            code.store(op.operand(0), op.operand(1), indices)
        };
        CopyOp => |_, code| {
            let [source, target] = code.operands();
            code.step(move |machine| machine.memref(target)?.write(&machine.memref(source)?.read(machine.memory())?))
        };
        AllocOp AllocaOp => allocate;
        ReallocOp => reallocate;
        DeallocOp => |_, code| {
            let [memref] = code.operands();
            code.step(move |machine| machine.memref(memref)?.free())
        };
        AllocaScopeOp => |op, code| {
            let (body, results) = (code.body(op.region_at(0))?, code.slots(op.results()));
            code.step(move |machine| machine.in_scope(|machine| body.run_into(machine, &results)))
        };
        GetGlobalOp => get_global;
        AtomicRMWOp => update;
        GenericAtomicRMWOp => update_by_region;
        DmaStartOp => |op, code| {
            let DmaOperands { source, destination, num_elements, stride, .. } = DmaOperands::of(op)?;
            let ends = [source, destination].map(|end| (code.slot(end.at(0)), code.slots(end.slice(1..))));
            let counts = [code.slots(num_elements), code.slots(stride)].concat();
            transfer(code, ends, counts)
        };
    }
}

fn allocate<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (ty, is_scoped) = (code.ty(op.result_at(0)), op.is::<AllocaOp>());
    let shape = code.shape(ty, op.operand_group(0))?;
    code.compute(move |machine| {
        let memref = machine.memory().allocate(ty, &machine.sizes(&shape)?)?;
        if is_scoped {
            machine.free_with_scope(&memref);
        }
        Ok(memref)
    })
}

fn reallocate<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([source], ty) = (code.operands(), code.ty(op.result_at(0)));
    let shape = code.shape(ty, op.operand_group(1))?;
    code.compute(move |machine| {
        let (old, new) = (machine.memref(source)?, machine.memory().allocate(ty, &machine.sizes(&shape)?)?);
        let kept = old.view().shape().min(new.view().shape());
        let start = |memref: &MemRef| memref.with_view(memref.view().block(&[0], &kept)?);
        start(&new)?.write(&start(old)?.read(machine.memory())?)?;
        old.free().map(|()| new)
    })
}

fn get_global<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let global =
        op.attribute("name").and_then(|name| op.lookup_symbol(name)).ok_or_else(|| fault!("names no global"))?;
    let (ty, element) = (code.ty(op.result_at(0)), code.element(op.result_at(0))?);
    let shape = code.shape(ty, op.operands())?;
    let make = move |machine: &Machine<'m>| {
        let initial =
            global.attribute("initial_value").ok_or_else(|| fault!("uses a global that another file defines"))?;
        let memref = match Some(initial).filter(|initial| !Attribute::is_unit(initial)) {
            Some(values) => machine.memory().allocate_copy(ty, &machine.memory().constant(values, element)?)?,
            None => machine.memory().allocate(ty, &machine.sizes(&shape)?)?,
        };
        memref.make_global(global.attribute("constant").is_some());
        Outcome::Ok(Datum::from(memref))
    };
    code.compute(move |machine| {
        let memref = machine.global(global).cloned().map_or_else(|| make(machine), Ok)?;
        machine.set_global(global, memref.clone());
        Ok(memref)
    })
}

fn update<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([value, memref], indices) = (code.operands(), code.slots(op.operands().slice(2..)));
    let combiner = Combiner::new(op.try_cast::<AtomicRMWOp>()?.kind(), code.element(op.operand(0))?);
    demand!(value.is_number(), "cannot be run on vectors");
    code.compute(move |machine| {
        let (memref, indices) = (machine.memref(memref)?, machine.indices(&indices)?);
        let old = memref.load(&indices)?;
        memref.store(&indices, combiner.combine(old, machine.number(value))).map(|()| old)
    })
}

fn update_by_region<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([memref], indices, body) =
        (code.operands(), code.slots(op.operands().slice(1..)), code.body(op.region_at(0))?);
    code.compute(move |machine| {
        let indices = machine.indices(&indices)?;
        let old = machine.memref(memref)?.load(&indices)?;
        body.arguments().iter().for_each(|&argument| machine.set(argument, old));
        let &new = body.run(machine)?.first().ok_or_else(|| fault!("yields nothing"))?;
        machine.memref(memref)?.store(&indices, machine.number(new)).map(|()| old)
    })
}

/// Adds the step of a DMA, which is done at once. `ends` are the source and the destination, each with the indices at
/// which it starts. `counts` are the number of elements and, if the slower memory is strided, the stride and the number
/// of elements for each. The slower memory is the one that is larger.
pub fn transfer(code: &mut Compiler<'_, '_>, ends: [(Slot, Vec<Slot>); 2], counts: Vec<Slot>) -> Outcome {
    code.step(move |machine| {
        let ([source, target], counts) =
            (ends.each_ref().map(|(memref, _)| machine.memref(*memref)), machine.sizes(&counts)?);
        let (source, target) = (source?, target?);
        let (count, stride, run) = match counts[..] {
            [count, stride, run] => (count, stride, run),
            _ => (counts[0], 1, 1),
        };
        demand!(run > 0 && count % run == 0, "moves {count} elements in runs of {run}");
        let length = |memref: &MemRef| memref.view().shape().iter().product::<usize>();
        let part = |memref: &MemRef, indices: &[Slot], stride: usize| {
            let indices = machine.indices(indices)?;
            let start = memref.view().position(&indices);
            let start =
                start.ok_or_else(|| fault!("starts at {indices:?}, outside the sizes {:?}", memref.view().shape()))?;
            let mut view = View::dense(&[count / run, run]);
            (view.offset, view.axes[0].stride) = (start as i64, stride as i64);
            memref.with_view(view)
        };
        let strides = if length(source) >= length(target) { [stride, run] } else { [run, stride] };
        part(target, &ends[1].1, strides[1])?.write(&part(source, &ends[0].1, strides[0])?.read(machine.memory())?)
    })
}
