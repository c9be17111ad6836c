//! Tensors from attributes.

use mlirs_core::Attribute;
use mlirs_core::data::SparseElements;

use super::storage::Storage;
use super::{Element, Memory, Number, Sizes, Tensor, View};
use crate::{Outcome, demand, fault};

impl Memory {
    /// The numbers of a `dense`, `dense_resource` or `sparse` attribute, read as `element`s.
    pub fn constant(&self, values: &Attribute, element: Element) -> Outcome<Tensor> {
        let ty = values.ty().filter(|ty| ty.has_static_shape()).ok_or_else(|| fault!("has no constant of numbers"))?;
        let shape: Sizes = ty.shape().unwrap_or_default().iter().map(|&size| size as usize).collect();
        if let Some(sparse) = values.as_sparse() {
            return self.scattered(sparse, element, &shape);
        }
        let bytes = values.tensor_bytes().ok_or_else(|| match values.as_resource() {
            Some(_) => fault!("has elided data: the file does not hold these '{ty}' weights"),
            None => fault!("has no constant of numbers"),
        })?;
        let parts = if matches!(element, Element::Complex(_)) { 2 } else { 1 };
        let width = if let Element::Complex(kind) = element { kind.width() } else { element.width() };
        let stored = parts * width.div_ceil(8) as usize;
        let number = |position: usize| {
            let item = &bytes[position * stored..][..stored];
            let bits = item.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
            Number::from_bits(bits & (u128::MAX >> (128 - element.width())))
        };
        if values.as_dense().is_some_and(|dense| dense.is_splat()) && bytes.len() == stored {
            return self.splat(element, &shape, number(0));
        }
        let wanted = shape.iter().try_fold(stored, |bytes, &size| bytes.checked_mul(size));
        demand!(wanted == Some(bytes.len()), "has {} bytes of data, which do not fit '{ty}'", bytes.len());
        if width as usize * parts == 8 * element.size() && !bytes.is_empty() {
            return Ok(Tensor::new(element, &shape, Storage::of_constant(values.clone())));
        }
        self.generate(element, &shape, |position| Ok(number(position)))
    }

    fn scattered(&self, sparse: &SparseElements, element: Element, shape: &[usize]) -> Outcome<Tensor> {
        let values = self.constant(sparse.values(), element)?;
        let indices = self.constant(sparse.indices(), Element::INDEX)?.lanes::<i64>(self)?;
        let mut tensor = self.tensor(element, shape)?;
        let view = View::dense(shape);
        // As in MLIR, the first of two values for one place counts.
        for (index, value) in indices.chunks(shape.len().max(1)).zip(0..values.len()).rev() {
            let position = view.position(index).ok_or_else(|| fault!("has the index {index:?} outside {shape:?}"))?;
            tensor.set(self, position, values.get(value))?;
        }
        Ok(tensor)
    }
}
