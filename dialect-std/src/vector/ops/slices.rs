//! Taking a box of elements from a vector, and putting one into it.

use std::ops::RangeInclusive;

use mlirs_core::constraints::{I64ArrayAttr, I64Attr, Kind, VECTOR};
use mlirs_core::{Attribute, OpRef, Operation, Result, Traits, Type, TypeConstraint, checks, ensure, ops};

use super::{Dimension, count_scalable, vector_of, verify_element_types};
use crate::shared::Rule as Shared;
use crate::shared::shaped::shape_of;
use crate::vector::syntax::Rule;

// MLIR has no other words for these constraints.
const ROW: TypeConstraint =
    TypeConstraint::new(" of ranks 1", |ty| ty.is_vector() && ty.rank() == Some(1)).of_kind(Kind::Vector);
const SCALABLE_ROW: TypeConstraint =
    TypeConstraint::new(" of ranks 1", |ty| ROW.accepts(ty) && count_scalable(ty) == 1).of_kind(Kind::Vector);

ops! {
    pub(crate) static OPS;

    {
        /// The box at `offsets` in the leading dimensions. Each stride is 1.
        ExtractStridedSliceOp "vector.extract_strided_slice";
    } {
        operands { source: VECTOR }
        results { result: VECTOR }
        attributes { offsets: I64ArrayAttr, sizes: I64ArrayAttr, strides: I64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[verify_extract_slice])
    }

    {
        /// A copy of `dest` with `value` at `offsets`. Each stride is 1.
        InsertStridedSliceOp "vector.insert_strided_slice";
    } {
        operands { value: VECTOR, dest: VECTOR }
        results { result: VECTOR.like("dest") }
        attributes { offsets: I64ArrayAttr, strides: I64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::insert_strided_slice.syntax())
        .checks(&[verify_insert_slice])
    }

    {
        /// The part of a scalable vector that starts at `pos`, which is scaled if the part is scalable too.
        ScalableExtractOp "vector.scalable.extract";
    } {
        operands { source: SCALABLE_ROW }
        results { result: ROW }
        attributes { pos: I64Attr }
        .traits(&[Traits::PURE])
        .syntax(Rule::scalable_extract.syntax())
        .checks(&[verify_scalable_extract])
    }

    {
        /// A copy of `dest` with `value` where `vector.scalable.extract` would take it from.
        ScalableInsertOp "vector.scalable.insert";
    } {
        operands { value: ROW, dest: SCALABLE_ROW }
        results { result: SCALABLE_ROW.like("dest") }
        attributes { pos: I64Attr }
        .traits(&[Traits::PURE])
        .syntax(Rule::scalable_insert.syntax())
        .checks(&[verify_scalable_insert])
    }
}

fn numbers(list: &[Attribute]) -> Vec<i64> {
    list.iter().filter_map(Attribute::as_i64).collect()
}

/// Each of `values` is in the range that `allowed` makes of the size beside it.
fn verify_confined(
    op: OpRef<'_>,
    name: &str,
    values: &[i64],
    shape: &[i64],
    allowed: fn(i64) -> RangeInclusive<i64>,
) -> Result<()> {
    for (axis, (value, &size)) in values.iter().zip(shape).enumerate() {
        let range = allowed(size);
        let (start, end) = (range.start(), i128::from(*range.end()) + 1);
        ensure!(op, range.contains(value), "expected {name} dimension {axis} to be confined to [{start}, {end})");
    }
    Ok(())
}

fn verify_unit_strides(op: OpRef<'_>, strides: &[Attribute]) -> Result<()> {
    ensure!(op, numbers(strides).iter().all(|&stride| stride == 1), "expected strides to be confined to [1, 2)");
    Ok(())
}

fn ends(offsets: &[i64], sizes: impl IntoIterator<Item = i64>) -> Vec<i64> {
    offsets.iter().zip(sizes).map(|(offset, size)| offset.checked_add(size).unwrap_or(-1)).collect()
}

/// A scalable dimension can only be taken whole.
fn verify_whole(op: OpRef<'_>, axis: usize, size: i64, whole: Dimension) -> Result<()> {
    ensure!(
        op,
        !whole.is_scalable || size == whole.size,
        "expected size at idx={axis} to match the corresponding base size from the input vector ({size} vs {})",
        whole.size
    );
    Ok(())
}

