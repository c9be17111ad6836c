//! What the ops compute. Only those that fill the loops of kernels have code of their own, for the types that the
//! processor has. All else is the arithmetic of `numeric`, which the folders use too.

mod casts;
mod combiner;
pub(crate) mod integers;

pub use combiner::Combiner;
use mlirs_core::numeric::Float;
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Element, Number, Outcome, fault, semantics};

use crate::arith::*;

pub(crate) fn attach(context: &mut Context) {
    integers::attach(context);
    casts::attach(context);
    semantics! { context;
        ConstantOp => |op, code| code.constant(op.attribute("value").ok_or_else(|| fault!("has no value"))?);
        SelectOp => select;
        CmpIOp => |op, code| compare_integers(op, code, op.try_cast::<CmpIOp>()?.predicate());
        CmpFOp => compare_floats;
        NegFOp => |op, code| floats(op, code, |[x]| x.neg());
        AddFOp => |op, code| native(op, code, |x, y| x + y, |x, y| x + y, |[x, y]| x.add(&y));
        SubFOp => |op, code| native(op, code, |x, y| x - y, |x, y| x - y, |[x, y]| x.sub(&y));
        MulFOp => |op, code| native(op, code, |x, y| x * y, |x, y| x * y, |[x, y]| x.mul(&y));
        DivFOp => |op, code| native(op, code, |x, y| x / y, |x, y| x / y, |[x, y]| x.div(&y));
        RemFOp => |op, code| floats(op, code, |[x, y]| x.rem(&y));
        MaximumFOp => |op, code| floats(op, code, |[x, y]| x.maximum(&y));
        MinimumFOp => |op, code| floats(op, code, |[x, y]| x.minimum(&y));
        MaxNumFOp => |op, code| floats(op, code, |[x, y]| x.max_num(&y));
        MinNumFOp => |op, code| floats(op, code, |[x, y]| x.min_num(&y));
    }
}

/// `function` gives `None` where a small format has nothing for the result.
pub(crate) fn floats<'m, const N: usize>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    function: fn([Float; N]) -> Option<Float>,
) -> Outcome {
    let (element, poison) = (code.element(op.operand(0))?, code.poison("gives what its type cannot hold"));
    code.elementwise(op, 0, move |numbers| {
        Ok(function(numbers.map(|it| element.float(it))).map_or(poison, Number::from))
    })
}

fn native<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    single: impl Fn(f32, f32) -> f32 + 'm,
    double: impl Fn(f64, f64) -> f64 + 'm,
    any: fn([Float; 2]) -> Option<Float>,
) -> Outcome {
    match code.element(op.operand(0))? {
        Element::F32 => code.elementwise(op, 0, move |[x, y]| {
            let result = single(f32::from_bits(x.bits() as u32), f32::from_bits(y.bits() as u32));
            Ok(Number::from_bits(result.to_bits().into()))
        }),
        Element::F64 => code.elementwise(op, 0, move |[x, y]| {
            let result = double(f64::from_bits(x.bits() as u64), f64::from_bits(y.bits() as u64));
            Ok(Number::from_bits(result.to_bits().into()))
        }),
        _ => floats(op, code, any),
    }
}

/// The operand that is not chosen may be poison.
fn select<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([condition, first, second], result) = (code.operands(), op.result_at(0));
    if condition.is_number() && !first.is_number() {
        return code.compute(move |machine| Ok(machine.get(if machine.truth(condition)? { first } else { second })));
    }
    code.map([0, 1, 2].map(|index| op.operand(index)), result, |[condition, first, second]| {
        Ok(match condition.bits() {
            _ if condition.is_poison() => condition,
            0 => second,
            _ => first,
        })
    })
}

pub(crate) fn compare_integers<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, predicate: CmpIPredicate) -> Outcome {
    let width = code.element(op.operand(0))?.width();
    // With the sign bits flipped, signed numbers are in the order of their bits.
    let sign = u128::from(!predicate.is_unsigned()) << (width - 1);
    code.elementwise(op, 0, move |[x, y]| Ok(predicate.holds_for((x.bits() ^ sign).cmp(&(y.bits() ^ sign))).into()))
}

fn compare_floats<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (predicate, element) = (op.try_cast::<CmpFOp>()?.predicate(), code.element(op.operand(0))?);
    code.elementwise(op, 0, move |[x, y]| Ok(predicate.holds_for(element.float(x).compare(&element.float(y))).into()))
}
