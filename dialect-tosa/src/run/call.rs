//! What every kernel is given: operands whose shapes have been checked, and the shape of its result.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use hashbrown::HashMap;
use mlirs_core::definition::AttributeConstraint;
use mlirs_core::{DYNAMIC, OpRef, Operation, Type, ValueId, ValueShapeRange};
use mlirs_interpreter::{Compiler, Element, Fault, Lane, Machine, Memory, Outcome, Sizes, Slot, Tensor, demand, fault};
use rayon::prelude::*;

use crate::inference::{Evidence, Precision, infer_and_compare};
use crate::types::shape_rank;
use crate::validate::check_meaning;
use crate::{NanPropagationMode, PowOp, ScatterOp, sizes};

/// About this many elements are worth handing to another thread.
pub(super) const TASK: usize = 1 << 14;

/// Fills a row, given its number and as much spare room.
type RowMaker<'a, T> = &'a (dyn Fn(usize, &mut [T], &mut [T]) -> Outcome + Sync);

/// One run of an op.
pub(super) struct Call<'a> {
    pub(super) op: OpRef<'a>,
    pub(super) memory: &'a Memory,
    pub(super) inputs: Vec<&'a Tensor>,
    /// Those of the first result.
    pub(super) element: Element,
    pub(super) shape: Sizes,
    /// A broken rule in spite of which the kernel has given a result.
    pub(super) objection: &'a OnceLock<Fault>,
}

pub(super) fn operator<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    kernel: fn(&Call<'_>) -> Outcome<Tensor>,
) -> Outcome {
    with_results(op, code, move |call| kernel(call).map(|result| vec![result]))
}

pub(super) fn with_results<'m>(
    op: OpRef<'m>,
    code: &mut Compiler<'m, '_>,
    kernel: impl Fn(&Call<'_>) -> Outcome<Vec<Tensor>> + 'm,
) -> Outcome {
    // The kernels of these check the same rules, in a way that a lenient run can forgive.
    if !op.is::<PowOp>() && !op.is::<ScatterOp>() {
        check_meaning(op)?;
    }
    let (operands, results, element) =
        (code.slots(op.operands()), code.slots(op.results()), code.element(op.result_at(0))?);
    for value in op.operands().iter().chain(op.results()) {
        let element = code.element(value)?;
        let fits = element.width() <= 64 && !matches!(element, Element::Unsigned(64) | Element::Complex(_));
        demand!(fits, "cannot be run on {element}");
    }
    code.step(move |machine| {
        let inputs = tensors(machine, &operands)?;
        let shape = Actual::of(op, &inputs).result_shape(op)?;
        let objection = OnceLock::new();
        let outputs = kernel(&Call { op, memory: machine.memory(), inputs, element, shape, objection: &objection })?;
        objection.into_inner().map_or(Ok(()), |fault| machine.forgive(op, fault))?;
        for ((output, &slot), ty) in outputs.into_iter().zip(&results).zip(op.results().types()) {
            output.check_sizes(ty)?;
            machine.set(slot, output.bitcast(element)?);
        }
        Ok(())
    })
}

pub(super) fn tensors<'a>(machine: &'a Machine<'_>, slots: &[Slot]) -> Outcome<Vec<&'a Tensor>> {
    slots.iter().map(|&slot| machine.tensor(slot)).collect()
}

/// The types and the shape values that the operands have in this run, for the op's own rule of inference.
pub(super) struct Actual {
    types: Vec<Type>,
    shapes: HashMap<ValueId, sizes::Sizes>,
}

impl Actual {
    pub(super) fn of(op: OpRef<'_>, inputs: &[&Tensor]) -> Self {
        let (mut types, mut shapes) = (Vec::new(), HashMap::new());
        for (operand, input) in op.operands().iter().zip(inputs) {
            let (ty, sizes) = (operand.ty(), input.shape().iter().map(|&size| size as i64));
            if shape_rank(ty).is_some() {
                shapes.insert(operand.id(), integers(input).into());
            }
            let is_known = ty.has_static_shape() || !ty.is_shaped();
            types.push(if is_known { ty } else { ty.with_shape(Some(&sizes.collect::<Vec<_>>())) });
        }
        Self { types, shapes }
    }

    pub(super) fn evidence<'a>(&'a self, op: OpRef<'a>) -> Evidence<'a> {
        let operands = ValueShapeRange::from(op.operands()).with_types(&self.types);
        Evidence { operands, computed: Some(&self.shapes), ..Evidence::of(op, Precision::Exact) }
    }

