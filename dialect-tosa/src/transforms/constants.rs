//! Working out the ops on constants that are no splats, which `--canonicalize` leaves.

use mlirs_core::numeric::{Integer, Width};
use mlirs_core::rewrite::{Canonical, Greedy, Rewrite, Rule, elementwise, when};
use mlirs_core::{
    Attribute, Diagnostic, Module, Op, OpId, OpRef, Operation, Pass, PassDefinition, Result, Type, Value,
};

use super::is_tosa;
use crate::simplify::{axis_of, constant, permutation, reciprocal_of};
use crate::*;

pub(crate) static FOLD_LAYERS: PassDefinition = PassDefinition::new(
    "tosa-layerwise-constant-fold",
    "Work out transposes, reciprocals and reductions of constants",
    |options| Ok(Box::new(folding(options.flag("aggressive-reduce-constant")?.unwrap_or(false)))),
)
.titled("TosaLayerwiseConstantFoldPass")
.on("func.func");

/// Operands of different ranks get their reshapes when an old file is read, so only the folding is left to do.
pub(crate) static MAKE_BROADCASTABLE: PassDefinition =
    PassDefinition::new("tosa-make-broadcastable", "Fold; reading has already given operands equal ranks", |_| {
        Ok(Box::new(Greedy::new().top_down(false)))
    })
    .titled("TosaMakeBroadcastablePass")
    .on("func.func");

pub(crate) static ARITH_CONSTANTS: PassDefinition = PassDefinition::new(
    "tosa-arith-const-to-tosa-const",
    "Turn each arith.constant of a tensor into a tosa.const",
    |_| Ok(Box::new(ArithConstants)),
)
.titled("TosaArithConstantToTosaConstPass")
.on("func.func");

pub(super) struct ArithConstants;

impl Pass for ArithConstants {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let constants: Vec<_> =
            module.op(root)?.walk().filter(|op| op.name() == "arith.constant").map(OpRef::id).collect();
        let convert: Rule = |op| {
            let is_foreign = |ty: Type| ty.element_type().is_index() || !ty.is_tensor();
            Rewrite::to(constant(
                op.attribute("value").filter(|value| value.ty().is_some_and(|ty| !is_foreign(ty)))?.clone(),
            )?)
        };
        let mut editor = module.edit();
        constants.into_iter().try_for_each(|op| editor.apply(convert, op).map(drop))
    }
}

/// `copies` says whether a constant with other users is reduced too.
pub(super) fn folding(copies: bool) -> Greedy {
    let reduce: Rule = if copies { reduce } else { |op| when(op.operand(0).has_one_use()).and_then(|()| reduce(op)) };
    let reductions = [
        ReduceAllOp::DEFINITION,
        ReduceAnyOp::DEFINITION,
        ReduceMaxOp::DEFINITION,
        ReduceMinOp::DEFINITION,
        ReduceProductOp::DEFINITION,
        ReduceSumOp::DEFINITION,
    ];
    let driver = reductions.into_iter().fold(Greedy::new().top_down(false), |driver, kind| driver.rule(kind, reduce));
    driver.rule(ReciprocalOp::DEFINITION, reciprocal).rule(TransposeOp::DEFINITION, transpose).on_any(|editor, id| {
        let rules = Some(editor.op(id)?)
            .filter(|&op| is_tosa(op))
            .and_then(OpRef::interface)
            .map_or(&[][..], |&Canonical(all)| all);
        rules.iter().try_fold(false, |applied, &rule| Ok(applied || editor.apply(rule, id)?))
    })
}

/// The elements of a constant of plain numbers.
fn numbers_of(value: Value<'_>) -> Option<&Attribute> {
    value.constant().filter(|values| values.ty() == Some(value.ty()) && value.ty().element_type().bit_width().is_some())
}

fn reciprocal(op: OpRef<'_>) -> Option<Rewrite> {
    let values = numbers_of(op.operand(0)).filter(|_| op.operand(0).has_one_use())?;
    Rewrite::to(constant(elementwise(op.result_at(0).ty(), [values], |[number]| reciprocal_of(&number))?)?)
}

