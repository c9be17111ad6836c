//! What the ops do. The turns of a parallel loop run one after another, in order.

use mlirs_core::{Context, OpRef, Operation, Region};
use mlirs_interpreter::{Compiler, Datum, Element, Fault, Machine, Outcome, Slot, Turns, demand, fault, semantics};

use super::*;

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        IfOp => |op, code| {
            let [condition] = code.operands();
            choose(op, code, move |machine| Ok(usize::from(!machine.truth(condition)?)))
        };
        IndexSwitchOp => |op, code| {
            let ([value], cases) = (code.operands(), op.try_cast::<IndexSwitchOp>()?.cases());
            choose(op, code, move |machine| {
                let value = machine.index(value)?;
                Ok(cases.iter().position(|&case| case == value).map_or(0, |case| case + 1))
            })
        };
        ExecuteRegionOp => |op, code| choose(op, code, |_| Ok(0));
        ForOp => counted;
        WhileOp => repeat;
        ParallelOp => parallel;
        ForallOp => for_all;
        ConditionOp ReduceOp ReduceReturnOp => |_, _| Ok(());
        InParallelOp => |op, code| {
            let insertions = code.body(op.region_at(0))?;
            code.step(move |machine| insertions.run(machine).map(drop))
        };
    }
}

/// Runs the region that `pick` gives, unless that is empty.
fn choose<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    pick: impl Fn(&Machine<'m>) -> Outcome<usize> + 'm,
) -> Outcome {
    let bodies = op.regions().map(|region| (!region.is_empty()).then(|| code.body(region)).transpose());
    let (bodies, results) = (bodies.collect::<Outcome<Vec<_>>>()?, code.slots(op.results()));
    code.step(move |machine| match bodies.get(pick(machine)?) {
        Some(Some(body)) => body.run_into(machine, &results),
        _ => Ok(()),
    })
}

fn counted<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, width) = (op.try_cast::<ForOp>()?, code.element(op.operand(0))?.width());
    demand!(width <= 64, "counts in more than 64 bits");
    let element =
        if op.attribute("unsignedCmp").is_some() { Element::Unsigned(width) } else { Element::Integer(width) };
    let (bounds, inits, results) = (code.operands::<3>(), code.last_uses(view.inits()), code.slots(op.results()));
    let body = code.body(view.body())?;
    code.step(move |machine| {
        let read = |slot| machine.number(slot).defined().map(|it| element.integer(it).to_i128().unwrap_or_default());
        let turns = Turns::of_width(width, read(bounds[0])?, read(bounds[1])?, read(bounds[2])?)?;
        turns.run(op, &body, [&inits, &results], machine)
    })
}

fn repeat<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (inits, results) = (code.last_uses(op.operands()), code.slots(op.results()));
    let (before, after) = (code.body(op.region_at(0))?, code.body(op.region_at(1))?);
    code.step(move |machine| {
        machine.assign(before.arguments(), &inits);
        let mut turn = 0u64;
        loop {
            let noted = |fault: Fault| fault.within(op, format_args!("in this loop, in turn {turn}"));
            let (&condition, values) =
                before.run(machine).map_err(noted)?.split_first().ok_or_else(|| fault!("has no condition"))?;
            if !machine.truth(condition)? {
                machine.assign(&results, values);
                return Ok(());
            }
            machine.assign(after.arguments(), values);
            after.run_into(machine, before.arguments()).map_err(noted)?;
            turn += 1;
        }
    })
}

fn nest(machine: &Machine<'_>, [lower, upper, steps]: &[Vec<Slot>; 3]) -> Outcome<Vec<Turns>> {
    let (lower, upper, steps) = (machine.indices(lower)?, machine.indices(upper)?, machine.indices(steps)?);
    lower.iter().zip(upper).zip(steps).map(|((&lower, upper), step)| Turns::between(lower, upper, step)).collect()
}

fn parallel<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<ParallelOp>()?;
    let bounds = [view.lower_bounds(), view.upper_bounds(), view.steps()].map(|values| code.slots(values));
    let (inits, totals, body) = (code.slots(view.inits()), code.slots(op.results()), code.body(view.body())?);
    let regions = view.body().ops().last().into_iter().flat_map(Operation::regions);
    let reductions = regions.map(|region| code.body(region)).collect::<Outcome<Vec<_>>>()?;
    code.step(move |machine| {
        machine.assign(&totals, &inits);
        Turns::for_each_point(&nest(machine, &bounds)?, op, body.arguments(), machine, |machine| {
            for ((&value, &total), reduction) in body.run(machine)?.iter().zip(&totals).zip(&reductions) {
                machine.assign(reduction.arguments(), &[total, value]);
                reduction.run_into(machine, &[total])?;
            }
            Ok(())
        })
    })
}

/// The terminator inserts into the arguments for the outputs, which thus gather the results.
fn for_all<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let view = op.try_cast::<ForallOp>()?;
    let bounds = [
        code.mixed(view.static_lower_bounds(), view.lower_bounds())?,
        code.mixed(view.static_upper_bounds(), view.upper_bounds())?,
        code.mixed(view.static_steps(), view.steps())?,
    ];
    let (rank, outputs, results) = (bounds[0].len(), code.last_uses(view.outputs()), code.slots(op.results()));
    view.body().arguments().iter().for_each(|argument| code.keep(argument));
    let body = code.body(view.body())?;
    code.step(move |machine| {
        let (counters, shared) = body.arguments().split_at(rank);
        machine.assign(shared, &outputs);
        Turns::for_each_point(&nest(machine, &bounds)?, op, counters, machine, |machine| body.run(machine).map(drop))?;
        machine.assign(&results, shared);
        shared.iter().for_each(|&slot| machine.set(slot, Datum::Absent));
        Ok(())
    })
}
