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

use super::format::{section, version};
use crate::base::source::BYTECODE_MAGIC;
use crate::ir::Module;

const PRODUCER: &str = concat!("mlirs", env!("CARGO_PKG_VERSION"), "\0");

impl Module {
    /// Writes the module as MLIR bytecode, with its locations and resources. The same module gives the same bytes.
    ///
    /// # Errors
    /// Those of `sink`; and [`InvalidData`](io::ErrorKind::InvalidData), before anything is written, for invalid IR
    /// that the format cannot hold, such as an op without a required attribute.
    pub fn write_bytecode(&self, sink: &mut impl io::Write) -> io::Result<()> {
        write(self, version::NEWEST, sink)
    }

    /// As [`write_bytecode`](Self::write_bytecode), in a `version` of the format from 0 to 6.
    ///
    /// # Errors
    /// Also for any other version, and below version 5 for an unregistered op with properties.
    pub fn write_bytecode_version(&self, version: u64, sink: &mut impl io::Write) -> io::Result<()> {
        if version > version::NEWEST {
            let message = format!("unsupported version requested {version}, must be in range [0, {}]", version::NEWEST);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        write(self, version, sink)
    }
}

fn write(module: &Module, file_version: u64, sink: &mut dyn io::Write) -> io::Result<()> {
    let invalid = |error| io::Error::new(io::ErrorKind::InvalidData, error);
    let (mut tables, mut kinds) = (Tables::new(module.context(), file_version), OpKinds::default());
    tables.resources = module.metadata.resource_keys();
    let ops = ops::write_top_level(module, &mut tables, &mut kinds).map_err(invalid)?;
    let keys = std::mem::take(&mut tables.resources);
    let (resource_sizes, resources) = resources::write(&keys, &module.metadata, &mut tables).map_err(invalid)?;
    let (dialects, properties) = kinds.finish(&mut tables);
    let (entry_sizes, entries, strings) = tables.finish();

    let mut file = Buffer::default();
    file.bytes.extend_from_slice(BYTECODE_MAGIC);
    file.varint(file_version);
    file.bytes.extend_from_slice(PRODUCER.as_bytes());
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
