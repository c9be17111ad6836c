//! The dialect's part of a summary: what a program that runs each shader must know.

mod layout;

use hashbrown::HashMap;
use layout::Layouts;
use mlirs_core::interfaces::function;
use mlirs_core::overview::{Fact, Record, Summarize};
use mlirs_core::{Attribute, OpRef, Operation, Region, Type};

use crate::binary::{CAPABILITIES, ENTRY_NAME, EXECUTION_MODES, EXTENSIONS};
use crate::{
    ENTRY_POINT_ABI, EntryPointAbi, EntryPointOp, ExecutionMode, ExecutionModeOp, GlobalVariableOp, INTERFACE_VAR_ABI,
    InterfaceVarAbi, ModuleOp, PointerType, SpecConstantOp, StorageClass, VerCapExt,
};

pub(crate) static SUMMARY: Summarize = Summarize(|root| {
    let modules: Vec<Record> = root.walk().filter_map(Operation::cast).map(of_module).collect();
    (!modules.is_empty()).then(|| Record::new().with("modules", modules))
});

fn of_module(module: ModuleOp<'_>) -> Record {
    let (triple, layouts) = (module.vce_triple(), Layouts::of(module));
    let variables = || module.body().ops().filter_map(Operation::cast::<GlobalVariableOp>);
    let of_class = |class| variables().filter(move |variable| pointer(*variable).1 == Some(class));
    let push_constant = |variable: GlobalVariableOp<'_>| {
        layouts.describe(Record::new().with("name", variable.sym_name()), pointer(variable).0)
    };
    let interface = |class| of_class(class).map(|variable| of_interface(variable, &layouts)).collect::<Fact>();
    let capabilities = triple.map(|triple| names(triple.capabilities(), module.attribute(CAPABILITIES)));
    let extensions = triple.map(|triple| names(triple.extensions(), module.attribute(EXTENSIONS)));
    Record::new()
        .with_some("name", module.sym_name())
        .with("version", triple.map(VerCapExt::version).map(|version| version.to_string()))
        .with("capabilities", capabilities)
        .with("extensions", extensions)
        .with("entry_points", entry_points(module))
        .with("bindings", bindings(module, &layouts))
        .with("push_constants", of_class(StorageClass::PushConstant).map(push_constant).collect::<Fact>())
        .with("inputs", interface(StorageClass::Input))
        .with("outputs", interface(StorageClass::Output))
        .with(
            "spec_constants",
            module.body().ops().filter_map(Operation::cast).filter_map(of_constant).collect::<Fact>(),
        )
}

/// Those that the dialect has cases for, and the `others`.
fn names(known: &[impl ToString], others: Option<&Attribute>) -> Fact {
    let others = others.and_then(Attribute::as_array).unwrap_or_default().iter().map(plain);
    known.iter().map(ToString::to_string).chain(others).collect()
}

fn entry_points(module: ModuleOp<'_>) -> Vec<Record> {
    let mut modes: HashMap<&[u8], Vec<String>> = HashMap::new();
    let mut add_mode = |function, parts: Vec<String>| modes.entry(function).or_default().push(parts.join(" "));
    for mode in module.body().ops().filter(|op| op.is::<ExecutionModeOp>()) {
        let values = mode.attribute("values").and_then(Attribute::as_array).unwrap_or_default();
        add_mode(function_of(mode), mode.attribute("execution_mode").into_iter().chain(values).map(plain).collect());
    }
    for mode in module.attribute(EXECUTION_MODES).and_then(Attribute::as_array).unwrap_or_default() {
        if let Some([function, parts @ ..]) = mode.as_array() {
            add_mode(function.as_flat_symbol_ref().unwrap_or_default(), parts.iter().map(plain).collect());
        }
    }
    let declared = |entry: EntryPointOp<'_>| {
        let function = function_of(entry.as_op());
        let name = module.as_op().symbol(function).and_then(|function| function.attribute(ENTRY_NAME)?.as_bytes());
        Record::new()
            .with("name", name.unwrap_or(function))
            .with("stage", entry.execution_model().to_string())
            .with("modes", modes.get(function).cloned().unwrap_or_default())
    };
    module.body().ops().filter_map(|op| op.cast().map(declared).or_else(|| entry_point_of_abi(op))).collect()
}

