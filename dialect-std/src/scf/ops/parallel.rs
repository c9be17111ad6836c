//! Loops whose turns may run at the same time.

use mlirs_core::constraints::{ANY, DenseI64ArrayAttr, INDEX, RANKED_TENSOR};
use mlirs_core::data::AttributeKind;
use mlirs_core::interfaces::{Bound, Counter, Loop, LoopLike};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, DYNAMIC, OpRef, Operation, Region, Result, Traits, Type, Value, Verifier, attribute_constraints, ensure,
    ops,
};

use super::{last_op, terminator};
use crate::scf::simplify;
use crate::scf::syntax::{FORALL, PARALLEL, REDUCE, Rule};
use crate::shared::Rule as Shared;
use crate::shared::shaped::{constant_integer, verify_index_list, verify_updated_type};

const MAPPINGS: [&[u8]; 7] = [b"block", b"lane", b"mask", b"memory_space", b"thread", b"warp", b"warpgroup"];

attribute_constraints! {
    /// For each dimension, a `gpu` attribute that says what runs it, and perhaps a mask.
    pub MappingAttr: "Device Mapping array attribute" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|entries| entries.iter().all(|entry| MAPPINGS.contains(&gpu_name(entry))))
    }
}

ops! {
    pub(crate) static OPS;

    {
        /// Runs its body for each point of a grid, and reduces what the turns give, starting from `inits`.
        ParallelOp "scf.parallel" .interfaces(&[&simplify::PARALLEL]);
    } {
        operands { lower_bounds[*]: INDEX, upper_bounds[*]: INDEX, steps[*]: INDEX, inits[*]: ANY }
        results { results[*]: ANY }
        regions { body "region": OneBlock }
        .traits(&[Traits::ALLOCATION_SCOPE, Traits::RECURSIVE_EFFECTS])
        .interfaces(&[&LoopLike(parallel_loop)])
        .implicit_terminator("scf.reduce")
        .syntax(PARALLEL)
        .checks(&[verify_parallel, verify_reduced_values])
        .verifier(warn_of_parallel)
    }

    {
        /// Ends a turn of an `scf.parallel`. Each value has a region that combines two of its kind.
        ReduceOp "scf.reduce";
    } {
        operands { values[*]: ANY }
        regions { reductions[*]: OneBlock }
        .traits(&[Traits::TERMINATOR, Traits::RECURSIVE_EFFECTS])
        .parents(&["scf.parallel"])
        .syntax(REDUCE)
        .region_verifier(|op, _| verify_reduce(op))
    }

    {
        /// Ends a region of an `scf.reduce` with the combined value.
        ReduceReturnOp "scf.reduce.return";
    } {
        operands { value: ANY }
        .traits(&[Traits::PURE, Traits::TERMINATOR])
        .parents(&["scf.reduce"])
        .syntax(Shared::typed_operand.syntax())
        .checks(&[verify_reduce_return])
    }

    {
        /// Runs its body for each point of a grid. Each turn fills in a part of the `outputs`, which are its results.
        ForallOp "scf.forall" .interfaces(&[&simplify::FORALL]);
    } {
        operands { lower_bounds[*]: INDEX, upper_bounds[*]: INDEX, steps[*]: INDEX, outputs[*]: RANKED_TENSOR }
        results { results[*]: ANY }
        attributes {
            static_lower_bounds "staticLowerBound": DenseI64ArrayAttr,
            static_upper_bounds "staticUpperBound": DenseI64ArrayAttr,
            static_steps "staticStep": DenseI64ArrayAttr,
            mapping[?]: MappingAttr,
        }
        regions { body "region": OneBlock }
        .traits(&[Traits::ALLOCATION_SCOPE, Traits::RECURSIVE_EFFECTS])
        .interfaces(&[&LoopLike(forall_loop)])
        .implicit_terminator("scf.forall.in_parallel")
        .syntax(FORALL)
        .checks(&[verify_forall_body, verify_mapping])
        .verifier(verify_forall_bounds)
        .region_verifier(|op, _| verify_forall_results(op))
    }

    {
        /// Ends a turn of an `scf.forall`, and holds the ops that write its part of the outputs.
        InParallelOp "scf.forall.in_parallel";
    } {
        regions { body "region": OneBlock }
        .traits(&[Traits::PURE, Traits::TERMINATOR, Traits::NO_TERMINATOR, Traits::SINGLE_BLOCK, Traits::GRAPH_REGIONS])
        .parents(&["scf.forall"])
        .syntax(Rule::in_parallel.syntax())
        .checks(&[verify_in_parallel])
    }
}

