//! `dense<tensor<2xi8> : [1 : i8, 2 : i8]>`, the form with the type first that the releases after MLIR 22 have.

use super::Reader;
use crate::base::{Diagnostic, Result};
use crate::data::attributes::Scalar;
use crate::data::{Attribute, DenseElements, Type};
use crate::releases::{since, until};

impl Reader<'_> {
    /// Whether a type is next, rather than a literal.
    #[inline]
    pub(super) fn is_at_shaped_type(&mut self) -> bool {
        let mut ahead = self.lexer;
        matches!(ahead.peek(), b'!' | b't' | b'v' | b'm') && !ahead.eat_word("true")
    }

    /// Reads what follows `dense<`.
    pub(super) fn parse_typed_dense(&mut self, start: usize) -> Result<Attribute> {
        if !self.file.reading.has(since(23)) {
            return Err(self.file.reading.lacks("'dense' with the type before the elements", until(22)).or_at(start));
        }
        let ty = self.nested(Self::parse_type)?;
        let ty = self.parse_elements_type(start, Some(ty))?;
        self.lexer.expect(b':', "after the type of the elements")?;
        let element = DenseElements::stand_in_for(ty).unwrap_or(ty.element_type());
        let mut bytes = Vec::new();
        let mut fits = true;
        if self.lexer.peek() != b'>' {
            let shape = self.parse_lists(|reader| reader.parse_typed_number(element, &mut bytes))?;
            // A complex number is a list of its two parts.
            let parts = element.as_complex().map(|_| &2);
            let is = |outer: &[i64]| shape.iter().eq(outer.iter().chain(parts));
            fits = is(&[]) || is(ty.shape().unwrap_or_default());
        }
        self.lexer.expect(b'>', "to end the elements")?;
        let dense = Attribute::dense_from_storage(ty, bytes).filter(|_| fits);
        dense.ok_or_else(|| Diagnostic::at(start, format_args!("the elements do not have the shape of '{ty}'")))
    }

    /// Reads `1 : i8`, which is an `element` or a part of one, and appends its bytes.
    fn parse_typed_number(&mut self, element: Type, bytes: &mut Vec<u8>) -> Result<()> {
        let (start, wanted) = (self.lexer.offset(), element.as_complex().unwrap_or(element));
        let unfit = || Diagnostic::at(start, format_args!("expected a number of type '{wanted}' as an element"));
        self.parse_scalar(wanted, Scalar::of(wanted).ok_or_else(unfit)?, bytes)?;
        let has_type = match self.lexer.eat(b':') {
            true => self.nested(Self::parse_type)? == wanted,
            false => [Type::i1(), Type::i64(), Type::f64()].contains(&wanted),
        };
        if has_type { Ok(()) } else { Err(unfit()) }
    }
}
