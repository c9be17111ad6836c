//! Views of a part or a permutation of a memref, and what a view is made of.

use std::fmt;

use hashbrown::HashMap;
use mlirs_core::affine::AffineMap;
use mlirs_core::constraints::{AffineMapAttr, DenseI64ArrayAttr, INDEX, Kind, MEMREF};
use mlirs_core::interfaces::ViewLike;
use mlirs_core::{
    Attribute, Diagnostic, InferenceInput, OpRef, Operation, Result, Traits, Type, TypeConstraint, Value, checks,
    ensure, ops,
};

use crate::memref::layout::{
    STRIDED_MEMREF, has_identity_layout, is_strided, memory_space, view_of, with_canonical_layout,
};
use crate::memref::simplify;
use crate::memref::syntax::Rule;
use crate::shared::shaped::slices::Slice;
use crate::shared::shaped::{
    ANY_MEMREF, Rule as Shaped, ensure_bare, named, operand_shape, product, shape_of, sum, verify_dynamic_sizes,
};

const BYTES: TypeConstraint = TypeConstraint::new("1D memref of 8-bit signless integer values", |ty| {
    ty.is_memref() && ty.rank() == Some(1) && ty.element_type().is_signless(8)
})
.of_kind(Kind::RankedMemRef);
const BASE_BUFFER: TypeConstraint =
    TypeConstraint::new("strided memref of any type values of rank 0", |ty| ty.rank() == Some(0) && is_strided(ty));

ops! {
    pub(crate) static OPS;

    {
        /// Views a part of `source`. The result may leave out dimensions of size 1.
        SubViewOp "memref.subview" .interfaces(&[&simplify::SUBVIEW]).folder(|op, _| simplify::subview(op));
    } {
        operands { source: MEMREF, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        results { result: MEMREF }
        attributes {
            static_offsets: DenseI64ArrayAttr,
            static_sizes: DenseI64ArrayAttr,
            static_strides: DenseI64ArrayAttr,
        }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Shaped::slice.syntax())
        .result_names(named!("subview"))
        .infer_types(infer_subview)
        .checks(&[verify_subview])
    }

    {
        /// Views `source` with its dimensions in another order.
        TransposeOp "memref.transpose" .folder(|op, _| simplify::transpose(op));
    } {
        operands { source: STRIDED_MEMREF }
        results { result: STRIDED_MEMREF }
        attributes { permutation: AffineMapAttr }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Rule::transpose.syntax())
        .result_names(named!("transpose"))
        .infer_types(infer_transposed)
        .checks(&[verify_transpose])
    }

    {
        /// Views bytes, from `byte_shift` on, as elements of any type.
        ViewOp "memref.view" .interfaces(&[&simplify::VIEW]).folder(|op, _| simplify::view(op));
    } {
        operands { source: BYTES, byte_shift: INDEX, sizes[*]: INDEX }
        results { result: MEMREF }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Rule::view.syntax())
        .result_names(named!("view"))
        .checks(&[verify_view])
    }

    {
        /// Takes a memref apart into its allocation, offset, sizes and strides.
        ExtractStridedMetadataOp "memref.extract_strided_metadata" .interfaces(&[&simplify::METADATA]);
    } {
        operands { source: STRIDED_MEMREF }
        results { base_buffer: BASE_BUFFER, offset: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        .traits(&[Traits::PURE])
        .interfaces(&[&ViewLike::OF_FIRST_OPERAND])
        .syntax(Rule::metadata.syntax())
        .result_names(name_metadata)
        .infer_types(infer_metadata)
        .checks(&[checks::inferred_result_types])
    }

    {
        /// The address of the aligned start of the allocation under `source`.
        ExtractAlignedPointerAsIndexOp "memref.extract_aligned_pointer_as_index";
    } {
        operands { source: ANY_MEMREF }
        results { aligned_pointer: INDEX }
        .traits(&[Traits::PURE])
        .syntax(Rule::metadata.syntax())
        .result_names(named!("intptr"))
    }
}

fn strides_and_offset(base: Type) -> Result<(Vec<i64>, i64)> {
    base.strides_and_offset().ok_or_else(|| Diagnostic::error(format_args!("base type '{base}' is not strided")))
}

/// The strides and the offset of `slice` of `base`, with no dimension left out.
fn subview_layout(base: Type, slice: Slice<'_>) -> Result<(Vec<i64>, i64)> {
    let (strides, offset) = strides_and_offset(base)?;
    let scaled = |factors: &[i64]| {
        factors.iter().zip(&strides).map(|(&factor, &stride)| product(factor, stride)).collect::<Vec<_>>()
    };
    Ok((scaled(slice.strides), scaled(slice.offsets).into_iter().fold(offset, sum)))
}

fn infer_subview(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let (base, slice) = (input.operands.ty(0)?, Slice::of(input.attributes)?);
    let (strides, offset) = subview_layout(base, slice)?;
    let ty = view_of(base, slice.sizes, Some(Attribute::strided(&strides, offset)));
    ty.check().map_err(Diagnostic::error)?;
    Ok(vec![ty])
}

