//! NumPy's `.npy` files.

use std::io::{self, Write};
use std::path::Path;

use mlirs_core::numeric::FloatKind;
use mlirs_core::{Diagnostic, Result};
use mlirs_interpreter::{Element, Memory, Outcome, Tensor, demand, fault};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr, WriteOptions, WriterBuilder};

use crate::input::Input;

/// `wanted` says what raw bytes stand for, which is how NumPy saves the floats that it does not have.
pub(super) fn read(path: &Path, memory: &Memory, wanted: Option<Element>) -> Result<Tensor> {
    let file = Input::open(path, 0)?;
    decode(file.bytes(), memory, wanted).map_err(|fault| Diagnostic::error(format_args!("'{}' {fault}", file.name)))
}

fn decode(mut bytes: &[u8], memory: &Memory, wanted: Option<Element>) -> Outcome<Tensor> {
    // The parser of the header recurses on brackets, of which an array of numbers has two.
    const MOST_BRACKETS: usize = 8;
    const TEXT_START: usize = 12;
    let text = bytes.get(TEXT_START..).unwrap_or_default().iter().take_while(|&&byte| byte != b'\n');
    let is_plain =
        !bytes.starts_with(b"\x93NUMPY") || text.filter(|byte| b"([{".contains(byte)).count() <= MOST_BRACKETS;
    demand!(is_plain, "holds records, not numbers");

    let header = NpyHeader::from_reader(&mut bytes).map_err(|error| fault!("is no .npy file: {error}"))?;
    let DType::Plain(ty) = header.dtype() else { return Err(fault!("holds records, not numbers")) };
    let element = element_of(&ty, wanted).ok_or_else(|| fault!("holds the type '{ty}', which cannot be an input"))?;
    let mut shape: Vec<_> = header.shape().iter().map(|&size| usize::try_from(size).unwrap_or(usize::MAX)).collect();
    let length = shape.iter().try_fold(element.size(), |length, &size| length.checked_mul(size));
    demand!(length == Some(bytes.len()), "has {} bytes of data, which do not fit the sizes {shape:?}", bytes.len());

    let is_transposed = header.order() == Order::Fortran;
    if is_transposed {
        shape.reverse();
    }
    let mut tensor = memory.tensor(element, &shape)?;
    let data = tensor.bytes_mut(memory)?;
    data.copy_from_slice(bytes);
    if ty.endianness() == Endianness::Big {
        let parts = if matches!(element, Element::Complex(_)) { 2 } else { 1 };
        data.chunks_mut(element.size() / parts).for_each(<[u8]>::reverse);
    }
    if element == Element::BOOL {
        data.iter_mut().for_each(|truth| *truth = (*truth != 0).into());
    }
    if is_transposed { tensor.gather(memory, &tensor.view().permuted((0..shape.len()).rev())?) } else { Ok(tensor) }
}

fn element_of(ty: &TypeStr, wanted: Option<Element>) -> Option<Element> {
    Some(match (ty.type_char(), ty.size_field()) {
        (TypeChar::Bool, 1) => Element::BOOL,
        // Arm's tools save these bits so, since NumPy cannot read the name that `ml_dtypes` gives the type.
        (TypeChar::Uint, 1) if wanted == Some(Element::Float(FloatKind::F8E5M2)) => wanted?,
        (TypeChar::Int, size @ (1 | 2 | 4 | 8)) => Element::Integer(8 * size as u32),
        (TypeChar::Uint, size @ (1 | 2 | 4 | 8)) => Element::Unsigned(8 * size as u32),
        (TypeChar::Float, 2) => Element::Float(FloatKind::F16),
        (TypeChar::Float, 4) => Element::F32,
        (TypeChar::Float, 8) => Element::F64,
        (TypeChar::Complex, 8) => Element::Complex(FloatKind::F32),
        (TypeChar::Complex, 16) => Element::Complex(FloatKind::F64),
        (TypeChar::RawData, size) => {
            wanted.filter(|it| matches!(it, Element::Float(_)) && u64::from(it.width()) == 8 * size)?
        }
        _ => return None,
    })
}

/// `tensor` has a type that NumPy [has](Tensor::exchanged).
pub(super) fn write(sink: &mut dyn Write, tensor: &Tensor) -> io::Result<()> {
    let kind = match tensor.element() {
        Element::BOOL => 'b',
        Element::Integer(_) => 'i',
        Element::Unsigned(_) => 'u',
        Element::Complex(_) => 'c',
        _ => 'f',
    };
    let size = tensor.element().size();
    let ty = format!("{}{kind}{size}", if size == 1 { '|' } else { '<' }).parse().map_err(io::Error::other)?;
    let shape: Vec<_> = tensor.shape().iter().map(|&size| size as u64).collect();
    let sink =
        WriteOptions::new_header_only().dtype(DType::Plain(ty)).shape(&shape).writer(sink).write_header_only()?;
    sink.write_all(tensor.bytes())
}
