//! Reading an operation.

use std::fmt::Display;

use super::index::{BlockIndex, OpIndex};
use super::storage::OpData;
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, NamedAttribute};
use crate::definition::{AttributeConstraint, OpDefinition, Traits, signature};
use crate::ir::{BlockRef, Module, Region, RegionRange, RegionRef, Value, ValueRange};

/// An operation of any kind. Its methods are those of [`Operation`].
#[derive(Clone, Copy)]
pub struct OpRef<'m> {
    pub(crate) module: &'m Module,
    pub(crate) index: OpIndex,
}

/// What can be asked of every operation, whether it is an [`OpRef`] or a typed view.
///
/// Methods that take an index panic when it is out of range, as a slice does.
pub trait Operation<'m>: Copy {
    /// The untyped view.
    fn as_op(self) -> OpRef<'m>;

    /// What its dialect declares about it.
    #[inline]
    fn definition(self) -> &'static OpDefinition {
        self.as_op().data().definition
    }

    /// Its full name, such as `tosa.add`.
    #[inline]
    fn name(self) -> &'static str {
        Operation::definition(self).name()
    }

    /// Whether it has all of `traits`.
    #[inline]
    fn has(self, traits: Traits) -> bool {
        Operation::definition(self).has(traits)
    }

    /// Whether it is a `T`, well formed or not.
    #[inline]
    fn is<T: Op<'m>>(self) -> bool {
        Operation::definition(self) == T::DEFINITION
    }

    /// The typed view, if it is a `T` with the operands, results, attributes and regions that `T` declares.
    #[inline]
    fn cast<T: Op<'m>>(self) -> Option<T> {
        (self.is::<T>() && signature::is_well_formed(self.as_op())).then(|| T::wrap(self.as_op()))
    }

    /// As [`cast`](Self::cast), with an error that says why not.
    #[inline]
    fn try_cast<T: Op<'m>>(self) -> Result<T> {
        self.cast().ok_or_else(|| signature::cast_error(self.as_op(), T::DEFINITION))
    }

    /// The module that holds it.
    fn module(self) -> &'m Module {
        self.as_op().module
    }

    /// The values that it uses.
    #[inline]
    fn operands(self) -> ValueRange<'m> {
        let op = self.as_op();
        ValueRange::listed(op.module, &op.module.storage.operands[op.data().operands.range()])
    }

    /// One operand.
    #[inline]
    fn operand(self, index: usize) -> Value<'m> {
        self.as_op().operands().at(index)
    }

    /// The operands of the `index`th group that it declares.
    #[inline]
    fn operand_group(self, index: usize) -> ValueRange<'m> {
        signature::operand_group(self.as_op(), index)
    }

    /// The values that it defines.
    #[inline]
    fn results(self) -> ValueRange<'m> {
        let op = self.as_op();
        ValueRange::consecutive(op.module, op.data().results)
    }

    /// One result.
    #[inline]
    fn result_at(self, index: usize) -> Value<'m> {
        self.as_op().results().at(index)
    }

    /// The results of the `index`th group that it declares.
    #[inline]
    fn result_group(self, index: usize) -> ValueRange<'m> {
        signature::result_group(self.as_op(), index)
    }

    /// Its attributes, both inherent and discardable.
    #[inline]
    fn attributes(self) -> Attributes<'m> {
        let op = self.as_op();
        Attributes(&op.module.storage.attributes[op.data().attributes.range()])
    }

    /// The attribute called `name`.
    #[inline]
    fn attribute(self, name: &str) -> Option<&'m Attribute> {
        self.as_op().attributes().get(name)
    }

    /// The `<...>` of an unregistered op. A registered op's properties are among its attributes; it has this only
    /// for those that it does not declare, which make it invalid.
    fn opaque_properties(self) -> Option<&'m Attribute> {
        let op = self.as_op();
        op.module.storage.properties.get(op.data().properties.expand()?)
    }

    /// Its regions.
    #[inline]
    fn regions(self) -> RegionRange<'m> {
        let op = self.as_op();
        RegionRange::new(op.module, op.data().regions)
    }

    /// One region.
    #[inline]
    fn region_at(self, index: usize) -> RegionRef<'m> {
        self.as_op().regions().get(index).expect("the op has a region of this index")
    }

    /// The blocks that it may branch to.
    #[inline]
    fn successors(self) -> impl ExactSizeIterator<Item = BlockRef<'m>> + DoubleEndedIterator + Clone {
        let op = self.as_op();
        op.successor_indices().iter().map(move |&block| op.module.block_at(block))
    }

    /// One successor.
    fn successor(self, index: usize) -> BlockRef<'m> {
        let op = self.as_op();
        op.module.block_at(op.successor_indices()[index])
    }

    /// The block that holds it; `None` for the root.
    #[inline]
    fn parent_block(self) -> Option<BlockRef<'m>> {
        let op = self.as_op();
        op.module.maybe_block(op.data().block)
    }

    /// The region that holds it.
    #[inline]
    fn parent_region(self) -> Option<RegionRef<'m>> {
        self.parent_block()?.parent_region()
    }

    /// The op that holds it.
    #[inline]
    fn parent_op(self) -> Option<OpRef<'m>> {
        self.parent_block()?.parent_op()
    }

    /// The ops around it, nearest first.
    fn ancestors(self) -> impl Iterator<Item = OpRef<'m>> {
        std::iter::successors(self.parent_op(), |op| op.parent_op())
    }

    /// The op after it in its block.
    #[inline]
    fn next_op(self) -> Option<OpRef<'m>> {
        let op = self.as_op();
        op.module.op_in(op.data().block, op.data().next)
    }

    /// The op before it in its block.
    fn previous_op(self) -> Option<OpRef<'m>> {
        let op = self.as_op();
        op.module.op_in(op.data().block, op.data().previous)
    }

    /// Whether both are in one block, and this one comes first. It takes constant time.
    fn is_before(self, other: impl Operation<'m>) -> bool {
        let (this, other) = (self.as_op(), other.as_op());
        this.parent_block() == other.parent_block() && this.data().order < other.data().order
    }

    /// This op and every op inside it, each before those inside it.
    fn walk(self) -> Walk<'m> {
        Walk { root: self.as_op(), next: Some(self.as_op()), last: None }
    }

    /// This op and every op inside it, each after those inside it.
    fn walk_post_order(self) -> impl Iterator<Item = OpRef<'m>> + Clone {
        super::post_order::post_order(self.as_op())
    }

    /// Its `loc(...)`, or else its place in the input.
    fn location(self) -> Attribute {
        let op = self.as_op();
        op.module.location(op.data().origin)
    }

    /// The name that it defines, if it is a symbol.
    fn symbol_name(self) -> Option<&'m [u8]> {
        self.attribute("sym_name")?.as_bytes()
    }

    /// The op that the symbol reference `reference` names, starting from the nearest symbol table: this op if it is
    /// one, else one around it.
    fn lookup_symbol(self, reference: &Attribute) -> Option<OpRef<'m>> {
        let reference = reference.as_symbol_ref()?;
        let root = self.as_op().nearest_symbol_table()?.symbol(reference.root())?;
        reference.nested().try_fold(root, |table, name| table.symbol(name))
    }

    /// An error at this op.
    #[cold]
    fn emit_error(self, message: impl Display) -> Diagnostic {
        self.as_op().place(Diagnostic::error(message))
    }

    /// An error at this op, which starts with `'name' op `.
    #[cold]
    fn emit_op_error(self, message: impl Display) -> Diagnostic {
        self.emit_error(format_args!("'{}' op {message}", Operation::name(self)))
    }
}

