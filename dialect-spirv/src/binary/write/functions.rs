//! Functions and graphs.

use hashbrown::HashMap;
use mlirs_core::definition::Enumeration;
use mlirs_core::interfaces::function;
use mlirs_core::ir::ValueRange;
use mlirs_core::{BlockRef, OpRef, Operation, Region, Result, Type};

use super::Writer;
use super::debug::line_before;
use super::section::{Position, Section, Words};
use crate::Opcode::*;
use crate::{DecorateOp, FuncOp, GraphARMOp, GraphOutputsARMOp, LineOp, LoopOp, NoLineOp, SelectionOp, VariableOp};

/// The blocks of the function that is being written.
#[derive(Default)]
pub(super) struct Body<'m> {
    /// All that follows the variables, but for the phis.
    pub(super) code: Section<'m>,
    /// They must come first, wherever their ops are.
    variables: Section<'m>,
    /// The label that was written last.
    pub(super) label: u32,
    pub(super) labels: HashMap<BlockRef<'m>, u32>,
    /// Where in `code` the phis of a block go, once every branch to it is known.
    pub(super) phis: Vec<(Position, BlockRef<'m>)>,
    /// The ways into each block that has arguments.
    pub(super) edges: HashMap<BlockRef<'m>, Vec<Edge<'m>>>,
}

pub(super) struct Edge<'m> {
    pub(super) branch: OpRef<'m>,
    /// The label of the block that it leaves.
    pub(super) from: u32,
    pub(super) passed: ValueRange<'m>,
}

impl<'m> Writer<'m> {
    pub(super) fn write_function(&mut self, function: FuncOp<'m>) -> Result<()> {
        let (op, ty, entry) = (function.as_op(), function.function_type(), function.body().entry_block());
        let type_id = self.type_id(Type::function(ty.inputs(), ty.results()))?;
        let (result, id) =
            (self.type_id(ty.results().first().copied().unwrap_or_else(Type::none))?, self.symbol_id(op)?);
        self.describe_symbol(op, id)?;
        let mut code = Section::default();
        line_before(op).map_or(Ok(()), |line| self.write_line(line, &mut code))?;
        code.push(self.origin, OpFunction, &[result, id, function.function_control().value(), type_id])?;
        for (index, &input) in ty.inputs().iter().enumerate() {
            let (ty, id) = (self.type_id(input)?, self.new_id());
            code.push(self.origin, OpFunctionParameter, &[ty, id])?;
            self.decorate_argument(id, function::argument_attributes(op, index))?;
            self.values.extend(entry.map(|entry| (entry.arguments().at(index), id)));
        }
        if entry.is_some() {
            let mut body = Body { label: self.new_id(), ..Body::default() };
            code.push(self.origin, OpLabel, &[body.label])?;
            self.write_blocks(function.body(), &mut body)?;
            self.finish_body(&body, &mut code)?;
        }
        code.push(self.origin, OpFunctionEnd, &[])?;
        let sections = &mut self.sections;
        if entry.is_some() { &mut sections.functions } else { &mut sections.declarations }.append(&code);
        Ok(())
    }

    pub(super) fn write_graph(&mut self, graph: GraphARMOp<'m>) -> Result<()> {
        let Some(block) = graph.body().single_block() else {
            return Err(graph.emit_op_error("must have exactly one block, to be serialized"));
        };
        let (ty, id, type_id) = (graph.function_type(), self.symbol_id(graph.as_op())?, self.new_id());
        let mut operands = self.type_ids(ty.inputs().iter().chain(ty.results()))?;
        operands.insert(0, ty.inputs().len() as u32);
        let type_id = self.declare_once(OpTypeGraphARM.value(), None, type_id, &operands)?;
        let mut code = Section::default();
        code.push(self.origin, OpGraphARM, &[type_id, id])?;
        for (index, input) in (0..).zip(block.arguments()) {
            let words = [self.type_id(input.ty())?, self.new_id(), self.number_id(index)?];
            self.values.insert(input, words[1]);
            code.push(self.origin, OpGraphInputARM, &words)?;
        }
        for op in block.ops() {
            self.blaming(op, |writer| writer.write_in_graph(op, &mut code))?;
        }
        code.push(self.origin, OpGraphEndARM, &[])?;
        self.sections.graphs.append(&code);
        Ok(())
    }

