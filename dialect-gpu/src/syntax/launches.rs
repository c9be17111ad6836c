//! The forms of `gpu.launch` and `gpu.launch_func`.

use mlirs_core::definition::{Arguments, Operands};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, Diagnostic, OpAsmParser, OpAsmPrinter, OpRef, Operation, OperationState, Region, RegionStyle, Result,
    Syntax, Type, UnresolvedOperand, emit,
};

use super::{Rule, attributions};
use crate::ops::attributions::WORKGROUP_COUNT;
use crate::ops::launches::Sizes;
use crate::{AsyncTokenType, LaunchFuncOp, LaunchOp};

pub(crate) const LAUNCH: Syntax = Syntax::new(Rule::launch.id(), parse_launch, print_launch);
pub(crate) const LAUNCH_FUNC: Syntax = Syntax::new(Rule::launch_func.id(), parse_launch_func, print_launch_func);

/// Reads `async [%a, %b]`, and returns how many tokens it waits for.
fn parse_waits(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<usize> {
    let token = Type::new(AsyncTokenType);
    state.add_result_types(parser.eat(Rule::flag).then_some(token));
    let dependencies = parser.parse_operands()?;
    parser.resolve_operands_as(&dependencies, token, state).map(|()| dependencies.len())
}

fn print_waits(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) {
    let (is_async, dependencies) = (!op.results().is_empty(), op.operand_group(0));
    printer.write_str(if is_async { "async" } else { "" });
    if !dependencies.is_empty() {
        emit!(printer, if is_async { " [" } else { "[" }, dependencies, "]");
    }
}

/// Reads the size of the shared memory, resolves it after `sizes`, and returns the size of each operand group so far.
/// `sizes` are in the order of the text, which has those of a cluster first.
fn resolve_sizes(
    parser: &mut dyn OpAsmParser,
    state: &mut OperationState,
    dependencies: usize,
    (sizes, ty): (&[UnresolvedOperand], Type),
) -> Result<Vec<usize>> {
    let (cluster, others) = sizes.split_at(sizes.len() - 6);
    let shared = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    parser.resolve_operands_as(others, ty, state)?;
    parser.resolve_operands_as(cluster, ty, state)?;
    parser.resolve_operands_as(shared.as_slice(), Type::i32(), state)?;
    let mut groups = vec![dependencies, 1, 1, 1, 1, 1, 1];
    // The ops of old releases have no groups for a cluster.
    if state.definition().operands().iter().any(|group| group.name() == "cluster_size_x") {
        groups.extend([cluster.len() / 3; 3]);
    }
    groups.push(shared.iter().len());
    Ok(groups)
}

fn parse_launch(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (dependencies, mut sizes, mut levels) = (parse_waits(parser, state)?, Operands::default(), Vec::new());
    while parser.eat(Rule::axes) {
        let (ids, (names, values)) = (parser.parse_untyped_arguments(Type::index())?, parser.parse_assignments()?);
        if ids.len() != 3 || names.len() != 3 {
            return Err(parser.emit_error("expected three ids and three sizes"));
        }
        sizes.extend(values.iter().copied());
        levels.push([ids, names.with_types(&[Type::index(); 3])?]);
    }
    let groups = resolve_sizes(parser, state, dependencies, (&sizes, Type::index()))?;
    state.set_operand_segments(&groups);
    for (rule, name) in [(Rule::outlined_module, "module"), (Rule::outlined_kernel, "function")] {
        if parser.eat(rule) {
            state.set(name, Attribute::symbol_ref(parser.parse_symbol_name()?));
        }
    }
    let (cluster, others) = levels.split_at(levels.len() - 2);
    let in_order = [0, 1].into_iter().flat_map(|part| others.iter().map(move |level| &level[part]));
    let mut arguments: Arguments = in_order.chain(cluster.iter().flatten()).flat_map(|it| it.iter().copied()).collect();
    attributions::parse(parser, state, &mut arguments)?;
    parser.parse_region(state, &arguments)?;
    parser.parse_attributes(state)
}

fn print_launch(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let (launch, sizes) = (op.try_cast::<LaunchOp<'_>>()?, Sizes::of(op));
    let arguments = launch.body().arguments().slice(..sizes.argument_count());
    if arguments.is_empty() || !arguments.types().all(Type::is_index) {
        return Err(Diagnostic::error("its body does not take the ids and sizes"));
    }
    if launch.token().is_none() && !launch.dependencies().is_empty() {
        return Err(Diagnostic::error("MLIR reads its dependencies only after 'async'"));
    }
    printer.write_str(if launch.token().is_some() { " " } else { "" });
    print_waits(printer, op);
    let levels =
        [(" clusters(", 12, 15, sizes.cluster), (" blocks(", 0, 6, sizes.grid), (" threads(", 3, 9, sizes.block)];
    for (open, ids, names, values) in levels.into_iter().filter(|level| !level.3.is_empty()) {
        emit!(printer, open, arguments.slice(ids..ids + 3), ") in ");
        printer.print_assignments(arguments.slice(names..names + 3), values);
    }
    if let Some(size) = launch.dynamic_shared_memory_size() {
        emit!(printer, " dynamic_shared_memory_size ", size);
    }
    for (open, name) in [(" module(", launch.module_name()), (" function(", launch.function_name())] {
        name.into_iter().for_each(|name| emit!(printer, open, name, ")"));
    }
    attributions::print(printer, op, launch.attributions())?;
    printer.write_str(" ");
    printer.print_region(launch.body(), RegionStyle::BODY);
    printer.print_attributes(op, &[WORKGROUP_COUNT, "module", "function"]);
    Ok(())
}

fn parse_launch_func(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (dependencies, mut sizes, mut stream) = (parse_waits(parser, state)?, Operands::default(), None);
    if parser.at(Rule::angles) {
        parser.enter(Rule::passed)?;
        stream = Some((parser.parse_operand()?, parser.parse_type()?));
    }
    state.set("kernel", parser.parse_attribute()?);
    while parser.eat(Rule::extent) {
        (0..3).try_for_each(|_| parser.parse_operand().map(|size| sizes.push(size)))?;
    }
    let ty = if parser.at(Rule::ty) { parser.parse_type()? } else { Type::index() };
    let mut groups = resolve_sizes(parser, state, dependencies, (&sizes, ty))?;
    let first = state.operands().len();
    while parser.eat(Rule::passed) {
        let (argument, ty) = (parser.parse_operand()?, parser.parse_type()?);
        parser.resolve_operand(argument, ty, state)?;
    }
    groups.extend([state.operands().len() - first, stream.iter().len()]);
    groups.truncate(state.definition().operands().len());
    state.set_operand_segments(&groups);
    stream.map_or(Ok(()), |(stream, ty)| parser.resolve_operand(stream, ty, state))?;
    parser.parse_attributes(state)
}

fn print_passed(printer: &mut dyn OpAsmPrinter, open: &str, values: ValueRange<'_>, close: &str) {
    for (index, value) in values.iter().enumerate() {
        emit!(printer, if index == 0 { open } else { ", " }, value, " : ", value.ty());
    }
    printer.write_str(if values.is_empty() { "" } else { close });
}

fn print_launch_func(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let (launch, sizes) = (op.try_cast::<LaunchFuncOp<'_>>()?, Sizes::of(op));
    let ty = launch.grid_size_x().ty();
    if !sizes.cluster.is_empty() && !sizes.cluster.types().eq([ty; 3]) {
        return Err(Diagnostic::error("its cluster is not given as its grid is"));
    }
    printer.write_str(" ");
    print_waits(printer, op);
    print_passed(printer, "<", op.operand_group(12), ">");
    emit!(printer, " ", launch.kernel());
    if !sizes.cluster.is_empty() {
        emit!(printer, " clusters in (", sizes.cluster, ")");
    }
    emit!(printer, " blocks in (", sizes.grid, ") threads in (", sizes.block, ") ");
    if !ty.is_index() {
        emit!(printer, ": ", ty);
    }
    if let Some(size) = launch.dynamic_shared_memory_size() {
        emit!(printer, " dynamic_shared_memory_size ", size);
    }
    printer.write_str(" ");
    print_passed(printer, "args(", launch.arguments(), ")");
    printer.print_attributes(op, &["kernel"]);
    Ok(())
}
