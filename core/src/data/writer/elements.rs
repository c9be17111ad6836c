//! The text of `array`, `dense` and `sparse`.

use smallvec::{SmallVec, smallvec};

use super::text::{write_hex, write_string};
use super::{Hole, Writer};
use crate::data::attributes::Scalar;
use crate::data::{Attribute, DenseArray, DenseElements, SparseElements, Type};
use crate::numeric::{write_i64, write_u64};

/// More bytes than this are encoded only on their way out.
const MOST_BUFFERED: usize = 1024;
const ELIDED: &str = "dense_resource<__elided__>";

impl Writer {
    pub(super) fn dense_array(&mut self, array: &DenseArray) {
        self.put("array<");
        self.ty(array.element_type());
        if let Some(scalar) = Scalar::of(array.element_type()).filter(|_| !array.is_empty()) {
            self.put(": ");
            array.each_slot(|index, slot| {
                self.put(if index > 0 { ", " } else { "" });
                write_scalar(&mut self.out, scalar, slot);
            });
        }
        self.put(">");
    }

    pub(super) fn dense(&mut self, attribute: &Attribute) {
        if self.elides(attribute) {
            return self.put(ELIDED);
        }
        self.put("dense<");
        self.literal(attribute, true);
        self.put(">");
    }

    /// `dense<type : [1 : i8, 2 : i8]>`, whose numbers stand for the elements of a dialect's type.
    pub(super) fn typed_dense(&mut self, dense: &DenseElements) {
        self.put("dense<");
        self.ty(dense.ty());
        self.put(" : ");
        let suffix = DenseElements::stand_in_for(dense.ty()).map(|ty| format!(" : {ty}")).unwrap_or_default();
        write_lists(&mut self.out, dense.ty(), dense.is_splat(), |out, at| {
            write_scalar(out, dense.scalar(), dense.scalar().slot(dense.bytes(), at));
            out.extend_from_slice(suffix.as_bytes());
        });
        self.put(">");
    }

    pub(super) fn sparse(&mut self, sparse: &SparseElements) {
        if self.elides(sparse.indices()) || self.elides(sparse.values()) {
            return self.put(ELIDED);
        }
        self.put("sparse<");
        if sparse.values().ty().and_then(Type::num_elements) != Some(0) {
            self.literal(sparse.indices(), false);
            // The one index of a tensor of rank 0 has no coordinates.
            if sparse.indices().as_dense().is_some_and(|indices| indices.bytes().is_empty()) {
                self.put("0");
            }
            self.put(", ");
            self.literal(sparse.values(), true);
        }
        self.put(">");
    }

    pub(super) fn elides(&self, dense: &Attribute) -> bool {
        let Some(most) = self.options.elide_elements_larger_than else { return false };
        let is_splat = dense.as_dense().is_some_and(DenseElements::is_splat)
            || dense.as_dense_strings().is_some_and(|strings| strings.is_splat());
        !is_splat && dense.ty().and_then(Type::num_elements).is_some_and(|count| count.cast_unsigned() > most)
    }

    fn literal(&mut self, attribute: &Attribute, allow_hex: bool) {
        if let Some(strings) = attribute.as_dense_strings() {
            let stored = strings.stored();
            return write_lists(&mut self.out, strings.ty(), strings.is_splat(), |out, at| {
                write_string(out, &stored[at])
            });
        }
        let Some(dense) = attribute.as_dense() else { return };
        if allow_hex
            && !dense.is_splat()
            && self.options.hex_elements_larger_than.is_some_and(|most| dense.len() as u64 > most)
        {
            self.put("\"0x");
            if dense.bytes().len() > MOST_BUFFERED {
                self.hole(Hole::Hex(attribute.clone()));
            } else {
                write_hex(&mut self.out, &dense.for_hex(self.options.release));
            }
            return self.put("\"");
        }
        let (scalar, bytes, is_complex) = (dense.scalar(), dense.bytes(), dense.parts() == 2);
        write_lists(&mut self.out, dense.ty(), dense.is_splat(), |out, at| {
            if !is_complex {
                return write_scalar(out, scalar, scalar.slot(bytes, at));
            }
            out.push(b'(');
            write_scalar(out, scalar, scalar.slot(bytes, 2 * at));
            out.push(b',');
            write_scalar(out, scalar, scalar.slot(bytes, 2 * at + 1));
            out.push(b')');
        });
    }
}

/// Writes the elements of `ty` in a list for each dimension.
fn write_lists(out: &mut Vec<u8>, ty: Type, is_splat: bool, mut element: impl FnMut(&mut Vec<u8>, usize)) {
    if is_splat {
        return element(out, 0);
    }
    let shape = ty.shape().unwrap_or_default();
    let mut position: SmallVec<[i64; 6]> = smallvec![0; shape.len()];
    let mut closed = shape.len();
    for index in 0..ty.num_elements().unwrap_or(0) as usize {
        if index > 0 {
            out.extend_from_slice(b", ");
        }
        (0..closed).for_each(|_| out.push(b'['));
        element(out, index);
        closed = 0;
        for (at, &size) in position.iter_mut().zip(shape).rev() {
            *at += 1;
            if *at < size {
                break;
            }
            (*at, closed) = (0, closed + 1);
            out.push(b']');
        }
    }
}

#[inline]
fn write_scalar(out: &mut Vec<u8>, scalar: Scalar, slot: &[u8]) {
    if let Some(value) = scalar.float(slot) {
        value.write(out);
        return;
    }
    match scalar.width {
        1 => out.extend_from_slice(if scalar.bits(slot) == 0 { b"false" } else { b"true" }),
        ..=64 if scalar.signed => write_i64(out, scalar.small_integer(slot) as i64),
        ..=64 => write_u64(out, scalar.bits(slot) as u64),
        _ => scalar.integer(slot).iter().for_each(|value| value.write(out)),
    }
}
