//! Casts, sizes and reshapes.

use mlirs_core::rewrite::{Canonical, Constants, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, InsertionPoint, Op, OpRef, Operation, Type, Value, draft};

use super::creation::{cast_empty, sizes_of};
use super::slices::cast_slice;
use super::{keep_splat, recast, refines, uncast};
use crate::arith::IndexCastOp;
use crate::shared::shaped::indices::{Index, numbers};
use crate::shared::shaped::regrouping::{Reshapes, lengths, output_shape, runs};
use crate::shared::shaped::reshapes::collapsed_size;
use crate::shared::shaped::{constant_integer, shape_of};
use crate::tensor::*;

pub(crate) static CAST: Canonical = Canonical(&[join_casts, cast_slice, cast_empty]);
pub(crate) static BITCAST: Canonical =
    Canonical(&[|op| Rewrite::operand(0, op.operand(0).defined_by::<BitcastOp>()?.source())]);

/// The sizes that either knows, if they agree.
fn joined(first: Type, second: Type) -> Option<Type> {
    let Some((left, right)) = first.shape().zip(second.shape()) else {
        return Some(if first.rank().is_some() { first } else { second });
    };
    let size = |(&left, &right)| {
        if left == DYNAMIC { Some(right) } else { (right == DYNAMIC || right == left).then_some(left) }
    };
    when(left.len() == right.len())?;
    Some(first.with_shape(Some(&left.iter().zip(right).map(size).collect::<Option<Vec<_>>>()?)))
}

/// The first cast can go unless it checks something that the second does not.
fn join_casts(op: OpRef<'_>) -> Option<Rewrite> {
    let (source, ty) = (op.operand(0).defined_by::<CastOp>()?.source(), op.result_at(0).ty());
    when(joined(joined(source.ty(), op.operand(0).ty())?, ty)? == joined(source.ty(), ty)?)?;
    Rewrite::to(draft!(CastOp, source))
}

pub(crate) static DIM: Canonical = Canonical(&[size_of_source, size_of_empty, size_from_shape]);

/// The op before it keeps the sizes of one of its operands.
fn size_of_source(op: OpRef<'_>) -> Option<Rewrite> {
    let (tensor, maker) = (op.operand(0), op.operand(0).defining_op()?);
    let position = match maker.name() {
        "tensor.cast" => 0,
        "tensor.insert" | "tensor.insert_slice" | "vector.transfer_write" | "linalg.pack" | "linalg.unpack" => 1,
        "scf.forall" => maker.operands().len() - maker.results().len() + tensor.position(),
        name if name.starts_with("linalg.") && maker.definition().is_registered() => {
            maker.operands().len().checked_sub(maker.results().len())? + tensor.position()
        }
        _ => return None,
    };
    Rewrite::operand(0, maker.operand(position))
}

fn size_of_empty(op: OpRef<'_>) -> Option<Rewrite> {
    let sizes = sizes_of(op.operand(0).defined_by::<EmptyOp>()?.as_op())?;
    Rewrite::to(sizes.get(usize::try_from(constant_integer(op.operand(1))?).ok()?)?.value()?)
}

fn size_from_shape(op: OpRef<'_>) -> Option<Rewrite> {
    let shape = op.operand(0).defined_by::<ReshapeOp>()?.shape();
    let size = draft!(ExtractOp, shape, op.operand(1)).typed(shape.ty().element_type());
    let size = if shape.ty().element_type().is_index() { size } else { draft!(IndexCastOp, size).typed(Type::index()) };
    Rewrite::by(|editor, op| {
        let size = editor.at(InsertionPoint::After(op)).make(size)?;
        editor.replace_op(op, &[size])
    })
}

pub(crate) fn reshape<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    let (source, shape, ty) = (op.operand(0), op.operand(1), op.result_at(0).ty());
    if let Some(splat) = keep_splat(op, known) {
        return Some(splat);
    }
    if let Some(first) = source.defined_by::<ReshapeOp>() {
        return Some(Folding::InPlace { operands: vec![first.source().id(), shape.id()], attributes: Vec::new() });
    }
    let own = Some(ty).filter(|&ty| ty == source.ty())?.shape()?;
    let is_own = |(axis, size): (usize, Value<'m>)| match size.defined_by::<DimOp>() {
        Some(dim) => dim.source() == source && constant_integer(dim.index()) == Some(axis as i64),
        None => constant_integer(size) == own.get(axis).copied(),
    };
    let is_listed =
        || shape.defined_by::<FromElementsOp>().is_some_and(|it| it.elements().iter().enumerate().all(is_own));
    (own.len() <= 1 || is_listed()).then(|| source.into())
}

static RESHAPES: Reshapes =
    Reshapes { expand: ExpandShapeOp::DEFINITION, collapse: CollapseShapeOp::DEFINITION, cast: CastOp::DEFINITION };

pub(crate) fn regroup<'m>(op: OpRef<'m>, known: Constants<'m>) -> Option<Folding> {
    RESHAPES.fold(op).or_else(|| Some(Attribute::reshaped(known.of(op.operand(0))?, op.result_at(0).ty())?.into()))
}

pub(crate) static EXPAND: Canonical =
    Canonical(&[|op| RESHAPES.join_alike(op), |op| RESHAPES.join_expansion(op), expand_uncast, make_in_shape]);
pub(crate) static COLLAPSE: Canonical =
    Canonical(&[|op| RESHAPES.join_alike(op), |op| RESHAPES.join_collapse(op), make_in_shape, collapse_uncast]);

/// A splat or a list of elements can have the new shape at once.
fn make_in_shape(op: OpRef<'_>) -> Option<Rewrite> {
    let maker = op.operand(0).defining_op().filter(|maker| maker.is::<SplatOp>() || maker.is::<FromElementsOp>())?;
    when(op.operand(0).ty().has_static_shape() && op.result_at(0).ty().has_static_shape())?;
    Rewrite::to(Draft::copy(maker))
}

fn collapse_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let source = uncast(op.operand(0))?;
    let shape: Vec<_> = runs(shape_of(source.ty()), &lengths(op)?).map(collapsed_size).collect();
    recast(Draft::copy(op).group(0, source), op.result_at(0).ty().with_shape(Some(&shape)))
}

/// Constant sizes become static where a cast has forgotten what they add up to.
fn expand_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let (source, lengths, sizes) = (uncast(op.operand(0))?, lengths(op)?, output_shape(op)?);
    let fix = |(run, &whole): (&[Index<'_>], &i64)| -> Vec<i64> {
        let constant =
            |size: &Index<'_>| size.constant().filter(|&it| it >= 0 && whole != DYNAMIC).unwrap_or(size.number());
        run.iter().map(constant).collect()
    };
    let shape: Vec<_> = runs(&sizes, &lengths).zip(shape_of(source.ty())).flat_map(fix).collect();
    when(shape != numbers(&sizes))?;
    let sizes: Vec<_> = sizes
        .iter()
        .zip(&shape)
        .map(|(&size, &fixed)| if fixed == DYNAMIC { size } else { Index::Fixed(fixed) })
        .collect();
    let input = op.operand(0).ty().with_shape(Some(&Vec::from_iter(runs(&shape, &lengths).map(collapsed_size))));
    let ty = Some(op.result_at(0).ty().with_shape(Some(&shape))).filter(|&ty| refines(ty, op.result_at(0).ty()))?;
    recast(RESHAPES.expanded(draft!(CastOp, op.operand(0)).typed(input), &lengths, &sizes), ty)
}
