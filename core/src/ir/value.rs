//! Reading values.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use cranelift_entity::EntityRef;

use super::index::{Span, ValueIndex};
use super::storage::{Origin, Owner, ValueData};
use crate::base::Diagnostic;
use crate::data::{Attribute, Type};
use crate::ir::{BlockRef, Module, OpRef, Operation, RegionRef, ValueId};

/// The result of an op, or the argument of a block.
#[derive(Clone, Copy)]
pub struct Value<'m> {
    pub(crate) module: &'m Module,
    pub(crate) index: ValueIndex,
}

impl<'m> Value<'m> {
    /// Its type.
    #[inline]
    pub fn ty(self) -> Type {
        self.data().ty
    }

    /// The module that it is in.
    pub fn module(self) -> &'m Module {
        self.module
    }

    /// The op whose result it is; `None` for a block argument.
    #[inline]
    pub fn defining_op(self) -> Option<OpRef<'m>> {
        match self.data().owner {
            Owner::Op(op) => self.module.maybe_op(op),
            Owner::Block(..) => None,
        }
    }

    /// Whether it is the argument of a block.
    #[inline]
    pub fn is_argument(self) -> bool {
        matches!(self.data().owner, Owner::Block(..))
    }

    /// Its index among its op's results or its block's arguments.
    #[inline]
    pub fn position(self) -> usize {
        match self.data().owner {
            Owner::Op(op) => self.module.maybe_op(op).map_or(0, |op| op.data().results.position_of(self.index)),
            Owner::Block(_, number) => number.get() as usize - 1,
        }
    }

    /// The block that defines it; `None` for a result of the root.
    #[inline]
    pub fn parent_block(self) -> Option<BlockRef<'m>> {
        match self.data().owner {
            Owner::Op(op) => self.module.maybe_op(op)?.parent_block(),
            Owner::Block(block, _) => Some(self.module.block_at(block)),
        }
    }

    /// The region that defines it.
    #[inline]
    pub fn parent_region(self) -> Option<RegionRef<'m>> {
        self.parent_block()?.parent_region()
    }

    /// Its value, if a constant op defines it.
    #[inline]
    pub fn constant(self) -> Option<&'m Attribute> {
        let op = self.defining_op()?;
        op.attribute(op.definition().constant_attribute?)
    }

    /// Its `loc(...)`, or else its place in the input.
    pub fn location(self) -> Attribute {
        self.module.location(self.origin())
    }

    /// An error at its definition.
    #[cold]
    pub fn emit_error(self, message: impl Display) -> Diagnostic {
        self.module.place(Diagnostic::error(message), self.origin())
    }

    #[inline]
    pub(crate) fn data(self) -> &'m ValueData {
        &self.module.storage.values[self.index]
    }

    pub(crate) fn origin(self) -> Origin {
        match (self.defining_op(), self.parent_block()) {
            (Some(op), _) => op.data().origin,
            (None, Some(block)) => {
                self.module.storage.argument_origins[block.data().arguments.at(self.position()).index()]
            }
            (None, None) => Origin::default(),
        }
    }

    pub(super) fn is_erased(self) -> bool {
        match self.data().owner {
            Owner::Op(op) => self.module.maybe_op(op).is_none_or(OpRef::is_erased),
            Owner::Block(block, _) => self.module.block_at(block).is_erased(),
        }
    }
}

/// Some operands, results or block arguments.
#[derive(Clone, Copy)]
pub struct ValueRange<'m> {
    module: &'m Module,
    /// The values that `span` picks from; without it, `span` counts the values themselves.
    list: Option<&'m [ValueIndex]>,
    span: Span<ValueIndex>,
}

impl<'m> ValueRange<'m> {
    /// How many there are.
    #[inline]
    pub fn len(self) -> usize {
        self.span.len as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.span.len == 0
    }

    /// The value at `index`.
    #[inline]
    pub fn get(self, index: usize) -> Option<Value<'m>> {
        (index < self.len()).then(|| {
            let slot = self.span.at(index);
            self.module.value_at(self.list.map_or(slot, |list| list[slot.index()]))
        })
    }

    /// The value at `index`. It panics if there is none.
    #[inline]
    pub fn at(self, index: usize) -> Value<'m> {
        self.get(index).expect("the range has a value of this index")
    }

    /// The first value.
    #[inline]
    pub fn first(self) -> Option<Value<'m>> {
        self.get(0)
    }

    /// The last value.
    #[inline]
    pub fn last(self) -> Option<Value<'m>> {
        self.get(self.len().checked_sub(1)?)
    }

    /// The values at `range`, as far as there are any.
    #[inline]
    #[must_use]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1).min(self.len()),
            Bound::Excluded(&end) => end.min(self.len()),
            Bound::Unbounded => self.len(),
        };
        let start = match range.start_bound() {
            Bound::Included(&start) => start.min(end),
            Bound::Excluded(&before) => before.saturating_add(1).min(end),
            Bound::Unbounded => 0,
        };
        Self { span: Span::of(start..end).shifted(self.span.start.index()), ..self }
    }

    /// The values, in order.
    #[inline]
    pub fn iter(self) -> Values<'m> {
        Values(self)
    }

    /// Their types.
    #[inline]
    pub fn types(self) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone + 'm {
        self.iter().map(Value::ty)
    }

    /// Their ids, to keep across an edit.
    pub fn ids(self) -> Vec<ValueId> {
        self.iter().map(Value::id).collect()
    }

    #[inline]
    pub(crate) fn listed(module: &'m Module, list: &'m [ValueIndex]) -> Self {
        Self { module, list: Some(list), span: Span::of(0..list.len()) }
    }

    #[inline]
    pub(super) fn consecutive(module: &'m Module, span: Span<ValueIndex>) -> Self {
        Self { module, list: None, span }
    }
}

impl<'m> IntoIterator for ValueRange<'m> {
    type Item = Value<'m>;
    type IntoIter = Values<'m>;

    #[inline]
    fn into_iter(self) -> Values<'m> {
        self.iter()
    }
}

/// Iterates over a [`ValueRange`].
#[derive(Clone)]
pub struct Values<'m>(ValueRange<'m>);

impl<'m> Iterator for Values<'m> {
    type Item = Value<'m>;

    #[inline]
    fn next(&mut self) -> Option<Value<'m>> {
        let first = self.0.first()?;
        self.0.span = self.0.span.skip(1);
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for Values<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let last = self.0.last()?;
        self.0.span.len -= 1;
        Some(last)
    }
}

impl ExactSizeIterator for Values<'_> {}
