//! The enumerations.

use mlirs_core::{Type, enumeration};

enumeration! {
    /// How a reduction combines two elements.
    pub enum CombiningKind in "vector.kind", "Kind of combining function for contractions and reductions" {
        Add "add" = 0, Mul "mul" = 1,
        MinUI "minui" = 2, MinSI "minsi" = 3, MinNumF "minnumf" = 4,
        MaxUI "maxui" = 5, MaxSI "maxsi" = 6, MaxNumF "maxnumf" = 7,
        And "and" = 8, Or "or" = 9, Xor "xor" = 10,
        MinimumF "minimumf" = 11, MaximumF "maximumf" = 12,
    }
}

impl CombiningKind {
    /// Whether it is defined for elements of this type.
    pub fn combines(self, ty: Type) -> bool {
        match self {
            Self::Add | Self::Mul => ty.is_integer_or_index() || ty.is_float(),
            Self::MinNumF | Self::MaxNumF | Self::MinimumF | Self::MaximumF => ty.is_float(),
            _ => ty.is_integer_or_index(),
        }
    }
}

enumeration! {
    /// Whether a loop of a contraction runs along its result, or is summed over.
    pub enum IteratorType in "vector.iterator_type", "Iterator type" { Parallel "parallel" = 0, Reduction "reduction" = 1 }
}

enumeration! {
    /// What `vector.print` writes after its value.
    pub enum PrintPunctuation in "vector.punctuation", "Punctuation for separating vectors or vector elements" {
        NoPunctuation "no_punctuation" = 0, NewLine "newline" = 1,
        Comma "comma" = 2, Open "open" = 3, Close "close" = 4,
    }
}
