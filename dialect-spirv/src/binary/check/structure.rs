//! Whether the control flow of a shader is structured.
//!
//! Each block belongs to one innermost construct. Going through the blocks with each after those that lead to it, a
//! branch either leaves its construct in one of the allowed ways, or makes its target a part of that construct. A
//! block that would so belong to two is a way in or out that the specification forbids.

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirv::{Capability, Op};

use super::{Binary, Checker, Instruction};

const MOST_LEVELS: usize = 1023;

struct Block<'a, 'm> {
    /// `OpSelectionMerge` or `OpLoopMerge`.
    merge: Option<&'a Instruction<'a, 'm>>,
    terminator: &'a Instruction<'a, 'm>,
    /// Its merge block and its continue target, if it has them.
    declared: SmallVec<[usize; 2]>,
    /// For a switch, the default comes first.
    targets: SmallVec<[usize; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Construct {
    kind: Kind,
    merge: Option<usize>,
    /// The header of the innermost loop.
    in_loop: Option<usize>,
    /// Whether it is in the continue construct of that loop, and of any loop.
    is_continuing: bool,
    must_go_back: bool,
    /// The merge block of the innermost switch inside that loop.
    switch_merge: Option<usize>,
    depth: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Plain,
    Continue,
    /// The blocks from `first`, of the switch that ends `header`.
    Case {
        header: usize,
        first: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Owner {
    construct: usize,
    /// A merge block, a continue target or a case: not any branch of its construct may go to it.
    is_reserved: bool,
}

struct Flow<'a, 'm> {
    blocks: Vec<Block<'a, 'm>>,
    constructs: Vec<Construct>,
    owners: Vec<Option<Owner>>,
    is_done: Vec<bool>,
    back_edges: Vec<u32>,
    /// From the first block of a case to that of the case that it falls into.
    falls: HashMap<usize, usize>,
}

type Fault<'a, 'm> = (&'a Instruction<'a, 'm>, &'static str);

impl<'a, 'm> Checker<'a, 'm> {
    pub(super) fn check_function(&mut self, function: &'a [Instruction<'a, 'm>]) {
        let variables = function.iter().filter(|each| each.opcode == Op::Variable).count();
        self.limit(&function[0], variables, 524_287, "variables");
        let blocks = blocks_of(self.binary, function);
        for block in blocks.iter().filter(|block| block.terminator.opcode == Op::Switch) {
            self.limit(block.terminator, block.targets.len() - 1, 16_383, "cases");
        }
        if self.has(Capability::Shader)
            && !blocks.is_empty()
            && let Err((instruction, fault)) = Flow::new(blocks).check()
        {
            self.object(instruction, format_args!("{fault}, which the structured control flow of a shader forbids"));
        }
    }
}

impl<'a, 'm> Flow<'a, 'm> {
    fn new(blocks: Vec<Block<'a, 'm>>) -> Self {
        let count = blocks.len();
        let mut owners = vec![None; count];
        owners[0] = Some(Owner { construct: 0, is_reserved: true });
        let (is_done, back_edges) = (vec![false; count], vec![0; count]);
        Self { blocks, constructs: vec![Construct::default()], owners, is_done, back_edges, falls: HashMap::new() }
    }

    fn check(mut self) -> Result<(), Fault<'a, 'm>> {
        let order = self.order();
        for &block in &order {
            self.is_done[block] = true;
            self.check_block(block)?;
        }
        for &block in &order {
            let Block { merge, terminator, .. } = self.blocks[block];
            match merge {
                Some(merge) if merge.opcode == Op::LoopMerge && self.back_edges[block] != 1 => {
                    return Err((merge, "has no branch back to its header, or several"));
                }
                Some(_) if terminator.opcode == Op::Switch && !self.are_cases_in_order(block) => {
                    return Err((terminator, "has a case that falls into another than the next"));
                }
                _ => {}
            }
        }
        self.check_unreached()
    }

    /// Such blocks follow a selection that chooses nothing and never ends. They are part of no loop.
    fn check_unreached(&self) -> Result<(), Fault<'a, 'm>> {
        let is_loop = |block: usize| self.blocks[block].declared.len() == 2;
        for (index, block) in self.blocks.iter().enumerate().filter(|&(index, _)| !self.is_done[index]) {
            let goes_round = |&target: &usize| match self.owners[target] {
                Some(owner) => self.constructs[owner.construct].must_go_back || (is_loop(target) && target < index),
                None => target <= index && !is_loop(target),
            };
            if block.targets.iter().any(goes_round) {
                return Err((block.terminator, "goes round a loop from a block that can never run"));
            }
        }
        Ok(())
    }

    /// Reverse post-order, in which the blocks of a construct precede its continue target and its merge block.
    fn order(&self) -> Vec<usize> {
        let successors =
            |block: usize| self.blocks[block].declared.iter().chain(self.blocks[block].targets.iter().rev());
        let (mut order, mut is_seen, mut path) = (Vec::new(), vec![false; self.blocks.len()], vec![(0, successors(0))]);
        is_seen[0] = true;
        while let Some((block, rest)) = path.last_mut() {
            match rest.find(|&&next| !std::mem::replace(&mut is_seen[next], true)) {
                Some(&next) => path.push((next, successors(next))),
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }

    fn check_block(&mut self, block: usize) -> Result<(), Fault<'a, 'm>> {
        let Block { merge, terminator, .. } = self.blocks[block];
        let outer = self.owners[block].map_or(0, |owner| owner.construct);
        let inner = merge.map_or(Ok(outer), |merge| self.open(block, outer).map_err(|fault| (merge, fault)))?;
        let is_selection = merge.is_some_and(|merge| merge.opcode == Op::SelectionMerge);
        let targets = self.blocks[block].targets.clone();
        let outcome = match terminator.opcode {
            Op::Switch if is_selection => targets.iter().try_for_each(|&target| self.open_case(block, inner, target)),
            Op::Switch => Err("stands outside the header of a 'spirv.mlir.selection'"),
            _ if targets.is_empty() && self.constructs[inner].must_go_back => {
                Err("ends the function where a loop continues")
            }
            _ => self.follow_all(block, inner, &targets, is_selection),
        };
        outcome.map_err(|fault| (terminator, fault))
    }

    /// Starts the construct of which `header` is the header.
    fn open(&mut self, header: usize, outer: usize) -> Result<usize, &'static str> {
        let (declared, around) = (self.blocks[header].declared.clone(), self.constructs[outer]);
        if around.depth == MOST_LEVELS {
            return Err("lies inside 1023 selections and loops");
        }
        self.reserve(declared[0], outer)?;
        let mut construct =
            Construct { kind: Kind::Plain, merge: Some(declared[0]), depth: around.depth + 1, ..around };
        if let Some(&continue_target) = declared.get(1) {
            construct = Construct { in_loop: Some(header), is_continuing: false, switch_merge: None, ..construct };
            let continuing =
                self.add(Construct { kind: Kind::Continue, is_continuing: true, must_go_back: true, ..construct });
            self.reserve(continue_target, continuing)?;
        }
        Ok(self.add(construct))
    }

    fn open_case(&mut self, header: usize, switch: usize, first: usize) -> Result<(), &'static str> {
        let (switch, kind) = (self.constructs[switch], Kind::Case { header, first });
        if switch.merge == Some(first) || self.kind_at(first) == Some(kind) {
            return Ok(());
        }
        let case = self.add(Construct { kind, switch_merge: switch.merge, ..switch });
        self.reserve(first, case)
    }

    fn follow_all(
        &mut self,
        block: usize,
        construct: usize,
        targets: &[usize],
        is_header: bool,
    ) -> Result<(), &'static str> {
        let (mut inside, distinct) =
            (0, if targets.first() == targets.get(1) { targets.len().min(1) } else { targets.len() });
        for &target in &targets[..distinct] {
            inside += usize::from(self.follow(block, construct, target)?);
        }
        if inside > 1 && !is_header {
            return Err("chooses between two blocks outside the header of a 'spirv.mlir.selection'");
        }
        Ok(())
    }

    /// Returns whether the branch stays in its construct.
    fn follow(&mut self, block: usize, construct: usize, target: usize) -> Result<bool, &'static str> {
        let here = self.constructs[construct];
        if let Some(header) = here.in_loop {
            let (merge, continue_target) = (self.blocks[header].declared[0], self.blocks[header].declared[1]);
            let goes_back = here.kind == Kind::Continue && self.blocks[block].targets.contains(&header);
            if target == header && goes_back {
                self.back_edges[header] += 1;
                return Ok(false);
            } else if goes_back && target != merge {
                return Err("goes back to the header of its loop, or else on inside that loop");
            } else if target == merge && here.is_continuing && !goes_back {
                return Err("leaves a loop from where it continues, before its last branch");
            } else if target == merge || (target == continue_target && !here.is_continuing) {
                return Ok(false);
            }
        }
        if here.merge == Some(target) || here.switch_merge == Some(target) {
            return Ok(false);
        }
        if let (Kind::Case { header, first }, Some(Kind::Case { header: same, first: next })) =
            (here.kind, self.kind_at(target))
            && header == same
            && next == target
            && next != first
        {
            let is_only = *self.falls.entry(first).or_insert(next) == next;
            return if is_only { Ok(false) } else { Err("falls into a second case") };
        }
        let owner = Owner { construct, is_reserved: false };
        match *self.owners[target].get_or_insert(owner) == owner {
            _ if self.is_done[target] => Err("goes back to a block from outside the end of a 'spirv.mlir.loop'"),
            true => Ok(true),
            false => Err("enters or leaves a selection or a loop by another way than its header or its merge block"),
        }
    }

    /// A case may only fall into the one that is listed next. The default is listed nowhere, unless it is a case too.
    fn are_cases_in_order(&self, header: usize) -> bool {
        let (default, mut cases) = (self.blocks[header].targets[0], self.blocks[header].targets[1..].to_vec());
        cases.dedup();
        let is_default_listed = cases.contains(&default);
        let next_of = |case: &usize| match self.falls.get(case) {
            Some(next) if *next == default && !is_default_listed => self.falls.get(next),
            next => next,
        };
        let mut sources = HashMap::new();
        let is_only_source =
            |case: &usize| self.falls.get(case).is_none_or(|next| *sources.entry(next).or_insert(*case) == *case);
        cases
            .iter()
            .enumerate()
            .all(|(index, case)| next_of(case).is_none_or(|next| cases.get(index + 1) == Some(next)))
            && self.blocks[header].targets.iter().all(is_only_source)
    }

    fn kind_at(&self, block: usize) -> Option<Kind> {
        self.owners[block].map(|owner| self.constructs[owner.construct].kind)
    }

    fn add(&mut self, construct: Construct) -> usize {
        self.constructs.push(construct);
        self.constructs.len() - 1
    }

    fn reserve(&mut self, block: usize, construct: usize) -> Result<(), &'static str> {
        match self.owners[block].replace(Owner { construct, is_reserved: true }) {
            None => Ok(()),
            Some(_) => Err("shares a block with the code around it"),
        }
    }
}

fn blocks_of<'a, 'm>(binary: &Binary<'_, 'm>, function: &'a [Instruction<'a, 'm>]) -> Vec<Block<'a, 'm>> {
    let labels = function.iter().filter(|each| each.opcode == Op::Label);
    let numbers: HashMap<u32, usize> = labels.map(|label| label.id).zip(0..).collect();
    let numbered =
        |labels: &mut dyn Iterator<Item = &u32>| labels.filter_map(|label| numbers.get(label).copied()).collect();
    let body = &function[..function.len() - 1];
    let block = |instructions: &'a [Instruction<'a, 'm>]| {
        let (terminator, rest) = instructions.split_last()?;
        let merge = rest.last().filter(|last| matches!(last.opcode, Op::SelectionMerge | Op::LoopMerge));
        let declared =
            merge.map_or(&[][..], |merge| &merge.operands[..if merge.opcode == Op::LoopMerge { 2 } else { 1 }]);
        let (skipped, step, count) = match terminator.opcode {
            Op::Branch => (0, 1, 1),
            Op::BranchConditional => (1, 1, 2),
            Op::Switch => {
                (1, if binary.type_of(terminator.word(0)).bit_width() == Some(64) { 3 } else { 2 }, usize::MAX)
            }
            _ => (0, 1, 0),
        };
        let targets = numbered(&mut terminator.operands.iter().skip(skipped).step_by(step).take(count));
        Some(Block { merge, terminator, declared: numbered(&mut declared.iter()), targets })
    };
    body.split(|each| each.opcode == Op::Label).skip(1).filter_map(block).collect()
}