fn function_of(op: OpRef<'_>) -> &[u8] {
    op.attribute("fn").and_then(Attribute::as_flat_symbol_ref).unwrap_or_default()
}

/// What `--spirv-lower-abi-attrs` would make an entry point. The target decides its stage.
fn entry_point_of_abi(function: OpRef<'_>) -> Option<Record> {
    let abi = function.attribute(ENTRY_POINT_ABI)?.downcast::<EntryPointAbi>()?;
    let size = abi
        .workgroup_size()
        .iter()
        .map(|sizes| sizes.iter().fold(ExecutionMode::LocalSize.to_string(), |text, size| format!("{text} {size}")));
    Some(
        Record::new()
            .with("name", function.symbol_name())
            .with("stage", Fact::Unknown)
            .with("modes", size.collect::<Fact>()),
    )
}

fn bindings(module: ModuleOp<'_>, layouts: &Layouts<'_>) -> Vec<Record> {
    let mut all = Vec::new();
    let mut add = |set: Option<u32>, binding: u32, name: Fact, class: Option<StorageClass>, ty, decorations| {
        let record = Record::new().with("set", set).with("binding", binding).with("name", name);
        let record = record.with("storage", class.map(|class| class.to_string())).with_some("decorations", decorations);
        all.push(((set, binding), layouts.describe(record, ty)));
    };
    for op in module.body().ops() {
        if let Some((variable, binding)) = op.cast::<GlobalVariableOp>().zip(number(op, "binding")) {
            let (ty, class) = pointer(variable);
            add(number(op, "descriptor_set"), binding, variable.sym_name().into(), class, ty, flags(op));
        }
        for (position, &ty) in function::ty(op).map_or(&[][..], |ty| ty.inputs()).iter().enumerate() {
            let abi = function::argument_attributes(op, position).iter().find(|each| each.name() == INTERFACE_VAR_ABI);
            let Some(abi) = abi.and_then(|abi| abi.value().downcast::<InterfaceVarAbi>()) else { continue };
            let name = format!("{} arg{position}", String::from_utf8_lossy(op.symbol_name().unwrap_or_default()));
            let (ty, class) = pointee(ty);
            add(Some(abi.descriptor_set()), abi.binding(), name.into(), class.or(abi.storage_class()), ty, None);
        }
    }
    all.sort_by_key(|&(place, _)| place);
    all.into_iter().map(|(_, record)| record).collect()
}

fn of_interface(variable: GlobalVariableOp<'_>, layouts: &Layouts<'_>) -> Record {
    Record::new()
        .with("name", variable.sym_name())
        .with("type", layouts.type_name(pointer(variable).0))
        .with_some("location", number(variable.as_op(), "location"))
        .with_some("built_in", variable.built_in())
        .with_some("decorations", flags(variable.as_op()))
}

/// Only one with an id can be set from outside.
fn of_constant(constant: SpecConstantOp<'_>) -> Option<Record> {
    let record = Record::new().with("id", number(constant.as_op(), "spec_id")?).with("name", constant.sym_name());
    Some(record.with("default", constant.default_value().to_string()))
}

fn pointer(variable: GlobalVariableOp<'_>) -> (Type, Option<StorageClass>) {
    pointee(variable.ty())
}

fn pointee(ty: Type) -> (Type, Option<StorageClass>) {
    ty.downcast::<PointerType>().map_or((ty, None), |pointer| (pointer.pointee(), Some(pointer.storage_class())))
}

/// A literal of SPIR-V is unsigned, whatever the attribute's type says.
fn number(op: OpRef<'_>, name: &str) -> Option<u32> {
    op.attribute(name)?.as_integer()?.wrapped(32, false).to_u64()?.try_into().ok()
}

/// The decorations that have no value, such as `non_writable`.
fn flags(op: OpRef<'_>) -> Option<Vec<String>> {
    let flags = op.attributes().into_iter().filter(|each| each.value().is_unit());
    Some(flags.map(|each| each.name().to_string()).collect::<Vec<_>>()).filter(|flags| !flags.is_empty())
}

/// Without a type, quotes or a dialect.
fn plain(attribute: &Attribute) -> String {
    let mode = attribute.downcast::<ExecutionMode>().map(ToString::to_string);
    let number = || attribute.as_integer().map(ToString::to_string);
    mode.or_else(number).or_else(|| attribute.as_str().map(str::to_owned)).unwrap_or_else(|| attribute.to_string())
}
