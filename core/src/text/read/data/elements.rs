//! The syntax of `array`, `dense`, `sparse` and `dense_resource`.
//!
//! A literal's type comes after it. So the literal is skipped, the type read, and the literal then decoded straight
//! into its final buffer.

use memchr::memchr3;
use smallvec::SmallVec;

use super::Reader;
use super::strings::decode_hex;
use crate::base::characters::{line_end, string_end};
use crate::base::{Diagnostic, Result};
use crate::data::attributes::Scalar;
use crate::data::{Attribute, DenseElements, Type};
use crate::releases::since;

/// The sizes of a literal's nested lists. A lone element has none.
pub(super) type Shape = SmallVec<[i64; 6]>;

impl<'a> Reader<'a> {
    /// Reads what follows `array`.
    pub(super) fn parse_dense_array(&mut self) -> Result<Attribute> {
        self.lexer.expect(b'<', "after 'array'")?;
        let start = self.lexer.offset();
        let element = self.parse_type()?;
        let scalar = Scalar::of(element)
            .filter(|_| !element.is_index())
            .ok_or_else(|| Diagnostic::at(start, format_args!("expected integer or float type, got: '{element}'")))?;
        let not_bytes = || Diagnostic::at(start, "element type bitwidth must be a multiple of 8");
        if scalar.width != 1 && scalar.width % 8 != 0 {
            return Err(not_bytes());
        }
        let (mut bytes, mut len) = (Vec::new(), 0);
        if !self.lexer.eat(b'>') {
            self.lexer.expect(b':', "after the element type of an array")?;
            while len == 0 || self.lexer.eat(b',') {
                if scalar.width == 1 && !matches!(self.lexer.peek(), b't' | b'f') {
                    return Err(self.lexer.error("expected 'true' or 'false' values for i1 type"));
                }
                self.parse_scalar(element, scalar, &mut bytes)?;
                len += 1;
            }
            self.lexer.expect(b'>', "to end an array")?;
        }
        Attribute::dense_array_from_bytes(element, len, &bytes).ok_or_else(not_bytes)
    }

    /// Reads what follows `dense`.
    pub(super) fn parse_dense(&mut self, start: usize, expected: Option<Type>) -> Result<Attribute> {
        self.lexer.expect(b'<', "after 'dense'")?;
        if self.is_at_shaped_type() {
            return self.parse_typed_dense(start);
        }
        let literal = self.lexer.offset();
        let close = self.literal_end();
        let attribute = self.decode_dense(start, literal, close, expected);
        attribute.map_err(|error| {
            // A fault in the literal's own syntax comes first, and is likely the cause of any other.
            self.lexer.position = literal;
            let syntax = if self.lexer.peek() == b'>' { Ok(()) } else { self.skip_literal().map(drop) };
            syntax.and_then(|()| self.lexer.expect(b'>', "to end the elements")).err().unwrap_or(error)
        })
    }

    fn decode_dense(
        &mut self,
        start: usize,
        literal: usize,
        close: usize,
        expected: Option<Type>,
    ) -> Result<Attribute> {
        self.lexer.position = close;
        self.lexer.expect(b'>', "to end the elements")?;
        let ty = self.nested(|reader| reader.parse_elements_type(start, expected))?;
        let (text, end) = (self.lexer.text, self.lexer.position);
        let attribute = self.remembered(&text[start..close], Some(ty), start, |reader| {
            let attribute = match text[literal..close].trim_ascii_end() {
                [] => empty_elements(ty, start)?,
                // Looking for the end of a long string again would take as long as decoding it.
                [b'"', string @ .., b'"'] if DenseElements::scalar_of(ty).is_some() => {
                    return reader.hex_elements(string, literal, ty, start);
                }
                _ => reader.decode_literal(literal, ty, start)?,
            };
            if literal < close && reader.lexer.offset() != close {
                return Err(reader.lexer.expected("'>' to end the elements"));
            }
            Ok(attribute)
        })?;
        self.lexer.position = end;
        Ok(attribute)
    }

