//! The syntax of types.

use smallvec::SmallVec;

use super::{DEEPEST_LOOKUP, MOST_CACHED, Reader};
use crate::affine::AffineMap;
use crate::base::short_bytes::Key;
use crate::base::{Diagnostic, Result};
use crate::data::types::MAX_INTEGER_WIDTH;
use crate::data::{Attribute, DYNAMIC, Signedness, Type};
use crate::numeric::FloatKind;
use crate::releases::{since, until};
use crate::text::read::lexer::Lexer;

type Shape = SmallVec<[i64; 6]>;
type Types = SmallVec<[Type; 6]>;

impl<'a> Reader<'a> {
    pub(crate) fn parse_type(&mut self) -> Result<Type> {
        match self.parse_optional_type()? {
            Some(ty) => Ok(ty),
            None => Err(self.lexer.expected("a type")),
        }
    }

    /// Reads a type whose end is known, so that all its text can be looked up at once.
    #[inline]
    pub(crate) fn parse_type_ending_at(&mut self, end: usize) -> Result<Type> {
        if self.misses >= DEEPEST_LOOKUP {
            return self.within(end, Self::parse_type);
        }
        let text = &self.lexer.text[self.lexer.position..end];
        if let Some(&ty) = self.types.get(&Key(text)) {
            self.lexer.position = end;
            return Ok(ty);
        }
        let outer = std::mem::replace(&mut self.cacheable, true);
        let ty = self.within(end, Self::parse_type)?;
        if self.cacheable && self.lexer.position == end {
            self.remember_type(text, ty);
        }
        self.cacheable &= outer;
        Ok(ty)
    }

    /// Reads the type of an op in generic form, which most often ends its line and can then be looked up whole.
    pub(crate) fn parse_type_in_line(&mut self) -> Result<Type> {
        const LONGEST_LOOKED_UP: usize = 512;
        let (start, text) = (self.lexer.offset(), self.lexer.text);
        let window = &text[start..text.len().min(start + LONGEST_LOOKED_UP)];
        let Some(line) = memchr::memchr(b'\n', window).map(|length| &window[..length]) else {
            return self.parse_type();
        };
        let mut after = Lexer { text, position: start + line.len() };
        // On the next line, a `<` could still belong to the type.
        if let Some(&ty) = self.types.get(&Key(line)).filter(|_| after.peek() != b'<') {
            self.lexer.position = start + line.len();
            return Ok(ty);
        }
        let outer = std::mem::replace(&mut self.cacheable, true);
        let ty = self.parse_type()?;
        if self.cacheable && self.lexer.position == start + line.len() {
            self.remember_type(line, ty);
        }
        self.cacheable &= outer;
        Ok(ty)
    }

    /// Reads a type if one starts at the cursor.
    #[inline]
    pub(crate) fn parse_optional_type(&mut self) -> Result<Option<Type>> {
        let start = self.lexer.offset();
        let Some(word) = self.lexer.word() else {
            return match self.lexer.peek() {
                b'(' => self.nested(Self::parse_function_type).map(Some),
                b'!' => self.parse_extended_type().map(Some),
                _ => Ok(None),
            };
        };
        Ok(Some(match word {
            b"f32" => Type::f32(),
            b"i32" => Type::i32(),
            b"index" => Type::index(),
            b"none" => Type::none(),
            b"tensor" => self.cached_type(start, |reader| reader.parse_angled(Self::parse_tensor_body))?,
            b"memref" => self.cached_type(start, |reader| reader.parse_angled(Self::parse_memref_body))?,
            b"vector" => self.cached_type(start, |reader| reader.parse_angled(Self::parse_vector_body))?,
            b"complex" => self.cached_type(start, |reader| reader.parse_angled(Self::parse_complex_body))?,
            b"tuple" => self.cached_type(start, Self::parse_tuple_body)?,
            _ => match self.scalar_type(word, start)? {
                Some(ty) => ty,
                None => {
                    self.lexer.position = start;
                    return Ok(None);
                }
            },
        }))
    }

