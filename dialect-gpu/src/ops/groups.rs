//! What the threads of a subgroup or a workgroup do together.
//!
//! None of it is speculatable, since moving it changes which threads take part.

use mlirs_core::constraints::{ANY, I1, I32, I32Attr, I64Attr, INDEX, UnitAttr};
use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::{
    Attribute, BlockRef, OpRef, Operation, Region, Result, Traits, Type, TypeConstraint, Verifier,
    attribute_constraints, checks, ensure, ops,
};

use super::{NUMBER, is_number, named, require};
use crate::syntax::Rule;
use crate::{AllReduceOperation, BroadcastType, ShuffleMode};

const NUMBERS: TypeConstraint =
    TypeConstraint::new("Integer or Float or fixed-length vector of Integer or Float values of ranks 1", |ty| {
        let is_row = ty.as_vector().is_some_and(|vector| vector.shape().len() == 1 && !vector.is_scalable());
        is_number(if is_row { ty.element_type() } else { ty })
    });

/// Which lane is the first active one depends on where the op stands, so an equal op in another block cannot stand in.
const READS_ACTIVE_LANES: MemoryEffects = MemoryEffects::Computed(|op, report| {
    if op.operands().len() == 1 {
        report(EffectKind::Read, None);
    }
});

attribute_constraints! {
    /// A distance between lanes.
    pub OffsetAttr: "32-bit signless integer attribute whose minimum value is 0" = |attribute| -> u32 {
        I32Attr::read(attribute)?.try_into().ok()
    }
    /// A number of lanes.
    pub WidthAttr: "32-bit signless integer attribute whose value is a power of two > 0" = |attribute| -> u32 {
        Some(I32Attr::read(attribute)?.cast_unsigned()).filter(|width| width.is_power_of_two())
    }
}

