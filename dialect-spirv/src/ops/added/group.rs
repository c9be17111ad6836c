//! More ops on the active invocations of a group.

use mlirs_core::checks::type_of_operand;
use mlirs_core::ops;

use crate::Opcode::*;
use crate::Scope;
use crate::constraints::*;
use crate::ops::group::has_group_scope;
use crate::rules::result_is_like_first;
use crate::syntax::Rule;

ops! {
    pub(in crate::ops) static OPS;

    {
        /// The value of the active invocation with the lowest id.
        GroupNonUniformBroadcastFirstOp "spirv.GroupNonUniformBroadcastFirst" .interfaces(&[&OpGroupNonUniformBroadcastFirst]);
    } {
        operands { value: NUMBERS_OR_BOOLS }
        results { result: NUMBERS_OR_BOOLS }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_exchange.syntax()).checks(&[result_is_like_first::<1>, has_group_scope]).infer_types(type_of_operand::<0>)
    }

    {
        /// The value of the invocation with this index in a square of four.
        GroupNonUniformQuadBroadcastOp "spirv.GroupNonUniformQuadBroadcast" .interfaces(&[&OpGroupNonUniformQuadBroadcast]);
    } {
        operands { value: NUMBERS_OR_BOOLS, index: INTEGER }
        results { result: NUMBERS_OR_BOOLS }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_exchange.syntax()).checks(&[result_is_like_first::<1>, has_group_scope]).infer_types(type_of_operand::<0>)
    }

    {
        /// Whether the bit of this invocation is set in a ballot.
        GroupNonUniformInverseBallotOp "spirv.GroupNonUniformInverseBallot" .interfaces(&[&OpGroupNonUniformInverseBallot]);
    } {
        operands { value: UNSIGNED_32_QUAD }
        results { result: BOOL }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_exchange.syntax()).checks(&[has_group_scope])
    }

    {
        /// Whether the bit at `index` is set in a ballot.
        GroupNonUniformBallotBitExtractOp "spirv.GroupNonUniformBallotBitExtract" .interfaces(&[&OpGroupNonUniformBallotBitExtract]);
    } {
        operands { value: UNSIGNED_32_QUAD, index: INTEGER }
        results { result: BOOL }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_exchange.syntax()).checks(&[has_group_scope])
    }

    {
        /// The time on the clock that the invocations of a scope share.
        KHRReadClockOp "spirv.KHR.ReadClock" .interfaces(&[&OpReadClockKHR]);
    } {
        results { result: BITS_64 }
        attributes { execution_scope: Scope }
        .syntax(Rule::group_elect.syntax())
    }
}
