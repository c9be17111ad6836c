//! The dialect's part of a summary: what a model takes and gives, what it costs, and what it needs of a target.

mod cost;

use std::collections::BTreeMap;

use cost::{Costs, bytes_of};
use mlirs_core::data::NamedAttribute;
use mlirs_core::interfaces::function;
use mlirs_core::overview::{Fact, Record, Summarize};
use mlirs_core::{Attribute, OpRef, Operation, Type};
use mlirs_dialect_std::func::FuncOp;
use mlirs_dialect_std::quant::QuantizedType;

use crate::passes::defined_functions;
use crate::sizes::element_count;
use crate::validate::{is_tosa, least_target};
use crate::{BlockScaledType, TargetEnv};

/// Where the TFLite converter keeps the name of an input or an output.
const TENSOR_NAME: &str = "tf_saved_model.index_path";

pub(crate) static SUMMARY: Summarize = Summarize(|root| {
    root.walk().find(|&op| is_tosa(op))?;
    let mut costs = Costs::default();
    let functions: Fact = defined_functions(root).map(|function| of_function(function, &mut costs)).collect();
    let summary = Record::new().with("functions", functions).with("weights", weights(root));
    Some(match least_target(root) {
        Ok(target) => summary.with("target", as_options(&target)),
        Err(obstacle) => {
            let place = obstacle.position().filter(|at| at.line > 0).map(|at| format!("line {}: ", at.line));
            let reason = format!("{}{}", place.unwrap_or_default(), obstacle.message());
            summary.with("target", Fact::Unknown).with("no_target_fits", reason)
        }
    })
});

fn of_function<'m>(function: FuncOp<'m>, costs: &mut Costs<'m>) -> Record {
    let (op, signature, cost) = (function.as_op(), function.function_type(), costs.of_function(function));
    let tensors = |noun: &str, types: &[Type], attributes: fn(OpRef<'_>, usize) -> &[NamedAttribute]| -> Fact {
        let tensor = |(position, &ty)| of_tensor(&format!("{noun}{position}"), ty, attributes(op, position));
        types.iter().enumerate().map(tensor).collect()
    };
    Record::new()
        .with("name", op.symbol_name())
        .with("inputs", tensors("arg", signature.inputs(), function::argument_attributes))
        .with("outputs", tensors("result", signature.results(), function::result_attributes))
        .with("multiply_accumulates", cost.multiply_accumulates)
        .with("peak_live_memory", cost.peak.map(Fact::Bytes))
}

fn of_tensor(place: &str, ty: Type, attributes: &[NamedAttribute]) -> Record {
    let path = attributes.iter().find(|each| each.name() == TENSOR_NAME).and_then(|path| path.value().as_array());
    let size = |&size: &i64| u64::try_from(size).ok();
    Record::new()
        .with("name", path.and_then(<[_]>::last).and_then(Attribute::as_bytes).unwrap_or(place.as_bytes()))
        .with("shape", ty.shape().map(|shape| shape.iter().map(size).collect::<Fact>()))
        .with("type", ty.element_type())
}

/// Every constant tensor counts at its full size, also a splat or one whose data is elided.
fn weights(root: OpRef<'_>) -> Fact {
    let mut by_type: BTreeMap<String, Vec<Type>> = BTreeMap::new();
    let constants = root.walk().filter(|op| op.definition().is_constant());
    for ty in constants.flat_map(|op| op.results().types()).filter(|ty| ty.is_tensor()) {
        by_type.entry(stored_type(ty.element_type()).to_string()).or_default().push(ty);
    }
    let row = |(name, types): (String, Vec<Type>)| {
        let sum =
            |amount: fn(Type) -> Option<u64>| types.iter().try_fold(0u64, |sum, &ty| sum.checked_add(amount(ty)?));
        Record::new()
            .with("type", name)
            .with("tensors", types.len())
            .with("elements", sum(|ty| element_count(ty)?.try_into().ok()))
            .with("size", sum(bytes_of).map(Fact::Bytes))
    };
    by_type.into_iter().map(row).collect()
}

/// What is in memory for an `element`. Each quantized tensor has a type of its own, and few differ in this.
fn stored_type(element: Type) -> Type {
    let storage = QuantizedType::of(element).and_then(QuantizedType::storage).map(|storage| storage.ty());
    storage.or(element.downcast().map(BlockScaledType::value_type)).unwrap_or(element)
}

/// As `--tosa-attach-target` takes it.
fn as_options(target: &TargetEnv) -> String {
    let list = |name: &str, items: Vec<String>| (!items.is_empty()).then(|| format!("{name}={}", items.join(",")));
    let options = [
        Some(format!("specification_version={}", target.specification_version())),
        list("profiles", target.profiles().iter().map(ToString::to_string).collect()),
        list("extensions", target.extensions().iter().map(ToString::to_string).collect()),
        Some(format!("level={}", target.level())),
    ];
    options.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
