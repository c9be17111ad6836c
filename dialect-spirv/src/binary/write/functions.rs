//! Functions and graphs.

use hashbrown::HashMap;
use mlirs_core::{BlockRef, Enumeration, OpRef, Operation, Region, Result, Type, ValueRange, function};

use super::Writer;
use super::section::{Section, Words};
use crate::Opcode::*;
use crate::{FuncOp, GraphARMOp, GraphOutputsARMOp, LoopOp, SelectionOp, VariableOp};

/// The blocks of the function that is being written.
#[derive(Default)]
pub(super) struct Body<'m> {
    /// All that follows the variables, but for the phis.
    pub(super) code: Section,
    /// They must come first, wherever their ops are.
    variables: Section,
    /// The label that was written last.
    pub(super) label: u32,
    pub(super) labels: HashMap<BlockRef<'m>, u32>,
    /// Where in `code` the phis of a block go, once every branch to it is known.
    pub(super) phis: Vec<(usize, BlockRef<'m>)>,
    /// For each block with arguments: the labels that branch to it, with what they pass.
    pub(super) edges: HashMap<BlockRef<'m>, Vec<(u32, ValueRange<'m>)>>,
}

impl<'m> Writer<'m> {
    pub(super) fn write_function(&mut self, function: FuncOp<'m>) -> Result<()> {
        let (op, ty, entry) = (function.as_op(), function.function_type(), function.body().entry_block());
        let type_id = self.type_id(Type::function(ty.inputs(), ty.results()))?;
        let (result, id) =
            (self.type_id(ty.results().first().copied().unwrap_or_else(Type::none))?, self.symbol_id(op)?);
        self.describe_symbol(op, id)?;
        let mut code = Section::default();
        code.push(OpFunction, &[result, id, function.function_control().value(), type_id])?;
        for (index, &input) in ty.inputs().iter().enumerate() {
            let (ty, id) = (self.type_id(input)?, self.new_id());
            code.push(OpFunctionParameter, &[ty, id])?;
            self.decorate_argument(id, function::argument_attributes(op, index))?;
            self.values.extend(entry.map(|entry| (entry.arguments().at(index), id)));
        }
        if entry.is_some() {
            let mut body = Body { label: self.new_id(), ..Body::default() };
            code.push(OpLabel, &[body.label])?;
            self.write_blocks(function.body(), &mut body)?;
            self.finish_body(&body, &mut code)?;
        }
        code.push(OpFunctionEnd, &[])?;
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
        let type_id = self.declare_once(OpTypeGraphARM, None, type_id, &operands)?;
        let mut code = Section::default();
        code.push(OpGraphARM, &[type_id, id])?;
        for (index, input) in (0..).zip(block.arguments()) {
            let words = [self.type_id(input.ty())?, self.new_id(), self.number_id(index)?];
            self.values.insert(input, words[1]);
            code.push(OpGraphInputARM, &words)?;
        }
        for op in block.ops() {
            self.write_in_graph(op, &mut code).map_err(|error| op.place(error))?;
        }
        code.push(OpGraphEndARM, &[])?;
        self.sections.graphs.append(&code);
        Ok(())
    }

    /// Any op but a branch.
    pub(super) fn write_op(&mut self, op: OpRef<'m>, body: &mut Body<'m>) -> Result<()> {
        if is_construct(op) {
            self.write_construct(op, body)
        } else if self.write_constant_op(op)? {
            Ok(())
        } else {
            self.write_instruction(op, if op.is::<VariableOp>() { &mut body.variables } else { &mut body.code })
        }
    }

    fn write_in_graph(&mut self, op: OpRef<'m>, code: &mut Section) -> Result<()> {
        if op.is::<GraphOutputsARMOp>() {
            for (index, output) in (0..).zip(op.operands()) {
                code.push(OpGraphSetOutputARM, &[self.value_id(output)?, self.number_id(index)?])?;
            }
        } else if !self.write_constant_op(op)? {
            self.write_instruction(op, code)?;
        }
        Ok(())
    }

    fn finish_body(&mut self, body: &Body<'m>, code: &mut Section) -> Result<()> {
        code.append(&body.variables);
        let mut copied = 0;
        for &(position, block) in &body.phis {
            code.append(&body.code[std::mem::replace(&mut copied, position)..position]);
            for (index, argument) in block.arguments().iter().enumerate() {
                let mut words = Words::from_slice(&[self.type_id(argument.ty())?, self.value_id(argument)?]);
                for &(label, passed) in body.edges.get(&block).into_iter().flatten() {
                    words.extend([self.value_id(passed.at(index))?, label]);
                }
                code.push(OpPhi, &words)?;
            }
        }
        code.append(&body.code[copied..]);
        Ok(())
    }
}

pub(super) fn is_construct(op: OpRef<'_>) -> bool {
    op.is::<SelectionOp>() || op.is::<LoopOp>()
}
