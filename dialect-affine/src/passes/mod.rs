//! The passes, each of which tries one transformation on the loops of every function.

mod run;

use mlirs_core::base::Severity;
use mlirs_core::definition::PassOptions;
use mlirs_core::{Diagnostic, Editor, OpRef, Operation, PassDefinition, Region, Result, Traits};
use mlirs_dialect_std::{memref, scf};
use run::{Created, Run, count, counts, on_functions};

use crate::analysis::conflict::Rivals;
use crate::analysis::dependence::dependences_between;
use crate::analysis::memory::Aliases;
use crate::analysis::trips::are_multiples;
use crate::analysis::{MemoryAccess, constant_trip_count, trip_counts};
use crate::roles::Roles;
use crate::transform::fusion::fuse_reporting;
use crate::transform::hoist::hoist_knowing;
use crate::transform::interchange::is_permutation;
use crate::transform::loops::{bound_operands, is_defined_in, only_op_in, perfect_loops, regular_loop};
use crate::transform::parallelize::parallelize_knowing;
use crate::transform::raise::raise_knowing;
use crate::transform::refusal::require;
use crate::transform::tile_sizes::DEFAULT_SIZE;
use crate::transform::{self, FusionMode, FusionOptions, Reductions};
use crate::{AffineAccess, AffineForOp, AffineParallelOp, AffinePrefetchOp};

const DEFAULT_FACTOR: u64 = 4;
const DEFAULT_CACHE_KIB: u64 = 512;
/// The pairs of accesses of one function whose dependences are printed.
const MOST_PRINTED_PAIRS: usize = 100_000;

pub(crate) static TILE: PassDefinition =
    PassDefinition::new("affine-loop-tile", "Cut affine loop nests into tiles", tile).titled("AffineLoopTiling");
pub(crate) static INTERCHANGE: PassDefinition =
    PassDefinition::new("affine-loop-interchange", "Change the order of the loops of affine nests", interchange);
pub(crate) static UNROLL: PassDefinition =
    PassDefinition::new("affine-loop-unroll", "Unroll the innermost affine loops", unroll).titled("AffineLoopUnroll");
pub(crate) static JAM: PassDefinition =
    PassDefinition::new("affine-loop-unroll-jam", "Unroll the first loop of a function into its inner loops", jam)
        .titled("AffineLoopUnrollAndJam");
pub(crate) static FUSE: PassDefinition =
    PassDefinition::new("affine-loop-fusion", "Fuse affine loop nests that touch the same memory", fuse)
        .titled("AffineLoopFusion");
pub(crate) static HOIST: PassDefinition =
    PassDefinition::new("affine-loop-invariant-code-motion", "Move what does not vary out of affine loops", hoist)
        .titled("AffineLoopInvariantCodeMotion");
pub(crate) static NORMALIZE: PassDefinition =
    PassDefinition::new("affine-loop-normalize", "Make affine loops count from 0 in steps of 1", normalize)
        .titled("AffineLoopNormalize");
pub(crate) static COALESCE: PassDefinition =
    PassDefinition::new("affine-loop-coalescing", "Merge perfect nests into single loops", coalesce)
        .titled("LoopCoalescing");
pub(crate) static PARALLELIZE: PassDefinition =
    PassDefinition::new("affine-parallelize", "Turn loops with independent turns into affine.parallel", parallelize)
        .titled("AffineParallelize");
pub(crate) static SCALARS: PassDefinition =
    PassDefinition::new("affine-scalrep", "Replace affine loads of known elements, and erase dead stores", |options| {
        on_functions(options, |run| transform::replace_scalars(&mut run.editor, run.function))
    })
    .titled("AffineScalarReplacement");
pub(crate) static STRUCTURES: PassDefinition =
    PassDefinition::new("affine-simplify-structures", "Simplify affine maps, sets, loops and conditions", |options| {
        on_functions(options, |run| transform::simplify_structures(&mut run.editor, run.function))
    })
    .titled("SimplifyAffineStructures");
pub(crate) static RAISE: PassDefinition =
    PassDefinition::new("affine-raise-from-memref", "Turn memref loads and stores into affine ones", raise)
        .titled("RaiseMemrefDialect");
pub(crate) static PRINT_DEPENDENCES: PassDefinition =
    PassDefinition::new("affine-print-dependences", "Show the dependences between accesses as remarks", |options| {
        on_functions(options, print_dependences)
    });

fn tile(options: &mut PassOptions) -> Created {
    let size = count(options, "tile-size", 0)?.filter(|&size| size > 0);
    let sizes = counts(options, "tile-sizes", 1)?;
    let cache_bytes = count(options, "cache-size", 0)?.unwrap_or(DEFAULT_CACHE_KIB).saturating_mul(1024);
    let separates = options.flag("separate")?.unwrap_or(false);
    on_functions(options, move |run| {
        for outermost in run.top_loops()? {
            let loops: Vec<_> = perfect_loops(run.editor.op(outermost)?.try_cast()?).collect();
            let sizes = match size {
                Some(size) => vec![size; loops.len()],
                None if sizes.is_empty() => transform::tile_sizes_for_cache(&loops, cache_bytes),
                None => (0..loops.len()).map(|at| sizes.get(at).copied().unwrap_or(DEFAULT_SIZE)).collect(),
            };
            let band = transform::perfect_nest(loops[0]);
            if run.attempt(outermost, "tiled", |editor| transform::tile(editor, &band, &sizes))? && separates {
                run.attempt(outermost, "separated", |editor| transform::separate_full_tiles(editor, &band))?;
            }
        }
        Ok(())
    })
}