impl ParallelOp<'_> {
    /// What is wrong with it that MLIR accepts, and that its custom form cannot express.
    pub(crate) fn irregularity(self) -> Option<&'static str> {
        if [self.lower_bounds(), self.upper_bounds()].iter().any(|bounds| bounds.len() != self.steps().len()) {
            return Some("must have as many lower bounds and upper bounds as steps");
        }
        self.inits().types().ne(self.results().types()).then_some("must have initial values of its result types")
    }
}

/// Its results are reduced, not carried.
fn parallel_loop(op: OpRef<'_>) -> Option<Loop<'_>> {
    grid(op, [0, 1, 2].map(|group| op.operand_group(group).iter().map(Bound::Value).collect()))
}

fn forall_loop(op: OpRef<'_>) -> Option<Loop<'_>> {
    let forall = op.cast::<ForallOp<'_>>()?;
    let bounds = [
        mixed_bounds(forall.static_lower_bounds(), forall.lower_bounds()),
        mixed_bounds(forall.static_upper_bounds(), forall.upper_bounds()),
        mixed_bounds(forall.static_steps(), forall.steps()),
    ];
    let shared = forall.body().arguments().slice(forall.static_steps().len()..);
    Some(grid(op, bounds)?.carrying(forall.outputs(), shared, shared.slice(..0)))
}

fn mixed_bounds<'m>(numbers: &[i64], values: ValueRange<'m>) -> Vec<Bound<'m>> {
    let mut values = values.iter().map(Bound::Value);
    let bound =
        |&number| if number == DYNAMIC { values.next().unwrap_or(Bound::Other) } else { Bound::Constant(number) };
    numbers.iter().map(bound).collect()
}

fn grid<'m>(op: OpRef<'m>, [lower, upper, steps]: [Vec<Bound<'m>>; 3]) -> Option<Loop<'m>> {
    let variables = op.region_at(0).arguments();
    let counter = |(index, step)| {
        Some(Counter { variable: variables.get(index)?, lower: *lower.get(index)?, upper: *upper.get(index)?, step })
    };
    Some(Loop::new(op).counting(steps.into_iter().enumerate().map(counter).collect::<Option<Vec<_>>>()?))
}

/// The `thread` of `#gpu.thread<x>`; nothing for an attribute of another dialect.
fn gpu_name(attribute: &Attribute) -> &[u8] {
    match attribute.kind() {
        AttributeKind::Dialect(known) => known.name().strip_prefix("gpu.").unwrap_or_default().as_bytes(),
        AttributeKind::Opaque(opaque, _) if opaque.dialect() == "gpu" => {
            opaque.data().split(|&byte| byte == b'<').next().unwrap_or_default()
        }
        _ => &[],
    }
}

fn verify_parallel(op: OpRef<'_>) -> Result<()> {
    let (steps, counters) = (op.operand_group(2), op.region_at(0).arguments());
    ensure!(op, !steps.is_empty(), "needs at least one tuple element for lowerBound, upperBound and step");
    ensure!(
        op,
        steps.iter().filter_map(constant_integer).all(|step| step > 0),
        "constant step operand must be positive"
    );
    let (found, wanted) = (counters.len(), steps.len());
    ensure!(
        op,
        found == wanted,
        "expects the same number of induction variables: {found} as bound and step values: {wanted}"
    );
    ensure!(
        op,
        counters.types().all(Type::is_index),
        "expects arguments for the induction variable to be of index type"
    );
    Ok(())
}

fn verify_reduced_values(op: OpRef<'_>) -> Result<()> {
    let (reduce, results) = (terminator::<ReduceOp<'_>>(op.region_at(0), "body")?, op.results().len());
    for (count, noun) in [(reduce.regions().len(), "reductions"), (op.operand_group(3).len(), "initial values")] {
        ensure!(
            op,
            results == count,
            "expects number of results: {results} to be the same as number of {noun}: {count}"
        );
    }
    // The terminator reports a wrong number of operands itself.
    if reduce.operands().len() == results {
        for (index, (given, wanted)) in reduce.operands().types().zip(op.results().types()).enumerate() {
            ensure!(
                reduce,
                given == wanted,
                "expects type of {index}-th reduction operand: '{given}' to be the same as the {index}-th result type: \
                 '{wanted}'"
            );
        }
    }
    Ok(())
}

fn warn_of_parallel<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    if let Some(fault) = op.try_cast::<ParallelOp<'_>>()?.irregularity() {
        verifier.warn(op.emit_op_error(fault));
    }
    Ok(())
}

