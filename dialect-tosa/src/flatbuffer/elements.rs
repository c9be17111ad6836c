//! The element types of a file, and how their data is packed.

use std::borrow::Cow;
use std::sync::LazyLock;

use mlirs_core::Type;
use mlirs_core::numeric::FloatKind::{BF16, F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E4M3FN, F8E5M2, F8E8M0FNU, F16, F32};

use crate::MxInt8Type;

/// An element type. In a file a boolean takes a byte, and narrower numbers are packed from the low bits up. In an
/// attribute every element takes whole bytes.
#[derive(Clone, Copy)]
pub(super) struct ElementType {
    pub(super) number: u32,
    pub(super) ty: Type,
    bits: u32,
}

/// The type of a tensor that stands for a shape.
pub(super) const SHAPE: u32 = 10;
const LAST_OF_1_0: u32 = 12;

static ALL: LazyLock<Vec<ElementType>> = LazyLock::new(|| {
    let integers = [(1, 1), (2, 4), (3, 8), (4, 16), (5, 32), (6, 48), (17, 64)];
    let floats = [(7, F32), (8, F16), (9, BF16), (11, F8E4M3FN), (12, F8E5M2)];
    let block_floats = [(13, F6E2M3FN), (14, F6E3M2FN), (15, F4E2M1FN), (16, F8E8M0FNU)];
    let mut all = vec![(SHAPE, Type::index()), (18, Type::new(MxInt8Type))];
    all.extend(integers.map(|(number, width)| (number, Type::integer(width))));
    all.extend(floats.into_iter().chain(block_floats).map(|(number, kind)| (number, Type::float(kind))));
    let bits = |ty: Type| if ty.is_index() { 64 } else { ty.bit_width().filter(|&width| width > 1).unwrap_or(8) };
    all.into_iter().map(|(number, ty)| ElementType { number, ty, bits: bits(ty) }).collect()
});

impl ElementType {
    pub(super) fn numbered(number: u32) -> Option<Self> {
        ALL.iter().copied().find(|element| element.number == number)
    }

    /// Integers in a file have no sign of their own.
    pub(super) fn of(ty: Type) -> Option<Self> {
        let signless = ty.bit_width().filter(|_| ty.is_integer()).map_or(ty, Type::integer);
        ALL.iter().copied().find(|element| element.ty == signless)
    }

    pub(super) fn is_draft(self) -> bool {
        self.number > LAST_OF_1_0
    }

    /// The bytes of one element in an attribute.
    pub(super) fn size(self) -> usize {
        self.bits.div_ceil(8) as usize
    }

    /// The bytes of `count` elements in a file.
    pub(super) fn packed_size(self, count: i128) -> u128 {
        count.unsigned_abs().saturating_mul(self.bits.into()).div_ceil(8)
    }

    /// From the layout of an attribute to that of a file.
    pub(super) fn pack(self, elements: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
        let bits = self.bits as usize;
        if self.ty == Type::i1() {
            return elements.iter().map(|byte| byte & 1).collect();
        }
        if bits >= 8 {
            return elements;
        }
        let mut packed = vec![0; (elements.len() * bits).div_ceil(8)];
        for (index, &element) in elements.iter().enumerate() {
            let (at, shift) = (index * bits / 8, index * bits % 8);
            let [low, high] = (u16::from(element & self.mask()) << shift).to_le_bytes();
            packed[at] |= low;
            if high != 0 {
                packed[at + 1] |= high;
            }
        }
        packed.into()
    }

    /// The reverse, for data that holds at least `count` elements.
    pub(super) fn unpack(self, packed: &[u8], count: usize) -> Vec<u8> {
        let bits = self.bits as usize;
        if self.ty == Type::i1() {
            return packed[..count].iter().map(|&byte| u8::from(byte != 0)).collect();
        }
        if bits >= 8 {
            return packed[..count * self.size()].to_vec();
        }
        let element = |index: usize| {
            let (at, shift) = (index * bits / 8, index * bits % 8);
            let pair = u16::from_le_bytes([packed[at], packed.get(at + 1).copied().unwrap_or_default()]);
            (pair >> shift) as u8 & self.mask()
        };
        (0..count).map(element).collect()
    }

    fn mask(self) -> u8 {
        (1 << self.bits) - 1
    }
}
