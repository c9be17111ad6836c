//! Writing bytecode, in one walk: everything is numbered when it is first used.

mod attributes;
mod buffer;
mod entry;
mod kinds;
mod ops;
mod resources;
mod tables;
mod types;

use std::io;

use buffer::{Buffer, Bulk};
pub use entry::DialectBytecodeWriter;
use kinds::OpKinds;
use tables::Tables;

use super::Producer;
use super::format::{section, version};
use crate::base::source::BYTECODE_MAGIC;
use crate::ir::Module;

/// Writes `module` in a version of the format, for a release that can express it.
pub(crate) fn write(module: &Module, file_version: u64, release: u32, sink: &mut dyn io::Write) -> io::Result<()> {
    if file_version > version::NEWEST {
        let message =
            format!("unsupported version requested {file_version}, must be in range [0, {}]", version::NEWEST);
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let invalid = |error| io::Error::new(io::ErrorKind::InvalidData, error);
    let (mut tables, mut kinds) = (Tables::new(module.context(), file_version, release), OpKinds::new(release));
    tables.resources = module.metadata.resource_keys();
    let ops = ops::write_top_level(module, &mut tables, &mut kinds).map_err(invalid)?;
    let keys = std::mem::take(&mut tables.resources);
    let (resource_sizes, resources) = resources::write(&keys, &module.metadata, &mut tables).map_err(invalid)?;
    let (dialects, properties) = kinds.finish(&mut tables);
    let (entry_sizes, entries, strings) = tables.finish();

    let mut file = Buffer::default();
    file.bytes.extend_from_slice(BYTECODE_MAGIC);
    file.varint(file_version);
    file.bytes.extend_from_slice(Producer::own_name(release).as_bytes());
    file.byte(0);
    file.section(section::DIALECTS, dialects);
    file.section(section::ENTRY_SIZES, entry_sizes);
    file.section(section::ENTRIES, entries);
    file.section(section::OPS, ops);
    file.section(section::RESOURCE_SIZES, resource_sizes);
    file.section(section::RESOURCES, resources);
    file.section(section::STRINGS, strings);
    if file_version >= version::PROPERTIES {
        file.section(section::PROPERTIES, properties);
    }
    file.write_to(sink)
}