fn verify_subview(op: OpRef<'_>) -> Result<()> {
    let (base, result) = (op.operand(0).ty(), op.result_at(0).ty());
    let rank = shape_of(base).len();
    let slice = Slice::verified(op, rank, rank)?;
    ensure_bare!(
        op,
        memory_space(base) == memory_space(result),
        "different memory spaces specified for base memref type '{base}' and subview memref type '{result}'"
    );
    let (strides, offset) = subview_layout(base, slice).map_err(|error| op.place(error))?;
    let mismatch = |part: &str| {
        let expected = view_of(base, slice.sizes, Some(Attribute::strided(&strides, offset)));
        format!("expected result type to be '{expected}' or a rank-reduced version. (mismatch of result {part})")
    };
    let is_small_enough = shape_of(result).len() <= rank;
    ensure_bare!(
        op,
        is_small_enough,
        "expected result rank to be smaller or equal to the source rank, but got '{result}'"
    );
    ensure_bare!(op, slice.reduces_to(shape_of(result)), "{}, but got '{result}'", mismatch("sizes"));
    let element = base.element_type();
    ensure_bare!(
        op,
        result.element_type() == element,
        "expected result element type to be '{element}', but got '{result}'"
    );
    let has_layout = result
        .strides_and_offset()
        .is_some_and(|(kept, start)| start == offset && strides_reduce_to(slice.sizes, &strides, &kept));
    ensure_bare!(op, has_layout, "{}, but got '{result}'", mismatch("layout"));
    slice.verify_bounds(op, base)
}

/// Whether `kept` is `strides` without those of some dimensions of size 1. Where there is a choice of dimensions, the
/// first go whose stride occurs more often than it is kept.
fn strides_reduce_to(sizes: &[i64], strides: &[i64], kept: &[i64]) -> bool {
    if kept.len() == strides.len() {
        return kept == strides;
    }
    let mut surplus: HashMap<i64, isize> = HashMap::new();
    strides.iter().for_each(|&stride| *surplus.entry(stride).or_default() += 1);
    kept.iter().for_each(|&stride| *surplus.entry(stride).or_default() -= 1);
    let remaining = strides.iter().zip(sizes).filter(|&(&stride, &size)| {
        let surplus = surplus.entry(stride).or_default();
        let is_dropped = size == 1 && *surplus > 0;
        *surplus -= isize::from(is_dropped);
        !is_dropped
    });
    remaining.map(|(stride, _)| stride).eq(kept)
}

fn transposed(source: Type, permutation: &AffineMap) -> Result<Type> {
    let (strides, offset) = strides_and_offset(source)?;
    if !permutation.is_permutation() {
        return Err(Diagnostic::error("expected a permutation map"));
    }
    if permutation.num_dims() != strides.len() {
        return Err(Diagnostic::error("expected a permutation map of same rank as the input"));
    }
    let permuted = |numbers: &[i64]| permutation.evaluate(numbers, &[]).unwrap_or_default();
    Ok(view_of(source, &permuted(shape_of(source)), Some(Attribute::strided(&permuted(&strides), offset))))
}

fn infer_transposed(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(vec![transposed(input.operands.ty(0)?, input.attributes.require::<AffineMapAttr>("permutation")?)?])
}

fn verify_transpose(op: OpRef<'_>) -> Result<()> {
    let transpose: TransposeOp<'_> = op.try_cast()?;
    let expected = transposed(transpose.source().ty(), transpose.permutation());
    let expected = with_canonical_layout(expected.map_err(|error| op.emit_op_error(error.message()))?);
    let result = transpose.result().ty();
    ensure!(
        op,
        with_canonical_layout(result) == expected,
        "result type '{result}' is not equivalent to the canonical transposed input type '{expected}'"
    );
    Ok(())
}

fn verify_view(op: OpRef<'_>) -> Result<()> {
    let (base, result) = (op.operand(0).ty(), op.result_at(0).ty());
    for (role, ty) in [("base", base), ("result", result)] {
        ensure_bare!(op, has_identity_layout(ty), "unsupported map for {role} memref type '{ty}'");
    }
    ensure_bare!(
        op,
        memory_space(base) == memory_space(result),
        "different memory spaces specified for base memref type '{base}' and view memref type '{result}'"
    );
    verify_dynamic_sizes(op, op.operand_group(2).len())
}

fn infer_metadata(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let mut types = vec![Type::index(); 2 + 2 * operand_shape(input, 0)?.len()];
    types[0] = view_of(input.operands.ty(0)?, &[], None);
    Ok(types)
}

fn name_metadata<'m>(op: OpRef<'m>, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    for (index, group) in op.definition().results().iter().enumerate() {
        if let Some(first) = op.result_group(index).first() {
            name(first, format_args!("{}", group.name()));
        }
    }
}
