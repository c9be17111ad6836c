//! The steps that the transformations share: looking at a nest, and changing one loop.

use mlirs_core::affine::{AffineExpr, IntegerSet};
use mlirs_core::{
    Attribute, BlockId, BlockRef, Editor, InsertionPoint, Module, OpId, OpRef, Operation, OperationState, Region,
    Result, Traits, Type, Value, ValueId,
};
use mlirs_dialect_std::arith::ConstantOp;

use super::refusal::{Attempt, Refusal, require};
use crate::analysis::constant_trip_count;
use crate::{AffineApplyOp, AffineEditor, AffineForOp, AffineValueMap};

/// `outermost`, and each loop that is all that the one before it holds.
pub fn perfect_nest(outermost: AffineForOp<'_>) -> Vec<OpId> {
    perfect_loops(outermost).map(|counted| counted.as_op().id()).collect()
}

/// Puts the body of an `affine.for` that runs once in its place.
pub fn promote_single_iteration(editor: &mut Editor<'_>, id: OpId) -> Attempt {
    let counted = regular_loop(editor, id)?;
    require(constant_trip_count(counted) == Some(1), "it is not known to run once")?;
    require_plain_carried_values(counted)?;
    editor.transaction(|editor| promote(editor, id))
}

/// The parts of a valid `affine.for`.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub(super) block: BlockId,
    pub(super) variable: ValueId,
    pub(super) end: OpId,
}

impl Body {
    /// It also works for an `scf.for`.
    pub(super) fn of(module: &Module, id: OpId) -> Result<Self> {
        let op = module.op(id)?;
        let parts = |block: BlockRef<'_>| {
            Some(Self { block: block.id(), variable: block.arguments().first()?.id(), end: block.last_op()?.id() })
        };
        op.regions().find_map(Region::entry_block).and_then(parts).ok_or_else(|| op.emit_op_error("has no body"))
    }

    /// Its ops, without the terminator.
    pub(super) fn ops(self, module: &Module) -> Result<Vec<OpId>> {
        Ok(module.block(self.block)?.ops().map(OpRef::id).filter(|&op| op != self.end).collect())
    }
}

/// An `affine.for` of which the verifier does not warn.
pub(crate) fn regular_loop(module: &Module, id: OpId) -> Attempt<AffineForOp<'_>> {
    let counted = module.op(id)?.cast::<AffineForOp>().ok_or(Refusal::Unsuited("it is no 'affine.for'"))?;
    require(counted.step() > 0, "a step is not positive")?;
    let fits = counted.lower_bound_map().num_inputs() == counted.lower_bound_operands().len()
        && counted.upper_bound_map().num_inputs() == counted.upper_bound_operands().len();
    require(fits, "a bound has the wrong number of operands")?;
    Ok(counted)
}

/// The loops of a perfect nest that carries no values.
pub(super) fn plain_band<'m>(module: &'m Module, band: &[OpId]) -> Attempt<Vec<AffineForOp<'m>>> {
    let loops = band.iter().map(|&id| regular_loop(module, id)).collect::<Attempt<Vec<_>>>()?;
    let is_perfect = loops.windows(2).all(|pair| only_op_in(pair[0].as_op()) == Some(pair[1].as_op()));
    require(is_perfect && !loops.is_empty(), "the loops are not a perfect nest")?;
    require(loops.iter().all(|counted| counted.results().is_empty()), "a loop carries values")?;
    Ok(loops)
}

