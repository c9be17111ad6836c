//! The main graph, and the names by which a program that runs the model finds its inputs, outputs and variables.

use hashbrown::{HashMap, HashSet};
use mlirs_core::data::NamedAttribute;
use mlirs_core::interfaces::function;
use mlirs_core::{Attribute, OpRef, Operation, Region, Result, Value};
use mlirs_dialect_std::func::FuncOp;

use super::graphs::{Ends, Graph, Scope};
use super::regions::body_of;
use super::tables::Table;
use super::{Name, Writer, free_name};
use crate::VariableOp;
use crate::flatbuffer::names::{TENSOR_NAME, shown};
use crate::flatbuffer::operators::IDENTITY;
use crate::flatbuffer::schema::MAIN;
use crate::types::shape_rank;

/// Where the TFLite converter keeps the names of inputs and outputs, as two strings with commas between the names.
pub(super) const ENTRY_FUNCTION: &str = "tf.entry_function";

impl<'m> Writer<'m> {
    pub(super) fn write_main(&mut self, entry: FuncOp<'m>) -> Result<()> {
        let (op, body) = (entry.as_op(), body_of(entry)?);
        let (mut graph, mut scope) = (self.begin_graph(MAIN), Scope::default());
        let arguments: Vec<_> = body.arguments().iter().collect();
        let results: Vec<_> = body.last_op().into_iter().flat_map(Operation::operands).collect();
        let input_names = stated_names(op, arguments.len(), function::argument_attributes, "inputs")?;
        let output_names = stated_names(op, results.len(), function::result_attributes, "outputs")?;

        let mut owners = HashMap::new();
        for (value, name) in arguments.iter().zip(&input_names).chain(results.iter().zip(&output_names)) {
            let Some(name) = name else { continue };
            if *owners.entry(name.clone()).or_insert(value.id()) != value.id() {
                return Err(op.emit_op_error(format_args!("gives two of its tensors the name {}", shown(name))));
            }
            graph.taken.insert(name.clone());
            if !value.is_argument() {
                scope.promised.entry(value.id()).or_insert_with(|| name.clone());
            }
        }
        self.name_variables(op, &graph.taken)?;
        for (position, (argument, name)) in arguments.iter().zip(input_names).enumerate() {
            let name = self.name_tensor(&mut graph, name.as_ref(), Some(format!("TosaInput_{position}").as_bytes()));
            self.add_input(&mut graph, &mut scope, op, *argument, name)?;
        }
        for (position, result) in results.iter().enumerate().filter(|(_, result)| !result.is_argument()) {
            let is_taken = |name: &[u8]| graph.taken.contains(name) || self.variable_names.contains(name);
            let own = own_name(*result)?.map_or_else(|| format!("TosaOutput_{position}").into_bytes(), <[u8]>::to_vec);
            let name = scope.promised.entry(result.id()).or_insert_with(|| free_name(&own, position, is_taken));
            graph.taken.insert(name.clone());
        }

        self.losses.note_function(entry);
        let returned = self.write_ops(&mut graph, &mut scope, body)?;
        let mut copies = HashSet::new();
        for ((result, tensor), name) in results.into_iter().zip(returned).zip(output_names) {
            let name = name.unwrap_or_else(|| tensor.clone());
            if name != tensor && copies.insert(name.clone()) {
                self.add_copy(&mut graph, op, result, Ends { inputs: vec![tensor], outputs: vec![name.clone()] })?;
            }
            graph.outputs.push(name);
        }
        self.graphs.push(graph);
        Ok(())
    }

    /// A tensor has one name, so one that is returned under another is copied.
    fn add_copy(&mut self, graph: &mut Graph<'m>, entry: OpRef<'m>, result: Value<'m>, ends: Ends) -> Result<()> {
        if shape_rank(result.ty()).is_some() {
            return Err(entry.emit_op_error("gives one shape two names"));
        }
        let copy = self.tensor(entry, ends.outputs[0].clone(), result.ty(), None)?;
        graph.tensors.push(copy);
        self.add_operator(graph, entry, IDENTITY, (IDENTITY, Table::default()), ends)
    }

    fn name_variables(&mut self, entry: OpRef<'m>, taken: &HashSet<Name>) -> Result<()> {
        let siblings = entry.parent_region().into_iter().flat_map(Region::ops);
        for variable in siblings.filter_map(Operation::cast::<VariableOp>) {
            let own = names_in(variable.as_op(), TENSOR_NAME, variable.attribute(TENSOR_NAME), 1)?;
            let is_taken = |name: &[u8]| taken.contains(name) || self.variable_names.contains(name);
            let name = free_name(own.first().unwrap_or(&variable.sym_name()), self.variables.len(), is_taken);
            self.variable_names.insert(name.clone());
            self.variables.insert(variable.as_op().id(), name);
        }
        Ok(())
    }
}

/// The `count` names that `value` has, or none if it is absent. One name need not be in a list.
pub(super) fn names_in<'m>(
    op: OpRef<'m>,
    attribute: &str,
    value: Option<&'m Attribute>,
    count: usize,
) -> Result<Vec<&'m [u8]>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let listed = value.as_array().unwrap_or(std::slice::from_ref(value));
    let names: Option<Vec<_>> = listed.iter().map(Attribute::as_bytes).collect();
    let wanted = || if count == 1 { "a string".into() } else { format!("a list of {count} strings") };
    let names = names.filter(|names| names.len() == count);
    names.ok_or_else(|| op.emit_op_error(format_args!("needs {} in '{attribute}', not {value}", wanted())))
}

/// The name that the op which defines `value` gives it.
fn own_name(value: Value<'_>) -> Result<Option<&[u8]>> {
    let Some(op) = value.defining_op() else { return Ok(None) };
    Ok(names_in(op, TENSOR_NAME, op.attribute(TENSOR_NAME), op.results().len())?.get(value.position()).copied())
}

/// The names of the `count` arguments or results of `entry`, where it states them.
fn stated_names(
    entry: OpRef<'_>,
    count: usize,
    attributes_of: fn(OpRef<'_>, usize) -> &[NamedAttribute],
    key: &str,
) -> Result<Vec<Option<Name>>> {
    let converted = entry.attribute(ENTRY_FUNCTION).and_then(|lists| lists.get(key)?.as_bytes());
    let converted: Vec<&[u8]> = converted.into_iter().flat_map(|list| list.split(|&byte| byte == b',')).collect();
    let name_at = |position: usize| {
        let own = attributes_of(entry, position).iter().find(|attribute| attribute.name() == TENSOR_NAME);
        let own = names_in(entry, TENSOR_NAME, own.map(NamedAttribute::value), 1)?;
        let converted = converted.get(position).filter(|name| converted.len() == count && !name.is_empty());
        Ok(own.first().or(converted).map(|&name| Name::from(name)))
    };
    (0..count).map(name_at).collect()
}
