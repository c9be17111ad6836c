//! Applying a function to the elements of operands that broadcast, a few hundred at a time.

use mlirs_interpreter::{Lane, Outcome, Tensor, View, fault};
use rayon::prelude::*;

use super::call::{Call, TASK};

const CHUNK: usize = 512;

/// Fills the results of one chunk, or gives the position of the first that breaks the rule.
type Kernel<'a, T> = &'a (dyn Fn(&[[T; CHUNK]], &mut [T]) -> Option<usize> + Sync);

impl Call<'_> {
    /// The result is `function` of the first `N` operands.
    pub(super) fn map<T: Lane, const N: usize>(&self, function: impl Fn([T; N]) -> T + Sync) -> Outcome<Tensor> {
        self.try_map("", |values| Some(function(values)))
    }

    /// The same, where `None` says that the values break `rule`.
    pub(super) fn try_map<T: Lane, const N: usize>(
        &self,
        rule: &str,
        function: impl Fn([T; N]) -> Option<T> + Sync,
    ) -> Outcome<Tensor> {
        self.try_map_of(std::array::from_fn(|index| self.inputs[index]), rule, function)
    }

    /// The same for any tensors.
    pub(super) fn try_map_of<T: Lane, const N: usize>(
        &self,
        inputs: [&Tensor; N],
        rule: &str,
        function: impl Fn([T; N]) -> Option<T> + Sync,
    ) -> Outcome<Tensor> {
        self.in_chunks(&inputs, rule, &|chunks, results| {
            let chunks: [&[T]; N] = std::array::from_fn(|index| &chunks[index][..results.len()]);
            let at = |position: usize| function(std::array::from_fn(|index| chunks[index][position]));
            // With no way out of it, the loop can use vector instructions.
            let mut is_good = true;
            for (position, result) in results.iter_mut().enumerate() {
                let value = at(position);
                (*result, is_good) = (value.unwrap_or_default(), is_good & value.is_some());
            }
            if is_good { None } else { (0..results.len()).find(|&position| at(position).is_none()) }
        })
    }

    fn in_chunks<T: Lane>(&self, inputs: &[&Tensor], rule: &str, kernel: Kernel<'_, T>) -> Outcome<Tensor> {
        let (element, mut result) = (self.element, self.memory.tensor(self.element, &self.shape)?);
        let readers = inputs.iter().map(|input| Reader::new(input, &self.shape)).collect::<Outcome<Vec<_>>>()?;
        let tasks = result.bytes_mut(self.memory)?.par_chunks_mut(TASK * element.size()).enumerate();
        let failure = tasks.find_map_first(|(task, bytes)| {
            let (mut chunks, mut results) = (vec![[T::default(); CHUNK]; readers.len()], [T::default(); CHUNK]);
            for (bytes, start) in bytes.chunks_mut(CHUNK * element.size()).zip((task * TASK..).step_by(CHUNK)) {
                let count = bytes.len() / element.size();
                readers.iter().zip(&mut chunks).for_each(|(reader, chunk)| reader.read(start, &mut chunk[..count]));
                if let Some(position) = kernel(&chunks, &mut results[..count]) {
                    return Some((
                        start + position,
                        chunks.iter().map(|chunk| format!("{:?}", chunk[position])).collect::<Vec<_>>(),
                    ));
                }
                element.encode(&results[..count], bytes);
            }
            None
        });
        let Some((position, values)) = failure else { return Ok(result) };
        Err(fault!(
            "requires {rule}, but got {} at the element {:?}",
            values.join(" and "),
            result.view().indices(position)
        ))
    }
}

/// An operand as it is broadcast to the result.
struct Reader<'a> {
    tensor: &'a Tensor,
    view: View,
}

impl<'a> Reader<'a> {
    fn new(tensor: &'a Tensor, shape: &[usize]) -> Outcome<Self> {
        let [view] = View::merged([&tensor.view().broadcast(shape)?]);
        Ok(Self { tensor, view })
    }

    /// Fills `lanes` with what goes with the results from `start` on.
    fn read<T: Lane>(&self, mut start: usize, mut lanes: &mut [T]) {
        let (element, Some((inner, outer))) = (self.tensor.element(), self.view.axes.split_last()) else { return };
        while !lanes.is_empty() {
            let (mut row, column) = (start / inner.size, start % inner.size);
            let mut position = column * inner.stride as usize;
            for axis in outer.iter().rev() {
                (position, row) = (position + row % axis.size * axis.stride as usize, row / axis.size);
            }
            let (run, rest) = lanes.split_at_mut(lanes.len().min(inner.size - column));
            let bytes = &self.tensor.bytes()[position * element.size()..];
            if inner.stride == 0 {
                element.decode(bytes, &mut run[..1]);
                let repeated = run[0];
                run.fill(repeated);
            } else {
                element.decode(bytes, run);
            }
            (start, lanes) = (start + run.len(), rest);
        }
    }
}
