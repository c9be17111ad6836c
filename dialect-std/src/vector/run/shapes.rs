//! The ops that move elements, or bits, within vectors.

use mlirs_core::{Attribute, Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Machine, Memory, Number, Outcome, Tensor, View, semantics};

use super::shape_of;
use crate::vector::*;

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        ShapeCastOp => |op, code| rearrange(op, code, |_, source, shape| source.clone().reshaped(shape));
        TransposeOp => |op, code| {
            let order = op.try_cast::<TransposeOp>()?.permutation().iter().map(|&axis| axis as usize);
            rearrange(op, code, move |memory, source, _| source.gather(memory, &source.view().permuted(order.clone())?))
        };
        ExtractStridedSliceOp ScalableExtractOp => |op, code| {
            let offsets = offsets_in(op, 0);
            rearrange(op, code, move |memory, source, shape| source.gather(memory, &source.view().block(&offsets, shape)?))
        };
        InsertStridedSliceOp ScalableInsertOp => insert_slice;
        BitCastOp => cast_bits;
        ShuffleOp => shuffle;
        InterleaveOp => |op, code| {
            let sides: [_; 2] = code.operands();
            generate(op, code, 0, move |machine, position| Ok(machine.partial_tensor(sides[position % 2])?.get(position / 2)))
        };
        DeinterleaveOp => |op, code| {
            let [source] = code.operands();
            (0..2).try_for_each(|side| {
                generate(op, code, side, move |machine, position| Ok(machine.partial_tensor(source)?.get(2 * position + side)))
            })
        };
        FromElementsOp => |op, code| {
            let elements = code.slots(op.operands());
            generate(op, code, 0, move |machine, position| Ok(machine.number(elements[position])))
        };
        ToElementsOp => |op, code| {
            let ([source], results) = (code.operands(), code.slots(op.results()));
            code.step(move |machine| {
                let source = machine.partial_tensor(source)?.clone();
                results.iter().zip(source.numbers()).for_each(|(&result, number)| machine.set(result, number));
                Ok(())
            })
        };
        StepOp => |op, code| generate(op, code, 0, |_, position| Ok((position as i64).into()));
        VectorScaleOp => |_, code| code.constant_number(1.into());
        TypeCastOp => |op, code| {
            let ([source], ty, shape) = (code.operands(), code.ty(op.result_at(0)), shape_of(op.result_at(0)));
            code.compute(move |machine| machine.memref(source)?.reinterpreted(0, ty, &shape))
        };
    }
}

/// The result is what `change` makes of the first operand, given the sizes of the result.
fn rearrange<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    change: impl Fn(&Memory, &Tensor, &[usize]) -> Outcome<Tensor> + 'm,
) -> Outcome {
    let ([source], shape) = (code.operands(), shape_of(op.result_at(0)));
    code.compute(move |machine| change(machine.memory(), machine.partial_tensor(source)?, &shape))
}

/// `make` gives each element of the result at `index`.
fn generate<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    index: usize,
    make: impl Fn(&Machine<'m>, usize) -> Outcome<Number> + 'm,
) -> Outcome {
    let result = op.result_at(index);
    let (slot, element, shape) = (code.slot(result), code.element(result)?, shape_of(result));
    code.step(move |machine| {
        let vector = machine.memory().generate(element, &shape, |position| make(machine, position))?;
        machine.set(slot, vector);
        Ok(())
    })
}

/// Where a slice starts on each axis of the operand at `whole`.
fn offsets_in(op: OpRef<'_>, whole: usize) -> Vec<i64> {
    let stated = match op.is::<ScalableExtractOp>() || op.is::<ScalableInsertOp>() {
        true => op.attribute("pos").map(std::slice::from_ref),
        false => op.attribute("offsets").and_then(Attribute::as_array),
    };
    let stated = stated.unwrap_or_default().iter();
    stated.filter_map(Attribute::as_i64).chain(std::iter::repeat(0)).take(shape_of(op.operand(whole)).len()).collect()
}

fn insert_slice<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([part], whole, offsets) = (code.operands(), code.last_use(op.operand(1)), offsets_in(op, 1));
    let own = shape_of(op.operand(0));
    let shape = [vec![1; offsets.len() - own.len()], own].concat();
    code.compute(move |machine| {
        let mut whole = machine.take_tensor(whole)?;
        let target = whole.view().block(&offsets, &shape)?;
        whole.copy(machine.memory(), &target, machine.partial_tensor(part)?, &View::dense(&shape)).map(|()| whole)
    })
}

fn shuffle<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([first, second], rows) = (code.operands(), op.try_cast::<ShuffleOp>()?.mask());
    let length = shape_of(op.result_at(0)).iter().skip(1).fold(1, |length: usize, &size| length.saturating_mul(size));
    generate(op, code, 0, move |machine, position| {
        let Ok(row) = usize::try_from(rows[position / length]) else { return Ok(Number::UNSET) };
        let (first, position) = (machine.partial_tensor(first)?, row * length + position % length);
        Ok(match position.checked_sub(first.len()) {
            Some(position) => machine.partial_tensor(second)?.get(position),
            None => first.get(position),
        })
    })
}

/// The first element holds the lowest bits.
fn cast_bits<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let [source] = code.operands();
    let [from, to] = [code.element(op.operand(0))?, code.element(op.result_at(0))?].map(|it| it.width() as usize);
    generate(op, code, 0, move |machine, position| {
        let (source, start, mut bits) = (machine.partial_tensor(source)?, position * to, 0);
        for index in start / from..(start + to).div_ceil(from) {
            let number = source.get(index);
            if number.is_poison() {
                return Ok(number);
            }
            bits |= number.bits() >> start.saturating_sub(index * from) << (index * from).saturating_sub(start);
        }
        Ok(Number::from_bits(bits & (u128::MAX >> (128 - to))))
    })
}
