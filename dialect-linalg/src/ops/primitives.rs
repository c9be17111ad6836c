//! The structured ops whose loops follow from the ranks of their operands: `map`, `reduce`, `transpose`, `broadcast`.

use std::fmt;

use mlirs_core::constraints::{DenseI64ArrayAttr, TENSOR};
use mlirs_core::{OpRef, Operation, Region, Result, Traits, TypeConstraint, Value, ensure};

use super::generic::name_elements;
use super::{are_distinct_axes, shape_of};
use crate::attributes::SortedAttr;
use crate::body::Payload;
use crate::structured::{EFFECTS, Loops, ON_TENSORS, Structure};
use crate::syntax::primitive;
use crate::{Rule, verify};

const RANKED: TypeConstraint =
    TypeConstraint::new("memref of any type values or ranked tensor of any type values", |ty| {
        !ty.is_vector() && ty.rank().is_some()
    });

mlirs_core::ops! {
    pub(crate) static PRIMITIVE_OPS;

    {
        /// Runs `mapper` on the elements at each place of operands that have one shape.
        MapOp "linalg.map";
    } {
        operands { inputs[*]: RANKED, init: RANKED }
        results { result[*]: TENSOR }
        regions { mapper: OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .implicit_terminator("linalg.yield")
        .syntax(primitive(Rule::map))
        .result_names(|op, name| name_result(op, "mapped", name))
        .argument_names(|op, name| name_elements(op, "init", name))
        .checks(&[verify_map])
        .region_verifier(verify::structured)
        .interfaces(&[&Structure(Loops::Pointwise, Payload::Written), &EFFECTS, &ON_TENSORS])
    }

    {
        /// Combines the elements of each input along `dimensions`, starting from its init.
        ReduceOp "linalg.reduce";
    } {
        operands { inputs[*]: RANKED, inits[*]: RANKED }
        results { result_tensors[*]: TENSOR }
        attributes { dimensions: SortedAttr }
        regions { combiner: OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS, Traits::SAME_VARIADIC_SIZES])
        .implicit_terminator("linalg.yield")
        .syntax(primitive(Rule::reduce))
        .result_names(|op, name| name_result(op, "reduced", name))
        .argument_names(|op, name| name_elements(op, "init", name))
        .checks(&[verify_reduce])
        .region_verifier(verify::structured)
        .interfaces(&[&Structure(Loops::Reduce, Payload::Written), &EFFECTS, &ON_TENSORS])
    }

    {
        /// The input with its dimensions in the order of `permutation`.
        TransposeOp "linalg.transpose";
    } {
        operands { input: RANKED, init: RANKED }
        results { result[*]: TENSOR }
        attributes { permutation: DenseI64ArrayAttr }
        regions { body "region": OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .implicit_terminator("linalg.yield")
        .syntax(primitive(Rule::transpose))
        .result_names(|op, name| name_result(op, "transposed", name))
        .checks(&[verify_transpose])
        .region_verifier(verify::structured)
        .interfaces(&[&Structure(Loops::Transpose, Payload::Input), &EFFECTS, &ON_TENSORS])
    }

    {
        /// The input, repeated along the new `dimensions`.
        BroadcastOp "linalg.broadcast";
    } {
        operands { input: RANKED, init: RANKED }
        results { result[*]: TENSOR }
        attributes { dimensions: DenseI64ArrayAttr }
        regions { body "region": OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .implicit_terminator("linalg.yield")
        .syntax(primitive(Rule::broadcast))
        .result_names(|op, name| name_result(op, "broadcasted", name))
        .checks(&[verify_broadcast])
        .region_verifier(verify::structured)
        .interfaces(&[&Structure(Loops::Broadcast, Payload::Input), &EFFECTS, &ON_TENSORS])
    }
}

fn name_result<'m>(op: OpRef<'m>, word: &str, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    op.results().first().into_iter().for_each(|result| name(result, format_args!("{word}")));
}

fn listed(sizes: &[i64]) -> String {
    sizes.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

/// The dimensions of `shape`, with their sizes, but for those in `left_out`, which it has.
fn without(shape: &[i64], left_out: &[i64]) -> Vec<(usize, i64)> {
    let mut kept: Vec<_> = shape.iter().copied().enumerate().map(Some).collect();
    left_out.iter().for_each(|&dimension| kept[dimension as usize] = None);
    kept.into_iter().flatten().collect()
}

fn verify_map(op: OpRef<'_>) -> Result<()> {
    let map = op.try_cast::<MapOp>()?;
    let (operands, elements) = (op.operands().len(), map.mapper().arguments());
    ensure!(
        op,
        operands == elements.len(),
        "expects number of operands to match the arity of mapper, but got: {operands} and {}",
        elements.len()
    );
    for (input, found) in map.inputs().types().zip(elements.types()) {
        let wanted = input.element_type();
        ensure!(op, found == wanted, "expected element type of input '{wanted}' to match bbArg type '{found}'");
    }
    let output = shape_of(map.init().ty());
    for input in map.inputs().types().map(shape_of) {
        ensure!(
            op,
            input == output,
            "expected shape of input ({}) to match shape of output ({})",
            listed(input),
            listed(output)
        );
    }
    Ok(())
}

fn verify_reduce(op: OpRef<'_>) -> Result<()> {
    let reduce = op.try_cast::<ReduceOp>()?;
    let count = op.operands().len();
    ensure!(op, count >= 2, "expects at least one input and one output");
    let groups = [("input", reduce.inputs()), ("output", reduce.inits())];
    for (noun, values) in groups {
        let first = shape_of(values.at(0).ty());
        if let Some(other) = values.types().position(|ty| shape_of(ty) != first) {
            return Err(op.emit_op_error(format_args!(
                "expects all {noun}s to have the same shapes. Shape at {noun}-index {other} is not equal to the shape at {noun}-index 0."
            )));
        }
    }
    let [input, init] = groups.map(|(_, values)| shape_of(values.at(0).ty()));
    let are_inside = are_distinct_axes(reduce.dimensions(), input.len());
    ensure!(op, are_inside, "dimensions for reduction should be in the range [0, {}].", input.len() as i64 - 1);
    let left: Vec<i64> = without(input, reduce.dimensions()).into_iter().map(|(_, size)| size).collect();
    let (found, wanted) = (left.len(), init.len());
    ensure!(op, found == wanted, "number of dimensions after reduction {found} doesn't match the init rank {wanted}");
    ensure!(
        op,
        left == init,
        "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
        listed(init),
        listed(&left)
    );
    let elements = reduce.combiner().arguments();
    ensure!(op, elements.len() == count, "mismatching number of operands and block arguments");
    ensure!(op, count % 2 == 0, "expects as many outputs as inputs");
    for (position, (operand, found)) in op.operands().types().zip(elements.types()).enumerate() {
        let (noun, wanted) = (groups[2 * position / count].0, operand.element_type());
        ensure!(
            op,
            found == wanted,
            "{noun} element type '{wanted}' does not match corresponding block argument type '{found}'"
        );
    }
    Ok(())
}

fn verify_transpose(op: OpRef<'_>) -> Result<()> {
    let permutation = op.try_cast::<TransposeOp>()?.permutation();
    ensure!(op, are_distinct_axes(permutation, permutation.len()), "permutation is not valid");
    let (input, init) = (shape_of(op.operand(0).ty()), shape_of(op.operand(1).ty()));
    let (rank, count) = (input.len(), permutation.len());
    ensure!(op, rank == init.len(), "input rank {rank} does not match init rank {}", init.len());
    ensure!(op, rank == count, "size of permutation {count} does not match the argument rank {rank}");
    for (position, (&found, &source)) in init.iter().zip(permutation).enumerate() {
        let wanted = input[source as usize];
        ensure!(
            op,
            found == wanted,
            "dim(result, {position}) = {found} doesn't match dim(input, permutation[{position}]) = {wanted}"
        );
    }
    Ok(())
}

fn verify_broadcast(op: OpRef<'_>) -> Result<()> {
    let added = op.try_cast::<BroadcastOp>()?.dimensions();
    let (input, init) = (shape_of(op.operand(0).ty()), shape_of(op.operand(1).ty()));
    let (from, count, to) = (input.len(), added.len(), init.len());
    ensure!(
        op,
        from + count == to,
        "input rank plus added dimensions does not match init rank. input rank: {from}, dimensions size: {count}, init rank: {to}"
    );
    for (position, dimension) in added.iter().enumerate() {
        let is_inside = (0..to as i64).contains(dimension);
        ensure!(
            op,
            is_inside,
            "dimension {position} is out of range. expected range: [0, {}], got: {dimension}",
            to - 1
        );
    }
    ensure!(op, are_distinct_axes(added, to), "adds a dimension twice");
    for (position, (&found, (dimension, wanted))) in input.iter().zip(without(init, added)).enumerate() {
        ensure!(
            op,
            found == wanted,
            "input dim {position} should match init dim {dimension}. input: {found}, init: {wanted}"
        );
    }
    Ok(())
}
