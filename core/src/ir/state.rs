//! The parts of an op that does not exist yet.

use std::sync::Arc;

use smallvec::SmallVec;

use super::index::{List, OpIndex};
use super::segments::SegmentSizes;
use crate::base::characters::{has_dot, quote};
use crate::base::suggestions::nearest;
use crate::base::{Diagnostic, Name, Result};
use crate::data::{Attribute, NamedAttribute, Type};
use crate::definition::signature::SEGMENT_SIZES;
use crate::definition::{OpDefinition, Traits};
use crate::ir::{Attributes, BlockId, ValueId};

/// The parts of an op that is being parsed or built. Each typed view has a `build` function that starts one, and
/// [`Editor::build`](crate::Editor::build) turns it into an op.
#[derive(Clone)]
pub struct OperationState {
    pub(crate) definition: &'static OpDefinition,
    pub(crate) operands: SmallVec<[ValueId; 6]>,
    pub(crate) result_types: SmallVec<[Type; 2]>,
    pub(crate) attributes: SmallVec<[NamedAttribute; 6]>,
    pub(crate) successors: SmallVec<[BlockId; 2]>,
    /// Only a parser puts blocks in them.
    pub(crate) regions: SmallVec<[List; 2]>,
    pub(crate) location: Option<Attribute>,
    /// The op that a parser read as wrapped in it, and whose location it shares.
    pub(crate) wrapped: Option<OpIndex>,
    pub(crate) properties: Option<Attribute>,
    /// Lent by the reader that is making it.
    pub(crate) segment_sizes: Option<Arc<SegmentSizes>>,
    stores_defaults: bool,
    /// An attribute that was set again, to another value.
    replaced: Option<Name>,
    /// The names that are known not to be misspelt.
    discardable: Vec<Name>,
}

impl OperationState {
    /// An op of this kind with no parts.
    #[inline]
    pub fn new(definition: &'static OpDefinition) -> Self {
        Self {
            definition,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            attributes: SmallVec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
            location: None,
            wrapped: None,
            properties: None,
            segment_sizes: None,
            stores_defaults: true,
            replaced: None,
            discardable: Vec::new(),
        }
    }

    /// Appends operands.
    #[must_use]
    pub fn with_operands(mut self, operands: impl IntoIterator<Item = ValueId>) -> Self {
        self.operands.extend(operands);
        self
    }

    /// Appends result types. An op that infers its results needs none.
    #[must_use]
    pub fn with_result_types(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.add_result_types(types);
        self
    }

    /// Sets an attribute that the op declares, or one whose name has a dialect's prefix.
    /// [`Editor::build`](crate::Editor::build) takes any other name for a mistake.
    #[must_use]
    pub fn with_attribute(mut self, name: impl Into<Name>, value: impl Into<Attribute>) -> Self {
        self.set_attribute(name, value);
        self
    }

    /// Sets an attribute of any name.
    #[must_use]
    pub fn with_discardable_attribute(mut self, name: impl Into<Name>, value: impl Into<Attribute>) -> Self {
        let name = name.into();
        self.discardable.push(name);
        self.with_attribute(name, value)
    }

    /// Appends successors.
    #[must_use]
    pub fn with_successors(mut self, blocks: impl IntoIterator<Item = BlockId>) -> Self {
        self.successors.extend(blocks);
        self
    }

    /// Appends `count` empty regions. [`Editor::build`](crate::Editor::build) adds the declared ones by itself.
    #[must_use]
    pub fn with_regions(mut self, count: usize) -> Self {
        (0..count).for_each(|_| self.add_region());
        self
    }

    /// Sets the location.
    #[must_use]
    pub fn with_location(mut self, location: Attribute) -> Self {
        self.location = Some(location);
        self
    }

