//! Buffers, and views of them.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use mlirs_core::{DYNAMIC, Type};

use super::line::{Line, Spacing};
use super::storage::Storage;
use super::{Axis, Element, Memory, Number, Sizes, Tensor, View, has_sizes};
use crate::{Fault, Outcome, demand, fault};

pub(crate) struct Buffer {
    /// `None` once it is freed.
    storage: RefCell<Option<Storage>>,
    /// Why `dealloc` may not free it.
    pub(crate) owner: Cell<Option<&'static str>>,
    is_read_only: Cell<bool>,
}

impl Buffer {
    pub(crate) fn free(&self) {
        self.storage.take();
    }

    /// Empty once it is freed.
    pub(super) fn bytes_mut(&self) -> RefMut<'_, [u8]> {
        RefMut::map(self.storage.borrow_mut(), |storage| storage.as_mut().map(Storage::bytes_mut).unwrap_or_default())
    }
}

/// A strided view of a buffer. Each access is checked.
#[derive(Clone)]
pub struct MemRef {
    pub(crate) buffer: Rc<Buffer>,
    /// The byte of the buffer from which the view counts.
    base: usize,
    view: View,
    element: Element,
    /// The bytes of one number.
    size: usize,
    /// The shape of an element that is a vector.
    cell: Sizes,
}

impl Memory {
    /// A new buffer with these sizes and the layout that `ty` states, in which nothing is set. Its builtin element type
    /// is that of `ty`.
    pub fn allocate(&self, ty: Type, sizes: &[usize]) -> Outcome<MemRef> {
        let (element, cell) = (Element::of(ty)?, cell_of(ty));
        let view = laid_out(ty, sizes);
        let span = view.span().filter(|&(least, _)| least >= 0 && sizes.iter().all(|&size| size as i64 >= 0));
        let (_, last) = span.ok_or_else(|| fault!("cannot lay out the sizes {sizes:?} as '{ty}' in 64 bits"))?;
        let count = if view.is_empty() { 0 } else { last as usize + 1 };
        let storage = Storage::zeros(self, &[&[count, element.size()], &cell[..]].concat())?.into_unset();
        let buffer = Buffer { storage: Some(storage).into(), owner: None.into(), is_read_only: false.into() };
        Ok(MemRef { buffer: Rc::new(buffer), base: 0, view, element, size: element.size(), cell })
    }

    /// A new buffer with the layout that `ty` states, which holds the numbers of `tensor`.
    pub fn allocate_copy(&self, ty: Type, tensor: &Tensor) -> Outcome<MemRef> {
        let memref = self.allocate(ty, &tensor.shape()[..tensor.shape().len().saturating_sub(cell_of(ty).len())])?;
        memref.write(tensor).map(|()| memref)
    }
}

fn cell_of(ty: Type) -> Sizes {
    ty.element_type().shape().unwrap_or_default().iter().map(|&size| size as usize).collect()
}

/// A layout that has no strides cannot be told from the identity.
fn laid_out(ty: Type, sizes: &[usize]) -> View {
    let mut view = View::dense(sizes);
    let Some((strides, offset)) = ty.strides_and_offset() else { return view };
    let mut extent = 1;
    for (axis, &stride) in view.axes.iter_mut().zip(&strides).filter(|(_, stride)| **stride != DYNAMIC) {
        axis.stride = stride;
        extent = stride.saturating_abs().saturating_mul(axis.size as i64).max(extent);
    }
    for (axis, _) in view.axes.iter_mut().zip(&strides).rev().filter(|(_, stride)| **stride == DYNAMIC) {
        axis.stride = extent;
        extent = extent.saturating_mul(axis.size as i64);
    }
    View { offset: if offset == DYNAMIC { 0 } else { offset }, ..view }
}

impl MemRef {
    /// Its sizes and strides.
    #[inline]
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The type of its numbers.
    pub fn element(&self) -> Element {
        self.element
    }

