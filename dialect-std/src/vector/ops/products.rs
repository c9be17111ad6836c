//! Ops that combine elements along some dimensions.

use mlirs_core::affine::AffineMap;
use mlirs_core::constraints::{ANY, ArrayAttr, BoolAttr, DenseI64ArrayAttr, I64Attr, VECTOR};
use mlirs_core::{
    Attribute, Diagnostic, OpRef, Operation, Result, Traits, Type, Verifier, attribute_constraints, checks, ensure, ops,
};

use super::transfers::as_dimension;
use super::{Dimension, keeps_element_type, vector_of, verify_element_types};
use crate::shared::shaped::{ANY_VECTOR, shape_of};
use crate::vector::syntax::{CONTRACT, OUTER_PRODUCT, Rule};
use crate::vector::{CombiningKind, IteratorType};

attribute_constraints! {
    /// An array of [`IteratorType`].
    pub IteratorTypesAttr: "Iterator type should be an enum." = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|all| all.iter().all(Attribute::is::<IteratorType>))
    }
}

ops! {
    pub(crate) static OPS;

    {
        /// Multiplies elements of `lhs` and `rhs`, and combines the products with `acc`. Each indexing map says which
        /// of the loops in `iterator_types` run along an operand.
        ContractionOp "vector.contract";
    } {
        operands { lhs: VECTOR, rhs: VECTOR, acc: ANY }
        results { result: ANY }
        attributes { indexing_maps: ArrayAttr, iterator_types: IteratorTypesAttr, kind[= CombiningKind::Add]: CombiningKind }
        .traits(&[Traits::PURE])
        .syntax(CONTRACT)
        .infer_types(checks::type_of_operand::<2>)
        .checks(&[verify_contraction])
    }

    {
        /// The product of each element of `lhs` with each of `rhs`, which may be a scalar, combined with `acc`.
        OuterProductOp "vector.outerproduct";
    } {
        operands { lhs: VECTOR, rhs: ANY, acc[?]: VECTOR }
        results { result: VECTOR }
        attributes { kind[= CombiningKind::Add]: CombiningKind }
        .traits(&[Traits::PURE])
        .syntax(OUTER_PRODUCT)
        .infer_types(|input| Ok(vec![outer_product_type(input.operands.ty(0)?, input.operands.ty(1)?)?]))
        .checks(&[verify_outer_product])
    }

    {
        /// Combines `acc` with the elements of `source` along `reduction_dims`.
        MultiDimReductionOp "vector.multi_reduction";
    } {
        operands { source: VECTOR, acc: ANY.like("result") }
        results { result: ANY }
        attributes { kind: CombiningKind, reduction_dims: DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::multi_reduction.syntax())
        .infer_types(checks::type_of_operand::<1>)
        .checks(&[accumulates_result, keeps_element_type])
        .verifier(verify_multi_reduction)
    }

    {
        /// The running combination of the elements along `reduction_dim`, and the last value of that.
        ScanOp "vector.scan";
    } {
        operands { source: VECTOR, initial_value: ANY_VECTOR }
        results { dest: VECTOR.like("source"), accumulated_value: ANY_VECTOR.like("initial_value") }
        attributes { kind: CombiningKind, reduction_dim: I64Attr, inclusive: BoolAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::scan.syntax())
        .declared_result_names()
        .checks(&[verify_scan])
    }
}

impl ContractionOp<'_> {
    /// How long `operand`, which is 0 or 1, is along each loop; `None` where that loop does not run along it.
    fn extents(self, operand: usize) -> Vec<Option<Dimension>> {
        let mut extents = vec![None; self.iterator_types().len()];
        let map = self.indexing_maps().get(operand).and_then(Attribute::as_affine_map);
        let axes = map.map_or(&[][..], AffineMap::results).iter().map(as_dimension);
        for (axis, dimension) in axes.zip(Dimension::all_of(self.operand(operand).ty())) {
            if let Some(extent) = axis.and_then(|axis| extents.get_mut(axis as usize)) {
                *extent = Some(dimension);
            }
        }
        extents
    }

    /// The length of each loop, if each runs along `lhs` or `rhs`.
    pub(super) fn loops(self) -> Option<Vec<Dimension>> {
        self.extents(0).into_iter().zip(self.extents(1)).map(|(left, right)| left.or(right)).collect()
    }
}

