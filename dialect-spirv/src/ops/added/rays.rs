//! Ray tracing, and ray queries.
//!
//! The `intersection` of a query is a constant: 0 for the candidate, and 1 for the hit that has been committed.

use mlirs_core::{OpRef, Operation, Result, Traits, Type, ensure, ops};

use crate::Opcode::*;
use crate::StorageClass::{self, CallableDataKHR, IncomingCallableDataKHR, IncomingRayPayloadKHR, RayPayloadKHR};
use crate::constraints::*;
use crate::rules::{PURE, result_type};
use crate::syntax::Rule;
use crate::{ArrayType, MatrixType, PointerType};

ops! {
    pub(in crate::ops) static OPS;

    {
        /// Traces a ray, and runs the shaders of what it hits.
        KHRTraceRayOp "spirv.KHR.TraceRay" .interfaces(&[&OpTraceRayKHR]);
    } {
        operands {
            scene: ACCELERATION_STRUCTURE,
            flags: INTEGER_32,
            cull_mask: INTEGER_32,
            record_offset: INTEGER_32,
            record_stride: INTEGER_32,
            miss_index: INTEGER_32,
            origin: FLOAT_32_TRIPLE,
            least: FLOAT_32,
            direction: FLOAT_32_TRIPLE,
            most: FLOAT_32,
            payload: POINTER,
        }
        .syntax(Rule::listed.syntax()).checks(&[|op| ends_with_pointer(op, [RayPayloadKHR, IncomingRayPayloadKHR])])
    }

    {
        /// As `spirv.KHR.TraceRay`, with the location of the payload.
        NVTraceOp "spirv.NV.Trace" .interfaces(&[&OpTraceNV]);
    } {
        operands {
            scene: ACCELERATION_STRUCTURE,
            flags: INTEGER_32,
            cull_mask: INTEGER_32,
            record_offset: INTEGER_32,
            record_stride: INTEGER_32,
            miss_index: INTEGER_32,
            origin: FLOAT_32_TRIPLE,
            least: FLOAT_32,
            direction: FLOAT_32_TRIPLE,
            most: FLOAT_32,
            payload: INTEGER_32,
        }
        .syntax(Rule::listed.syntax())
    }

    {
        /// Runs the callable shader with this index.
        KHRExecuteCallableOp "spirv.KHR.ExecuteCallable" .interfaces(&[&OpExecuteCallableKHR]);
    } {
        operands { index: INTEGER_32, data: POINTER }
        .syntax(Rule::listed.syntax()).checks(&[|op| ends_with_pointer(op, [CallableDataKHR, IncomingCallableDataKHR])])
    }

    {
        /// As `spirv.KHR.ExecuteCallable`, with the location of the data.
        NVExecuteCallableOp "spirv.NV.ExecuteCallable" .interfaces(&[&OpExecuteCallableNV]);
    } {
        operands { index: INTEGER_32, data: INTEGER_32 }
        .syntax(Rule::listed.syntax())
    }

    {
        /// Offers a hit at this distance, and tells whether it was taken.
        KHRReportIntersectionOp "spirv.KHR.ReportIntersection" .interfaces(&[&OpReportIntersectionKHR]);
    } {
        operands { distance: FLOAT_32, kind: INTEGER_32 }
        results { result: BOOL }
        .syntax(Rule::listed.syntax())
    }

    {
        /// Ends an any-hit shader, and lets the ray go on as if it had hit nothing.
        KHRIgnoreIntersectionOp "spirv.KHR.IgnoreIntersection" .interfaces(&[&OpIgnoreIntersectionKHR]).traits(&[Traits::TERMINATOR]);
        /// Ends an any-hit shader, takes its hit, and looks for no other.
        KHRTerminateRayOp "spirv.KHR.TerminateRay" .interfaces(&[&OpTerminateRayKHR]).traits(&[Traits::TERMINATOR]);
        /// As `spirv.KHR.IgnoreIntersection`, but it does not end its block.
        NVIgnoreIntersectionOp "spirv.NV.IgnoreIntersection" .interfaces(&[&OpIgnoreIntersectionNV]);
        /// As `spirv.KHR.TerminateRay`, but it does not end its block.
        NVTerminateRayOp "spirv.NV.TerminateRay" .interfaces(&[&OpTerminateRayNV]);
    } {
        .syntax(Rule::bare.syntax())
    }

    {
        /// The acceleration structure at an address.
        KHRConvertUToAccelerationStructureOp "spirv.KHR.ConvertUToAccelerationStructure" .interfaces(&[&OpConvertUToAccelerationStructureKHR]);
    } {
        operands { address: BITS_64 }
        results { result: ACCELERATION_STRUCTURE }
        .traits(PURE).syntax(Rule::listed_to_result.syntax())
    }

    {
        /// Starts a query anew, with this ray.
        KHRRayQueryInitializeOp "spirv.KHR.RayQueryInitialize" .interfaces(&[&OpRayQueryInitializeKHR]);
    } {
        operands {
            query: RAY_QUERY_POINTER,
            scene: ACCELERATION_STRUCTURE,
            flags: INTEGER_32,
            cull_mask: INTEGER_32,
            origin: FLOAT_32_TRIPLE,
            least: FLOAT_32,
            direction: FLOAT_32_TRIPLE,
            most: FLOAT_32,
        }
        .syntax(Rule::listed.syntax())
    }

    {
        /// Looks for no more hits.
        KHRRayQueryTerminateOp "spirv.KHR.RayQueryTerminate" .interfaces(&[&OpRayQueryTerminateKHR]);
        /// Commits the candidate, which is a triangle.
        KHRRayQueryConfirmIntersectionOp "spirv.KHR.RayQueryConfirmIntersection" .interfaces(&[&OpRayQueryConfirmIntersectionKHR]);
    } {
        operands { query: RAY_QUERY_POINTER }
        .syntax(Rule::listed.syntax())
    }

    {
        /// Commits a hit at this distance inside the candidate, which is a box.
        KHRRayQueryGenerateIntersectionOp "spirv.KHR.RayQueryGenerateIntersection" .interfaces(&[&OpRayQueryGenerateIntersectionKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, distance: FLOAT_32 }
        .syntax(Rule::listed.syntax())
    }

    {
        /// Goes on to the next candidate, and tells whether there is one.
        KHRRayQueryProceedOp "spirv.KHR.RayQueryProceed" .interfaces(&[&OpRayQueryProceedKHR]);
        /// Whether the candidate is an opaque box.
        KHRRayQueryGetIntersectionCandidateAABBOpaqueOp "spirv.KHR.RayQueryGetIntersectionCandidateAABBOpaque" .interfaces(&[&OpRayQueryGetIntersectionCandidateAABBOpaqueKHR]);
    } {
        operands { query: RAY_QUERY_POINTER }
        results { result: BOOL }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// The least distance of a hit.
        KHRRayQueryGetRayTMinOp "spirv.KHR.RayQueryGetRayTMin" .interfaces(&[&OpRayQueryGetRayTMinKHR]);
    } {
        operands { query: RAY_QUERY_POINTER }
        results { result: FLOAT_32 }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// The flags of the ray.
        KHRRayQueryGetRayFlagsOp "spirv.KHR.RayQueryGetRayFlags" .interfaces(&[&OpRayQueryGetRayFlagsKHR]);
    } {
        operands { query: RAY_QUERY_POINTER }
        results { result: INTEGER_32 }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// Where the ray starts in the world.
        KHRRayQueryGetWorldRayOriginOp "spirv.KHR.RayQueryGetWorldRayOrigin" .interfaces(&[&OpRayQueryGetWorldRayOriginKHR]);
        /// The direction of the ray in the world.
        KHRRayQueryGetWorldRayDirectionOp "spirv.KHR.RayQueryGetWorldRayDirection" .interfaces(&[&OpRayQueryGetWorldRayDirectionKHR]);
    } {
        operands { query: RAY_QUERY_POINTER }
        results { result: FLOAT_32_TRIPLE }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// The kind of a hit.
        KHRRayQueryGetIntersectionTypeOp "spirv.KHR.RayQueryGetIntersectionType" .interfaces(&[&OpRayQueryGetIntersectionTypeKHR]);
        /// The number that the application gave the instance of a hit.
        KHRRayQueryGetIntersectionInstanceCustomIndexOp "spirv.KHR.RayQueryGetIntersectionInstanceCustomIndex" .interfaces(&[&OpRayQueryGetIntersectionInstanceCustomIndexKHR]);
        /// The index of the instance of a hit.
        KHRRayQueryGetIntersectionInstanceIdOp "spirv.KHR.RayQueryGetIntersectionInstanceId" .interfaces(&[&OpRayQueryGetIntersectionInstanceIdKHR]);
        /// The first shader record of the instance of a hit.
        KHRRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetOp "spirv.KHR.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffset" .interfaces(&[&OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR]);
        /// The index of the geometry of a hit.
        KHRRayQueryGetIntersectionGeometryIndexOp "spirv.KHR.RayQueryGetIntersectionGeometryIndex" .interfaces(&[&OpRayQueryGetIntersectionGeometryIndexKHR]);
        /// The index of the primitive of a hit.
        KHRRayQueryGetIntersectionPrimitiveIndexOp "spirv.KHR.RayQueryGetIntersectionPrimitiveIndex" .interfaces(&[&OpRayQueryGetIntersectionPrimitiveIndexKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, intersection: INTEGER_32 }
        results { result: INTEGER_32 }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// The distance of a hit.
        KHRRayQueryGetIntersectionTOp "spirv.KHR.RayQueryGetIntersectionT" .interfaces(&[&OpRayQueryGetIntersectionTKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, intersection: INTEGER_32 }
        results { result: FLOAT_32 }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// Where a hit lies in its triangle.
        KHRRayQueryGetIntersectionBarycentricsOp "spirv.KHR.RayQueryGetIntersectionBarycentrics" .interfaces(&[&OpRayQueryGetIntersectionBarycentricsKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, intersection: INTEGER_32 }
        results { result: FLOAT_32_PAIR }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// Whether a hit is on the front of its triangle.
        KHRRayQueryGetIntersectionFrontFaceOp "spirv.KHR.RayQueryGetIntersectionFrontFace" .interfaces(&[&OpRayQueryGetIntersectionFrontFaceKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, intersection: INTEGER_32 }
        results { result: BOOL }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// Where the ray starts, in the space of the instance of a hit.
        KHRRayQueryGetIntersectionObjectRayOriginOp "spirv.KHR.RayQueryGetIntersectionObjectRayOrigin" .interfaces(&[&OpRayQueryGetIntersectionObjectRayOriginKHR]);
        /// The direction of the ray, in the space of the instance of a hit.
        KHRRayQueryGetIntersectionObjectRayDirectionOp "spirv.KHR.RayQueryGetIntersectionObjectRayDirection" .interfaces(&[&OpRayQueryGetIntersectionObjectRayDirectionKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, intersection: INTEGER_32 }
        results { result: FLOAT_32_TRIPLE }
        .syntax(Rule::listed_to_result.syntax())
    }

    {
        /// The transformation from the instance of a hit to the world.
        KHRRayQueryGetIntersectionObjectToWorldOp "spirv.KHR.RayQueryGetIntersectionObjectToWorld" .interfaces(&[&OpRayQueryGetIntersectionObjectToWorldKHR]);
        /// The transformation from the world to the instance of a hit.
        KHRRayQueryGetIntersectionWorldToObjectOp "spirv.KHR.RayQueryGetIntersectionWorldToObject" .interfaces(&[&OpRayQueryGetIntersectionWorldToObjectKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, intersection: INTEGER_32 }
        results { result: MATRIX }
        .syntax(Rule::listed_to_result.syntax()).checks(&[|op| gives(op, MatrixType::new(point(), 4).into())])
    }

    {
        /// The corners of the triangle of a hit.
        KHRRayQueryGetIntersectionTriangleVertexPositionsOp "spirv.KHR.RayQueryGetIntersectionTriangleVertexPositions" .interfaces(&[&OpRayQueryGetIntersectionTriangleVertexPositionsKHR]);
    } {
        operands { query: RAY_QUERY_POINTER, intersection: INTEGER_32 }
        results { result: COMPOSITE }
        .syntax(Rule::listed_to_result.syntax()).checks(&[|op| gives(op, ArrayType::new(point(), 3).into())])
    }
}

fn point() -> Type {
    Type::vector(&[3], Type::f32())
}

fn gives(op: OpRef<'_>, wanted: Type) -> Result<()> {
    ensure!(op, result_type(op) == wanted, "must give a '{wanted}'");
    Ok(())
}

fn ends_with_pointer(op: OpRef<'_>, [own, incoming]: [StorageClass; 2]) -> Result<()> {
    let last = op.operand(op.operands().len() - 1).ty();
    let fits = last.downcast().map(PointerType::storage_class).is_some_and(|class| class == own || class == incoming);
    ensure!(op, fits, "needs a pointer to '{own}' or '{incoming}' memory, but has '{last}'");
    Ok(())
}
