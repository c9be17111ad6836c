//! Tensors and vectors.

use std::fmt;
use std::sync::Arc;

use mlirs_core::{DYNAMIC, Type};

use super::storage::Storage;
use super::{Element, Lane, Memory, Number, Scratch, Sizes, View};
use crate::{Outcome, demand, fault};

/// Numbers in row-major order. A scalar has rank 0. A clone shares the numbers, until one of the two is changed.
#[derive(Clone)]
pub struct Tensor {
    element: Element,
    shape: Sizes,
    pub(super) storage: Arc<Storage>,
}

impl Memory {
    /// A tensor of zero bits.
    pub fn tensor(&self, element: Element, shape: &[usize]) -> Outcome<Tensor> {
        Ok(Tensor::new(element, shape, Storage::zeros(self, &with_size(shape, element))?))
    }

    /// A tensor whose elements must be set before they are used.
    pub fn unset_tensor(&self, element: Element, shape: &[usize]) -> Outcome<Tensor> {
        Ok(Tensor::new(element, shape, Storage::zeros(self, &with_size(shape, element))?.into_unset()))
    }

    /// A tensor with `number` everywhere.
    pub fn splat(&self, element: Element, shape: &[usize], number: Number) -> Outcome<Tensor> {
        self.generate(element, &[], |_| Ok(number))?.gather(self, &View::repeating(shape))
    }

    /// A tensor whose elements `make` gives, for each position in turn.
    pub fn generate(
        &self,
        element: Element,
        shape: &[usize],
        mut make: impl FnMut(usize) -> Outcome<Number>,
    ) -> Outcome<Tensor> {
        let (mut storage, size) = (Storage::zeros(self, &with_size(shape, element))?, element.size());
        for position in 0..shape.iter().product() {
            storage.set(position * size, size, make(position)?);
        }
        Ok(Tensor::new(element, shape, storage))
    }

    /// A tensor of `values`, converted as [`Element::encode`] does.
    pub fn tensor_of<T: Lane>(&self, element: Element, shape: &[usize], values: &[T]) -> Outcome<Tensor> {
        let mut tensor = self.tensor(element, shape)?;
        demand!(tensor.len() == values.len(), "has {} values for the sizes {shape:?}", values.len());
        element.encode(values, tensor.bytes_mut(self)?);
        Ok(tensor)
    }
}

fn with_size(shape: &[usize], element: Element) -> Sizes {
    shape.iter().copied().chain([element.size()]).collect()
}

impl Tensor {
    pub(super) fn new(element: Element, shape: &[usize], storage: Storage) -> Self {
        Self { element, shape: shape.into(), storage: Arc::new(storage) }
    }

    /// The type of its numbers.
    #[inline]
    pub fn element(&self) -> Element {
        self.element
    }

    /// Its sizes.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Its sizes, which must be `RANK` many.
    pub fn sizes<const RANK: usize>(&self) -> Outcome<[usize; RANK]> {
        self.shape().try_into().map_err(|_| fault!("needs a value of rank {RANK}, but got {}", self.type_text()))
    }

    /// The number of its elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The view of all of it.
    pub fn view(&self) -> View {
        View::dense(&self.shape)
    }

