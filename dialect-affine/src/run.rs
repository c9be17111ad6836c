//! What the ops compute, for `mlirs-interpreter`. The turns of a parallel loop run one after another, in order.

use mlirs_core::affine::AffineMap;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Context, OpRef, Operation, Region, Value};
use mlirs_dialect_std::run::{Combiner, transfer};
use mlirs_interpreter::{Compiler, Datum, Machine, Number, Outcome, Slot, Turns, demand, fault, semantics};

use crate::lower::reduction::Reduction;
use crate::ops::maps::map_of;
use crate::ops::parallel::choices;
use crate::*;

/// Gives the ops of this dialect, and of those that it needs, their semantics in the modules that are read from now on.
pub fn attach(context: &mut Context) {
    mlirs_dialect_std::run::attach(context);
    semantics! { context;
        AffineApplyOp => |op, code| {
            let values = applied(code, op.try_cast::<AffineApplyOp>()?.map(), op.operands())?;
            code.copy_number(values[0])
        };
        AffineMinOp => |op, code| extreme(op, code, i64::min);
        AffineMaxOp => |op, code| extreme(op, code, i64::max);
        AffineDelinearizeIndexOp => delinearize;
        AffineLinearizeIndexOp => linearize;
        AffineLoadOp AffineVectorLoadOp => |op, code| {
            let indices = subscripts(code, AffineAccess::at(op, 0)?)?;
            code.load(op.result_at(0), op.operand(0), indices)
        };
        AffineStoreOp AffineVectorStoreOp => |op, code| {
            let indices = subscripts(code, AffineAccess::at(op, 1)?)?;
            code.store(op.operand(0), op.operand(1), indices)
        };
        AffinePrefetchOp AffineDmaWaitOp => |_, _| Ok(());
        AffineDmaStartOp => |op, code| {
            let view = op.try_cast::<AffineDmaStartOp>()?;
            let [source, target, _] = view.accesses()?;
            let source = (code.slot(source.memref), subscripts(code, source)?);
            let target = (code.slot(target.memref), subscripts(code, target)?);
            let counts = code.slots(view.counts()?);
            transfer(code, [source, target], counts)
        };
        AffineIfOp => conditional;
        AffineForOp => sequential;
        AffineParallelOp => parallel;
    }
}

fn applied<'m>(code: &mut Compiler<'m, '_>, map: &AffineMap, operands: ValueRange<'m>) -> Outcome<Vec<Slot>> {
    let inputs = code.slots(operands);
    code.apply(map, &inputs)
}

fn subscripts<'m>(code: &mut Compiler<'m, '_>, access: AffineAccess<'m>) -> Outcome<Vec<Slot>> {
    applied(code, access.map, access.indices)
}

#[inline]
fn chosen(machine: &Machine<'_>, choices: &[Slot], pick: fn(i64, i64) -> i64) -> Outcome<i64> {
    let (&first, rest) = choices.split_first().ok_or_else(|| fault!("has a map without results"))?;
    rest.iter().try_fold(machine.index(first)?, |best, &next| Ok(pick(best, machine.index(next)?)))
}

fn extreme<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>, pick: fn(i64, i64) -> i64) -> Outcome {
    let (choices, result) = (applied(code, map_of(op)?, op.operands())?, code.slot(op.result_at(0)));
    code.step(move |machine| chosen(machine, &choices, pick).map(|index| machine.set_number(result, index)))
}

/// The sizes of all but the outermost of `count` indices.
fn inner_basis<'m>(
    code: &mut Compiler<'m, '_>,
    sizes: &[i64],
    values: ValueRange<'m>,
    count: usize,
) -> Outcome<Vec<Slot>> {
    let basis = code.mixed(sizes, values)?;
    Ok(basis[usize::from(count > 0 && basis.len() == count)..].to_vec())
}

fn delinearize<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [linear], results) =
        (op.try_cast::<AffineDelinearizeIndexOp>()?, code.operands(), code.slots(op.results()));
    let basis = inner_basis(code, view.static_basis(), view.dynamic_basis(), results.len())?;
    code.step(move |machine| {
        let Some((&outermost, inner)) = results.split_first() else { return Ok(()) };
        let mut rest = machine.index(linear)?;
        for (&digit, &size) in inner.iter().zip(&basis).rev() {
            let size = machine.index(size)?;
            demand!(size > 0, "has the size {size} in its basis");
            machine.set_number(digit, rest.rem_euclid(size));
            rest = rest.div_euclid(size);
        }
        machine.set_number(outermost, rest);
        Ok(())
    })
}