pub(crate) fn perfect_loops(outermost: AffineForOp<'_>) -> impl Iterator<Item = AffineForOp<'_>> {
    std::iter::successors(Some(outermost), |outer| only_op_in(outer.as_op())?.cast())
}

/// The op in the body of a loop, if there is just one besides the terminator.
pub(crate) fn only_op_in(counted: OpRef<'_>) -> Option<OpRef<'_>> {
    let first = counted.regions().next()?.entry_block()?.first_op()?;
    first.next_op()?.next_op().is_none().then_some(first)
}

pub(crate) fn bound_operands(counted: AffineForOp<'_>) -> impl Iterator<Item = Value<'_>> {
    counted.lower_bound_operands().iter().chain(counted.upper_bound_operands())
}

pub(crate) fn is_defined_in<'m>(op: impl Operation<'m>, value: Value<'m>) -> bool {
    let home = value.parent_block().and_then(BlockRef::parent_op);
    std::iter::successors(home, |around| around.parent_op()).any(|around| around == op.as_op())
}

/// Whether working out its bounds cannot trap, so that it may be done where it was not going to be.
pub(super) fn has_safe_bounds(counted: AffineForOp<'_>) -> bool {
    [counted.lower_bound_map(), counted.upper_bound_map()].into_iter().all(crate::simplify::divides_safely)
}

/// Whether `value` is a symbol of an `affine.apply`, directly or through others. Any value may be, except a dimension.
pub(super) fn is_applied_as_symbol(value: Value<'_>) -> bool {
    let (mut pending, mut seen) = (vec![value], hashbrown::HashSet::new());
    while let Some(value) = pending.pop() {
        for each in value.uses().filter(|each| each.user().definition().dialect_name() == "affine") {
            let user = each.user();
            if user.cast::<AffineApplyOp>().is_some_and(|apply| each.position() >= apply.map().num_dims()) {
                return true;
            }
            if user.has(Traits::PURE) && seen.insert(user.id()) {
                pending.extend(user.results());
            }
        }
    }
    false
}

/// Copies of a body get what was yielded in the place of what is carried, and that may be a dimension.
pub(super) fn require_plain_carried_values(counted: AffineForOp<'_>) -> Attempt {
    let is_nested = counted.parent_op().is_some_and(|parent| !parent.has(Traits::AFFINE_SCOPE));
    let results = counted.results().iter().filter(|_| is_nested);
    let mut indices = counted.iter_args().iter().chain(results).filter(|value| value.ty().is_index());
    require(!indices.any(is_applied_as_symbol), "a carried value is used as a symbol")
}

pub(super) fn set_bounds(
    editor: &mut Editor<'_>,
    id: OpId,
    lower: AffineValueMap,
    upper: AffineValueMap,
) -> Result<()> {
    let inits = editor.op(id)?.try_cast::<AffineForOp>()?.inits().ids();
    let groups = [lower.operands, upper.operands, inits];
    editor.set_operands(id, &groups.concat())?;
    editor.set_attribute(id, "operandSegmentSizes", Attribute::i32_array(&groups.map(|group| group.len() as i32)))?;
    editor.set_attribute(id, "lowerBoundMap", lower.map)?;
    editor.set_attribute(id, "upperBoundMap", upper.map)
}

pub(super) fn set_step(editor: &mut Editor<'_>, id: OpId, step: i64) -> Result<()> {
    editor.set_attribute(id, "step", Attribute::index(step))
}

/// `affine.apply`. The module is verified after the pass.
pub(super) fn apply(editor: &mut Editor<'_>, applied: AffineValueMap) -> Result<ValueId> {
    index(editor, AffineApplyOp::build(&applied.operands).with_attribute("map", applied.map))
}

pub(super) fn constant(editor: &mut Editor<'_>, value: i64) -> Result<ValueId> {
    index(editor, ConstantOp::of(Attribute::index(value)))
}

fn index(editor: &mut Editor<'_>, state: OperationState) -> Result<ValueId> {
    let op = editor.insert(state.with_result_types([Type::index()]))?;
    Ok(editor.op(op)?.result_at(0).id())
}

/// Makes an `affine.if` without results, and returns the terminator of each of its regions.
pub(super) fn branch(
    editor: &mut Editor<'_>,
    condition: IntegerSet,
    operands: &[ValueId],
    has_else: bool,
) -> Result<Vec<OpId>> {
    let mut blocks = Vec::new();
    editor.affine_if(condition, operands, &[], has_else, |editor, _| {
        if let InsertionPoint::End(block) = editor.insertion_point() {
            blocks.push(block);
        }
        Ok(Vec::new())
    })?;
    Ok(blocks.into_iter().filter_map(|block| Some(editor.block(block).ok()?.last_op()?.id())).collect())
}

/// Promotes a loop that is known to run once. As in MLIR, a constant for its counter goes first in the function.
pub(super) fn promote(editor: &mut Editor<'_>, id: OpId) -> Attempt {
    let counted = regular_loop(editor, id)?;
    if !counted.induction_variable().is_some_and(Value::is_used) {
        return Ok(dissolve(editor, id, None)?);
    }
    let lower = counted.lower_bound();
    require(lower.map.num_results() == 1, "it has several lower bounds")?;
    let mut regions = std::iter::successors(counted.parent_region(), |region| region.parent_op().parent_region());
    let top = regions.find(|region| region.parent_op().has(Traits::ISOLATED_FROM_ABOVE)).and_then(Region::entry_block);
    let top = top.map_or(InsertionPoint::Before(id), |block| InsertionPoint::Start(block.id()));
    editor.locate_like(id)?;
    let first = match (lower.map.as_constant(), &lower.operands[..]) {
        (Some(first), _) => constant(editor.at(top), first)?,
        (_, &[operand]) if lower.map.results() == [AffineExpr::dim(0)] => operand,
        _ => apply(editor.at(InsertionPoint::Before(id)), lower)?,
    };
    Ok(dissolve(editor, id, Some(first))?)
}

/// Puts one turn of an `affine.for` in its place. `counter` may be left out if the body does not use it.
pub(super) fn dissolve(editor: &mut Editor<'_>, id: OpId, counter: Option<ValueId>) -> Result<()> {
    let (body, counted) = (Body::of(editor, id)?, editor.op(id)?.try_cast::<AffineForOp>()?);
    let carried = counted.iter_args().ids().into_iter().zip(counted.inits().ids());
    for (old, new) in counter.map(|counter| (body.variable, counter)).into_iter().chain(carried) {
        editor.replace_uses(old, new)?;
    }
    move_ops(editor, &body.ops(editor)?, InsertionPoint::Before(id))?;
    editor.replace_op(id, &editor.op(body.end)?.operands().ids())
}

pub(super) fn move_ops(editor: &mut Editor<'_>, ops: &[OpId], point: InsertionPoint) -> Result<()> {
    editor.at(point);
    ops.iter().try_for_each(|&op| editor.move_op(op))
}