/// A typed view of one kind of op, with named accessors. [`ops!`](crate::ops) implements it.
pub trait Op<'m>: Operation<'m> {
    /// The declaration of this kind of op.
    const DEFINITION: &'static OpDefinition;

    #[doc(hidden)]
    fn wrap(op: OpRef<'m>) -> Self;
}

impl<'m> Operation<'m> for OpRef<'m> {
    #[inline]
    fn as_op(self) -> Self {
        self
    }
}

impl<'m> OpRef<'m> {
    /// Places `diagnostic` at this op, unless it has a place.
    pub fn place(self, diagnostic: Diagnostic) -> Diagnostic {
        self.module.place(diagnostic, self.data().origin)
    }

    #[inline]
    pub(crate) fn data(self) -> &'m OpData {
        &self.module.storage.ops[self.index]
    }

    #[inline]
    pub(crate) fn successor_indices(self) -> &'m [BlockIndex] {
        &self.module.storage.successors[self.data().successors.range()]
    }

    pub(super) fn is_erased(self) -> bool {
        self.module.storage.is_op_erased(self.index)
    }
}

/// The attributes of an op.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes<'a>(&'a [NamedAttribute]);

impl<'a> Attributes<'a> {
    /// The attribute called `name`.
    #[inline]
    pub fn get(self, name: &str) -> Option<&'a Attribute> {
        self.0.iter().find(|attribute| attribute.name() == name).map(NamedAttribute::value)
    }

    /// The value of the attribute called `name`, if it is there and is a `C`.
    #[inline]
    pub fn read<C: AttributeConstraint>(self, name: &str) -> Option<C::Value<'a>> {
        C::read(self.get(name)?)
    }

    /// As [`read`](Self::read), with an error for a missing or unfit attribute.
    #[inline]
    pub fn require<C: AttributeConstraint>(self, name: &str) -> Result<C::Value<'a>> {
        self.read::<C>(name).ok_or_else(|| signature::unfit_attribute(name, self.get(name).map(|_| C::DESCRIPTION)))
    }

    /// All of them. An op's are sorted by name.
    pub fn as_slice(self) -> &'a [NamedAttribute] {
        self.0
    }
}

impl<'a> From<&'a [NamedAttribute]> for Attributes<'a> {
    fn from(attributes: &'a [NamedAttribute]) -> Self {
        Self(attributes)
    }
}

impl<'a> IntoIterator for Attributes<'a> {
    type Item = &'a NamedAttribute;
    type IntoIter = std::slice::Iter<'a, NamedAttribute>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// The ops of a tree in the order in which they are printed. It needs no stack, however deep they nest.
#[derive(Clone)]
pub struct Walk<'m> {
    root: OpRef<'m>,
    next: Option<OpRef<'m>>,
    last: Option<OpRef<'m>>,
}

impl<'m> Walk<'m> {
    /// Leaves out what is inside the op that was returned last.
    pub fn skip_regions(&mut self) {
        if let Some(last) = self.last.take() {
            self.next = self.after(last);
        }
    }

    fn after(&self, mut op: OpRef<'m>) -> Option<OpRef<'m>> {
        while op != self.root {
            if let Some(next) = op.next_in_parent() {
                return Some(next);
            }
            op = op.parent_op()?;
        }
        None
    }
}

impl<'m> Iterator for Walk<'m> {
    type Item = OpRef<'m>;

    fn next(&mut self) -> Option<OpRef<'m>> {
        let op = self.next?;
        self.next = op.regions().flat_map(Region::blocks).find_map(BlockRef::first_op).or_else(|| self.after(op));
        self.last = Some(op);
        Some(op)
    }
}
