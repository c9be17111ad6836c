//! The pass that rewrites affine ops as `scf`, `arith`, `memref` and `vector` ops.
//!
//! Ops are lowered outermost first, and the old ones stay until the end. So a loop still sees the `affine.apply` that
//! its bound comes from, and can take in its map.

mod arithmetic;
mod compose;
mod control;
mod index;
mod memory;
mod reduction;
mod substitute;

use hashbrown::HashMap;
use mlirs_core::rewrite::{Folded, Folding};
use mlirs_core::{
    Diagnostic, Editor, InsertionPoint, Module, OpId, OpRef, Operation, Pass, PassDefinition, Result, Severity, ValueId,
};

use crate::roles::Roles;
use crate::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineDmaStartOp, AffineDmaWaitOp, AffineForOp, AffineIfOp,
    AffineLinearizeIndexOp, AffineMaxOp, AffineMinOp, AffineParallelOp, AffineYieldOp,
};

/// `--lower-affine`. It first folds each op that is not of the dialects that it lowers to. An op that has no lowered
/// form, such as one that divides by zero, stays, with a warning.
pub static LOWER_AFFINE: PassDefinition =
    PassDefinition::new("lower-affine", "Rewrite affine ops as scf, arith, memref and vector ops", |_| {
        Ok(Box::new(LowerAffine))
    })
    .titled("LowerAffinePass");

const TARGETS: [&str; 4] = ["arith", "memref", "scf", "vector"];

struct LowerAffine;

/// What became of an op.
enum Outcome {
    /// These values take the place of its results.
    Replaced(Vec<ValueId>),
    /// It has no lowered form, for this reason.
    Refused(&'static str),
    Kept,
}

struct Lowering<'m> {
    editor: Editor<'m>,
    roles: Roles,
}

impl Pass for LowerAffine {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let ops: Vec<OpId> = module.op(root)?.walk().skip(1).filter(|&op| may_change(op)).map(OpRef::id).collect();
        let mut lowering = Lowering { editor: module.edit(), roles: Roles::default() };
        let mut replaced = Vec::new();
        for op in ops {
            match lowering.lower(op)? {
                Outcome::Replaced(values) => replaced.push((op, values)),
                Outcome::Refused(reason) => {
                    let warning = lowering.editor.op(op)?.emit_op_error(format_args!("is not lowered: {reason}"));
                    diagnostics.push(warning.with_severity(Severity::Warning));
                }
                Outcome::Kept => {}
            }
        }
        replace_all(&mut lowering.editor, replaced)
    }
}

impl Lowering<'_> {
    fn lower(&mut self, id: OpId) -> Result<Outcome> {
        self.editor.at(InsertionPoint::Before(id)).locate_like(id)?;
        if let Some(values) = self.fold(id)? {
            return Ok(Outcome::Replaced(values));
        }
        match self.editor.op(id)? {
            op if op.definition().dialect_name() != crate::DIALECT.name() => Ok(Outcome::Kept),
            op if op.is::<AffineApplyOp>() || op.is::<AffineMinOp>() || op.is::<AffineMaxOp>() => self.map_op(id),
            op if op.is::<AffineForOp>() => self.sequential_loop(id),
            op if op.is::<AffineParallelOp>() => self.parallel_loop(id),
            op if op.is::<AffineIfOp>() => self.conditional(id),
            op if op.is::<AffineLinearizeIndexOp>() => self.linearize(id),
            op if op.is::<AffineDelinearizeIndexOp>() => self.delinearize(id),
            op if op.is::<AffineDmaStartOp>() => self.dma_start(id),
            op if op.is::<AffineDmaWaitOp>() => self.dma_wait(id),
            _ => self.access(id),
        }
    }

    /// The values that the op folds to, if its constants can be made in the target dialects.
    fn fold(&mut self, id: OpId) -> Result<Option<Vec<ValueId>>> {
        let op = self.editor.op(id)?;
        let Some(Folding::Results(folded)) = op.fold() else { return Ok(None) };
        let dialect = self.editor.context().dialect(op.definition().dialect_name());
        let plan = |(folded, ty)| match folded {
            Folded::Value(value) => Some(Ok(value)),
            Folded::Constant(value) => dialect?
                .materialize_constant(&value, ty)
                .filter(|constant| TARGETS.contains(&constant.definition().dialect_name()))
                .map(Err),
        };
        let plans: Option<Vec<_>> = folded.into_iter().zip(op.results().types()).map(plan).collect();
        let make = |plan: Result<_, _>| plan.or_else(|constant| self.editor.build_value(constant));
        plans.map(|plans| plans.into_iter().map(make).collect()).transpose()
    }
}

/// An `affine.yield` is lowered with the op around it.
fn may_change(op: OpRef<'_>) -> bool {
    let definition = op.definition();
    !TARGETS.contains(&definition.dialect_name()) && !definition.is_constant() && !op.is::<AffineYieldOp>()
}

/// A replacement may itself be the result of a replaced op.
fn replace_all(editor: &mut Editor<'_>, replaced: Vec<(OpId, Vec<ValueId>)>) -> Result<()> {
    let (mut successors, mut unused) = (HashMap::new(), Vec::new());
    for (op, values) in replaced {
        let mut is_unused = true;
        for (old, mut new) in editor.op(op)?.results().ids().into_iter().zip(values) {
            while let Some(&later) = successors.get(&new) {
                new = later;
            }
            // Where dominance is not checked, an op may fold to its own result.
            if new == old {
                is_unused = false;
            } else {
                editor.replace_uses(old, new)?;
                successors.insert(old, new);
            }
        }
        unused.extend(is_unused.then_some(op));
    }
    unused.into_iter().rev().try_for_each(|op| editor.erase(op))
}
