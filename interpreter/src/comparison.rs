//! Running two programs on the same inputs, and finding where they part.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use mlirs_core::{Diagnostic, Diagnostics, OpRef, Operation, Region, Value};

use crate::{Element, Event, Interpreter, Number, Output, Outputs, Tensor};

/// How the outputs of two programs differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// What the first program computed.
    pub outputs: Outputs,
    /// The largest difference in each output that has any.
    pub differences: Vec<Difference>,
    /// If one is past the tolerance, an error at the first op of the second program at which they part.
    pub parting: Option<Diagnostic>,
}

/// The largest difference between two tensors.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// Which output has it.
    pub output: Output,
    /// The indices of the element.
    pub indices: Vec<i64>,
    /// Its value in each program.
    pub values: [String; 2],
    /// The distance between the two: infinite if just one is NaN, and 0 between zeros of different signs.
    pub distance: f64,
    /// How many elements differ at all.
    pub count: usize,
}

/// Runs both on `inputs`. Elements count as equal if they are at most `tolerance` apart; with 0, zeros must also have
/// the same sign. NaNs are equal. It fails if either run does, or if the outputs differ in number or in type.
pub fn compare<'m>(
    [first, second]: [&mut Interpreter<'m>; 2],
    inputs: &[Tensor],
    tolerance: f64,
) -> Result<Comparison, Diagnostics> {
    let (outputs, others) = (first.run(inputs)?, second.run(inputs)?);
    let [types, other_types] = [&outputs, &others].map(|outputs| {
        outputs.iter().map(|(name, tensor)| format!("{name}: {}", tensor.type_text())).collect::<Vec<_>>().join(", ")
    });
    if types != other_types {
        let error = second.function().emit_error(format_args!("this program gives ({other_types})"));
        return Err(error.with_related(first.function().emit_error(format_args!("the other gives ({types})"))).into());
    }
    let pairs = outputs.iter().zip(others.iter());
    let differences: Vec<_> = pairs.filter_map(|((output, own), (_, other))| largest(output, own, other)).collect();
    let parting = match differences.iter().find(|difference| tolerance == 0.0 || difference.distance > tolerance) {
        Some(difference) => Some(parting([first, second], inputs, difference, tolerance)?),
        None => None,
    };
    Ok(Comparison { outputs, differences, parting })
}

/// `None` if they are the same.
fn distance(element: Element, first: Number, second: Number) -> Option<f64> {
    if first == second {
        return None;
    }
    if element.is_integer() {
        let apart = &element.integer(first) - &element.integer(second);
        return Some(apart.to_i128().map_or(f64::INFINITY, |apart| (apart as f64).abs()));
    }
    let parts = element.parts(first).into_iter().zip(element.parts(second));
    let differing =
        parts.filter(|(first, second)| first.bits() != second.bits() && !(first.is_nan() && second.is_nan()));
    let apart = differing.map(|(first, second)| (first.to_f64() - second.to_f64()).abs());
    apart.map(|apart| if apart.is_nan() { f64::INFINITY } else { apart }).reduce(f64::hypot)
}

fn is_close(element: Element, first: Number, second: Number, tolerance: f64) -> bool {
    distance(element, first, second).is_none_or(|distance| tolerance > 0.0 && distance <= tolerance)
}

fn largest(output: Output, first: &Tensor, second: &Tensor) -> Option<Difference> {
    let element = first.element();
    let distances = (0..first.len()).filter_map(|at| Some((at, distance(element, first.get(at), second.get(at))?)));
    let (position, distance) = distances.clone().reduce(|most, next| if next.1 > most.1 { next } else { most })?;
    let values = [first, second].map(|tensor| element.show(tensor.get(position)));
    Some(Difference { output, indices: first.view().indices(position), values, distance, count: distances.count() })
}

/// Runs both again, and watches how the output that differs comes about.
fn parting<'m>(
    programs: [&mut Interpreter<'m>; 2],
    inputs: &[Tensor],
    difference: &Difference,
    tolerance: f64,
) -> Result<Diagnostic, Diagnostics> {
    let Difference { output, indices, values: [first, second], distance, .. } = difference;
    let ([first_end, second_end], function) = (programs.each_ref().map(|it| it.last_op()), programs[1].function());
    let (place, other) = match *output {
        Output::Argument(position) => first_other_store(programs, inputs, position, indices, tolerance)?,
        Output::Result(position) => {
            let returned = second_end.operands().get(position);
            (first_other_value(programs, inputs, returned, tolerance)?, None)
        }
    };
    let place = place.unwrap_or(if other.is_some() { function } else { second_end });
    let error = place.emit_error(format_args!(
        "the programs part at this '{}': {output}{indices:?} comes to {second}, not {first}, which is off by {distance}",
        place.name()
    ));
    Ok(error.with_related(match other {
        Some(store) => store.emit_error("the other program writes that element here"),
        None => first_end.emit_error("the other program ends here"),
    }))
}

