//! Ops that all invocations of a workgroup or a subgroup must reach together.

use mlirs_core::checks::type_of_operand;
use mlirs_core::{OpRef, Operation, Result, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{BOOL, FLOATS, INTEGER_32_QUAD, INTEGERS, VALUE};
use crate::rules::{PURE, result_is_like_first};
use crate::syntax::Rule;
use crate::types::element_count;
use crate::{GroupOperation, Scope};

ops! {
    pub(super) static OPS;

    {
        /// The sum of a group's integers.
        GroupIAddOp "spirv.GroupIAdd" .interfaces(&[&OpGroupIAdd]);
        /// The product of a group's integers.
        GroupIMulKHROp "spirv.KHR.GroupIMul" .interfaces(&[&OpGroupIMulKHR]);
        /// The greatest of a group's signed integers.
        GroupSMaxOp "spirv.GroupSMax" .interfaces(&[&OpGroupSMax]);
        /// The least of a group's signed integers.
        GroupSMinOp "spirv.GroupSMin" .interfaces(&[&OpGroupSMin]);
        /// The greatest of a group's unsigned integers.
        GroupUMaxOp "spirv.GroupUMax" .interfaces(&[&OpGroupUMax]);
        /// The least of a group's unsigned integers.
        GroupUMinOp "spirv.GroupUMin" .interfaces(&[&OpGroupUMin]);
    } {
        operands { x: INTEGERS }
        results { result: INTEGERS }
        attributes { execution_scope: Scope, group_operation: GroupOperation }
        .traits(PURE).syntax(Rule::group_reduction.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[result_is_like_first::<1>, has_group_scope])
    }

    {
        /// The sum of a group's floats.
        GroupFAddOp "spirv.GroupFAdd" .interfaces(&[&OpGroupFAdd]);
        /// The product of a group's floats.
        GroupFMulKHROp "spirv.KHR.GroupFMul" .interfaces(&[&OpGroupFMulKHR]);
        /// The greatest of a group's floats.
        GroupFMaxOp "spirv.GroupFMax" .interfaces(&[&OpGroupFMax]);
        /// The least of a group's floats.
        GroupFMinOp "spirv.GroupFMin" .interfaces(&[&OpGroupFMin]);
    } {
        operands { x: FLOATS }
        results { result: FLOATS }
        attributes { execution_scope: Scope, group_operation: GroupOperation }
        .traits(PURE).syntax(Rule::group_reduction.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[result_is_like_first::<1>, has_group_scope])
    }

    {
        /// The value of the invocation with this local id.
        GroupBroadcastOp "spirv.GroupBroadcast" .interfaces(&[&OpGroupBroadcast]);
    } {
        operands { value: VALUE, local_id: INTEGERS }
        results { result: VALUE }
        attributes { execution_scope: Scope }
        .traits(PURE).syntax(Rule::group_exchange.syntax()).infer_types(type_of_operand::<0>)
        .checks(&[result_is_like_first::<1>, has_group_scope, verify_local_id])
    }

    {
        /// A bit for each invocation of the subgroup, which is set if its predicate is true.
        KHRSubgroupBallotOp "spirv.KHR.SubgroupBallot" .interfaces(&[&OpSubgroupBallotKHR]);
    } {
        operands { predicate: BOOL }
        results { result: INTEGER_32_QUAD }
        .syntax(Rule::subgroup_ballot.syntax())
    }
}

pub(super) fn has_group_scope(op: OpRef<'_>) -> Result<()> {
    let scope = op.attributes().require::<Scope>("execution_scope")?;
    ensure!(
        op,
        matches!(scope, Scope::Workgroup | Scope::Subgroup),
        "execution scope must be 'Workgroup' or 'Subgroup'"
    );
    Ok(())
}

fn verify_local_id(op: OpRef<'_>) -> Result<()> {
    let count = element_count(op.operand(1).ty());
    ensure!(op, count <= 3, "localid is a vector and can be with only  2 or 3 components, actual number is {count}");
    Ok(())
}
