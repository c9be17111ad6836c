//! Expanding and collapsing.

use mlirs_core::rewrite::{Canonical, Draft, Folding, Rewrite, when};
use mlirs_core::{DYNAMIC, Op, OpRef, Operation};

use super::{recast, uncast};
use crate::memref::{CastOp, CollapseShapeOp, ExpandShapeOp};
use crate::shared::shaped::indices::{fix_constants, numbers};
use crate::shared::shaped::regrouping::{Reshapes, lengths, output_shape, runs};
use crate::shared::shaped::shape_of;

static RESHAPES: Reshapes =
    Reshapes { expand: ExpandShapeOp::DEFINITION, collapse: CollapseShapeOp::DEFINITION, cast: CastOp::DEFINITION };

pub(crate) fn regroup(op: OpRef<'_>) -> Option<Folding> {
    RESHAPES.fold(op)
}

pub(crate) static EXPAND: Canonical =
    Canonical(&[|op| RESHAPES.join_alike(op), |op| RESHAPES.join_expansion(op), expand_uncast]);
pub(crate) static COLLAPSE: Canonical = Canonical(&[
    |op| RESHAPES.join_alike(op),
    |op| RESHAPES.join_collapse(op),
    |op| recast(Draft::copy(op).group(0, uncast(op.operand(0))?)),
]);

fn expand_uncast(op: OpRef<'_>) -> Option<Rewrite> {
    let (source, lengths, mut sizes) = (uncast(op.operand(0))?, lengths(op)?, output_shape(op)?);
    fix_constants(&mut sizes, 0);
    let are_open: Vec<_> = runs(&numbers(&sizes), &lengths).map(|run| run.contains(&DYNAMIC)).collect();
    when(shape_of(source.ty()).iter().map(|&size| size == DYNAMIC).eq(are_open))?;
    recast(RESHAPES.expanded(source, &lengths, &sizes))
}
