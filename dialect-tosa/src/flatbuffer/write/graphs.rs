//! From ops to the operators of a graph.

use hashbrown::{HashMap, HashSet};
use mlirs_core::{BlockRef, OpId, OpRef, Operation, Result, Type, Value, ValueId, ensure};
use mlirs_dialect_std::func::{CallOp, ReturnOp};
use mlirs_dialect_std::tensor::CastOp;

use super::tables::{Field, Table};
use super::tensors::{Tensor, check_signs};
use super::{MOST_COPIED_OPS, Name, Writer, free_name};
use crate::flatbuffer::names::{Numbering, TENSOR_NAME};
use crate::flatbuffer::operators::{CONST, CONST_SHAPE, IDENTITY, Operator, VARIABLE_READ, VARIABLE_WRITE};
use crate::flatbuffer::schema::{block, operator, region};
use crate::types::shape_rank;
use crate::{VariableOp, YieldOp};

/// A graph of the file: a region with one block.
pub(super) struct Graph<'m> {
    number: usize,
    pub(super) name: Name,
    pub(super) inputs: Vec<Name>,
    pub(super) outputs: Vec<Name>,
    operators: Vec<Table<'m>>,
    pub(super) tensors: Vec<Tensor<'m>>,
    /// The names that its tensors have, or are going to have.
    pub(super) taken: HashSet<Name>,
    numbering: Numbering,
    /// The variables that it declares, which are those that it uses.
    variables: HashSet<OpId>,
}

/// The tensors of the values in a region, or in one call of a function.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) tensors: HashMap<ValueId, Name>,
    /// The names that values get because the model returns them.
    pub(super) promised: HashMap<ValueId, Name>,
}

/// The tensors that an operator takes and gives.
pub(super) struct Ends {
    pub(super) inputs: Vec<Name>,
    pub(super) outputs: Vec<Name>,
}

impl<'m> Graph<'m> {
    pub(super) fn number(&self) -> usize {
        self.number
    }

    pub(super) fn into_region(self, has_data_outside: bool) -> Table<'m> {
        let (shapes, tensors): (Vec<_>, Vec<_>) = self.tensors.into_iter().partition(Tensor::is_shape);
        let block = Table::default()
            .with(block::NAME, Field::String(self.name.clone()))
            .with(block::INPUTS, Field::strings(self.inputs))
            .with(block::OUTPUTS, Field::strings(self.outputs))
            .with(block::OPERATORS, Field::tables(self.operators))
            .with(block::SHAPES, Field::tables(shapes.into_iter().map(|shape| shape.into_table(false))))
            .with(block::TENSORS, Field::tables(tensors.into_iter().map(|tensor| tensor.into_table(has_data_outside))));
        Table::default().with(region::NAME, Field::String(self.name)).with(region::BLOCKS, Field::tables([block]))
    }
}

