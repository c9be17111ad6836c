//! Turning an `affine.for` whose turns are independent into an `affine.parallel`.

use mlirs_core::{Attribute, Editor, InsertionPoint, OpId, Operation, Region, Type, Value};
use mlirs_dialect_std::arith::{self, AtomicRMWKind as Kind, IntegerOverflowFlags};

use super::loops::{Body, regular_loop};
use super::refusal::{Attempt, Refusal, require};
use crate::analysis::memory::Aliases;
use crate::analysis::order::keep_turns_apart;
use crate::ops::parallel::groups_attribute;
use crate::{AffineForOp, AffineParallelOp};

/// What becomes of a loop that carries values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reductions {
    /// It stays.
    Keep,
    /// If each is a sum, a product or the like, it may be worked out in any order. That rounds floats differently.
    Reorder,
}

/// Replaces an `affine.for` that carries no dependence by an `affine.parallel`, which it returns.
pub fn parallelize(editor: &mut Editor<'_>, id: OpId, reductions: Reductions) -> Attempt<OpId> {
    parallelize_knowing(editor, id, reductions, &mut Aliases::default())
}

pub(crate) fn parallelize_knowing(
    editor: &mut Editor<'_>,
    id: OpId,
    reductions: Reductions,
    aliases: &mut Aliases,
) -> Attempt<OpId> {
    let counted = regular_loop(editor, id)?;
    require(reductions == Reductions::Reorder || counted.results().is_empty(), "it carries values")?;
    let combiners = counted.iter_args().iter().map(|carried| combiner(counted, carried)).collect::<Option<Vec<_>>>();
    let combiners = combiners.ok_or(Refusal::Unsuited("it carries a value that is no reduction"))?;
    keep_turns_apart(counted, aliases)?;

    let (lower, upper) = (counted.lower_bound(), counted.upper_bound());
    let state = AffineParallelOp::build(&[lower.operands, upper.operands].concat())
        .with_attribute("lowerBoundsGroups", groups_attribute(&[lower.map.num_results()])?)
        .with_attribute("lowerBoundsMap", lower.map)
        .with_attribute("upperBoundsGroups", groups_attribute(&[upper.map.num_results()])?)
        .with_attribute("upperBoundsMap", upper.map)
        .with_attribute("steps", Attribute::array(vec![Attribute::i64(counted.step())]))
        .with_attribute("reductions", Attribute::array(combiners.iter().map(|&(_, kind)| kind.into()).collect()))
        .with_result_types(counted.results().types())
        .with_regions(1);
    let (body, carried, inits) = (Body::of(editor, id)?, counted.iter_args().ids(), counted.inits().ids());
    editor.transaction(|editor| {
        let new = editor.locate_like(id)?.at(InsertionPoint::Before(id)).insert(state)?;
        editor.move_block(body.block, editor.op(new)?.region_at(0).id(), None)?;
        let mut results = Vec::new();
        // Each op that combined a term with the rest now combines the first value with the result.
        for (position, &(op, _)) in combiners.iter().enumerate() {
            let operands = editor.op(op)?.operands().ids();
            editor.set_operand(body.end, position, operands[usize::from(operands[0] == carried[position])])?;
            editor.set_operands(op, &[inits[position], editor.op(new)?.result_at(position).id()])?;
            editor.move_op(op)?;
            if editor.op(op)?.attribute("overflowFlags").is_some() {
                editor.set_attribute(op, "overflowFlags", IntegerOverflowFlags::NONE)?;
            }
            results.push(editor.op(op)?.result_at(0).id());
        }
        editor.erase_arguments(&carried)?;
        editor.replace_op(id, &results)?;
        Ok(new)
    })
}

/// The op that is the only user of `carried`, and whose result is only yielded in its place. The kinds and the types
/// are those that MLIR 22 accepts in an `affine.parallel`.
fn combiner<'m>(counted: AffineForOp<'m>, carried: Value<'m>) -> Option<(OpId, Kind)> {
    let only_use = |value: Value<'m>| value.uses().next().filter(|_| value.uses().nth(1).is_none());
    let op = only_use(carried)?.user();
    let next = only_use(op.results().first()?)?;
    let end = counted.region().entry_block()?.last_op()?;
    let kind = match () {
        () if op.is::<arith::AddFOp>() => Kind::AddF,
        () if op.is::<arith::MulFOp>() => Kind::MulF,
        () if op.is::<arith::MaximumFOp>() => Kind::MaximumF,
        () if op.is::<arith::MinimumFOp>() => Kind::MinimumF,
        () if op.is::<arith::AddIOp>() => Kind::AddI,
        () if op.is::<arith::MulIOp>() => Kind::MulI,
        () if op.is::<arith::AndIOp>() => Kind::AndI,
        () if op.is::<arith::OrIOp>() => Kind::OrI,
        () => return None,
    };
    // Floats of 8 bits and less may lack the value that the reduction starts from.
    let is_plain =
        |ty: Type| (ty.is_integer_or_index() && !ty.is_index()) || (ty.is_float() && ty.bit_width() > Some(8));
    (next.user() == end && next.position() + 1 == carried.position() && is_plain(carried.ty())).then(|| (op.id(), kind))
}
