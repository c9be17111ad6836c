//! What one dialect may ask about another's ops.

/// A set of facts about a kind of op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits(u64);

impl Traits {
    /// It ends a block.
    pub const TERMINATOR: Self = Self(1);
    /// It is a terminator that hands its operands to the op around it.
    pub const RETURN_LIKE: Self = Self(1 << 1 | Self::TERMINATOR.0);
    /// Its regions use no value from outside.
    pub const ISOLATED_FROM_ABOVE: Self = Self(1 << 2);
    /// The symbols in its one block have different names, and can be looked up.
    pub const SYMBOL_TABLE: Self = Self(1 << 3);
    /// It defines a symbol, if it has a `sym_name`.
    pub const SYMBOL: Self = Self(1 << 4);
    /// Its blocks need no terminator.
    pub const NO_TERMINATOR: Self = Self(1 << 5);
    /// In its regions a value may be used before its definition.
    pub const GRAPH_REGIONS: Self = Self(1 << 6);
    /// Its regions take no arguments.
    pub const NO_REGION_ARGUMENTS: Self = Self(1 << 7);
    /// Each of its regions has at most one block.
    pub const SINGLE_BLOCK: Self = Self(1 << 8);
    /// The order of its operands does not matter.
    pub const COMMUTATIVE: Self = Self(1 << 9);
    /// It does not touch memory. An op that does has [`MemoryEffects`](crate::interfaces::MemoryEffects).
    pub const NO_MEMORY_EFFECT: Self = Self(1 << 10);
    /// It can run where it was not going to, without undefined behaviour.
    pub const SPECULATABLE: Self = Self(1 << 11);
    /// Both [`NO_MEMORY_EFFECT`](Self::NO_MEMORY_EFFECT) and [`SPECULATABLE`](Self::SPECULATABLE).
    pub const PURE: Self = Self(Self::NO_MEMORY_EFFECT.0 | Self::SPECULATABLE.0);
    /// It has the memory effects of the ops in its regions.
    pub const RECURSIVE_EFFECTS: Self = Self(1 << 12);
    /// It is speculatable if the ops in its regions are.
    pub const RECURSIVELY_SPECULATABLE: Self = Self(1 << 13);
    /// Values that are defined directly in its regions are valid symbols of affine maps.
    pub const AFFINE_SCOPE: Self = Self(1 << 14);
    /// Stack allocations inside it last until it ends.
    pub const ALLOCATION_SCOPE: Self = Self(1 << 15);
    /// It is a function, as the [`function`](crate::interfaces::function) module describes.
    pub const FUNCTION: Self = Self(1 << 16 | Self::SYMBOL.0);
    /// Its optional and variadic operand groups are equally long, so it stores no `operandSegmentSizes`.
    pub const SAME_VARIADIC_SIZES: Self = Self(1 << 17);
    /// It stores `operandSegmentSizes` although at most one of its operand groups varies.
    pub const OPERAND_SEGMENTS: Self = Self(1 << 18);
    /// Rewriting does not move constants out of its regions.
    pub const KEEPS_CONSTANTS: Self = Self(1 << 19);
    /// Its blocks have a meaning even if control never reaches them, so rewriting does not erase them.
    pub const KEEPS_BLOCKS: Self = Self(1 << 20);
    /// It changes what the ops directly in its regions mean, as a mask does, so they are not folded, rewritten or merged.
    pub const QUALIFIES_OPS: Self = Self(1 << 21);
    /// It is a function whose entry block may have more arguments than its type, and which checks them itself.
    pub const EXTRA_ARGUMENTS: Self = Self(1 << 22);
    /// It declares the attribute `resultSegmentSizes`, which holds the size of each result group. A custom form sets it.
    pub const RESULT_SEGMENTS: Self = Self(1 << 23);

    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
