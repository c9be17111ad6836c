//! Making the regions, blocks and ops of a function from its [`Plan`].

use hashbrown::HashMap;
use mlirs_core::base::with_room;
use mlirs_core::{Attribute, BlockId, InsertionPoint, Op, OpId, Operation, OperationState, Result, Type, ValueId};

use super::Reader;
use super::functions::{Function, Merge, MergeKind};
use super::input::Place;
use super::plan::{Kind, Plan};
use super::steps::{Step, Values, literals};
use super::structure::{FUNCTION, Structure};
use crate::binary::format::mark;
use crate::{
    AddressOfOp, BranchOp, ConstantOp, LoopOp, MergeOp, ReferenceOfOp, SelectionControl, SelectionOp, StoreOp,
    SwitchOp, VariableOp,
};

struct Emitter<'e, 'a, 'i, 'm> {
    reader: &'e mut Reader<'a, 'i, 'm>,
    plan: &'e Plan<'e>,
    /// The block of each node, and the merge block of each construct, once their region is there.
    blocks: Vec<Option<BlockId>>,
    exits: Vec<Option<BlockId>>,
    /// Once a region is done, a value that leaves it is a result of its op.
    values: HashMap<u32, ValueId>,
    /// The operands of each block's branch. Their constants stand with its body, even where the branch does not.
    prepared: HashMap<usize, Vec<Values>>,
}

impl Reader<'_, '_, '_> {
    pub(super) fn add_function(&mut self, state: OperationState, place: Place, function: &Function) -> Result<()> {
        self.importer.seek(place.offset());
        let op = self.add_to_module(state)?;
        self.location = None;
        if function.blocks.is_empty() {
            return Ok(());
        }
        let structure = Structure::of(function, self.structurizes, self.importer)?;
        let plan = Plan::new(function, structure, self.importer)?;
        let (blocks, exits) = (vec![None; plan.nodes.len()], vec![None; plan.regions.len()]);
        Emitter { reader: self, plan: &plan, blocks, exits, values: HashMap::new(), prepared: HashMap::new() }
            .fill_region(op, FUNCTION)
    }
}

impl Emitter<'_, '_, '_, '_> {
    fn fill_region(&mut self, op: OpId, construct: usize) -> Result<()> {
        let (plan, region) = (self.plan, self.reader.importer.op(op)?.region_at(0).id());
        let mut nodes = plan.regions[construct].nodes.clone();
        for &node in &nodes {
            let types = types_of(self.arguments_of(node));
            self.blocks[node] = Some(self.reader.importer.add_block(region, &types)?);
        }
        if construct != FUNCTION {
            let types = types_of(self.phis_of(plan.holder(construct)));
            self.exits[construct] = Some(self.reader.importer.add_block(region, &types)?);
        }
        nodes.sort_unstable_by_key(|&node| plan.nodes[node].rank);
        nodes.into_iter().try_for_each(|node| self.fill_node(node))
    }

    /// What a branch to the block of `node` passes.
    fn arguments_of(&self, node: usize) -> &[(u32, Type)] {
        match self.plan.nodes[node].holds {
            _ if node == 0 => &self.plan.function.parameters,
            Some(construct) => self.phis_of(self.plan.regions[construct].nodes[0]),
            None => self.phis_of(node),
        }
    }

    fn phis_of(&self, node: usize) -> &[(u32, Type)] {
        let node = &self.plan.nodes[node];
        if node.kind == Kind::Terminator { &[] } else { &self.plan.function.blocks[node.block].phis }
    }

