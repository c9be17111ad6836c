//! What the passes share: their options, finding loops, and reporting what was left alone.

use mlirs_core::definition::PassOptions;
use mlirs_core::{Diagnostic, Editor, Module, OpId, OpRef, Operation, Pass, Region, Result, Traits};

use crate::AffineForOp;
use crate::transform::{Attempt, Refusal};

pub(super) type Created = Result<Box<dyn Pass>>;

/// A pass at work on one function.
pub(super) struct Run<'a> {
    pub(super) editor: Editor<'a>,
    pub(super) function: OpId,
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
    pub(super) has_remarks: bool,
}

/// The pass that does `work` on each function. It takes the option `remarks`.
pub(super) fn on_functions(
    options: &mut PassOptions,
    work: impl Fn(&mut Run<'_>) -> Result<()> + Send + Sync + 'static,
) -> Created {
    Ok(Box::new(OnFunctions { work, has_remarks: options.flag("remarks")?.unwrap_or(false) }.local()))
}

struct OnFunctions<F> {
    work: F,
    has_remarks: bool,
}

impl<F: Fn(&mut Run<'_>) -> Result<()> + Send + Sync> Pass for OnFunctions<F> {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let (mut walk, mut functions) = (module.op(root)?.walk(), Vec::new());
        while let Some(op) = walk.next() {
            if op.has(Traits::FUNCTION) {
                functions.push(op.id());
                walk.skip_regions();
            }
        }
        functions.into_iter().try_for_each(|function| {
            (self.work)(&mut Run { editor: module.edit(), function, diagnostics, has_remarks: self.has_remarks })
        })
    }
}

impl Run<'_> {
    /// Tries a transformation of `op`, after which it is `done`, and says whether it was carried out.
    pub(super) fn attempt<T>(
        &mut self,
        op: OpId,
        done: &str,
        transform: impl FnOnce(&mut Editor<'_>) -> Attempt<T>,
    ) -> Result<bool> {
        match transform(&mut self.editor) {
            Ok(_) => Ok(true),
            Err(Refusal::Failed(error)) => Err(error),
            Err(refusal) => {
                if self.has_remarks {
                    self.diagnostics.push(refusal.remark(self.editor.op(op)?, done));
                }
                Ok(false)
            }
        }
    }

    pub(super) fn attempt_each<T>(
        &mut self,
        ops: impl IntoIterator<Item = OpId>,
        done: &str,
        mut transform: impl FnMut(&mut Editor<'_>, OpId) -> Attempt<T>,
    ) -> Result<()> {
        ops.into_iter().try_for_each(|op| self.attempt(op, done, |editor| transform(editor, op)).map(drop))
    }

    /// The ops that `chooses` accepts, each before those in it.
    pub(super) fn ops(&self, chooses: impl Fn(OpRef<'_>) -> bool) -> Result<Vec<OpId>> {
        Ok(self.editor.op(self.function)?.walk().filter(|&op| chooses(op)).map(OpRef::id).collect())
    }

    /// The ops that `chooses` accepts, each after those in it.
    pub(super) fn inner_first(&self, chooses: impl Fn(OpRef<'_>) -> bool) -> Result<Vec<OpId>> {
        Ok(self.editor.op(self.function)?.walk_post_order().filter(|&op| chooses(op)).map(OpRef::id).collect())
    }

    /// The `affine.for` ops that are directly in the function.
    pub(super) fn top_loops(&self) -> Result<Vec<OpId>> {
        let ops = self.editor.op(self.function)?.regions().flat_map(Region::ops);
        Ok(ops.filter(|op| op.is::<AffineForOp>()).map(OpRef::id).collect())
    }

    /// The `affine.for` ops that hold no other.
    pub(super) fn innermost_loops(&self) -> Result<Vec<OpId>> {
        self.ops(|op| op.is::<AffineForOp>() && !op.walk().skip(1).any(|inner| inner.is::<AffineForOp>()))
    }
}

pub(super) fn count(options: &mut PassOptions, name: &str, least: u64) -> Result<Option<u64>> {
    options.take(name).map(|text| parse_count(name, &text, least)).transpose()
}

pub(super) fn counts(options: &mut PassOptions, name: &str, least: u64) -> Result<Vec<u64>> {
    options.list(name).iter().map(|text| parse_count(name, text, least)).collect()
}

fn parse_count(name: &str, text: &str, least: u64) -> Result<u64> {
    let wrong =
        || Diagnostic::error(format_args!("the option '{name}' must be a number from {least} up, not '{text}'"));
    text.parse().ok().filter(|&count| count >= least).ok_or_else(wrong)
}
