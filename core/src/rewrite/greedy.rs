//! The driver that folds and rewrites until nothing more applies.

use hashbrown::HashSet;

use super::constants::ConstantPool;
use super::fold::Fold;
use super::patterns::Table;
use super::rules::{Canonical, Rule};
use super::worklist::Worklist;
use crate::base::{Diagnostic, Result};
use crate::definition::{OpDefinition, Pass};
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{Module, OpId, OpRef, Operation, Region, RegionRef, Value};

/// As in MLIR.
const SWEEPS: usize = 10;
/// The rewrites and new ops that a run may spend on each op that it starts with, and besides.
const BUDGET_PER_OP: usize = 100;
const BUDGET_BESIDES: usize = 10_000;

type AnyPattern = dyn Fn(&mut Editor<'_>, OpId) -> Result<bool> + Send + Sync;

/// Applies [patterns](super::Pattern) until none applies. On the way it erases dead ops, folds, gathers equal constants
/// at the start of their function, and [simplifies regions](Editor::simplify_regions). It visits ops in MLIR's order.
///
/// It always ends: patterns that undo each other, or that grow the IR for ever, use up its [budget](Self::budget).
pub struct Greedy {
    patterns: Table<Box<AnyPattern>>,
    is_canonical: bool,
    is_top_down: bool,
    simplifies_regions: bool,
    sweeps: usize,
    budget: Option<usize>,
}

/// What a run of [`Greedy`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewritten {
    /// Whether it did more than move constants.
    pub changed: bool,
    /// Whether it stopped because nothing was left to do. If not, the IR is still sound, only not as simple.
    pub converged: bool,
}

impl Greedy {
    /// A driver without patterns.
    pub fn new() -> Self {
        Self {
            patterns: Table::new(),
            is_canonical: false,
            is_top_down: true,
            simplifies_regions: true,
            sweeps: SWEEPS,
            budget: None,
        }
    }

    /// A driver that tries each op's [`Canonical`] rules, after any patterns that are added.
    pub fn canonical() -> Self {
        Self { is_canonical: true, ..Self::new() }
    }

    /// Adds a pattern for one kind of op. Those of an op are tried in the order in which they were added.
    #[must_use]
    pub fn on(
        mut self,
        op: &'static OpDefinition,
        pattern: impl Fn(&mut Editor<'_>, OpId) -> Result<bool> + Send + Sync + 'static,
    ) -> Self {
        self.patterns.add(Some(op), Box::new(pattern));
        self
    }

    /// As [`on`](Self::on), for a rule.
    #[must_use]
    pub fn rule(self, op: &'static OpDefinition, rule: Rule) -> Self {
        self.on(op, move |editor, op| editor.apply(rule, op))
    }

    /// Adds a pattern for every op, which is tried after the op's own.
    #[must_use]
    pub fn on_any(mut self, pattern: impl Fn(&mut Editor<'_>, OpId) -> Result<bool> + Send + Sync + 'static) -> Self {
        self.patterns.add(None, Box::new(pattern));
        self
    }

    /// Whether a sweep goes from the first op to the last, which is the default, or the other way.
    #[must_use]
    pub fn top_down(self, is_top_down: bool) -> Self {
        Self { is_top_down, ..self }
    }

    /// Whether it erases blocks and their arguments, which is the default.
    #[must_use]
    pub fn simplify_regions(self, simplifies_regions: bool) -> Self {
        Self { simplifies_regions, ..self }
    }

    /// How often it may go over all ops. The default is 10.
    #[must_use]
    pub fn sweeps(self, sweeps: usize) -> Self {
        Self { sweeps, ..self }
    }

    /// How many rewrites and new ops it may make together. The default is 10,000, and 100 for each op.
    #[must_use]
    pub fn budget(self, budget: usize) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Rewrites what is inside `root`. An error of a pattern ends the run, with the IR as it was before that pattern.
    pub fn run(&self, editor: &mut Editor<'_>, root: OpId) -> Result<Rewritten> {
        let size = editor.op(root)?.walk().count();
        let budget = self.budget.unwrap_or(size.saturating_mul(BUDGET_PER_OP).saturating_add(BUDGET_BESIDES));
        let mut run =
            Run { driver: self, root, worklist: Worklist::new(root), budget, rewrites: 0, alive: HashSet::new() };
        let mut changed = false;
        for _ in 0..self.sweeps {
            changed |= run.gather(editor)?;
            let has_progressed = run.sweep(editor)?;
            changed |= has_progressed;
            if !has_progressed || run.is_spent() {
                return Ok(Rewritten { changed, converged: !run.is_spent() });
            }
        }
        Ok(Rewritten { changed, converged: false })
    }
}

impl Pass for Greedy {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        self.run(&mut module.edit(), root).map(drop)
    }
}

impl Default for Greedy {
    fn default() -> Self {
        Self::new()
    }
}

struct Run<'d> {
    driver: &'d Greedy,
    root: OpId,
    worklist: Worklist,
    budget: usize,
    rewrites: usize,
    /// Unused ops whose regions have effects. Each change inside brings them back, but they are searched once a sweep.
    alive: HashSet<OpId>,
}

