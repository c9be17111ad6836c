//! What a thread does by itself: asking where it is, and printing.

use std::fmt;

use mlirs_core::constraints::{INDEX, IndexAttr, StringAttr};
use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::{OpRef, Operation, Traits, TypeConstraint, Value, ops};

use crate::Dimension;
use crate::syntax::Rule;

const PRINTABLE: TypeConstraint =
    TypeConstraint::new("integer or index or floating-point", |ty| ty.is_integer_or_index() || ty.is_float());

ops! {
    pub(crate) static OPS;

    {
        /// The place of the thread in its block.
        ThreadIdOp "gpu.thread_id";
        /// How many threads a block has.
        BlockDimOp "gpu.block_dim";
        /// The place of the block in the grid.
        BlockIdOp "gpu.block_id";
        /// How many blocks the grid has.
        GridDimOp "gpu.grid_dim";
        /// The place of the thread in the grid.
        GlobalIdOp "gpu.global_id";
        /// The place of the cluster in the grid.
        ClusterIdOp "gpu.cluster_id";
        /// How many clusters the grid has.
        ClusterDimOp "gpu.cluster_dim";
        /// The place of the block in its cluster.
        ClusterBlockIdOp "gpu.cluster_block_id";
        /// How many blocks a cluster has.
        ClusterDimBlocksOp "gpu.cluster_dim_blocks";
    } {
        results { result: INDEX }
        attributes { dimension: Dimension, upper_bound[?]: IndexAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::along_axis.syntax())
        .result_names(name_after_axis)
    }

    {
        /// The place of the thread in its subgroup.
        LaneIdOp "gpu.lane_id" .syntax(Rule::lane_id.syntax());
        /// The place of the subgroup in its workgroup.
        SubgroupIdOp "gpu.subgroup_id";
        /// How many subgroups a workgroup has.
        NumSubgroupsOp "gpu.num_subgroups";
        /// How many threads a subgroup has.
        SubgroupSizeOp "gpu.subgroup_size";
    } {
        results { result: INDEX }
        attributes { upper_bound[?]: IndexAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::subgroup_fact.syntax())
    }

    {
        /// Prints `args` as C's `printf` does.
        PrintfOp "gpu.printf";
    } {
        operands { args[*]: PRINTABLE }
        attributes { format: StringAttr }
        .interfaces(&[&MemoryEffects::Anywhere(EffectKind::Write)])
        .syntax(Rule::printf.syntax())
    }
}

/// `%thread_id_x`
fn name_after_axis<'m>(op: OpRef<'m>, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    if let Some(axis) = op.attributes().read::<Dimension>("dimension") {
        name(op.result_at(0), format_args!("{}_{axis}", op.name().trim_start_matches("gpu.")));
    }
}
