//! The branch on an integer set, and the terminator of every affine region.

use mlirs_core::constraints::{ANY, IntegerSetAttr};
use mlirs_core::interfaces::{BranchPoint, RegionBranch};
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Verifier, ensure};

use crate::roles::verify_inputs;
use crate::simplify;
use crate::syntax::Rule;
use crate::syntax::maps::IF;
use crate::{AffineForOp, AffineParallelOp};

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// Runs its first region if its operands are a point of an integer set, and else its second.
        AffineIfOp "affine.if" .interfaces(&[&simplify::IF]);
    } {
        operands { set_operands[*]: ANY }
        results { results[*]: ANY }
        attributes { condition: IntegerSetAttr }
        regions { then_region "thenRegion": OneBlock, else_region "elseRegion": Any }
        .traits(&[Traits::NO_REGION_ARGUMENTS, Traits::RECURSIVE_EFFECTS, Traits::RECURSIVELY_SPECULATABLE])
        .interfaces(&[&RegionBranch::ONCE])
        .implicit_terminator(super::YIELD)
        .syntax(IF)
        .verifier(verify_if)
        .region_verifier(verify_missing_else)
    }

    {
        /// Ends the region of an affine loop or branch, and hands it values.
        AffineYieldOp "affine.yield";
    } {
        operands { values[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .syntax(Rule::yield_op.syntax())
        .checks(&[verify_yield])
    }
}

fn verify_if<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let condition = op.try_cast::<AffineIfOp>()?.condition();
    let fits = op.operands().len() == condition.num_inputs();
    ensure!(op, fits, "operand count and condition integer set dimension and symbol count must match");
    verify_inputs(op, op.operands(), condition.num_dims(), verifier)
}

/// The other edges end in an `affine.yield`, which checks itself.
fn verify_missing_else<'m>(op: OpRef<'m>, _: &mut Verifier<'m>) -> Result<()> {
    if op.regions().any(Region::is_empty) {
        BranchPoint::entry(op, op.operands().slice(..0)).verify_edge_to_results()?;
    }
    Ok(())
}

fn verify_yield(op: OpRef<'_>) -> Result<()> {
    let is_affine = |op: &OpRef<'_>| op.is::<AffineForOp>() || op.is::<AffineIfOp>() || op.is::<AffineParallelOp>();
    let parent = op.parent_op().filter(is_affine);
    let results = parent.ok_or_else(|| op.emit_op_error("only terminates affine.if/for/parallel regions"))?.results();
    let as_many = results.len() == op.operands().len();
    ensure!(op, as_many, "parent of yield must have same number of results as the yield operands");
    ensure!(op, results.types().eq(op.operands().types()), "types mismatch between yield op and its parent");
    Ok(())
}
