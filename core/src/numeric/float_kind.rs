//! The floating-point formats and their bit layouts.

/// What a format does with values that are not finite.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Specials {
    /// The highest exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity. The highest magnitude is NaN.
    NanIsAllOnes,
    /// No infinity. The pattern of negative zero is NaN.
    NanIsNegativeZero,
    /// Every pattern is a finite number.
    Absent,
}

/// From the top: a sign (if the width leaves room), an exponent and a fraction.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub width: u32,
    pub exponent_bits: u32,
    pub fraction_bits: u32,
    pub bias: i32,
    pub specials: Specials,
}

macro_rules! float_kinds {
    ($($(#[$doc:meta])* $kind:ident $name:literal $width:literal $exponent:literal $fraction:literal $bias:literal $specials:ident;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $($(#[$doc])* $kind,)*
        }

        impl FloatKind {
            pub(crate) const ALL: &[FloatKind] = &[$(FloatKind::$kind),*];

            /// The name of the format's type, such as `bf16`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(FloatKind::$kind => $name,)*
                }
            }

            #[inline]
            pub(super) const fn layout(self) -> &'static Layout {
                match self {
                    $(FloatKind::$kind => &Layout {
                        width: $width,
                        exponent_bits: $exponent,
                        fraction_bits: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

// Kind, name, width, exponent bits, fraction bits, bias, special values.
float_kinds! {
    /// IEEE 754 single precision.
    F32 "f32" 32 8 23 127 Ieee;
    /// IEEE 754 double precision.
    F64 "f64" 64 11 52 1023 Ieee;
    /// IEEE 754 half precision.
    F16 "f16" 16 5 10 15 Ieee;
    /// The upper half of an `f32`.
    BF16 "bf16" 16 8 7 127 Ieee;
    /// The range of `f32` with the precision of `f16`, in 19 bits.
    TF32 "tf32" 19 8 10 127 Ieee;
    /// The x87 extended format, which stores its leading bit.
    F80 "f80" 80 15 64 16383 Ieee;
    /// IEEE 754 quadruple precision.
    F128 "f128" 128 15 112 16383 Ieee;
    /// 5 exponent and 2 fraction bits, by IEEE 754's rules.
    F8E5M2 "f8E5M2" 8 5 2 15 Ieee;
    /// 4 exponent and 3 fraction bits, by IEEE 754's rules.
    F8E4M3 "f8E4M3" 8 4 3 7 Ieee;
    /// 3 exponent and 4 fraction bits, by IEEE 754's rules.
    F8E3M4 "f8E3M4" 8 3 4 3 Ieee;
    /// 4 exponent and 3 fraction bits, with no infinity.
    F8E4M3FN "f8E4M3FN" 8 4 3 7 NanIsAllOnes;
    /// 5 exponent and 2 fraction bits, with no infinity and no negative zero.
    F8E5M2FNUZ "f8E5M2FNUZ" 8 5 2 16 NanIsNegativeZero;
    /// 4 exponent and 3 fraction bits, with no infinity and no negative zero.
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 3 8 NanIsNegativeZero;
    /// Like `F8E4M3FNUZ`, with an exponent bias of 11.
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 3 11 NanIsNegativeZero;
    /// A power of two or NaN: no sign, no zero and no infinity.
    F8E8M0FNU "f8E8M0FNU" 8 8 0 127 NanIsAllOnes;
    /// 5 exponent and 3 fraction bits, with no sign and no infinity. MLIR 22 does not have it.
    F8E5M3FNU "f8E5M3FNU" 8 5 3 15 NanIsAllOnes;
    /// 2 exponent and 3 fraction bits, always finite.
    F6E2M3FN "f6E2M3FN" 6 2 3 1 Absent;
    /// 3 exponent and 2 fraction bits, always finite.
    F6E3M2FN "f6E3M2FN" 6 3 2 3 Absent;
    /// 2 exponent bits and 1 fraction bit, always finite.
    F4E2M1FN "f4E2M1FN" 4 2 1 1 Absent;
}

impl FloatKind {
    /// The format whose type has this name.
    pub fn from_name(name: &[u8]) -> Option<FloatKind> {
        FloatKind::ALL.iter().copied().find(|kind| kind.name().as_bytes() == name)
    }

    /// The number of bits in a value.
    #[inline]
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of bits in the significand, the leading one included.
    #[inline]
    pub const fn precision(self) -> u32 {
        self.layout().fraction_bits + !matches!(self, FloatKind::F80) as u32
    }
}

impl Layout {
    /// Zero for a format without a sign.
    #[inline]
    pub fn sign_bit(&self) -> u128 {
        let position = self.exponent_bits + self.fraction_bits;
        u128::from(position < self.width) << position
    }

    #[inline]
    pub fn magnitude_mask(&self) -> u128 {
        (1 << (self.exponent_bits + self.fraction_bits)) - 1
    }

    #[inline]
    pub fn exponent_mask(&self) -> u128 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }
}
