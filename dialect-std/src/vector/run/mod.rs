//! What the ops compute. A scalable size counts once.

mod lanes;
mod products;
mod shapes;
mod transfers;

use mlirs_core::{Context, OpRef, Operation, Value};
use mlirs_interpreter::{Compiler, Element, Machine, Outcome, Slot, Tensor, View, fault, semantics};

use crate::arith::run::floats;
use crate::vector::*;

pub(crate) fn attach(context: &mut Context) {
    lanes::attach(context);
    products::attach(context);
    shapes::attach(context);
    semantics! { context;
        LoadOp => |op, code| {
            let indices = code.slots(op.operands().slice(1..));
            code.load(op.result_at(0), op.operand(0), indices)
        };
        StoreOp => |op, code| {
            let indices = code.slots(op.operands().slice(2..));
            code.store(op.operand(0), op.operand(1), indices)
        };
        TransferReadOp => transfers::read;
        TransferWriteOp => transfers::write;
        BroadcastOp => |op, code| {
            let (source, shape) = (operand(code, op.operand(0))?, shape_of(op.result_at(0)));
            code.compute(move |machine| {
                let source = source(machine)?;
                source.gather(machine.memory(), &source.view().broadcast(&shape)?)
            })
        };
        ExtractOp => extract;
        InsertOp => insert;
        FMAOp => |op, code| floats(op, code, |[x, y, z]| x.fma(&y, &z));
        // The op within looks for the mask.
        MaskOp => |op, code| {
            let (body, results) = (code.body(op.region_at(0))?, code.slots(op.results()));
            code.step(move |machine| body.run_into(machine, &results))
        };
        ConstantMaskOp => |op, code| {
            let sizes = code.mixed(op.try_cast::<ConstantMaskOp>()?.sizes(), op.operands())?;
            mask(op, code, sizes)
        };
        CreateMaskOp => |op, code| {
            let sizes = code.slots(op.operands());
            mask(op, code, sizes)
        };
        PrintOp => print;
    }
}

fn shape_of(vector: Value<'_>) -> Vec<usize> {
    vector.ty().shape().unwrap_or_default().iter().map(|&size| size as usize).collect()
}

/// Reads a vector, or a number as one of rank 0.
fn operand<'m>(
    code: &mut Compiler<'m, '_>,
    value: Value<'m>,
) -> Outcome<impl Fn(&Machine<'m>) -> Outcome<Tensor> + use<'m>> {
    let (slot, element) = (code.slot(value), code.element(value)?);
    Ok(move |machine: &Machine<'m>| match slot.is_number() {
        true => machine.memory().generate(element, &[], |_| Ok(machine.number(slot))),
        false => machine.partial_tensor(slot).cloned(),
    })
}

/// The part of `vector` at the leading `indices`; `None` if one is -1, which stands for poison.
fn part_at(vector: &Tensor, indices: &[i64]) -> Outcome<Option<View>> {
    if indices.contains(&-1) {
        return Ok(None);
    }
    let whole = vector.view();
    let offset = whole
        .position(indices)
        .ok_or_else(|| fault!("has the indices {indices:?}, outside the sizes {:?}", vector.shape()))?;
    Ok(Some(View { offset: offset as i64, axes: whole.axes[indices.len()..].into() }))
}

fn extract<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [source], shape) = (op.try_cast::<ExtractOp>()?, code.operands(), shape_of(op.result_at(0)));
    let indices = code.mixed(view.static_position(), view.dynamic_position())?;
    code.compute(move |machine| {
        let source = machine.partial_tensor(source)?;
        match part_at(source, &machine.indices(&indices)?)? {
            Some(part) => source.gather(machine.memory(), &part)?.reshaped(&shape),
            None => machine.memory().unset_tensor(source.element(), &shape),
        }
    })
}

fn insert<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, value, whole) =
        (op.try_cast::<InsertOp>()?, operand(code, op.operand(0))?, code.last_use(op.operand(1)));
    let indices = code.mixed(view.static_position(), view.dynamic_position())?;
    code.compute(move |machine| {
        let (value, mut whole) = (value(machine)?, machine.take_tensor(whole)?);
        match part_at(&whole, &machine.indices(&indices)?)? {
            Some(part) => whole.copy(machine.memory(), &part, &value, &View::dense(&part.shape())).map(|()| whole),
            None => machine.memory().unset_tensor(whole.element(), whole.shape()),
        }
    })
}

/// The mask of the `vector.mask` around `op`, if there is one.
fn mask_around<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Option<Slot> {
    Some(code.slot(op.parent_op()?.cast::<MaskOp>()?.mask()))
}

/// Without a mask, every position is selected.
fn is_selected(machine: &Machine<'_>, mask: Option<Slot>, position: usize) -> Outcome<bool> {
    let Some(mask) = mask else { return Ok(true) };
    Ok(machine.partial_tensor(mask)?.get(position).defined()?.bits() != 0)
}

fn mask<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, sizes: Vec<Slot>) -> Outcome {
    let shape = shape_of(op.result_at(0));
    code.compute(move |machine| {
        let (sizes, view) = (machine.indices(&sizes)?, View::dense(&shape));
        // A mask of rank 0 has one size too.
        let is_on =
            |indices: Vec<i64>| sizes.iter().enumerate().all(|(axis, size)| indices.get(axis).unwrap_or(&0) < size);
        machine.memory().generate(Element::BOOL, &shape, |position| Ok(is_on(view.indices(position)).into()))
    })
}

fn print<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<PrintOp>()?;
    let source = view.source().map(|source| operand(code, source)).transpose()?;
    let end = match (view.text().and_then(|text| text.as_bytes()), view.punctuation()) {
        (Some(text), _) => String::from_utf8_lossy(text),
        (_, PrintPunctuation::NoPunctuation) => "".into(),
        (_, PrintPunctuation::NewLine) => "\n".into(),
        (_, PrintPunctuation::Comma) => ", ".into(),
        (_, PrintPunctuation::Open) => "( ".into(),
        (_, PrintPunctuation::Close) => " )".into(),
    };
    code.step(move |machine| {
        if let Some(source) = &source {
            machine.print(&nested(source(machine)?.defined()?));
        }
        machine.print(&end);
        Ok(())
    })
}

/// `( ( 1, 2 ), ( 3, 4 ) )`
fn nested(vector: &Tensor) -> String {
    let mut items: Vec<_> = vector.numbers().map(|number| vector.element().show(number)).collect();
    for &size in vector.shape().iter().rev() {
        items = items.chunks(size.max(1)).map(|row| format!("( {} )", row.join(", "))).collect();
    }
    items.concat()
}
