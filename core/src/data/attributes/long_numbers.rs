//! The limit on the digits of the numbers in an attribute.

use super::Scalar;
use crate::base::{Diagnostic, Limits, Result};
use crate::data::{Attribute, AttributeKind};
use crate::numeric::Integer;

impl Limits {
    /// Refuses a number, however it was stored, that would be printed with too many digits to be read again.
    pub(crate) fn check_integer(&self, value: &Integer) -> Result<()> {
        let most = self.literal_length;
        if value.unsigned_bits() as f64 * std::f64::consts::LOG10_2 > most as f64 + 1.0 {
            return Err(Diagnostic::error(format_args!("this number is past the length limit of {most} digits")));
        }
        Ok(())
    }

    /// [`check_integer`](Self::check_integer) for each number of a `dense` or an `array`.
    pub(crate) fn check_integers_in(&self, numbers: &Attribute) -> Result<()> {
        let is_long = |scalar: &Scalar| scalar.size() > self.literal_length / 3;
        let (scalar, bytes) = match numbers.kind() {
            AttributeKind::DenseElements(dense) if is_long(&dense.scalar()) => (dense.scalar(), dense.bytes().into()),
            AttributeKind::DenseArray(array) => match Scalar::of(array.element_type()).filter(is_long) {
                Some(scalar) => (scalar, array.bytes()),
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        bytes
            .chunks(scalar.size())
            .filter_map(|slot| scalar.integer(slot))
            .try_for_each(|value| self.check_integer(&value))
    }
}
