//! Guessing, from their subscripts, which turn of the producer belongs to which of the consumer.

use std::cmp::Reverse;

use mlirs_core::affine::{AffineBinaryOp, AffineExpr, AffineExprKind};
use mlirs_core::{OpRef, Operation, ValueId};

use super::plan::{Plan, Range};
use crate::analysis::conflict::Rivals;
use crate::analysis::memory::Touch;
use crate::ops::memory::casts_before;
use crate::simplify::composing;
use crate::transform::loops::{perfect_loops, regular_loop};
use crate::{AffineAccess, AffineForOp};

/// The pairs of accesses whose subscripts are matched.
const MOST_PAIRS: usize = 8;
/// The loops of a nest that can be shared.
const DEEPEST: usize = 16;

/// For each loop of the producer's perfect nest, its counter in terms of those of a chain of the consumer's loops.
type Counters = Vec<Option<AffineExpr>>;

/// The ways to fuse, those that save the most loops first. They need not keep the dependences.
pub(super) fn plans<'m>(
    producer: AffineForOp<'m>,
    consumer: AffineForOp<'m>,
    [sources, targets]: &[Vec<Touch<'m>>; 2],
) -> Vec<Plan<'m>> {
    let is_regular = |counted: &AffineForOp<'m>| regular_loop(counted.module(), counted.as_op().id()).is_ok();
    let band = perfect_loops(producer).take_while(|counted| is_regular(counted) && counted.results().is_empty());
    let band: Vec<_> = band.take(DEEPEST).collect();
    let chain: Vec<_> = perfect_loops(consumer).take_while(is_regular).take(DEEPEST).collect();
    let in_order = (0..band.len()).map(|at| (at < chain.len()).then(|| AffineExpr::dim(at as u32))).collect();
    let mut guesses = vec![(ids(&chain), chain, in_order)];

    // Pairs with a store come first, since they carry the dependences.
    let rivals = Rivals::new(targets);
    let stores = sources.iter().filter(|source| source.access.writes);
    let loads = sources.iter().filter(|source| !source.access.writes);
    let as_store = |mut touch: Touch<'m>| {
        touch.access.writes = true;
        touch
    };
    let pairs = stores.chain(loads).flat_map(|&source| rivals.of(as_store(source)).map(move |target| (source, target)));
    let affine = pairs.filter_map(|(source, target)| {
        let (written, read) = (AffineAccess::of(source.access.op)?, AffineAccess::of(target.access.op)?);
        (casts_before(written.memref) == casts_before(read.memref)).then_some((written, read, target.access.op))
    });
    for (written, read, reader) in affine.take(MOST_PAIRS) {
        let chain: Vec<_> = loops_around(reader, consumer).take_while(is_regular).take(DEEPEST).collect();
        let (key, counters) = (ids(&chain), matched(&band, written, &chain, read));
        // What is read again and again can be made in the first period.
        let first_period = |it: &AffineExpr| it.as_binary(AffineBinaryOp::Mod).map_or(it, |(whole, _)| whole).clone();
        let unwrapped = counters.iter().map(|counter| counter.as_ref().map(first_period)).collect();
        for counters in [counters, unwrapped] {
            if !guesses.iter().any(|(other_key, _, other)| *other_key == key && *other == counters) {
                guesses.push((key.clone(), chain.clone(), counters));
            }
        }
    }

    let mut plans = Vec::new();
    for (_, chain, counters) in &guesses {
        plans.extend((1..=chain.len()).rev().filter_map(|depth| Plan::new(&band, &chain[..depth], counters)));
    }
    plans.sort_by_key(|plan| (Reverse(plan.saved_loops()), plan.is_guarded()));
    plans
}

