//! Carrying out what folders find.

use crate::base::Result;
use crate::data::{Attribute, NamedAttribute};
use crate::definition::{Folded, Folding, Traits};
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{OpId, OpRef, Operation, OperationState, Value, ValueId};

/// What folding did with an op, which is still there.
pub(super) enum Fold {
    Nothing,
    InPlace,
    /// These values can take the place of its results.
    Values(Vec<ValueId>),
}

impl Editor<'_> {
    /// Folds `op`: replaces it, making the constants that this needs just before it, or simplifies it in place. Says
    /// whether it did either.
    pub fn fold(&mut self, op: OpId) -> Result<bool> {
        let point = self.insertion_point();
        let fold = self.try_fold(op, |_| true)?;
        self.at(point);
        match fold {
            Fold::Nothing => Ok(false),
            Fold::InPlace => Ok(true),
            Fold::Values(values) => self.replace_op(op, &values).map(|()| true),
        }
    }

    /// As [`build_value`](Self::build_value), but gives what the op folds to, if anything.
    pub fn build_folded(&mut self, state: OperationState) -> Result<ValueId> {
        self.transaction(|editor| {
            let value = editor.build_value(state)?;
            let (Some(op), point) = (editor.value(value)?.defining_op().map(OpRef::id), editor.insertion_point())
            else {
                return Ok(value);
            };
            let fold = editor.try_fold(op, |_| true)?;
            editor.at(point);
            match fold {
                Fold::Values(values) => editor.erase(op).map(|()| values[0]),
                Fold::Nothing | Fold::InPlace => Ok(value),
            }
        })
    }

    /// Builds an op at the insertion point, and replaces `op` by its results. If `state` has no result types, it gets
    /// those of `op`.
    pub fn replace_with(&mut self, op: OpId, mut state: OperationState) -> Result<OpId> {
        if state.result_types().is_empty() {
            state.add_result_types(self.op(op)?.results().types());
        }
        self.transaction(|editor| {
            let new = editor.build(state)?;
            editor.replace_op(op, &editor.op(new)?.results().ids()).map(|()| new)
        })
    }

    /// Makes the constants that `op` folds to, if its dialect can and `allows` each. It moves the insertion point.
    pub(super) fn try_fold(&mut self, op: OpId, allows: impl Fn(OpRef<'_>) -> bool) -> Result<Fold> {
        let view = self.op(op)?;
        match view.fold().or_else(|| constants_last(view)) {
            Some(Folding::Results(results)) if can_replace(view, &results) => {
                let values = self.attempt(|editor| editor.values_of(op, results, allows), Option::is_some)?;
                Ok(values.map_or(Fold::Nothing, Fold::Values))
            }
            Some(Folding::InPlace { operands, attributes }) if differs(view, &operands, &attributes) => {
                let change = |editor: &mut Self| {
                    editor.set_operands(op, &operands)?;
                    attributes
                        .iter()
                        .try_for_each(|each| editor.set_attribute(op, each.name(), each.value().clone()))?;
                    // Looking past a cast may lose what the cast promised.
                    Ok(editor.op(op)?.verify().is_ok())
                };
                Ok(if self.attempt(change, |&is_valid| is_valid)? { Fold::InPlace } else { Fold::Nothing })
            }
            _ => Ok(Fold::Nothing),
        }
    }

    fn values_of(
        &mut self,
        op: OpId,
        results: Vec<Folded>,
        allows: impl Fn(OpRef<'_>) -> bool,
    ) -> Result<Option<Vec<ValueId>>> {
        self.at(InsertionPoint::Before(op)).locate_like(op)?;
        let mut values = Vec::with_capacity(results.len());
        for (position, folded) in results.into_iter().enumerate() {
            values.push(match folded {
                Folded::Value(value) => value,
                Folded::Constant(constant) => {
                    let state = constant_for(self.op(op)?, position, &constant);
                    let Some(value) = state.and_then(|state| self.build_value(state).ok()) else { return Ok(None) };
                    let made = self.value(value)?;
                    if made.ty() != self.op(op)?.result_at(position).ty() || !made.defining_op().is_some_and(&allows) {
                        return Ok(None);
                    }
                    value
                }
            });
        }
        Ok(Some(values))
    }
}

fn constant_for(op: OpRef<'_>, position: usize, constant: &Attribute) -> Option<OperationState> {
    let dialect = op.module().context().dialect(op.definition().dialect_name())?;
    dialect.materialize_constant(constant, op.result_at(position).ty())
}

/// Where dominance is not checked, an op may fold to its own result.
fn can_replace(op: OpRef<'_>, results: &[Folded]) -> bool {
    let fits = |(folded, result): (&Folded, Value<'_>)| match *folded {
        Folded::Value(id) => {
            op.module().value(id).is_ok_and(|new| new.ty() == result.ty() && new.defining_op() != Some(op))
        }
        Folded::Constant(_) => true,
    };
    results.len() == op.results().len() && results.iter().zip(op.results()).all(fits)
}

fn differs(op: OpRef<'_>, operands: &[ValueId], attributes: &[NamedAttribute]) -> bool {
    op.operands().iter().map(Value::id).ne(operands.iter().copied())
        || attributes.iter().any(|each| !op.attributes().as_slice().contains(each))
}

/// Other rules then need look for a constant on one side only.
fn constants_last(op: OpRef<'_>) -> Option<Folding> {
    let is_constant = |value: &Value<'_>| value.constant().is_some();
    if !op.has(Traits::COMMUTATIVE) || op.operands().iter().is_sorted_by_key(|value| is_constant(&value)) {
        return None;
    }
    let mut operands: Vec<Value<'_>> = op.operands().iter().collect();
    operands.sort_by_key(is_constant);
    Some(Folding::InPlace { operands: operands.into_iter().map(Value::id).collect(), attributes: Vec::new() })
}
