//! Comparing and copying the short byte strings that MLIR is made of.
//!
//! For these, calling the C library costs more than the work. For an empty slice it can cost hundreds of cycles, since
//! its masked vector loads then touch a dangling address.

use std::hash::{Hash, Hasher};

/// A piece of text as the key of a table.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Key<'a>(pub(crate) &'a [u8]);

impl PartialEq for Key<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        equal(self.0, other.0)
    }
}

impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.0);
    }
}

/// `first == second`
#[inline(always)]
pub(crate) fn equal(first: &[u8], second: &[u8]) -> bool {
    first.len() == second.len()
        && match first.len() {
            0 => true,
            1 => first[0] == second[0],
            2..4 => ends_equal::<2>(first, second),
            4..8 => ends_equal::<4>(first, second),
            8..16 => ends_equal::<8>(first, second),
            16..=32 => ends_equal::<16>(first, second),
            33..=64 => {
                ends_equal::<16>(&first[..32], &second[..32]) && ends_equal::<16>(last_32(first), last_32(second))
            }
            _ => first == second,
        }
}

/// `out.extend_from_slice(bytes)`
#[inline(always)]
pub(crate) fn append(out: &mut Vec<u8>, bytes: &[u8]) {
    match *bytes {
        [] => {}
        [only] => out.push(only),
        _ if bytes.len() < 4 => append_ends::<2>(out, bytes),
        _ if bytes.len() < 8 => append_ends::<4>(out, bytes),
        _ if bytes.len() <= 16 => append_ends::<8>(out, bytes),
        _ if bytes.len() <= 32 => append_ends::<16>(out, bytes),
        _ => out.extend_from_slice(bytes),
    }
}

#[inline(always)]
fn ends_equal<const N: usize>(first: &[u8], second: &[u8]) -> bool {
    first.first_chunk::<N>() == second.first_chunk() && first.last_chunk::<N>() == second.last_chunk()
}

#[inline(always)]
fn last_32(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.len() - 32..]
}

/// The last `N` bytes are written over the end of the first `N`.
#[inline(always)]
fn append_ends<const N: usize>(out: &mut Vec<u8>, bytes: &[u8]) {
    let last = bytes.len() - N;
    let overlap = out.len() + last;
    out.extend_from_slice(&bytes[..N]);
    out.truncate(overlap);
    out.extend_from_slice(&bytes[last..][..N]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_agrees_with_the_standard_library() {
        for length in 0..70 {
            let (bytes, mut out) = (Vec::from_iter(1..=length), vec![0]);
            append(&mut out, &bytes);
            assert_eq!(out, Vec::from_iter(0..=length));
            assert!(equal(&bytes, &out[1..]) && !equal(&bytes, &out));
            for position in 0..bytes.len() {
                let mut other = bytes.clone();
                other[position] = 0;
                assert!(!equal(&bytes, &other));
            }
        }
    }
}
