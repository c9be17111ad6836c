//! Ops on the invocations of a group that are active.

use mlirs_core::checks::type_of_operand;
use mlirs_core::{OpRef, Operation, Result, Traits, Value, Verifier, ensure, ops};

use super::group::has_group_scope;
use crate::Opcode::*;
use crate::constraints::*;
use crate::rules::{
    PURE, constant_integer, holds, is_constant, is_spec_constant, result_is_like_first, result_type, warn_unless,
};
use crate::syntax::Rule;
use crate::{GroupOperation, ModuleOp, Scope, TARGET_ENV, TargetEnv, Version};

ops! {
    pub(super) static OPS;

    {
        /// The sum of the active invocations' integers.
        GroupNonUniformIAddOp "spirv.GroupNonUniformIAdd" .interfaces(&[&OpGroupNonUniformIAdd]);
        /// The product of the active invocations' integers.
        GroupNonUniformIMulOp "spirv.GroupNonUniformIMul" .interfaces(&[&OpGroupNonUniformIMul]);
        /// The greatest of the active invocations' signed integers.
        GroupNonUniformSMaxOp "spirv.GroupNonUniformSMax" .interfaces(&[&OpGroupNonUniformSMax]);
        /// The least of the active invocations' signed integers.
        GroupNonUniformSMinOp "spirv.GroupNonUniformSMin" .interfaces(&[&OpGroupNonUniformSMin]);
        /// The greatest of the active invocations' unsigned integers.
        GroupNonUniformUMaxOp "spirv.GroupNonUniformUMax" .interfaces(&[&OpGroupNonUniformUMax]);
        /// The least of the active invocations' unsigned integers.
        GroupNonUniformUMinOp "spirv.GroupNonUniformUMin" .interfaces(&[&OpGroupNonUniformUMin]);
        /// The bits that are set for all active invocations.
        GroupNonUniformBitwiseAndOp "spirv.GroupNonUniformBitwiseAnd" .interfaces(&[&OpGroupNonUniformBitwiseAnd]);
        /// The bits that are set for any active invocation.
        GroupNonUniformBitwiseOrOp "spirv.GroupNonUniformBitwiseOr" .interfaces(&[&OpGroupNonUniformBitwiseOr]);
        /// The bits that are set for an odd number of active invocations.
        GroupNonUniformBitwiseXorOp "spirv.GroupNonUniformBitwiseXor" .interfaces(&[&OpGroupNonUniformBitwiseXor]);
    } {
        operands { value: INTEGERS, cluster_size[?]: INTEGER }
        results { result: INTEGERS }
        attributes { execution_scope: Scope, group_operation: GroupOperation }
        .syntax(Rule::group_clustered.syntax()).checks(&[has_group_scope]).verifier(verify_reduction).infer_types(type_of_operand::<0>)
    }

    {
        /// The sum of the active invocations' floats.
        GroupNonUniformFAddOp "spirv.GroupNonUniformFAdd" .interfaces(&[&OpGroupNonUniformFAdd]);
        /// The product of the active invocations' floats.
        GroupNonUniformFMulOp "spirv.GroupNonUniformFMul" .interfaces(&[&OpGroupNonUniformFMul]);
        /// The greatest of the active invocations' floats.
        GroupNonUniformFMaxOp "spirv.GroupNonUniformFMax" .interfaces(&[&OpGroupNonUniformFMax]);
        /// The least of the active invocations' floats.
        GroupNonUniformFMinOp "spirv.GroupNonUniformFMin" .interfaces(&[&OpGroupNonUniformFMin]);
    } {
        operands { value: FLOATS, cluster_size[?]: INTEGER }
        results { result: FLOATS }
        attributes { execution_scope: Scope, group_operation: GroupOperation }
        .syntax(Rule::group_clustered.syntax()).checks(&[has_group_scope]).verifier(verify_reduction).infer_types(type_of_operand::<0>)
    }

    {
        /// Whether the value is true for all active invocations.
        GroupNonUniformLogicalAndOp "spirv.GroupNonUniformLogicalAnd" .interfaces(&[&OpGroupNonUniformLogicalAnd]);
        /// Whether the value is true for any active invocation.
        GroupNonUniformLogicalOrOp "spirv.GroupNonUniformLogicalOr" .interfaces(&[&OpGroupNonUniformLogicalOr]);
        /// Whether the value is true for an odd number of active invocations.
        GroupNonUniformLogicalXorOp "spirv.GroupNonUniformLogicalXor" .interfaces(&[&OpGroupNonUniformLogicalXor]);
    } {
        operands { value: BOOLS, cluster_size[?]: INTEGER }
        results { result: BOOLS }
        attributes { execution_scope: Scope, group_operation: GroupOperation }
        .syntax(Rule::group_clustered.syntax()).checks(&[has_group_scope]).verifier(verify_reduction).infer_types(type_of_operand::<0>)
    }

    {
        /// Whether this is the active invocation with the lowest id.
        GroupNonUniformElectOp "spirv.GroupNonUniformElect" .interfaces(&[&OpGroupNonUniformElect]);
    } {
        results { result: BOOL }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_elect.syntax()).checks(&[has_group_scope])
    }

    {
        /// Whether the predicate is true for all active invocations.
        GroupNonUniformAllOp "spirv.GroupNonUniformAll" .interfaces(&[&OpGroupNonUniformAll]);
        /// Whether the predicate is true for any active invocation.
        GroupNonUniformAnyOp "spirv.GroupNonUniformAny" .interfaces(&[&OpGroupNonUniformAny]);
    } {
        operands { predicate: BOOL }
        results { result: BOOL }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_vote.syntax()).checks(&[has_subgroup_scope]).infer_types(type_of_operand::<0>)
    }

    {
        /// Whether all active invocations have the same value.
        GroupNonUniformAllEqualOp "spirv.GroupNonUniformAllEqual" .interfaces(&[&OpGroupNonUniformAllEqual]);
    } {
        operands { value: NUMBERS_OR_BOOLS }
        results { result: BOOL }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_test.syntax()).checks(&[has_subgroup_scope])
    }

    {
        /// A bit for each invocation, which is set if it is active and its predicate is true.
        GroupNonUniformBallotOp "spirv.GroupNonUniformBallot" .interfaces(&[&OpGroupNonUniformBallot]);
    } {
        operands { predicate: BOOL }
        results { result: UNSIGNED_QUAD }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_vote.syntax()).checks(&[has_group_scope])
    }

    {
        /// The position of the lowest bit that is set in a ballot.
        GroupNonUniformBallotFindLSBOp "spirv.GroupNonUniformBallotFindLSB" .interfaces(&[&OpGroupNonUniformBallotFindLSB]);
        /// The position of the highest bit that is set in a ballot.
        GroupNonUniformBallotFindMSBOp "spirv.GroupNonUniformBallotFindMSB" .interfaces(&[&OpGroupNonUniformBallotFindMSB]);
    } {
        operands { value: UNSIGNED_QUAD }
        results { result: UNSIGNED }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_test.syntax()).checks(&[has_group_scope])
    }

    {
        /// Counts the bits that are set in a ballot.
        GroupNonUniformBallotBitCountOp "spirv.GroupNonUniformBallotBitCount"
            .interfaces(&[&OpGroupNonUniformBallotBitCount]);
    } {
        operands { value: UNSIGNED_32_QUAD }
        results { result: UNSIGNED }
        attributes { execution_scope: Scope, group_operation: GroupOperation }
        .syntax(Rule::ballot_count.syntax()).checks(&[has_subgroup_scope]).verifier(warn_of_partial_count)
    }

    {
        /// The value of the invocation with this id, which is the same for all.
        GroupNonUniformBroadcastOp "spirv.GroupNonUniformBroadcast" .interfaces(&[&OpGroupNonUniformBroadcast]);
    } {
        operands { value: VALUE, id: INTEGER }
        results { result: VALUE }
        attributes { execution_scope: Scope }
        .traits(PURE).syntax(Rule::group_exchange.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[result_is_like_first::<1>, has_group_scope, verify_broadcast_id])
    }

    {
        /// The value of the invocation with this id, which each chooses for itself.
        GroupNonUniformShuffleOp "spirv.GroupNonUniformShuffle" .interfaces(&[&OpGroupNonUniformShuffle]);
    } {
        operands { value: SCALAR_OR_VECTOR, id: INTEGER }
        results { result: SCALAR_OR_VECTOR }
        attributes { execution_scope: Scope }
        .traits(PURE).syntax(Rule::group_exchange.syntax()).checks(&[verify_shuffle]).infer_types(type_of_operand::<0>)
    }

    {
        /// The value of the invocation whose id is this one's plus `offset`.
        GroupNonUniformShuffleDownOp "spirv.GroupNonUniformShuffleDown" .interfaces(&[&OpGroupNonUniformShuffleDown]);
        /// The value of the invocation whose id is this one's minus `offset`.
        GroupNonUniformShuffleUpOp "spirv.GroupNonUniformShuffleUp" .interfaces(&[&OpGroupNonUniformShuffleUp]);
        /// The value of the invocation whose id differs from this one's in the bits of `offset`.
        GroupNonUniformShuffleXorOp "spirv.GroupNonUniformShuffleXor" .interfaces(&[&OpGroupNonUniformShuffleXor]);
    } {
        operands { value: SCALAR_OR_VECTOR, offset: INTEGER }
        results { result: VALUE }
        attributes { execution_scope: Scope }
        .traits(PURE).syntax(Rule::group_exchange.syntax()).checks(&[verify_shuffle]).infer_types(type_of_operand::<0>)
    }

    {
        /// The value of the invocation `delta` further on, counted around its cluster.
        GroupNonUniformRotateKHROp "spirv.GroupNonUniformRotateKHR" .interfaces(&[&OpGroupNonUniformRotateKHR]);
    } {
        operands { value: NUMBERS_OR_BOOLS, delta: UNSIGNED, cluster_size[?]: UNSIGNED }
        results { result: NUMBERS_OR_BOOLS }
        attributes { execution_scope: Scope }
        .traits(PURE).syntax(Rule::group_rotate.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[result_is_like_first::<1>, has_group_scope, |op| verify_cluster_size(op, op.operands().get(2))])
    }

    {
        /// The value of the neighbour in a square of four: 0 is beside it, 1 above or below, 2 across.
        GroupNonUniformQuadSwapOp "spirv.GroupNonUniformQuadSwap" .interfaces(&[&OpGroupNonUniformQuadSwap]);
    } {
        operands { value: NUMBERS_OR_BOOLS, direction: UNSIGNED }
        results { result: NUMBERS_OR_BOOLS }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_quad_swap.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[has_subgroup_scope, result_is_like_first::<1>]).verifier(warn_of_direction)
    }
}

