//! Strings, keywords and sizes.

use crate::base::characters::is_word;
use crate::base::short_bytes::append;
use crate::data::DYNAMIC;
use crate::numeric::write_i64;

/// Appends `bytes` in quotes, escaped so that the result is printable ASCII.
pub(crate) fn write_string(out: &mut Vec<u8>, bytes: &[u8]) {
    out.push(b'"');
    let mut rest = bytes;
    while let Some(plain) = rest.iter().position(|&byte| !matches!(byte, b' '..=b'~') || matches!(byte, b'"' | b'\\')) {
        out.extend_from_slice(&rest[..plain]);
        out.push(b'\\');
        match rest[plain] {
            b'\\' => out.push(b'\\'),
            byte => write_hex(out, &[byte]),
        }
        rest = &rest[plain + 1..];
    }
    out.extend_from_slice(rest);
    out.push(b'"');
}

/// Appends `bytes` bare if they are one word, and else as a string.
pub(crate) fn write_keyword_or_string(out: &mut Vec<u8>, bytes: &[u8]) {
    if is_word(bytes) { append(out, bytes) } else { write_string(out, bytes) }
}

pub(super) fn write_hex(out: &mut Vec<u8>, bytes: &[u8]) {
    let start = out.len();
    out.resize(start + 2 * bytes.len(), 0);
    const_hex::encode_to_slice_upper(bytes, &mut out[start..]).expect("there are two digits for each byte");
}

pub(super) fn write_size(out: &mut Vec<u8>, size: i64) {
    if size == DYNAMIC { out.push(b'?') } else { write_i64(out, size) }
}
