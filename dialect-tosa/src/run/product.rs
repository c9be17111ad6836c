//! The matrix product behind convolutions and matmuls.
//!
//! Each sum is taken in order, and without fused multiplies, so that its bits are the same on every machine and with any
//! number of threads.

use std::ops::{Add, Mul, Sub};

use mlirs_interpreter::{Element, Lane, Memory, Outcome, Tensor, demand, fault};
use rayon::prelude::*;

use super::call::{range, read_row};

/// The sums of a tile fill twelve of the sixteen vector registers of AVX2.
const TILE_ROWS: usize = 6;
const TILE_COLUMNS: usize = 16;

/// The rows that one task lays out, and takes through all the weights.
const MOST_ROWS: usize = 16 * TILE_ROWS;

/// A type in which products are summed.
pub(super) trait Sum: Lane + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}

impl<T: Lane + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Sum for T {}

/// Calls `$function::<T>` with the narrowest type in which sums of `$depth` products of two tensors are exact, or with
/// the float that holds them.
macro_rules! with_sums {
    ($factors:expr, $depth:expr, $function:ident $arguments:tt) => {
        match $crate::run::product::sum_type($factors, $depth)? {
            mlirs_interpreter::Element::F32 => $function::<f32> $arguments,
            mlirs_interpreter::Element::F64 => $function::<f64> $arguments,
            mlirs_interpreter::Element::INDEX => $function::<i64> $arguments,
            _ => $function::<i32> $arguments,
        }
    };
}
pub(super) use with_sums;

pub(super) fn sum_type(factors: [&Tensor; 2], depth: usize) -> Outcome<Element> {
    let elements = factors.map(Tensor::element);
    if !elements.iter().all(|element| element.is_integer()) {
        return Ok(if elements.contains(&Element::F64) { Element::F64 } else { Element::F32 });
    }
    // A narrow factor may have a zero point taken from it.
    let magnitude = |tensor: &Tensor| match tensor.element() {
        element if element.width() <= 16 => 1 << element.width(),
        element => {
            tensor.numbers().filter_map(|it| element.integer(it).to_i128()).map(i128::unsigned_abs).max().unwrap_or(0)
        }
    };
    let bound = factors.map(magnitude).into_iter().fold(depth as u128, u128::saturating_mul);
    demand!(bound < 1 << 63, "has sums that may not fit 64 bits");
    Ok(Element::Integer(if bound < 1 << 31 { 32 } else { 64 }))
}

/// What is added to each column of a result, and the type that the sums must fit.
pub(super) struct Bias {
    integers: Vec<i64>,
    floats: Vec<f64>,
    element: Element,
}

impl Bias {
    /// One element serves all columns.
    pub(super) fn new(bias: Option<&Tensor>, columns: usize, element: Element) -> Outcome<Self> {
        fn spread<T: Lane>(bias: Option<&Tensor>, columns: usize) -> Vec<T> {
            let mut values = vec![T::default(); bias.map_or(1, Tensor::len)];
            bias.inspect(|bias| read_row(bias, 0, &mut values));
            values.into_iter().cycle().take(columns).collect()
        }
        let count = bias.map_or(1, Tensor::len);
        demand!(count == 1 || count == columns, "needs a bias of 1 or {columns} elements, but got {count}");
        Ok(Self { integers: spread(bias, columns), floats: spread(bias, columns), element })
    }

    /// Adds it to one row of `sums`, and writes that to `bytes`. `room` is kept from row to row.
    #[inline]
    pub(super) fn add<T: Lane>(&self, sums: &[T], bytes: &mut [u8], room: &mut (Vec<i64>, Vec<f64>)) -> Outcome {
        let (integers, floats) = room;
        if !self.element.is_integer() {
            floats.clear();
            floats.extend(sums.iter().zip(&self.floats).map(|(sum, bias)| sum.to_f64() + bias));
            self.element.encode(floats, bytes);
            return Ok(());
        }
        let range = range(self.element);
        integers.clear();
        integers.extend(sums.iter().zip(&self.integers).map(|(sum, &bias)| sum.to_i64().saturating_add(bias)));
        self.element.encode(integers, bytes);
        // A sum that has saturated is at an end of the widest range.
        match integers.iter().find(|&sum| !range.contains(sum) || sum.unsigned_abs() >= i64::MAX as u64) {
            Some(sum) => Err(fault!("requires sums that fit {}, but got {sum}", self.element)),
            None => Ok(()),
        }
    }
}

/// Fills a row of the left-hand matrix, given its number and zeros.
type Left<'a, T> = &'a (dyn Fn(usize, &mut [T]) + Sync);

/// The right-hand matrix: each of its `columns` is a row of `tensor`, from `first` on, less `zero_point`.
pub(super) struct Weights<'a> {
    pub(super) tensor: &'a Tensor,
    pub(super) first: usize,
    pub(super) columns: usize,
    pub(super) depth: usize,
    pub(super) zero_point: i64,
}