    /// Its numbers, little-endian, each in [`Element::size`] bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.storage.bytes()
    }

    /// The same, to change them. Writing here does not make an unset element set.
    pub fn bytes_mut(&mut self, memory: &Memory) -> Outcome<&mut [u8]> {
        Ok(self.storage_mut(memory)?.bytes_mut())
    }

    /// The element at `position` in row-major order. It is [`Number::UNSET`] past the end too.
    #[inline]
    pub fn get(&self, position: usize) -> Number {
        let size = self.element.size();
        self.storage.get(position.saturating_mul(size), size).unwrap_or(Number::UNSET)
    }

    /// Its elements.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Number> {
        (0..self.len()).map(|position| self.get(position))
    }

    /// Its elements as lanes, converted as [`Element::decode`] does.
    pub fn lanes<T: Lane>(&self, memory: &Memory) -> Outcome<Scratch<T>> {
        let mut lanes = memory.scratch(&self.shape)?;
        self.element.decode(self.bytes(), &mut lanes);
        Ok(lanes)
    }

    /// Where the element at `indices` is.
    pub fn position(&self, indices: &[i64]) -> Outcome<usize> {
        let within = |position: usize, (&index, &size): (&i64, &usize)| {
            ((index as usize) < size).then(|| position * size + index as usize)
        };
        let position =
            indices.iter().zip(&self.shape).try_fold(0, within).filter(|_| indices.len() == self.shape.len());
        position.ok_or_else(|| fault!("has the indices {indices:?}, outside the sizes {:?}", self.shape))
    }

    /// Changes the element at `position`.
    pub fn set(&mut self, memory: &Memory, position: usize, number: Number) -> Outcome {
        let size = self.element.size();
        let done = self.storage_mut(memory)?.set(position.saturating_mul(size), size, number);
        done.ok_or_else(|| fault!("has no element {position}"))
    }

    /// The tensor, unless an element of it is unset.
    pub fn defined(&self) -> Outcome<&Self> {
        let Some(byte) = self.storage.first_unset() else { return Ok(self) };
        let indices = self.view().indices(byte / self.element.size());
        Err(fault!("uses the element {indices:?} of {}, which is poison or was never set", self.type_text()))
    }

    /// The same numbers in another shape.
    pub fn reshaped(self, shape: &[usize]) -> Outcome<Self> {
        let room = shape.iter().try_fold(1i64, |room, &size| room.checked_mul(size.max(1).try_into().ok()?));
        let fits = room.is_some() && shape.iter().product::<usize>() == self.len();
        demand!(fits, "cannot give the sizes {shape:?} to {}", self.type_text());
        Ok(Self { shape: shape.into(), ..self })
    }

    /// The same bits as numbers of another type.
    pub fn bitcast(self, element: Element) -> Outcome<Self> {
        demand!(element.width() == self.element.width(), "cannot read {} as {element}", self.type_text());
        Ok(Self { element, ..self })
    }

    /// A tensor of the elements that `view` picks.
    pub fn gather(&self, memory: &Memory, view: &View) -> Outcome<Self> {
        let mut gathered = memory.tensor(self.element, &view.shape())?;
        gathered.copy(memory, &gathered.view(), self, view)?;
        Ok(gathered)
    }

    /// Sets the elements that `to` picks to those that `from` picks of `source`.
    pub fn copy(&mut self, memory: &Memory, to: &View, source: &Self, from: &View) -> Outcome {
        let fits = to.shape() == from.shape() && self.element.size() == source.element.size();
        demand!(fits, "cannot put {:?} of {} in {:?} of {}", from.shape(), source.element, to.shape(), self.element);
        demand!(to.is_within(self.len()) && from.is_within(source.len()), "reaches outside a tensor");
        self.storage_mut(memory)?.copy((0, to), &source.storage, (0, from), source.element.size());
        Ok(())
    }

    /// `parts` one after another along `axis`.
    pub fn concatenate(memory: &Memory, parts: &[&Self], axis: usize) -> Outcome<Self> {
        let first =
            parts.first().filter(|first| axis < first.shape.len()).ok_or_else(|| fault!("has no axis {axis}"))?;
        let mut shape = first.shape.clone();
        shape[axis] = 0;
        for part in parts {
            let agrees = |(other, size): (usize, &usize)| other == axis || *size == shape[other];
            let fits = part.shape.len() == shape.len() && part.shape.iter().enumerate().all(agrees);
            demand!(fits, "cannot join {} and {} along axis {axis}", first.type_text(), part.type_text());
            shape[axis] = shape[axis].saturating_add(part.shape[axis]);
        }
        let (mut whole, mut offsets) = (memory.tensor(first.element, &shape)?, vec![0; shape.len()]);
        for part in parts {
            whole.copy(memory, &whole.view().block(&offsets, &part.shape)?, part, &part.view())?;
            offsets[axis] += part.shape[axis] as i64;
        }
        Ok(whole)
    }

    /// Fails unless it has the rank and the sizes that `ty` states.
    pub fn check_sizes(&self, ty: Type) -> Outcome {
        demand!(has_sizes(ty, &self.shape), "gives the sizes {:?} to a value of the type '{ty}'", self.shape);
        Ok(())
    }

    /// `2x3xf32`
    pub fn type_text(&self) -> String {
        let sizes: String = self.shape.iter().map(|size| format!("{size}x")).collect();
        format!("{sizes}{}", self.element)
    }

    fn storage_mut(&mut self, memory: &Memory) -> Outcome<&mut Storage> {
        if Arc::get_mut(&mut self.storage).is_none_or(|storage| storage.is_constant()) {
            self.storage = Arc::new(self.storage.duplicate(memory)?);
        }
        Arc::get_mut(&mut self.storage).ok_or_else(|| fault!("cannot change a shared tensor"))
    }
}

pub(crate) fn has_sizes(ty: Type, sizes: &[usize]) -> bool {
    let agrees = |(&stated, &size): (&i64, &usize)| stated == DYNAMIC || stated == size as i64;
    ty.shape().is_none_or(|stated| stated.len() == sizes.len() && stated.iter().zip(sizes).all(agrees))
}

/// Its type, and its elements in row-major order, of which a long list has only both ends.
impl fmt::Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AT_EACH_END: usize = 6;
        let list = |positions: std::ops::Range<usize>| {
            positions.map(|position| self.element.show(self.get(position))).collect::<Vec<_>>().join(", ")
        };
        let (ty, count) = (self.type_text(), self.len());
        match count.checked_sub(AT_EACH_END).filter(|&tail| tail > AT_EACH_END) {
            _ if self.shape.is_empty() => write!(f, "{ty} = {}", list(0..1)),
            Some(tail) => write!(f, "{ty} = [{}, ..., {}]", list(0..AT_EACH_END), list(tail..count)),
            None => write!(f, "{ty} = [{}]", list(0..count)),
        }
    }
}

impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
