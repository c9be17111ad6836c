//! Questions about where the elements of a memref lie.

use mlirs_core::affine::{AffineExpr, AffineMap};
use mlirs_core::constraints::Kind;
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Result, Type, TypeConstraint};

use crate::shared::shaped::{count_dynamic, ensure_bare, product, shape_of};

pub(super) const STRIDED_MEMREF: TypeConstraint =
    TypeConstraint::new("strided memref of any type values", is_strided).of_kind(Kind::RankedMemRef);

pub(super) fn layout_of(ty: Type) -> Option<&'static Attribute> {
    ty.as_memref()?.layout()
}

pub(super) fn memory_space(ty: Type) -> Option<&'static Attribute> {
    ty.as_memref()?.memory_space()
}

pub(super) fn is_strided(ty: Type) -> bool {
    ty.is_memref() && ty.rank().is_some() && (layout_of(ty).is_none() || ty.strides_and_offset().is_some())
}

/// Whether the layout, as a map, is the identity. That of `strided<[1]>` is.
pub(super) fn has_identity_layout(ty: Type) -> bool {
    layout_of(ty).is_none_or(|layout| {
        layout.as_strided().is_some_and(|strided| strided.strides() == [1] && strided.offset() == 0)
    })
}

/// How many values the layout needs at run time.
pub(super) fn symbol_count(ty: Type) -> usize {
    let Some(layout) = layout_of(ty) else { return 0 };
    match layout.as_strided() {
        Some(strided) => count_dynamic(strided.strides()) + count_dynamic(&[strided.offset()]),
        None => layout.as_affine_map().map_or(0, AffineMap::num_symbols),
    }
}

/// The result has the memory space and the elements of the first operand, which the message calls `role`.
pub(super) fn verify_same_storage(op: OpRef<'_>, role: &str) -> Result<()> {
    let (source, result) = (op.operand(0).ty(), op.result_at(0).ty());
    for (is_kept, what) in [
        (memory_space(source) == memory_space(result), "memory spaces"),
        (source.element_type() == result.element_type(), "element types"),
    ] {
        ensure_bare!(
            op,
            is_kept,
            "different {what} specified for {role} type '{source}' and result memref type '{result}'"
        );
    }
    Ok(())
}

/// A memref of the elements of `base`, in its memory space.
pub(super) fn view_of(base: Type, shape: &[i64], layout: Option<Attribute>) -> Type {
    Type::memref_with(Some(shape), base.element_type(), layout, memory_space(base).cloned())
}

/// One spelling for the types whose layouts compute the same address: none if that is row-major, else a simplified map.
pub(super) fn with_canonical_layout(ty: Type) -> Type {
    let Some(layout) = layout_of(ty).filter(|_| !has_identity_layout(ty)) else { return ty };
    let map = layout.as_strided().map(|strided| strided_map(strided.strides(), strided.offset()));
    let Some(map) = map.as_ref().or(layout.as_affine_map()) else { return ty };
    let ([address], shape) = (map.results(), shape_of(ty)) else { return ty };
    let simplified = AffineMap::new(map.num_dims() as u32, map.num_symbols() as u32, vec![address.simplified()]);
    match simplified.results() == [row_major_address(shape)] {
        true => view_of(ty, shape, None),
        false if shape.is_empty() => ty,
        false => view_of(ty, shape, Some(simplified.into())),
    }
}

/// Turns numbers into constants, and each that is dynamic into a new symbol.
#[derive(Default)]
struct Symbols(u32);

impl Symbols {
    fn expression(&mut self, number: i64) -> AffineExpr {
        if number != DYNAMIC {
            return AffineExpr::constant(number);
        }
        self.0 += 1;
        AffineExpr::symbol(self.0 - 1)
    }
}

fn strided_map(strides: &[i64], offset: i64) -> AffineMap {
    let mut symbols = Symbols::default();
    let mut address = symbols.expression(offset);
    for (&stride, axis) in strides.iter().zip(0..) {
        address = address + AffineExpr::dim(axis) * symbols.expression(stride);
    }
    AffineMap::new(strides.len() as u32, symbols.0, vec![address])
}

fn row_major_address(shape: &[i64]) -> AffineExpr {
    let (mut symbols, mut address, mut stride) = (Symbols::default(), AffineExpr::constant(0), 1);
    for (axis, &size) in shape.iter().enumerate().rev() {
        address = address + AffineExpr::dim(axis as u32) * symbols.expression(stride);
        stride = if size > 0 { product(stride, size) } else { DYNAMIC };
    }
    address.simplified()
}
