//! The pass that rewrites affine ops as `scf`, `arith`, `memref` and `vector` ops.
//!
//! A conversion keeps the old ops until its end. So a loop still sees the `affine.apply` that its bound comes from,
//! and can take in its map.

mod arithmetic;
mod control;
pub(crate) mod expand;
mod index;
mod memory;
pub(crate) mod reduction;

use mlirs_core::definition::OpDefinition;
use mlirs_core::rewrite::{Conversion, Converted};
use mlirs_core::{Editor, Op, OpId, Operation, Pass, PassDefinition, Result};

use crate::roles::Roles;
use crate::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineDmaStartOp, AffineDmaWaitOp, AffineForOp, AffineIfOp,
    AffineLinearizeIndexOp, AffineLoadOp, AffineMaxOp, AffineMinOp, AffineParallelOp, AffinePrefetchOp, AffineStoreOp,
    AffineVectorLoadOp, AffineVectorStoreOp,
};

/// `--lower-affine`. It first folds each op that is not of the dialects that it lowers to. An op that has no lowered
/// form, such as one that divides by zero, stays, with a warning.
pub static LOWER_AFFINE: PassDefinition =
    PassDefinition::new("lower-affine", "Rewrite affine ops as scf, arith, memref and vector ops", |_| {
        Ok(Box::new(conversion().local()))
    })
    .titled("LowerAffinePass");

const TARGETS: [&str; 4] = ["arith.", "memref.", "scf.", "vector."];

type Lower = fn(&mut Lowering<'_, '_>, OpId) -> Result<Converted>;

/// An `affine.yield` is lowered with the op around it.
static PATTERNS: &[(&[&OpDefinition], Lower)] = &[
    (&[AffineApplyOp::DEFINITION, AffineMinOp::DEFINITION, AffineMaxOp::DEFINITION], |to, op| to.map_op(op)),
    (&[AffineForOp::DEFINITION], |to, op| to.sequential_loop(op)),
    (&[AffineParallelOp::DEFINITION], |to, op| to.parallel_loop(op)),
    (&[AffineIfOp::DEFINITION], |to, op| to.conditional(op)),
    (&[AffineLinearizeIndexOp::DEFINITION], |to, op| to.linearize(op)),
    (&[AffineDelinearizeIndexOp::DEFINITION], |to, op| to.delinearize(op)),
    (&[AffineDmaStartOp::DEFINITION], |to, op| to.dma_start(op)),
    (&[AffineDmaWaitOp::DEFINITION], |to, op| to.dma_wait(op)),
    (&[AffineLoadOp::DEFINITION, AffineStoreOp::DEFINITION, AffinePrefetchOp::DEFINITION], |to, op| to.access(op)),
    (&[AffineVectorLoadOp::DEFINITION, AffineVectorStoreOp::DEFINITION], |to, op| to.access(op)),
];

struct Lowering<'c, 'm> {
    editor: &'c mut Editor<'m>,
    roles: &'c mut Roles,
}

fn conversion() -> Conversion {
    let mut conversion = Conversion::to(|op, _| TARGETS.iter().any(|prefix| op.name().starts_with(prefix)));
    for &(kinds, lower) in PATTERNS {
        for kind in kinds {
            conversion = conversion.on(kind, move |converter, op| {
                let (editor, roles) = converter.with_cache();
                lower(&mut Lowering { editor, roles }, op)
            });
        }
    }
    conversion
}
