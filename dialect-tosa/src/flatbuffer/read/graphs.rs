//! From a block of the file to the block of a function, a branch or a loop.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::with_room;
use mlirs_core::definition::OpDefinition;
use mlirs_core::{
    Attribute, BlockId, Diagnostic, InsertionPoint, Op, OpId, Operation, OperationState, RegionId, Result, Type,
    ValueId,
};

use super::attributes::{fault, table_of};
use super::tables::Table;
use super::tensors::Tensor;
use super::{Reader, region_of, variables};
use crate::YieldOp;
use crate::flatbuffer::names::{GRAPH_NAMES, INPUT_NAMES, Numbering, TENSOR_NAME, graph_name, shown};
use crate::flatbuffer::operators::{CONST, CONST_SHAPE, IDENTITY, Operator, VARIABLE, VARIABLE_READ, VARIABLE_WRITE};
use crate::flatbuffer::schema::{Slot, block, operator};

/// What the use of a tensor counts for, besides its name and its sizes.
const USE_COST: usize = 16;

/// The names and types of what a graph takes and gives.
pub(super) struct Ends<'b> {
    pub(super) inputs: Vec<(&'b [u8], Type)>,
    pub(super) outputs: Vec<(&'b [u8], Type)>,
    /// Whether the position of an input does not imply its name.
    has_own_names: bool,
}

/// A graph that is being read.
struct Graph<'b> {
    block: BlockId,
    tensors: HashMap<&'b [u8], Tensor<'b>>,
    values: HashMap<&'b [u8], ValueId>,
    numbering: Numbering,
    /// The tensors whose names stand on the results of the function.
    returned: HashSet<&'b [u8]>,
    /// That of the operator which is being read.
    location: Option<Attribute>,
}

