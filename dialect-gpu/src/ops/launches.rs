//! Running a kernel on a grid of blocks of threads.

use mlirs_core::builtin::ModuleOp;
use mlirs_core::constraints::{ANY, FlatSymbolRefAttr, I32, INDEX, SymbolRefAttr};
use mlirs_core::data::NamedAttribute;
use mlirs_core::interfaces::MemoryEffects;
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, BlockRef, OpRef, Operation, Region, Result, Traits, TypeConstraint, Verifier, checks, ensure, ops,
};

use super::attributions::{Attributions, workgroup_count};
use super::kernels::{KERNEL, is_kernel};
use super::report_waiting;
use crate::syntax::Rule;
use crate::syntax::launches::{LAUNCH, LAUNCH_FUNC};
use crate::types::TOKEN;
use crate::{BinaryOp, GPUFuncOp, GPUModuleOp};

/// The name of the flag of a module whose functions may launch the kernels beside them.
const CONTAINER: &str = "gpu.container_module";

const SIZE: TypeConstraint = TypeConstraint::new("index or 32-bit signless integer or 64-bit signless integer", |ty| {
    ty.is_index() || ty.is_signless(32) || ty.is_signless(64)
});

ops! {
    pub(crate) static OPS;

    {
        /// Runs its body on each thread. That takes the ids of the block and the thread, the sizes of the grid and the
        /// block, the id and size of the cluster if there is one, and then buffers as the body of a `gpu.func` does.
        LaunchOp "gpu.launch";
    } {
        operands {
            dependencies[*]: TOKEN,
            grid_size_x: INDEX, grid_size_y: INDEX, grid_size_z: INDEX,
            block_size_x: INDEX, block_size_y: INDEX, block_size_z: INDEX,
            cluster_size_x[?]: INDEX, cluster_size_y[?]: INDEX, cluster_size_z[?]: INDEX,
            dynamic_shared_memory_size[?]: I32,
        }
        results { token[?]: TOKEN }
        attributes { module_name "module"[?]: FlatSymbolRefAttr, function_name "function"[?]: FlatSymbolRefAttr }
        regions { body: Any }
        .traits(&[Traits::AFFINE_SCOPE, Traits::ALLOCATION_SCOPE, Traits::RECURSIVE_EFFECTS])
        .interfaces(&[&MemoryEffects::Computed(report_waiting)])
        .syntax(LAUNCH)
        .checks(&[verify_whole_cluster])
        .region_verifier(verify_body)
    }

    {
        /// Ends the body of a `gpu.launch`.
        TerminatorOp "gpu.terminator";
    } {
        .traits(&[Traits::PURE, Traits::TERMINATOR])
        .parents(&["gpu.launch"])
        .syntax(Rule::bare.syntax())
    }

    {
        /// Runs `kernel`, of a `gpu.module` or a `gpu.binary`, on each thread.
        LaunchFuncOp "gpu.launch_func";
    } {
        operands {
            dependencies[*]: TOKEN,
            grid_size_x: SIZE, grid_size_y: SIZE, grid_size_z: SIZE,
            block_size_x: SIZE, block_size_y: SIZE, block_size_z: SIZE,
            cluster_size_x[?]: SIZE, cluster_size_y[?]: SIZE, cluster_size_z[?]: SIZE,
            dynamic_shared_memory_size[?]: I32,
            arguments[*]: ANY,
            stream[?]: ANY,
        }
        results { token[?]: TOKEN }
        attributes { kernel: SymbolRefAttr }
        .syntax(LAUNCH_FUNC)
        .checks(&[verify_launch_func])
    }
}

impl<'m> LaunchOp<'m> {
    /// The buffers that the threads of a workgroup share.
    pub fn workgroup_attributions(self) -> ValueRange<'m> {
        self.attributions().workgroup
    }

    /// The buffers that each thread has for itself.
    pub fn private_attributions(self) -> ValueRange<'m> {
        self.attributions().private
    }

    pub(crate) fn attributions(self) -> Attributions<'m> {
        Attributions::of(self.as_op(), Sizes::of(self.as_op()).argument_count())
    }
}

/// The operands that both kinds of launch have after their dependencies.
#[derive(Clone, Copy)]
pub(crate) struct Sizes<'m> {
    pub(crate) grid: ValueRange<'m>,
    pub(crate) block: ValueRange<'m>,
    pub(crate) cluster: ValueRange<'m>,
}

impl<'m> Sizes<'m> {
    pub(crate) fn of(launch: OpRef<'m>) -> Self {
        let all = launch.operands().slice(launch.operand_group(0).len()..);
        let cluster: usize = (7..10).map(|group| launch.operand_group(group).len()).sum();
        Self { grid: all.slice(..3), block: all.slice(3..6), cluster: all.slice(6..6 + cluster) }
    }