    fn fill_node(&mut self, index: usize) -> Result<()> {
        let (plan, node) = (self.plan, &self.plan.nodes[index]);
        let source = &plan.function.blocks[node.block];
        let (block, mut inputs) = self.enter(self.blocks[index], source.place)?;
        if let Some((construct, merge)) =
            node.holds.and_then(|each| Some((each, plan.function.blocks[each - 1].merge?)))
        {
            inputs = with_room(|| self.add_construct(construct, merge, &inputs))?;
            self.reader.importer.at(InsertionPoint::End(block));
        }
        if node.kind == Kind::Body {
            let names = if index == 0 { &plan.function.parameters } else { &source.phis };
            self.values.extend(names.iter().map(|&(id, _)| id).zip(inputs.drain(..)));
            for (step, id) in &source.steps {
                let result = self.add_step(step)?;
                self.values.extend(id.zip(result));
            }
            if let Some(terminator) = source.terminator.as_ref().filter(|_| !source.targets.is_empty()) {
                let groups = self.branch_operands(node.block, terminator)?;
                self.prepared.insert(node.block, groups);
            }
        }
        match source.terminator.as_ref().filter(|_| index == plan.parts[node.block].last) {
            Some(terminator) if source.targets.is_empty() => self.add_step(terminator).map(drop),
            Some(terminator) => self.add_branch(index, terminator),
            None => self.add_link(index, &inputs),
        }
    }

    /// Inserts into `block` from now on, and returns it with its arguments.
    fn enter(&mut self, block: Option<BlockId>, place: Place) -> Result<(BlockId, Vec<ValueId>)> {
        let (importer, block) = (&mut *self.reader.importer, existing(block, place)?);
        importer.seek(place.offset());
        Ok((block, importer.at(InsertionPoint::End(block)).block(block)?.arguments().ids()))
    }

    /// Returns the results that are the phis of the merge block.
    fn add_construct(&mut self, construct: usize, merge: Merge, inputs: &[ValueId]) -> Result<Vec<ValueId>> {
        let (plan, leaving) = (self.plan, &self.plan.regions[construct].leaving);
        let mut state = match merge.kind {
            MergeKind::Selection(control) => SelectionOp::build().with_attribute("selection_control", control),
            MergeKind::Loop { control, .. } => LoopOp::build().with_attribute("loop_control", control),
        };
        if let parameters @ [_, ..] = &plan.function.blocks[construct - 1].loop_parameters[..] {
            state.set_attribute(mark::LOOP_PARAMETERS, literals(parameters));
        }
        let phis = types_of(&plan.function.blocks[merge.block].phis);
        let types = phis.iter().copied().chain(leaving.iter().map(|id| plan.function.locals[id].ty));
        self.reader.importer.seek(merge.place.offset());
        let op = self.reader.importer.insert(state.with_result_types(types).with_regions(1))?;
        let is_loop = matches!(merge.kind, MergeKind::Loop { .. });
        let entry = is_loop.then(|| super::add_entry_block(self.reader.importer, op, &[])).transpose()?;
        self.fill_region(op, construct)?;
        if entry.is_some() {
            self.enter(entry, merge.place)?;
            let header = existing(self.blocks[plan.regions[construct].nodes[0]], merge.place)?;
            self.reader.insert(BranchOp::build(inputs).with_successors([header]))?;
        }
        let (_, mut given) = self.enter(self.exits[construct], merge.place)?;
        given.extend(self.values_of(leaving, merge.place)?);
        self.reader.insert(MergeOp::build(&given))?;
        let mut results = self.reader.importer.op(op)?.results().ids();
        self.values.extend(leaving.iter().copied().zip(results.drain(phis.len()..)));
        Ok(results)
    }

    fn add_step(&mut self, step: &Step) -> Result<Option<ValueId>> {
        let operands = self.values_of(&step.operands, step.place)?;
        // A variable can start only as one of these, so any other constant is stored into it.
        let is_simple = |value| {
            let op = self.reader.importer.value(value).ok().and_then(|value| value.defining_op());
            op.is_some_and(|op| op.is::<ConstantOp>() || op.is::<ReferenceOfOp>() || op.is::<AddressOfOp>())
        };
        match operands[..] {
            [initializer] if step.definition == VariableOp::DEFINITION && !is_simple(initializer) => {
                let variable = self.reader.emit_step(step, Values::new(), false)?;
                variable.map(|variable| self.reader.insert(StoreOp::build(variable, initializer))).transpose()?;
                Ok(variable)
            }
            _ => self.reader.emit_step(step, operands, false),
        }
    }

