//! Reading a function or a graph into blocks. Its ops are made once its structure is known.

use hashbrown::HashMap;
use mlirs_core::data::FunctionType;
use mlirs_core::{Attribute, Op, OperationState, Result, Traits, Type};

use super::Reader;
use super::input::{Instruction, Place};
use super::steps::{Step, numbers};
use crate::Opcode::{self, *};
use crate::binary::format::mark;
use crate::{
    BranchConditionalOp, BranchOp, DecorateOp, FuncOp, FunctionControl, GraphARMOp, GraphOutputsARMOp, LoopControl,
    SelectionControl, SwitchOp,
};

#[derive(Default)]
pub(super) struct Function {
    pub(super) parameters: Vec<(u32, Type)>,
    /// In the order in which they are first mentioned, so the entry is the first.
    pub(super) blocks: Vec<Block>,
    by_label: HashMap<u32, usize>,
    pub(super) locals: HashMap<u32, Local>,
    /// The value that a phi takes when control comes from a block.
    pub(super) incoming: HashMap<(u32, usize), u32>,
}

#[derive(Default)]
pub(super) struct Block {
    /// Its `OpLabel`, or until that is read, its first mention.
    pub(super) place: Place,
    pub(super) phis: Vec<(u32, Type)>,
    /// Each with the id of its result.
    pub(super) steps: Vec<(Step, Option<u32>)>,
    pub(super) merge: Option<Merge>,
    pub(super) loop_parameters: Vec<u32>,
    pub(super) terminator: Option<Step>,
    pub(super) targets: Vec<usize>,
}

/// What makes a block the header of a selection or a loop.
#[derive(Clone, Copy)]
pub(super) struct Merge {
    pub(super) place: Place,
    pub(super) block: usize,
    pub(super) kind: MergeKind,
}

#[derive(Clone, Copy)]
pub(super) enum MergeKind {
    Selection(SelectionControl),
    Loop { control: LoopControl, continue_target: usize },
}

/// A value that the function defines.
pub(super) struct Local {
    pub(super) ty: Type,
    pub(super) block: usize,
    /// Orders the values of a block as MLIR does when it passes them out of a region: phis last.
    pub(super) order: (bool, u32),
}

impl Function {
    fn block_of(&mut self, instruction: &mut Instruction<'_>) -> Result<usize> {
        Ok(*self.by_label.entry(instruction.word()?).or_insert_with(|| {
            self.blocks.push(Block { place: instruction.place, ..Block::default() });
            self.blocks.len() - 1
        }))
    }

    fn target_of(&mut self, instruction: &mut Instruction<'_>) -> Result<usize> {
        let block = self.block_of(instruction)?;
        if block > 0 { Ok(block) } else { Err(instruction.error("leads to the first block of its function")) }
    }

    fn add_step(&mut self, block: usize, (step, id): (Step, Option<u32>)) {
        self.locals
            .extend(id.zip(step.ty).map(|(id, ty)| (id, Local { ty, block, order: (false, step.place.position) })));
        self.blocks[block].steps.push((step, id));
    }
}

impl<'a> Reader<'a, '_, '_> {
    pub(super) fn read_function(&mut self, head: &mut Instruction<'a>) -> Result<()> {
        let (result, id) = (self.any_type(head)?, self.new_id(head)?);
        let state = FuncOp::build().with_attribute("function_control", head.case::<FunctionControl>()?);
        let (mut state, ty) = self.start_function(state, id, "fn", head)?;
        if ty.results().first().copied().unwrap_or_else(Type::none) != result {
            return Err(head.error("has another result than its type"));
        }
        let (mut function, mut arguments) = (Function::default(), Vec::new());
        let (location, line) = (self.location.clone(), self.debug.line.take());
        for &input in ty.inputs() {
            let mut instruction = self.next_inside(head)?;
            if instruction.opcode() != Some(OpFunctionParameter) || self.any_type(&mut instruction)? != input {
                return Err(instruction.error("is not the parameter that the type of its function has next"));
            }
            let id = self.new_id(&mut instruction)?;
            function.parameters.push((id, input));
            let mut attributes = self.take_argument_attributes(id)?;
            attributes.extend(self.names.take(id, b""));
            arguments.push(attributes);
        }
        if arguments.iter().any(|attributes| !attributes.is_empty()) {
            state.set("arg_attrs", Attribute::array(arguments.into_iter().map(Attribute::dictionary).collect()));
        }
        function
            .locals
            .extend(function.parameters.iter().map(|&(id, ty)| (id, Local { ty, block: 0, order: (true, 0) })));
        loop {
            let instruction = self.next_inside(head)?;
            match instruction.opcode() {
                Some(OpLabel) => self.read_block(instruction, head, &mut function)?,
                Some(OpFunctionEnd) => break,
                _ => return Err(instruction.error("is in no block")),
            }
        }
        if let Some(missing) = function.blocks.iter().find(|block| block.terminator.is_none()) {
            return Err(missing.place.blame(self.importer, "names a block that its function does not have"));
        }
        self.location = location;
        self.add_line_to_module(line)?;
        self.add_function(state, head.place, &function)
    }