    /// Reads what follows `sparse`.
    pub(super) fn parse_sparse(&mut self, start: usize, expected: Option<Type>) -> Result<Attribute> {
        self.lexer.expect(b'<', "after 'sparse'")?;
        let mut literals = None;
        if !self.lexer.eat(b'>') {
            let indices = (self.lexer.offset(), self.skip_literal()?);
            self.lexer.expect(b',', "after the indices")?;
            literals = Some((indices, (self.lexer.offset(), self.skip_literal()?)));
            self.lexer.expect(b'>', "to end the elements")?;
        }
        let ty = self.parse_elements_type(start, expected)?;
        let (end, rank) = (self.lexer.position, ty.rank().unwrap_or(0) as i64);
        let (indices, values) = match literals {
            None => (
                empty_elements(Type::tensor(&[0, rank], Type::i64()), start)?,
                empty_elements(Type::tensor(&[0], ty.element_type()), start)?,
            ),
            Some(((indices_at, indices_shape), (values_at, values_shape))) => {
                let indices_shape = if indices_shape.is_empty() { &[1, rank][..] } else { &indices_shape };
                let values_shape = if values_shape.is_empty() { &indices_shape[..1] } else { &values_shape };
                if self.lexer.byte_at(indices_at) == b'"' {
                    return Err(Diagnostic::at(indices_at, "expected integers as the indices of sparse elements"));
                }
                (
                    self.decode_literal(indices_at, Type::tensor(indices_shape, Type::i64()), start)?,
                    self.decode_literal(values_at, Type::tensor(values_shape, ty.element_type()), start)?,
                )
            }
        };
        self.lexer.position = end;
        Attribute::sparse(ty, indices, values).map_err(|message| Diagnostic::at(start, message))
    }

    /// Reads what follows `dense_resource`.
    pub(super) fn parse_dense_resource(&mut self, expected: Option<Type>) -> Result<Attribute> {
        self.lexer.expect(b'<', "after 'dense_resource'")?;
        let key = self.parse_word_or_string("the key of a resource")?;
        self.lexer.expect(b'>', "after the key of a resource")?;
        let at = self.lexer.offset();
        let ty = self.parse_required_type(expected)?;
        if !ty.is_shaped() {
            return Err(Diagnostic::at(at, "`dense_resource` expected a shaped type"));
        }
        Ok(Attribute::dense_resource(ty, self.file.resource(&key)))
    }

    fn parse_required_type(&mut self, expected: Option<Type>) -> Result<Type> {
        if let Some(ty) = expected {
            return Ok(ty);
        }
        self.lexer.expect(b':', "and a type after the elements")?;
        self.parse_type()
    }

    pub(super) fn parse_elements_type(&mut self, start: usize, expected: Option<Type>) -> Result<Type> {
        let ty = self.parse_required_type(expected)?;
        let fault = match ty.num_elements() {
            Some(_) => return Ok(ty),
            None if !ty.is_shaped() => "elements literal must be a shaped type",
            None if !ty.has_static_shape() => "elements literal type must have static shape",
            None => "the type of this literal has more elements than 63 bits can count",
        };
        Err(Diagnostic::at(start, fault))
    }

    /// The offset of the first `>` outside strings and comments, or the end of the input.
    fn literal_end(&self) -> usize {
        let (text, mut at) = (self.lexer.text, self.lexer.position);
        while let Some(skipped) = memchr3(b'>', b'"', b'/', &text[at..]) {
            at += skipped;
            at = match text[at] {
                b'"' => string_end(text, at).unwrap_or(text.len()),
                b'/' => line_end(text, at),
                _ => return at,
            };
        }
        text.len()
    }

    /// Reads a literal without knowing its type.
    fn skip_literal(&mut self) -> Result<Shape> {
        self.parse_lists(Self::skip_element)
    }

