//! The casts that keep the IR well typed while it is half converted.

use hashbrown::{HashMap, HashSet};

use super::TypeConverter;
use crate::base::Result;
use crate::data::Type;
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{Module, OpId, OpRef, Operation, OperationState, ValueId};

const CAST: &str = "builtin.unrealized_conversion_cast";

/// Those that one conversion has made. Some may have been undone.
#[derive(Default)]
pub(super) struct Casts {
    in_order: Vec<OpId>,
    all: HashSet<OpId>,
    by_source: HashMap<(ValueId, Type), ValueId>,
}

impl Casts {
    /// `value` as a `ty`: itself, what it is a cast of, or a cast just after its definition, which its users share.
    pub(super) fn to(&mut self, editor: &mut Editor<'_>, value: ValueId, ty: Type) -> Result<ValueId> {
        if let Some(existing) = self.find(editor, value, ty)? {
            return Ok(existing);
        }
        if let Some(&made) = self.by_source.get(&(value, ty)).filter(|&&made| editor.value(made).is_ok()) {
            return Ok(made);
        }
        let (view, point) = (editor.value(value)?, editor.insertion_point());
        let after = view.defining_op().map(|op| InsertionPoint::After(op.id()));
        let home = after.or(view.parent_block().map(|block| InsertionPoint::Start(block.id())));
        let (_, made) = self.insert(editor.at(home.unwrap_or(point)), value, ty)?;
        editor.at(point);
        self.by_source.insert((value, ty), made);
        Ok(made)
    }

    /// Gives `value` the type `ty`. Its users get a cast to the old type, which is made at the insertion point.
    pub(super) fn retype(&mut self, editor: &mut Editor<'_>, value: ValueId, ty: Type) -> Result<()> {
        let old = editor.value(value)?.ty();
        if old == ty {
            return Ok(());
        }
        editor.set_type(value, ty)?;
        let (cast, result) = self.insert(editor, value, old)?;
        editor.replace_uses_where(value, result, |each| each.user().id() != cast)
    }

    pub(super) fn contains(&self, op: OpId) -> bool {
        self.all.contains(&op)
    }

    /// Erases the casts that undo one another or are not used, and lets `types` make real ones of the rest.
    pub(super) fn settle(&self, editor: &mut Editor<'_>, types: &TypeConverter) -> Result<()> {
        for &cast in &self.in_order {
            let Ok((input, ty)) = editor.op(cast).map(parts) else { continue };
            if let Some(existing) = self.find(editor, input, ty)? {
                editor.replace_op(cast, &[existing])?;
            }
        }
        for &cast in self.in_order.iter().rev() {
            let mut next = Some(cast);
            while let Some(unused) = next.and_then(|cast| editor.op(cast).ok()).filter(|cast| cast.is_dead()) {
                next = unused.operand(0).defining_op().map(OpRef::id).filter(|&before| self.contains(before));
                editor.erase(unused.id())?;
            }
        }
        let Some(make) = &types.make_cast else { return Ok(()) };
        for &cast in &self.in_order {
            let Ok((input, ty)) = editor.op(cast).map(parts) else { continue };
            editor.at(InsertionPoint::Before(cast)).locate_like(cast)?;
            if let Some(made) = editor.attempt(|editor| make(editor, input, ty), Option::is_some)? {
                editor.replace_op(cast, &[made])?;
            }
        }
        Ok(())
    }

    fn find(&self, module: &Module, value: ValueId, ty: Type) -> Result<Option<ValueId>> {
        let value = module.value(value)?;
        let source = value.defining_op().filter(|op| self.contains(op.id())).map(|cast| cast.operand(0));
        Ok(std::iter::once(value).chain(source).find(|each| each.ty() == ty).map(|each| each.id()))
    }

    fn insert(&mut self, editor: &mut Editor<'_>, value: ValueId, ty: Type) -> Result<(OpId, ValueId)> {
        let state = OperationState::new(editor.context().op_or_unregistered(CAST));
        let cast = editor.insert(state.with_operands([value]).with_result_types([ty]))?;
        self.in_order.push(cast);
        self.all.insert(cast);
        Ok((cast, editor.op(cast)?.result_at(0).id()))
    }
}

fn parts(cast: OpRef<'_>) -> (ValueId, Type) {
    (cast.operand(0).id(), cast.result_at(0).ty())
}
