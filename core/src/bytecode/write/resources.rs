//! The blobs that `dense_resource` attributes name, and the resources of other tools.

use super::tables::BUILTIN;
use super::{Buffer, Bulk, Tables};
use crate::base::characters::quote;
use crate::base::{Diagnostic, Result};
use crate::bytecode::format::resource_kind;
use crate::data::attributes::{ExternalValue, ResourceKeys};
use crate::data::{Blob, FileMetadata};

/// Each blob may need this much padding, so a few lines of text could otherwise fill a disk.
const LARGEST_ALIGNMENT: u32 = 1 << 21;

struct ResourceWriter<'w, 'a> {
    tables: &'w mut Tables,
    sizes: Buffer<'a>,
    data: Buffer<'a>,
    /// The length of `data` before the resource in hand.
    start: u64,
}

/// The sections of the resources' sizes and of their data.
pub(super) fn write<'a>(
    builtin: &'a ResourceKeys,
    metadata: &'a FileMetadata,
    tables: &mut Tables,
) -> Result<(Buffer<'a>, Buffer<'a>)> {
    let mut writer = ResourceWriter { tables, sizes: Buffer::default(), data: Buffer::default(), start: 0 };
    writer.sizes.count(metadata.external.len());
    for group in &metadata.external {
        writer.sizes.varint(writer.tables.strings.index(&group.owner));
        writer.sizes.count(group.entries.len());
        group.entries.iter().try_for_each(|(key, value)| writer.external(key, value))?;
    }
    if !builtin.all().is_empty() {
        writer.sizes.varint(BUILTIN);
        writer.sizes.count(builtin.all().len());
        builtin.all().iter().try_for_each(|(key, resource)| writer.blob(key, resource.blob()))?;
    }
    Ok((writer.sizes, writer.data))
}

impl<'a> ResourceWriter<'_, 'a> {
    fn external(&mut self, key: &[u8], value: &'a ExternalValue) -> Result<()> {
        match value {
            ExternalValue::Blob(blob) => self.blob(key, Some(blob))?,
            ExternalValue::Bool(value) => {
                self.data.byte((*value).into());
                self.close(key, resource_kind::BOOL);
            }
            ExternalValue::String(bytes) => {
                self.data.varint(self.tables.strings.index(bytes));
                self.close(key, resource_kind::STRING);
            }
        }
        Ok(())
    }

    fn blob(&mut self, key: &[u8], blob: Option<&'a Blob>) -> Result<()> {
        if let Some(blob) = blob {
            if blob.alignment() > LARGEST_ALIGNMENT {
                let key = quote(key);
                let message = format_args!("resource {key} is past the alignment limit of {LARGEST_ALIGNMENT} bytes");
                return Err(Diagnostic::error(message));
            }
            self.data.varint(blob.alignment().into());
            self.data.count(blob.bytes().len());
            self.data.align(blob.alignment());
            self.data.bulk(Bulk::Blob(blob));
        }
        self.close(key, resource_kind::BLOB);
        Ok(())
    }

    /// Lists the resource whose data was just written.
    fn close(&mut self, key: &[u8], kind: u8) {
        self.sizes.varint(self.tables.strings.index(key));
        self.sizes.varint(self.data.len() - self.start);
        self.sizes.byte(kind);
        self.start = self.data.len();
    }
}