fn verify_reduce(op: OpRef<'_>) -> Result<()> {
    let (regions, operands) = (op.regions().len(), op.operands().len());
    ensure!(
        op,
        regions == operands,
        "expects number of reduction regions: {regions} to be the same as number of reduction operands: {operands}"
    );
    for (index, (region, ty)) in op.regions().zip(op.operands().types()).enumerate() {
        let takes_a_pair = region.arguments().types().eq([ty, ty]);
        ensure!(op, takes_a_pair, "expected two block arguments with type '{ty}' in the {index}-th reduction region");
        let returns = last_op(region).is_some_and(Operation::is::<ReduceReturnOp<'_>>);
        ensure!(op, returns, "reduction bodies must be terminated with an 'scf.reduce.return' op");
    }
    Ok(())
}

fn verify_reduce_return(op: OpRef<'_>) -> Result<()> {
    let Some(ty) = op.parent_block().and_then(|block| block.arguments().first()).map(Value::ty) else { return Ok(()) };
    ensure!(op, op.operand(0).ty() == ty, "must have type '{ty}' (the type of the reduction inputs)");
    Ok(())
}

fn verify_forall_body(op: OpRef<'_>) -> Result<()> {
    let forall: ForallOp<'_> = op.try_cast()?;
    let (rank, arguments) = (forall.static_lower_bounds().len(), forall.body().arguments());
    let (results, outputs) = (op.results().len(), forall.outputs().len());
    ensure!(op, results == outputs, "produces {results} results, but has only {outputs} outputs");
    ensure!(op, arguments.len() == rank + outputs, "region expects {rank} arguments");
    for (index, ty) in arguments.types().take(rank).enumerate() {
        ensure!(op, ty.is_index(), "expects {index}-th block argument to be an index");
    }
    for (index, (output, argument)) in forall.outputs().types().zip(arguments.types().skip(rank)).enumerate() {
        ensure!(op, output == argument, "type mismatch between {index}-th output and corresponding block argument");
    }
    Ok(())
}

fn verify_mapping(op: OpRef<'_>) -> Result<()> {
    let forall: ForallOp<'_> = op.try_cast()?;
    let Some(mapping) = forall.mapping().filter(|mapping| !mapping.is_empty()) else { return Ok(()) };
    let masks = mapping.iter().filter(|entry| gpu_name(entry) == b"mask").count();
    ensure!(
        op,
        mapping.len() - masks == forall.static_lower_bounds().len(),
        "mapping attribute size must match op rank"
    );
    ensure!(op, masks <= 1, "\"mapping\" supports at most one device masking attribute");
    Ok(())
}

fn verify_forall_bounds<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let forall: ForallOp<'_> = op.try_cast()?;
    let rank = forall.static_lower_bounds().len();
    verify_index_list(op, "lower bound", rank, forall.static_lower_bounds(), forall.lower_bounds())?;
    verify_index_list(op, "upper bound", rank, forall.static_upper_bounds(), forall.upper_bounds())?;
    verify_index_list(op, "step", rank, forall.static_steps(), forall.steps())?;
    if let Some(step) = forall.static_steps().iter().find(|&&step| step <= 0 && step != DYNAMIC) {
        verifier.warn(op.emit_op_error(format_args!("step must be positive, but is {step}")));
    }
    Ok(())
}

fn verify_forall_results(op: OpRef<'_>) -> Result<()> {
    let first_output = op.operands().len() - op.results().len();
    (0..op.results().len()).try_for_each(|index| verify_updated_type(op, first_output + index, index))
}

fn verify_in_parallel(op: OpRef<'_>) -> Result<()> {
    let Some(forall) = op.parent_op().and_then(Operation::cast::<ForallOp<'_>>) else { return Ok(()) };
    let is_output = |value: Value<'_>| {
        value.is_argument()
            && value.parent_block() == op.parent_block()
            && value.position() >= forall.static_lower_bounds().len()
    };
    for update in op.region_at(0).ops() {
        ensure!(op, update.name() == "tensor.parallel_insert_slice", "expected only ParallelCombiningOpInterface ops");
        ensure!(
            update,
            update.operands().get(1).is_none_or(is_output),
            "may only insert into an output block argument"
        );
    }
    Ok(())
}
