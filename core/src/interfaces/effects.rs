//! What an op does to memory, and whether it may run where it was not going to.

use super::parts::values_named;
use crate::definition::Traits;
use crate::definition::signature::is_well_formed;
use crate::ir::{OpRef, Operation, Value};

/// Says what an op does to memory. One that does nothing has [`Traits::NO_MEMORY_EFFECT`], and one that does what the
/// ops in it do has [`Traits::RECURSIVE_EFFECTS`]. An op with none of the three may do anything.
#[non_exhaustive]
pub enum MemoryEffects {
    /// Each effect is on the operands or results of this name.
    On(&'static [(EffectKind, &'static str)]),
    /// It has this effect on memory that no value names.
    Anywhere(EffectKind),
    /// The function reports each effect to its second argument.
    Computed(ListEffects),
}

type ListEffects = for<'m> fn(OpRef<'m>, &mut dyn FnMut(EffectKind, Option<Value<'m>>));

/// What is done to some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectKind {
    /// It is read.
    Read,
    /// It is written.
    Write,
    /// It comes to exist.
    Allocate,
    /// It ceases to exist.
    Free,
}

/// One thing that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect<'m> {
    /// The op that does it.
    pub op: OpRef<'m>,
    /// What it does.
    pub kind: EffectKind,
    /// The memref or pointer that it touches; `None` if that may be any memory.
    pub value: Option<Value<'m>>,
}

/// Tells whether one op is [speculatable](Traits::SPECULATABLE), where that depends on such things as its divisor. The
/// ops in its regions must be so too. It overrides the trait, which MLIR also gives to some ops that can trap.
pub struct Speculation(pub fn(OpRef<'_>) -> bool);

impl Speculation {
    /// For an op that divides by its second operand: that must be a constant other than 0 and -1.
    pub const OF_DIVISION: Self = Self(|op| {
        let divisor = op.operands().get(1).and_then(Value::constant);
        let number = divisor.and_then(|it| it.as_i64().or_else(|| it.as_dense()?.splat_value()));
        number.is_some_and(|number| number != 0 && number != -1)
    });
}

impl<'m> OpRef<'m> {
    /// The memory effects of this op and, where it has theirs, of the ops in it. `None` if they are not known.
    pub fn memory_effects(self) -> Option<Vec<Effect<'m>>> {
        let mut effects = Vec::new();
        let record = |effect| {
            effects.push(effect);
            true
        };
        self.all_effects(record).then_some(effects)
    }

    /// Whether its memory effects are known, and each passes `test`.
    pub fn all_effects(self, mut test: impl FnMut(Effect<'m>) -> bool) -> bool {
        if !self.has(Traits::RECURSIVE_EFFECTS) {
            return self.all_own_effects(&mut test);
        }
        let mut walk = self.walk();
        while let Some(op) = walk.next() {
            if !op.all_own_effects(&mut test) {
                return false;
            }
            if !op.has(Traits::RECURSIVE_EFFECTS) {
                walk.skip_regions();
            }
        }
        true
    }

    /// Whether it has no memory effect and is speculatable.
    pub fn is_pure(self) -> bool {
        let mut walk = self.walk();
        while let Some(op) = walk.next() {
            match op.interface() {
                Some(Speculation(test)) if !is_well_formed(op) || !test(op) => return false,
                _ if op.has(Traits::SPECULATABLE) => walk.skip_regions(),
                None if !op.has(Traits::RECURSIVELY_SPECULATABLE) => return false,
                _ => {}
            }
        }
        self.all_effects(|_| false)
    }

    /// Whether it can be erased: nothing uses its results, and [nothing else depends on it](Self::is_dead_if_unused).
    #[inline]
    pub fn is_dead(self) -> bool {
        !self.results().iter().any(Value::is_used) && self.is_dead_if_unused()
    }

    /// Whether it is no terminator and no symbol, and at most reads memory or allocates that of its results.
    pub fn is_dead_if_unused(self) -> bool {
        !self.is_anchored() && self.all_effects(Effect::is_unseen)
    }

    /// Whether it stays whatever its effects are.
    pub(crate) fn is_anchored(self) -> bool {
        self.has(Traits::TERMINATOR) || (self.has(Traits::SYMBOL) && self.symbol_name().is_some())
    }

    /// As [`all_effects`](Self::all_effects), without the ops in it.
    #[inline]
    pub(crate) fn all_own_effects(self, test: &mut impl FnMut(Effect<'m>) -> bool) -> bool {
        if self.has(Traits::NO_MEMORY_EFFECT) {
            return true;
        }
        let mut passes = true;
        let mut report = |kind, value| passes = passes && test(Effect { op: self, kind, value });
        match self.interface() {
            Some(&MemoryEffects::On(effects)) => {
                for &(kind, name) in effects {
                    let Some(values) = values_named(self, name) else { return false };
                    values.iter().for_each(|value| report(kind, Some(value)));
                }
            }
            Some(&MemoryEffects::Anywhere(kind)) => report(kind, None),
            Some(MemoryEffects::Computed(list)) if is_well_formed(self) => list(self, &mut report),
            Some(MemoryEffects::Computed(_)) => return false,
            None => return self.has(Traits::RECURSIVE_EFFECTS),
        }
        passes
    }
}

impl Effect<'_> {
    /// Whether only the users of its op's results can tell that it took place.
    pub(crate) fn is_unseen(self) -> bool {
        let is_own = || self.value.is_some_and(|value| value.defining_op() == Some(self.op));
        self.kind == EffectKind::Read || (self.kind == EffectKind::Allocate && is_own())
    }
}
