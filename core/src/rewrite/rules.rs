//! Rules, which look at an op and say what is to become of it.

use super::draft::Draft;
use crate::base::Result;
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{Op, OpId, OpRef, Operation, Value, ValueId};

/// Says how to rewrite an op, or gives `None` if it does not apply.
///
/// It does not apply either if its rewrite fails, as when a new op would not be valid. All of that is then undone.
pub type Rule = fn(OpRef<'_>) -> Option<Rewrite>;

/// The [interface](crate::interfaces) that lists the rules which bring an op to its simplest form, in the order in
/// which to try them. `--canonicalize` and [`Greedy::canonical`](super::Greedy::canonical) apply them.
pub struct Canonical(pub &'static [Rule]);

type Edit = dyn FnOnce(&mut Editor<'_>, OpId) -> Result<()>;

/// What a [`Rule`] does with its op. Each way to make one gives `Some`, so that a rule can end with it.
pub struct Rewrite(Box<Edit>);

/// `when(condition)?` ends a rule or a folder that does not apply.
#[inline]
pub fn when(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Rewrite {
    /// Replaces the op by `draft`, which must have its types.
    pub fn to(draft: impl Into<Draft>) -> Option<Self> {
        let draft = draft.into();
        Self::by(move |editor, op| {
            let values = editor.make_all(draft.or_types(editor.op(op)?.results().types()))?;
            editor.replace_alike(op, &values)
        })
    }

    /// Replaces each result by one of `drafts`.
    pub fn to_each(drafts: impl IntoIterator<Item: Into<Draft>>) -> Option<Self> {
        let drafts: Vec<Draft> = drafts.into_iter().map(Into::into).collect();
        Self::by(move |editor, op| {
            let values = drafts.into_iter().map(|draft| editor.make(draft)).collect::<Result<Vec<_>>>()?;
            editor.replace_alike(op, &values)
        })
    }

    /// Changes one operand of the op.
    pub fn operand(index: usize, draft: impl Into<Draft>) -> Option<Self> {
        let draft = draft.into();
        Self::by(move |editor, op| {
            let value = editor.make(draft)?;
            editor.set_operand(op, index, value)?;
            editor.op(op)?.verify().map(drop)
        })
    }

    /// Erases the op.
    pub fn erase() -> Option<Self> {
        Self::by(|editor, op| editor.erase(op))
    }

    /// Runs `edit`, with the editor just before the op and located like it.
    pub fn by(edit: impl FnOnce(&mut Editor<'_>, OpId) -> Result<()> + 'static) -> Option<Self> {
        Some(Self(Box::new(edit)))
    }
}

impl Editor<'_> {
    /// Applies `rule` to `op`, and says whether that changed anything.
    #[inline]
    pub fn apply(&mut self, rule: Rule, op: OpId) -> Result<bool> {
        let Some(Rewrite(edit)) = rule(self.op(op)?) else { return Ok(false) };
        let revision = self.at(InsertionPoint::Before(op)).locate_like(op)?.revision();
        let outcome = self.transaction(|editor| edit(editor, op));
        Ok(outcome.is_ok() && self.revision() != revision)
    }

    /// As [`replace_op`](Self::replace_op), but it fails unless the values have the types of the results.
    pub fn replace_alike(&mut self, op: OpId, values: &[ValueId]) -> Result<()> {
        let view = self.op(op)?;
        for (result, &value) in view.results().iter().zip(values) {
            let (old, new) = (result.ty(), self.value(value)?.ty());
            crate::ensure!(view, old == new, "gives a '{old}', and cannot be replaced by a '{new}'");
        }
        self.replace_op(op, values)
    }
}

impl<'m> Value<'m> {
    /// The op that defines it, if that is a `T`.
    #[inline]
    pub fn defined_by<T: Op<'m>>(self) -> Option<T> {
        self.defining_op()?.cast()
    }

    /// Whether exactly one operand is this value.
    pub fn has_one_use(self) -> bool {
        self.uses().take(2).count() == 1
    }
}
