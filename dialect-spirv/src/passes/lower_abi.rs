//! `--spirv-lower-abi-attrs`.

use hashbrown::HashSet;
use mlirs_core::data::NamedAttribute;
use mlirs_core::edit::Editor;
use mlirs_core::{
    Attribute, Diagnostic, InsertionPoint, Module, OpId, OpRef, Operation, OperationState, Pass, PassDefinition,
    Region, Result, Type, ValueId,
};
use spirv::Capability;

use super::layout::Layouts;
use crate::grammar::{Environment, Feature, Need, OperandKind};
use crate::ops::memory::end_of_chain;
use crate::{
    AccessChainOp, AddressOfOp, ConstantOp, ENTRY_POINT_ABI, EntryPointAbi, EntryPointOp, ExecutionMode,
    ExecutionModeOp, ExecutionModel, FuncOp, FunctionCallOp, GlobalVariableOp, GraphARMOp, GraphEntryPointARMOp,
    INTERFACE_VAR_ABI, InBoundsAccessChainOp, InterfaceVarAbi, LoadOp, PointerType, StorageClass, StructBody,
    StructMember, StructType, TargetEnv, Version,
};

/// `--spirv-lower-abi-attrs`: turns each `spirv.interface_var_abi` into a global variable, and each
/// `spirv.entry_point_abi` into an entry point with its modes.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowerAbiAttributes;

pub(super) static DEFINITION: PassDefinition = PassDefinition::new(
    "spirv-lower-abi-attrs",
    "Turn the ABI attributes of SPIR-V functions into variables and entry points",
    |_| Ok(Box::new(LowerAbiAttributes)),
)
.titled("SPIRVLowerABIAttributesPass")
.on("spirv.module");

impl Pass for LowerAbiAttributes {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let op = module.op(root)?;
        let target = TargetEnv::around(op).ok_or_else(|| op.emit_op_error("missing SPIR-V target env attribute"))?;
        let ids_of =
            |is_it: fn(&OpRef<'_>) -> bool| Vec::from_iter(op.region_at(0).ops().filter(is_it).map(|op| op.id()));
        let functions = ids_of(|op| op.is::<FuncOp>() && op.attribute(ENTRY_POINT_ABI).is_some());
        let graphs = ids_of(|op| op.cast::<GraphARMOp>().is_some_and(|graph| graph.entry_point() == Some(true)));
        let symbols = op.region_at(0).ops().filter_map(Operation::symbol_name).map(<[u8]>::to_vec).collect();
        let (target, layouts) = (Environment::of_triple(target.triple()), Layouts::default());
        let mut lowering = Lowering { editor: module.edit(), root, target, layouts, symbols };
        functions.iter().try_for_each(|&function| lowering.lower_arguments(function))?;
        graphs.into_iter().try_for_each(|graph| lowering.lower_graph(graph))?;
        functions.into_iter().try_for_each(|function| lowering.add_entry_point(function))
    }
}

struct Lowering<'m> {
    editor: Editor<'m>,
    root: OpId,
    target: Environment,
    layouts: Layouts,
    symbols: HashSet<Vec<u8>>,
}