    pub(super) fn read_graph(&mut self, head: &mut Instruction<'a>) -> Result<()> {
        let mut type_id = *head;
        let id = head.word().and_then(|_| self.new_id(head))?;
        let is_entry_point = self.add_graph_entry_points(id)?;
        let state = GraphARMOp::build().with_attribute("entry_point", Attribute::bool(is_entry_point));
        let (state, ty) = self.start_function(state, id, "graph", &mut type_id)?;
        self.importer.count_copy(4 * (ty.inputs().len() + ty.results().len()) as u64)?;
        let (mut inputs, mut outputs) = (vec![None; ty.inputs().len()], vec![None; ty.results().len()]);
        let mut graph = Function { blocks: vec![Block::default()], ..Function::default() };
        let end = loop {
            let mut instruction = self.next_inside(head)?;
            let (slots, id) = match instruction.opcode() {
                Some(OpGraphEndARM) => break instruction,
                Some(OpGraphInputARM) => (&mut inputs, instruction.word().and_then(|_| self.new_id(&mut instruction))?),
                Some(OpGraphSetOutputARM) => (&mut outputs, instruction.word()?),
                _ => {
                    let step = self.read_step(&mut instruction, &graph)?;
                    graph.add_step(0, step);
                    instruction.finish()?;
                    continue;
                }
            };
            let slot = slots.get_mut(self.number(&mut instruction)? as usize).filter(|slot| slot.is_none());
            *slot.ok_or_else(|| instruction.error("has an index that is taken, or past those of its graph"))? =
                Some(id);
            instruction.finish()?;
        };
        let operands =
            outputs.into_iter().collect::<Option<_>>().ok_or_else(|| end.error("ends a graph that lacks an output"))?;
        graph.blocks[0].terminator =
            Some(Step { operands, ..Step::new(GraphOutputsARMOp::DEFINITION, end.place, None) });
        // No value has the id 0, so it stands for an input that is never read.
        graph.parameters = inputs.into_iter().map(Option::unwrap_or_default).zip(ty.inputs().iter().copied()).collect();
        self.add_function(state, head.place, &graph)
    }

    /// Reads the type.
    fn start_function(
        &mut self,
        state: OperationState,
        id: u32,
        kind: &str,
        head: &mut Instruction<'_>,
    ) -> Result<(OperationState, &'static FunctionType)> {
        let ty = self.any_type(head)?;
        let signature =
            ty.as_function().ok_or_else(|| head.error("needs the type of a function, and names another type"))?;
        let symbol = self.names.reference(id, kind);
        let mut state = self.names.with_symbol(state, id, &symbol);
        self.names.other_entry_name(id).into_iter().for_each(|name| state.set_attribute(mark::ENTRY_NAME, name));
        for decoration in self.take_attributes(id)? {
            state.set_attribute(decoration.name(), decoration.into_value());
        }
        Ok((state.with_attribute("function_type", ty).with_regions(1), signature))
    }

