//! Gather, scatter and resize.

use mlirs_core::Context;
use mlirs_interpreter::{Outcome, Tensor, demand, fault};

use super::call::{Call, integers, range, read_row};
use super::kernels;
use super::product::Sum;
use crate::validate::check_resize;
use crate::*;

pub(super) fn attach(context: &mut Context) {
    kernels! { context;
        GatherOp => gather;
        ScatterOp => scatter;
        ResizeOp => |call| if call.is_integer() { resize::<i64>(call) } else { resize::<f64>(call) };
    }
}

/// For each index, the number of the row of the first operand that it picks in its batch.
fn rows(call: &Call<'_>) -> Outcome<Vec<usize>> {
    let ([batches, count, _], [own_batches, width]) = (call.inputs[0].sizes()?, call.inputs[1].sizes()?);
    demand!(batches == own_batches, "needs one batch size, but got {batches} and {own_batches}");
    let row = |(position, index): (usize, i64)| {
        let (batch, place) = (position / width, position % width);
        demand!(
            (index as usize) < count,
            "requires indices from 0 to below K={count}, but got {index} at [{batch}, {place}]"
        );
        Ok(batch * count + index as usize)
    };
    integers(call.inputs[1]).into_iter().enumerate().map(row).collect()
}

fn row_bytes(tensor: &Tensor) -> Outcome<usize> {
    let [.., channels] = tensor.sizes::<3>()?;
    demand!(channels > 0, "has no channels");
    Ok(channels * tensor.element().size())
}

fn gather(call: &Call<'_>) -> Outcome<Tensor> {
    let (values, length) = (call.inputs[0], row_bytes(call.inputs[0])?);
    let mut result = call.memory.tensor(values.element(), &call.shape)?;
    for (bytes, row) in result.bytes_mut(call.memory)?.chunks_mut(length).zip(rows(call)?) {
        bytes.copy_from_slice(&values.bytes()[row * length..][..length]);
    }
    Ok(result)
}

fn scatter(call: &Call<'_>) -> Outcome<Tensor> {
    let (mut result, updates, length) = (call.inputs[0].clone(), call.inputs[2], row_bytes(call.inputs[0])?);
    let ([_, count, _], rows) = (result.sizes()?, rows(call)?);
    demand!(
        updates.bytes().len() == rows.len() * length,
        "needs a row for each index, but got {}",
        updates.type_text()
    );
    let (bytes, mut taken) = (result.bytes_mut(call.memory)?, hashbrown::HashSet::new());
    for (update, row) in updates.bytes().chunks(length).zip(rows) {
        if !taken.insert(row) {
            let (index, batch) = (row % count, row / count);
            call.objection.get_or_init(|| fault!("requires different indices, but got {index} twice in batch {batch}"));
        }
        bytes[row * length..][..length].copy_from_slice(update);
    }
    Ok(result)
}

/// Where a place of the result lies in the input, along one axis.
struct Between {
    neighbours: [usize; 2],
    /// How far it is past the first, of `whole`.
    part: i64,
    whole: i64,
}

impl Between {
    fn new(place: usize, size: usize, [numerator, denominator, offset]: [i64; 3]) -> Self {
        let scaled = place as i64 * denominator + offset;
        let first = scaled.div_euclid(numerator);
        let neighbours = [first, first + 1].map(|index| index.clamp(0, size as i64 - 1) as usize);
        Self { neighbours, part: scaled.rem_euclid(numerator), whole: numerator }
    }

    fn nearest(&self) -> usize {
        self.neighbours[usize::from(2 * self.part >= self.whole)]
    }

    /// Integers are not divided by the whole.
    fn weights<T: Sum>(&self, is_integer: bool) -> [T; 2] {
        let weight =
            |part: i64| if is_integer { T::from_i64(part) } else { T::from_f64(part as f64 / self.whole as f64) };
        [weight(self.whole - self.part), weight(self.part)]
    }
}

fn resize<T: Sum>(call: &Call<'_>) -> Outcome<Tensor> {
    let (input, lists) = (call.inputs[0], [1, 2, 3].map(|operand| integers(call.inputs[operand])));
    let ([_, rows, columns, _], &[_, height, width, _]) = (input.sizes()?, &call.shape[..]) else {
        return Err(fault!("needs a result of rank 4"));
    };
    check_resize(
        call.op,
        [height, width, rows, columns].map(|size| size as i64),
        lists.each_ref().map(|list| Some(&list[..])),
    )?;
    let (&[y_n, y_d, x_n, x_d], &[y_offset, x_offset]) = (&lists[0][..], &lists[1][..]) else {
        return Err(fault!("needs 4 numbers for its scale and 2 for its offset"));
    };
    let (is_bilinear, is_integer) = (call.attribute::<ResizeMode>("mode")? == ResizeMode::Bilinear, call.is_integer());
    demand!(
        !input.is_empty() && (!is_bilinear || !is_integer || input.element().width() <= 32),
        "cannot resize {}",
        input.type_text()
    );
    let (element, range) = (call.element, range(call.element));
    call.by_rows::<T>(&|pixel, sums, values| {
        let y = Between::new(pixel / width % height, rows, [y_n, y_d, y_offset]);
        let x = Between::new(pixel % width, columns, [x_n, x_d, x_offset]);
        let source = |row: usize, column: usize| (pixel / width / height * rows + row) * columns + column;
        if !is_bilinear {
            read_row(input, source(y.nearest(), x.nearest()), sums);
            return Ok(());
        }
        sums.fill(T::default());
        for (row, y_weight) in y.neighbours.into_iter().zip(y.weights::<T>(is_integer)) {
            for (column, x_weight) in x.neighbours.into_iter().zip(x.weights::<T>(is_integer)) {
                read_row(input, source(row, column), values);
                sums.iter_mut().zip(&*values).for_each(|(sum, &value)| *sum = *sum + value * y_weight * x_weight);
            }
        }
        let unfit = sums.iter().find(|sum| is_integer && !range.contains(&sum.to_i64()));
        unfit.map_or(Ok(()), |sum| Err(fault!("requires sums that fit {element}, but got {sum:?}")))
    })
}