ops! {
    pub(crate) static OPS;

    {
        /// Waits until all threads of the workgroup are here, and shows each what the others have written.
        BarrierOp "gpu.barrier";
    } {
        .syntax(Rule::bare.syntax())
    }

    {
        /// Combines `value` over the workgroup, by `op` or else by its body.
        AllReduceOp "gpu.all_reduce";
    } {
        operands { value: NUMBER }
        results { result: NUMBER.like("value") }
        attributes { op[?]: AllReduceOperation, uniform[?]: UnitAttr }
        regions { body: Any }
        .traits(&[Traits::ISOLATED_FROM_ABOVE])
        .syntax(Rule::all_reduce.syntax())
        .checks(&[checks::same_operands_and_result_type])
        .region_verifier(verify_all_reduce)
    }

    {
        /// Combines `value` over the subgroup, or over each cluster of its lanes.
        SubgroupReduceOp "gpu.subgroup_reduce";
    } {
        operands { value: NUMBERS }
        results { result: NUMBERS.like("value") }
        attributes {
            op: AllReduceOperation,
            uniform[?]: UnitAttr,
            cluster_size[?]: I32Attr,
            cluster_stride[= Attribute::i32(1)]: I32Attr,
        }
        .syntax(Rule::subgroup_reduce.syntax())
        .checks(&[checks::same_operands_and_result_type, verify_subgroup_reduce])
    }

    {
        /// The `value` of another lane, and whether that is among the first `width`.
        ShuffleOp "gpu.shuffle";
    } {
        operands { value: NUMBERS, offset: I32, width: I32 }
        results { result: NUMBERS.like("value"), valid: I1 }
        attributes { mode: ShuffleMode }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::shuffle.syntax())
        .result_names(named!("shuffleResult", "valid"))
        .checks(&[|op| keeps_type(op, "value, shuffleResult")])
    }

    {
        /// The `value` of the lane that is `offset` further in a ring of `width`, and whether this lane is in that ring.
        RotateOp "gpu.rotate";
    } {
        operands { value: NUMBERS }
        results { result: NUMBERS.like("value"), valid: I1 }
        attributes { offset: OffsetAttr, width: WidthAttr }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::rotate.syntax())
        .result_names(named!("rotateResult", "valid"))
        .checks(&[verify_rotate])
    }

    {
        /// The `source` of one lane, for all.
        SubgroupBroadcastOp "gpu.subgroup_broadcast";
    } {
        operands { source: ANY, lane[?]: I32 }
        results { result: ANY.like("source") }
        attributes { broadcast_type: BroadcastType }
        .interfaces(&[&READS_ACTIVE_LANES])
        .syntax(Rule::broadcast.syntax())
        .checks(&[verify_broadcast])
    }

    {
        /// Runs its body on the first lane alone. There, each vector of `args` and of the results is whole; outside,
        /// each lane holds a part of it.
        WarpExecuteOnLane0Op "gpu.warp_execute_on_lane_0";
    } {
        operands { lane: INDEX, args[*]: ANY }
        results { results[*]: ANY }
        attributes { warp_size: I64Attr }
        regions { body "warpRegion": OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .implicit_terminator("gpu.yield")
        .syntax(Rule::on_lane_0.syntax())
        .checks(&[verify_on_lane_0])
    }

    {
        /// Gives values to the op around it.
        YieldOp "gpu.yield";
    } {
        operands { values[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .syntax(Rule::return_like.syntax())
    }
}

fn keeps_type(op: OpRef<'_>, names: &str) -> Result<()> {
    checks::all_types_match(op, names, &[op.operand(0).ty(), op.result_at(0).ty()])
}

fn verify_kind(op: OpRef<'_>, kind: AllReduceOperation) -> Result<()> {
    let ty = op.result_at(0).ty();
    if kind.combines(ty.element_type()) {
        return Ok(());
    }
    Err(op.emit_error(format_args!("`{kind}` reduction operation is not compatible with type '{ty}'")))
}

fn verify_all_reduce<'m>(op: OpRef<'m>, _: &mut Verifier<'m>) -> Result<()> {
    let reduce: AllReduceOp<'_> = op.try_cast()?;
    let (body, ty) = (reduce.body(), reduce.result().ty());
    require(op, body.is_empty() == reduce.op().is_some(), "expected either an op attribute or a non-empty body")?;
    if let Some(kind) = reduce.op() {
        return verify_kind(op, kind);
    }
    require(op, body.arguments().len() == 2, "expected two region arguments")?;
    require(op, body.arguments().types().eq([ty; 2]), "incorrect region argument type")?;
    let mut yields = body.blocks().filter_map(BlockRef::last_op).filter(|last| last.is::<YieldOp>()).peekable();
    require(op, yields.peek().is_some(), "expected gpu.yield op in region")?;
    yields.try_for_each(|end| {
        require(op, end.operands().len() == 1, "expected one gpu.yield operand")?;
        require(op, end.operand(0).ty() == ty, "incorrect gpu.yield type")
    })
}

fn verify_subgroup_reduce(op: OpRef<'_>) -> Result<()> {
    let reduce: SubgroupReduceOp<'_> = op.try_cast()?;
    verify_kind(op, reduce.op())?;
    let (size, stride) = (reduce.cluster_size().map(i32::cast_unsigned), reduce.cluster_stride().cast_unsigned());
    match size {
        Some(size) => {
            ensure!(op, size.is_power_of_two(), "cluster size {size} is not a power of two");
        }
        None => {
            ensure!(op, stride == 1, "cluster stride can only be specified if cluster size is specified");
        }
    }
    ensure!(op, stride.is_power_of_two(), "cluster stride {stride} is not a power of two");
    Ok(())
}

fn verify_rotate(op: OpRef<'_>) -> Result<()> {
    let rotate: RotateOp<'_> = op.try_cast()?;
    keeps_type(op, "value, rotateResult")?;
    ensure!(op, rotate.offset() < rotate.width(), "offset must be in the range [0, {})", rotate.width());
    Ok(())
}

fn verify_broadcast(op: OpRef<'_>) -> Result<()> {
    let broadcast: SubgroupBroadcastOp<'_> = op.try_cast()?;
    keeps_type(op, "result, src")?;
    let (has_lane, needs_lane) =
        (broadcast.lane().is_some(), broadcast.broadcast_type() == BroadcastType::SpecificLane);
    ensure!(op, needs_lane || !has_lane, "lane can only be specified for `specific_lane` broadcast");
    ensure!(op, has_lane || !needs_lane, "lane must be specified for `specific_lane` broadcast");
    Ok(())
}

fn verify_on_lane_0(op: OpRef<'_>) -> Result<()> {
    let warp: WarpExecuteOnLane0Op<'_> = op.try_cast()?;
    let (arguments, end) = (warp.body().arguments(), warp.body().ops().last().filter(|last| last.is::<YieldOp>()));
    ensure!(op, warp.args().len() == arguments.len(), "expected same number op arguments and block arguments.");
    let Some(yielded) = end.map(Operation::operands) else { return Ok(()) };
    ensure!(op, yielded.len() == op.results().len(), "expected same number of yield operands and return values.");
    let pairs = arguments.types().zip(warp.args().types()).chain(yielded.types().zip(op.results().types()));
    pairs
        .filter(|(whole, part)| whole != part)
        .try_for_each(|(whole, part)| verify_share(op, whole, part, warp.warp_size()))
}

/// `part` is what each of so many `lanes` holds of `whole`.
fn verify_share(op: OpRef<'_>, whole: Type, part: Type, lanes: i64) -> Result<()> {
    ensure!(op, whole.is_vector() && part.is_vector(), "expected vector type for distributed operands.");
    let is_alike = whole.rank() == part.rank() && whole.element_type() == part.element_type();
    ensure!(op, is_alike, "expected distributed vectors to have same rank and element type.");
    let mut parts = Some(1i64);
    for (axis, (&all, &own)) in whole.shape().into_iter().flatten().zip(part.shape().unwrap_or_default()).enumerate() {
        ensure!(
            op,
            all.checked_rem(own) == Some(0),
            "expected expanded vector dimension #{axis} ({all}) to be a multipler of the distributed vector dimension \
             ({own})"
        );
        parts = parts.and_then(|parts| parts.checked_mul(all / own));
    }
    let fits = parts == Some(lanes);
    ensure!(op, fits, "incompatible distribution dimensions from '{whole}' to '{part}' with warp size = {lanes}");
    Ok(())
}
