//! The verifier: one walk that reports every error that does not follow from another.

mod advice;
mod invariants;
mod reach;

use std::sync::atomic::Ordering;

use cranelift_entity::EntitySet;
use reach::Reach;

use crate::base::stack::with_room;
use crate::base::{Diagnostic, Diagnostics, Result, Severity, suggestions};
use crate::definition::signature::WellFormed;
use crate::definition::{Traits, Verifier, Verify, signature};
use crate::ir::index::OpIndex;
use crate::ir::judging::with_rules_of;
use crate::ir::pieces::Pieces;
use crate::ir::verifying::Mark;
use crate::ir::{BlockRef, Module, OpRef, Operation, Ops, Region};

/// The state of one thread's walk.
struct Verification<'m> {
    verifier: Verifier<'m>,
    /// How many of its diagnostics say that an op is malformed, so that the rules of the ops around it cannot be judged.
    faults: usize,
    reach: Reach<'m>,
    /// The ops whose symbols are looked up once their table is known to be valid.
    symbol_users: Vec<OpRef<'m>>,
    /// While only symbol tables are around the op in hand: an isolated op that is not among these is still valid.
    changed: Option<&'m EntitySet<OpIndex>>,
    threads: usize,
    _mark: Mark<'m>,
}

impl Module {
    /// Checks every op. Returns the warnings, or all diagnostics if one is an error.
    pub fn verify(&self) -> Result<Vec<Diagnostic>, Diagnostics> {
        Diagnostics::judge(all(self.root(), 0), false)
    }

    /// Whether it was found valid, and has not been edited since.
    pub fn is_verified(&self) -> bool {
        self.verified.load(Ordering::Relaxed)
    }
}

impl OpRef<'_> {
    /// Checks this op alone: not the ops in its regions, the symbols that it uses, or where its operands come from.
    pub fn verify(self) -> Result<()> {
        Verification::new(self.module, 1).op_alone(self).map_err(|error| self.place(error))
    }

    /// The same, by the [rules](Self::has_rules_since) of a release.
    pub fn verify_as(self, release: u32) -> Result<()> {
        with_rules_of(release, || self.verify())
    }

    /// As [`verify_as`](Self::verify_as), with only the reason in its error.
    pub fn fits_rules_of(self, release: u32) -> Result<()> {
        self.verify_as(release).map_err(|error| {
            let reason = error.message().strip_prefix(&format!("'{}' op ", self.name()));
            Diagnostic::error(reason.unwrap_or(error.message()))
        })
    }

    /// The errors and warnings that the verifier has for this op and all that is in it, as a
    /// [verdict](Diagnostics::verdict) needs them. It costs nothing if the module was verified without any.
    pub fn objections(self) -> Vec<Diagnostic> {
        if self.module.flawless.load(Ordering::Relaxed) { Vec::new() } else { all(self, 0) }
    }
}

impl<'m> Verification<'m> {
    fn new(module: &'m Module, threads: usize) -> Self {
        Self {
            verifier: Verifier::new(),
            faults: 0,
            reach: Reach::default(),
            symbol_users: Vec::new(),
            changed: None,
            threads,
            _mark: module.verifying.mark_this_thread(),
        }
    }

    /// Returns whether `result` is `Ok`.
    #[inline]
    fn record(&mut self, op: OpRef<'m>, result: Result<()>) -> bool {
        let Err(error) = result else { return true };
        let error = op.place(error);
        let is_read = self.verifier.diagnostics.len() < suggestions::MOST_SUGGESTIONS;
        self.verifier.diagnostics.push(if is_read { advice::advise(error, op) } else { error });
        self.faults += 1;
        false
    }

    #[inline]
    fn op_alone(&mut self, op: OpRef<'m>) -> Result<()> {
        invariants::verify(op)?;
        self.run(op.definition().verifier, op)?;
        invariants::verify_properties_are_known(op)
    }

    /// Runs a rule of `op`, which has the parts that it declares.
    #[inline]
    fn run(&mut self, rule: Option<Verify>, op: OpRef<'m>) -> Result<()> {
        let Some(rule) = rule else { return Ok(()) };
        let _known = WellFormed::vouch_for(op);
        rule(op, &mut self.verifier)
    }

    #[inline]
    fn op(&mut self, op: OpRef<'m>) {
        if self.changed.is_some_and(|changed| op.has(Traits::ISOLATED_FROM_ABOVE) && !changed.contains(op.index)) {
            return;
        }
        let result = self.op_alone(op);
        let is_valid = self.record(op, result);
        if let Err(error) = self.reach.check_operands(op) {
            self.verifier.diagnostics.push(error);
        }
        let definition = op.definition();
        if !definition.is_registered() {
            self.warn_if_extension(op);
        }
        let has_region_rules = op.data().regions.len > 0 || definition.region_verifier.is_some();
        if has_region_rules && (is_valid || signature::is_well_formed(op)) {
            with_room(|| self.regions(op, is_valid));
        }
        if is_valid && definition.symbol_verifier.is_some() {
            self.symbol_users.push(op);
        }
    }

