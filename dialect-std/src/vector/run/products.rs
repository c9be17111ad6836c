//! The ops that combine elements, which they do in row-major order.

use mlirs_core::affine::AffineExprKind;
use mlirs_core::numeric::{Float, Rounding};
use mlirs_core::{Context, OpRef, Operation};
use mlirs_interpreter::{Compiler, Element, Machine, Number, Outcome, Slot, Tensor, View, demand, fault, semantics};

use super::{is_selected, mask_around, operand, shape_of};
use crate::arith::AtomicRMWKind as Kind;
use crate::arith::run::Combiner;
use crate::vector::*;

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        ReductionOp => reduce;
        MultiDimReductionOp => reduce_axes;
        ContractionOp => contract;
        OuterProductOp => outer_product;
        ScanOp => scan;
    }
}

fn combiner(kind: CombiningKind, element: Element) -> Combiner {
    let kind = match kind {
        CombiningKind::Add if element.is_integer() => Kind::AddI,
        CombiningKind::Mul if element.is_integer() => Kind::MulI,
        CombiningKind::Add => Kind::AddF,
        CombiningKind::Mul => Kind::MulF,
        CombiningKind::MinUI => Kind::MinU,
        CombiningKind::MinSI => Kind::MinS,
        CombiningKind::MaxUI => Kind::MaxU,
        CombiningKind::MaxSI => Kind::MaxS,
        CombiningKind::MinNumF => Kind::MinNumF,
        CombiningKind::MaxNumF => Kind::MaxNumF,
        CombiningKind::MinimumF => Kind::MinimumF,
        CombiningKind::MaximumF => Kind::MaximumF,
        CombiningKind::And => Kind::AndI,
        CombiningKind::Or => Kind::OrI,
        CombiningKind::Xor => Kind::XOrI,
    };
    Combiner::new(kind, element)
}

/// What a reduction of no element gives.
fn neutral(kind: CombiningKind, element: Element) -> Number {
    let ones = u128::MAX >> (128 - element.width());
    let (bits, value) = match kind {
        CombiningKind::Mul => (1, 1.0),
        CombiningKind::And | CombiningKind::MinUI => (ones, 0.0),
        CombiningKind::MinSI => (ones >> 1, 0.0),
        CombiningKind::MaxSI => (ones ^ ones >> 1, 0.0),
        CombiningKind::MinNumF | CombiningKind::MaxNumF => (0, f64::NAN),
        CombiningKind::MinimumF => (0, f64::INFINITY),
        CombiningKind::MaximumF => (0, f64::NEG_INFINITY),
        _ => (0, 0.0),
    };
    if let Element::Float(kind) = element { Float::from_f64(kind, value).into() } else { Number::from_bits(bits) }
}

fn reduce<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [vector], mask) = (op.try_cast::<ReductionOp>()?, code.operands(), mask_around(op, code));
    let (element, start) = (code.element(view.vector())?, view.acc().map(|acc| code.slot(acc)));
    let (combiner, neutral) = (combiner(view.kind(), element), neutral(view.kind(), element));
    code.compute(move |machine| {
        let mut total = start.map(|start| machine.number(start));
        for (position, next) in machine.partial_tensor(vector)?.numbers().enumerate() {
            if is_selected(machine, mask, position)? {
                total = Some(total.map_or(next, |total| combiner.combine(total, next)));
            }
        }
        Ok(total.unwrap_or(neutral))
    })
}

/// Combines each of `terms` that `mask` selects with the element of `totals` at its place in `places`.
fn accumulate(
    machine: &Machine<'_>,
    (mut totals, places): (Tensor, &View),
    (combiner, mask): (Combiner, Option<Slot>),
    terms: impl Iterator<Item = Number>,
) -> Outcome<Tensor> {
    for (position, (place, term)) in places.positions().zip(terms).enumerate() {
        if is_selected(machine, mask, position)? {
            totals.set(machine.memory(), place, combiner.combine(totals.get(place), term))?;
        }
    }
    Ok(totals)
}

/// The view, with an axis for each of `loops`, of a vector whose own axes are the loops `axes`.
fn along(loops: &[usize], axes: &[usize]) -> View {
    let (mut view, shape) = (View::repeating(loops), Vec::from_iter(axes.iter().map(|&axis| loops[axis])));
    axes.iter().zip(View::dense(&shape).axes).for_each(|(&axis, own)| view.axes[axis] = own);
    view
}

fn reduce_axes<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [source]) = (op.try_cast::<MultiDimReductionOp>()?, code.operands());
    let (shape, acc) = (shape_of(view.source()), operand(code, view.acc())?);
    let kept: Vec<_> = (0..shape.len()).filter(|&axis| !view.reduction_dims().contains(&(axis as i64))).collect();
    let (places, how) =
        (along(&shape, &kept), (combiner(view.kind(), code.element(view.acc())?), mask_around(op, code)));
    code.compute(move |machine| {
        accumulate(machine, (acc(machine)?, &places), how, machine.partial_tensor(source)?.numbers())
    })
}

