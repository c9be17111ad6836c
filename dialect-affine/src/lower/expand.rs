//! The passes that rewrite only `affine.linearize_index` and `affine.delinearize_index`.

use mlirs_core::rewrite::{Converted, Greedy};
use mlirs_core::{
    Editor, InsertionPoint, Op, OpId, OpRef, Operation, Pass, PassDefinition, Result, Traits, Value, ValueId,
};

use super::Lowering;
use crate::ops::index::{Size, inner_basis};
use crate::roles::Roles;
use crate::simplify::composing;
use crate::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp, AffineValueExpr, AffineValueMap, is_valid_dim,
    is_valid_symbol,
};

pub(crate) static EXPAND: PassDefinition =
    PassDefinition::new("affine-expand-index-ops", "Rewrite linearizing and delinearizing as arith ops", |_| {
        Ok(Box::new(on_index_ops(expand_index_op).local()))
    })
    .titled("AffineExpandIndexOps");

pub(crate) static EXPAND_AS_AFFINE: PassDefinition =
    PassDefinition::new("affine-expand-index-ops-as-affine", "Rewrite linearizing and delinearizing as maps", |_| {
        Ok(Box::new(on_index_ops(expand_index_op_as_affine).local()))
    })
    .titled("AffineExpandIndexOpsAsAffine");

/// Replaces an `affine.linearize_index` or an `affine.delinearize_index` by `arith` ops, and says whether it did. One
/// stays if the product of its basis overflows, or if an affine op needs a result as a dimension.
pub fn expand_index_op(editor: &mut Editor<'_>, id: OpId) -> Result<bool> {
    let op = editor.op(id)?;
    let joins = op.is::<AffineLinearizeIndexOp>();
    if !(joins || op.is::<AffineDelinearizeIndexOp>()) || is_needed_as_dimension(op) {
        return Ok(false);
    }
    editor.locate_like(id)?.at(InsertionPoint::Before(id));
    let mut lowering = Lowering { editor, roles: &mut Roles::default() };
    match if joins { lowering.linearize(id)? } else { lowering.delinearize(id)? } {
        Converted::Replaced(values) => editor.replace_op(id, &values).map(|()| true),
        _ => Ok(false),
    }
}

/// Replaces an `affine.linearize_index` or an `affine.delinearize_index` by `affine.apply` ops, and says whether it did.
/// One stays if a size of its basis is a dimension. The ops that work out its strides may be left unused.
pub fn expand_index_op_as_affine(editor: &mut Editor<'_>, id: OpId) -> Result<bool> {
    let op = editor.op(id)?;
    let (basis, inputs) = match (op.cast::<AffineLinearizeIndexOp>(), op.cast::<AffineDelinearizeIndexOp>()) {
        (Some(join), _) => {
            (inner_basis(join.static_basis(), join.dynamic_basis(), join.multi_index().len()), join.multi_index())
        }
        (_, Some(split)) => {
            (inner_basis(split.static_basis(), split.dynamic_basis(), op.results().len()), op.operands().slice(..1))
        }
        _ => return Ok(false),
    };
    let Some(sizes) = as_factors(&basis) else { return Ok(false) };
    let (joins, count) = (op.is::<AffineLinearizeIndexOp>(), op.results().len());
    let input = |value: Value<'_>| match joins && is_valid_symbol(value) {
        true => AffineValueExpr::symbol(value.id()),
        false => AffineValueExpr::dim(value.id()),
    };
    let inputs: Vec<_> = inputs.iter().map(input).collect();
    editor.locate_like(id)?.at(InsertionPoint::Before(id));
    let mut strides = vec![AffineValueExpr::from(1)];
    for size in sizes.into_iter().rev() {
        let stride = size * strides[strides.len() - 1].clone();
        // This gives the symbols the order that they have in MLIR.
        strides.push(if joins { AffineValueExpr::symbol(apply(editor, stride)?) } else { stride });
    }
    let (strides, mut values) = (strides.into_iter().rev(), Vec::new());
    if joins {
        let terms = inputs.into_iter().zip(strides).map(|(digit, stride)| digit * stride);
        values.push(apply(editor, terms.fold(0.into(), |sum: AffineValueExpr, term| sum + term))?);
    } else {
        let mut rest = inputs[0].clone();
        for stride in strides.take(count) {
            values.push(apply(editor, rest.clone().floor_div(stride.clone()))?);
            rest = rest.modulo(stride);
        }
    }
    editor.replace_op(id, &values).map(|()| true)
}

fn on_index_ops(expand: fn(&mut Editor<'_>, OpId) -> Result<bool>) -> Greedy {
    Greedy::new().on(AffineDelinearizeIndexOp::DEFINITION, expand).on(AffineLinearizeIndexOp::DEFINITION, expand)
}

/// The result of an `arith` op on a dimension is no dimension.
fn is_needed_as_dimension(op: OpRef<'_>) -> bool {
    let (mut pending, mut seen) = (vec![op], hashbrown::HashSet::new());
    while let Some(op) = pending.pop() {
        let dimensions = op.results().iter().filter(|&result| is_valid_dim(result) && !is_valid_symbol(result));
        for each in dimensions.flat_map(|result| result.uses()) {
            let user = each.user();
            let is_stored = each.position() == 0 && user.is::<crate::AffineStoreOp>();
            if user.definition().dialect_name() != "affine" || is_stored {
                continue;
            }
            if !user.has(Traits::PURE) {
                return true;
            }
            pending.extend(seen.insert(user.id()).then_some(user));
        }
    }
    false
}

/// `None` if their product overflows, or if one is a dimension.
fn as_factors(basis: &[Size<'_>]) -> Option<Vec<AffineValueExpr>> {
    let mut constants = basis.iter().filter_map(|size| size.constant());
    constants.try_fold(1i64, |product, size| product.checked_mul(size).filter(|_| size > 0))?;
    let factor = |size: &Size<'_>| match *size {
        Size::Static(size) => Some(size.into()),
        Size::Dynamic(size) => {
            (is_valid_symbol(size) || !is_valid_dim(size)).then(|| AffineValueExpr::symbol(size.id()))
        }
    };
    basis.iter().map(factor).collect()
}

fn apply(editor: &mut Editor<'_>, expr: AffineValueExpr) -> Result<ValueId> {
    let AffineValueMap { map, operands } = composing(editor, |composer| composer.composed(&expr.into()));
    editor.build_folded(AffineApplyOp::build(&operands).with_attribute("map", map))
}
