//! Ops that are described before they are built, so that a rule can match without editing.

use smallvec::SmallVec;

use crate::base::{Diagnostic, Name, Result};
use crate::data::{Attribute, Type};
use crate::definition::OpDefinition;
use crate::edit::Editor;
use crate::ir::{OpId, Operation, OperationState, Region, RegionId, Value, ValueId, ValueRange};

/// Starts a [`Draft`] of an op, with one argument for each of its operand groups: a value, a draft, or a list of either.
#[macro_export]
macro_rules! draft {
    ($op:ty $(, $group:expr)* $(,)?) => {
        $crate::rewrite::Draft::new(<$op as $crate::Op>::DEFINITION)$(.then($group))*
    };
}

/// An op that is yet to be built, whose operands may be drafts too; or a value that exists.
#[derive(Clone)]
#[must_use]
pub struct Draft(Kind);

#[derive(Clone)]
enum Kind {
    Value(ValueId),
    Op(Box<NewOp>),
}

#[derive(Clone)]
struct NewOp {
    definition: &'static OpDefinition,
    groups: Vec<Vec<Draft>>,
    attributes: Vec<(Name, Option<Attribute>)>,
    types: Vec<Type>,
    /// Those whose blocks it takes over.
    regions: Vec<RegionId>,
}

/// What can be one operand group of a [`Draft`].
pub trait Operands {
    /// The operands in order.
    fn into_drafts(self) -> Vec<Draft>;
}

impl Draft {
    /// An op without operands; [`draft!`](crate::draft) adds them.
    pub fn new(definition: &'static OpDefinition) -> Self {
        let (groups, attributes, types, regions) = Default::default();
        Self(Kind::Op(Box::new(NewOp { definition, groups, attributes, types, regions })))
    }

    /// An op with the operands and the attributes of `op`, but not its result types or regions.
    pub fn copy<'m>(op: impl Operation<'m>) -> Self {
        let groups = (0..op.definition().operands().len()).map(|index| op.operand_group(index));
        groups.fold(Self::new(op.definition()), Self::then).with_attributes_of(op)
    }

    /// The constant `value`, as the dialect of `like` makes one.
    pub fn constant<'m>(like: impl Operation<'m>, value: &Attribute, ty: Type) -> Option<Self> {
        let dialect = like.module().context().dialect(like.definition().dialect_name())?;
        dialect.materialize_constant(value, ty).map(Self::from)
    }

    /// Adds an operand group.
    pub fn then(self, operands: impl Operands) -> Self {
        self.change(|op| op.groups.push(operands.into_drafts()))
    }

    /// Replaces the operand group of this index.
    pub fn group(self, index: usize, operands: impl Operands) -> Self {
        self.change(|op| {
            op.groups.resize(op.groups.len().max(index + 1), Vec::new());
            op.groups[index] = operands.into_drafts();
        })
    }

    /// Sets an attribute.
    pub fn with(self, name: impl Into<Name>, value: impl Into<Attribute>) -> Self {
        self.with_optional(name, Some(value.into()))
    }

    /// Sets an attribute, or removes it.
    pub fn with_optional(self, name: impl Into<Name>, value: Option<Attribute>) -> Self {
        self.change(|op| op.attributes.push((name.into(), value)))
    }

    /// Sets each attribute that `op` has.
    pub fn with_attributes_of<'m>(self, op: impl Operation<'m>) -> Self {
        op.attributes().into_iter().fold(self, |draft, each| draft.with(each.name(), each.value().clone()))
    }

    /// Moves the blocks of the regions of `op` into it.
    pub fn with_regions_of<'m>(self, op: impl Operation<'m>) -> Self {
        self.with_regions(op.regions().map(|region| region.id()))
    }

    /// Gives it these regions, whose blocks are moved.
    pub fn with_regions(self, regions: impl IntoIterator<Item = RegionId>) -> Self {
        self.change(|op| op.regions.extend(regions))
    }

    /// Sets the type of its result. Without one, it is inferred, or is that of the op that it replaces.
    pub fn typed(self, ty: Type) -> Self {
        self.with_types([ty])
    }

    /// Sets the types of its results.
    pub fn with_types(self, types: impl IntoIterator<Item = Type>) -> Self {
        self.change(|op| op.types = types.into_iter().collect())
    }

    pub(super) fn or_types(self, types: impl IntoIterator<Item = Type>) -> Self {
        self.change(|op| op.types.extend(op.types.is_empty().then_some(types).into_iter().flatten()))
    }

    fn change(mut self, change: impl FnOnce(&mut NewOp)) -> Self {
        if let Kind::Op(op) = &mut self.0 {
            change(op);
        }
        self
    }
}