fn interchange(options: &mut PassOptions) -> Created {
    let order: Vec<_> = counts(options, "permutation", 0)?.into_iter().map(|position| position as usize).collect();
    if !is_permutation(&order) {
        return Err(Diagnostic::error("the option 'permutation' must have each number from 0 up once, as 0,2,1 does"));
    }
    on_functions(options, move |run| {
        let starts_band = |op: OpRef<'_>| {
            op.parent_op().is_none_or(|parent| !parent.is::<AffineForOp>() || only_op_in(parent) != Some(op))
        };
        for outermost in run.ops(|op| op.is::<AffineForOp>() && starts_band(op))? {
            let loops: Vec<_> = perfect_loops(run.editor.op(outermost)?.try_cast()?).collect();
            let order = if order.is_empty() { transform::order_for_locality(&loops) } else { order.clone() };
            if let Some(band) = transform::perfect_nest(loops[0]).get(..order.len()).filter(|_| !order.is_sorted()) {
                run.attempt(outermost, "interchanged", |editor| transform::interchange(editor, band, &order))?;
            }
        }
        Ok(())
    })
}

fn unroll(options: &mut PassOptions) -> Created {
    let factor = match options.number("unroll-factor")? {
        None => Some(DEFAULT_FACTOR),
        Some(-1) => None,
        Some(factor @ 1..) => Some(factor.unsigned_abs()),
        Some(_) => return Err(Diagnostic::error("the option 'unroll-factor' must be positive, or -1 for all turns")),
    };
    let threshold = count(options, "unroll-full-threshold", 0)?.filter(|_| factor.is_none());
    let repetitions = count(options, "unroll-num-reps", 0)?.unwrap_or(1);
    let is_limit = options.flag("unroll-up-to-factor")?.unwrap_or(false);
    let unrolls_rest = options.flag("cleanup-unroll")?.unwrap_or(false);
    let unroll_one = move |editor: &mut Editor<'_>, id| {
        let counted = regular_loop(editor, id)?;
        let leaves_rest = |factor: u64| {
            let is_short = constant_trip_count(counted).is_some_and(|trips| trips < factor);
            is_short || trip_counts(counted).is_some_and(|counts| !are_multiples(&counts, factor.cast_signed()))
        };
        match factor {
            Some(most) if is_limit => {
                let factor = constant_trip_count(counted).map_or(most, |trips| trips.clamp(1, most));
                transform::unroll(editor, id, factor)
            }
            Some(factor) if !(unrolls_rest && leaves_rest(factor)) => transform::unroll(editor, id, factor),
            _ => transform::unroll_fully(editor, id),
        }
    };
    on_functions(options, move |run| {
        if let Some(most) = threshold {
            let short =
                run.inner_first(|op| op.cast().and_then(constant_trip_count).is_some_and(|trips| trips <= most))?;
            return run.attempt_each(short, "unrolled", transform::unroll_fully);
        }
        let mut size = 0;
        for repetition in 0..repetitions {
            // Each repetition multiplies the size, or else has nothing left to do.
            if repetition > 0 && std::mem::replace(&mut size, run.editor.op(run.function)?.walk().count()) == size {
                break;
            }
            run.attempt_each(run.innermost_loops()?, "unrolled", unroll_one)?;
        }
        Ok(())
    })
}

fn jam(options: &mut PassOptions) -> Created {
    let factor = count(options, "unroll-jam-factor", 1)?.unwrap_or(DEFAULT_FACTOR);
    on_functions(options, move |run| {
        let first = run.editor.op(run.function)?.regions().flat_map(Region::ops).next();
        let first = first.filter(|op| op.is::<AffineForOp>()).map(OpRef::id);
        run.attempt_each(first, "unrolled and jammed", |editor, id| transform::unroll_and_jam(editor, id, factor))
    })
}

fn fuse(options: &mut PassOptions) -> Created {
    let mut fusion =
        FusionOptions { is_maximal: options.flag("maximal")?.unwrap_or(false), ..FusionOptions::default() };
    fusion.mode = match options.take("mode").as_deref() {
        None | Some("greedy") => FusionMode::Greedy,
        Some("producer") => FusionMode::Producer,
        Some("sibling") => FusionMode::Sibling,
        Some(_) => return Err(Diagnostic::error("the option 'mode' must be greedy, producer or sibling")),
    };
    if let Some(text) = options.take("compute-tolerance") {
        let share = text.parse().ok().filter(|&share: &f64| share >= 0.0);
        let wrong = || Diagnostic::error("the option 'compute-tolerance' must be a number that is not negative");
        fusion.compute_tolerance = share.ok_or_else(wrong)?;
    }
    // These place the buffers that MLIR's fusion makes. Ours makes none.
    count(options, "fast-mem-space", 0)?;
    count(options, "local-buf-threshold", 0)?;
    on_functions(options, move |run| {
        let remarks = run.has_remarks.then_some(&mut *run.diagnostics);
        fuse_reporting(&mut run.editor, run.function, &fusion, remarks)
    })
}