    fn warn_if_extension(&mut self, op: OpRef<'m>) {
        let context = &op.module.context;
        if context.dialect(op.definition().dialect_name()).is_some_and(|dialect| dialect.is_extensible) {
            let is_read = self.verifier.diagnostics.len() < suggestions::MOST_SUGGESTIONS;
            let known = self.verifier.cache::<hashbrown::HashMap<&str, Option<&str>>>();
            let meant = *known.entry(op.name()).or_insert_with(|| is_read.then(|| context.nearest_op(op.name()))?);
            self.verifier.warn(op.emit_op_error("is unknown to its dialect, so it is not checked").suggesting(meant));
        }
    }

    fn regions(&mut self, op: OpRef<'m>, is_valid: bool) {
        let (faults, outer_users) = (self.faults, self.symbol_users.len());
        let changed = self.changed;
        self.changed = changed.filter(|_| op.has(Traits::SYMBOL_TABLE));
        for region in op.regions() {
            let result = invariants::verify_entry(region);
            self.record(op, result);
            self.reach.enter(op, region);
            region.blocks().for_each(|block| self.block(block, is_valid));
            self.reach.leave();
        }
        self.changed = changed;
        let definition = op.definition();
        if is_valid && self.faults == faults {
            let result =
                invariants::verify_implicit_terminator(op).and_then(|()| self.run(definition.region_verifier, op));
            self.record(op, result);
        }
        if op.has(Traits::SYMBOL_TABLE) {
            let is_sound = is_valid && self.faults == faults;
            for symbol in op.regions().filter(|_| op.has_clashing_symbols()).flat_map(Region::ops) {
                self.record(symbol, invariants::verify_unique(symbol, op));
            }
            let users = self.symbol_users.split_off(outer_users);
            if is_sound && self.faults == faults {
                for user in users {
                    self.record(user, user.definition().symbol_verifier.map_or(Ok(()), |verify| verify(user)));
                }
            }
        }
    }

    /// A terminator is judged against the op around it, so it is left out if that op is not `is_valid`.
    fn block(&mut self, block: BlockRef<'m>, is_valid: bool) {
        let mut ops = block.ops();
        if !is_valid && block.last_op().is_some_and(|last| last.has(Traits::TERMINATOR)) {
            ops.next_back();
        }
        self.reach.move_to(block);
        match Pieces::of(&ops, self.threads) {
            Some(pieces) => self.in_parallel(block, pieces),
            None => ops.for_each(|op| self.op(op)),
        }
        if is_valid && let Some(owner) = block.parent_op() {
            self.record(owner, invariants::verify_end(block, owner));
        }
    }

    fn in_parallel(&mut self, block: BlockRef<'m>, pieces: Pieces<'m>) {
        let (reach, changed) = (&self.reach, self.changed);
        let start = || Verification { reach: reach.clone(), changed, ..Verification::new(block.module, 1) };
        let verify = |worker: &mut Verification<'m>, ops: Ops<'m>| {
            if ops.clone().next() == block.first_op() {
                // This makes the symbol table while the other threads are at work, and not after them.
                block.parent_op().map(OpRef::has_clashing_symbols);
            }
            ops.for_each(|op| worker.op(op));
            use std::mem::take;
            (take(&mut worker.verifier.diagnostics), take(&mut worker.faults), take(&mut worker.symbol_users))
        };
        for (diagnostics, faults, symbol_users) in pieces.map(start, verify) {
            self.verifier.diagnostics.extend(diagnostics);
            self.faults += faults;
            self.symbol_users.extend(symbol_users);
        }
    }
}

/// The diagnostics for `root` and all that is in it.
pub(crate) fn all(root: OpRef<'_>, threads: usize) -> Vec<Diagnostic> {
    walk(root, None, threads)
}

/// The diagnostics for the functions that were edited since `module` was last valid, and for the ops around them.
pub(crate) fn changed(module: &Module, threads: usize) -> Vec<Diagnostic> {
    walk(module.root(), module.ops_around_changes().as_ref(), threads)
}

fn walk<'m>(root: OpRef<'m>, changed: Option<&'m EntitySet<OpIndex>>, threads: usize) -> Vec<Diagnostic> {
    let mut verification =
        Verification { reach: Reach::around(root), changed, ..Verification::new(root.module, threads) };
    verification.op(root);
    let verifier = verification.verifier;
    if root == root.module.root() {
        let is_valid = verifier.diagnostics.iter().all(|each| each.severity() != Severity::Error);
        root.module.verified.store(is_valid, Ordering::Relaxed);
        let is_rest_flawless = changed.is_none() || root.module.changes.as_ref().is_some_and(|it| it.was_flawless);
        root.module.flawless.store(is_rest_flawless && verifier.diagnostics.is_empty(), Ordering::Relaxed);
    }
    verifier.diagnostics
}

/// Checks an op that was just built, whose regions and successors' arguments may come later.
pub(crate) fn new_op(op: OpRef<'_>) -> Result<()> {
    let is_whole = op.regions().is_empty() && op.successors().len() == 0 && !op.has(Traits::TERMINATOR);
    if is_whole { op.verify() } else { invariants::verify_signature(op) }
}