impl Run<'_> {
    fn is_spent(&self) -> bool {
        self.rewrites + self.worklist.inserted >= self.budget
    }

    /// Fills the worklist, and says whether it merged constants.
    fn gather(&mut self, editor: &mut Editor<'_>) -> Result<bool> {
        let root = editor.op(self.root)?;
        let listed = |op: OpRef<'_>| (op.id(), op.definition().is_constant());
        let ops: Vec<_> = match self.driver.is_top_down {
            true => root.walk().skip(1).map(listed).collect(),
            false => root.walk_post_order().filter(|&op| op != root).map(listed).collect(),
        };
        let (mut pool, mut has_merged) = (ConstantPool::default(), false);
        for (op, is_constant) in ops {
            let merge = |editor: &mut Editor<'_>| pool.merge(editor, op, self.root);
            if is_constant && editor.listen(|module, change| self.worklist.hear(module, change), merge)? {
                has_merged = true;
            } else if self.driver.is_top_down {
                self.worklist.push(op);
            } else {
                self.worklist.add(editor.op(op)?);
            }
        }
        if self.driver.is_top_down {
            self.worklist.reverse();
        }
        Ok(has_merged)
    }

    fn sweep(&mut self, editor: &mut Editor<'_>) -> Result<bool> {
        self.alive.clear();
        // In an unreachable block an op may use its own result, which no pattern expects.
        let mut changed = self.driver.simplifies_regions && editor.erase_unreachable_blocks(self.root)?;
        while !self.is_spent()
            && let Some(op) = self.worklist.pop()
        {
            changed |= self.visit(editor, op)?;
        }
        // Without branches, all that is dead was on the worklist, or will be on the next.
        let has_branches = |region: RegionRef<'_>| region.blocks().nth(1).is_some();
        if self.driver.simplifies_regions && editor.op(self.root)?.walk().flat_map(Operation::regions).any(has_branches)
        {
            changed |= editor.simplify_regions(self.root)?;
        }
        Ok(changed)
    }

    fn visit(&mut self, editor: &mut Editor<'_>, id: OpId) -> Result<bool> {
        let Ok(op) = editor.op(id) else { return Ok(false) };
        let is_dead = self.is_dead(op);
        if !is_dead && op.is_qualified() {
            return Ok(false);
        }
        let driver = self.driver;
        let step = |editor: &mut Editor<'_>| {
            if is_dead { editor.erase(id).map(|()| true) } else { driver.rewrite(editor, id) }
        };
        let changed = editor.listen(|module, change| self.worklist.hear(module, change), step)?;
        self.rewrites += usize::from(changed && !is_dead);
        Ok(changed)
    }

    fn is_dead(&mut self, op: OpRef<'_>) -> bool {
        !op.results().iter().any(Value::is_used)
            && (op.regions().is_empty() || self.alive.insert(op.id()))
            && op.is_dead_if_unused()
    }
}

impl Greedy {
    /// Folds the op and, if it is still there, applies the first pattern that fits.
    fn rewrite(&self, editor: &mut Editor<'_>, id: OpId) -> Result<bool> {
        let is_folded = match editor.try_fold(id, |_| true)? {
            Fold::Values(values) => return editor.replace_op(id, &values).map(|()| true),
            Fold::InPlace => true,
            Fold::Nothing => false,
        };
        let op = editor.op(id)?;
        let canonical = self.is_canonical.then(|| op.interface()).flatten().map_or(&[][..], |&Canonical(all)| all);
        for pattern in self.patterns.of(op.definition()) {
            let revision = editor.at(InsertionPoint::Before(id)).locate_like(id)?.revision();
            if editor.attempt(|editor| pattern(editor, id), |&applies| applies)? && editor.revision() != revision {
                return Ok(true);
            }
        }
        for &rule in canonical {
            if editor.apply(rule, id)? {
                return Ok(true);
            }
        }
        Ok(is_folded)
    }
}