    fn skip_element(&mut self) -> Result<()> {
        match self.lexer.peek() {
            b'(' => self.nested(|reader| reader.parse_complex(Self::skip_element)),
            b'"' => self.parse_string().map(drop),
            b'-' | b'0'..=b'9' => self.parse_literal().map(drop),
            _ if self.lexer.eat_word("true") || self.lexer.eat_word("false") => Ok(()),
            _ => Err(Diagnostic::at(
                self.lexer.position,
                self.lexer.expected("a number, a boolean or a string").message(),
            )),
        }
    }

    /// Reads the literal at `literal` as the elements of `ty`, for the attribute at `start`.
    fn decode_literal(&mut self, literal: usize, ty: Type, start: usize) -> Result<Attribute> {
        self.lexer.position = literal;
        let (mut bytes, mut strings) = (Vec::new(), Vec::new());
        let (element, scalar) = (ty.element_type(), DenseElements::scalar_of(ty));
        let shape = match (scalar, element.as_complex()) {
            (None, _) => self.parse_lists(|reader| reader.parse_string().map(|text| strings.push(text)))?,
            _ if self.lexer.peek() == b'"' => {
                let string = self.lexer.raw_string()?;
                return self.hex_elements(string, literal, ty, start);
            }
            (Some(scalar), Some(part)) => self
                .parse_lists(|reader| reader.parse_complex(|reader| reader.parse_element(part, scalar, &mut bytes)))?,
            (Some(scalar), None) => {
                const MOST_TRUSTED: i64 = 1 << 12;
                if self.lexer.peek() == b'[' {
                    bytes.reserve_exact(
                        ty.num_elements().unwrap_or(0).min(MOST_TRUSTED) as usize * scalar.size().min(16),
                    );
                }
                self.parse_lists(|reader| reader.parse_element(element, scalar, &mut bytes))?
            }
        };
        let wanted = ty.shape().unwrap_or_default();
        let attribute = match scalar {
            _ if !shape.is_empty() && *shape != *wanted => None,
            Some(_) => Attribute::dense_from_bytes(ty, bytes),
            None => Attribute::dense_strings(ty, strings),
        };
        attribute.ok_or_else(|| {
            let message =
                format_args!("inferred shape of elements literal ({shape:?}) does not match type ({wanted:?})");
            Diagnostic::at(start, message)
        })
    }

    fn hex_elements(&self, string: &[u8], offset: usize, ty: Type, start: usize) -> Result<Attribute> {
        self.check_data_size(string.len() / 2, offset)?;
        let bytes = string.strip_prefix(b"0x").and_then(|digits| decode_hex(digits, self.options.threads));
        let bytes =
            bytes.ok_or_else(|| Diagnostic::at(offset, "expected string containing hex digits starting with `0x`"))?;
        let dense = match self.has_a_byte_for_each_bit(ty, &bytes) {
            true => Attribute::dense_from_bytes(ty, bytes),
            false => Attribute::dense_from_packed(ty, bytes),
        };
        let dense = dense.ok_or_else(|| {
            Diagnostic::at(start, format_args!("elements hex data size is invalid for provided type: '{ty}'"))
        })?;
        self.options.limits.check_integers_in(&dense).map(|()| dense).map_err(|error| error.or_at(offset))
    }

    /// Up to MLIR 22, eight `i1` are packed into a byte. Later each has its own, and so has a splat.
    fn has_a_byte_for_each_bit(&self, ty: Type, bytes: &[u8]) -> bool {
        let fits = || bytes.len() == 1 || ty.num_elements() == Some(bytes.len() as i64);
        let are_bits = || bytes.iter().all(|&byte| byte <= 1);
        ty.element_type().bit_width() == Some(1) && fits() && are_bits() && self.file.reading.is_in(since(23))
    }

