//! Ops that belong to one stage of a graphics pipeline.

use mlirs_core::{OpRef, Operation, Result, Traits, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{POINTER, UNSIGNED_32};
use crate::syntax::Rule;
use crate::{PointerType, StorageClass};

ops! {
    pub(super) static OPS;

    {
        /// Adds the outputs of a geometry shader to its primitive, as a vertex.
        EmitVertexOp "spirv.EmitVertex" .interfaces(&[&OpEmitVertex]);
        /// Ends the primitive of a geometry shader, and starts another.
        EndPrimitiveOp "spirv.EndPrimitive" .interfaces(&[&OpEndPrimitive]);
        /// Ends a fragment shader, and discards its fragment.
        KillOp "spirv.Kill" .interfaces(&[&OpKill]).traits(&[Traits::TERMINATOR]);
    } {
        .syntax(Rule::bare.syntax())
    }

    {
        /// Ends a task shader, and starts a grid of mesh workgroups.
        EXTEmitMeshTasksOp "spirv.EXT.EmitMeshTasks" .interfaces(&[&OpEmitMeshTasksEXT]);
    } {
        operands { group_count_x: UNSIGNED_32, group_count_y: UNSIGNED_32, group_count_z: UNSIGNED_32, payload[?]: POINTER }
        .traits(&[Traits::TERMINATOR]).syntax(Rule::listed.syntax()).checks(&[verify_payload])
    }

    {
        /// Sets how many vertices and primitives a mesh workgroup puts out.
        EXTSetMeshOutputsOp "spirv.EXT.SetMeshOutputs" .interfaces(&[&OpSetMeshOutputsEXT]);
    } {
        operands { vertex_count: UNSIGNED_32, primitive_count: UNSIGNED_32 }
        .syntax(Rule::listed.syntax())
    }
}

fn verify_payload(op: OpRef<'_>) -> Result<()> {
    let class = op.operands().get(3).and_then(|payload| payload.ty().downcast()).map(PointerType::storage_class);
    let is_payload = class.is_none_or(|class| class == StorageClass::TaskPayloadWorkgroupEXT);
    ensure!(op, is_payload, "payload must be a variable with a storage class of TaskPayloadWorkgroupEXT");
    Ok(())
}
