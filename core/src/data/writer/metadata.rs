//! The `{-# ... #-}` at the end of a file.

use std::{io, mem};

use super::file::Output;
use super::text::{write_keyword_or_string, write_string};
use crate::data::attributes::ExternalValue;
use crate::data::{Blob, FileMetadata};

enum Value<'a> {
    Text(Vec<u8>),
    Blob(&'a Blob),
}

/// A dialect or a tool, and its entries.
type Group<'a> = (&'a [u8], Vec<(&'a [u8], Value<'a>)>);

impl Output<'_> {
    pub(super) fn metadata(&mut self, metadata: &FileMetadata) -> io::Result<()> {
        let resources = mem::take(self.resources);
        let blobs = resources.all().iter().filter_map(|(key, resource)| Some((&**key, Value::Blob(resource.blob()?))));
        let external = metadata.external.iter().map(|group| {
            (&*group.owner, group.entries.iter().map(|(key, value)| (&**key, Value::from(value))).collect())
        });
        let mut sections: Vec<(&str, Vec<Group<'_>>)> = vec![
            ("dialect_resources", vec![(b"builtin", blobs.collect())]),
            ("external_resources", external.collect()),
        ];
        let had_entries = sections.iter().flat_map(|(_, groups)| groups).any(|(_, entries)| !entries.is_empty());
        let most = self.options.elide_resources_larger_than.unwrap_or(u64::MAX);
        sections.retain_mut(|(_, groups)| {
            groups.retain_mut(|(_, entries)| {
                entries.retain(|(_, value)| value.length() <= most);
                !entries.is_empty()
            });
            !groups.is_empty()
        });
        if sections.is_empty() {
            // MLIR opens the dictionary before it finds that every entry is left out.
            return if had_entries { self.put(b"\n{-#\n\n#-}\n") } else { Ok(()) };
        }
        self.put(b"\n{-#")?;
        self.lines(sections.iter().map(|(name, groups)| (name.as_bytes(), groups)), 1, |output, groups| {
            output.braced(groups, 2, |output, entries| output.braced(entries, 3, Output::value))
        })?;
        self.put(b"#-}\n")
    }

    fn braced<T>(
        &mut self,
        entries: &[(&[u8], T)],
        level: usize,
        write: impl Fn(&mut Self, &T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.put(b"{")?;
        self.lines(entries.iter().map(|(key, value)| (*key, value)), level, write)?;
        self.put(b"}")
    }

    /// A line for each `key: value`, and the indentation of what closes them.
    fn lines<'k, T>(
        &mut self,
        entries: impl Iterator<Item = (&'k [u8], T)>,
        level: usize,
        write: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        const LINE_START: &[u8] = b"\n      ";
        for (index, (key, value)) in entries.enumerate() {
            self.put(if index > 0 { b"," } else { b"" })?;
            self.put(&LINE_START[..=2 * level])?;
            write_keyword_or_string(&mut self.buffer, key);
            self.put(b": ")?;
            write(self, value)?;
        }
        self.put(&LINE_START[..2 * level - 1])
    }

    fn value(&mut self, value: &Value<'_>) -> io::Result<()> {
        match value {
            Value::Text(text) => self.put(text),
            Value::Blob(blob) => {
                self.put(b"\"0x")?;
                self.hex(&blob.alignment().to_le_bytes())?;
                self.hex(blob.bytes())?;
                self.put(b"\"")
            }
        }
    }
}

impl Value<'_> {
    fn length(&self) -> u64 {
        match self {
            Value::Text(text) => text.len() as u64,
            Value::Blob(blob) => "\"0x00000000\"".len() as u64 + 2 * blob.bytes().len() as u64,
        }
    }
}

impl<'a> From<&'a ExternalValue> for Value<'a> {
    fn from(value: &'a ExternalValue) -> Self {
        match value {
            ExternalValue::Bool(value) => Value::Text(value.to_string().into()),
            ExternalValue::Blob(blob) => Value::Blob(blob),
            ExternalValue::String(bytes) => {
                let mut text = Vec::new();
                write_string(&mut text, bytes);
                // Unescaped, this start would be read as a blob's.
                if bytes.starts_with(b"0x") {
                    text.splice(1..2, *b"\\30");
                }
                Value::Text(text)
            }
        }
    }
}