    /// Reads one element, or lists of them nested evenly.
    #[inline]
    pub(super) fn parse_lists(&mut self, mut element: impl FnMut(&mut Self) -> Result<()>) -> Result<Shape> {
        const UNKNOWN: i64 = -1;
        const UNEVEN: &str = "tensor literal is invalid; ranks are not consistent between elements";
        let (mut shape, mut counts, mut rank) = (Shape::new(), Shape::new(), None);
        loop {
            while self.lexer.eat(b'[') {
                counts.push(0);
            }
            if counts.last() != Some(&0) || self.lexer.peek() != b']' {
                element(self)?;
                counts.last_mut().into_iter().for_each(|count| *count += 1);
            }
            if *rank.get_or_insert(counts.len()) != counts.len() {
                return Err(self.lexer.error(UNEVEN));
            }
            while counts.is_empty() || !self.lexer.eat(b',') {
                let Some(count) = counts.pop() else { return Ok(shape) };
                if !self.lexer.eat(b']') {
                    return Err(self.lexer.expected("',' or ']' in a list of elements"));
                }
                shape.resize(shape.len().max(counts.len() + 1), UNKNOWN);
                if ![UNKNOWN, count].contains(&std::mem::replace(&mut shape[counts.len()], count)) {
                    return Err(self.lexer.error(UNEVEN));
                }
                counts.last_mut().into_iter().for_each(|count| *count += 1);
            }
        }
    }

    fn parse_complex(&mut self, mut part: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.lexer.expect(b'(', "to start a complex number")?;
        part(self)?;
        self.lexer.expect(b',', "between the parts of a complex number")?;
        part(self)?;
        self.lexer.expect(b')', "to end a complex number")
    }

    #[inline]
    fn parse_element(&mut self, ty: Type, scalar: Scalar, bytes: &mut Vec<u8>) -> Result<()> {
        if !scalar.signed && self.lexer.peek() == b'-' {
            return Err(self.lexer.error("expected unsigned integer elements, but parsed negative value"));
        }
        self.parse_scalar(ty, scalar, bytes)
    }

    /// Reads a number or boolean of type `ty`, and appends its bytes.
    #[inline]
    pub(super) fn parse_scalar(&mut self, ty: Type, scalar: Scalar, bytes: &mut Vec<u8>) -> Result<()> {
        let start = self.lexer.offset();
        self.check_data_size(bytes.len(), start)?;
        if let Some(kind) = scalar.float {
            scalar.push_bits(self.parse_literal()?.to_float(kind)?.bits(), bytes);
            return Ok(());
        }
        let first = self.lexer.peek();
        if first.is_ascii_alphabetic() && (self.lexer.eat_word("true") || self.lexer.eat_word("false")) {
            if scalar.width != 1 {
                return Err(Diagnostic::at(start, "expected i1 type for 'true' or 'false' values"));
            }
            bytes.push(u8::from(first == b't'));
            return Ok(());
        }
        let literal = self.parse_literal()?;
        match literal.to_integer(ty) {
            Some(value) => value.write_le_bytes(scalar.width, bytes),
            None if literal.is_float => {
                return Err(Diagnostic::at(start, "expected integer elements, but parsed floating-point"));
            }
            None => return Err(Diagnostic::at(start, "integer constant out of range for type")),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn check_data_size(&self, bytes: usize, offset: usize) -> Result<()> {
        self.options.limits.check_data(bytes).map_err(|error| error.or_at(offset))
    }
}

fn empty_elements(ty: Type, start: usize) -> Result<Attribute> {
    let attribute = match DenseElements::scalar_of(ty) {
        _ if ty.num_elements() != Some(0) => None,
        Some(_) => Attribute::dense_from_bytes(ty, Vec::new()),
        None => Attribute::dense_strings(ty, [""; 0]),
    };
    attribute.ok_or_else(|| {
        Diagnostic::at(start, format_args!("parsed zero elements, but type ('{ty}') expected at least 1"))
    })
}
