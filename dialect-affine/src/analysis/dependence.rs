//! The dependences between two accesses.

use std::fmt;

use mlirs_core::interfaces::RegionBranch;
use mlirs_core::{OpRef, Operation, Region, Value};

use super::conflict::{is_renewed_by, meetings};
use super::linear::Linear;
use super::memory::{Aliases, Touch};
use super::model::{Model, Side, regions_around};
use super::{Interval, MemoryAccess};
use crate::AffineIfOp;

/// Within more common loops than this, two accesses to one memory may always depend.
const MOST_LOOPS: usize = 32;

/// Executions of one access that touch an element before executions of another do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dependence {
    /// Which of the two write.
    pub kind: DependenceKind,
    /// The loop that carries it, counting from 0 for the outermost: the two are in different turns of that one, and in
    /// the same turn of those around it. `None` if no loop is known to lie between them.
    pub carrier: Option<usize>,
    /// For each loop around both, outermost first, how much greater its induction variable is at the later access.
    pub distances: Vec<Interval>,
    /// Whether it does occur, for some values of the symbols. If not, it only could not be ruled out.
    pub is_exact: bool,
}

/// What the earlier and the later access do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DependenceKind {
    /// A write, then a read.
    Flow,
    /// A read, then a write.
    Anti,
    /// Two writes.
    Output,
}

/// The sign of a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// `<`: the later access is in a later turn.
    Forward,
    /// `<=`
    ForwardOrSame,
    /// `=`
    Same,
    /// `>=`
    BackwardOrSame,
    /// `>`: the later access is in an earlier turn.
    Backward,
    /// `*`
    Any,
}

/// The ways in which `target` may touch an element after `source` has, if either writes it: at most one for each loop
/// around both, outermost first, and one within a turn. Both must be in one function.
///
/// Each counter of a loop of any dialect is a loop here. Those of a parallel loop are taken to run in order.
pub fn dependences<'m>(source: MemoryAccess<'m>, target: MemoryAccess<'m>) -> Vec<Dependence> {
    let mut aliases = Aliases::default();
    dependences_between(aliases.touch(source), aliases.touch(target))
}

pub(crate) fn dependences_between<'m>(source: Touch<'m>, target: Touch<'m>) -> Vec<Dependence> {
    let Some(kind) = DependenceKind::between(source.access, target.access) else { return Vec::new() };
    if !source.memory.may_overlap(target.memory) {
        return Vec::new();
    }
    let paths = [source, target].map(|touch| path_to(touch.access.op));
    let common = paths[0].iter().zip(&paths[1]).take_while(|(first, second)| first == second).count();
    let common = common.min(paths[0].len() - 1).min(paths[1].len() - 1);
    let levels: Vec<_> = paths[0][..common].iter().flat_map(|&op| levels_of(op)).collect();
    let (earlier, later) = (paths[0][common], paths[1][common]);
    // Branches may lead back to any block but the first.
    let may_be_rerun = |op: &OpRef<'_>| op.parent_block().is_some_and(|block| !block.is_entry());
    let is_unordered = earlier.parent_block() != later.parent_block();
    let are_exclusive = is_unordered && earlier.parent_op().is_some_and(|parent| parent.is::<AffineIfOp>());
    if levels.len() > MOST_LOOPS || paths[0][..=common].iter().any(may_be_rerun) || (is_unordered && !are_exclusive) {
        let distances = vec![Interval::ALL; levels.len()];
        return vec![Dependence { kind, carrier: None, distances, is_exact: false }];
    }

    let mut found = Vec::new();
    let mut record = |model: Model<'m>, carrier: Option<usize>, differences: &[Linear]| {
        let is_empty = model.system.is_empty();
        if is_empty != Some(true) {
            let mut distances = vec![Interval::ZERO; levels.len() - differences.len()];
            let range = |sum| if is_empty.is_some() { model.system.range_of(sum) } else { Interval::ALL };
            distances.extend(differences.iter().map(range));
            found.push(Dependence { kind, carrier, distances, is_exact: model.is_exact && is_empty.is_some() });
        }
    };
    for (carrier, &(owner, _)) in levels.iter().enumerate().filter(|(_, it)| !is_renewed_by(it.0, source, target)) {
        let mut model = meetings(owner.parent_block(), source, target);
        let first = levels.iter().position(|level| level.0 == owner).unwrap_or(carrier);
        let differences: Vec<_> = levels[first..].iter().map(|level| difference(&mut model, level.1)).collect();
        let (outer, inner) = differences.split_at(carrier - first);
        model.system.require_all(outer.iter().map(|sum| sum.equals(0)).chain([inner[0].at_least(1)]));
        record(model, Some(carrier), inner);
    }
    if earlier.is_before(later) {
        record(meetings(earlier.parent_block(), source, target), None, &[]);
    }
    found
}

impl Dependence {
    /// The sign of each distance.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        let signs = |distance: &Interval| (distance.min.map_or(-1, i64::signum), distance.max.map_or(1, i64::signum));
        self.distances.iter().map(signs).map(|signs| match signs {
            (1, _) => Direction::Forward,
            (_, -1) => Direction::Backward,
            (0, 0) => Direction::Same,
            (0, _) => Direction::ForwardOrSame,
            (_, 0) => Direction::BackwardOrSame,
            _ => Direction::Any,
        })
    }
}

impl DependenceKind {
    pub(crate) fn between(source: MemoryAccess<'_>, target: MemoryAccess<'_>) -> Option<Self> {
        match (source.writes, target.writes) {
            (true, _) if target.reads => Some(Self::Flow),
            (true, _) => Some(Self::Output),
            (false, writes) => writes.then_some(Self::Anti),
        }
    }
}

impl fmt::Display for Dependence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{} dependence", if self.is_exact { "" } else { "possible " }, self.kind)?;
        if let Some(carrier) = self.carrier {
            write!(out, " carried by loop {carrier}")?;
        }
        if !self.distances.is_empty() {
            let distances: Vec<_> = self.distances.iter().map(Interval::to_string).collect();
            let directions: Vec<_> = self.directions().map(|direction| direction.to_string()).collect();
            write!(out, " with distance ({}) and direction ({})", distances.join(", "), directions.join(", "))?;
        }
        Ok(())
    }
}

impl fmt::Display for DependenceKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Flow => "flow",
            Self::Anti => "anti",
            Self::Output => "output",
        })
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Forward => "<",
            Self::ForwardOrSame => "<=",
            Self::Same => "=",
            Self::BackwardOrSame => ">=",
            Self::Backward => ">",
            Self::Any => "*",
        })
    }
}

/// The ops from the top of its function down to `op`.
fn path_to(op: OpRef<'_>) -> Vec<OpRef<'_>> {
    let mut path: Vec<_> = std::iter::once(op).chain(regions_around(op).map(Region::parent_op)).collect();
    path.reverse();
    path
}

/// The counters of `op`, each with the op. One that may repeat its regions without counting has one without a variable.
fn levels_of(op: OpRef<'_>) -> Vec<(OpRef<'_>, Option<Value<'_>>)> {
    match op.as_loop() {
        Some(around) if !around.counters.is_empty() => {
            around.counters.iter().map(|counter| (op, Some(counter.variable))).collect()
        }
        None if op.interface::<RegionBranch>().is_some() => Vec::new(),
        _ => vec![(op, None)],
    }
}

fn difference<'m>(model: &mut Model<'m>, variable: Option<Value<'m>>) -> Linear {
    match variable {
        Some(variable) => model.value(Side::Target, variable) - model.value(Side::Source, variable),
        None => model.anything(),
    }
}
