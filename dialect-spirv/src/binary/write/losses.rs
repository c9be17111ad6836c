//! The attributes that say something of what a module does, and that its binary would go without.

use hashbrown::HashSet;
use mlirs_core::base::Severity;
use mlirs_core::data::NamedAttribute;
use mlirs_core::interfaces::function;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Region};

use super::decorations::number_of;
use crate::binary::format::{decoration_called, mark};
use crate::binary::layout::Layout;
use crate::{
    BitcastOp, CompositeConstructOp, DecorateOp, ENTRY_POINT_ABI, EXTConstantCompositeReplicateOp, EntryPointAbi,
    EntryPointOp, ExecutionMode, ExecutionModeOp, FuncOp, GraphARMOp, GraphConstantARMOp, INTERFACE_VAR_ABI,
    InstructionOp, ModuleOp,
};

const LOWER: &str = "which --spirv-lower-abi-attrs must lower first";

/// A warning for each such attribute in `module`.
pub(super) fn find(module: ModuleOp<'_>) -> Vec<Diagnostic> {
    let entries = module.body().ops().filter_map(Operation::cast::<EntryPointOp>);
    let entries: HashSet<_> = entries.filter_map(|entry| entry.function().as_flat_symbol_ref()).collect();
    let modes = module.body().ops().filter_map(Operation::cast::<ExecutionModeOp>);
    let sizes = modes.filter(|mode| mode.execution_mode() == ExecutionMode::LocalSize);
    let sized: HashSet<_> = sizes.filter_map(|mode| mode.function().as_flat_symbol_ref()).collect();
    let (mut warnings, mut losses) = (Vec::new(), Vec::new());
    for op in module.walk() {
        let undeclared = op.attributes().into_iter().filter(|each| !op.definition().is_inherent(each.name()));
        for decoration in undeclared.filter(|each| number_of(each).is_some() && !has_own_id(op)) {
            losses.push(format!("has the decoration '{}', but no id of its own to bear it", decoration.name()));
        }
        if let Some(function) = op.cast::<FuncOp>() {
            // Its other fields are hints, which lowering may leave.
            let abi = op.attribute(ENTRY_POINT_ABI).and_then(Attribute::downcast::<EntryPointAbi>);
            let lowered = abi.map(|abi| if abi.workgroup_size().is_some() { &sized } else { &entries });
            if lowered.is_some_and(|lowered| !lowered.contains(function.sym_name())) {
                losses.push(format!("has a '{ENTRY_POINT_ABI}', {LOWER}"));
            }
            find_in_signature(function, &mut losses);
        }
        warnings.extend(losses.drain(..).map(|loss| op.emit_op_error(loss).with_severity(Severity::Warning)));
    }
    warnings
}

fn has_own_id(op: OpRef<'_>) -> bool {
    let is_shared = op.is::<EXTConstantCompositeReplicateOp>()
        || op.is::<GraphConstantARMOp>()
        || (op.attribute(mark::GLOBAL_CONSTANT).is_some() && (op.is::<CompositeConstructOp>() || op.is::<BitcastOp>()));
    match op.symbol_name() {
        Some(_) => !op.is::<ModuleOp>() && !op.is::<GraphARMOp>(),
        None if op.is::<InstructionOp>() => !op.results().is_empty(),
        None if op.is::<DecorateOp>() => true,
        None => !is_shared && Layout::of_op(op.definition()).is_some_and(Layout::has_result),
    }
}

fn find_in_signature(function: FuncOp<'_>, losses: &mut Vec<String>) {
    for index in 0..function.function_type().inputs().len() {
        for attribute in function::argument_attributes(function.as_op(), index) {
            let name = attribute.name();
            if name == INTERFACE_VAR_ABI {
                losses.push(format!("has a '{name}' on argument {index}, {LOWER}"));
            } else if as_decoration(attribute).is_some_and(|kind| decoration_called(kind).is_none()) {
                losses.push(format!("has '{name}' on argument {index}, which is no decoration"));
            }
        }
    }
    let results = function.res_attrs().unwrap_or_default().iter().filter_map(Attribute::as_dictionary).flatten();
    for name in results.filter(|each| as_decoration(each).is_some()).map(NamedAttribute::name) {
        losses.push(format!("has '{name}' on its result, but the decorations of that are the function's own"));
    }
}

/// The name of the decoration that an attribute of an argument stands for.
fn as_decoration(attribute: &NamedAttribute) -> Option<&str> {
    attribute.name().as_str()?.strip_prefix(mark::ARGUMENT_PREFIX)
}