fn verify_indexing_map(op: OpRef<'_>, index: usize, map: &Attribute, loops: usize) -> Result<()> {
    let Some(map) = map.as_affine_map() else {
        return Err(op.emit_op_error(format_args!("expected indexing map {index} to be an affine map")));
    };
    let rank = Dimension::all_of(op.operand(index).ty()).len();
    ensure!(op, map.num_symbols() == 0, "expected indexing map {index} to have no symbols");
    ensure!(op, map.num_dims() == loops, "expected indexing map {index} to have {loops} number of inputs");
    ensure!(op, map.num_results() == rank, "expected indexing map {index} to have {rank} number of outputs");
    let is_projection = map.is_projected_permutation();
    ensure!(op, is_projection, "expected indexing map {index} to be a projected permutation of its inputs");
    Ok(())
}

fn verify_contraction(op: OpRef<'_>) -> Result<()> {
    let contraction: ContractionOp<'_> = op.try_cast()?;
    let (maps, iterators) = (contraction.indexing_maps(), contraction.iterator_types());
    let (factor, acc, result) = (contraction.lhs().ty().element_type(), contraction.acc().ty(), op.result_at(0).ty());
    let is_alike = factor == contraction.rhs().ty().element_type();
    ensure!(op, is_alike, "failed to verify that lhs and rhs have same element type");
    verify_element_types(op, 2, "third operand acc")?;
    ensure!(op, !factor.is_integer() || factor.is_signless_integer(), "only supports signless integer types");
    ensure!(op, maps.len() == 3, "expected an indexing map for each vector operand");
    maps.iter().enumerate().try_for_each(|(index, map)| verify_indexing_map(op, index, map, iterators.len()))?;

    let (left, right) = (contraction.extents(0), contraction.extents(1));
    let shared = |kind: IteratorType| -> Vec<(i64, i64)> {
        let of_kind = (0..iterators.len()).filter(|&axis| iterators[axis].downcast() == Some(&kind));
        of_kind.filter_map(|axis| Some((left[axis]?.size, right[axis]?.size))).collect()
    };
    let (contracted, batched) = (shared(IteratorType::Reduction), shared(IteratorType::Parallel));
    ensure!(op, !contracted.is_empty(), "expected at least one contracting dimension pair");
    ensure!(op, contracted.iter().all(|(left, right)| left == right), "invalid contracting dimension map");
    ensure!(op, batched.iter().all(|(left, right)| left == right), "invalid batch dimension map");

    let keeps_any = left.iter().chain(&right).flatten().count() > 2 * contracted.len();
    let is_shaped_right = acc.is_vector() == keeps_any && result.is_vector() == keeps_any;
    ensure!(op, is_shaped_right, "invalid accumulator/result vector shape");
    if keeps_any {
        let unused = || op.emit_op_error("expected all dimensions to be either a LHS or a RHS dimension");
        let loops = contraction.loops().ok_or_else(unused)?;
        let axes = maps[2].as_affine_map().into_iter().flat_map(AffineMap::results).filter_map(as_dimension);
        let is_scalable = Dimension::all_of(result).map(|each| each.is_scalable).chain(std::iter::repeat(false));
        let kept = axes.zip(is_scalable).map(|(axis, is_scalable)| Dimension { is_scalable, ..loops[axis as usize] });
        let expected = vector_of(kept, result.element_type());
        let fits = acc == expected && result == expected;
        ensure!(op, fits, "invalid accumulator/result vector shape, expected: '{expected}'");
    }
    ensure!(op, contraction.kind().combines(result.element_type()), "unsupported contraction type");
    Ok(())
}

pub(crate) fn outer_product_type(lhs: Type, rhs: Type) -> Result<Type> {
    let rows = Dimension::all_of(lhs).next();
    let rows =
        rows.ok_or_else(|| Diagnostic::error(format_args!("expected a vector with a dimension, found '{lhs}'")))?;
    Ok(vector_of([rows].into_iter().chain(Dimension::all_of(rhs).next()), lhs.element_type()))
}

