//! Where the elements of a shape lie in a flat run of memory.

use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use crate::{Outcome, demand, fault};

/// The sizes of a shape.
pub type Sizes = SmallVec<[usize; 6]>;

/// One axis of a [`View`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// How many indices it has.
    pub size: usize,
    /// How many elements lie between one and the next. Zero repeats an element.
    pub stride: i64,
}

/// An offset, and a stride for each axis, counted in elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// Where the element at zero is.
    pub offset: i64,
    /// Outermost first.
    pub axes: SmallVec<[Axis; 6]>,
}

impl View {
    /// Row-major order.
    pub fn dense(shape: &[usize]) -> Self {
        let mut axes: SmallVec<[_; 6]> = shape.iter().map(|&size| Axis { size, stride: 1 }).collect();
        for axis in (1..shape.len()).rev() {
            axes[axis - 1].stride = i64::saturating_mul(axes[axis].stride, shape[axis] as i64);
        }
        Self { offset: 0, axes }
    }

    /// The first element at every place of `shape`.
    pub fn repeating(shape: &[usize]) -> Self {
        Self { offset: 0, axes: shape.iter().map(|&size| Axis { size, stride: 0 }).collect() }
    }

    /// Its sizes.
    pub fn shape(&self) -> Sizes {
        self.axes.iter().map(|axis| axis.size).collect()
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.axes.iter().any(|axis| axis.size == 0)
    }

    /// Where the element at `indices` is; `None` unless they are within the sizes.
    #[inline(always)]
    pub fn position(&self, indices: &[i64]) -> Option<usize> {
        let mut position = self.offset;
        for (&index, axis) in indices.iter().zip(self.axes.get(..indices.len())?) {
            if index as usize >= axis.size {
                return None;
            }
            position = position.wrapping_add(index.wrapping_mul(axis.stride));
        }
        Some(position as usize)
    }

    /// The indices of the element that is the `number`th in row-major order.
    pub fn indices(&self, mut number: usize) -> Vec<i64> {
        let mut indices = vec![0; self.axes.len()];
        for (index, axis) in indices.iter_mut().zip(&self.axes).rev() {
            (*index, number) = ((number % axis.size.max(1)) as i64, number / axis.size.max(1));
        }
        indices
    }

    /// Where each element is, in row-major order.
    pub fn positions(&self) -> impl Iterator<Item = usize> + use<> {
        let axes = self.axes.clone();
        let mut indices: Sizes = smallvec![0; axes.len()];
        let mut next = (!self.is_empty()).then_some(self.offset);
        std::iter::from_fn(move || {
            let current = next.take()?;
            let mut position = current;
            for (index, axis) in indices.iter_mut().zip(&axes).rev() {
                if *index + 1 < axis.size {
                    (*index, next) = (*index + 1, Some(position + axis.stride));
                    break;
                }
                (position, *index) = (position - *index as i64 * axis.stride, 0);
            }
            Some(current as usize)
        })
    }

    /// The least and the greatest position, if they fit 64 bits.
    pub fn span(&self) -> Option<(i64, i64)> {
        self.axes.iter().try_fold((self.offset, self.offset), |(least, most), axis| {
            let reach = i64::try_from(axis.size.saturating_sub(1)).ok()?.checked_mul(axis.stride)?;
            Some((least.checked_add(reach.min(0))?, most.checked_add(reach.max(0))?))
        })
    }

    /// Whether each of its elements is one of the first `count`.
    pub(crate) fn is_within(&self, count: usize) -> bool {
        self.is_empty() || self.span().is_some_and(|(least, most)| least >= 0 && (most as usize) < count)
    }

    /// The part that has `sizes` elements from `offsets` on, at distances of `steps`.
    pub fn window(&self, offsets: &[i64], sizes: &[i64], steps: &[i64]) -> Outcome<Self> {
        let rank = self.axes.len();
        demand!([offsets, sizes, steps].iter().all(|list| list.len() == rank), "needs a window of rank {rank}");
        let mut window = Self { offset: self.offset, axes: SmallVec::new() };
        for (index, axis) in self.axes.iter().enumerate() {
            let (offset, size, step) = (offsets[index], sizes[index], steps[index]);
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(step);
            let within = 0..axis.size as i128;
            demand!(
                size == 0 || (size > 0 && within.contains(&offset.into()) && within.contains(&last)),
                "takes {sizes:?} elements from {offsets:?} in steps of {steps:?}, outside the sizes {:?}",
                self.shape()
            );
            window.offset = window.offset.saturating_add(offset.saturating_mul(axis.stride));
            window.axes.push(Axis { size: size as usize, stride: axis.stride.saturating_mul(step) });
        }
        Ok(window)
    }

    /// The part that has the sizes `shape` from `offsets` on.
    pub fn block(&self, offsets: &[i64], shape: &[usize]) -> Outcome<Self> {
        let sizes: Vec<_> = shape.iter().map(|&size| size as i64).collect();
        self.window(offsets, &sizes, &vec![1; shape.len()])
    }