    fn next_inside(&mut self, head: &Instruction<'_>) -> Result<Instruction<'a>> {
        self.next()?.ok_or_else(|| head.error("has no end, since the file stops inside it"))
    }

    fn read_block(
        &mut self,
        mut label: Instruction<'_>,
        head: &Instruction<'_>,
        function: &mut Function,
    ) -> Result<()> {
        self.new_id(&mut { label })?;
        let block = function.block_of(&mut label)?;
        function.blocks[block].place = label.place;
        while function.blocks[block].terminator.is_none() {
            let mut instruction = self.next_inside(head)?;
            if let Some(line) = self.debug.line.take() {
                function.add_step(block, (Step { location: self.location.clone(), ..line }, None));
            }
            match instruction.opcode() {
                Some(OpUndef) => self.read_constant(OpUndef, &mut instruction)?,
                Some(OpPhi) if block > 0 => self.read_phi(&mut instruction, block, function)?,
                Some(opcode @ (OpSelectionMerge | OpLoopMerge)) if function.blocks[block].merge.is_none() => {
                    function.blocks[block].merge = Some(read_merge(opcode, &mut instruction, function)?);
                    if opcode == OpLoopMerge {
                        function.blocks[block].loop_parameters = instruction.rest().into();
                    }
                }
                Some(opcode @ (OpBranch | OpBranchConditional | OpSwitch)) => {
                    let (step, targets) = self.read_branch(opcode, &mut instruction, function)?;
                    function.blocks[block].terminator = Some(Step { location: self.location.clone(), ..step });
                    function.blocks[block].targets = targets;
                }
                _ => match self.read_step(&mut instruction, function)? {
                    (step, _) if step.definition.has(Traits::TERMINATOR) => {
                        function.blocks[block].terminator = Some(step)
                    }
                    step => function.add_step(block, step),
                },
            }
            instruction.finish()?;
        }
        self.location = None;
        Ok(())
    }

    fn read_phi(&mut self, instruction: &mut Instruction<'_>, block: usize, function: &mut Function) -> Result<()> {
        let (ty, id) = (self.value_type(instruction)?, self.new_id(instruction)?);
        while !instruction.is_empty() {
            let (value, from) = (instruction.word()?, function.block_of(instruction)?);
            function.incoming.insert((id, from), value);
        }
        function.blocks[block].phis.push((id, ty));
        function.locals.insert(id, Local { ty, block, order: (true, instruction.place.position) });
        let mut step = Step::new(DecorateOp::DEFINITION, instruction.place, None);
        step.attributes.extend(self.take_attributes(id)?.into_iter().chain(self.names.take(id, b"")));
        if !step.attributes.is_empty() {
            step.operands.push(id);
            function.add_step(block, (step, None));
        }
        Ok(())
    }

    fn read_branch(
        &self,
        opcode: Opcode,
        instruction: &mut Instruction<'_>,
        function: &mut Function,
    ) -> Result<(Step, Vec<usize>)> {
        if opcode == OpBranch {
            return Ok((
                Step::new(BranchOp::DEFINITION, instruction.place, None),
                vec![function.target_of(instruction)?],
            ));
        }
        let definition = if opcode == OpSwitch { SwitchOp::DEFINITION } else { BranchConditionalOp::DEFINITION };
        let (mut step, choice) = (Step::new(definition, instruction.place, None), instruction.word()?);
        step.operands.push(choice);
        let mut targets = vec![function.target_of(instruction)?];
        if opcode == OpBranchConditional {
            targets.push(function.target_of(instruction)?);
            if !instruction.is_empty() {
                step = step.with_attribute("branch_weights", numbers(instruction.rest()));
            }
            return Ok((step, targets));
        }
        let ty = function.locals.get(&choice).map(|local| local.ty);
        let ty = ty.or_else(|| self.constants.all[self.constants.index(choice)?].step.ty).filter(|ty| ty.is_integer());
        let ty =
            ty.ok_or_else(|| instruction.error(format_args!("chooses by %{choice}, which is no integer above it")))?;
        let mut literals = Vec::new();
        while !instruction.is_empty() {
            literals.push(Attribute::integer(ty, instruction.literal(ty.bit_width().unwrap_or_default())?));
            targets.push(function.target_of(instruction)?);
        }
        let dense = || Attribute::dense_from_attributes(Type::vector(&[literals.len() as i64], ty), &literals);
        let literals = (!literals.is_empty()).then(dense).flatten();
        Ok((literals.into_iter().fold(step, |step, literals| step.with_attribute("literals", literals)), targets))
    }
}

fn read_merge(opcode: Opcode, instruction: &mut Instruction<'_>, function: &mut Function) -> Result<Merge> {
    let block = function.target_of(instruction)?;
    let kind = match opcode {
        OpSelectionMerge => MergeKind::Selection(instruction.case()?),
        _ => MergeKind::Loop { continue_target: function.target_of(instruction)?, control: instruction.case()? },
    };
    Ok(Merge { place: instruction.place, block, kind })
}
