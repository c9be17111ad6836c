//! The builtin syntax that MLIR 15 was the last to have.

use super::Reader;
use crate::base::{Diagnostic, Result};
use crate::data::attributes::Scalar;
use crate::data::{Attribute, Type};
use crate::releases::until;

/// What stood for a dialect in the place of data that was left out.
const ELIDED: [&[u8]; 2] = [b"elided_large_const", b"_"];

impl Reader<'_> {
    /// Reads `:i64 1, 2]`, which is `array<i64: 1, 2>` today.
    pub(super) fn parse_old_dense_array(&mut self) -> Result<Attribute> {
        self.lexer.position += 1;
        let (start, element) = (self.lexer.offset(), self.parse_type()?);
        let unfit = || Diagnostic::at(start, format_args!("an array cannot have elements of type '{element}'"));
        let scalar = Scalar::of(element).filter(|scalar| scalar.width % 8 == 0).ok_or_else(unfit)?;
        let (mut bytes, mut count) = (Vec::new(), 0);
        self.list(b']', "an array", |reader| reader.parse_scalar(element, scalar, &mut bytes).map(|()| count += 1))?;
        Attribute::dense_array_from_bytes(element, count, &bytes).ok_or_else(unfit)
    }

    /// Reads what follows `opaque`: `<"elided_large_const", "0xDEADBEEF"> : tensor<4xf32>`.
    pub(super) fn parse_opaque_elements(&mut self, start: usize, expected: Option<Type>) -> Result<Attribute> {
        self.lexer.expect(b'<', "after 'opaque'")?;
        let dialect = self.parse_string()?;
        self.lexer.expect(b',', "after the name of the dialect")?;
        let data = self.parse_string()?;
        self.lexer.expect(b'>', "to end the elements")?;
        let ty = self.parse_elements_type(start, expected)?;
        if !ELIDED.contains(&&*dialect) || *data != *b"0xDEADBEEF" {
            let reason = "only the dialect that it names can decode its elements";
            return Err(self.file.reading.refuse("opaque", until(15), reason).or_at(start));
        }
        Ok(Attribute::dense_resource(ty, self.file.resource(b"__elided__")))
    }

    /// If `offset: 2, strides: [?, 1]` is next, reads that layout of a memref.
    pub(super) fn parse_old_layout(&mut self) -> Option<Result<Attribute>> {
        let mut ahead = self.lexer;
        if !(ahead.eat_word("offset") && ahead.eat(b':') && self.file.reading.has(until(15))) {
            return None;
        }
        self.lexer = ahead;
        Some(self.parse_offset_and_strides())
    }

    fn parse_offset_and_strides(&mut self) -> Result<Attribute> {
        let (offset, mut strides) = (self.parse_stride()?, Vec::new());
        if !(self.lexer.eat(b',') && self.lexer.eat_word("strides") && self.lexer.eat(b':') && self.lexer.eat(b'[')) {
            return Err(self.lexer.expected("', strides: [' after the offset"));
        }
        self.list(b']', "the strides", |reader| reader.parse_stride().map(|stride| strides.push(stride)))?;
        Ok(Attribute::strided(&strides, offset))
    }
}
