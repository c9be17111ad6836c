//! What an op comes to when enough is known about its operands.

use crate::data::{Attribute, NamedAttribute};
use crate::definition::Traits;
use crate::definition::signature::is_well_formed;
use crate::ir::{OpRef, Operation, Value, ValueId};

/// Works out an op without changing anything; see [`OpDefinition::folder`](crate::definition::OpDefinition::folder).
pub type Folder = for<'m> fn(OpRef<'m>, Constants<'m>) -> Option<Folding>;

/// What a folder has found. A value, an attribute, or an iterator of either converts into the results.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Folding {
    /// What each result is equal to. The op can go.
    Results(Vec<Folded>),
    /// The op stays, in a simpler form.
    InPlace {
        /// All its operands.
        operands: Vec<ValueId>,
        /// The attributes that change.
        attributes: Vec<NamedAttribute>,
    },
}

/// What one result is equal to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// A value that exists already, and has the result's type.
    Value(ValueId),
    /// A constant, which the op's dialect can [materialize](crate::Dialect::materialize_constant).
    Constant(Attribute),
}

/// Which values are known to be constants. By default they are the results of constant ops.
///
/// Ask it only about operands: an analysis that assumes a value looks again at that value's users when it learns better.
#[derive(Clone, Copy, Default)]
pub struct Constants<'m> {
    assumed: Option<&'m dyn Fn(ValueId) -> Option<&'m Attribute>>,
}

impl<'m> Constants<'m> {
    /// Those for which `assumed` gives an attribute, and no others.
    pub fn assuming(assumed: &'m dyn Fn(ValueId) -> Option<&'m Attribute>) -> Self {
        Self { assumed: Some(assumed) }
    }

    /// The constant that `value` is.
    #[inline]
    pub fn of(self, value: Value<'m>) -> Option<&'m Attribute> {
        self.assumed.map_or_else(|| value.constant(), |assumed| assumed(value.id()))
    }

    /// The integer that `value` is, read as signed.
    #[inline]
    pub fn integer(self, value: Value<'m>) -> Option<i64> {
        self.of(value)?.as_i64()
    }

    /// The constant that each of the first `N` operands of `op` is.
    #[inline]
    pub fn operands<const N: usize>(self, op: impl Operation<'m>) -> [Option<&'m Attribute>; N] {
        std::array::from_fn(|index| self.of(op.operands().get(index)?))
    }
}

impl<'m> OpRef<'m> {
    /// What it comes to, if its dialect can tell without running it.
    #[inline]
    pub fn fold(self) -> Option<Folding> {
        self.fold_with(Constants::default())
    }

    /// As [`fold`](Self::fold), if its operands were these constants.
    #[inline]
    pub fn fold_with(self, constants: Constants<'m>) -> Option<Folding> {
        self.definition().folder.filter(|_| is_well_formed(self) && !self.is_qualified())?(self, constants)
    }

    /// Whether the op around it [changes what it means](Traits::QUALIFIES_OPS).
    #[inline]
    pub(crate) fn is_qualified(self) -> bool {
        self.parent_op().is_some_and(|owner| owner.has(Traits::QUALIFIES_OPS))
    }
}

impl From<Attribute> for Folded {
    fn from(constant: Attribute) -> Self {
        Self::Constant(constant)
    }
}

impl From<ValueId> for Folded {
    fn from(value: ValueId) -> Self {
        Self::Value(value)
    }
}

impl From<Value<'_>> for Folded {
    fn from(value: Value<'_>) -> Self {
        Self::Value(value.id())
    }
}

impl<T: Into<Folded>> From<T> for Folding {
    fn from(result: T) -> Self {
        Self::Results(vec![result.into()])
    }
}

impl<T: Into<Folded>> FromIterator<T> for Folding {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        Self::Results(results.into_iter().map(Into::into).collect())
    }
}
