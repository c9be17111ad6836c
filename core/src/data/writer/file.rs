//! Filling the holes, on the way to the output.

use std::{io, mem};

use hashbrown::HashMap;

use super::aliases::Aliases;
use super::text::{write_hex, write_keyword_or_string};
use super::{Aliasable, Hole, Piece, Writer};
use crate::base::stack::with_room;
use crate::data::attributes::ResourceKeys;
use crate::data::{FileMetadata, PrintOptions};
use crate::numeric::write_u64;

/// Output goes out in writes of about this size, which stay in the processor's cache.
const CHUNK: usize = 128 << 10;

pub(super) struct Output<'a> {
    sink: &'a mut dyn io::Write,
    pub buffer: Vec<u8>,
    pub options: &'a PrintOptions,
    aliases: &'a Aliases,
    distinct_ids: HashMap<u64, u64>,
    pub resources: &'a mut ResourceKeys,
}

impl Writer {
    /// Writes a whole file: aliases, the text (which ends its own last line), location aliases and resources.
    pub(crate) fn finish(self, metadata: &FileMetadata, sink: &mut dyn io::Write) -> io::Result<()> {
        self.finish_with(&mut metadata.resource_keys(), metadata, sink)
    }

    /// The text alone, with nothing printed through an alias.
    pub(crate) fn into_string(self) -> String {
        let text = self.into_text(&mut ResourceKeys::default());
        String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// As [`into_string`](Self::into_string), for a part of an output that has these `resources`.
    pub(crate) fn into_text(mut self, resources: &mut ResourceKeys) -> Vec<u8> {
        if self.holes.is_empty() && self.earlier.is_empty() {
            return self.out;
        }
        self.visits.clear();
        self.options.local_scope = true;
        let mut text = Vec::new();
        // Writing to a vector cannot fail.
        let _ = self.finish_with(resources, &FileMetadata::default(), &mut text);
        text
    }

    fn finish_with(
        mut self,
        resources: &mut ResourceKeys,
        metadata: &FileMetadata,
        sink: &mut dyn io::Write,
    ) -> io::Result<()> {
        let aliases = Aliases::new(mem::take(&mut self.visits), &self.options);
        let last = self.take_piece();
        let mut output = Output {
            sink,
            buffer: Vec::new(),
            options: &self.options,
            aliases: &aliases,
            distinct_ids: HashMap::new(),
            resources,
        };
        output.definitions(false)?;
        for piece in self.earlier.into_iter().chain([last]) {
            output.piece(&piece)?;
        }
        output.definitions(true)?;
        if !self.options.local_scope {
            output.metadata(metadata)?;
        }
        output.flush()
    }
}

impl Output<'_> {
    pub fn put(&mut self, text: &[u8]) -> io::Result<()> {
        if self.buffer.len() + text.len() > CHUNK {
            self.flush()?;
            if text.len() > CHUNK {
                return self.sink.write_all(text);
            }
        }
        self.buffer.extend_from_slice(text);
        Ok(())
    }

    pub fn hex(&mut self, bytes: &[u8]) -> io::Result<()> {
        for chunk in bytes.chunks(CHUNK / 2) {
            write_hex(&mut self.buffer, chunk);
            if self.buffer.len() >= CHUNK {
                self.flush()?;
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }

    fn definitions(&mut self, deferred: bool) -> io::Result<()> {
        for alias in self.aliases.in_order().filter(|alias| alias.deferred == deferred) {
            alias.write_name(&mut self.buffer);
            self.put(b" = ")?;
            self.piece(&alias.definition)?;
            self.put(b"\n")?;
        }
        Ok(())
    }

    fn piece(&mut self, piece: &Piece) -> io::Result<()> {
        let mut written = 0;
        for (position, hole) in &piece.holes {
            self.put(&piece.text[written..*position])?;
            self.fill(hole)?;
            written = *position;
        }
        self.put(&piece.text[written..])
    }

    fn fill(&mut self, hole: &Hole) -> io::Result<()> {
        match hole {
            Hole::Alias(item) | Hole::Location(item) => match self.aliases.get(item) {
                Some(alias) => alias.write_name(&mut self.buffer),
                None => {
                    let mut writer = Writer::new(self.options);
                    match hole {
                        Hole::Location(Aliasable::Attribute(location)) => writer.location_in_full(location),
                        _ => writer.in_full(item),
                    }
                    with_room(|| self.piece(&writer.take_piece()))?;
                }
            },
            Hole::DistinctId(identity) => {
                let next = self.distinct_ids.len() as u64;
                write_u64(&mut self.buffer, *self.distinct_ids.entry(*identity).or_insert(next));
            }
            Hole::ResourceKey(resource) => {
                let index = self.resources.index(resource);
                write_keyword_or_string(&mut self.buffer, &self.resources.all()[index].0);
            }
            Hole::Spaces(count) => self.buffer.resize(self.buffer.len() + count, b' '),
            Hole::Hex(attribute) => {
                attribute.as_dense().map_or(Ok(()), |dense| self.hex(&dense.for_hex(self.options.release)))?
            }
        }
        Ok(())
    }
}
