//! The reads and writes of ops of any dialect.

use mlirs_core::affine::{AffineExprKind, AffineMap};
use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Traits, Type, Value};
use mlirs_dialect_std::{memref, vector};

use super::linear::Linear;
use super::model::{Model, Side};
use crate::{AffineAccess, AffinePrefetchOp, AffineVectorLoadOp, AffineVectorStoreOp};

/// What one op does to one memref.
///
/// The elements are known for the loads and stores of `affine`, `memref` and `vector`. Any other op may touch all of the
/// memrefs that its [effects](mlirs_core::interfaces::MemoryEffects) name. To free memory is to write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryAccess<'m> {
    /// The op.
    pub op: OpRef<'m>,
    /// What it touches; `None` if that may be any memory.
    pub memref: Option<Value<'m>>,
    /// Whether it may read.
    pub reads: bool,
    /// Whether it may write.
    pub writes: bool,
}

impl<'m> MemoryAccess<'m> {
    /// The accesses of `root` and of all ops in it, in the order of the text. Those of a function are its body's.
    pub fn all_in(root: impl Operation<'m>) -> Vec<Self> {
        let mut accesses = Vec::new();
        root.walk().for_each(|op| Self::list_own(op, &mut accesses));
        accesses
    }

    /// Adds those of `op`, without those of the ops in it.
    pub(crate) fn list_own(op: OpRef<'m>, accesses: &mut Vec<Self>) {
        let only_holds = op.has(Traits::RECURSIVE_EFFECTS) && op.interface::<MemoryEffects>().is_none();
        let is_definition = op.has(Traits::SYMBOL);
        if op.has(Traits::NO_MEMORY_EFFECT) || only_holds || is_definition || op.is::<AffinePrefetchOp>() {
            return;
        }
        let is_known = op.all_effects(|effect| {
            if effect.op == op && effect.kind != EffectKind::Allocate {
                let reads = effect.kind == EffectKind::Read;
                accesses.push(Self { op, memref: effect.value, reads, writes: !reads });
            }
            true
        });
        // A copy goes on until it is waited for, and the wait does not name what is copied.
        if !is_known || op.is::<memref::DmaWaitOp>() {
            accesses.push(Self { op, memref: None, reads: true, writes: true });
        }
    }

    /// The type of the neighbouring elements that it takes at once, if it does and never stops at the end of a row.
    pub(super) fn vector(self) -> Option<Type> {
        if self.op.is::<AffineVectorLoadOp>() || self.op.is::<vector::LoadOp>() {
            return Some(self.op.result_at(0).ty());
        }
        (self.op.is::<AffineVectorStoreOp>() || self.op.is::<vector::StoreOp>()).then(|| self.op.operand(0).ty())
    }

    /// The subscripts of any one element that it touches, if they are known.
    pub(super) fn element(self, model: &mut Model<'m>, side: Side) -> Option<Vec<Linear>> {
        let mut subscripts = match AffineAccess::of(self.op) {
            Some(access) => model.results(side, access.map, access.map.results(), access.indices),
            None => self.indices()?.iter().map(|index| model.value(side, index)).collect(),
        };
        let lanes_of = |vector: Type| Some(vector.as_vector().filter(|vector| !vector.is_scalable())?.shape());
        // Where the elements are vectors themselves, it takes one.
        if let Some(vector) = self.vector().filter(|&it| self.memref.is_none_or(|own| own.ty().element_type() != it)) {
            let lanes = lanes_of(vector)?;
            let first = subscripts.len().checked_sub(lanes.len())?;
            for (subscript, &count) in subscripts[first..].iter_mut().zip(lanes) {
                *subscript = model.system.variable_below(count) + &*subscript;
            }
        }
        if let Some((vector, axes)) = self.transfer() {
            // Lanes may be masked off, or lie outside the memref.
            model.is_exact = false;
            for (axis, &count) in axes.results().iter().zip(lanes_of(vector)?) {
                if let AffineExprKind::Dim(axis) = axis.kind() {
                    let subscript = subscripts.get_mut(axis as usize)?;
                    *subscript = model.system.variable_below(count) + &*subscript;
                }
            }
        }
        Some(subscripts)
    }

    /// The subscripts of the first element, for a load or a store that is not affine.
    fn indices(self) -> Option<ValueRange<'m>> {
        let op = self.op;
        (op.cast().map(memref::LoadOp::indices))
            .or_else(|| op.cast().map(memref::StoreOp::indices))
            .or_else(|| op.cast().map(vector::LoadOp::indices))
            .or_else(|| op.cast().map(vector::StoreOp::indices))
            .or_else(|| op.cast().map(vector::TransferReadOp::indices))
            .or_else(|| op.cast().map(vector::TransferWriteOp::indices))
    }

    /// The vector of a transfer, and the axis of the memref along which each of its own runs.
    fn transfer(self) -> Option<(Type, &'m AffineMap)> {
        let read =
            self.op.cast::<vector::TransferReadOp>().map(|read| (read.result_at(0).ty(), read.permutation_map()));
        read.or_else(|| self.op.cast::<vector::TransferWriteOp>().map(|it| (it.value().ty(), it.permutation_map())))
    }
}