fn has_subgroup_scope(op: OpRef<'_>) -> Result<()> {
    let scope = op.attributes().require::<Scope>("execution_scope")?;
    holds(op, scope == Scope::Subgroup, "execution_scope must be Scope of value Subgroup")
}

fn verify_reduction<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    use GroupOperation::{ClusteredReduce, ExclusiveScan, InclusiveScan, Reduce};
    let (operation, size) = (op.attributes().require::<GroupOperation>("group_operation")?, op.operands().get(1));
    ensure!(
        op,
        operation != ClusteredReduce || size.is_some(),
        "cluster size operand must be provided for 'ClusteredReduce' group operation"
    );
    verify_cluster_size(op, size)?;
    let is_whole = matches!(operation, Reduce | InclusiveScan | ExclusiveScan);
    warn_unless!(verifier, op, !is_whole || size.is_none(), "has a cluster size, which '{operation}' does not take");
    let (value, result) = (op.operand(0).ty(), result_type(op));
    warn_unless!(verifier, op, value == result, "result must have the value's type, '{value}', but is '{result}'");
    Ok(())
}

fn verify_cluster_size(op: OpRef<'_>, size: Option<Value<'_>>) -> Result<()> {
    let Some(size) = size.filter(|&size| !is_spec_constant(size)) else { return Ok(()) };
    let size =
        constant_integer(size).ok_or_else(|| op.emit_op_error("cluster size operand must come from a constant op"))?;
    let word = u32::try_from(size).or_else(|_| i32::try_from(size).map(i32::cast_unsigned));
    ensure!(op, word.is_ok_and(u32::is_power_of_two), "cluster size operand must be a power of two");
    Ok(())
}