fn verify_outer_product(op: OpRef<'_>) -> Result<()> {
    let product: OuterProductOp<'_> = op.try_cast()?;
    verify_element_types(op, 0, "lhs operand")?;
    verify_element_types(op, 1, "rhs operand")?;
    let [lhs, rhs, result] = [product.lhs(), product.rhs(), product.result()].map(|value| value.ty());
    let rank = 1 + usize::from(rhs.is_vector());
    ensure!(op, lhs.rank() == Some(1), "expected 1-d vector for operand #1");
    ensure!(op, !rhs.is_vector() || rhs.rank() == Some(1), "expected 1-d vector for operand #2");
    ensure!(op, result.rank() == Some(rank), "expected {rank}-d vector result");
    for ((factor, size), ordinal) in [lhs, rhs].into_iter().zip(shape_of(result)).zip(1..) {
        let fits = shape_of(factor)[0] == *size;
        ensure!(op, fits, "expected #{ordinal} operand dim to match result dim #{ordinal}");
    }
    let is_scalable = |ty: Type| Dimension::all_of(ty).any(|each| each.is_scalable);
    let can_scale = !rhs.is_vector() || !is_scalable(lhs) || is_scalable(rhs);
    ensure!(op, can_scale, "expected either both or only #2 operand dim to be scalable");
    let accumulates = product.acc().is_none_or(|acc| acc.ty() == result);
    ensure!(op, accumulates, "expected operand #3 of same type as result type");
    ensure!(op, product.kind().combines(result.element_type()), "unsupported outerproduct type");
    Ok(())
}

fn accumulates_result(op: OpRef<'_>) -> Result<()> {
    checks::all_types_match(op, "dest, acc", &[op.result_at(0).ty(), op.operand(1).ty()])
}

fn verify_multi_reduction<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let reduction: MultiDimReductionOp<'_> = op.try_cast()?;
    let (source, result, kind) = (reduction.source().ty(), reduction.result().ty(), reduction.kind());
    let mut reduced = reduction.reduction_dims().to_vec();
    reduced.sort_unstable();
    let is_kept = |(_, axis): &(Dimension, i64)| reduced.binary_search(axis).is_err();
    let kept: Vec<_> = Dimension::all_of(source).zip(0..).filter(is_kept).map(|(dimension, _)| dimension).collect();
    let are_distinct = kept.len() + reduced.len() == shape_of(source).len();
    let expected = if kept.is_empty() { source.element_type() } else { vector_of(kept, source.element_type()) };
    ensure!(op, result == expected, "destination type '{result}' is incompatible with source type '{source}'");
    if !are_distinct {
        verifier.warn(op.emit_op_error(format_args!("names a dimension twice, or one that '{source}' lacks")));
    }
    if !kind.combines(source.element_type()) {
        verifier.warn(op.emit_op_error(format_args!("cannot combine '{}' by '{kind}'", source.element_type())));
    }
    Ok(())
}

fn verify_scan(op: OpRef<'_>) -> Result<()> {
    let scan: ScanOp<'_> = op.try_cast()?;
    let (source, initial, axis, kind) =
        (scan.source().ty(), scan.initial_value().ty(), scan.reduction_dim(), scan.kind());
    checks::all_types_match(op, "source, dest", &[source, scan.dest().ty()])?;
    checks::all_types_match(op, "initial_value, accumulated_value", &[initial, scan.accumulated_value().ty()])?;
    let (rank, initial_rank) = (shape_of(source).len(), shape_of(initial).len());
    ensure!(op, axis < rank as i64, "reduction dimension {axis} has to be less than {rank}");
    ensure!(op, initial_rank == rank - 1, "initial value rank {initial_rank} has to be equal to {}", rank - 1);
    let others = shape_of(source).iter().zip(0..).filter(|&(_, at)| at != axis).map(|(size, _)| size);
    ensure!(op, others.eq(shape_of(initial)), "incompatible input/initial value shapes");
    let element = source.element_type();
    ensure!(op, kind.combines(element), "unsupported reduction type '{element}' for kind '{kind}'");
    Ok(())
}