fn hoist(options: &mut PassOptions) -> Created {
    on_functions(options, |run| {
        let (loops, mut aliases) = (run.inner_first(|op| op.is::<AffineForOp>())?, Aliases::default());
        let mut remarks = run.has_remarks.then(Vec::new);
        run.attempt_each(loops, "hoisted from", |editor, id| {
            hoist_knowing(editor, id, &mut aliases, remarks.as_mut())
        })?;
        run.diagnostics.extend(remarks.unwrap_or_default());
        Ok(())
    })
}

fn normalize(options: &mut PassOptions) -> Created {
    let promotes = options.flag("promote-single-iter")?.unwrap_or(false);
    on_functions(options, move |run| {
        let loops = run.inner_first(|op| op.is::<AffineForOp>() || op.is::<AffineParallelOp>())?;
        run.attempt_each(loops, "normalized", |editor, id| match promotes {
            true => transform::promote_single_iteration(editor, id).or_else(|_| transform::normalize(editor, id)),
            false => transform::normalize(editor, id),
        })
    })
}

fn coalesce(options: &mut PassOptions) -> Created {
    on_functions(options, |run| {
        for id in run.ops(|op| op.is::<AffineForOp>() || op.is::<scf::ForOp>())? {
            let Ok(outermost) = run.editor.op(id) else { continue };
            let is_fixed = |inner: &OpRef<'_>| match inner.cast::<AffineForOp>() {
                Some(counted) => !bound_operands(counted).any(|value| is_defined_in(outermost, value)),
                None => !inner.operands().slice(..3).iter().any(|value| is_defined_in(outermost, value)),
            };
            let nest = std::iter::successors(Some(outermost), |&outer| only_op_in(outer));
            let band: Vec<_> =
                nest.take_while(|op| op.name() == outermost.name() && is_fixed(op)).map(OpRef::id).collect();
            if band.len() > 1 {
                run.attempt(id, "coalesced", |editor| transform::coalesce(editor, &band))?;
            }
        }
        Ok(())
    })
}

fn parallelize(options: &mut PassOptions) -> Created {
    let most = count(options, "max-nested", 0)?.unwrap_or(u64::MAX);
    let reorders = options.flag("parallel-reductions")?.unwrap_or(false);
    let reductions = if reorders { Reductions::Reorder } else { Reductions::Keep };
    on_functions(options, move |run| {
        let mut aliases = Aliases::default();
        run.attempt_each(run.ops(|op| op.is::<AffineForOp>())?, "parallelized", |editor, id| {
            let op = editor.op(id)?;
            let around = op.ancestors().take_while(|around| !around.has(Traits::AFFINE_SCOPE));
            let nested = around.filter(|around| around.is::<AffineParallelOp>()).count();
            require((nested as u64) < most, "enough loops around it are parallel")?;
            // The library would look at these too, but MLIR's pass leaves them.
            let has_prefetch = op.walk().any(|op| op.is::<AffinePrefetchOp>());
            let is_plain =
                !has_prefetch && MemoryAccess::all_in(op).iter().all(|access| AffineAccess::of(access.op).is_some());
            require(is_plain, "it has effects other than affine loads and stores")?;
            parallelize_knowing(editor, id, reductions, &mut aliases)
        })
    })
}

fn raise(options: &mut PassOptions) -> Created {
    on_functions(options, |run| {
        let (accesses, mut roles) =
            (run.ops(|op| op.is::<memref::LoadOp>() || op.is::<memref::StoreOp>())?, Roles::default());
        run.attempt_each(accesses, "raised", |editor, id| raise_knowing(editor, id, &mut roles))
    })
}

fn print_dependences(run: &mut Run<'_>) -> Result<()> {
    let function = run.editor.op(run.function)?;
    let touches = Aliases::default().touches(function);
    let rivals = Rivals::new(&touches);
    let mut pairs = touches.iter().flat_map(|&source| rivals.of(source).map(move |target| (source, target)));
    for (source, target) in pairs.by_ref().take(MOST_PRINTED_PAIRS) {
        let (from, to) = (source.access.op, target.access.op);
        for dependence in dependences_between(source, target) {
            let remark = from.emit_error(dependence).with_severity(Severity::Remark);
            run.diagnostics.push(remark.with_related(to.emit_error(format_args!("to this '{}'", to.name()))));
        }
    }
    if pairs.next().is_some() {
        let message = format_args!("only the first {MOST_PRINTED_PAIRS} pairs of accesses were compared");
        run.diagnostics.push(function.emit_error(message).with_severity(Severity::Warning));
    }
    Ok(())
}
