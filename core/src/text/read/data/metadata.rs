//! The `{-# ... #-}` of a file.

use std::borrow::Cow;

use super::Reader;
use super::strings::decode_hex;
use crate::base::characters::{quote, starts_word};
use crate::base::{Diagnostic, Result};
use crate::data::attributes::ExternalValue;
use crate::data::{Blob, FileMetadata};

impl<'a> Reader<'a> {
    /// Reads `{-# ... #-}`. Builtin blobs go to the attributes that name them, and the rest into `metadata`.
    pub(crate) fn parse_file_metadata(&mut self, metadata: &mut FileMetadata) -> Result<()> {
        self.lexer.eat_str("{-#");
        if self.lexer.eat_str("#-}") {
            return Ok(());
        }
        loop {
            let start = self.lexer.offset();
            match &*self.parse_key("'dialect_resources' or 'external_resources'")? {
                b"dialect_resources" => self.parse_groups(Self::parse_dialect_resources)?,
                b"external_resources" => {
                    self.parse_groups(|reader, owner, _| reader.parse_external(owner, metadata))?
                }
                key => {
                    let message = format_args!("unknown key {} in file metadata dictionary", quote(key));
                    return Err(Diagnostic::at(start, message));
                }
            }
            if self.lexer.eat_str("#-}") {
                return Ok(());
            }
            if !self.lexer.eat(b',') {
                return Err(self.lexer.expected("',' or '#-}' in file metadata"));
            }
        }
    }

    /// Reads `word:` or `"string":`. Bytecode may give any bytes as a key.
    fn parse_key(&mut self, what: &str) -> Result<Cow<'a, [u8]>> {
        if self.lexer.peek() != b'"' && !starts_word(self.lexer.peek()) {
            return Err(self.lexer.error(format_args!("expected {what}")));
        }
        let key = self.parse_word_or_string(what)?;
        self.lexer.expect(b':', "after a key")?;
        Ok(key)
    }

    /// Reads `{owner: {...}, ...}`. `group` is given the owner and its offset, and reads the rest of its braces.
    fn parse_groups(&mut self, mut group: impl FnMut(&mut Self, &[u8], usize) -> Result<()>) -> Result<()> {
        self.lexer.expect(b'{', "to start a section of resources")?;
        self.list(b'}', "a section of resources", |reader| {
            let start = reader.lexer.offset();
            let owner = reader.parse_key("the name of a dialect or tool")?;
            reader.lexer.expect(b'{', "to start a group of resources")?;
            group(reader, &owner, start)
        })
    }

    fn parse_entries(&mut self, mut value: impl FnMut(&mut Self, &[u8]) -> Result<()>) -> Result<()> {
        self.list(b'}', "a group of resources", |reader| {
            let key = reader.parse_key("the key of a resource")?;
            value(reader, &key)
        })
    }

    fn parse_dialect_resources(&mut self, dialect: &[u8], start: usize) -> Result<()> {
        if dialect != b"builtin" {
            let fault = if self.context.dialect(dialect).is_some() { "has no resources" } else { "is unknown" };
            return Err(Diagnostic::at(start, format_args!("dialect {} {fault}", quote(dialect))));
        }
        self.parse_entries(|reader, key| {
            let start = reader.lexer.offset();
            let (blob, resource) = (reader.parse_blob(key)?, reader.file.resource(key));
            if resource.blob() != Some(&blob) && !resource.set_blob(blob) {
                return Err(Diagnostic::at(start, format_args!("resource {} already has other data", quote(key))));
            }
            Ok(())
        })
    }

    fn parse_external(&mut self, owner: &[u8], metadata: &mut FileMetadata) -> Result<()> {
        let group = metadata.group(owner);
        self.parse_entries(|reader, key| {
            let value = match reader.lexer.peek() {
                b'"' if reader.lexer.text[reader.lexer.position..].starts_with(b"\"0x") => {
                    ExternalValue::Blob(reader.parse_blob(key)?)
                }
                b'"' => ExternalValue::String(reader.parse_string()?.into()),
                _ if reader.lexer.eat_word("true") => ExternalValue::Bool(true),
                _ if reader.lexer.eat_word("false") => ExternalValue::Bool(false),
                _ => return Err(reader.lexer.error(format_args!("expected string value for key {}", quote(key)))),
            };
            group.entries.push((key.into(), value));
            Ok(())
        })
    }

    /// Reads a hexadecimal string: four bytes of alignment, then the data.
    fn parse_blob(&mut self, key: &[u8]) -> Result<Blob> {
        let start = self.lexer.offset();
        let fault = |detail: &str| {
            Diagnostic::at(start, format_args!("expected hex string blob for key {}{detail}", quote(key)))
        };
        let string = if self.lexer.peek() == b'"' { self.lexer.raw_string()? } else { b"" };
        let digits = string.strip_prefix(b"0x").ok_or_else(|| fault(""))?;
        self.check_data_size(digits.len() / 2, start)?;
        let (head, data) = digits.split_at(digits.len().min(8));
        let (head, data) = decode_hex(head, 1).zip(decode_hex(data, self.options.threads)).ok_or_else(|| fault(""))?;
        let no_alignment = " to encode alignment in first 4 bytes";
        let alignment = u32::from_le_bytes(head.try_into().map_err(|_| fault(no_alignment))?);
        Blob::new(data, alignment)
            .ok_or_else(|| fault(&format!("{no_alignment}, but got non-power-of-2 value: {alignment}")))
    }
}