impl Weights<'_> {
    /// Fills `result` with the product of a left-hand matrix and the weights. The smaller of the two is laid out whole,
    /// and each task lays out a part of the other, which then stays in its cache.
    pub(super) fn multiply<T: Sum>(
        &self,
        memory: &Memory,
        left: Left<'_, T>,
        bias: &Bias,
        result: &mut [u8],
    ) -> Outcome {
        let rows = result.len() / (self.columns * bias.element.size());
        if rows < self.columns {
            self.by_panels(memory, left, bias, result)
        } else {
            self.by_rows(memory, left, bias, result)
        }
    }

    fn by_rows<T: Sum>(&self, memory: &Memory, left: Left<'_, T>, bias: &Bias, result: &mut [u8]) -> Outcome {
        let (row_bytes, width) = (self.columns * bias.element.size(), self.columns.next_multiple_of(TILE_COLUMNS));
        let mut panels = memory.scratch(&[width, self.depth])?;
        let numbered = panels.par_chunks_mut(self.depth * TILE_COLUMNS).enumerate();
        numbered.for_each_init(Vec::new, |room, (number, panel)| self.lay_out(number, panel, room));

        let share = (result.len() / row_bytes).div_ceil(rayon::current_num_threads());
        let rows = share.div_ceil(share.div_ceil(MOST_ROWS)).next_multiple_of(TILE_ROWS);
        let tasks = result.par_chunks_mut(rows * row_bytes).enumerate();
        let task = |(lefts, sums, room): &mut (Vec<T>, Vec<T>, _), (number, bytes): (usize, &mut [u8])| {
            let count = bytes.len() / row_bytes;
            lefts.clear();
            lefts.resize(count.next_multiple_of(TILE_ROWS) * self.depth, T::default());
            sums.resize(count.next_multiple_of(TILE_ROWS) * width, T::default());
            lefts.chunks_mut(self.depth).take(count).zip(number * rows..).for_each(|(row, number)| left(number, row));
            pulp::Arch::new().dispatch(Block { panels: &panels, depth: self.depth, lefts, sums });
            sums.chunks(width)
                .zip(bytes.chunks_mut(row_bytes))
                .try_for_each(|(sums, bytes)| bias.add(sums, bytes, room))
        };
        tasks.map_init(Default::default, task).find_map_first(Result::err).map_or(Ok(()), Err)
    }

    fn by_panels<T: Sum>(&self, memory: &Memory, left: Left<'_, T>, bias: &Bias, result: &mut [u8]) -> Outcome {
        let (row_bytes, depth) = (self.columns * bias.element.size(), self.depth);
        let rows = result.len() / row_bytes;
        let height = rows.next_multiple_of(TILE_ROWS);
        let mut lefts = memory.scratch(&[height, depth])?;
        lefts.par_chunks_mut(depth).take(rows).enumerate().for_each(|(number, row)| left(number, row));

        let mut sums = memory.scratch(&[self.columns.next_multiple_of(TILE_COLUMNS), height])?;
        let tasks = sums.par_chunks_mut(height * TILE_COLUMNS).enumerate();
        tasks.for_each_init(<(Vec<T>, Vec<T>)>::default, |(panel, room), (number, sums)| {
            panel.resize(depth * TILE_COLUMNS, T::default());
            self.lay_out(number, panel, room);
            pulp::Arch::new().dispatch(Block { panels: panel, depth, lefts: &lefts, sums });
        });
        let (mut row, mut room) = (Vec::new(), Default::default());
        result.chunks_mut(row_bytes).enumerate().try_for_each(|(number, bytes)| {
            row.clear();
            row.extend(sums.as_chunks::<TILE_COLUMNS>().0.iter().skip(number).step_by(height).flatten());
            bias.add::<T>(&row, bytes, &mut room)
        })
    }

    /// Fills the panel with this number: [`TILE_COLUMNS`] columns, each row of which is contiguous.
    fn lay_out<T: Sum>(&self, number: usize, panel: &mut [T], room: &mut Vec<T>) {
        let (depth, zero_point) = (self.depth, T::from_i64(self.zero_point));
        room.resize(depth * TILE_COLUMNS, T::default());
        for (row, column) in room.chunks_mut(depth).zip(number * TILE_COLUMNS..self.columns) {
            read_row(self.tensor, self.first + column, row);
        }
        let columns: [&[T]; TILE_COLUMNS] = std::array::from_fn(|column| &room[column * depth..][..depth]);
        for (place, packed) in panel.as_chunks_mut::<TILE_COLUMNS>().0[..depth].iter_mut().enumerate() {
            *packed = std::array::from_fn(|column| columns[column][place] - zero_point);
        }
    }
}

/// The product of whole tiles of rows and whole panels, which is compiled for each set of vector instructions.
struct Block<'a, T> {
    panels: &'a [T],
    depth: usize,
    lefts: &'a [T],
    sums: &'a mut [T],
}

impl<T: Sum> pulp::WithSimd for Block<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Self { panels, depth, lefts, sums } = self;
        let width = panels.len() / depth;
        for (number, panel) in panels.chunks(depth * TILE_COLUMNS).enumerate() {
            for (lefts, sums) in lefts.chunks(TILE_ROWS * depth).zip(sums.chunks_mut(TILE_ROWS * width)) {
                for (tile, row) in tile(lefts, panel.as_chunks().0).iter().zip(sums.chunks_mut(width)) {
                    row[number * TILE_COLUMNS..][..TILE_COLUMNS].copy_from_slice(tile);
                }
            }
        }
    }
}

#[inline(always)]
fn tile<T: Sum>(lefts: &[T], panel: &[[T; TILE_COLUMNS]]) -> [[T; TILE_COLUMNS]; TILE_ROWS] {
    let depth = panel.len();
    let lefts: [&[T]; TILE_ROWS] = std::array::from_fn(|row| &lefts[row * depth..][..depth]);
    let mut sums = [[T::default(); TILE_COLUMNS]; TILE_ROWS];
    for (place, weights) in panel.iter().enumerate() {
        for (sums, left) in sums.iter_mut().zip(lefts) {
            let factor = left[place];
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                *sum = *sum + factor * weight;
            }
        }
    }
    sums
}