impl<'b> Reader<'_, '_, 'b> {
    /// Fills `region` from the block with this index, and ends it with a `terminator`.
    pub(super) fn read_graph(
        &mut self,
        index: usize,
        region: RegionId,
        terminator: &'static OpDefinition,
    ) -> Result<Ends<'b>> {
        let opened = &mut self.blocks[index];
        if std::mem::replace(&mut opened.is_open, true) {
            return Err(Diagnostic::error(format_args!("the graph {} runs itself", shown(opened.name))));
        }
        opened.was_read = true;
        let table = opened.table;
        self.depth += 1;
        // The module is a level too, and so is a type, with its elements.
        self.importer.check_size(self.depth + 3, 0)?;
        let ends = with_room(|| self.read_block(table, region, terminator))?;
        self.depth -= 1;
        self.blocks[index].is_open = false;
        Ok(ends)
    }

    fn read_block(
        &mut self,
        table: Table<'b>,
        region: RegionId,
        terminator: &'static OpDefinition,
    ) -> Result<Ends<'b>> {
        let (tensors, numbering) = (self.read_declarations(table)?, Numbering::of_graph(self.graph_count));
        self.graph_count += 1;
        self.enter(table)?;
        let block = self.importer.add_block(region, &[])?;
        let (values, returned) = Default::default();
        let mut graph = Graph { block, tensors, values, numbering, returned, location: None };

        let inputs = self.declared(&graph, table, block::INPUTS)?;
        let outputs = self.declared(&graph, table, block::OUTPUTS)?;
        if self.depth == 1 {
            graph.returned.extend(outputs.iter().map(|output| output.name));
        }
        let mut has_own_names = false;
        for &input in &inputs {
            if input.variable.is_some() {
                return Err(input.error("is both a variable and an input of its graph"));
            }
            has_own_names |= graph.numbering.next_name().as_bytes() != input.name;
            let argument = self.importer.add_argument(block, input.ty)?;
            graph.define(input, argument)?;
        }
        for operator in table.tables(block::OPERATORS)? {
            let operator = self.enter(operator?)?;
            self.read_operator(&mut graph, operator)?;
        }
        self.enter(table)?;
        graph.location = None;
        let results = self.values_of(&mut graph, &outputs)?;
        self.add(&mut graph, OperationState::new(terminator).with_operands(results), &[])?;
        let [inputs, outputs] = [inputs, outputs].map(|all| all.iter().map(|each| (each.name, each.ty)).collect());
        Ok(Ends { inputs, outputs, has_own_names })
    }

    fn read_operator(&mut self, graph: &mut Graph<'b>, table: Table<'b>) -> Result<()> {
        let number = table.u32(operator::OP)?;
        let unknown = || Diagnostic::error(format_args!("there is no operator with the number {number}"));
        let operator = Operator::numbered(number).ok_or_else(unknown)?;
        let attributes = table_of(operator, table)?;
        let inputs = self.declared(graph, table, operator::INPUTS)?;
        let outputs = self.declared(graph, table, operator::OUTPUTS)?;
        graph.location = self.read_location(table)?;

        let is_variable = |tensor: &Tensor<'_>| tensor.variable.is_some();
        match (operator.number, &*inputs, &*outputs) {
            (VARIABLE, [], _) if outputs.iter().all(is_variable) => return Ok(()),
            (IDENTITY | VARIABLE_READ, &[Tensor { variable: Some(name), .. }], &[output]) => {
                return self
                    .add(graph, variables::read(name, output.ty), &outputs)
                    .and_then(|op| self.bind(graph, op, &outputs));
            }
            (IDENTITY | VARIABLE_WRITE, [_], &[Tensor { variable: Some(name), .. }]) => {
                let values = self.values_of(graph, &inputs)?;
                return self.add(graph, variables::write(name, values[0]), &[]).map(drop);
            }
            (VARIABLE | VARIABLE_READ | VARIABLE_WRITE, ..) => {
                return Err(fault(operator, "does not say which variable it is for"));
            }
            _ => {}
        }

        let definition = self.importer.context().op(operator.name);
        let definition =
            definition.ok_or_else(|| fault(operator, "is of TOSA 1.1, and the dialect has no op for it"))?;
        let mut state = OperationState::new(definition)
            .with_operands(self.values_of(graph, &inputs)?)
            .with_result_types(outputs.iter().map(|output| output.ty))
            .with_regions(operator.graphs().count());
        self.read_attributes(operator, attributes, inputs.first().map(|input| input.ty.element_type()), &mut state)?;
        if let (CONST | CONST_SHAPE, &[output]) = (operator.number, &*outputs) {
            state.set("values", self.read_data(output)?);
        }
        let op = self.add(graph, state, &outputs)?;
        self.read_regions(op, operator, attributes, table)?;
        self.bind(graph, op, &outputs)
    }

    fn read_regions(&mut self, op: OpId, operator: Operator, attributes: Table<'b>, table: Table<'b>) -> Result<()> {
        let (mut graph_names, mut input_names) = (Vec::new(), Vec::new());
        let (mut graphs_are_named, mut inputs_are_named) = (false, false);
        for (position, slot) in operator.graphs().enumerate() {
            let name = self.string(attributes, slot)?;
            let missing = || fault(operator, format_args!("runs the graph {}, which the file lacks", shown(name)));
            let index = *self.by_name.get(name).ok_or_else(missing)?;
            graphs_are_named |= graph_name(slot.1, self.graph_count).as_bytes() != name;
            let ends = self.read_graph(index, region_of(self.importer, op, position)?, YieldOp::DEFINITION)?;
            inputs_are_named |= ends.has_own_names;
            graph_names.push(Attribute::string(name));
            input_names.push(Attribute::array(ends.inputs.iter().map(|(name, _)| Attribute::string(name)).collect()));
            self.importer.seek(table.start);
        }
        if graphs_are_named {
            self.importer.set_discardable_attribute(op, GRAPH_NAMES, Attribute::array(graph_names))?;
        }
        if inputs_are_named {
            self.importer.set_discardable_attribute(op, INPUT_NAMES, Attribute::array(input_names))?;
        }
        Ok(())
    }

    /// The tensors that a list of names refers to.
    fn declared(&mut self, graph: &Graph<'b>, table: Table<'b>, slot: Slot) -> Result<Vec<Tensor<'b>>> {
        let mut tensors = Vec::new();
        for name in table.strings(slot)? {
            let name = name?;
            let missing = || Diagnostic::error(format_args!("its block declares no tensor {}", shown(name)));
            let tensor = *graph.tensors.get(name).ok_or_else(missing)?;
            // Each use spells out the type, and the name of a variable.
            let spelled = 4 * tensor.ty.rank().unwrap_or_default() + tensor.variable.map_or(0, <[u8]>::len);
            self.count(USE_COST + name.len() + spelled)?;
            tensors.push(tensor);
        }
        Ok(tensors)
    }

    /// Variables are read for it.
    fn values_of(&mut self, graph: &mut Graph<'b>, tensors: &[Tensor<'b>]) -> Result<Vec<ValueId>> {
        let mut values = Vec::with_capacity(tensors.len());
        for &tensor in tensors {
            values.push(match (tensor.variable, graph.values.get(tensor.name)) {
                (Some(name), _) => {
                    let read = self.add(graph, variables::read(name, tensor.ty), &[tensor])?;
                    self.importer.op(read)?.result_at(0).id()
                }
                (None, Some(&value)) => value,
                (None, None) => return Err(tensor.error("is used before anything gives it a value")),
            });
        }
        Ok(values)
    }

    /// Adds an op, with the names of its `outputs` if nothing else keeps them.
    fn add(&mut self, graph: &mut Graph<'b>, mut state: OperationState, outputs: &[Tensor<'b>]) -> Result<OpId> {
        let mut is_named = false;
        for output in outputs {
            let is_implied = graph.numbering.next_name().as_bytes() == output.name;
            is_named |= !is_implied && output.variable.is_none() && !graph.returned.contains(output.name);
        }
        if is_named {
            let names = match outputs {
                [only] => Attribute::string(only.name),
                _ => Attribute::array(outputs.iter().map(|output| Attribute::string(output.name)).collect()),
            };
            state = state.with_discardable_attribute(TENSOR_NAME, names);
        }
        if let Some(location) = graph.location.clone() {
            state = state.with_location(location);
        }
        self.importer.at(InsertionPoint::End(graph.block)).insert(state)
    }

    /// Gives the results of `op` to its `outputs`. Variables are written for it.
    fn bind(&mut self, graph: &mut Graph<'b>, op: OpId, outputs: &[Tensor<'b>]) -> Result<()> {
        for (&output, value) in outputs.iter().zip(self.importer.op(op)?.results().ids()) {
            match output.variable {
                Some(name) => self.add(graph, variables::write(name, value), &[]).map(drop)?,
                None => graph.define(output, value)?,
            }
        }
        Ok(())
    }
}

impl<'b> Graph<'b> {
    fn define(&mut self, tensor: Tensor<'b>, value: ValueId) -> Result<()> {
        self.values.try_insert(tensor.name, value).map(drop).map_err(|_| tensor.error("is given a value twice"))
    }
}