    /// The view whose axes are these of its own.
    pub fn permuted(&self, order: impl IntoIterator<Item = usize>) -> Outcome<Self> {
        let axis = |axis: usize| self.axes.get(axis).copied().ok_or_else(|| fault!("has no axis {axis}"));
        Ok(Self { offset: self.offset, axes: order.into_iter().map(axis).collect::<Outcome<_>>()? })
    }

    /// The view of `shape` in which new leading axes, and those of one element, repeat.
    pub fn broadcast(&self, shape: &[usize]) -> Outcome<Self> {
        let mut view = Self { offset: self.offset, ..Self::repeating(shape) };
        let mut fits = self.axes.len() <= shape.len();
        for (axis, own) in view.axes.iter_mut().rev().zip(self.axes.iter().rev()) {
            fits &= own.size == axis.size || own.size == 1;
            axis.stride = if own.size == 1 { 0 } else { own.stride };
        }
        demand!(fits, "cannot broadcast the sizes {:?} to {shape:?}", self.shape());
        Ok(view)
    }

    /// The same walks over views of one shape, with as few axes as they all allow, and at least one.
    pub fn merged<const N: usize>(views: [&Self; N]) -> [Self; N] {
        let mut merged = views.map(|view| Self { offset: view.offset, axes: smallvec![Axis { size: 1, stride: 1 }] });
        for axis in (0..views[0].axes.len()).filter(|&axis| views[0].axes[axis].size != 1) {
            let joins = merged.iter().zip(views).all(|(merged, view)| {
                let (outer, inner) = (merged.axes[merged.axes.len() - 1], view.axes[axis]);
                outer.size == 1 || Some(outer.stride) == inner.stride.checked_mul(inner.size as i64)
            });
            for (merged, view) in merged.iter_mut().zip(views) {
                let outer = if joins { merged.axes.pop().map_or(1, |outer| outer.size) } else { 1 };
                merged.axes.push(Axis { size: outer * view.axes[axis].size, stride: view.axes[axis].stride });
            }
        }
        merged
    }

    /// Copies numbers of `size` bytes between views of one shape, which lie within their bytes.
    pub(super) fn copy(target: &mut [u8], to: &Self, source: &[u8], from: &Self, size: usize) {
        /// About this many elements are worth handing to another thread.
        const TASK: usize = 1 << 15;

        let [to, from] = Self::merged([to, from]);
        let count = to.axes[0].size;
        let each: usize = to.axes[1..].iter().map(|axis| axis.size).product();
        if count * each < 2 * TASK || to.axes != Self::dense(&to.shape()).axes {
            return Self::copy_here(target, [to, from], source, size);
        }
        // Fewer would not fill the lines of the cache in a transpose.
        let rows = TASK.div_ceil(each).max(16);
        let target = &mut target[to.offset as usize * size..][..count * each * size];
        target.par_chunks_mut(rows * each * size).enumerate().for_each(|(task, part)| {
            let [mut to, mut from] = [to.clone(), from.clone()];
            (to.offset, from.offset) = (0, from.offset + (task * rows) as i64 * from.axes[0].stride);
            [to.axes[0].size, from.axes[0].size] = [part.len() / (each * size); 2];
            Self::copy_here(part, [to, from], source, size);
        });
    }

    fn copy_here(target: &mut [u8], views: [Self; 2], source: &[u8], size: usize) {
        match size {
            1 => copy_items::<1>(target.as_chunks_mut().0, source.as_chunks().0, views),
            2 => copy_items::<2>(target.as_chunks_mut().0, source.as_chunks().0, views),
            4 => copy_items::<4>(target.as_chunks_mut().0, source.as_chunks().0, views),
            8 => copy_items::<8>(target.as_chunks_mut().0, source.as_chunks().0, views),
            _ => copy_items::<16>(target.as_chunks_mut().0, source.as_chunks().0, views),
        }
    }
}

fn copy_items<const SIZE: usize>(target: &mut [[u8; SIZE]], source: &[[u8; SIZE]], [mut to, mut from]: [View; 2]) {
    /// A transpose goes in strips of this many columns, whose lines stay in the cache from one row to the next.
    const STRIP: usize = 32;

    let (Some(to_row), Some(from_row)) = (to.axes.pop(), from.axes.pop()) else { return };
    let length = to_row.size;
    if to_row.stride == 1 && matches!(from_row.stride, 0 | 1) {
        for (to, from) in to.positions().zip(from.positions()) {
            match from_row.stride {
                0 => target[to..to + length].fill(source[from]),
                _ => target[to..to + length].copy_from_slice(&source[from..from + length]),
            }
        }
        return;
    }
    let [to_column, from_column] =
        [&mut to, &mut from].map(|view| view.axes.pop().unwrap_or(Axis { size: 1, stride: 0 }));
    for (to, from) in to.positions().zip(from.positions()) {
        for start in (0..length).step_by(STRIP) {
            for row in 0..to_column.size as i64 {
                let (to, from) = (to as i64 + row * to_column.stride, from as i64 + row * from_column.stride);
                for column in start as i64..length.min(start + STRIP) as i64 {
                    target[(to + column * to_row.stride) as usize] = source[(from + column * from_row.stride) as usize];
                }
            }
        }
    }
}
