//! The driver that lowers each op once, outermost first.

use super::TypeConverter;
use super::converter::{Converter, Progress};
use super::fold::Fold;
use super::patterns::Table;
use super::types::signature;
use crate::base::{Diagnostic, Result, Severity};
use crate::definition::{OpDefinition, Pass};
use crate::edit::{Change, Editor, InsertionPoint};
use crate::ir::{Module, OpId, OpRef, Operation, ValueId};

/// How often an op may be lowered to ops that need lowering in turn.
const MOST_STEPS: usize = 32;

type Lower = dyn Fn(&mut Converter<'_, '_>, OpId) -> Result<Converted> + Send + Sync;
type IsLegal = dyn Fn(OpRef<'_>, &TypeConverter) -> bool + Send + Sync;

/// Lowers the ops that are not legal: folds each, or else applies the first pattern that fits, and then does the same
/// with the ops that this made.
///
/// A replaced op stays, with its users, until all are done. So a pattern sees its op's operands as they were written.
pub struct Conversion {
    is_legal: Box<IsLegal>,
    types: TypeConverter,
    patterns: Table<Box<Lower>>,
    is_complete: bool,
    folds: bool,
}

/// What a pattern of a [`Conversion`] made of its op. For the last two, whatever it did is undone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Converted {
    /// These values take the place of its results. They may have other types.
    Replaced(Vec<ValueId>),
    /// It was changed, and stays.
    InPlace,
    /// The pattern is not for this op.
    Declined,
    /// It has no lowered form, for this reason.
    Refused(&'static str),
}

impl Conversion {
    /// A conversion after which all ops should pass `is_legal`, which is also shown the [`types`](Self::types).
    pub fn to(is_legal: impl Fn(OpRef<'_>, &TypeConverter) -> bool + Send + Sync + 'static) -> Self {
        Self {
            is_legal: Box::new(is_legal),
            types: TypeConverter::default(),
            patterns: Table::new(),
            is_complete: false,
            folds: true,
        }
    }

    /// Sets the types that change.
    #[must_use]
    pub fn types(self, types: TypeConverter) -> Self {
        Self { types, ..self }
    }

    /// Adds a pattern for one kind of op. Those of an op are tried in the order in which they were added.
    #[must_use]
    pub fn on(
        mut self,
        op: &'static OpDefinition,
        pattern: impl Fn(&mut Converter<'_, '_>, OpId) -> Result<Converted> + Send + Sync + 'static,
    ) -> Self {
        self.patterns.add(Some(op), Box::new(pattern));
        self
    }

    /// Adds a pattern for every op, which is tried after the op's own.
    #[must_use]
    pub fn on_any(
        mut self,
        pattern: impl Fn(&mut Converter<'_, '_>, OpId) -> Result<Converted> + Send + Sync + 'static,
    ) -> Self {
        self.patterns.add(None, Box::new(pattern));
        self
    }

    /// Makes an op that stays illegal an error. Otherwise it just stays, with a warning if a pattern refused it.
    #[must_use]
    pub fn complete(self) -> Self {
        Self { is_complete: true, ..self }
    }

    /// Gives each op to the patterns without trying to fold it first.
    #[must_use]
    pub fn without_folding(self) -> Self {
        Self { folds: false, ..self }
    }

    /// Converts what is inside `root`, and `root` itself if it has a signature to change. After an error, the IR is as
    /// it was.
    pub fn run(&self, editor: &mut Editor<'_>, root: OpId, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let top = editor.op(root)?;
        let ops = top.walk().skip(usize::from(signature(top).is_none())).filter(|&op| !self.is_legal(op));
        let mut pending: Vec<(OpId, usize)> = ops.map(|op| (op.id(), 0)).collect();
        pending.reverse();
        editor.transaction(|editor| {
            let mut progress = Progress::default();
            while let Some((id, steps)) = pending.pop() {
                // It may have gone with, or been changed by, the pattern of another op.
                let Some(op) = editor.op(id).ok().filter(|&op| !progress.ignores(id) && !self.is_legal(op)) else {
                    continue;
                };
                if steps > MOST_STEPS {
                    return Err(failure(op).with_note("its patterns keep making ops that are not legal"));
                }
                let first_new = pending.len();
                let queue = |module: &Module, change| match change {
                    Change::Inserted(new) if module.op(new).is_ok_and(|new| !self.is_legal(new)) => {
                        pending.push((new, steps + 1))
                    }
                    _ => {}
                };
                let outcome = editor.listen(queue, |editor| self.lower(editor, id, &mut progress))?;
                pending[first_new..].reverse();
                match outcome {
                    Converted::Replaced(values) => progress.record(editor.op(id)?, values)?,
                    outcome => self.judge(editor.op(id)?, &outcome, warnings)?,
                }
            }
            progress.finish(editor, &self.types)
        })
    }

    fn is_legal(&self, op: OpRef<'_>) -> bool {
        (self.is_legal)(op, &self.types)
    }

    fn lower(&self, editor: &mut Editor<'_>, id: OpId, progress: &mut Progress) -> Result<Converted> {
        let fold = if self.folds { editor.try_fold(id, |constant| self.is_legal(constant))? } else { Fold::Nothing };
        match fold {
            Fold::Values(values) => return Ok(Converted::Replaced(values)),
            Fold::InPlace if self.is_legal(editor.op(id)?) => return Ok(Converted::InPlace),
            Fold::InPlace | Fold::Nothing => {}
        }
        let (mut outcome, applies) =
            (Converted::Declined, |outcome: &_| matches!(outcome, Converted::Replaced(_) | Converted::InPlace));
        for pattern in self.patterns.of(editor.op(id)?.definition()) {
            editor.at(InsertionPoint::Before(id)).locate_like(id)?;
            match editor
                .attempt(|editor| pattern(&mut Converter { editor, types: &self.types, progress }, id), applies)?
            {
                Converted::Declined => {}
                refused @ Converted::Refused(_) => outcome = refused,
                applied => return Ok(applied),
            }
        }
        Ok(outcome)
    }

    /// Reports an op that stays, if it is not legal.
    fn judge(&self, op: OpRef<'_>, outcome: &Converted, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        match *outcome {
            Converted::Refused(reason) if self.is_complete => return Err(failure(op).with_note(reason)),
            Converted::Refused(reason) => {
                warnings
                    .push(op.emit_op_error(format_args!("is not lowered: {reason}")).with_severity(Severity::Warning));
            }
            _ if self.is_complete && !self.is_legal(op) => return Err(failure(op)),
            _ => {}
        }
        Ok(())
    }
}

impl Pass for Conversion {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        self.run(&mut module.edit(), root, diagnostics)
    }
}

fn failure(op: OpRef<'_>) -> Diagnostic {
    op.emit_error(format_args!("failed to legalize operation '{}'", op.name()))
}