    fn result_shape(&self, op: OpRef<'_>) -> Outcome<Sizes> {
        let inferred = infer_and_compare(op, &self.evidence(op)).map_err(|error| Fault::new(error.message()))?;
        let shape = inferred.first().and_then(|result| result.shape()).filter(|shape| !shape.contains(&DYNAMIC));
        let shape = shape.ok_or_else(|| fault!("has operands that give its result no shape"))?;
        Ok(shape.iter().map(|&size| size as usize).collect())
    }
}

/// The elements of a short tensor of integers.
pub(super) fn integers(tensor: &Tensor) -> Vec<i64> {
    let mut values = vec![0; tensor.len()];
    tensor.element().decode(tensor.bytes(), &mut values);
    values
}

/// The values of an integer type.
pub(super) fn range(element: Element) -> RangeInclusive<i64> {
    let shift = 64 - element.width().min(64);
    match element {
        Element::Unsigned(_) => 0..=(u64::MAX >> shift.max(1)) as i64,
        _ => i64::MIN >> shift..=i64::MAX >> shift,
    }
}

impl<'a> Call<'a> {
    pub(super) fn attribute<C: AttributeConstraint>(&self, name: &str) -> Outcome<C::Value<'a>> {
        self.op.attributes().require::<C>(name).map_err(|error| Fault::new(error.message()))
    }

    /// The numbers of an array attribute, or of the shape operand that takes its place. None if it has neither.
    pub(super) fn numbers(&self, name: &str) -> Vec<i64> {
        let operand = self.op.definition().operands().iter().position(|declared| declared.name() == name);
        let attribute =
            || self.op.attribute(name).and_then(|numbers| numbers.as_i64_array()).unwrap_or_default().to_vec();
        operand.map_or_else(attribute, |operand| integers(self.inputs[operand]))
    }

    pub(super) fn is_on(&self, flag: &str) -> bool {
        self.op.attribute(flag).and_then(|flag| flag.as_bool()) == Some(true)
    }

    pub(super) fn ignores_nan(&self) -> bool {
        self.op.attributes().read::<NanPropagationMode>("nan_mode") == Some(NanPropagationMode::Ignore)
    }

    /// Whether the first operand holds integers.
    pub(super) fn is_integer(&self) -> bool {
        self.inputs[0].element().is_integer()
    }

    pub(super) fn axis(&self) -> Outcome<usize> {
        let axis = self.op.attribute("axis").and_then(|axis| usize::try_from(axis.as_i64()?).ok());
        axis.filter(|&axis| axis < self.inputs[0].shape().len()).ok_or_else(|| fault!("has no such axis"))
    }

    /// The one element of an operand.
    pub(super) fn scalar<T: Lane>(&self, operand: usize) -> Outcome<T> {
        let (tensor, mut value) = (self.inputs[operand], [T::default()]);
        demand!(tensor.len() == 1, "needs one element in operand #{operand}, but got {}", tensor.type_text());
        tensor.element().decode(tensor.bytes(), &mut value);
        Ok(value[0])
    }

    /// The value of a zero point, which is 0 for all but 8-bit integers.
    pub(super) fn zero_point(&self, operand: usize) -> Outcome<i64> {
        let (element, name) = (self.inputs[operand].element(), self.op.definition().operands()[operand].name());
        let (value, may_shift) = (self.scalar::<f64>(operand)?, element.is_integer() && element.width() == 8);
        demand!(value == 0.0 || may_shift, "requires {name} to be 0 for {element}, but got {value}");
        Ok(value as i64)
    }

    /// The result, in rows as long as its last axis.
    pub(super) fn by_rows<T: Lane>(&self, make: RowMaker<'_, T>) -> Outcome<Tensor> {
        let (element, mut result) = (self.element, self.memory.tensor(self.element, &self.shape)?);
        let length = self.shape.last().copied().unwrap_or(1).max(1);
        let (rows, bytes) = ((TASK / 4).div_ceil(length), length * element.size());
        let failure =
            result.bytes_mut(self.memory)?.par_chunks_mut(rows * bytes).enumerate().find_map_first(|(task, part)| {
                let (mut row, mut spare) = (vec![T::default(); length], vec![T::default(); length]);
                part.chunks_mut(bytes).zip(task * rows..).find_map(|(bytes, number)| {
                    make(number, &mut row, &mut spare).map(|()| element.encode(&row, bytes)).err()
                })
            });
        failure.map_or(Ok(result), Err)
    }
}

/// Fills `row` with the elements of the row of `tensor` that has this number.
#[inline]
pub(super) fn read_row<T: Lane>(tensor: &Tensor, number: usize, row: &mut [T]) {
    tensor.element().decode(&tensor.bytes()[number * row.len() * tensor.element().size()..], row);
}