    /// The own operands of the terminator of `from`, and then what it passes to each target.
    fn branch_operands(&mut self, from: usize, terminator: &Step) -> Result<Vec<Values>> {
        let (plan, place) = (self.plan, terminator.place);
        let mut groups = vec![self.values_of(&terminator.operands, place)?];
        // MLIR makes the constants for several targets in an order that changes from run to run; this is one of them.
        for &target in plan.function.blocks[from].targets.iter().rev() {
            let Some(ids) = plan.passed(from, target).collect::<Option<Vec<_>>>() else {
                return Err(place.blame(self.reader.importer, "leads to an OpPhi that has no value for it"));
            };
            groups.push(self.values_of(&ids, place)?);
        }
        groups[1..].reverse();
        Ok(groups)
    }

    fn add_branch(&mut self, node: usize, terminator: &Step) -> Result<()> {
        let (plan, from, place) = (self.plan, self.plan.nodes[node].block, terminator.place);
        let groups = self.prepared.remove(&from).map_or_else(|| self.branch_operands(from, terminator), Ok)?;
        let successors: Result<Vec<_>> = plan.targets(node).map(|target| self.block_for(node, target, place)).collect();
        let mut state = terminator.state().with_operands(groups.iter().flatten().copied()).with_successors(successors?);
        let mut sizes: Vec<usize> = groups.iter().map(Values::len).collect();
        if terminator.definition == SwitchOp::DEFINITION {
            let cases = sizes.split_off(2);
            sizes.push(cases.iter().sum());
            let cases: Vec<i32> = cases.into_iter().map(|size| size as i32).collect();
            state.set("case_operand_segments", Attribute::i32_array(&cases));
        }
        state.set_operand_segments(&sizes);
        self.reader.importer.seek(place.offset());
        self.reader.insert(state).map(drop)
    }

    /// The branch from a node to the next of the same block.
    fn add_link(&mut self, index: usize, passed: &[ValueId]) -> Result<()> {
        let (plan, node) = (self.plan, &self.plan.nodes[index]);
        let source = &plan.function.blocks[node.block];
        let mut state = BranchOp::build(passed).with_successors([self.block_for(index, index + 1, source.place)?]);
        let number = |construct: usize| Attribute::i64(plan.structure.constructs[construct].span.start as i64);
        match (node.kind, source.merge.map(|merge| merge.kind)) {
            (Kind::Landing { closes, is_continue_target }, _) => {
                closes.into_iter().for_each(|closed| state.set_attribute(mark::CLOSES_SELECTION, number(closed)));
                if is_continue_target {
                    state.set_attribute(mark::CONTINUE_TARGET, Attribute::unit());
                }
            }
            (_, Some(MergeKind::Selection(control))) if plan.structure.constructs[node.block + 1].is_flat => {
                state.set_attribute(mark::OPENS_SELECTION, number(node.block + 1));
                if control != SelectionControl::NONE {
                    state.set_attribute("selection_control", control);
                }
            }
            _ => {}
        }
        self.reader.insert(state).map(drop)
    }

    /// Where a branch from the node `from` to the node `target` goes.
    fn block_for(&self, from: usize, target: usize, place: Place) -> Result<BlockId> {
        let (region, node) = (self.plan.nodes[from].region, &self.plan.nodes[target]);
        let block = match (node.holds, node.heads) {
            (Some(construct), _) => self.exits[construct],
            (_, Some(construct)) if construct != region => self.blocks[self.plan.holder(construct)],
            _ => self.blocks[target],
        };
        existing(block, place)
    }

    /// Makes the ops for those that are constants.
    fn values_of(&mut self, ids: &[u32], user: Place) -> Result<Values> {
        let value = |&id: &u32| match (self.values.get(&id), self.reader.constants.index(id)) {
            (Some(&value), _) => Ok(value),
            (None, Some(index)) => {
                self.reader.importer.seek(user.offset());
                self.reader.importer.count_copy(self.reader.constants.all[index].bytes)?;
                self.reader.emit_constant(index)
            }
            (None, None) => {
                Err(user.blame(self.reader.importer, format_args!("uses %{id}, which is no value defined before it")))
            }
        };
        ids.iter().map(value).collect()
    }
}

fn types_of(values: &[(u32, Type)]) -> Vec<Type> {
    values.iter().map(|&(_, ty)| ty).collect()
}

fn existing(block: Option<BlockId>, place: Place) -> Result<BlockId> {
    block.ok_or_else(|| place.error("leads to a block that is out of its reach"))
}
