//! The predicates and flags of arithmetic.

use mlirs_core::enumeration;

enumeration! {
    /// How `arith.cmpi` compares: for equality, or as signed or unsigned numbers.
    pub enum CmpIPredicate in 64, "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9" {
        Eq "eq" = 0, Ne "ne" = 1,
        Slt "slt" = 2, Sle "sle" = 3, Sgt "sgt" = 4, Sge "sge" = 5,
        Ult "ult" = 6, Ule "ule" = 7, Ugt "ugt" = 8, Uge "uge" = 9,
    }
}

enumeration! {
    /// How `arith.cmpf` compares. A NaN makes an ordered (`o`) comparison false, and an unordered (`u`) one true.
    pub enum CmpFPredicate in 64,
    "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15" {
        AlwaysFalse "false" = 0,
        Oeq "oeq" = 1, Ogt "ogt" = 2, Oge "oge" = 3, Olt "olt" = 4, Ole "ole" = 5, One "one" = 6, Ord "ord" = 7,
        Ueq "ueq" = 8, Ugt "ugt" = 9, Uge "uge" = 10, Ult "ult" = 11, Ule "ule" = 12, Une "une" = 13, Uno "uno" = 14,
        AlwaysTrue "true" = 15,
    }
}

enumeration! {
    /// How an atomic update or a reduction combines two values.
    pub enum AtomicRMWKind in 64,
    "allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15" {
        AddF "addf" = 0, AddI "addi" = 1, AndI "andi" = 2, Assign "assign" = 3,
        MaximumF "maximumf" = 4, MaxNumF "maxnumf" = 5, MaxS "maxs" = 6, MaxU "maxu" = 7,
        MinimumF "minimumf" = 8, MinNumF "minnumf" = 9, MinS "mins" = 10, MinU "minu" = 11,
        MulF "mulf" = 12, MulI "muli" = 13, OrI "ori" = 14, XOrI "xori" = 15,
    }
}

enumeration! {
    /// Which neighbour a float becomes when the narrower type cannot hold it.
    pub enum RoundingMode in 32, "Floating point rounding mode" {
        ToNearestEven "to_nearest_even" = 0,
        Downward "downward" = 1,
        Upward "upward" = 2,
        TowardZero "toward_zero" = 3,
        ToNearestAway "to_nearest_away" = 4,
    }
}

enumeration! {
    /// The rules of IEEE 754 that a compiler may bend for an op.
    pub bits FastMathFlags in "arith.fastmath", "Floating point fast math flags", "," {
        NONE "none" = 0, REASSOC "reassoc" = 1, NNAN "nnan" = 2, NINF "ninf" = 4, NSZ "nsz" = 8, ARCP "arcp" = 16,
        CONTRACT "contract" = 32, AFN "afn" = 64, FAST "fast" = 127,
    }
}

enumeration! {
    /// The promise that a result does not wrap: as a signed number, as an unsigned one, or both.
    pub bits IntegerOverflowFlags in "arith.overflow", "Integer overflow arith flags", ", " {
        NONE "none" = 0, NSW "nsw" = 1, NUW "nuw" = 2,
    }
}
