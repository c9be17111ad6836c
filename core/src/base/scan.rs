//! Searching text for a kind of byte, many bytes at a time.
//!
//! Tokens are too short for a call to `memchr` to pay, and the end of a loop over single bytes is seldom predicted.

use wide::u8x16;

const LANES: usize = 16;

/// Neighbouring bytes of a text. A test gives all ones for each byte that passes it.
#[derive(Clone, Copy)]
pub(crate) struct Block(u8x16);

impl Block {
    #[inline(always)]
    pub(crate) fn is_any_of<const N: usize>(self, set: &[u8; N]) -> u8x16 {
        set.iter().fold(u8x16::splat(0), |found, &byte| found | self.0.simd_eq(u8x16::splat(byte)))
    }

    #[inline(always)]
    pub(crate) fn is_letter_or_digit(self) -> u8x16 {
        Self(self.0 | u8x16::splat(0x20)).is_between(b'a', b'z') | self.is_digit()
    }

    #[inline(always)]
    pub(crate) fn is_digit(self) -> u8x16 {
        self.is_between(b'0', b'9')
    }

    #[inline(always)]
    fn is_between(self, low: u8, high: u8) -> u8x16 {
        let above_low = self.0 - u8x16::splat(low);
        above_low.min(u8x16::splat(high - low)).simd_eq(above_low)
    }
}

/// The offset of the first byte from `start` on that passes `test`, or the end of `text`.
#[inline(always)]
pub(crate) fn find(text: &[u8], start: usize, test: impl Fn(Block) -> u8x16) -> usize {
    find_in_steps::<LANES>(text, start, test)
}

/// As [`find`], for a byte that is likely to be dozens away.
#[inline(always)]
pub(crate) fn find_far(text: &[u8], start: usize, test: impl Fn(Block) -> u8x16) -> usize {
    find_in_steps::<{ 4 * LANES }>(text, start, test)
}

#[inline(always)]
fn find_in_steps<const STEP: usize>(text: &[u8], mut at: usize, test: impl Fn(Block) -> u8x16) -> usize {
    while let Some(bytes) = text.get(at..at + STEP) {
        let blocks = bytes.as_chunks::<LANES>().0.iter().rev().map(|&block| Block(block.into()));
        let passed = blocks.fold(0u64, |later, block| later << LANES | u64::from(test(block).to_bitmask()));
        if passed != 0 {
            return at + passed.trailing_zeros() as usize;
        }
        at += STEP;
    }
    find_in_last_bytes(text, at, test)
}

#[cold]
#[inline(never)]
fn find_in_last_bytes(text: &[u8], start: usize, test: impl Fn(Block) -> u8x16) -> usize {
    (start..text.len()).find(|&at| test(Block(u8x16::splat(text[at]))).any()).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_is_found_at_every_place_in_every_length() {
        for length in 0..140 {
            for place in 0..=length {
                let text = Vec::from_iter((0..length).map(|index| if index == place { b'}' } else { b'a' }));
                assert_eq!(find(&text, 0, |block| !block.is_any_of(b"a")), place);
                assert_eq!(find_far(&text, 0, |block| block.is_any_of(b"{}")), place);
                assert_eq!(find(&text, place + 1, |block| block.is_any_of(b"}")), length);
            }
        }
    }

    #[test]
    fn letters_and_digits_are_those_of_ascii() {
        for byte in 0..=u8::MAX {
            assert_eq!(find(&[byte], 0, Block::is_letter_or_digit) == 0, byte.is_ascii_alphanumeric());
        }
    }
}