    /// The kind of op.
    #[inline]
    pub fn definition(&self) -> &'static OpDefinition {
        self.definition
    }

    /// The operands so far.
    pub fn operands(&self) -> &[ValueId] {
        &self.operands
    }

    /// The result types so far.
    pub fn result_types(&self) -> &[Type] {
        &self.result_types
    }

    /// The attributes so far.
    #[inline]
    pub fn attributes(&self) -> Attributes<'_> {
        Attributes::from(&self.attributes[..])
    }

    /// Appends a result type.
    #[inline]
    pub fn add_result_type(&mut self, ty: Type) {
        self.result_types.push(ty);
    }

    /// Appends result types.
    #[inline]
    pub fn add_result_types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.result_types.extend(types);
    }

    /// Appends an empty region.
    pub fn add_region(&mut self) {
        self.regions.push(List::default());
    }

    /// Makes the last region the first, for a custom form that writes its first region last.
    pub fn move_last_region_to_front(&mut self) {
        if let Some(last) = self.regions.pop() {
            self.regions.insert(0, last);
        }
    }

    /// Sets an attribute. This interns `name`; [`set`](Self::set) is quicker for a declared attribute.
    pub fn set_attribute(&mut self, name: impl Into<Name>, value: impl Into<Attribute>) {
        self.put(NamedAttribute::new(name, value.into()));
    }

    /// Sets an attribute that the op declares, whose name is interned already.
    #[inline]
    pub fn set(&mut self, name: &str, value: impl Into<Attribute>) {
        self.put(NamedAttribute::new(self.definition.intern(name), value.into()));
    }

    /// Takes an attribute out.
    pub fn remove_attribute(&mut self, name: &str) -> Option<Attribute> {
        let position = self.attributes.iter().position(|attribute| attribute.name() == name)?;
        Some(self.attributes.remove(position).value().clone())
    }

    /// Keeps the op from storing the defaults of the attributes that it lacks. Its accessors still return them.
    pub fn omit_defaults(&mut self) {
        self.stores_defaults = false;
    }

    /// Records how many operands each declared group has, if the op is of a kind that stores this.
    pub fn set_operand_segments(&mut self, sizes: &[usize]) {
        if self.definition.has_operand_segments() {
            let sizes: SmallVec<[i32; 8]> = sizes.iter().map(|&size| i32::try_from(size).unwrap_or(-1)).collect();
            let shared = self.segment_sizes.as_ref().and_then(|known| known.shared(&sizes));
            self.set(SEGMENT_SIZES, shared.unwrap_or_else(|| Attribute::i32_array(&sizes)));
        }
    }

    #[inline]
    pub(crate) fn put(&mut self, attribute: NamedAttribute) {
        match self.attributes.iter_mut().find(|old| old.name() == attribute.name()) {
            Some(old) if *old == attribute => {}
            Some(old) => (self.replaced, *old) = (Some(attribute.name()), attribute),
            None => self.attributes.push(attribute),
        }
    }

    /// Fails if the input gave an attribute two values, of which one would be lost.
    #[inline]
    pub(crate) fn check_nothing_replaced(&self) -> Result<()> {
        match self.replaced {
            Some(name) => Err(Diagnostic::error(format_args!("attribute '{name}' is given two different values"))),
            None => Ok(()),
        }
    }

    pub(crate) fn check_attribute_names(&self) -> Result<()> {
        let mut names =
            self.attributes.iter().map(NamedAttribute::name).filter(|name| !self.discardable.contains(name));
        names.try_for_each(|name| self.definition.check_attribute_name(name))
    }

    /// Whether a parser has put blocks in its regions.
    pub(crate) fn holds_blocks(&self) -> bool {
        self.regions.iter().any(|blocks| blocks.first.is_some())
    }

    /// Adds those of `defaults` that are not set.
    #[inline]
    pub(crate) fn add_missing(&mut self, defaults: &[NamedAttribute]) {
        for default in defaults {
            if self.stores_defaults && self.attributes.iter().all(|attribute| attribute.name() != default.name()) {
                self.attributes.push(default.clone());
            }
        }
    }

    #[doc(hidden)]
    pub fn from_groups(definition: &'static OpDefinition, groups: &[&[ValueId]]) -> Self {
        let mut state = Self::new(definition).with_operands(groups.iter().copied().flatten().copied());
        state.set_operand_segments(&groups.iter().map(|group| group.len()).collect::<Vec<_>>());
        state
    }
}

impl OpDefinition {
    /// Refuses a name that a builder probably misspelt, since the op would keep it and ignore it.
    pub(crate) fn check_attribute_name(&self, name: Name) -> Result<()> {
        let is_of_symbol = self.has(Traits::SYMBOL) && (name == "sym_name" || name == "sym_visibility");
        if self.is_inherent(name) || !self.is_registered() || is_of_symbol || has_dot(name.as_bytes()) {
            return Ok(());
        }
        let error = Diagnostic::error(format_args!("'{}' op has no attribute {}", self.name(), quote(name.as_bytes())));
        Err(match self.attribute_like(name) {
            Some(meant) => error.suggesting(Some(meant)),
            None => error.with_note("give a new attribute a prefix, as in 'my.name', or set it as discardable"),
        })
    }

    /// The declared attribute that `name` is a slip for.
    pub(crate) fn attribute_like(&self, name: Name) -> Option<Name> {
        nearest(name.as_bytes(), self.attribute_names().iter().copied())
    }
}
