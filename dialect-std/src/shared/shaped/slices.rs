//! Ops that pick a part of a memref or tensor by offsets, sizes and strides, which are their last three operand groups.

use mlirs_core::constraints::DenseI64ArrayAttr;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Attributes, DYNAMIC, OpRef, Operation, Result, Type};

use super::{count_dynamic, ensure_bare, shape_of, verify_index_list};

pub(crate) const SLICE_ATTRIBUTES: [&str; 3] = ["static_offsets", "static_sizes", "static_strides"];

/// What is known of a slice without running its op.
#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    pub(crate) offsets: &'a [i64],
    pub(crate) sizes: &'a [i64],
    pub(crate) strides: &'a [i64],
}

impl<'a> Slice<'a> {
    pub(crate) fn of(attributes: Attributes<'a>) -> Result<Self> {
        let [offsets, sizes, strides] = SLICE_ATTRIBUTES.map(|name| attributes.require::<DenseI64ArrayAttr>(name));
        Ok(Self { offsets: offsets?, sizes: sizes?, strides: strides? })
    }

    /// The slice of `op`, which must have `offset_count` offsets, and `rank` sizes and strides.
    pub(crate) fn verified(op: OpRef<'a>, offset_count: usize, rank: usize) -> Result<Self> {
        let (slice, operands) = (Self::of(op.attributes())?, operand_lists(op));
        let lists =
            [("offset", offset_count, slice.offsets), ("size", rank, slice.sizes), ("stride", rank, slice.strides)];
        for index in [1, 2, 0] {
            let (noun, given, dynamic) = (lists[index].0, operands[index].len(), count_dynamic(lists[index].2));
            ensure_bare!(
                op,
                given == dynamic,
                "expected the number of '{noun}s' to match the number of dynamic entries in 'static_{noun}s' ({given} \
                 vs {dynamic})"
            );
        }
        let has_one_offset = offset_count == 1 && slice.offsets.len() == 1;
        for pair in lists.windows(2).skip(usize::from(has_one_offset)) {
            let (noun, count, next_noun, next_count) = (pair[0].0, pair[0].2.len(), pair[1].0, pair[1].2.len());
            ensure_bare!(
                op,
                count == next_count,
                "expected mixed {noun}s rank to match mixed {next_noun}s rank ({count} vs {next_count}) so the rank \
                 of the result type is well-formed."
            );
        }
        for ((noun, length, numbers), operands) in lists.into_iter().zip(operands) {
            verify_index_list(op, noun, length, numbers, operands)?;
        }
        for (noun, _, numbers) in &lists[..2] {
            for &number in *numbers {
                ensure_bare!(
                    op,
                    number >= 0 || number == DYNAMIC,
                    "expected {noun}s to be non-negative, but got {number}"
                );
            }
        }
        Ok(slice)
    }

    /// Its first and last elements are inside `whole`, as far as that is known.
    pub(crate) fn verify_bounds(self, op: OpRef<'_>, whole: Type) -> Result<()> {
        for (axis, (&limit, (offset, size, stride))) in shape_of(whole).iter().zip(self.dimensions()).enumerate() {
            if limit == DYNAMIC || offset == DYNAMIC {
                continue;
            }
            ensure_bare!(op, offset < limit, "offset {axis} is out-of-bounds: {offset} >= {limit}");
            if size != DYNAMIC && stride != DYNAMIC {
                let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
                ensure_bare!(
                    op,
                    last < limit.into(),
                    "slice along dimension {axis} runs out-of-bounds: {last} >= {limit}"
                );
            }
        }
        Ok(())
    }

    /// Whether `shape` is its sizes without some that are 1.
    pub(crate) fn reduces_to(self, shape: &[i64]) -> bool {
        let mut wanted = shape.iter().peekable();
        self.sizes.iter().all(|size| wanted.next_if_eq(&size).is_some() || *size == 1) && wanted.next().is_none()
    }

    fn dimensions(self) -> impl Iterator<Item = (i64, i64, i64)> {
        self.offsets.iter().zip(self.sizes).zip(self.strides).map(|((&offset, &size), &stride)| (offset, size, stride))
    }
}

fn operand_lists(op: OpRef<'_>) -> [ValueRange<'_>; 3] {
    let groups = op.definition().operands().len();
    [3, 2, 1].map(|from_end| op.operand_group(groups - from_end))
}
