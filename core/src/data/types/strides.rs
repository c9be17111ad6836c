//! A memref's layout as strides and an offset.

use super::{DYNAMIC, MemRefType, Type};
use crate::affine::{AffineBinaryOp, AffineExpr, AffineExprKind};

impl MemRefType {
    /// The stride of each dimension and the offset, with [`DYNAMIC`] for those not known statically.
    /// `None` if it is unranked, or its layout is not of that form.
    pub fn strides_and_offset(&self) -> Option<(Vec<i64>, i64)> {
        let shape = self.shape()?;
        let Some(layout) = self.layout() else { return Some((row_major_strides(shape), 0)) };
        if let Some(strided) = layout.as_strided() {
            return Some((strided.strides().to_vec(), strided.offset()));
        }
        match layout.as_affine_map()?.results() {
            [address] => linear_terms(address, shape.len()),
            _ => None,
        }
    }
}

impl Type {
    /// [`MemRefType::strides_and_offset`], or `None` for any other type.
    pub fn strides_and_offset(self) -> Option<(Vec<i64>, i64)> {
        self.as_memref()?.strides_and_offset()
    }
}

fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![1; shape.len()];
    for index in (1..shape.len()).rev() {
        strides[index - 1] = if shape[index] > 0 { product(strides[index], shape[index]) } else { DYNAMIC };
    }
    strides
}

/// The coefficient of each dimension in `address`, and the rest.
fn linear_terms(address: &AffineExpr, rank: usize) -> Option<(Vec<i64>, i64)> {
    let (mut strides, mut offset) = (vec![0; rank], 0);
    let value = |expr: &AffineExpr| expr.as_constant().unwrap_or(DYNAMIC);
    let mut pending = vec![(address, 1)];
    while let Some((expr, factor)) = pending.pop() {
        match expr.kind() {
            AffineExprKind::Dim(position) => {
                let stride = strides.get_mut(position as usize)?;
                *stride = sum(*stride, factor);
            }
            AffineExprKind::Binary(AffineBinaryOp::Add, left, right) => {
                pending.extend([(left, factor), (right, factor)]);
            }
            AffineExprKind::Binary(AffineBinaryOp::Mul, left, right) => {
                let (term, scale) = if right.is_symbolic_or_constant() { (left, right) } else { (right, left) };
                pending.push((term, product(factor, value(scale))));
            }
            AffineExprKind::Binary(..) => return None,
            _ => offset = sum(offset, product(factor, value(expr))),
        }
    }
    Some((strides, offset))
}

fn sum(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.checked_add(right).unwrap_or(DYNAMIC) }
}

fn product(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.checked_mul(right).unwrap_or(DYNAMIC) }
}
