//! Branches and loops, whose regions become graphs; and calls, which are inlined.

use hashbrown::HashSet;
use mlirs_core::base::with_room;
use mlirs_core::{BlockRef, Limits, OpRef, Operation, Region, Result, Value, ensure};
use mlirs_dialect_std::func::{CallOp, FuncOp};

use super::graphs::{Ends, Graph, Scope};
use super::interface::names_in;
use super::tables::{Field, Table};
use super::{Name, Writer};
use crate::WhileOp;
use crate::flatbuffer::names::{GRAPH_NAMES, INPUT_NAMES, graph_name};
use crate::flatbuffer::operators::Operator;
use crate::passes::callee;

impl<'m> Writer<'m> {
    /// Gives the attributes that name the graphs. What they use from outside is added to the `ends` of the operator.
    pub(super) fn write_regions(
        &mut self,
        outer: &mut Graph<'m>,
        scope: &Scope,
        op: OpRef<'m>,
        operator: Operator,
        ends: &mut Ends,
    ) -> Result<Table<'m>> {
        let captured = captures(op, scope);
        for value in &captured {
            ensure!(op, value.ty().is_tensor(), "uses a '{}' from outside, which no graph can take", value.ty());
            ends.inputs.push(scope.tensors[&value.id()].clone());
            // A loop gives back all that it takes.
            if op.is::<WhileOp>() {
                let name = self.name_tensor(outer, None, None);
                outer.tensors.push(self.tensor(op, name.clone(), value.ty(), None)?);
                ends.outputs.push(name);
            }
        }

        let graph_names = names_in(op, GRAPH_NAMES, op.attribute(GRAPH_NAMES), op.regions().len())?;
        let mut attributes = Table::default();
        for (position, (slot, region)) in operator.graphs().zip(op.regions()).enumerate() {
            let block = region.entry_block().ok_or_else(|| op.emit_op_error("has an empty region"))?;
            let implied = graph_name(slot.1, self.graph_count);
            let mut graph = self.begin_graph(graph_names.get(position).copied().unwrap_or(implied.as_bytes()));
            let listed =
                op.attribute(INPUT_NAMES).map(|all| all.as_array().and_then(|all| all.get(position)).unwrap_or(all));
            let input_names = names_in(op, INPUT_NAMES, listed, block.arguments().len())?;

            let mut inner = Scope::default();
            for (position, value) in block.arguments().iter().chain(captured.iter().copied()).enumerate() {
                let name = self.name_tensor(&mut graph, None, input_names.get(position).copied());
                self.add_input(&mut graph, &mut inner, op, value, name)?;
            }
            graph.outputs = self.write_nested(&mut graph, &mut inner, op, block)?;
            if op.cast::<WhileOp>().is_some_and(|repeat| repeat.body_graph() == region) {
                graph.outputs.extend_from_slice(&graph.inputs[block.arguments().len()..]);
            }
            attributes = attributes.with(slot, Field::String(graph.name.clone()));
            self.graphs.push(graph);
        }
        Ok(attributes)
    }

    pub(super) fn write_call(&mut self, graph: &mut Graph<'m>, scope: &mut Scope, call: CallOp<'m>) -> Result<()> {
        let op = call.as_op();
        let function = callee(call).filter(|function| !function.body().is_empty());
        let function = function.ok_or_else(|| op.emit_op_error("calls a function that has no body to inline"))?;
        ensure!(op, self.running.insert(function.as_op().id()), "is recursive, and so cannot be inlined");
        let body = body_of(function)?;
        let arguments = body.arguments().ids().into_iter().zip(self.operands(graph, scope, op)?);
        let mut inner = Scope { tensors: arguments.collect(), ..Scope::default() };
        for (result, returned) in op.results().iter().zip(body.last_op().into_iter().flat_map(Operation::operands)) {
            if let Some(name) = scope.promised.get(&result.id()) {
                inner.promised.entry(returned.id()).or_insert_with(|| name.clone());
            }
        }
        self.losses.note_function(function);
        let returned = self.write_nested(graph, &mut inner, op, body)?;
        scope.tensors.extend(op.results().ids().into_iter().zip(returned));
        self.running.remove(&function.as_op().id());
        Ok(())
    }

    /// Makes `value` the next input of `graph`, which is a region of `op`.
    pub(super) fn add_input(
        &mut self,
        graph: &mut Graph<'m>,
        scope: &mut Scope,
        op: OpRef<'m>,
        value: Value<'m>,
        name: Name,
    ) -> Result<()> {
        graph.tensors.push(self.tensor(op, name.clone(), value.ty(), None)?);
        graph.inputs.push(name.clone());
        scope.tensors.insert(value.id(), name);
        Ok(())
    }

    fn write_nested(
        &mut self,
        graph: &mut Graph<'m>,
        scope: &mut Scope,
        op: OpRef<'m>,
        block: BlockRef<'m>,
    ) -> Result<Vec<Name>> {
        // The module, the function and the types take levels too when the file is read.
        let most = Limits::default().nesting;
        ensure!(op, self.depth + 4 < most, "is past the nesting limit of {most} levels of calls and regions");
        self.depth += 1;
        let outputs = with_room(|| self.write_ops(graph, scope, block))?;
        self.depth -= 1;
        Ok(outputs)
    }
}

pub(super) fn body_of(function: FuncOp<'_>) -> Result<BlockRef<'_>> {
    function.body().single_block().ok_or_else(|| function.emit_op_error("has several blocks, but a graph has one"))
}

/// The values from outside that the regions of `op` use, except for constants, which each graph repeats.
fn captures<'m>(op: OpRef<'m>, scope: &Scope) -> Vec<Value<'m>> {
    let mut seen = HashSet::new();
    let used = op.walk().skip(1).flat_map(Operation::operands);
    let outer = used.filter(|value| scope.tensors.contains_key(&value.id()) && value.constant().is_none());
    outer.filter(|value| seen.insert(value.id())).collect()
}