    /// Any op but a branch.
    pub(super) fn write_op(&mut self, op: OpRef<'m>, body: &mut Body<'m>) -> Result<()> {
        if is_construct(op) {
            self.write_construct(op, body)
        } else if self.write_constant_op(op)? {
            Ok(())
        } else if let Some(variable) = op.cast::<VariableOp>() {
            self.write_variable(variable, body)
        } else if let Some(line) = op.cast::<LineOp>() {
            let is_of_variable = op.next_op().is_some_and(Operation::is::<VariableOp>);
            self.write_line(line, if is_of_variable { &mut body.variables } else { &mut body.code })
        } else if op.is::<NoLineOp>() {
            body.code.push(op, OpNoLine, &[])
        } else if let Some(decorations) = op.cast::<DecorateOp>() {
            // A pass may have put another value in the place of the phi, and that has its own.
            let id = self.value_id(decorations.phi())?;
            if self.phis.remove(&id) { self.decorate_result(op, id) } else { Ok(()) }
        } else {
            self.write_instruction(op, &mut body.code)
        }
    }

    /// It moves to the start of the function. If its op may run again, so must its initializer, which becomes a store.
    fn write_variable(&mut self, variable: VariableOp<'m>, body: &mut Body<'m>) -> Result<()> {
        let (op, pointer) = (variable.as_op(), variable.pointer());
        let is_at_start =
            || op.parent_block().is_some_and(BlockRef::is_entry) && op.parent_op().is_some_and(|it| it.is::<FuncOp>());
        let Some(initializer) = variable.initializer().filter(|_| !is_at_start()) else {
            return self.write_instruction(op, &mut body.variables);
        };
        let (ty, id) = (self.type_id(pointer.ty())?, self.new_id());
        self.values.insert(pointer, id);
        self.decorate_result(op, id)?;
        body.variables.push(op, OpVariable, &[ty, id, variable.storage_class().value()])?;
        body.code.push(op, OpStore, &[id, self.value_id(initializer)?])
    }

    fn write_in_graph(&mut self, op: OpRef<'m>, code: &mut Section<'m>) -> Result<()> {
        if op.is::<GraphOutputsARMOp>() {
            for (index, output) in (0..).zip(op.operands()) {
                code.push(self.origin, OpGraphSetOutputARM, &[self.value_id(output)?, self.number_id(index)?])?;
            }
        } else if !self.write_constant_op(op)? {
            self.write_instruction(op, code)?;
        }
        Ok(())
    }

    fn finish_body(&mut self, body: &Body<'m>, code: &mut Section<'m>) -> Result<()> {
        code.append(&body.variables);
        let mut copied = Position::default();
        for &(position, block) in &body.phis {
            code.append_part(&body.code, std::mem::replace(&mut copied, position), position);
            let edges = body.edges.get(&block).map_or(&[][..], Vec::as_slice);
            let origin = edges.first().map_or(self.origin, |edge| edge.branch);
            for (index, argument) in block.arguments().iter().enumerate() {
                let mut words = Words::from_slice(&[self.type_id(argument.ty())?, self.value_id(argument)?]);
                for edge in edges {
                    words.extend([self.value_id(edge.passed.at(index))?, edge.from]);
                }
                code.push(origin, OpPhi, &words)?;
            }
        }
        code.append_part(&body.code, copied, body.code.end());
        Ok(())
    }
}

pub(super) fn is_construct(op: OpRef<'_>) -> bool {
    op.is::<SelectionOp>() || op.is::<LoopOp>()
}
