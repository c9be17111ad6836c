//! Lists of numbers of which some are in an attribute, and the others are operands.

use mlirs_core::rewrite::{Draft, all};
use mlirs_core::{Attribute, DYNAMIC, Operation, Value};

use super::constant_integer;
use super::slices::SLICE_ATTRIBUTES;
use crate::arith::ConstantOp;

/// One of such a list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Index<'m> {
    Fixed(i64),
    Value(Value<'m>),
}

impl<'m> Index<'m> {
    /// The number that it is, or that a constant op gives.
    pub(crate) fn constant(self) -> Option<i64> {
        match self {
            Self::Fixed(number) => Some(number),
            Self::Value(value) => constant_integer(value),
        }
    }

    /// What stands for it in the attribute.
    pub(crate) fn number(self) -> i64 {
        if let Self::Fixed(number) = self { number } else { DYNAMIC }
    }

    pub(crate) fn value(self) -> Option<Value<'m>> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    /// Whether both are known to be equal.
    pub(crate) fn is(self, other: Self) -> bool {
        self == other || (self.constant().is_some() && self.constant() == other.constant())
    }

    pub(crate) fn draft(self) -> Draft {
        self.value().map_or_else(|| ConstantOp::of(Attribute::index(self.number())).into(), Draft::from)
    }
}

/// `numbers`, with the next of `values` for each that is dynamic.
pub(crate) fn mixed<'m>(numbers: &[i64], values: impl IntoIterator<Item = Value<'m>>) -> Option<Vec<Index<'m>>> {
    let mut values = values.into_iter();
    numbers
        .iter()
        .map(|&number| if number == DYNAMIC { values.next().map(Index::Value) } else { Some(Index::Fixed(number)) })
        .collect()
}

/// The list that is made of this operand group and this attribute.
pub(crate) fn indices<'m>(op: impl Operation<'m>, group: usize, name: &str) -> Option<Vec<Index<'m>>> {
    mixed(op.attribute(name)?.as_i64_array()?, op.operand_group(group))
}

pub(crate) fn numbers(list: &[Index<'_>]) -> Vec<i64> {
    list.iter().map(|index| index.number()).collect()
}

pub(crate) fn values<'m>(list: &[Index<'m>]) -> Vec<Value<'m>> {
    list.iter().filter_map(|index| index.value()).collect()
}

/// Turns the constants from `least` on into numbers, and says whether there were any.
pub(crate) fn fix_constants(list: &mut [Index<'_>], least: i64) -> bool {
    let mut changed = false;
    for index in list {
        if let Some(number) = index.value().and_then(constant_integer).filter(|&number| number >= least) {
            (*index, changed) = (Index::Fixed(number), true);
        }
    }
    changed
}

/// The offsets, the sizes and the strides of an op that has them as its last operands.
#[derive(Clone, PartialEq)]
pub(crate) struct Window<'m> {
    pub(crate) offsets: Vec<Index<'m>>,
    pub(crate) sizes: Vec<Index<'m>>,
    pub(crate) strides: Vec<Index<'m>>,
}

impl<'m> Window<'m> {
    pub(crate) fn of(op: impl Operation<'m>) -> Option<Self> {
        let first = op.definition().operands().len().checked_sub(3)?;
        let [offsets, sizes, strides] = all([0, 1, 2].map(|at| indices(op, first + at, SLICE_ATTRIBUTES[at])))?;
        Some(Self { offsets, sizes, strides })
    }

    /// The same with its constants as numbers, if it has any.
    pub(crate) fn fixed(mut self) -> Option<Self> {
        // As in MLIR, a stride of 0 stays a value.
        let strides = self.strides.iter_mut().filter(|stride| stride.constant() != Some(0));
        let has_strides =
            strides.fold(false, |any, stride| fix_constants(std::slice::from_mut(stride), i64::MIN + 1) | any);
        let changed = [fix_constants(&mut self.offsets, 0), fix_constants(&mut self.sizes, 0), has_strides];
        changed.contains(&true).then_some(self)
    }

    /// Whether it is known to be all of something with this shape.
    pub(crate) fn covers(&self, shape: &[i64]) -> bool {
        self.is_in_place() && self.sizes.iter().map(|size| size.constant()).eq(shape.iter().map(|&size| Some(size)))
    }

    /// Whether it starts at the first element and skips none.
    pub(crate) fn is_in_place(&self) -> bool {
        self.offsets.iter().all(|offset| offset.constant() == Some(0))
            && self.strides.iter().all(|stride| stride.constant() == Some(1))
    }

    /// Which of its sizes a result of this shape leaves out.
    pub(crate) fn dropped(&self, shape: &[i64]) -> Option<Vec<bool>> {
        let mut wanted = shape.iter().peekable();
        let is_dropped = |size: &Index<'_>| match wanted.next_if_eq(&&size.number()) {
            Some(_) => Some(false),
            None => (size.number() == 1).then_some(true),
        };
        self.sizes.iter().map(is_dropped).collect()
    }

    /// `op` with these in the place of its own.
    pub(crate) fn put_into(&self, op: impl Operation<'m>) -> Draft {
        let (first, lists) = (op.definition().operands().len() - 3, [&self.offsets, &self.sizes, &self.strides]);
        (0..3).fold(Draft::copy(op), |new, at| new.with_indices(first + at, SLICE_ATTRIBUTES[at], lists[at]))
    }
}

/// Those of `items` that are not `dropped`.
pub(crate) fn without<T: Copy>(items: &[T], dropped: &[bool]) -> Vec<T> {
    items.iter().zip(dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(&item, _)| item).collect()
}

pub(crate) trait Indexed {
    /// Sets an operand group and its attribute.
    fn with_indices(self, group: usize, name: &str, list: &[Index<'_>]) -> Self;
}

impl Indexed for Draft {
    fn with_indices(self, group: usize, name: &str, list: &[Index<'_>]) -> Self {
        self.group(group, values(list)).with(name, Attribute::i64_array(&numbers(list)))
    }
}