    /// Reads the rest of the type that starts at `start`, unless the same text was read before.
    #[inline]
    pub(super) fn cached_type(&mut self, start: usize, read: impl FnOnce(&mut Self) -> Result<Type>) -> Result<Type> {
        let key = self.cache_key(start, usize::MAX);
        if let Some((key, &ty)) = key.and_then(|key| self.types.get_key_value(&Key(key))) {
            self.lexer.position = start + key.0.len();
            return Ok(ty);
        }
        let (ty, cacheable) = self.read_afresh(read)?;
        self.file.note_type(ty);
        ty.check().map_err(|message| Diagnostic::at(start, message))?;
        self.check_expansion(ty.summary(), start)?;
        if let Some(key) = key.filter(|key| cacheable && start + key.len() == self.lexer.position) {
            self.remember_type(key, ty);
        }
        Ok(ty)
    }

    fn remember_type(&mut self, text: &'a [u8], ty: Type) {
        if self.types.len() >= MOST_CACHED {
            self.types.clear();
        }
        self.types.insert(Key(text), ty);
    }

    fn scalar_type(&self, word: &[u8], start: usize) -> Result<Option<Type>> {
        let (signedness, digits) = match word {
            [b'i', digits @ ..] => (Signedness::Signless, digits),
            [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
            [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
            b"token" if self.file.reading.has(since(23)) => return Err(self.file.reading.refuse_token().or_at(start)),
            b"f8E5M3FNU" if !self.file.reading.has(since(23)) => {
                return Err(self.file.reading.lacks("type 'f8E5M3FNU'", until(22)).or_at(start));
            }
            _ => return Ok(FloatKind::from_name(word).map(Type::float)),
        };
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Ok(None);
        }
        let most = self.options.limits.integer_width.min(MAX_INTEGER_WIDTH);
        match decimal(digits).and_then(|width| u32::try_from(width).ok()).filter(|&width| width <= most) {
            Some(width) => Ok(Some(Type::integer_with(width, signedness))),
            None => Err(Diagnostic::at(start, format_args!("integer bitwidth is limited to {most} bits"))),
        }
    }

    fn parse_function_type(&mut self) -> Result<Type> {
        let start = self.lexer.position;
        self.lexer.position += 1;
        let inputs = self.parse_types(b')')?;
        if !self.lexer.eat_str("->") {
            return Err(self.lexer.expected("'->' in a function type"));
        }
        let ty = match self.lexer.eat(b'(') {
            true => Type::function(&inputs, &self.parse_types(b')')?),
            false => Type::function(&inputs, &[self.parse_type()?]),
        };
        self.check_expansion(ty.summary(), start)?;
        Ok(ty)
    }

    fn parse_types(&mut self, close: u8) -> Result<Types> {
        let mut types = Types::new();
        self.list(close, "a list of types", |reader| reader.parse_type().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    fn parse_angled(&mut self, body: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        self.lexer.expect(b'<', "after the name of this type")?;
        let ty = body(self)?;
        self.lexer.expect(b'>', "to end this type")?;
        Ok(ty)
    }

    fn parse_tuple_body(&mut self) -> Result<Type> {
        self.lexer.expect(b'<', "after 'tuple'")?;
        Ok(Type::tuple(&self.parse_types(b'>')?))
    }

    fn parse_complex_body(&mut self) -> Result<Type> {
        self.parse_element_type(|ty| ty.bit_width().is_some(), "invalid element type for complex").map(Type::complex)
    }

    fn parse_tensor_body(&mut self) -> Result<Type> {
        let shape = self.parse_shape()?;
        let element = self.parse_element_type(Type::is_tensor_element, "invalid tensor element type")?;
        let has_encoding = self.lexer.eat(b',') && self.lexer.peek() != b'>';
        let encoding = has_encoding.then(|| self.parse_attribute(None)).transpose()?;
        if shape.is_none() && has_encoding {
            return Err(self.lexer.error("cannot apply encoding to unranked tensor"));
        }
        Ok(Type::tensor_with(shape.as_deref(), element, encoding))
    }

    fn parse_memref_body(&mut self) -> Result<Type> {
        let shape = self.parse_shape()?;
        let element = self.parse_element_type(Type::is_memref_element, "invalid memref element type")?;
        let (mut layout, mut memory_space) = (None, None);
        while self.lexer.eat(b',') {
            let attribute = self.parse_old_layout().unwrap_or_else(|| self.parse_attribute(None))?;
            let is_lost = |earlier: &Attribute| !earlier.as_affine_map().is_some_and(AffineMap::is_identity);
            let fault = match (attribute.is_memref_layout(), &memory_space) {
                (true, _) if shape.is_none() => "cannot have affine map for unranked memref type",
                (true, Some(_)) => "expected memory space to be last in memref type",
                (true, None) if layout.as_ref().is_some_and(is_lost) => "multiple layouts specified in memref type",
                (false, Some(_)) => "multiple memory spaces specified in memref type",
                (is_layout, None) => {
                    *(if is_layout { &mut layout } else { &mut memory_space }) = Some(attribute);
                    continue;
                }
            };
            return Err(self.lexer.error(fault));
        }
        Ok(Type::memref_with(shape.as_deref(), element, layout, memory_space))
    }

    fn parse_vector_body(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
        while matches!(self.lexer.peek(), b'0'..=b'9' | b'[') {
            let is_scalable = self.lexer.eat(b'[');
            shape.push(self.parse_size()?);
            scalable.push(is_scalable);
            // Up to MLIR 16, one pair of brackets held all the scalable dimensions.
            while is_scalable && self.is_at_further_size() && self.file.reading.has(until(16)) {
                self.lexer.position += 1;
                shape.push(self.parse_size()?);
                scalable.push(true);
            }
            if is_scalable {
                self.lexer.expect(b']', "to end a scalable dimension")?;
            }
            self.lexer.expect(b'x', "after a dimension")?;
        }
        Ok(Type::vector_with(&shape, &scalable, self.parse_type()?))
    }

    fn is_at_further_size(&mut self) -> bool {
        self.lexer.peek() == b'x' && self.lexer.byte_at(self.lexer.position + 1).is_ascii_digit()
    }

    fn parse_element_type(&mut self, is_valid: fn(Type) -> bool, fault: &str) -> Result<Type> {
        let start = self.lexer.offset();
        Some(self.parse_type()?).filter(|&ty| is_valid(ty)).ok_or_else(|| Diagnostic::at(start, fault))
    }

    /// Reads `4x?x`, or the `*x` of an unranked type.
    fn parse_shape(&mut self) -> Result<Option<Shape>> {
        if self.lexer.eat(b'*') {
            return self.lexer.expect(b'x', "after '*'").map(|()| None);
        }
        let mut shape = Shape::new();
        while matches!(self.lexer.peek(), b'0'..=b'9' | b'?') {
            shape.push(if self.lexer.eat(b'?') { DYNAMIC } else { self.parse_size()? });
            self.lexer.expect(b'x', "after a dimension")?;
        }
        Ok(Some(shape))
    }

    /// Reads decimal digits only, since `0x4` in a shape is two dimensions.
    fn parse_size(&mut self) -> Result<i64> {
        let start = self.lexer.offset();
        let length = self.lexer.text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if length == 0 {
            return Err(self.lexer.expected("a dimension"));
        }
        self.lexer.position += length;
        decimal(&self.lexer.text[start..start + length])
            .ok_or_else(|| Diagnostic::at(start, "invalid dimension: it does not fit in 63 bits"))
    }
}

fn decimal(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0i64, |value, digit| value.checked_mul(10)?.checked_add(i64::from(digit - b'0')))
}
