//! The reads and writes of ops of any dialect.

use mlirs_core::interfaces::{EffectKind, MemoryEffects};
use mlirs_core::{OpRef, Operation, Traits, Type, Value};
use mlirs_dialect_std::memref;

use super::linear::Linear;
use super::model::{Model, Side};
use crate::{AffineAccess, AffinePrefetchOp, AffineVectorLoadOp, AffineVectorStoreOp};

/// What one op does to one memref.
///
/// The elements are known for the loads and stores of `affine` and `memref`. Any other op may touch all of the memrefs
/// that its [effects](mlirs_core::interfaces::MemoryEffects) name. To free memory is to write it.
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

    /// The type of the neighbouring elements that it takes at once, if it does.
    pub(super) fn vector(self) -> Option<Type> {
        let loaded = self.op.cast::<AffineVectorLoadOp>().map(|load| load.result_at(0).ty());
        loaded.or_else(|| Some(self.op.cast::<AffineVectorStoreOp>()?.value().ty()))
    }

    /// The subscripts of any one element that it touches, if they are known.
    pub(super) fn element(self, model: &mut Model<'m>, side: Side) -> Option<Vec<Linear>> {
        let Some(access) = AffineAccess::of(self.op) else {
            let loaded = self.op.cast().map(memref::LoadOp::indices);
            let indices = loaded.or_else(|| self.op.cast().map(memref::StoreOp::indices))?;
            return Some(indices.iter().map(|index| model.value(side, index)).collect());
        };
        let mut subscripts = model.results(side, access.map, access.map.results(), access.indices);
        if let Some(vector) = self.vector() {
            let lanes = vector.as_vector().filter(|vector| !vector.is_scalable())?.shape();
            let first = subscripts.len().checked_sub(lanes.len())?;
            for (subscript, &count) in subscripts[first..].iter_mut().zip(lanes) {
                *subscript = model.system.variable_below(count) + &*subscript;
            }
        }
        Some(subscripts)
    }
}