fn contract<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [lhs, rhs]) = (op.try_cast::<ContractionOp>()?, code.operands());
    let axes_of = |index: usize| -> Vec<usize> {
        let results = view.indexing_maps()[index].as_affine_map().into_iter().flat_map(|map| map.results());
        results
            .filter_map(|expr| if let AffineExprKind::Dim(axis) = expr.kind() { Some(axis as usize) } else { None })
            .collect()
    };
    let mut loops = vec![1; view.iterator_types().len()];
    for index in [1, 0] {
        axes_of(index).into_iter().zip(shape_of(op.operand(index))).for_each(|(axis, size)| loops[axis] = size);
    }
    let [left, right, places] = [0, 1, 2].map(|index| along(&loops, &axes_of(index)));
    let (from, to, acc) = (code.element(view.lhs())?, code.element(view.acc())?, operand(code, view.acc())?);
    demand!(from.is_integer() == to.is_integer(), "cannot be run from {from} to {to}");
    let (times, how) = (combiner(CombiningKind::Mul, to), (combiner(view.kind(), to), mask_around(op, code)));
    code.compute(move |machine| {
        let (lhs, rhs) = (machine.partial_tensor(lhs)?, machine.partial_tensor(rhs)?);
        let product =
            |(left, right)| times.combine(promoted(lhs.get(left), from, to), promoted(rhs.get(right), from, to));
        accumulate(machine, (acc(machine)?, &places), how, left.positions().zip(right.positions()).map(product))
    })
}

/// An integer keeps its sign.
fn promoted(number: Number, from: Element, to: Element) -> Number {
    match to {
        _ if from == to || number.is_poison() => number,
        Element::Float(kind) => {
            from.float(number).convert(kind, Rounding::NearestEven).map_or(Number::UNSET, Number::from)
        }
        _ => to.wrap(&Element::Integer(from.width()).integer(number)),
    }
}

fn outer_product<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [lhs], mask) = (op.try_cast::<OuterProductOp>()?, code.operands(), mask_around(op, code));
    let (rhs, acc) = (operand(code, view.rhs())?, view.acc().map(|acc| code.slot(acc)));
    let (element, shape) = (code.element(view.result())?, shape_of(view.result()));
    let (times, combiner) = (combiner(CombiningKind::Mul, element), combiner(view.kind(), element));
    // MLIR promises a fused multiply and add.
    let is_fused = view.kind() == CombiningKind::Add && !element.is_integer();
    code.compute(move |machine| {
        let (lhs, rhs) = (machine.partial_tensor(lhs)?, rhs(machine)?);
        machine.memory().generate(element, &shape, |position| {
            let (left, right) = (lhs.get(position / rhs.len()), rhs.get(position % rhs.len()));
            let Some(acc) = acc else { return Ok(times.combine(left, right)) };
            let total = machine.partial_tensor(acc)?.get(position);
            if !is_selected(machine, mask, position)? {
                return Ok(total);
            }
            if !is_fused || [left, right, total].iter().any(|number| number.is_poison()) {
                return Ok(combiner.combine(total, times.combine(left, right)));
            }
            let [left, right, total] = [left, right, total].map(|number| element.float(number));
            left.fma(&right, &total).map(Number::from).ok_or_else(|| fault!("gives what its type cannot hold"))
        })
    })
}

/// An inclusive scan does not look at the initial value.
fn scan<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [source, initial], results) = (op.try_cast::<ScanOp>()?, code.operands(), code.slots(op.results()));
    let (combiner, is_inclusive) = (combiner(view.kind(), code.element(view.source())?), view.inclusive());
    let mut rows = View::dense(&shape_of(view.source()));
    let axis = usize::try_from(view.reduction_dim()).map_err(|_| fault!("has no axis {}", view.reduction_dim()))?;
    let along = rows.axes.remove(axis);
    code.step(move |machine| {
        let (source, mut totals) = (machine.partial_tensor(source)?, machine.partial_tensor(initial)?.clone());
        let (mut running, stride) = (source.clone(), along.stride as usize);
        for (row, start) in rows.positions().enumerate() {
            let mut total = if is_inclusive { source.get(start) } else { totals.get(row) };
            running.set(machine.memory(), start, total)?;
            for place in (1..along.size).map(|index| start + index * stride) {
                total = combiner.combine(total, source.get(if is_inclusive { place } else { place - stride }));
                running.set(machine.memory(), place, total)?;
            }
            totals.set(machine.memory(), row, total)?;
        }
        results.iter().zip([running, totals]).for_each(|(&result, vector)| machine.set(result, vector));
        Ok(())
    })
}