/// What `note` collects while `program` runs.
fn recorded<'m, T: Default + 'm>(
    program: &mut Interpreter<'m>,
    inputs: &[Tensor],
    note: impl Fn(&mut T, Event<'_, 'm>) + 'm,
) -> Result<T, Diagnostics> {
    let record = Rc::new(RefCell::new(T::default()));
    let shared = record.clone();
    let observer = program.hooks.observer.replace(Box::new(move |event| {
        note(&mut shared.borrow_mut(), event);
        Ok(())
    }));
    let printer = program.hooks.printer.take();
    let outcome = program.run(inputs);
    (program.hooks.observer, program.hooks.printer) = (observer, printer);
    outcome.map(|_| record.take())
}

/// The ops of the second program and of the first that are the first to give one element of an argument different
/// values.
fn first_other_store<'m>(
    [first, second]: [&mut Interpreter<'m>; 2],
    inputs: &[Tensor],
    position: usize,
    indices: &[i64],
    tolerance: f64,
) -> Result<(Option<OpRef<'m>>, Option<OpRef<'m>>), Diagnostics> {
    let element = Element::of(first.argument_types()[position]).unwrap_or(Element::INDEX);
    let changes = |program| {
        let indices = indices.to_vec();
        recorded(program, inputs, move |changes: &mut Vec<(OpRef<'m>, Number)>, event| {
            let number = event.argument(position).and_then(|memref| memref.of_numbers().peek(&indices));
            let is_new = |number: &Number| changes.last().is_none_or(|(_, last)| last != number);
            changes.extend(number.filter(is_new).map(|number| (event.op(), number)));
        })
    };
    let (first, second) = (changes(first)?, changes(second)?);
    let common = first.iter().zip(&second).take_while(|(a, b)| is_close(element, a.1, b.1, tolerance)).count();
    Ok((second.get(common).map(|change| change.0), first.get(common).map(|change| change.0)))
}

/// The earliest op of the second program whose value the first never has, and from which only such ops lead to
/// `returned`. Values that a pass has added are thus not blamed, as long as they lead back to a common one.
fn first_other_value<'m>(
    [first, second]: [&mut Interpreter<'m>; 2],
    inputs: &[Tensor],
    returned: Option<Value<'m>>,
    tolerance: f64,
) -> Result<Option<OpRef<'m>>, Diagnostics> {
    let values = |program: &mut Interpreter<'m>| {
        let function = Some(program.function());
        recorded(program, inputs, move |values: &mut HashMap<Value<'m>, Tensor>, event| {
            let results = event.op().results().iter().filter(|_| event.op().parent_op() == function);
            values.extend(results.filter_map(|result| Some((result, event.result(result.position())?))));
        })
    };
    let (known, own) = (values(first)?, values(second)?);
    let mut by_type = HashMap::<_, Vec<_>>::new();
    known.values().for_each(|tensor| by_type.entry(tensor.type_text()).or_default().push(tensor));
    let is_common = |tensor: &Tensor| {
        let close = |(first, second)| is_close(tensor.element(), first, second, tolerance);
        let mut alike = by_type.get(&tensor.type_text()).into_iter().flatten();
        alike.any(|other| tensor.numbers().zip(other.numbers()).all(close))
    };
    let (mut pending, mut suspects) = (Vec::from_iter(returned), HashSet::new());
    while let Some(value) = pending.pop() {
        let differs = Some(value) == returned || own.get(&value).is_some_and(|tensor| !is_common(tensor));
        if let Some(op) = value.defining_op().filter(|&op| differs && suspects.insert(op)) {
            pending.extend(op.walk().flat_map(|inner| inner.operands()));
        }
    }
    // Constants stand at the top of a file, however late they are used.
    let mut ops = second.function().region_at(0).ops().filter(|op| suspects.contains(op));
    Ok(ops.clone().find(|op| !op.definition().is_constant()).or_else(|| ops.next()))
}
