//! The blobs that `dense_resource` attributes name, and the resources of other tools.

use super::{Input, Outline, Tables};
use crate::base::Result;
use crate::base::characters::quote;
use crate::bytecode::format::{resource_kind, section};
use crate::data::attributes::ExternalValue;
use crate::data::{Blob, FileMetadata};

impl<'a> Tables<'a> {
    pub(super) fn read_resources(&mut self, outline: &Outline<'a>, metadata: &mut FileMetadata) -> Result<()> {
        if !outline.has(section::RESOURCES) && !outline.has(section::RESOURCE_SIZES) {
            return Ok(());
        }
        let (mut sizes, mut data) = (outline.section(section::RESOURCE_SIZES)?, outline.section(section::RESOURCES)?);
        for _ in 0..sizes.count()? {
            let group = metadata.group(self.string(&mut sizes)?);
            for _ in 0..sizes.count()? {
                let (key, value) = self.resource(&mut sizes, &mut data)?;
                group.entries.extend(value.map(|value| (key.into(), value)));
            }
        }
        while !sizes.is_empty() {
            let dialect = self.dialects[sizes.index(self.dialects.len(), "dialect")?];
            if dialect != b"builtin" {
                return Err(sizes.error(format_args!("dialect {} has no resources", quote(dialect))));
            }
            (0..sizes.count()?).try_for_each(|_| self.builtin_resource(&mut sizes, &mut data))?;
        }
        Ok(())
    }

    fn builtin_resource(&mut self, sizes: &mut Input<'a>, data: &mut Input<'a>) -> Result<()> {
        let (start, (key, value)) = (*sizes, self.resource(sizes, data)?);
        let resource = self.file_state.resource(key);
        let is_kept = match value {
            Some(ExternalValue::Blob(blob)) => resource.blob() == Some(&blob) || resource.set_blob(blob),
            other => other.is_none(),
        };
        self.resources.push(resource);
        if is_kept { Ok(()) } else { Err(start.error(format_args!("resource {} must be one blob", quote(key)))) }
    }

    /// The key, and the value unless it was elided.
    fn resource(&mut self, sizes: &mut Input<'a>, data: &mut Input<'a>) -> Result<(&'a [u8], Option<ExternalValue>)> {
        let (key, mut input, kind) = (self.string(sizes)?, data.part(sizes.varint()?)?, sizes.byte()?);
        let value = match kind {
            _ if input.is_empty() => None,
            resource_kind::BLOB => {
                let (alignment, length) = (input.varint()?, input.varint()?);
                let (alignment, bytes) = (input.align(alignment)?, input.part(length)?);
                self.options.limits.check_data(bytes.rest().len()).map_err(|error| error.or_at(bytes.position))?;
                Blob::new(bytes.rest(), alignment).map(ExternalValue::Blob)
            }
            resource_kind::BOOL => Some(ExternalValue::Bool(input.byte()? != 0)),
            resource_kind::STRING => Some(ExternalValue::String(self.string(&mut input)?.into())),
            _ => return Err(sizes.error(format_args!("there is no kind of resource #{kind}"))),
        };
        input.finish("a resource").map(|()| (key, value))
    }
}