    /// Another view of the same elements, which counts from the same place.
    pub fn with_view(&self, view: View) -> Outcome<Self> {
        let bytes = |position: i64| position.checked_mul((self.size * self.lanes()).try_into().ok()?);
        let fits = view.span().is_some_and(|(least, most)| bytes(least).and(bytes(most)).is_some());
        demand!(fits, "makes a view whose positions do not fit 64 bits");
        Ok(Self { view, ..self.clone() })
    }

    /// Its bytes from `shift` on, as a memref of the type `ty` with these sizes.
    pub fn reinterpreted(&self, shift: usize, ty: Type, sizes: &[usize]) -> Outcome<Self> {
        let (element, cell) = (Element::of(ty)?, cell_of(ty));
        let bytes = sizes.iter().chain(&cell).fold(element.size(), |bytes, &size| bytes.saturating_mul(size));
        let each = self.size * self.lanes();
        let length = self.view.shape().iter().fold(each, |length, &size| length.saturating_mul(size));
        demand!(shift.saturating_add(bytes) <= length, "views {bytes} bytes from {shift} on, of only {length}");
        let base = self.base + self.view.offset as usize * each + shift;
        Ok(Self { buffer: self.buffer.clone(), base, view: View::dense(sizes), element, size: element.size(), cell })
    }

    /// Fails unless it has the sizes, the strides and the offset that `ty` states.
    pub fn check_layout(&self, ty: Type) -> Outcome {
        let shape = self.view.shape();
        demand!(has_sizes(ty, &shape), "gives the sizes {shape:?} to a value of the type '{ty}'");
        let Some((stated, offset)) = ty.strides_and_offset().filter(|_| !self.view.is_empty()) else { return Ok(()) };
        let agrees = |(&stated, axis): (&i64, &Axis)| stated == DYNAMIC || stated == axis.stride || axis.size == 1;
        demand!(
            stated.iter().zip(&self.view.axes).all(agrees) && (offset == DYNAMIC || offset == self.view.offset),
            "gives the strides {:?} and the offset {} to a value of the type '{ty}'",
            self.view.axes.iter().map(|axis| axis.stride).collect::<Vec<_>>(),
            self.view.offset
        );
        Ok(())
    }

    /// The number at `indices`.
    #[inline(always)]
    pub fn load(&self, indices: &[i64]) -> Outcome<Number> {
        match self.peek(indices) {
            Some(number) if !number.is_poison() => Ok(number),
            _ => Err(self.refusal("reads", indices)),
        }
    }

    /// As [`load`](Self::load), with poison for what is unset, and `None` for any other fault.
    #[inline(always)]
    pub fn peek(&self, indices: &[i64]) -> Option<Number> {
        self.buffer.storage.borrow().as_ref()?.get(self.byte_at(indices)?, self.size)
    }

    /// Sets the number at `indices`.
    #[inline(always)]
    pub fn store(&self, indices: &[i64], number: Number) -> Outcome {
        let number = number.defined()?;
        let byte = self.byte_at(indices).filter(|_| !self.buffer.is_read_only.get());
        let done = byte.and_then(|byte| self.buffer.storage.borrow_mut().as_mut()?.set(byte, self.size, number));
        done.ok_or_else(|| self.refusal("writes", indices))
    }

    /// `count` evenly spaced elements from `first` to `last`, if a load or a store of each would succeed and change no
    /// element from unset to set.
    pub(crate) fn line(&self, first: &[i64], last: &[i64], count: usize, writes: bool) -> Option<Line> {
        let (start, end, storage) = (self.byte_at(first)?, self.byte_at(last)?, self.buffer.storage.borrow());
        let storage = storage.as_ref().filter(|_| !(writes && self.buffer.is_read_only.get()))?;
        storage.get(start, self.size).and(storage.get(end, self.size))?;
        let stride = (end as isize - start as isize).checked_div(isize::try_from(count - 1).ok()?)?;
        let spacing = Spacing { start, stride, size: self.size };
        let is_set = |turn| storage.get(spacing.byte(turn), self.size).is_some_and(|number| !number.is_poison());
        let are_set = storage.is_all_set() || (0..if stride == 0 { 1 } else { count }).all(is_set);
        are_set.then(|| Line { buffer: self.buffer.clone(), spacing })
    }

