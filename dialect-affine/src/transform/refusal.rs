//! Why a loop was left alone.

use std::fmt;

use mlirs_core::base::Severity;
use mlirs_core::{Diagnostic, OpId, OpRef, Operation};

use crate::analysis::order::Obstacle;
use crate::analysis::{DependenceKind, MemoryAccess, dependences};

/// What a transformation gives. If it is refused, the module is as it was.
pub type Attempt<T = ()> = Result<T, Refusal>;

/// Why a transformation changed nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Refusal {
    /// It might have let `target` touch an element before `source` does.
    Dependence {
        /// The op that comes first.
        source: OpId,
        /// The op that comes second.
        target: OpId,
        /// Which of them write.
        kind: DependenceKind,
    },
    /// The loops do not have the form that it needs.
    Unsuited(&'static str),
    /// An id is stale, or an edit failed.
    Failed(Diagnostic),
}

pub(super) const OVERFLOW: Refusal = Refusal::Unsuited("a bound or a step would not fit in 64 bits");

/// Refuses for `reason` unless `holds`.
pub(crate) fn require(holds: bool, reason: &'static str) -> Attempt {
    if holds { Ok(()) } else { Err(Refusal::Unsuited(reason)) }
}

impl Refusal {
    /// A remark at `op` that it is not `done`, such as "tiled", with notes at the accesses that stop it. Ask before the
    /// module is edited again.
    pub fn remark(&self, op: OpRef<'_>, done: &str) -> Diagnostic {
        let mut remark = op.emit_error(format_args!("not {done}: {self}")).with_severity(Severity::Remark);
        if let Self::Dependence { source, target, .. } = *self
            && let (Ok(source), Ok(target)) = (op.module().op(source), op.module().op(target))
        {
            remark = remark.with_related(source.emit_error(format_args!("from this '{}'", source.name())));
            remark = remark.with_related(target.emit_error(format_args!("to this '{}'", target.name())));
            let [sources, targets] = [source, target].map(own_accesses);
            let pairs = sources.iter().flat_map(|&first| targets.iter().map(move |&second| (first, second)));
            let mut found = pairs.map(|(first, second)| dependences(first, second));
            remark = found.find(|each| !each.is_empty()).into_iter().flatten().fold(remark, Diagnostic::with_note);
        }
        remark
    }
}

fn own_accesses(op: OpRef<'_>) -> Vec<MemoryAccess<'_>> {
    let mut accesses = Vec::new();
    MemoryAccess::list_own(op, &mut accesses);
    accesses
}

impl From<Obstacle> for Refusal {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Dependence { source, target, kind } => Self::Dependence { source, target, kind },
            Obstacle::TooManyPairs => Self::Unsuited("it has too many accesses to compare"),
        }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dependence { kind: DependenceKind::Flow, .. } => out.write_str("it may reverse a flow dependence"),
            Self::Dependence { kind, .. } => write!(out, "it may reverse an {kind} dependence"),
            Self::Unsuited(reason) => out.write_str(reason),
            Self::Failed(error) => out.write_str(error.message()),
        }
    }
}

impl std::error::Error for Refusal {}
