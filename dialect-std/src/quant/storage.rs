//! The integers that quantized values are stored as.

use std::fmt;

use mlirs_core::{Diagnostic, Result, Type};

const MAX_WIDTH: u32 = 32;

/// How a quantized value is stored: `i8`, or `u8<0:254>` if not every integer is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuantizedStorage {
    ty: Type,
    width: u32,
    is_signed: bool,
    min: i64,
    max: i64,
}

impl QuantizedStorage {
    /// Every value of the integer type `ty`, which has 1 to 32 bits.
    pub fn new(ty: Type, is_signed: bool) -> Result<Self> {
        let width = ty.bit_width().filter(|_| ty.is_integer());
        let width = width.ok_or_else(|| Diagnostic::error("storage type must be integral"))?;
        if !(1..=MAX_WIDTH).contains(&width) {
            return Err(Diagnostic::error(format_args!("illegal storage type size: {width}")));
        }
        let (min, max) = full_range(width, is_signed);
        Ok(Self { ty, width, is_signed, min, max })
    }

    /// Only the values from `min` to `max`.
    pub fn with_range(self, min: i64, max: i64) -> Result<Self> {
        let (least, greatest) = full_range(self.width, self.is_signed);
        if min >= max || min < least || max > greatest {
            return Err(Diagnostic::error(format_args!("illegal storage min and storage max: ({min}:{max})")));
        }
        Ok(Self { min, max, ..self })
    }

    /// The integer type. For both `i8` and `u8` it is the signless `i8`.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Whether the top bit is a sign.
    pub fn is_signed(&self) -> bool {
        self.is_signed
    }

    /// The least value that is used.
    pub fn min(&self) -> i64 {
        self.min
    }

    /// The greatest value that is used.
    pub fn max(&self) -> i64 {
        self.max
    }
}

impl fmt::Display for QuantizedStorage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_signed { 'i' } else { 'u' }, self.width)?;
        if (self.min, self.max) != full_range(self.width, self.is_signed) {
            write!(f, "<{}:{}>", self.min, self.max)?;
        }
        Ok(())
    }
}

fn full_range(width: u32, is_signed: bool) -> (i64, i64) {
    if is_signed { (-1 << (width - 1), (1 << (width - 1)) - 1) } else { (0, (1 << width) - 1) }
}
