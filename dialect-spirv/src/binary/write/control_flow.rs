//! Turning regions into blocks with merge instructions, and block arguments into phis.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::with_room;
use mlirs_core::definition::Enumeration;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, BlockRef, OpRef, Operation, Region, RegionRef, Result};
use smallvec::{SmallVec, smallvec};

use super::Writer;
use super::constants::literal;
use super::functions::{Body, Edge, is_construct};
use super::instructions::literals;
use super::section::Words;
use crate::Opcode::*;
use crate::binary::format::mark;
use crate::{BranchConditionalOp, BranchOp, LoopControl, LoopOp, SelectionControl, SelectionOp, SwitchOp, Version};

/// What a block is the header of.
#[derive(Clone, Copy)]
enum Construct<'m> {
    Selection { merge: BlockRef<'m>, control: SelectionControl },
    Loop { merge: BlockRef<'m>, continue_target: BlockRef<'m>, control: LoopControl, parameters: &'m [i32] },
}

/// The blocks of one region, each after those that dominate it. A block that nothing leads to is left out.
struct Schedule<'m> {
    headers: HashMap<BlockRef<'m>, Construct<'m>>,
    seen: HashSet<BlockRef<'m>>,
    order: Vec<BlockRef<'m>>,
}

type Edges<'m> = SmallVec<[(BlockRef<'m>, ValueRange<'m>); 2]>;

impl<'m> Writer<'m> {
    pub(super) fn write_construct(&mut self, op: OpRef<'m>, body: &mut Body<'m>) -> Result<()> {
        let region = op.region_at(0);
        let Some((entry, exit)) = region.entry_block().zip(region.last_block()) else { return Ok(()) };
        // The entry of a loop only branches to its header, so it needs no label of its own.
        if op.is::<SelectionOp>() {
            let header = self.label_of(entry, body);
            body.code.push(self.origin, OpBranch, &[header])?;
            body.start(self.origin, header)?;
        }
        with_room(|| self.write_blocks(region, body))?;
        self.start_block(exit, body)?;
        for (result, value) in op.results().iter().zip(exit.ops().flat_map(Operation::operands)) {
            let id = self.value_id(value)?;
            self.values.insert(result, id);
        }
        Ok(())
    }

    /// The entry block goes on under the current label. A construct's merge block is left to the caller.
    pub(super) fn write_blocks(&mut self, region: RegionRef<'m>, body: &mut Body<'m>) -> Result<()> {
        let Schedule { headers, order, .. } = Schedule::of(region)?;
        for block in order {
            if !block.is_entry() {
                self.start_block(block, body)?;
            }
            let mut construct = headers.get(&block).copied();
            // The back edge goes to the first label, so that must be the one with the merge instruction. And only a
            // plain or a conditional branch may follow that instruction.
            let ends_plainly =
                || block.last_op().is_some_and(|last| last.is::<BranchOp>() || last.is::<BranchConditionalOp>());
            if let Some(this @ Construct::Loop { .. }) = construct
                && (block.ops().any(is_construct) || !ends_plainly())
            {
                let rest = self.new_id();
                self.write_merge(this, body)?;
                body.code.push(self.origin, OpBranch, &[rest])?;
                body.start(self.origin, rest)?;
                construct = None;
            }
            for op in block.ops() {
                let is_choice = is_choice(op);
                let is_merge_due = |each: &Construct<'_>| is_choice || matches!(each, Construct::Loop { .. });
                if let Some(construct) = construct.filter(|each| op.next_op().is_none() && is_merge_due(each)) {
                    self.write_merge(construct, body)?;
                }
                let is_branch = is_choice || op.is::<BranchOp>();
                self.blaming(op, |it| if is_branch { it.write_branch(op, body) } else { it.write_op(op, body) })?;
            }
        }
        Ok(())
    }

    fn label_of(&mut self, block: BlockRef<'m>, body: &mut Body<'m>) -> u32 {
        *body.labels.entry(block).or_insert_with(|| self.new_id())
    }

    fn start_block(&mut self, block: BlockRef<'m>, body: &mut Body<'m>) -> Result<()> {
        let label = self.label_of(block, body);
        body.start(self.origin, label)?;
        body.phis.push((body.code.end(), block));
        for argument in block.arguments() {
            let id = self.new_id();
            self.values.insert(argument, id);
            self.phis.insert(id);
        }
        Ok(())
    }

    fn write_merge(&mut self, construct: Construct<'m>, body: &mut Body<'m>) -> Result<()> {
        match construct {
            Construct::Selection { merge, control } => {
                let words = [self.label_of(merge, body), control.value()];
                body.code.push(self.origin, OpSelectionMerge, &words)
            }
            Construct::Loop { merge, continue_target, control, parameters } => {
                let mut words: Words =
                    smallvec![self.label_of(merge, body), self.label_of(continue_target, body), control.value()];
                words.extend(parameters.iter().map(|parameter| parameter.cast_unsigned()));
                body.code.push(self.origin, OpLoopMerge, &words)
            }
        }
    }

