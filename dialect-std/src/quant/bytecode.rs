//! The encoding of the quantized types in bytecode.

use mlirs_core::bytecode::{DialectBytecodeReader, DialectBytecodeWriter};
use mlirs_core::data::DenseElements;
use mlirs_core::{Diagnostic, Result, Type};

use super::{
    AnyQuantizedType, CalibratedQuantizedType, QuantizedStorage, UniformQuantizedPerAxisType,
    UniformQuantizedSubChannelType, UniformQuantizedType,
};

type Reader<'r, 'a> = DialectBytecodeReader<'r, 'a>;
type Writer<'w> = DialectBytecodeWriter<'w>;

const ANY: u64 = 1;
const ANY_EXPRESSED: u64 = 2;
const CALIBRATED: u64 = 3;
const UNIFORM: u64 = 4;
const PER_AXIS: u64 = 5;
const SUB_CHANNEL: u64 = 6;

const SIGNED_FLAG: u64 = 1;
/// One stored scale can stand for any number of blocks, and the type's text lists them all.
const MOST_EQUAL_BLOCKS: usize = 1 << 20;

pub(super) fn read_type(reader: &mut Reader<'_, '_>) -> Result<Type> {
    match reader.read_varint()? {
        code @ (ANY | ANY_EXPRESSED) => {
            let storage = read_storage(reader)?;
            let expressed = (code == ANY_EXPRESSED).then(|| reader.read_type()).transpose()?;
            AnyQuantizedType::new(read_range(reader, storage)?, expressed).map(Type::new)
        }
        CALIBRATED => {
            CalibratedQuantizedType::new(reader.read_type()?, reader.read_f64()?, reader.read_f64()?).map(Type::new)
        }
        UNIFORM => {
            let (storage, expressed) = (read_storage(reader)?, reader.read_type()?);
            let (scale, zero_point) = (reader.read_f64()?, reader.read_signed_varint()?);
            UniformQuantizedType::new(read_range(reader, storage)?, expressed, scale, zero_point).map(Type::new)
        }
        PER_AXIS => {
            let (storage, expressed, axis) =
                (read_storage(reader)?, reader.read_type()?, to_axis(reader.read_varint()?));
            let storage = read_range(reader, storage)?;
            let (scales, zero_points) =
                (reader.read_list(Reader::read_f64)?, reader.read_list(Reader::read_signed_varint)?);
            UniformQuantizedPerAxisType::new(storage, expressed, &scales, &zero_points, axis).map(Type::new)
        }
        SUB_CHANNEL => read_sub_channel(reader),
        other => Err(reader.unknown_code(other)),
    }
}

pub(super) fn write_type(writer: &mut Writer<'_>, ty: Type) {
    if let Some(any) = ty.downcast::<AnyQuantizedType>() {
        let code = if any.expressed_type().is_some() { ANY_EXPRESSED } else { ANY };
        write_start(writer, code, any.storage(), any.expressed_type());
        write_range(writer, any.storage());
    } else if let Some(calibrated) = ty.downcast::<CalibratedQuantizedType>() {
        writer.write_varint(CALIBRATED);
        writer.write_type(calibrated.expressed_type());
        writer.write_f64(calibrated.min());
        writer.write_f64(calibrated.max());
    } else if let Some(uniform) = ty.downcast::<UniformQuantizedType>() {
        write_start(writer, UNIFORM, uniform.storage(), Some(uniform.expressed_type()));
        writer.write_f64(uniform.scale());
        writer.write_signed_varint(uniform.zero_point());
        write_range(writer, uniform.storage());
    } else if let Some(per_axis) = ty.downcast::<UniformQuantizedPerAxisType>() {
        write_start(writer, PER_AXIS, per_axis.storage(), Some(per_axis.expressed_type()));
        writer.write_varint(per_axis.quantized_dimension() as u64);
        write_range(writer, per_axis.storage());
        writer.write_list(per_axis.scales(), Writer::write_f64);
        writer.write_list(per_axis.zero_points().iter().copied(), Writer::write_signed_varint);
    } else if let Some(sub_channel) = ty.downcast::<UniformQuantizedSubChannelType>() {
        write_start(writer, SUB_CHANNEL, sub_channel.storage(), Some(sub_channel.expressed_type()));
        write_range(writer, sub_channel.storage());
        writer.write_list(sub_channel.block_sizes(), |writer, &(axis, _)| writer.write_signed_varint(axis as i64));
        writer.write_list(sub_channel.block_sizes(), |writer, &(_, size)| writer.write_signed_varint(size));
        writer.write_attribute(sub_channel.scales());
        writer.write_attribute(sub_channel.zero_points());
    }
}

fn read_sub_channel(reader: &mut Reader<'_, '_>) -> Result<Type> {
    let (storage, expressed) = (read_storage(reader)?, reader.read_type()?);
    let storage = read_range(reader, storage)?;
    let (axes, sizes) = (reader.read_list(Reader::read_signed_varint)?, reader.read_list(Reader::read_signed_varint)?);
    if axes.len() != sizes.len() {
        return Err(Diagnostic::error("each quantized dimension must have one block size"));
    }
    let block_sizes: Vec<_> = axes.into_iter().map(to_axis).zip(sizes).collect();
    let (scales, zero_points) = (reader.read_attribute()?, reader.read_attribute()?);
    if scales.as_dense().filter(|scales| scales.is_splat()).map_or(0, DenseElements::len) > MOST_EQUAL_BLOCKS {
        return Err(Diagnostic::error(format_args!(
            "this is past the limit of {MOST_EQUAL_BLOCKS} blocks of one scale"
        )));
    }
    UniformQuantizedSubChannelType::new(storage, expressed, scales, zero_points, &block_sizes).map(Type::new)
}

fn read_storage(reader: &mut Reader<'_, '_>) -> Result<QuantizedStorage> {
    let flags = reader.read_varint()?;
    QuantizedStorage::new(reader.read_type()?, flags & SIGNED_FLAG != 0)
}

fn read_range(reader: &mut Reader<'_, '_>, storage: QuantizedStorage) -> Result<QuantizedStorage> {
    storage.with_range(reader.read_signed_varint()?, reader.read_signed_varint()?)
}

/// The type's constructor refuses one that is out of range.
fn to_axis(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

fn write_start(writer: &mut Writer<'_>, code: u64, storage: &QuantizedStorage, expressed: Option<Type>) {
    writer.write_varint(code);
    writer.write_varint(if storage.is_signed() { SIGNED_FLAG } else { 0 });
    [storage.ty()].into_iter().chain(expressed).for_each(|ty| writer.write_type(ty));
}

fn write_range(writer: &mut Writer<'_>, storage: &QuantizedStorage) {
    writer.write_signed_varint(storage.min());
    writer.write_signed_varint(storage.max());
}