    /// A body takes an id and a size for each.
    pub(crate) fn argument_count(self) -> usize {
        2 * (self.grid.len() + self.block.len() + self.cluster.len())
    }
}

fn verify_whole_cluster(op: OpRef<'_>) -> Result<()> {
    ensure!(op, matches!(Sizes::of(op).cluster.len(), 0 | 3), "cluster size must be all present");
    Ok(())
}

fn verify_body<'m>(op: OpRef<'m>, _: &mut Verifier<'m>) -> Result<()> {
    let launch: LaunchOp<'_> = op.try_cast()?;
    let (body, least) = (launch.body(), Sizes::of(op).argument_count() + workgroup_count(op)?);
    ensure!(op, body.is_empty() || body.arguments().len() >= least, "unexpected number of region arguments");
    launch.attributions().verify(op)?;
    let mut exits = body.blocks().filter_map(BlockRef::last_op).filter(|last| last.successors().len() == 0);
    exits.find(|exit| !exit.is::<TerminatorOp>()).map_or(Ok(()), |exit| {
        let error = exit.emit_error("expected 'gpu.terminator' or a terminator with successors");
        Err(error.with_related(op.emit_error("in 'gpu.launch' body region")))
    })
}

fn verify_launch_func(op: OpRef<'_>) -> Result<()> {
    let Sizes { grid, block, cluster } = Sizes::of(op);
    let names = "gridSizeX, gridSizeY, gridSizeZ, blockSizeX, blockSizeY, blockSizeZ";
    checks::all_types_match(op, names, &Vec::from_iter(grid.types().chain(block.types())))?;
    let module = op.ancestors().find(|owner| owner.is::<ModuleOp>());
    ensure!(
        op,
        module.and_then(|module| module.attribute(CONTAINER)).is_some_and(Attribute::is_unit),
        "expected the closest surrounding module to have the '{CONTAINER}' attribute"
    );
    let are_alike = cluster.types().all(|ty| ty == cluster.at(0).ty());
    ensure!(op, are_alike, "expects types of the cluster dimensions must be the same");
    verify_whole_cluster(op)
}

/// The rule for an attribute, on any op, whose name starts with `gpu.`.
pub(crate) fn verify_attribute(op: OpRef<'_>, attribute: &NamedAttribute) -> Result<()> {
    let (name, value) = (attribute.name(), attribute.value());
    if matches!(name.as_bytes(), b"gpu.known_block_size" | b"gpu.known_grid_size" | b"gpu.known_cluster_size") {
        let sizes =
            value.as_i32_array().ok_or_else(|| op.emit_op_error(format_args!("{name} must be a dense i32 array")))?;
        ensure!(op, sizes.len() == 3, "{name} must contain exactly 3 elements");
    }
    if name != CONTAINER || !value.is_unit() {
        return Ok(());
    }
    if !op.is::<ModuleOp>() {
        return Err(op.emit_error(format_args!("expected '{CONTAINER}' attribute to be attached to 'builtin.module'")));
    }
    // As in MLIR, only the launches that stand directly in a function are held against their kernels.
    let functions = op.regions().flat_map(Region::ops);
    let statements = functions.flat_map(Operation::regions).flat_map(Region::ops);
    statements.filter_map(Operation::cast).try_for_each(|launch| verify_kernel(launch, op))
}

fn verify_kernel(launch: LaunchFuncOp<'_>, module: OpRef<'_>) -> Result<()> {
    let (op, reference) = (launch.as_op(), launch.kernel());
    let Some(path) = reference.as_symbol_ref() else { return Ok(()) };
    let (container, name) = (module.symbol(path.root()), String::from_utf8_lossy(path.root()));
    let container =
        container.ok_or_else(|| op.emit_op_error(format_args!("kernel container '{name}' is undefined")))?;
    if container.is::<BinaryOp>() {
        return Ok(());
    }
    ensure!(op, container.is::<GPUModuleOp>(), "kernel module '{name}' is undefined");
    let kernel = path.nested().try_fold(container, |table, name| table.symbol(name));
    let kernel = kernel.ok_or_else(|| op.emit_op_error(format_args!("kernel function '{reference}' is undefined")))?;
    ensure!(op, kernel.has(Traits::FUNCTION), "referenced kernel '{reference}' is not a function");
    ensure!(op, is_kernel(kernel), "kernel function is missing the '{KERNEL}' attribute");
    // A function of another dialect has been lowered, and its arguments with it.
    let Some(inputs) = kernel.cast::<GPUFuncOp>().map(|it| it.function_type().inputs()) else { return Ok(()) };
    let count = launch.arguments().len();
    ensure!(op, count == inputs.len(), "got {count} kernel operands but expected {}", inputs.len());
    for (index, (found, &wanted)) in launch.arguments().types().zip(inputs).enumerate() {
        ensure!(op, found == wanted, "type of function argument {index} does not match");
    }
    Ok(())
}
