//! What an [excerpt](super::excerpt) knows of the module that it was taken from.
//!
//! The ops around its roots have stand-ins, with their attributes but with empty blocks, and symbols are found in the
//! whole. Anything else that is asked about the outside gets an answer that may be wrong, and so *oversteps*.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::PackedOption;

use super::index::{BlockIndex, OpIndex};
use crate::ir::{Module, OpRef};

pub(crate) struct Surroundings {
    whole: Arc<Module>,
    /// The stand-ins and then the roots, each with the op of the whole that it is a copy of.
    originals: Vec<(OpIndex, OpIndex)>,
    /// So many ops are stand-ins, and so many blocks are theirs.
    stand_ins: usize,
    consulted: AtomicBool,
    overstepped: AtomicBool,
}

impl Surroundings {
    pub(super) fn new(whole: Arc<Module>, originals: Vec<(OpIndex, OpIndex)>, stand_ins: usize) -> Self {
        Self { whole, originals, stand_ins, consulted: false.into(), overstepped: false.into() }
    }

    pub(super) fn was_consulted(&self) -> bool {
        self.consulted.load(Ordering::Relaxed)
    }

    pub(super) fn was_overstepped(&self) -> bool {
        self.overstepped.load(Ordering::Relaxed)
    }
}

impl Module {
    /// The module that it is an excerpt of, or else itself.
    #[inline]
    pub(super) fn whole(&self) -> &Module {
        self.surroundings.as_ref().map_or(self, |surroundings| &surroundings.whole)
    }

    #[cold]
    pub(super) fn overstep(&self) {
        if let Some(surroundings) = &self.surroundings {
            surroundings.overstepped.store(true, Ordering::Relaxed);
        }
    }

    /// Follows a link to an op of `block`.
    #[inline]
    pub(super) fn op_in(&self, block: PackedOption<BlockIndex>, op: PackedOption<OpIndex>) -> Option<OpRef<'_>> {
        if op.is_none()
            && let Some(surroundings) = &self.surroundings
            && block.expand().is_some_and(|block| block.index() < surroundings.stand_ins)
        {
            self.overstep();
        }
        self.maybe_op(op)
    }
}

impl<'m> OpRef<'m> {
    #[inline]
    pub(super) fn is_stand_in(self) -> bool {
        self.module.surroundings.as_ref().is_some_and(|surroundings| self.index.index() < surroundings.stand_ins)
    }

    /// The symbol in the op that this one stands in for: its copy, if the excerpt has one.
    pub(super) fn symbol_of_original(self, name: &[u8]) -> Option<OpRef<'m>> {
        let Surroundings { whole, originals, consulted, .. } = self.module.surroundings.as_deref()?;
        consulted.store(true, Ordering::Relaxed);
        let found = whole.op_at(originals[self.index.index()].1).symbol(name)?;
        let copy = originals.iter().find(|&&(_, original)| original == found.index);
        Some(copy.map_or(found, |&(copy, _)| self.module.op_at(copy)))
    }
}
