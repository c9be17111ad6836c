//! What the patterns of a conversion work with, and the replacements that wait for its end.

use std::any::Any;

use hashbrown::{HashMap, HashSet};

use super::casts::Casts;
use super::types::signature;
use super::{Converted, TypeConverter};
use crate::base::Result;
use crate::data::Attribute;
use crate::edit::{Editor, InsertionPoint};
use crate::ensure;
use crate::interfaces::function::FUNCTION_TYPE;
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, Region, ValueId};

/// What a pattern of a [`Conversion`](super::Conversion) works with. It derefs to the editor, which starts just before the op.
pub struct Converter<'c, 'm> {
    pub(super) editor: &'c mut Editor<'m>,
    pub(super) types: &'c TypeConverter,
    pub(super) progress: &'c mut Progress,
}

#[derive(Default)]
pub(super) struct Progress {
    /// The ops that are to go, each with the values for its results.
    replaced: Vec<(OpId, Vec<ValueId>)>,
    /// The ops that are still inside those, and so need no converting.
    abandoned: HashSet<OpId>,
    /// The replacements that have another type than their result.
    retyped: HashMap<ValueId, ValueId>,
    casts: Casts,
    caches: Vec<Box<dyn Any>>,
}

impl<'m> Converter<'_, 'm> {
    /// The types that change.
    pub fn types(&self) -> &TypeConverter {
        self.types
    }

    /// What stands for `value` among converted ops: the value of its converted type, through a cast if need be.
    pub fn converted(&mut self, value: ValueId) -> Result<ValueId> {
        let ty = self.types.convert(self.editor.value(value)?.ty());
        self.progress.casts.to(self.editor, self.progress.retyped.get(&value).copied().unwrap_or(value), ty)
    }

    /// The [`converted`](Self::converted) operands of `op`.
    pub fn converted_operands(&mut self, op: OpId) -> Result<Vec<ValueId>> {
        self.editor.op(op)?.operands().ids().into_iter().map(|operand| self.converted(operand)).collect()
    }

    /// Converts the types of the arguments of `block`. Their users see no change until they are converted too.
    pub fn retype_arguments(&mut self, block: BlockId) -> Result<()> {
        self.retype_values(&self.editor.block(block)?.arguments().ids(), InsertionPoint::Start(block))
    }

    /// The pattern for an op that works on the new types as it did on the old, as a function, a call, a branch or a loop
    /// does. It converts the operands, the results, the arguments of its blocks and its signature.
    pub fn retype(&mut self, op: OpId) -> Result<Converted> {
        let operands = self.converted_operands(op)?;
        if !operands.is_empty() {
            self.editor.set_operands(op, &operands)?;
        }
        let view = self.editor.op(op)?;
        let (results, signature) = (view.results().ids(), signature(view));
        let blocks: Vec<BlockId> = view.regions().flat_map(Region::blocks).map(BlockRef::id).collect();
        self.retype_values(&results, InsertionPoint::After(op))?;
        blocks.into_iter().try_for_each(|block| self.retype_arguments(block))?;
        if let Some(signature) = signature {
            self.editor.set_attribute(op, FUNCTION_TYPE, Attribute::from(self.types.convert(signature)))?;
        }
        Ok(Converted::InPlace)
    }

    /// The editor, and a `T` that all patterns of this run share. It starts as the default.
    pub fn with_cache<T: Any + Default>(&mut self) -> (&mut Editor<'m>, &mut T) {
        let caches = &mut self.progress.caches;
        if !caches.iter().any(|cache| cache.is::<T>()) {
            caches.push(Box::new(T::default()));
        }
        (self.editor, caches.iter_mut().find_map(|cache| cache.downcast_mut()).expect("it was just added"))
    }

    fn retype_values(&mut self, values: &[ValueId], place_for_casts: InsertionPoint) -> Result<()> {
        let point = self.editor.insertion_point();
        self.editor.at(place_for_casts);
        for &value in values {
            let ty = self.types.convert(self.editor.value(value)?.ty());
            self.progress.casts.retype(self.editor, value, ty)?;
        }
        self.editor.at(point);
        Ok(())
    }
}

impl<'m> std::ops::Deref for Converter<'_, 'm> {
    type Target = Editor<'m>;

    fn deref(&self) -> &Editor<'m> {
        self.editor
    }
}

impl std::ops::DerefMut for Converter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.editor
    }
}

impl Progress {
    /// Whether `op` is none of the conversion's business.
    pub(super) fn ignores(&self, op: OpId) -> bool {
        self.casts.contains(op) || self.abandoned.contains(&op)
    }

    /// Notes that `values` are to replace `op`.
    pub(super) fn record(&mut self, op: OpRef<'_>, values: Vec<ValueId>) -> Result<()> {
        let (results, given) = (op.results().len(), values.len());
        ensure!(op, results == given, "has {results} results, but {given} values replace them");
        for (old, &new) in op.results().iter().zip(&values) {
            if op.module().value(new)?.ty() != old.ty() {
                self.retyped.insert(old.id(), new);
            }
        }
        if !op.regions().is_empty() {
            self.abandoned.extend(op.walk().map(OpRef::id));
        }
        self.replaced.push((op.id(), values));
        Ok(())
    }

    /// A replacement may itself be the result of a replaced op.
    pub(super) fn finish(mut self, editor: &mut Editor<'_>, types: &TypeConverter) -> Result<()> {
        let (mut successors, mut unused) = (HashMap::new(), Vec::with_capacity(self.replaced.len()));
        for (op, values) in self.replaced {
            let mut is_unused = editor.op(op).is_ok();
            for (position, mut new) in values.into_iter().enumerate() {
                let Ok(result) = editor.op(op).map(|op| op.result_at(position)) else { continue };
                let (old, ty) = (result.id(), result.ty());
                while let Some(&later) = successors.get(&new) {
                    new = later;
                }
                // Where dominance is not checked, ops may fold to one another in a ring.
                if new == old {
                    is_unused = false;
                } else {
                    let new = self.casts.to(editor.at(InsertionPoint::After(op)).locate_like(op)?, new, ty)?;
                    editor.replace_uses(old, new)?;
                    successors.insert(old, new);
                }
            }
            unused.extend(is_unused.then_some(op));
        }
        editor.erase_together(&unused, &[], &[])?;
        self.casts.settle(editor, types)
    }
}
