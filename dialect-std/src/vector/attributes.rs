//! The enumerations.

use mlirs_core::enumeration;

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

enumeration! {
    /// What `vector.print` writes after its value.
    pub enum PrintPunctuation in "vector.punctuation", "Punctuation for separating vectors or vector elements" {
        NoPunctuation "no_punctuation" = 0, NewLine "newline" = 1,
        Comma "comma" = 2, Open "open" = 3, Close "close" = 4,
    }
}
