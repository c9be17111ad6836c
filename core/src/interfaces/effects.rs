//! What an op does to memory.

use crate::definition::Traits;
use crate::ir::{OpRef, Operation};

impl OpRef<'_> {
    /// The memory effects of this op and, where it has theirs, of the ops in it: some of [`Traits::READS`],
    /// [`Traits::WRITES`], [`Traits::ALLOCATES`] and [`Traits::FREES`]. `None` if they are not known.
    pub fn memory_effects(self) -> Option<Vec<Traits>> {
        const EFFECTS: [Traits; 4] = [Traits::READS, Traits::WRITES, Traits::ALLOCATES, Traits::FREES];
        let declares = EFFECTS.into_iter().fold(Traits::NO_MEMORY_EFFECT.with(Traits::RECURSIVE_EFFECTS), Traits::with);
        let (mut all, mut walk) = (Traits::NONE, self.walk());
        while let Some(op) = walk.next() {
            let traits = op.definition().traits_of(op);
            if !traits.intersects(declares) {
                return None;
            }
            if !traits.contains(Traits::RECURSIVE_EFFECTS) {
                walk.skip_regions();
            }
            all = all.with(traits);
        }
        Some(EFFECTS.into_iter().filter(|&effect| all.contains(effect)).collect())
    }

    /// Whether it has no memory effect and is speculatable.
    pub fn is_pure(self) -> bool {
        let mut walk = self.walk();
        while let Some(op) = walk.next() {
            let traits = op.definition().traits_of(op);
            if traits.contains(Traits::SPECULATABLE) {
                walk.skip_regions();
            } else if !traits.contains(Traits::RECURSIVELY_SPECULATABLE) {
                return false;
            }
        }
        self.memory_effects().is_some_and(|effects| effects.is_empty())
    }
}