    fn write_branch(&mut self, op: OpRef<'m>, body: &mut Body<'m>) -> Result<()> {
        // A phi has one value for each block before it, so a second edge with other values needs a block of its own.
        let (mut labels, mut detours, mut first_edges) = (Words::new(), Vec::new(), HashMap::new());
        // From version 1.6, the two targets of a conditional branch must differ.
        let needs_two_targets = self.version >= Version::V1_6 && op.is::<BranchConditionalOp>();
        for (target, passed) in edges_of(op) {
            let mut label = self.label_of(target, body);
            let ids = passed.iter().map(|value| self.value_id(value)).collect::<Result<Words>>()?;
            let from = match first_edges.get(&target) {
                None => Some(body.label),
                Some(first) if *first == ids && !needs_two_targets => None,
                Some(_) => {
                    let own = self.new_id();
                    detours.push((own, std::mem::replace(&mut label, own)));
                    Some(own)
                }
            };
            if let Some(from) = from {
                if !ids.is_empty() {
                    body.edges.entry(target).or_default().push(Edge { branch: op, from, passed });
                }
                first_edges.entry(target).or_insert(ids);
            }
            labels.push(label);
        }
        if let Some(branch) = op.cast::<BranchConditionalOp>() {
            labels.insert(0, self.value_id(branch.condition())?);
            labels.extend(literals(branch.branch_weights().unwrap_or_default()));
            body.code.push(self.origin, OpBranchConditional, &labels)?;
        } else if let Some(switch) = op.cast::<SwitchOp>() {
            let mut words = Words::from_slice(&[self.value_id(switch.selector())?, labels[0]]);
            for ((case, ..), &label) in switch.cases().zip(&labels[1..]) {
                words.extend(literal(&Attribute::integer(switch.selector().ty(), case)).into_iter().flatten());
                words.push(label);
            }
            body.code.push(self.origin, OpSwitch, &words)?;
        } else {
            body.code.push(self.origin, OpBranch, &labels)?;
        }
        detours.into_iter().try_for_each(|(own, target)| {
            body.start(self.origin, own).and_then(|()| body.code.push(self.origin, OpBranch, &[target]))
        })
    }
}

impl<'m> Body<'m> {
    fn start(&mut self, origin: OpRef<'m>, label: u32) -> Result<()> {
        self.label = label;
        self.code.push(origin, OpLabel, &[label])
    }
}

impl<'m> Schedule<'m> {
    fn of(region: RegionRef<'m>) -> Result<Self> {
        let mut schedule = Self { headers: marked_selections(region)?, seen: HashSet::new(), order: Vec::new() };
        let Some((entry, merge)) = region.entry_block().zip(region.last_block()) else { return Ok(schedule) };
        let owner = region.parent_op();
        if let Some(selection) = owner.cast::<SelectionOp>() {
            schedule.headers.insert(entry, Construct::Selection { merge, control: selection.selection_control() });
            schedule.seen.insert(merge);
        }
        let parts = owner.cast::<LoopOp>().zip(entry.next_block()).zip(merge.previous_block());
        let Some(((repetition, header), latch)) = parts else {
            schedule.visit(entry);
            return Ok(schedule);
        };
        let is_marked = |&block: &BlockRef<'_>| mark_of(block, mark::CONTINUE_TARGET).is_some();
        let continue_target = region.blocks().skip(2).find(is_marked).unwrap_or(latch);
        let parameters = owner.attribute(mark::LOOP_PARAMETERS).and_then(Attribute::as_i32_array).unwrap_or_default();
        schedule
            .headers
            .insert(header, Construct::Loop { merge, continue_target, control: repetition.loop_control(), parameters });
        schedule.seen.extend([merge, continue_target, latch]);
        schedule.visit(entry);
        for last in [continue_target].into_iter().chain((latch != continue_target).then_some(latch)) {
            schedule.seen.remove(&last);
            schedule.visit(last);
        }
        Ok(schedule)
    }

    /// Depth first, and then from the merge blocks that no branch reaches.
    fn visit(&mut self, first: BlockRef<'m>) {
        let (mut pending, mut merges) = (vec![first], Vec::new());
        while let Some(block) = pending.pop().or_else(|| merges.pop()) {
            if self.seen.insert(block) {
                self.order.push(block);
                pending.extend(block.successors().rev());
                if let Some(&Construct::Selection { merge, .. }) = self.headers.get(&block)
                    && block.last_op().is_some_and(is_choice)
                {
                    merges.push(merge);
                }
            }
        }
    }
}

/// The selections that are only marked on branches, by their headers.
fn marked_selections(region: RegionRef<'_>) -> Result<HashMap<BlockRef<'_>, Construct<'_>>> {
    let marked = |name| region.blocks().filter_map(move |block| Some((mark_of(block, name)?, block)));
    let merges: HashMap<_, _> = marked(mark::CLOSES_SELECTION).collect();
    let branches = marked(mark::OPENS_SELECTION).filter_map(|(number, block)| Some((number, block.last_op()?)));
    branches
        .map(|(number, branch)| {
            let unpaired = || {
                format!("opens a selection, but no branch of its region has '{} = {number}'", mark::CLOSES_SELECTION)
            };
            let merge = *merges.get(number).ok_or_else(|| branch.emit_op_error(unpaired()))?;
            let control = branch.attributes().read::<SelectionControl>("selection_control").unwrap_or_default();
            Ok((branch.successor(0), Construct::Selection { merge, control }))
        })
        .collect()
}

fn is_choice(op: OpRef<'_>) -> bool {
    op.is::<BranchConditionalOp>() || op.is::<SwitchOp>()
}

fn mark_of<'m>(block: BlockRef<'m>, name: &str) -> Option<&'m Attribute> {
    block.last_op().filter(|last| last.is::<BranchOp>())?.attribute(name)
}

fn edges_of(branch: OpRef<'_>) -> Edges<'_> {
    if let Some(branch) = branch.cast::<BranchConditionalOp>() {
        smallvec![(branch.true_target(), branch.true_operands()), (branch.false_target(), branch.false_operands())]
    } else if let Some(switch) = branch.cast::<SwitchOp>() {
        let cases = switch.targets().zip(switch.operands_by_case());
        [(switch.default_target(), switch.default_operands())].into_iter().chain(cases).collect()
    } else {
        smallvec![(branch.successor(0), branch.operands())]
    }
}