impl Lowering<'_> {
    fn lower_arguments(&mut self, id: OpId) -> Result<()> {
        let function = self.editor.op(id)?.try_cast::<FuncOp>()?;
        let bindings = bindings_of(function.as_op(), "arg_attrs");
        if bindings.iter().all(Option::is_none) {
            return Ok(());
        }
        let entry = function.body().entry_block().ok_or_else(|| function.emit_op_error("has no body to lower"))?;
        let (ty, arguments, start) = (function.function_type(), entry.arguments().ids(), entry.first_op());
        let start = start.map_or(InsertionPoint::End(entry.id()), |first| InsertionPoint::Before(first.id()));
        for (index, (&argument, binding)) in arguments.iter().zip(bindings).enumerate() {
            let lowered = self.lower_argument(id, index, argument, binding, start);
            lowered.map_err(|error| self.editor.op(id).map_or_else(|stale| stale, |function| function.place(error)))?;
        }
        self.editor.erase_arguments(&arguments)?;
        self.editor.remove_attribute(id, "arg_attrs")?;
        self.editor.set_attribute(id, "function_type", Type::function(&[], ty.results()))
    }

    fn lower_argument(
        &mut self,
        function: OpId,
        index: usize,
        argument: ValueId,
        binding: Option<InterfaceVarAbi>,
        start: InsertionPoint,
    ) -> Result<()> {
        let lacks = |what| Diagnostic::error(format_args!("argument {index} needs {what}, to become a variable"));
        let (ty, binding) =
            (self.editor.value(argument)?.ty(), binding.ok_or_else(|| lacks("a 'spirv.interface_var_abi'"))?);
        let (held, class) = match ty.downcast::<PointerType>() {
            Some(pointer) => (pointer.pointee(), pointer.storage_class()),
            None => {
                let wrapper = StructType::literal(StructBody::new(vec![StructMember::new(ty)]));
                (wrapper.into(), binding.storage_class().ok_or_else(|| lacks("a storage class"))?)
            }
        };
        let held = if held.is::<StructType>() { self.layouts.complete(held)? } else { held };
        let pointer = Type::from(PointerType::new(held, class));
        let variable = self.add_variable(function, &format!("arg_{index}"), pointer, &binding)?;
        let address = AddressOfOp::build().with_attribute("variable", variable).with_result_types([pointer]);
        let mut value = self.editor.at(start).build_value(address)?;
        if !ty.is::<PointerType>() {
            let zero = ConstantOp::build().with_attribute("value", Attribute::i32(0)).with_result_types([Type::i32()]);
            let zero = self.editor.build_value(zero)?;
            let member = AccessChainOp::build(value, &[zero]).with_result_types([PointerType::new(ty, class).into()]);
            let member = self.editor.build_value(member)?;
            value = self.editor.build_value(LoadOp::build(member).with_result_types([ty]))?;
        }
        self.editor.replace_uses(argument, value)?;
        if self.editor.value(value)?.ty() == ty { Ok(()) } else { self.retype_chains(value) }
    }

    /// What `pointer` points to has got a layout. MLIR casts it back, which no logical pointer allows.
    fn retype_chains(&mut self, pointer: ValueId) -> Result<()> {
        let mut pending = vec![pointer];
        while let Some(pointer) = pending.pop() {
            let (pointer, mut changes) = (self.editor.value(pointer)?, Vec::new());
            for user in pointer.uses().map(|each| each.user()) {
                if !user.is::<AccessChainOp>() && !user.is::<InBoundsAccessChainOp>() {
                    let error =
                        user.emit_op_error(format_args!("uses all of a '{}', which had no layout", pointer.ty()));
                    return Err(error.with_note("give the argument's type these offsets and strides"));
                }
                let (result, ty) = (user.result_at(0), end_of_chain(pointer.ty(), user.operands().slice(1..))?.into());
                changes.extend((result.ty() != ty).then_some((result.id(), ty)));
            }
            for (result, ty) in changes {
                self.editor.set_type(result, ty)?;
                pending.push(result);
            }
        }
        Ok(())
    }

    fn lower_graph(&mut self, id: OpId) -> Result<()> {
        let graph = self.editor.op(id)?.try_cast::<GraphARMOp>()?;
        let (ty, name) = (graph.function_type(), Attribute::symbol_ref(graph.sym_name()));
        let parts = [("arg", "arg_attrs", ty.inputs()), ("res", "res_attrs", ty.results())];
        let bindings = parts.map(|(_, list, _)| bindings_of(graph.as_op(), list));
        if bindings.iter().flatten().all(Option::is_none) {
            return Ok(());
        }
        let incomplete = graph.emit_op_error(format_args!("needs a '{INTERFACE_VAR_ABI}' on each input and output"));
        let mut interface = Vec::new();
        for ((kind, list, types), bindings) in parts.into_iter().zip(bindings) {
            for (index, &ty) in types.iter().enumerate() {
                let binding = bindings.get(index).cloned().flatten().ok_or_else(|| incomplete.clone())?;
                let pointer = PointerType::new(ty, StorageClass::UniformConstant).into();
                interface.push(self.add_variable(id, &format!("{kind}_{index}"), pointer, &binding)?);
            }
            self.remove_bindings(id, list)?;
        }
        let entry = GraphEntryPointARMOp::build().with_attribute("fn", name);
        self.editor
            .at(InsertionPoint::Before(id))
            .build(entry.with_attribute("interface", Attribute::array(interface)))
            .map(drop)
    }

    fn remove_bindings(&mut self, graph: OpId, list: &str) -> Result<()> {
        let without = |dictionary: &Attribute| {
            let all = dictionary.as_dictionary().unwrap_or_default().iter();
            Vec::from_iter(all.filter(|each| each.name() != INTERFACE_VAR_ABI).cloned())
        };
        let stated = self.editor.op(graph)?.attribute(list).and_then(Attribute::as_array).unwrap_or_default();
        let left: Vec<Vec<NamedAttribute>> = stated.iter().map(without).collect();
        match left.iter().all(Vec::is_empty) {
            true => self.editor.remove_attribute(graph, list),
            false => self.editor.set_attribute(
                graph,
                list,
                Attribute::array(left.into_iter().map(Attribute::dictionary).collect()),
            ),
        }
    }

    /// Puts it before `owner`, and returns a reference to it.
    fn add_variable(&mut self, owner: OpId, suffix: &str, ty: Type, binding: &InterfaceVarAbi) -> Result<Attribute> {
        let mut name = [self.editor.op(owner)?.symbol_name().unwrap_or_default(), b"_", suffix.as_bytes()].concat();
        while !self.symbols.insert(name.clone()) {
            name.push(b'_');
        }
        let variable = GlobalVariableOp::build()
            .with_attribute("sym_name", Attribute::string(&name))
            .with_attribute("type", ty)
            .with_attribute("descriptor_set", Attribute::i32(binding.descriptor_set().cast_signed()))
            .with_attribute("binding", Attribute::i32(binding.binding().cast_signed()));
        self.editor.locate_like(owner)?.at(InsertionPoint::Before(owner)).build(variable)?;
        Ok(Attribute::symbol_ref(name))
    }

    fn add_entry_point(&mut self, id: OpId) -> Result<()> {
        let function = self.editor.op(id)?;
        let abi = function
            .attribute(ENTRY_POINT_ABI)
            .and_then(Attribute::downcast::<EntryPointAbi>)
            .cloned()
            .unwrap_or_default();
        let model = match (self.target.has(Capability::Kernel), self.target.has(Capability::Shader)) {
            (true, _) => ExecutionModel::Kernel,
            (_, true) => ExecutionModel::GLCompute,
            _ => {
                return Err(function.emit_op_error("cannot be an entry point of a target without 'Shader' or 'Kernel'"));
            }
        };
        let name = Attribute::symbol_ref(function.symbol_name().unwrap_or_default());
        let interface = Attribute::array(interface_of(function, self.target.version()));
        let entry = EntryPointOp::build().with_attribute("execution_model", model).with_attribute("fn", name.clone());
        self.append(id, entry.with_attribute("interface", interface))?;
        // What the target has no mode for stays as a hint.
        let mut set = |mode: ExecutionMode, values: &[i32]| -> Result<bool> {
            let need = Need::of(Feature::Case(OperandKind::ExecutionMode, mode as u32));
            if !self.target.has_capability_for(&need) {
                return Ok(false);
            }
            let values = Attribute::array(values.iter().copied().map(Attribute::i32).collect());
            let setting =
                ExecutionModeOp::build().with_attribute("fn", name.clone()).with_attribute("execution_mode", mode);
            self.append(id, setting.with_attribute("values", values)).map(|()| true)
        };
        let mut left = abi.clone();
        if let Some(sizes) = abi.workgroup_size()
            && set(ExecutionMode::LocalSize, sizes)?
        {
            left = left.with_workgroup_size(None);
        }
        if let Some(size) = *abi.subgroup_size()
            && set(ExecutionMode::SubgroupSize, &[size])?
        {
            left = left.with_subgroup_size(None);
        }
        if let Some(width) = *abi.target_width()
            && set(ExecutionMode::SignedZeroInfNanPreserve, &[width])?
        {
            left = left.with_target_width(None);
        }
        match left == EntryPointAbi::default() {
            true => self.editor.remove_attribute(id, ENTRY_POINT_ABI),
            false => self.editor.set_attribute(id, ENTRY_POINT_ABI, left),
        }
    }

    fn append(&mut self, function: OpId, state: OperationState) -> Result<()> {
        let body = self.editor.op(self.root)?.region_at(0).entry_block().map(|body| InsertionPoint::End(body.id()));
        self.editor.locate_like(function)?.at(body.unwrap_or(InsertionPoint::After(function))).build(state).map(drop)
    }
}

/// For each argument or result in `list`.
fn bindings_of(op: OpRef<'_>, list: &str) -> Vec<Option<InterfaceVarAbi>> {
    let all = op.attribute(list).and_then(Attribute::as_array).unwrap_or_default();
    all.iter().map(|each| each.get(INTERFACE_VAR_ABI)?.downcast().cloned()).collect()
}

/// The variables that `function` and its callees use, and that an entry point of this version lists.
fn interface_of(function: OpRef<'_>, version: Version) -> Vec<Attribute> {
    let (mut interface, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![function]);
    while let Some(function) = pending.pop() {
        for op in function.walk() {
            if let Some(address) = op.cast::<AddressOfOp>() {
                let class = address.pointer().ty().downcast().map(PointerType::storage_class);
                let is_listed =
                    version >= Version::V1_4 || matches!(class, Some(StorageClass::Input | StorageClass::Output));
                interface.extend((is_listed && seen.insert(address.variable())).then(|| address.variable().clone()));
            } else if let Some(call) = op.cast::<FunctionCallOp>().filter(|call| seen.insert(call.callee())) {
                pending.extend(op.lookup_symbol(call.callee()));
            }
        }
    }
    interface
}