fn transpose(op: OpRef<'_>) -> Option<Rewrite> {
    let values = numbers_of(op.operand(0)).filter(|_| op.operand(0).has_one_use())?;
    Rewrite::to(constant(transposed(values, &permutation(op)?)?)?)
}

pub(super) fn permuted(ty: Type, axes: &[usize]) -> Option<Type> {
    let shape = ty.shape().filter(|shape| shape.len() == axes.len())?;
    Some(ty.with_shape(Some(&axes.iter().map(|&axis| shape.get(axis).copied()).collect::<Option<Vec<_>>>()?)))
}

pub(super) fn transposed(values: &Attribute, axes: &[usize]) -> Option<Attribute> {
    let (ty, bytes) = (values.ty()?, values.tensor_bytes()?);
    let (shape, count, result) = (ty.shape()?, usize::try_from(ty.num_elements()?).ok()?, permuted(ty, axes)?);
    if count == 0 || values.as_dense().is_some_and(|dense| dense.is_splat()) {
        return Attribute::dense_from_bytes(result, bytes.to_vec());
    }
    let size = Some(bytes.len() / count).filter(|&size| size > 0 && size * count == bytes.len())?;
    let stride = |axis: usize| shape[axis + 1..].iter().product::<i64>() as usize * size;
    let steps: Vec<_> = axes.iter().map(|&axis| (shape[axis] as usize, stride(axis))).collect();
    let (mut moved, mut index, mut offset) = (Vec::with_capacity(bytes.len()), vec![0; steps.len()], 0);
    for _ in 0..count {
        moved.extend_from_slice(&bytes[offset..offset + size]);
        for (at, &(length, stride)) in index.iter_mut().zip(&steps).rev() {
            (*at, offset) = (*at + 1, offset + stride);
            if *at < length {
                break;
            }
            (*at, offset) = (0, offset - length * stride);
        }
    }
    Attribute::dense_from_bytes(result, moved)
}

/// A splat may stand for more elements than there is time to visit.
const MOST_REDUCED: usize = 1 << 24;

/// Floats are left, since their sums depend on an order that the specification does not fix.
fn reduce(op: OpRef<'_>) -> Option<Rewrite> {
    let (values, ty) = (numbers_of(op.operand(0))?.inline_elements()?, op.result_at(0).ty());
    let (dense, axis, width) = (values.as_dense()?, axis_of(op)?, Width::of(ty));
    let (length, inner) = dense.ty().shape()?.get(axis..)?.split_first()?;
    let (length, inner) = (*length as usize, inner.iter().product::<i64>() as usize);
    when(ty.element_type().is_integer() && length > 0 && (!dense.is_splat() || length <= MOST_REDUCED))?;
    // A sum that does not fit is an error at run time, which stays one.
    let combine = |left: Integer, right: Integer| match op.name() {
        "tosa.reduce_all" => Some(width.and(&left, &right)),
        "tosa.reduce_any" => Some(width.or(&left, &right)),
        "tosa.reduce_max" => Some(left.max(right)),
        "tosa.reduce_min" => Some(left.min(right)),
        "tosa.reduce_product" => Some(width.mul(&left, &right)),
        _ if ty.element_type().is_unsigned_integer() => width.checked_add_unsigned(&left, &right),
        _ => width.checked_add_signed(&left, &right),
    };
    let element = |at: usize| {
        let mut row = (0..length).map(|step| dense.integer((at / inner * length + step) * inner + at % inner));
        let first = row.next()??;
        Some(Attribute::integer(ty.element_type(), row.try_fold(first, |total, next| combine(total, next?))?))
    };
    let count = if dense.is_splat() { 1.min(dense.len()) } else { dense.len() / length };
    Rewrite::to(constant(Attribute::dense_from_attributes(ty, &(0..count).map(element).collect::<Option<Vec<_>>>()?)?)?)
}
