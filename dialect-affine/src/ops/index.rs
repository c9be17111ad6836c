//! Between one index and its digits in a mixed radix.

use mlirs_core::affine::AffineBinaryOp;
use mlirs_core::constraints::{DenseI64ArrayAttr, INDEX, UnitProp};
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Constants, Folding};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Result, Traits, Value, ensure};

use super::constant_index;
use crate::simplify;
use crate::syntax::Rule;

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// Splits an index into one for each size of a basis, outermost first. The outermost size may be left out.
        AffineDelinearizeIndexOp "affine.delinearize_index"
            .interfaces(&[&simplify::HAS_STATIC_BASIS, &simplify::DELINEARIZE]);
    } {
        operands { linear_index: INDEX, dynamic_basis[*]: INDEX }
        results { multi_index[*]: INDEX }
        attributes { static_basis: DenseI64ArrayAttr }
        .traits(&[Traits::PURE]) .syntax(Rule::delinearize.syntax()) .checks(&[verify_delinearize]) .folder(fold_delinearize)
    }

    {
        /// Joins an index for each size of a basis into one. The outermost size may be left out. With `disjoint`,
        /// each index is known to be within its size.
        AffineLinearizeIndexOp "affine.linearize_index" .interfaces(&[&simplify::LINEARIZE]);
    } {
        operands { multi_index[*]: INDEX, dynamic_basis[*]: INDEX }
        results { linear_index: INDEX }
        attributes { static_basis: DenseI64ArrayAttr, disjoint[= Attribute::bool(false)]: UnitProp }
        .traits(&[Traits::PURE]) .syntax(Rule::linearize.syntax()) .checks(&[verify_linearize]) .folder(fold_linearize)
    }
}

/// One size of a basis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size<'m> {
    Static(i64),
    Dynamic(Value<'m>),
}

impl Size<'_> {
    pub(crate) fn constant(self) -> Option<i64> {
        match self {
            Self::Static(size) => Some(size),
            Self::Dynamic(size) => constant_index(size),
        }
    }
}

pub(crate) fn basis<'m>(sizes: &'m [i64], values: ValueRange<'m>) -> impl Iterator<Item = Size<'m>> {
    let mut values = values.iter();
    sizes.iter().filter_map(
        move |&size| if size == DYNAMIC { values.next().map(Size::Dynamic) } else { Some(Size::Static(size)) },
    )
}

/// The sizes of all but the outermost of `count` indices.
pub(crate) fn inner_basis<'m>(sizes: &'m [i64], values: ValueRange<'m>, count: usize) -> Vec<Size<'m>> {
    basis(sizes, values).skip(usize::from(sizes.len() == count)).collect()
}

fn verify_delinearize(op: OpRef<'_>) -> Result<()> {
    let op = op.try_cast::<AffineDelinearizeIndexOp>()?;
    let fits = suits(op.static_basis(), op.multi_index());
    ensure!(op, fits, "should return an index for each basis element and up to one extra index");
    verify_dynamic_sizes(op, op.static_basis(), op.dynamic_basis())?;
    let positive = op.static_basis().iter().all(|&size| size > 0 || size == DYNAMIC);
    ensure!(op, positive, "no basis element may be statically non-positive");
    Ok(())
}

fn verify_linearize(op: OpRef<'_>) -> Result<()> {
    let op = op.try_cast::<AffineLinearizeIndexOp>()?;
    let fits = suits(op.static_basis(), op.multi_index());
    ensure!(op, fits, "should be passed a basis element for each index except possibly the first");
    verify_dynamic_sizes(op, op.static_basis(), op.dynamic_basis())
}

fn suits(sizes: &[i64], indices: ValueRange<'_>) -> bool {
    matches!(indices.len().checked_sub(sizes.len()), Some(0 | 1))
}

fn verify_dynamic_sizes<'m>(op: impl Operation<'m>, sizes: &[i64], values: ValueRange<'m>) -> Result<()> {
    ensure!(
        op,
        sizes.iter().filter(|&&size| size == DYNAMIC).count() == values.len(),
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this \
         can only happen due to an incorrect fold/rewrite"
    );
    Ok(())
}

fn fold_delinearize<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Folding> {
    let op = op.cast::<AffineDelinearizeIndexOp>()?;
    let count = op.multi_index().len();
    if count == 1 {
        return Some(op.linear_index().into());
    }
    let (mut rest, mut digits) = (constants.integer(op.linear_index()).filter(|_| count > 0)?, Vec::new());
    for size in inner_basis(op.static_basis(), op.dynamic_basis(), count).into_iter().rev() {
        digits.push(AffineBinaryOp::Mod.apply(rest, size.constant()?)?);
        rest = AffineBinaryOp::FloorDiv.apply(rest, size.constant()?)?;
    }
    digits.push(rest);
    let is_static = op.dynamic_basis().iter().all(|size| constant_index(size).is_some());
    is_static.then(|| digits.into_iter().rev().map(Attribute::index).collect())
}

fn fold_linearize<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Folding> {
    let op = op.cast::<AffineLinearizeIndexOp>()?;
    let indices = op.multi_index();
    if indices.len() == 1 {
        return Some(indices.at(0).into());
    }
    let mut total = indices.first().map_or(Some(0), |first| constants.integer(first))?;
    for (index, size) in indices.iter().skip(1).zip(inner_basis(op.static_basis(), op.dynamic_basis(), indices.len())) {
        total = total.checked_mul(size.constant()?)?.checked_add(constants.integer(index)?)?;
    }
    let is_static = op.dynamic_basis().iter().all(|size| constant_index(size).is_some());
    is_static.then(|| Attribute::index(total).into())
}
