//! Integers of any width and floats of every kind, with their arithmetic and their text forms.
//!
//! An [`Integer`] is exact, and a [`Width`] does two's complement arithmetic on it. A [`Float`] knows its format.

mod decimal;
mod exact;
mod float;
mod float_arithmetic;
mod float_kind;
mod integer;
mod rounding;
#[cfg(test)]
mod tests;
mod width;

pub use float::Float;
pub use float_kind::FloatKind;
pub use integer::Integer;
pub use rounding::Rounding;
pub use width::Width;

/// Appends a signed number in decimal.
#[inline]
pub(crate) fn write_i64(out: &mut Vec<u8>, value: i64) {
    if value < 0 {
        out.push(b'-');
    }
    write_u64(out, value.unsigned_abs());
}

/// Appends an unsigned number in decimal.
#[inline]
pub(crate) fn write_u64(out: &mut Vec<u8>, value: u64) {
    match value {
        ..10 => out.push(b'0' + value as u8),
        10..100 => out.extend_from_slice(&[b'0' + value as u8 / 10, b'0' + value as u8 % 10]),
        _ => crate::base::short_bytes::append(out, itoa::Buffer::new().format(value).as_bytes()),
    }
}

/// Implements `Display` through a function that appends text to a buffer.
pub(crate) fn display(formatter: &mut std::fmt::Formatter<'_>, write: impl FnOnce(&mut Vec<u8>)) -> std::fmt::Result {
    let mut text = Vec::new();
    write(&mut text);
    formatter.write_str(&String::from_utf8_lossy(&text))
}
