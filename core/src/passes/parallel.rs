//! Running one pass on many isolated ops at once.
//!
//! The roots are taken in batches. A thread copies a batch into an excerpt and runs the pass on that, and the excerpts
//! are put back in order. From the first one on where that could give another result than running in place, the pass
//! is run in place. The batches do not depend on the number of threads, so neither does anything that a pass can see.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use crate::base::Diagnostic;
use crate::base::threads::{self, thread_count};
use crate::definition::{Pass, Traits};
use crate::ir::excerpt::{Conduct, Copies, Excerpt};
use crate::ir::pieces::{FEWEST_OPS, holds_most_ops};
use crate::ir::{Module, OpId, OpRef, Operation, Region};

/// Few enough to stay in a core's cache.
const OPS_PER_BATCH: usize = 1024;
const MOST_ROOTS_PER_BATCH: usize = 128;
/// How many batches each thread takes before all are put back, which bounds the memory of the copies.
const BATCHES_PER_THREAD: usize = 8;

/// Runs `pass` on each of `roots`, and returns what it reports, in their order.
pub(super) fn run_on_each(pass: &dyn Pass, module: &mut Module, roots: &[OpId], threads: usize) -> Vec<Diagnostic> {
    let mut reported = Vec::new();
    let is_shared = roots.len() > 1
        && module.storage.ops.len() >= FEWEST_OPS
        && !roots.iter().any(|&root| module.op(root).is_ok_and(holds_most_ops));
    let done = if is_shared { run_on_excerpts(pass, module, roots, threads, &mut reported) } else { 0 };
    run_in_place(pass, module, &roots[done..], &mut reported);
    reported
}

/// What a [local](Pass::is_local) pass runs on in the place of `root`: its functions, if nothing else in it computes.
pub(super) fn functions_of(root: OpRef<'_>) -> Vec<OpId> {
    let is_apart = |op: OpRef<'_>| op.stands_alone() && (op.regions().is_empty() || op.has(Traits::SYMBOL));
    let (mut functions, mut walk) = (Vec::new(), root.walk());
    while let Some(op) = walk.next() {
        if !(op.has(Traits::SYMBOL_TABLE) && op.regions().flat_map(Region::ops).all(is_apart)) {
            functions.extend((op == root || !op.regions().is_empty()).then(|| op.id()));
            walk.skip_regions();
        }
    }
    functions
}

fn run_in_place(pass: &dyn Pass, module: &mut Module, roots: &[OpId], reported: &mut Vec<Diagnostic>) {
    for &root in roots {
        let mut own = Vec::new();
        let failure = pass.run(module, root, &mut own).err();
        let root = module.op(root).unwrap_or(module.root());
        reported.extend(own.into_iter().chain(failure).map(|diagnostic| root.place(diagnostic)));
    }
}

/// Returns how many of `roots` are done.
fn run_on_excerpts(
    pass: &dyn Pass,
    module: &mut Module,
    roots: &[OpId],
    threads: usize,
    reported: &mut Vec<Diagnostic>,
) -> usize {
    let batch_length = (roots.len() * OPS_PER_BATCH / module.storage.ops.len()).clamp(1, MOST_ROOTS_PER_BATCH);
    let (threads, copies) = (thread_count(threads), Copies::new(module));
    let (mut done, mut has_visible_edits, mut spent) = (0, false, Vec::new());
    for round in roots.chunks(batch_length * BATCHES_PER_THREAD * threads) {
        // Freeing the excerpts of the round before is work to share too.
        let batches = round.chunks(batch_length).map(|batch| (batch, spent.pop()));
        let outcomes = share(module, |whole| {
            threads::map(
                batches,
                threads,
                || (),
                |(), (batch, old): (_, Option<Excerpt>)| {
                    drop(old);
                    run_on_excerpt(pass, Excerpt::new(whole, batch, &copies, 2 * OPS_PER_BATCH)?)
                },
            )
        });
        for (batch, outcome) in round.chunks(batch_length).zip(outcomes) {
            let Some((mut excerpt, conduct, mut diagnostics)) = outcome else { return done };
            // A local pass reads only the attributes of the symbols that it looks up.
            has_visible_edits |= if pass.is_local() { conduct.has_modified_root } else { conduct.has_edited };
            if conduct.has_looked_up && has_visible_edits {
                return done;
            }
            if conduct.has_edited {
                excerpt.put_back(module);
            }
            reported.append(&mut diagnostics);
            done += batch.len();
            spent.push(excerpt);
        }
    }
    done
}

fn run_on_excerpt(pass: &dyn Pass, mut excerpt: Excerpt) -> Option<(Excerpt, Conduct, Vec<Diagnostic>)> {
    let (roots, mut reported) = (excerpt.roots(), Vec::new());
    let ending = catch_unwind(AssertUnwindSafe(|| run_in_place(pass, &mut excerpt.module, &roots, &mut reported)));
    // A pass may well panic at not finding what the excerpt lacks.
    let conduct = excerpt.finish()?;
    ending.unwrap_or_else(|panic| resume_unwind(panic));
    Some((excerpt, conduct, reported))
}

/// Lets excerpts hold `module` while `work` runs.
fn share<R>(module: &mut Module, work: impl FnOnce(&Arc<Module>) -> R) -> R {
    let shared = Arc::new(std::mem::replace(module, Module::without_root(&module.context)));
    let result = catch_unwind(AssertUnwindSafe(|| work(&shared)));
    // Only a pass that has taken its module away still holds the whole.
    *module = Arc::try_unwrap(shared).unwrap_or_else(|held| held.twin());
    result.unwrap_or_else(|panic| resume_unwind(panic))
}