impl Editor<'_> {
    /// Builds the ops of `draft` at the insertion point, operands first, and returns its values.
    pub fn make_all(&mut self, draft: impl Into<Draft>) -> Result<Vec<ValueId>> {
        match draft.into().0 {
            Kind::Value(value) => Ok(vec![value]),
            Kind::Op(op) => {
                let op = self.make_new(*op)?;
                Ok(self.op(op)?.results().ids())
            }
        }
    }

    /// As [`make_all`](Self::make_all), for a draft of one value.
    pub fn make(&mut self, draft: impl Into<Draft>) -> Result<ValueId> {
        match self.make_all(draft)?[..] {
            [value] => Ok(value),
            ref values => Err(Diagnostic::error(format_args!("a draft has {} values, not one", values.len()))),
        }
    }

    /// As [`make_all`](Self::make_all), for a draft of an op, which it returns.
    pub fn make_op(&mut self, draft: Draft) -> Result<OpId> {
        match draft.0 {
            Kind::Value(_) => Err(Diagnostic::error("a draft is a value, not an op")),
            Kind::Op(op) => self.make_new(*op),
        }
    }

    fn make_new(&mut self, new: NewOp) -> Result<OpId> {
        let NewOp { definition, groups, attributes, types, regions } = new;
        let mut sizes: SmallVec<[usize; 8]> = groups.iter().map(Vec::len).collect();
        sizes.resize(definition.operands().len(), 0);
        let operands = groups.into_iter().flatten().map(|operand| self.make(operand)).collect::<Result<Vec<_>>>()?;
        let mut state = OperationState::new(definition).with_operands(operands).with_result_types(types);
        let mut discardable = Vec::new();
        for (name, value) in attributes {
            state.remove_attribute(name.as_str().unwrap_or_default());
            discardable.retain(|&(other, _)| other != name);
            match value {
                Some(value) if definition.is_inherent(name) => state.set_attribute(name, value),
                Some(value) => discardable.push((name, value)),
                None => {}
            }
        }
        let mut state =
            discardable.into_iter().fold(state, |it, (name, value)| it.with_discardable_attribute(name, value));
        state.set_operand_segments(&sizes);
        if regions.is_empty() {
            return self.build(state);
        }
        let op = self.insert(state.with_regions(regions.len()))?;
        for (index, source) in regions.into_iter().enumerate() {
            if !self.region(source)?.is_empty() {
                self.inline_region(source, self.op(op)?.region_at(index).id(), None)?;
            }
        }
        Ok(op)
    }
}

impl From<ValueId> for Draft {
    fn from(value: ValueId) -> Self {
        Self(Kind::Value(value))
    }
}

impl From<Value<'_>> for Draft {
    fn from(value: Value<'_>) -> Self {
        value.id().into()
    }
}

/// For an op without operands, such as a constant.
impl From<OperationState> for Draft {
    fn from(state: OperationState) -> Self {
        let draft = Self::new(state.definition()).with_types(state.result_types().iter().copied());
        state.attributes().into_iter().fold(draft, |draft, each| draft.with(each.name(), each.value().clone()))
    }
}

impl<T: Into<Draft>> Operands for T {
    fn into_drafts(self) -> Vec<Draft> {
        vec![self.into()]
    }
}

impl<T: Into<Draft>> Operands for Vec<T> {
    fn into_drafts(self) -> Vec<Draft> {
        self.into_iter().map(Into::into).collect()
    }
}

impl<T: Into<Draft>> Operands for Option<T> {
    fn into_drafts(self) -> Vec<Draft> {
        self.into_iter().map(Into::into).collect()
    }
}

impl Operands for ValueRange<'_> {
    fn into_drafts(self) -> Vec<Draft> {
        self.iter().map(Into::into).collect()
    }
}