fn warn_of_partial_count<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let operation = op.attributes().require::<GroupOperation>("group_operation")?;
    warn_unless!(
        verifier,
        op,
        operation < GroupOperation::ClusteredReduce,
        "must reduce or scan, but is '{operation}'"
    );
    Ok(())
}

fn verify_broadcast_id(op: OpRef<'_>) -> Result<()> {
    let tables =
        op.ancestors().skip_while(|outer| !outer.is::<ModuleOp>()).filter(|outer| outer.has(Traits::SYMBOL_TABLE));
    let target = { tables }.find_map(|table| table.attribute(TARGET_ENV)?.downcast::<TargetEnv>());
    let takes_any_id = target.is_some_and(|target| target.triple().version() >= Version::V1_5);
    ensure!(op, takes_any_id || is_constant(op.operand(1)), "id must be the result of a constant op");
    Ok(())
}

fn verify_shuffle(op: OpRef<'_>) -> Result<()> {
    result_is_like_first::<1>(op)?;
    has_group_scope(op)?;
    ensure!(op, !op.operand(1).ty().is_signed_integer(), "second operand must be a singless/unsigned integer");
    Ok(())
}

fn warn_of_direction<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let direction = op.operand(1);
    let is_known = is_spec_constant(direction) || matches!(constant_integer(direction), Some(0..=2));
    warn_unless!(verifier, op, is_known, "direction must be a constant that is 0, 1 or 2");
    Ok(())
}