    #[inline(always)]
    fn byte_at(&self, indices: &[i64]) -> Option<usize> {
        Some(self.base.wrapping_add(self.view.position(indices)?.wrapping_mul(self.size)))
    }

    #[cold]
    fn refusal(&self, verb: &str, indices: &[i64]) -> Fault {
        match self.peek(indices) {
            _ if self.is_freed() => fault!("{verb} the element {indices:?} of memory that was freed"),
            _ if self.view.position(indices).is_none() => {
                fault!("{verb} the element {indices:?}, outside the sizes {:?}", self.view.shape())
            }
            None => fault!("{verb} the element {indices:?} of a view, outside its buffer"),
            Some(_) if verb == "writes" => fault!("writes the element {indices:?} of memory that is constant"),
            Some(_) => fault!("reads the element {indices:?}, which was never set"),
        }
    }

    /// The same memory as single numbers: the axes of an element that is a vector follow its own.
    pub fn of_numbers(&self) -> Self {
        let (mut view, lanes) = (self.view.clone(), self.lanes() as i64);
        view.offset = view.offset.saturating_mul(lanes);
        view.axes.iter_mut().for_each(|axis| axis.stride = axis.stride.saturating_mul(lanes));
        view.axes.extend(View::dense(&self.cell).axes);
        Self { view, cell: Sizes::new(), ..self.clone() }
    }

    /// A copy of all its numbers, set or not.
    pub fn read(&self, memory: &Memory) -> Outcome<Tensor> {
        let (view, storage) = (self.of_numbers().view, self.buffer.storage.borrow());
        let storage = storage.as_ref().ok_or_else(|| fault!("reads memory that was freed"))?;
        self.check_within(&view, storage)?;
        let shape = view.shape();
        let mut copy = Storage::zeros(memory, &[&shape[..], &[self.size]].concat())?;
        copy.copy((0, &View::dense(&shape)), storage, (self.base, &view), self.size);
        Ok(Tensor::new(self.element, &shape, copy))
    }

    /// Sets all its numbers to those of a tensor of its shape.
    pub fn write(&self, tensor: &Tensor) -> Outcome {
        let (view, mut storage) = (self.of_numbers().view, self.buffer.storage.borrow_mut());
        let storage = storage.as_mut().ok_or_else(|| fault!("writes memory that was freed"))?;
        demand!(!self.buffer.is_read_only.get(), "writes memory that is constant");
        let fits = view.shape()[..] == *tensor.shape() && tensor.element().size() == self.size;
        demand!(fits, "cannot put {} in memory of the sizes {:?}", tensor.type_text(), view.shape());
        self.check_within(&view, storage)?;
        storage.copy((self.base, &view), &tensor.storage, (0, &tensor.view()), self.size);
        Ok(())
    }

    /// Frees its buffer, as a program does by hand.
    pub fn free(&self) -> Outcome {
        demand!(!self.is_freed(), "frees memory that was already freed");
        if let Some(owner) = self.buffer.owner.get() {
            return Err(fault!("frees memory that belongs to {owner}"));
        }
        self.buffer.free();
        Ok(())
    }

    /// Makes its buffer a global one, which cannot be freed.
    pub fn make_global(&self, is_constant: bool) {
        self.buffer.owner.set(Some("a global"));
        self.buffer.is_read_only.set(is_constant);
    }

    /// Whether its buffer was freed.
    pub fn is_freed(&self) -> bool {
        self.buffer.storage.borrow().is_none()
    }

    /// Whether both are views of one buffer.
    pub fn shares_buffer_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.buffer, &other.buffer)
    }

    fn lanes(&self) -> usize {
        self.cell.iter().product()
    }

    fn check_within(&self, view: &View, storage: &Storage) -> Outcome {
        let count = storage.bytes().len().saturating_sub(self.base) / self.size;
        demand!(view.is_within(count), "has a view of the sizes {:?} that reaches outside its buffer", view.shape());
        Ok(())
    }
}
