//! Making a tensor from sizes, scalars, a formula or other tensors.

use mlirs_core::checks::{compatible_dimensions, compatible_sizes};
use mlirs_core::constraints::{ANY, DenseI64ArrayAttr, I64Attr, INDEX, Kind, RANKED_TENSOR, UnitAttr};
use mlirs_core::{DYNAMIC, OpRef, Operation, Region, Result, Traits, Type, TypeConstraint, Verifier, ensure, ops};
use smallvec::SmallVec;

use crate::shared::Rule as Shared;
use crate::shared::shaped::{
    count_dynamic, ensure_bare, named, shape_of, sum, verify_dynamic_sizes, verify_element_type, verify_index_list,
};
use crate::tensor::Rule;
use crate::tensor::simplify;

const STATIC_TENSOR: TypeConstraint =
    TypeConstraint::new("statically shaped tensor of any type values", |ty| ty.is_tensor() && ty.has_static_shape())
        .of_kind(Kind::RankedTensor);

type Shape = SmallVec<[i64; 6]>;

ops! {
    pub(crate) static OPS;

    {
        /// A tensor whose shape is all that matters.
        EmptyOp "tensor.empty" .interfaces(&[&simplify::SIZED]);
    } {
        operands { dynamic_sizes[*]: INDEX }
        results { result: RANKED_TENSOR }
        .traits(&[Traits::PURE])
        .syntax(Rule::empty.syntax())
        .checks(&[has_a_size_for_each_dynamic_dimension])
    }

    {
        /// A tensor whose every element is `value`.
        SplatOp "tensor.splat" .folder(simplify::splat);
    } {
        operands { value: ANY.element_of("result"), dynamic_sizes[*]: INDEX }
        results { result: RANKED_TENSOR }
        .traits(&[Traits::PURE])
        .syntax(Rule::splat.syntax())
        .result_names(named!("splat"))
        .checks(&[verify_splat])
    }

    {
        /// A tensor of these elements, in row-major order.
        FromElementsOp "tensor.from_elements" .folder(simplify::from_elements);
    } {
        operands { elements[*]: ANY.element_of("result") }
        results { result: STATIC_TENSOR }
        .traits(&[Traits::PURE])
        .syntax(Rule::from_elements.syntax())
        .result_names(named!("from_elements"))
        .checks(&[verify_from_elements])
    }

    {
        /// A tensor whose body works out each element from its indices.
        GenerateOp "tensor.generate" .interfaces(&[&simplify::SIZED]);
    } {
        operands { dynamic_sizes[*]: INDEX }
        results { result: RANKED_TENSOR }
        regions { body: OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .implicit_terminator("tensor.yield")
        .syntax(Rule::generate.syntax())
        .result_names(named!("generated"))
        .checks(&[has_a_size_for_each_dynamic_dimension])
        .region_verifier(|op, _| verify_generator(op))
    }

    {
        /// Adds `low` elements before and `high` after `source` in each dimension. Its body gives them.
        PadOp "tensor.pad" .interfaces(&[&simplify::PAD]);
    } {
        operands { source: RANKED_TENSOR, low[*]: INDEX, high[*]: INDEX }
        results { result: RANKED_TENSOR }
        attributes { static_low: DenseI64ArrayAttr, static_high: DenseI64ArrayAttr, nofold[?]: UnitAttr }
        regions { body "region": OneBlock }
        .traits(&[Traits::PURE])
        .implicit_terminator("tensor.yield")
        .syntax(Rule::pad.syntax())
        .result_names(named!("padded"))
        .checks(&[verify_padded_shape])
        .verifier(verify_pad_operands)
        .region_verifier(|op, _| verify_padding(op))
    }

    {
        /// Ends a `tensor.generate` or a `tensor.pad` with one element.
        YieldOp "tensor.yield";
    } {
        operands { value: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .parents(&["tensor.generate", "tensor.pad"])
        .syntax(Shared::typed_operand.syntax())
    }

    {
        /// Joins tensors along the dimension `dim`.
        ConcatOp "tensor.concat" .interfaces(&[&simplify::CONCAT]);
    } {
        operands { inputs[*]: RANKED_TENSOR }
        results { result: RANKED_TENSOR }
        attributes { dim: I64Attr }
        .traits(&[Traits::PURE])
        .syntax(Rule::concat.syntax())
        .result_names(named!("concat"))
        .checks(&[verify_concat])
    }
}

fn has_a_size_for_each_dynamic_dimension(op: OpRef<'_>) -> Result<()> {
    verify_dynamic_sizes(op, op.operands().len())
}

fn verify_splat(op: OpRef<'_>) -> Result<()> {
    verify_element_type(op, op.operand(0), op.result_at(0), "operand type matches element type of result")?;
    verify_dynamic_sizes(op, op.operands().len() - 1)
}

fn verify_from_elements(op: OpRef<'_>) -> Result<()> {
    let (ty, elements) = (op.result_at(0).ty(), op.operands());
    let fit =
        ty.num_elements() == Some(elements.len() as i64) && elements.types().all(|each| each == ty.element_type());
    ensure!(op, fit, "failed to verify that operand types match result element type");
    Ok(())
}

fn yields_an_element(op: OpRef<'_>) -> bool {
    let end = op.region_at(0).entry_block().and_then(|block| block.last_op());
    end.is_some_and(|end| end.operands().types().eq([op.result_at(0).ty().element_type()]))
}

fn verify_generator(op: OpRef<'_>) -> Result<()> {
    let indices = op.region_at(0).arguments();
    ensure_bare!(op, indices.types().all(Type::is_index), "all body arguments must be index");
    let has_all_indices = op.result_at(0).ty().rank() == Some(indices.len());
    ensure_bare!(op, has_all_indices, "must have one body argument per input dimension");
    ensure!(op, yields_an_element(op), "body must be terminated with a `yield` operation of the tensor element type");
    Ok(())
}

fn verify_padded_shape(op: OpRef<'_>) -> Result<()> {
    let pad: PadOp<'_> = op.try_cast()?;
    let (source, result, low, high) = (pad.source().ty(), pad.result().ty(), pad.static_low(), pad.static_high());
    let rank = shape_of(source).len();
    ensure_bare!(
        op,
        low.len() == rank && high.len() == rank,
        "failed to infer expectedType from sourceType '{source}', specified resultType is '{result}'"
    );
    let padded: Shape = (0..rank).map(|axis| sum(shape_of(source)[axis], sum(low[axis], high[axis]))).collect();
    let agrees = |(&size, &given): (&i64, &i64)| size == given || size == DYNAMIC;
    ensure_bare!(
        op,
        result.rank() == Some(rank) && padded.iter().zip(shape_of(result)).all(agrees),
        "specified type '{result}' does not match the inferred type '{}'",
        Type::tensor(&padded, source.element_type())
    );
    Ok(())
}

fn verify_pad_operands<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let pad: PadOp<'_> = op.try_cast()?;
    for (noun, numbers, operands) in [("low", pad.static_low(), pad.low()), ("high", pad.static_high(), pad.high())] {
        match verify_index_list(op, noun, numbers.len(), numbers, operands) {
            Err(surplus) if operands.len() > count_dynamic(numbers) => verifier.warn(surplus),
            verdict => verdict?,
        }
    }
    Ok(())
}

fn verify_padding(op: OpRef<'_>) -> Result<()> {
    let (rank, indices) = (shape_of(op.result_at(0).ty()).len(), op.region_at(0).arguments());
    ensure_bare!(op, indices.len() == rank, "expected the block to have {rank} arguments");
    for (ty, ordinal) in indices.types().zip(1..) {
        ensure!(op, ty.is_index(), "expected block argument {ordinal} to be an index");
    }
    ensure!(op, yields_an_element(op), "expected yield type to match shape element type");
    Ok(())
}

fn verify_concat(op: OpRef<'_>) -> Result<()> {
    let (dim, inputs, result) = (op.try_cast::<ConcatOp<'_>>()?.dim(), op.operands().types(), op.result_at(0).ty());
    ensure!(op, inputs.len() > 0, "requires at least one input");
    let ranks_agree = inputs.clone().all(|input| input.rank() == result.rank());
    ensure!(op, ranks_agree, "rank of concatenated inputs must match result rank");
    let elements_agree = inputs.clone().all(|input| input.element_type() == result.element_type());
    ensure!(op, elements_agree, "inputs and result element type must match");
    ensure!(op, dim < shape_of(result).len() as i64, "concatenation dim must be less than the tensor rank");
    ensure!(op, dim >= 0, "concatenation dim must be non-negative");
    let mut shape = Shape::new();
    for axis in 0..shape_of(result).len() {
        let mut sizes = inputs.clone().map(|input| shape_of(input)[axis]);
        if axis as i64 == dim {
            shape.push(sizes.fold(0, sum));
            continue;
        }
        let known = sizes.find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC);
        let agree = sizes.all(|size| compatible_sizes(size, known));
        ensure!(op, agree, "static concatenation size mismatch along non-concatenated dimension {axis}");
        shape.push(known);
    }
    ensure!(
        op,
        compatible_dimensions(&shape, shape_of(result)),
        "result type '{result}'does not match inferred shape '{}' static sizes",
        Type::tensor(&shape, result.element_type())
    );
    Ok(())
}
