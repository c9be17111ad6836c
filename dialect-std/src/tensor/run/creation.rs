//! The ops that make a tensor.

use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Body, Compiler, Machine, Outcome, Tensor, Turns, fault, semantics};

use crate::tensor::*;

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        EmptyOp => |op, code| {
            let (element, shape) = (code.element(op.result_at(0))?, code.shape(op.result_at(0).ty(), op.operands())?);
            code.compute(move |machine| machine.memory().unset_tensor(element, &machine.sizes(&shape)?))
        };
        SplatOp => |op, code| {
            let ([value], element) = (code.operands(), code.element(op.result_at(0))?);
            let shape = code.shape(op.result_at(0).ty(), op.operands().slice(1..))?;
            code.compute(move |machine| machine.memory().splat(element, &machine.sizes(&shape)?, machine.number(value)))
        };
        FromElementsOp => from_elements;
        GenerateOp => generate;
        PadOp => pad;
        ConcatOp => |op, code| {
            let (parts, axis) = (code.slots(op.operands()), op.try_cast::<ConcatOp>()?.dim() as usize);
            code.compute(move |machine| {
                let parts = parts.iter().map(|&part| machine.partial_tensor(part)).collect::<Outcome<Vec<_>>>()?;
                let whole = Tensor::concatenate(machine.memory(), &parts, axis)?;
                whole.check_sizes(op.result_at(0).ty()).map(|()| whole)
            })
        };
    }
}

fn from_elements<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (element, elements) = (code.element(op.result_at(0))?, code.slots(op.operands()));
    let shape = code.shape(op.result_at(0).ty(), op.operands().slice(..0))?;
    code.compute(move |machine| {
        machine.memory().generate(element, &machine.sizes(&shape)?, |position| Ok(machine.number(elements[position])))
    })
}

/// Sets each element of `tensor` whose indices are `wanted` to what `body` gives for them.
fn fill<'m>(
    op: OpRef<'m>,
    body: &Body<'m>,
    machine: &mut Machine<'m>,
    tensor: &mut Tensor,
    wanted: impl Fn(&[i64]) -> bool,
) -> Outcome {
    let nest: Vec<_> = tensor.shape().iter().map(|&size| Turns::along(size)).collect();
    Turns::for_each_point(&nest, op, body.arguments(), machine, |machine| {
        let indices = machine.indices(body.arguments())?;
        if wanted(&indices) {
            let &value = body.run(machine)?.first().ok_or_else(|| fault!("yields nothing"))?;
            tensor.set(machine.memory(), tensor.position(&indices)?, machine.number(value))?;
        }
        Ok(())
    })
}

fn generate<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (element, shape) = (code.element(op.result_at(0))?, code.shape(op.result_at(0).ty(), op.operands())?);
    let body = code.body(op.region_at(0))?;
    code.compute(move |machine| {
        let mut tensor = machine.memory().tensor(element, &machine.sizes(&shape)?)?;
        fill(op, &body, machine, &mut tensor, |_| true).map(|()| tensor)
    })
}

fn pad<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [source]) = (op.try_cast::<PadOp>()?, code.operands());
    let (low, high) = (code.mixed(view.static_low(), view.low())?, code.mixed(view.static_high(), view.high())?);
    let body = code.body(view.body())?;
    code.compute(move |machine| {
        let (source, low, high) =
            (machine.partial_tensor(source)?.clone(), machine.sizes(&low)?, machine.sizes(&high)?);
        let ends = source.shape().iter().zip(&low).zip(&high);
        let shape: Vec<_> = ends.map(|((size, &low), &high)| size.saturating_add(low).saturating_add(high)).collect();
        let mut padded = machine.memory().tensor(source.element(), &shape)?;
        padded.check_sizes(op.result_at(0).ty())?;
        let offsets: Vec<_> = low.iter().map(|&low| low as i64).collect();
        padded.copy(machine.memory(), &padded.view().block(&offsets, source.shape())?, &source, &source.view())?;
        let is_padding = |indices: &[i64]| {
            indices.iter().zip(&offsets).zip(source.shape()).any(|((index, low), &size)| (index - low) as usize >= size)
        };
        fill(op, &body, machine, &mut padded, is_padding).map(|()| padded)
    })
}