fn linearize<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<AffineLinearizeIndexOp>()?;
    let digits = code.slots(view.multi_index());
    let basis = inner_basis(code, view.static_basis(), view.dynamic_basis(), digits.len())?;
    code.compute(move |machine| {
        let (digits, sizes) = (machine.indices(&digits)?, machine.indices(&basis)?);
        let (&outermost, inner) = digits.split_first().unwrap_or((&0, &[]));
        let linear = inner
            .iter()
            .zip(&sizes)
            .try_fold(outermost, |sum, (&digit, &size)| sum.checked_mul(size)?.checked_add(digit));
        linear.map(Number::from).ok_or_else(|| fault!("overflows for the indices {digits:?} and the sizes {sizes:?}"))
    })
}

fn conditional<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (set, inputs) = (op.try_cast::<AffineIfOp>()?.condition(), code.slots(op.operands()));
    let tests =
        set.constraints().iter().map(|it| Ok((code.evaluate(it.expr(), set.num_dims(), &inputs)?, it.is_equality())));
    let tests = tests.collect::<Outcome<Vec<_>>>()?;
    let (then, results) = (code.body(op.region_at(0))?, code.slots(op.results()));
    let otherwise =
        Some(op.region_at(1)).filter(|region| !region.is_empty()).map(|region| code.body(region)).transpose()?;
    code.step(move |machine| {
        let mut holds = true;
        for &(value, is_equality) in &tests {
            let value = machine.index(value)?;
            holds &= value == 0 || (value > 0 && !is_equality);
        }
        let body = if holds { Some(&then) } else { otherwise.as_ref() };
        body.map_or(Ok(()), |body| body.run_into(machine, &results))
    })
}

fn sequential<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<AffineForOp>()?;
    let lower = applied(code, view.lower_bound_map(), view.lower_bound_operands())?;
    let upper = applied(code, view.upper_bound_map(), view.upper_bound_operands())?;
    let (inits, results, step) = (code.last_uses(view.inits()), code.slots(op.results()), view.step());
    let body = code.body(view.region())?;
    code.step(move |machine| {
        let turns = Turns::between(chosen(machine, &lower, i64::max)?, chosen(machine, &upper, i64::min)?, step)?;
        turns.run(op, &body, [&inits, &results], machine)
    })
}

fn parallel<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<AffineParallelOp>()?;
    view.verify_meaningful()?;
    let mut bounds = |map: &AffineMap, groups, operands| {
        let mut slots = applied(code, map, operands)?.into_iter();
        Outcome::Ok(
            choices(map, groups).map(|group| slots.by_ref().take(group.len()).collect()).collect::<Vec<Vec<_>>>(),
        )
    };
    let lower = bounds(view.lower_bounds_map(), view.lower_bounds_groups(), view.lower_bounds_operands())?;
    let upper = bounds(view.upper_bounds_map(), view.upper_bounds_groups(), view.upper_bounds_operands())?;
    let reduction = |(result, kind): (Value<'m>, _)| {
        let neutral = Reduction::new(kind, result.ty()).map_err(|reason| fault!("cannot be run: {reason}"))?.neutral;
        let element = code.element(result)?;
        let start = element.read(&neutral).map(Datum::from);
        let start = start.map_or_else(|| code.memory().constant(&neutral, element).map(Datum::from), Ok)?;
        Ok((code.slot(result), start, Combiner::new(kind, element)))
    };
    let reductions = op.results().iter().zip(view.reduction_kinds()).map(reduction).collect::<Outcome<Vec<_>>>()?;
    let body = code.body(view.region())?;
    code.step(move |machine| {
        let turns = |((lower, upper), step): ((&Vec<_>, &Vec<_>), _)| {
            Turns::between(chosen(machine, lower, i64::max)?, chosen(machine, upper, i64::min)?, step)
        };
        let nest = lower.iter().zip(&upper).zip(view.step_values()).map(turns).collect::<Outcome<Vec<_>>>()?;
        reductions.iter().for_each(|(total, start, _)| machine.set(*total, start.clone()));
        Turns::for_each_point(&nest, op, body.arguments(), machine, |machine| {
            let mut pairs = body.run(machine)?.iter().zip(&reductions);
            pairs.try_for_each(|(&next, &(total, _, combiner))| accumulate(machine, combiner, total, next))
        })
    })
}

fn accumulate(machine: &mut Machine<'_>, combiner: Combiner, total: Slot, next: Slot) -> Outcome {
    if total.is_number() {
        machine.set_number(total, combiner.combine(machine.number(total), machine.number(next)));
        return Ok(());
    }
    let (old, next) = (machine.partial_tensor(total)?, machine.partial_tensor(next)?);
    let new =
        machine.memory().generate(old.element(), old.shape(), |at| Ok(combiner.combine(old.get(at), next.get(at))))?;
    machine.set(total, new);
    Ok(())
}