fn verify_extract_slice(op: OpRef<'_>) -> Result<()> {
    let slice: ExtractStridedSliceOp<'_> = op.try_cast()?;
    let (source, offsets, sizes) = (slice.source().ty(), numbers(slice.offsets()), numbers(slice.sizes()));
    let shape = shape_of(source);
    verify_element_types(op, 0, "operand")?;
    let are_as_long = offsets.len() == sizes.len() && offsets.len() == slice.strides().len();
    ensure!(op, are_as_long, "expected offsets, sizes and strides attributes of same size");
    ensure!(op, offsets.len() <= shape.len(), "expected offsets attribute of rank no greater than vector rank");
    verify_confined(op, "offsets", &offsets, shape, |size| 0..=size - 1)?;
    verify_confined(op, "sizes", &sizes, shape, |size| 1..=size)?;
    verify_unit_strides(op, slice.strides())?;
    verify_confined(op, "sum(offsets, sizes)", &ends(&offsets, sizes.iter().copied()), shape, |size| 1..=size)?;
    let cut = |(axis, whole): (usize, Dimension)| sizes.get(axis).map_or(whole, |&size| Dimension { size, ..whole });
    let expected = vector_of(Dimension::all_of(source).enumerate().map(cut), source.element_type());
    ensure!(op, slice.result().ty() == expected, "expected result type to be '{expected}'");
    let mut taken = sizes.iter().zip(Dimension::all_of(source)).enumerate();
    taken.try_for_each(|(axis, (&size, whole))| verify_whole(op, axis, size, whole))
}

fn verify_insert_slice(op: OpRef<'_>) -> Result<()> {
    let slice: InsertStridedSliceOp<'_> = op.try_cast()?;
    let (value, dest, offsets) = (slice.value().ty(), slice.dest().ty(), numbers(slice.offsets()));
    let (part, shape) = (shape_of(value), shape_of(dest));
    verify_element_types(op, 0, "operand #0")?;
    checks::all_types_match(op, "dest, result", &[dest, slice.result().ty()])?;
    ensure!(op, offsets.len() == shape.len(), "expected offsets of same size as destination vector rank");
    ensure!(op, slice.strides().len() == part.len(), "expected strides of same size as source vector rank");
    ensure!(op, part.len() <= shape.len(), "expected source rank to be no greater than destination rank");
    verify_confined(op, "offsets", &offsets, shape, |size| 0..=size - 1)?;
    verify_unit_strides(op, slice.strides())?;
    let missing = shape.len() - part.len();
    let sizes = std::iter::repeat_n(1, missing).chain(part.iter().copied());
    verify_confined(op, "sum(offsets, source vector shape)", &ends(&offsets, sizes), shape, |size| 1..=size)?;
    for (axis, (own, whole)) in Dimension::all_of(value).zip(Dimension::all_of(dest).skip(missing)).enumerate() {
        ensure!(op, own.is_scalable == whole.is_scalable, "mismatching scalable flags (at source vector idx={axis})");
        verify_whole(op, axis, own.size, whole)?;
    }
    Ok(())
}

fn verify_position(op: OpRef<'_>, position: i64, noun: &str, part: Type) -> Result<()> {
    let is_aligned = position.cast_unsigned().is_multiple_of(shape_of(part)[0].cast_unsigned());
    ensure!(op, is_aligned, "failed to verify that position is a multiple of the {noun} length.");
    Ok(())
}

fn verify_scalable_extract(op: OpRef<'_>) -> Result<()> {
    let extract: ScalableExtractOp<'_> = op.try_cast()?;
    let is_alike = extract.source().ty().element_type() == extract.result().ty().element_type();
    ensure!(op, is_alike, "failed to verify that all of {{source, result}} have same element type");
    verify_position(op, extract.pos(), "result", extract.result().ty())
}

fn verify_scalable_insert(op: OpRef<'_>) -> Result<()> {
    let insert: ScalableInsertOp<'_> = op.try_cast()?;
    let is_alike = insert.value().ty().element_type() == insert.dest().ty().element_type();
    ensure!(op, is_alike, "failed to verify that all of {{valueToStore, dest}} have same element type");
    checks::all_types_match(op, "dest, result", &[insert.dest().ty(), insert.result().ty()])?;
    verify_position(op, insert.pos(), "source", insert.value().ty())
}
