//! Constants, shapes, variables and control flow.

use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, Context, OpRef, Operation, Region, RegionRef, Type};
use mlirs_interpreter::{Compiler, Datum, Element, Fault, Machine, Outcome, Slot, Tensor, demand, fault, semantics};

use super::call::{Actual, integers, tensors};
use crate::inference::ShapeRule;
use crate::types::shape_rank;
use crate::*;

pub(super) fn attach(context: &mut Context) {
    semantics! { context;
        ConstOp => constant;
        ConstShapeOp => |op, code| {
            let mut sizes = sizes::from_attribute(op.try_cast::<ConstShapeOp>()?.values()).map_err(|error| Fault::new(error.message()))?.unwrap_or_default();
            // An empty shape may be written with one placeholder.
            sizes.truncate(shape_rank(op.result_at(0).ty()).unwrap_or_default());
            code.compute(move |machine| shape(machine, &sizes))
        };
        AddShapeOp SubShapeOp MulShapeOp DivCeilShapeOp DivFloorShapeOp ModShapeOp MaxShapeOp MinShapeOp
        Exp2ShapeOp Log2CeilShapeOp Log2FloorShapeOp ConcatShapeOp DimOp SliceShapeOp => computed_shape;
        AssertEqualShapeOp => assert_equal;
        VariableOp YieldOp => |_, _| Ok(());
        VariableReadOp => read_variable;
        VariableWriteOp => |op, code| {
            let (variable, [value]) = (variable(op)?, code.operands());
            code.step(move |machine| {
                let value = machine.tensor(value)?.clone();
                value.check_sizes(variable.tensor_type()?)?;
                machine.set_global(variable.as_op(), value.into());
                Ok(())
            })
        };
        IfOp => choose;
        WhileOp => repeat;
    }
}

fn constant<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (values, element) = (op.try_cast::<ConstOp>()?.values(), code.element(op.result_at(0))?);
    code.compute(move |machine| stored(machine, values, element, op.result_at(0).ty()))
}

fn stored(machine: &Machine<'_>, values: &Attribute, element: Element, ty: Type) -> Outcome<Tensor> {
    let tensor = machine.memory().constant(values, element)?;
    tensor.check_sizes(ty).map(|()| tensor)
}

fn shape(machine: &Machine<'_>, sizes: &[i64]) -> Outcome<Tensor> {
    machine.memory().tensor_of(Element::INDEX, &[sizes.len()], sizes)
}

fn computed_shape<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let Some(ShapeRule::Value(evaluate)) = op.definition().interface() else { return Err(fault!("has no rule")) };
    let operands = code.slots(op.operands());
    code.compute(move |machine| {
        let sizes = evaluate(&Actual::of(op, &tensors(machine, &operands)?).evidence(op));
        shape(machine, &sizes.map_err(|error| Fault::new(error.message()))?)
    })
}

fn assert_equal<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let ([first, second], may_broadcast) = (code.operands(), op.try_cast::<AssertEqualShapeOp>()?.allow_broadcast());
    code.step(move |machine| {
        let (first, second) = (integers(machine.tensor(first)?), integers(machine.tensor(second)?));
        let agree = first.iter().zip(&second).all(|(&x, &y)| x == y || (may_broadcast && x.min(y) == 1));
        demand!(agree, "requires equal shapes, but got {first:?} and {second:?}");
        Ok(())
    })
}

/// The declaration that `op` names, in its module or in a function around it.
fn variable(op: OpRef<'_>) -> Outcome<VariableOp<'_>> {
    let name = op.attribute("name").and_then(Attribute::as_bytes).unwrap_or_default();
    let in_module = op.nearest_symbol_table().and_then(|table| table.symbol(name)?.cast());
    let nearby = || {
        let ops = op.ancestors().flat_map(Operation::regions).flat_map(Region::ops);
        ops.filter_map(Operation::cast::<VariableOp>).find(|variable| variable.sym_name() == name)
    };
    in_module.or_else(nearby).ok_or_else(|| fault!("names a variable that has not been declared"))
}

fn read_variable<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (variable, element, ty) = (variable(op)?, code.element(op.result_at(0))?, op.result_at(0).ty());
    code.compute(move |machine| match (machine.global(variable.as_op()), variable.initial_value()) {
        (Some(Datum::Tensor(value)), _) => value.check_sizes(ty).map(|()| value.clone()),
        (_, Some(values)) => stored(machine, values, element, ty),
        _ => Err(fault!("reads a variable that has no initial value and has not been written")),
    })
}

fn holds(machine: &Machine<'_>, condition: Option<&Slot>) -> Outcome<bool> {
    let condition = machine.tensor(*condition.ok_or_else(|| fault!("has no condition"))?)?;
    demand!(condition.len() == 1, "needs a condition of one element, but got {}", condition.type_text());
    Ok(condition.get(0).bits() != 0)
}

/// Gives `to` the tensors in `from`, which must have the sizes that its types state.
fn pass<'m>(machine: &mut Machine<'m>, to: &(Vec<Slot>, Vec<Type>), from: &[Slot]) -> Outcome {
    demand!(to.0.len() <= from.len(), "passes {} values where {} are needed", from.len(), to.0.len());
    from.iter().zip(&to.1).try_for_each(|(&slot, &ty)| machine.partial_tensor(slot)?.check_sizes(ty))?;
    machine.assign(&to.0, from);
    Ok(())
}

fn typed<'m>(code: &mut Compiler<'m, '_>, values: ValueRange<'m>) -> (Vec<Slot>, Vec<Type>) {
    (code.slots(values), values.types().collect())
}

fn choose<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (operands, results) = (code.slots(op.operands()), typed(code, op.results()));
    let mut branch = |region: RegionRef<'m>| Outcome::Ok((code.body(region)?, typed(code, region.arguments())));
    let branches = [branch(op.region_at(0))?, branch(op.region_at(1))?];
    code.step(move |machine| {
        let (body, arguments) = &branches[usize::from(!holds(machine, operands.first())?)];
        pass(machine, arguments, &operands[1..])?;
        let yielded = body.run(machine)?;
        pass(machine, &results, yielded)
    })
}

fn repeat<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (inits, results) = (code.slots(op.operands()), typed(code, op.results()));
    let [tested, carried] = [0, 1].map(|region| typed(code, op.region_at(region).arguments()));
    op.region_at(0).arguments().iter().for_each(|argument| code.keep(argument));
    let (condition, body) = (code.body(op.region_at(0))?, code.body(op.region_at(1))?);
    code.step(move |machine| {
        pass(machine, &tested, &inits)?;
        let mut turn = 0u64;
        loop {
            let noted = |fault: Fault| fault.within(op, format_args!("in this loop, in turn {turn}"));
            let verdict = condition.run(machine).map_err(noted)?;
            if !holds(machine, verdict.first())? {
                return pass(machine, &results, &tested.0);
            }
            pass(machine, &carried, &tested.0)?;
            let yielded = body.run(machine).map_err(noted)?;
            pass(machine, &tested, yielded)?;
            turn += 1;
        }
    })
}