fn ids(loops: &[AffineForOp<'_>]) -> Vec<ValueId> {
    loops.iter().filter_map(|counted| Some(counted.induction_variable()?.id())).collect()
}

/// The loops from `outermost` toward `op`, as far as each is directly in the one before it.
fn loops_around<'m>(op: OpRef<'m>, outermost: AffineForOp<'m>) -> impl Iterator<Item = AffineForOp<'m>> {
    let inner: Vec<_> = op.ancestors().take_while(|&around| around != outermost.as_op()).collect();
    std::iter::once(outermost).chain(inner.into_iter().rev().map_while(Operation::cast))
}

/// The counters of `band` at which `written` names the element that `read` does.
fn matched<'m>(
    band: &[AffineForOp<'m>],
    written: AffineAccess<'m>,
    chain: &[AffineForOp<'m>],
    read: AffineAccess<'m>,
) -> Counters {
    let (subscripts, wanted) = (over_counters(written, band), over_counters(read, chain));
    let mut counters = vec![None; band.len()];
    let mut is_linear = true;
    for (subscript, wanted) in subscripts.iter().zip(&wanted) {
        if let Some((subscript, wanted)) = subscript.as_ref().zip(wanted.as_ref()) {
            is_linear &= solve(subscript, wanted, band, &mut counters).is_some();
        }
    }
    // The quotient and the remainder of a reshape are linear once they are an offset again.
    let offset = |subscripts: &[Option<AffineExpr>]| {
        let mut digits = subscripts.iter().zip(written.memref.ty().shape()?).enumerate();
        digits.try_fold(AffineExpr::constant(0), |sum, (axis, (subscript, &size))| {
            (axis == 0 || size > 0).then_some(sum * size.max(1) + subscript.as_ref()?)
        })
    };
    if let Some((subscript, wanted)) = offset(&subscripts).zip(offset(&wanted)).filter(|_| !is_linear) {
        solve(&subscript, &wanted, band, &mut counters);
    }
    counters
}

/// The subscripts of `access` with a dimension for each of `loops`. One that depends on anything else is `None`.
fn over_counters(access: AffineAccess<'_>, loops: &[AffineForOp<'_>]) -> Vec<Option<AffineExpr>> {
    let (mut applied, counters) = (access.subscripts(), ids(loops));
    if !applied.operands.iter().all(|operand| counters.contains(operand)) {
        applied = composing(access.memref.module(), |composer| composer.composed(&applied));
    }
    let renumbered = |subscript: &AffineExpr| {
        let mut is_known = true;
        let new = subscript.replace_with(&mut |leaf| {
            let operand = applied.operand(leaf)?;
            let position = counters.iter().position(|&counter| counter == operand);
            is_known &= position.is_some();
            Some(AffineExpr::dim(position? as u32))
        });
        is_known.then_some(new)
    };
    applied.map.results().iter().map(renumbered).collect()
}

/// Reads the counters in `subscript` as the digits of `wanted`. `None` if it is not linear in them.
fn solve(subscript: &AffineExpr, wanted: &AffineExpr, band: &[AffineForOp<'_>], counters: &mut Counters) -> Option<()> {
    let (terms, constant) = subscript.linear_terms()?;
    let position = |term: &AffineExpr| if let AffineExprKind::Dim(at) = term.kind() { Some(at as usize) } else { None };
    let mut digits = terms.iter().map(|(term, weight)| Some((position(term)?, *weight))).collect::<Option<Vec<_>>>()?;
    let mut rest = wanted - constant;
    if let [(only, weight @ (1 | -1))] = digits[..] {
        counters[only].get_or_insert((rest * weight).simplified());
        return Some(());
    }
    digits.sort_by_key(|&(_, weight)| Reverse(weight));
    let first = |position: usize| Some(Range::of(band[position])?.first);
    for &(position, weight) in &digits {
        rest = rest - first(position)?.checked_mul(weight).filter(|_| weight > 0)?;
    }
    rest = rest.simplified();
    for (position, weight) in digits {
        counters[position].get_or_insert(rest.floor_div(weight) + first(position)?);
        rest = rest.modulo(weight);
    }
    Some(())
}
