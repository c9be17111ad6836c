//! Derivatives, and the other ops of fragment and geometry shaders.

use mlirs_core::checks::{same_operands_and_result_type, type_of_operand};
use mlirs_core::{Traits, ops};

use crate::Opcode::*;
use crate::constraints::{BOOL, INTEGER, NARROW_FLOATS};
use crate::rules::PURE;
use crate::syntax::Rule;

ops! {
    pub(in crate::ops) static OPS;

    {
        /// How much a value grows to the next fragment along x.
        DPdxOp "spirv.DPdx" .interfaces(&[&OpDPdx]);
        /// How much a value grows to the next fragment along y.
        DPdyOp "spirv.DPdy" .interfaces(&[&OpDPdy]);
        /// The sum of the magnitudes of `spirv.DPdx` and `spirv.DPdy`.
        FwidthOp "spirv.Fwidth" .interfaces(&[&OpFwidth]);
        /// As `spirv.DPdx`, from this fragment and its neighbours.
        DPdxFineOp "spirv.DPdxFine" .interfaces(&[&OpDPdxFine]);
        /// As `spirv.DPdy`, from this fragment and its neighbours.
        DPdyFineOp "spirv.DPdyFine" .interfaces(&[&OpDPdyFine]);
        /// As `spirv.Fwidth`, from this fragment and its neighbours.
        FwidthFineOp "spirv.FwidthFine" .interfaces(&[&OpFwidthFine]);
        /// As `spirv.DPdx`, perhaps with one result for a square of four fragments.
        DPdxCoarseOp "spirv.DPdxCoarse" .interfaces(&[&OpDPdxCoarse]);
        /// As `spirv.DPdy`, perhaps with one result for a square of four fragments.
        DPdyCoarseOp "spirv.DPdyCoarse" .interfaces(&[&OpDPdyCoarse]);
        /// As `spirv.Fwidth`, perhaps with one result for a square of four fragments.
        FwidthCoarseOp "spirv.FwidthCoarse" .interfaces(&[&OpFwidthCoarse]);
    } {
        operands { operand: NARROW_FLOATS }
        results { result: NARROW_FLOATS }
        .traits(PURE).syntax(Rule::unary.syntax()).checks(&[same_operands_and_result_type]).infer_types(type_of_operand::<0>)
    }

    {
        /// Ends a fragment shader, and discards its fragment.
        TerminateInvocationOp "spirv.TerminateInvocation" .interfaces(&[&OpTerminateInvocation]).traits(&[Traits::TERMINATOR]);
        /// Discards the fragment, but goes on for the derivatives of its neighbours.
        DemoteToHelperInvocationOp "spirv.DemoteToHelperInvocation" .interfaces(&[&OpDemoteToHelperInvocation]);
        /// Waits until no other fragment of this pixel is between this op and its end.
        EXTBeginInvocationInterlockOp "spirv.EXT.BeginInvocationInterlock" .interfaces(&[&OpBeginInvocationInterlockEXT]);
        /// Ends what `spirv.EXT.BeginInvocationInterlock` began.
        EXTEndInvocationInterlockOp "spirv.EXT.EndInvocationInterlock" .interfaces(&[&OpEndInvocationInterlockEXT]);
    } {
        .syntax(Rule::bare.syntax())
    }

    {
        /// Whether the fragment, by now, only runs for its neighbours.
        EXTIsHelperInvocationOp "spirv.EXT.IsHelperInvocation" .interfaces(&[&OpIsHelperInvocationEXT]);
    } {
        results { result: BOOL }
        .syntax(Rule::only_result.syntax())
    }

    {
        /// As `spirv.EmitVertex`, for one of several streams.
        EmitStreamVertexOp "spirv.EmitStreamVertex" .interfaces(&[&OpEmitStreamVertex]);
        /// As `spirv.EndPrimitive`, for one of several streams.
        EndStreamPrimitiveOp "spirv.EndStreamPrimitive" .interfaces(&[&OpEndStreamPrimitive]);
    } {
        operands { stream: INTEGER }
        .syntax(Rule::listed.syntax())
    }
}
