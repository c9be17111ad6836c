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
        // The names of values are mostly of this size. Their digits are worked out side by side, in one word.
        100..100_000_000 => {
            let halves = (value / 10_000) | (value % 10_000) << 32;
            let high = ((halves * 10_486) >> 20) & 0x7f_0000_007f;
            let pairs = high | (halves - high * 100) << 16;
            let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
            let digits = tens | (pairs - tens * 10) << 8;
            let zeros = digits.trailing_zeros() / 8;
            let end = out.len() + 8 - zeros as usize;
            out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
            out.truncate(end);
        }
        _ => crate::base::short_bytes::append(out, itoa::Buffer::new().format(value).as_bytes()),
    }
}

/// Implements `Display` through a function that appends text to a buffer.
pub(crate) fn display(formatter: &mut std::fmt::Formatter<'_>, write: impl FnOnce(&mut Vec<u8>)) -> std::fmt::Result {
    let mut text = Vec::new();
    write(&mut text);
    formatter.write_str(&String::from_utf8_lossy(&text))
}
