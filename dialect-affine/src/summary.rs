//! The dialect's part of a summary: each nest of loops, how often they run, and which are parallel.

use mlirs_core::overview::{Fact, Record, Summarize};
use mlirs_core::{OpRef, Operation};

use crate::analysis::{constant_trip_count, is_parallel};
use crate::{AffineForOp, AffineParallelOp};

pub(crate) static SUMMARY: Summarize = Summarize(|root| {
    let nests: Vec<_> = root.walk().filter(|&op| is_loop(op) && depth(op) == 0).map(of_nest).collect();
    (!nests.is_empty()).then(|| Record::new().with("nests", nests))
});

fn of_nest(outermost: OpRef<'_>) -> Record {
    let loops: Fact = outermost.walk().filter(|&op| is_loop(op)).map(of_loop).collect();
    Record::new().with("function", outermost.ancestors().find_map(Operation::symbol_name)).with("loops", loops)
}

fn of_loop(op: OpRef<'_>) -> Record {
    let counted = op.cast::<AffineForOp>();
    Record::new()
        .with("op", op.name())
        .with("depth", depth(op))
        .with("trip_count", counted.and_then(constant_trip_count))
        .with("parallel", counted.is_none_or(is_parallel))
}

fn is_loop(op: OpRef<'_>) -> bool {
    op.is::<AffineForOp>() || op.is::<AffineParallelOp>()
}

fn depth(op: OpRef<'_>) -> usize {
    std::iter::successors(op.parent_op(), |outer| outer.parent_op()).filter(|&outer| is_loop(outer)).count()
}