impl<'m> Writer<'m> {
    pub(super) fn begin_graph(&mut self, name: &[u8]) -> Graph<'m> {
        let number = self.graph_count;
        let name = free_name(name, number, |name| self.graph_names.contains(name));
        self.graph_count += 1;
        self.graph_names.insert(name.clone());
        let (inputs, outputs, operators, tensors, taken, variables) = Default::default();
        Graph {
            number,
            name,
            inputs,
            outputs,
            operators,
            tensors,
            taken,
            numbering: Numbering::of_graph(number),
            variables,
        }
    }

    /// Writes the ops of `block`, and gives the tensors that it ends with.
    pub(super) fn write_ops(
        &mut self,
        graph: &mut Graph<'m>,
        scope: &mut Scope,
        block: BlockRef<'m>,
    ) -> Result<Vec<Name>> {
        for op in block.ops() {
            self.losses.note_attributes(op);
            if op.is::<ReturnOp>() || op.is::<YieldOp>() {
                return self.operands(graph, scope, op);
            }
            self.write_op(graph, scope, op)?;
        }
        Ok(Vec::new())
    }

    pub(super) fn operands(&mut self, graph: &mut Graph<'m>, scope: &mut Scope, op: OpRef<'m>) -> Result<Vec<Name>> {
        op.operands().iter().map(|operand| self.tensor_of(graph, scope, operand)).collect()
    }

    /// A constant from outside the region is written again.
    pub(super) fn tensor_of(&mut self, graph: &mut Graph<'m>, scope: &mut Scope, value: Value<'m>) -> Result<Name> {
        if let Some(constant) = value.defining_op().filter(|op| op.definition().is_constant())
            && !scope.tensors.contains_key(&value.id())
        {
            self.write_op(graph, scope, constant)?;
        }
        scope
            .tensors
            .get(&value.id())
            .cloned()
            .ok_or_else(|| value.emit_error("this value is used before it is defined"))
    }

    /// The name of the next tensor of `graph`: the one that was promised, or else `own`, or else that of its position.
    pub(super) fn name_tensor(&self, graph: &mut Graph<'m>, promised: Option<&Name>, own: Option<&[u8]>) -> Name {
        let implied = graph.numbering.next_name();
        let is_taken = |name: &[u8]| graph.taken.contains(name) || self.variable_names.contains(name);
        let free = || free_name(own.unwrap_or(implied.as_bytes()), graph.tensors.len(), is_taken);
        let name = promised.cloned().unwrap_or_else(free);
        graph.taken.insert(name.clone());
        name
    }

    /// Declares a tensor for each result of `op`.
    pub(super) fn results(&mut self, graph: &mut Graph<'m>, scope: &mut Scope, op: OpRef<'m>) -> Result<Vec<Name>> {
        let own = super::interface::names_in(op, TENSOR_NAME, op.attribute(TENSOR_NAME), op.results().len())?;
        let mut names = Vec::new();
        for (position, result) in op.results().iter().enumerate() {
            let name = self.name_tensor(graph, scope.promised.get(&result.id()), own.get(position).copied());
            let tensor = self.tensor(op, name.clone(), result.ty(), result.constant())?;
            graph.tensors.push(tensor);
            scope.tensors.insert(result.id(), name.clone());
            names.push(name);
        }
        Ok(names)
    }

    /// Adds the operator with this number for `op`. Its attributes are a table of the kind `tag`.
    pub(super) fn add_operator(
        &mut self,
        graph: &mut Graph<'m>,
        op: OpRef<'m>,
        number: u8,
        (tag, attributes): (u8, Table<'m>),
        ends: Ends,
    ) -> Result<()> {
        let table = Table::default()
            .with(operator::OP, Field::U32(number.into()))
            .with(operator::ATTRIBUTE_TYPE, Field::U8(tag))
            .with(operator::ATTRIBUTE, Field::Table(attributes))
            .with(operator::INPUTS, Field::strings(ends.inputs))
            .with(operator::OUTPUTS, Field::strings(ends.outputs))
            .with(operator::LOCATION, Field::Table(self.location(op)));
        self.count(op, table.size().into())?;
        graph.operators.push(table);
        Ok(())
    }

    fn write_op(&mut self, graph: &mut Graph<'m>, scope: &mut Scope, op: OpRef<'m>) -> Result<()> {
        ensure!(op, self.ops_left > 0, "is past the limit of {MOST_COPIED_OPS} ops that inlining may add");
        self.ops_left -= 1;
        if let Some(call) = op.cast::<CallOp>() {
            return self.write_call(graph, scope, call);
        }
        let operator = operator_of(op)?;
        self.is_draft |= operator.is_draft();
        check_signs(op)?;
        let mut ends = Ends { inputs: self.operands(graph, scope, op)?, outputs: self.results(graph, scope, op)? };
        let mut attributes = super::attributes::table(op, operator)?;
        if !op.regions().is_empty() {
            attributes = self.write_regions(graph, scope, op, operator, &mut ends)?;
        }
        // Arm's tools know a variable only as the input or the output of an identity.
        let number = match operator.number {
            VARIABLE_READ => self.variable(graph, op).map(|name| ends.inputs.push(name)).map(|()| IDENTITY)?,
            VARIABLE_WRITE => self.variable(graph, op).map(|name| ends.outputs.push(name)).map(|()| IDENTITY)?,
            number => number,
        };
        self.add_operator(graph, op, number, (operator.number, attributes), ends)
    }

    /// The tensor of the variable that `access` reads or writes.
    fn variable(&mut self, graph: &mut Graph<'m>, access: OpRef<'m>) -> Result<Name> {
        let name = access.attribute("name").and_then(|name| name.as_bytes()).unwrap_or_default();
        let found = access.nearest_symbol_table().and_then(|table| table.symbol(name)?.cast::<VariableOp>());
        let found = found.and_then(|variable| Some((variable, self.variables.get(&variable.as_op().id())?.clone())));
        let (variable, name) = found.ok_or_else(|| access.emit_op_error("names no variable of the model's module"))?;
        if graph.variables.insert(variable.as_op().id()) {
            self.losses.note_variable(variable);
            let tensor =
                self.tensor(variable.as_op(), name.clone(), variable.tensor_type()?, variable.initial_value())?;
            graph.tensors.push(tensor.of_variable(variable.sym_name()));
        }
        Ok(name)
    }
}

/// Any dialect's constant is a constant, and a `tensor.cast` is an identity.
fn operator_of(op: OpRef<'_>) -> Result<Operator> {
    let result: Option<Type> = op.results().first().map(Value::ty);
    let number = match result {
        Some(ty) if op.definition().is_constant() && ty.is_tensor() => Some(CONST),
        Some(ty) if op.definition().is_constant() && shape_rank(ty).is_some() => Some(CONST_SHAPE),
        _ => op.is::<CastOp>().then_some(IDENTITY),
    };
    let operator = number.map_or_else(|| Operator::called(op.name()), |number| Operator::numbered(number.into()));
    operator.filter(|_| !op.is::<VariableOp>()).ok_or_else(|| op.emit_op_error("has no operator in a .tosa file"))
}
