//! Reading and writing vectors, perhaps in part out of bounds.

use mlirs_core::affine::{AffineExprKind, AffineMap};
use mlirs_core::data::NamedAttribute;
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Canonical, Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Value};

use crate::arith::simplify::is;
use crate::memref::without_casts;
use crate::shared::shaped::{constant_integer, shape_of};
use crate::tensor::simplify::{uncast, update_uncast};
use crate::vector::{ConstantMaskOp, TransferReadOp, TransferWriteOp};

/// Each of a long chain of writes would otherwise look at all before it.
const LONGEST_HISTORY: usize = 64;

/// What a read and a write have in common.
#[derive(Clone, Copy)]
struct Transfer<'m> {
    op: OpRef<'m>,
    vector: Value<'m>,
    base: Value<'m>,
    indices: ValueRange<'m>,
    mask: Option<Value<'m>>,
    map: &'m AffineMap,
}

impl<'m> Transfer<'m> {
    fn of(op: impl Operation<'m>) -> Option<Self> {
        let (vector, base, indices, mask) = match op.cast::<TransferReadOp>() {
            Some(read) => (read.result(), read.base(), read.indices(), read.mask()),
            None => op
                .cast::<TransferWriteOp>()
                .map(|write| (write.value(), write.base(), write.indices(), write.mask()))?,
        };
        Some(Self {
            op: op.as_op(),
            vector,
            base,
            indices,
            mask,
            map: op.attribute("permutation_map")?.as_affine_map()?,
        })
    }

    /// The write that made its tensor.
    fn earlier(self) -> Option<Self> {
        Self::of(self.base.defined_by::<TransferWriteOp>()?)
    }

    fn in_bounds(self) -> impl Iterator<Item = bool> {
        self.op
            .attribute("in_bounds")
            .and_then(Attribute::as_array)
            .into_iter()
            .flatten()
            .map(|each| each.as_bool() == Some(true))
    }

    /// Whether it moves every element of its vector.
    fn is_whole(self) -> bool {
        self.mask.is_none() && self.in_bounds().all(|is_inside| is_inside)
    }

    fn has_place_of(self, other: Self) -> bool {
        self.indices.iter().eq(other.indices) && self.vector.ty() == other.vector.ty() && self.map == other.map
    }

    /// How many elements it spans along an axis of its base.
    fn extent(self, axis: usize) -> Option<i64> {
        when(!self.vector.ty().as_vector()?.is_scalable())?;
        let along =
            self.map.results().iter().position(|result| *result == mlirs_core::affine::AffineExpr::dim(axis as u32));
        Some(along.map_or(1, |at| shape_of(self.vector.ty())[at]))
    }

    fn is_apart_from(self, other: Self) -> bool {
        let is_apart = |axis| {
            let (own, start) = (
                i128::from(constant_integer(self.indices.at(axis))?),
                i128::from(constant_integer(other.indices.at(axis))?),
            );
            Some(own + i128::from(self.extent(axis)?) <= start || start + i128::from(other.extent(axis)?) <= own)
        };
        self.vector.ty() == other.vector.ty() && (0..self.indices.len()).any(|axis| is_apart(axis) == Some(true))
    }

    /// The writes before it, as long as it is known not to touch them, and the first that it may.
    fn history(self) -> impl Iterator<Item = Self> {
        let is_passed = move |write: &Self| write.is_apart_from(self);
        std::iter::successors(self.earlier(), move |write| Some(*write).filter(is_passed)?.earlier())
            .take(LONGEST_HISTORY)
    }

    /// Notes the dimensions that cannot be out of bounds.
    fn settle_bounds(self) -> Option<Folding> {
        let fits = |at: usize| match self.map.results()[at].kind() {
            AffineExprKind::Dim(axis) => {
                let (size, start) =
                    (shape_of(self.base.ty())[axis as usize], constant_integer(self.indices.at(axis as usize))?);
                Some(size != DYNAMIC && start >= 0 && start.checked_add(self.extent(axis as usize)?)? <= size)
            }
            _ => None,
        };
        let mut bounds: Vec<_> =
            self.in_bounds().enumerate().map(|(at, is_inside)| is_inside || fits(at) == Some(true)).collect();
        // A dimension that is broadcast is inside if all the others are.
        if bounds.iter().zip(self.map.results()).all(|(&is_inside, result)| is_inside || result.as_constant().is_some())
        {
            bounds.fill(true);
        }
        when(self.in_bounds().ne(bounds.iter().copied()))?;
        let bounds =
            NamedAttribute::new("in_bounds", Attribute::array(bounds.into_iter().map(Attribute::bool).collect()));
        Some(Folding::InPlace { operands: self.op.operands().ids(), attributes: vec![bounds] })
    }
}

pub(crate) fn read(op: OpRef<'_>) -> Option<Folding> {
    let read = Transfer::of(op)?;
    let written =
        read.history().last().filter(|write| write.has_place_of(read) && write.is_whole() && read.mask.is_none());
    written.map(|write| write.vector.into()).or_else(|| read.settle_bounds()).or_else(|| without_casts(op))
}

pub(crate) fn write(op: OpRef<'_>) -> Option<Folding> {
    let write = Transfer::of(op)?;
    let read =
        write.vector.defined_by::<TransferReadOp>().and_then(Transfer::of).filter(|read| read.has_place_of(write));
    if let Some(read) = read.filter(|read| write.base.ty().is_tensor() && read.mask.is_none() && write.mask.is_none()) {
        let is_all = read.base.ty() == write.base.ty() && shape_of(write.base.ty()) == shape_of(write.vector.ty());
        let is_copy =
            is_all && write.is_whole() && write.map.is_identity() && write.indices.iter().all(|index| is(index, 0));
        if is_copy || read.base == write.base {
            return Some(read.base.into());
        }
    }
    write.settle_bounds().or_else(|| without_casts(op))
}

pub(crate) static READ: Canonical = Canonical(&[drop_full_mask, |op| Rewrite::operand(0, uncast(op.operand(0))?)]);
pub(crate) static WRITE: Canonical = Canonical(&[drop_full_mask, skip_overwritten, |op| update_uncast(op, 1)]);

fn drop_full_mask(op: OpRef<'_>) -> Option<Rewrite> {
    let mask = Transfer::of(op)?.mask?;
    when(is(mask, 1) || mask.defined_by::<ConstantMaskOp>().is_some_and(|it| it.sizes() == shape_of(mask.ty())))?;
    Rewrite::to(Draft::copy(op).group(3, None::<Value<'_>>))
}

fn skip_overwritten(op: OpRef<'_>) -> Option<Rewrite> {
    let write = Transfer::of(op)?;
    let mut user = write;
    for earlier in write.history() {
        if earlier.has_place_of(write) && earlier.mask == write.mask {
            let (user, base) = (user.op.id(), earlier.base.id());
            return Rewrite::by(move |editor, _| editor.set_operand(user, 1, base));
        }
        when(earlier.op.result_at(0).has_one_use())?;
        user = earlier;
    }
    None
}
