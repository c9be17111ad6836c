//! Reading bytecode of any version.

mod affine;
mod attributes;
mod entry;
mod input;
mod kinds;
mod ops;
mod resources;
mod tables;
mod types;

pub use entry::DialectBytecodeReader;
use input::Input;
use kinds::OpKinds;
use tables::Tables;

use super::Producer;
use super::format::{section, version};
use crate::base::characters::quote;
use crate::base::source::BYTECODE_MAGIC;
use crate::base::{Diagnostic, Result, Source};
use crate::definition::Context;
use crate::ir::Module;
use crate::releases::{CURRENT, Reading};
use crate::text::ParseOptions;

/// The header, and where each section lies.
struct Outline<'a> {
    file: &'a [u8],
    version: u64,
    producer: &'a [u8],
    sections: [Option<Input<'a>>; section::NAMES.len()],
}

/// Returns the module, not yet verified, and the warnings.
pub(crate) fn read_file(
    context: &Context,
    source: &Source<'_>,
    options: &ParseOptions,
    reading: &Reading,
) -> Result<(Module, Vec<Diagnostic>)> {
    let outline = Outline::read(source.bytes())?;
    let mut module = Module::without_root(context);
    let mut dialects = outline.section(section::DIALECTS)?;
    let mut tables = Tables::read(&outline, &mut dialects, context, options, reading)?;
    let kinds = OpKinds::read(&outline, dialects, &mut tables)?;
    tables.read_resources(&outline, &mut module.metadata)?;
    let ops = outline.section(section::OPS)?;
    let body = ops::read_top_level(ops, &mut tables, kinds, &mut module)?;
    module.choose_root(body, source.name(), options.implicit_module).map_err(|error| error.or_at(ops.position))?;
    module.metadata.kept = tables.file_state.kept_resources();
    Ok((module, tables.warnings))
}

pub(crate) fn producer(file: &[u8]) -> Producer {
    // A file without an outline cannot be read as any release.
    Outline::read(file).map_or(Producer::Release(CURRENT), |outline| Producer::named(outline.producer))
}

impl<'a> Outline<'a> {
    fn read(file: &'a [u8]) -> Result<Self> {
        let mut input = Input { file, position: BYTECODE_MAGIC.len() };
        let version = input.varint()?;
        let length = memchr::memchr(0, input.rest()).unwrap_or(input.rest().len());
        let producer = &input.bytes(length as u64 + 1)?[..length];
        if version > version::NEWEST {
            let (producer, newest) = (quote(producer), version::NEWEST);
            let message =
                format_args!("{producer} wrote version {version}, and this program reads up to version {newest}");
            return Err(Diagnostic::at(BYTECODE_MAGIC.len(), message).with_note(format_args!(
                "have the file's producer write it with --emit-bytecode-version={newest}, or as text"
            )));
        }
        let mut sections = [None; _];
        while !input.is_empty() {
            let start = input;
            let (id, data) = input.section()?;
            let id = start.check_index(id.into(), sections.len(), "kind of section")?;
            if sections[id].replace(data).is_some() {
                return Err(start.error(format_args!("this is a second {} section", section::NAMES[id])));
            }
        }
        Ok(Self { file, version, producer, sections })
    }

    fn has(&self, id: u8) -> bool {
        self.sections[usize::from(id)].is_some()
    }

    fn section(&self, id: u8) -> Result<Input<'a>> {
        let name = section::NAMES[usize::from(id)];
        let missing = || Diagnostic::at(self.file.len(), format_args!("the file ends without its {name} section"));
        self.sections[usize::from(id)].ok_or_else(missing)
    }
}
