//! How other releases of MLIR differ.

use mlirs_core::definition::{Enumeration, OpDefinition};
use mlirs_core::releases::{History, Upgrade, between, only, until};
use mlirs_core::{Attribute, Diagnostic, Op, OpRef, Operation, Result, Syntax};

use crate::syntax::Rule;
use crate::{AllReduceOperation, LaunchFuncOp, LaunchOp, RotateOp};

const POSITIONS: &str = "thread_id block_dim block_id grid_dim global_id cluster_id cluster_dim lane_id subgroup_id \
                         num_subgroups subgroup_size";

pub(crate) static HISTORY: History = History(&[&[
    only(15).lacks_ops("subgroup_reduce"),
    only(15).renames("subgroup_mma_elementwise", "opType", "operation"),
    until(16).lacks_ops(
        "host_unregister create_dn_tensor destroy_dn_tensor create_coo create_coo_aos create_csr create_2to4_spmat \
         destroy_sp_mat spmv_buffer_size spmv spmm_buffer_size spmm sddmm_buffer_size sddmm",
    ),
    until(17).lacks_ops(
        "binary cluster_id cluster_dim dynamic_shared_memory create_csc create_bsr set_csr_pointers spmat_get_size \
         spgemm_create_descr spgemm_destroy_descr spgemm_work_estimation_or_compute spgemm_copy",
    ),
    until(18).lacks_ops("cluster_block_id cluster_dim_blocks"),
    until(19).lacks_ops("warp_execute_on_lane_0"),
    until(20).lacks_ops("rotate subgroup_mma_extract_thread_local subgroup_mma_insert_thread_local"),
    until(21).lacks_ops("subgroup_broadcast"),
    until(17).calls_case(AllReduceOperation::DEFINITION, "maxnumf", "max"),
    until(17).calls_case(AllReduceOperation::DEFINITION, "minnumf", "min"),
    until(17).lacks_cases(AllReduceOperation::DEFINITION, "minui minsi maxui maxsi minimumf maximumf"),
    until(17).upgrades("all_reduce subgroup_reduce", refuse_integer_extremes),
    until(17).has_ops(old::LAUNCHES),
    until(17).upgrades("launch", |upgrade| add_cluster_groups(upgrade, LaunchOp::DEFINITION)),
    until(17).upgrades("launch_func", |upgrade| add_cluster_groups(upgrade, LaunchFuncOp::DEFINITION)),
    until(17).lacks("module", "targets offloadingHandler"),
    until(18).lacks(POSITIONS, "upper_bound"),
    until(18).keeps_in_dictionary("func", "known_block_size known_grid_size"),
    until(18).keeps_in_dictionary("module", "sym_name"),
    until(19).lacks("subgroup_reduce", "cluster_size cluster_stride"),
    until(19).spells("printf", &PRINTF),
    until(19).has_ops(old::MODULE_END),
    until(19).upgrades("module_end", |upgrade| {
        let end = upgrade.subject()?.id();
        upgrade.erase(end)
    }),
    between(18, 19).lacks("launch", "module function"),
    between(20, 21).renames("launch", "module", "kernelModule"),
    between(20, 21).renames("launch", "function", "kernelFunc"),
    between(20, 21).limits("launch", names_no_kernel),
    until(21).keeps_in_dictionary("func", "known_cluster_size"),
    only(21).has_ops(old::ROTATE),
    only(21).upgrades("rotate", state_rotation),
    only(21).limits("rotate", |_| Err(Diagnostic::error("it takes its offset and width as operands"))),
]]);

static PRINTF: Syntax = Rule::older_printf.syntax();

fn refuse_integer_extremes(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let kind = upgrade.subject()?.attributes().read::<AllReduceOperation>("op");
    let is_extreme = matches!(kind, Some(AllReduceOperation::MinNumF | AllReduceOperation::MaxNumF));
    if is_extreme && upgrade.result_type()?.is_integer() {
        return Err(upgrade.refuse("it does not say whether its integers are signed"));
    }
    Ok(())
}

/// The groups for a cluster stand after those of the block, and that for a stream at the end.
fn add_cluster_groups(upgrade: &mut Upgrade<'_, '_>, today: &'static OpDefinition) -> Result<()> {
    let op = upgrade.subject()?;
    let mut sizes = op.attribute("operandSegmentSizes").and_then(Attribute::as_i32_array).unwrap_or_default().to_vec();
    sizes.splice(7..7, [0; 3]);
    sizes.resize(today.operands().len(), 0);
    upgrade.set("operandSegmentSizes", Attribute::i32_array(&sizes))?;
    upgrade.redefine(today)
}

fn names_no_kernel(op: OpRef<'_>) -> Result<()> {
    match op.attribute("module").or(op.attribute("function")) {
        Some(_) => Err(Diagnostic::error("it has no clause that names the outlined kernel")),
        None => Ok(()),
    }
}

fn state_rotation(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let (op, operands) = (upgrade.subject()?, upgrade.operands(3..=3)?);
    let [Some(offset), Some(width)] = [1, 2].map(|at| op.operand(at).constant().cloned()) else {
        return Err(upgrade.refuse("its offset or width is not a constant"));
    };
    upgrade
        .replace(RotateOp::build(operands[0]).with_attribute("offset", offset).with_attribute("width", width))
        .map(drop)
}

mod old {
    use mlirs_core::constraints::{ANY, I1, I32, INDEX, SymbolRefAttr};
    use mlirs_core::{Traits, ops};

    use super::Rule;
    use crate::syntax::launches::{LAUNCH, LAUNCH_FUNC};
    use crate::types::TOKEN;

    ops! {
        pub(super) static LAUNCHES;

        {
            /// It has no cluster.
            LaunchOp "gpu.launch";
        } {
            operands {
                dependencies[*]: TOKEN, grid_x: INDEX, grid_y: INDEX, grid_z: INDEX, block_x: INDEX, block_y: INDEX,
                block_z: INDEX, shared_size[?]: I32,
            }
            results { token[?]: TOKEN }
            regions { body: Any }
            .syntax(LAUNCH)
        }

        {
            /// It has no cluster and no stream.
            LaunchFuncOp "gpu.launch_func";
        } {
            operands {
                dependencies[*]: TOKEN, grid_x: INDEX, grid_y: INDEX, grid_z: INDEX, block_x: INDEX, block_y: INDEX,
                block_z: INDEX, shared_size[?]: I32, arguments[*]: ANY,
            }
            results { token[?]: TOKEN }
            attributes { kernel: SymbolRefAttr }
            .syntax(LAUNCH_FUNC)
        }
    }

    ops! {
        pub(super) static MODULE_END;

        {
            /// A module needs no terminator today.
            ModuleEndOp "gpu.module_end";
        } {
            .traits(&[Traits::TERMINATOR])
            .syntax(Rule::bare.syntax())
        }
    }

    ops! {
        pub(super) static ROTATE;

        {
            /// Its offset and width are attributes today.
            RotateOp "gpu.rotate";
        } {
            operands { value: ANY, offset: I32, width: I32 }
            results { result: ANY.like("value"), valid: I1 }
            .syntax(Rule::older_rotate.syntax())
        }
    }
}
