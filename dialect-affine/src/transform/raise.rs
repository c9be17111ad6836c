//! Turning the loads and stores of `memref` into affine ones.

use mlirs_core::affine::AffineExpr;
use mlirs_core::base::with_room;
use mlirs_core::{Attribute, Editor, InsertionPoint, OpId, Operation, Value, ValueId};
use mlirs_dialect_std::arith::{AddIOp, MulIOp};
use mlirs_dialect_std::memref::{LoadOp, StoreOp};

use super::refusal::{Attempt, Refusal};
use crate::roles::{Role, Roles};
use crate::value_map::Inputs;
use crate::{AffineLoadOp, AffineStoreOp};

/// The sums and products that the subscripts of one access may take in.
const MOST_OPS: usize = 256;

/// Replaces a `memref.load` or a `memref.store` by an affine one, which it returns. Each subscript must be made of
/// dimensions and symbols by `arith.addi`, and by `arith.muli` with a symbol.
pub fn raise_access(editor: &mut Editor<'_>, id: OpId) -> Attempt<OpId> {
    raise_knowing(editor, id, &mut Roles::default())
}

pub(crate) fn raise_knowing(editor: &mut Editor<'_>, id: OpId, roles: &mut Roles) -> Attempt<OpId> {
    let op = editor.op(id)?;
    let indices = op.cast().map(LoadOp::indices).or_else(|| op.cast().map(StoreOp::indices));
    let indices = indices.ok_or(Refusal::Unsuited("it is no 'memref.load' or 'memref.store'"))?;
    let mut subscripts = Subscripts { roles, inputs: Inputs::default(), ops_left: MOST_OPS };
    let results = indices.iter().map(|index| subscripts.expr(index)).collect::<Option<_>>();
    let applied = subscripts.inputs.applied(results.ok_or(Refusal::Unsuited("a subscript is not affine"))?);
    let mut state = match op.is::<LoadOp>() {
        true => AffineLoadOp::build(op.operand(0).id(), &applied.operands),
        false => AffineStoreOp::build(op.operand(0).id(), op.operand(1).id(), &applied.operands),
    };
    let is_default =
        |name: Option<&str>, value: &Attribute| name == Some("nontemporal") && *value == Attribute::bool(false);
    for each in op.attributes().into_iter().filter(|each| !is_default(each.name().as_str(), each.value())) {
        state = state.with_discardable_attribute(each.name(), each.value().clone());
    }
    let state = state.with_attribute("map", applied.map).with_result_types(op.results().types());
    editor.transaction(|editor| {
        let new = editor.locate_like(id)?.at(InsertionPoint::Before(id)).insert(state)?;
        editor.replace_op(id, &editor.op(new)?.results().ids())?;
        Ok(new)
    })
}

struct Subscripts<'a> {
    roles: &'a mut Roles,
    inputs: Inputs<ValueId>,
    ops_left: usize,
}

impl Subscripts<'_> {
    fn expr(&mut self, value: Value<'_>) -> Option<AffineExpr> {
        self.computed(value).or_else(|| match self.roles.where_defined(value) {
            Role::Neither => None,
            role => Some(self.inputs.leaf(value.id(), role == Role::Symbol)),
        })
    }

    fn computed(&mut self, value: Value<'_>) -> Option<AffineExpr> {
        let op = value.defining_op().filter(|op| op.is::<AddIOp>() || op.is::<MulIOp>())?;
        self.ops_left = self.ops_left.checked_sub(1)?;
        let (left, right) = with_room(|| Some((self.expr(op.operand(0))?, self.expr(op.operand(1))?)))?;
        if op.is::<AddIOp>() {
            return Some(left + right);
        }
        (left.is_symbolic_or_constant() || right.is_symbolic_or_constant()).then(|| left * right)
    }
}
