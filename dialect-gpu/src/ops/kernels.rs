//! Code for the device, before and after it is compiled.

use mlirs_core::constraints::{ANY, DictionaryArrayAttr, FunctionTypeAttr, StringAttr};
use mlirs_core::interfaces::function::{self, FUNCTION_TYPE};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, OpRef, Operation, OperationState, Region, Result, Traits, Type, attribute_constraints, ensure, ops,
};

use super::attributions::{Attributions, WORKGROUP_COUNT, workgroup_count};
use crate::attributes::binaries::is_target;
use crate::syntax::Rule;
use crate::syntax::function::FUNCTION;
use crate::{ObjectAttr, SelectObjectAttr};

/// The name of the flag of a function that the host can launch.
pub(crate) const KERNEL: &str = "gpu.kernel";

attribute_constraints! {
    /// A size for each of `x`, `y` and `z`.
    pub SizesAttr: "i32 dense array attribute with 3 elements (if present)" = |attribute| -> &'a [i32; 3] {
        attribute.as_i32_array()?.try_into().ok()
    }
    /// What a module is to be compiled for.
    pub TargetsAttr: "array of GPU target attributes with at least 1 elements" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|all| !all.is_empty() && all.iter().all(is_target))
    }
    /// An array of [`ObjectAttr`].
    pub ObjectsAttr: "an array of GPU object attributes with at least 1 elements" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|all| !all.is_empty() && all.iter().all(Attribute::is::<ObjectAttr>))
    }
    /// How objects are embedded in the host's program.
    pub HandlerAttr: "any attribute with the `OffloadingTranslationAttrTrait` trait." =
        |attribute| -> &'a SelectObjectAttr { attribute.downcast() }
}

ops! {
    pub(crate) static OPS;

    {
        /// Functions that are compiled together, for each of `targets`.
        GPUModuleOp "gpu.module";
    } {
        attributes { sym_name: StringAttr, targets[?]: TargetsAttr, offloading_handler "offloadingHandler"[?]: HandlerAttr }
        regions { body "bodyRegion": OneBlock }
        .traits(&[Traits::SYMBOL, Traits::SYMBOL_TABLE, Traits::ISOLATED_FROM_ABOVE, Traits::NO_REGION_ARGUMENTS])
        .traits(&[Traits::GRAPH_REGIONS, Traits::SINGLE_BLOCK, Traits::NO_TERMINATOR])
        .syntax(Rule::module.syntax())
    }

    {
        /// A module that has been compiled, with an object for each target.
        BinaryOp "gpu.binary";
    } {
        attributes {
            sym_name: StringAttr,
            offloading_handler "offloadingHandler"[= Attribute::new(SelectObjectAttr(None))]: HandlerAttr,
            objects: ObjectsAttr,
        }
        .traits(&[Traits::SYMBOL])
        .syntax(Rule::binary.syntax())
    }

    {
        /// A function for the device. After its arguments, its body takes buffers of the workgroup and of the thread.
        GPUFuncOp "gpu.func";
    } {
        attributes {
            function_type: FunctionTypeAttr,
            arg_attrs[?]: DictionaryArrayAttr,
            res_attrs[?]: DictionaryArrayAttr,
            workgroup_attrib_attrs[?]: DictionaryArrayAttr,
            private_attrib_attrs[?]: DictionaryArrayAttr,
            known_block_size[?]: SizesAttr,
            known_grid_size[?]: SizesAttr,
            known_cluster_size[?]: SizesAttr,
        }
        regions { body: Any }
        .traits(&[Traits::FUNCTION, Traits::EXTRA_ARGUMENTS, Traits::ISOLATED_FROM_ABOVE])
        .traits(&[Traits::AFFINE_SCOPE, Traits::ALLOCATION_SCOPE])
        .parents(&["gpu.module"])
        .syntax(FUNCTION)
        .checks(&[verify_function])
    }

    {
        /// Leaves a `gpu.func`, with its results.
        ReturnOp "gpu.return";
    } {
        operands { operands[*]: ANY }
        .traits(&[Traits::PURE, Traits::TERMINATOR])
        .parents(&["gpu.func"])
        .syntax(Rule::return_like.syntax())
        .checks(&[verify_return])
    }
}

impl<'m> GPUFuncOp<'m> {
    /// Starts a kernel with this name and these arguments, for `Editor::build`. `Editor::add_block` then gives it a
    /// body, which takes `inputs`, so many buffers of the workgroup, and any number of private ones.
    pub fn kernel(name: impl AsRef<[u8]>, inputs: &[Type], workgroup_buffers: u32) -> OperationState {
        Self::build()
            .with_attribute("sym_name", Attribute::string(name))
            .with_attribute(FUNCTION_TYPE, Type::function(inputs, &[]))
            .with_attribute(KERNEL, Attribute::unit())
            .with_discardable_attribute(WORKGROUP_COUNT, Attribute::i64(workgroup_buffers.into()))
    }

    /// Whether the host can launch it.
    pub fn is_kernel(self) -> bool {
        is_kernel(self.as_op())
    }

    /// The buffers that the threads of a workgroup share.
    pub fn workgroup_attributions(self) -> ValueRange<'m> {
        self.attributions().workgroup
    }

    /// The buffers that each thread has for itself.
    pub fn private_attributions(self) -> ValueRange<'m> {
        self.attributions().private
    }

    pub(crate) fn attributions(self) -> Attributions<'m> {
        Attributions::of(self.as_op(), self.function_type().inputs().len())
    }
}

pub(super) fn is_kernel(function: OpRef<'_>) -> bool {
    function.attribute(KERNEL).is_some_and(Attribute::is_unit)
}

fn verify_function(op: OpRef<'_>) -> Result<()> {
    let func: GPUFuncOp<'_> = op.try_cast()?;
    let (ty, arguments) = (func.function_type(), func.body().arguments());
    ensure!(op, op.symbol_name().is_some(), "requires string attribute 'sym_name'");
    ensure!(op, !func.is_kernel() || ty.results().is_empty(), "expected void return type for kernel function");
    ensure!(op, !func.body().is_empty(), "expected body with at least one block");
    let least = ty.inputs().len() + workgroup_count(op)?;
    ensure!(op, arguments.len() >= least, "expected at least {least} arguments to body region");
    for (index, (found, &wanted)) in arguments.types().zip(ty.inputs()).enumerate() {
        ensure!(op, found == wanted, "expected body region argument #{index} to be of type '{wanted}', got '{found}'");
    }
    func.attributions().verify(op)
}

fn verify_return(op: OpRef<'_>) -> Result<()> {
    let Some(results) = op.parent_op().and_then(function::ty).map(|ty| ty.results()) else { return Ok(()) };
    ensure!(op, op.operands().len() == results.len(), "expected {} result operands", results.len());
    for (index, (found, &wanted)) in op.operands().types().zip(results).enumerate() {
        ensure!(op, found == wanted, "unexpected type `'{found}'' for operand #{index}");
    }
    Ok(())
}
