//! Gives values their new types, and casts them for the ops that need another.

use hashbrown::HashMap;
use mlirs_core::interfaces::function::FUNCTION_TYPE;
use mlirs_core::{BlockRef, InsertionPoint, Module, OpId, OpRef, Operation, Region, Result, Type, ValueId};
use mlirs_dialect_std::func::{CallOp, ReturnOp};
use mlirs_dialect_std::tensor::{CastOp, DimOp, ExtractOp, RankOp};

use super::analysis::Analysis;
use super::calls::callee;
use crate::DIALECT;
use crate::inference::Precision;

/// The changes to make, in the order of the text.
#[derive(Default)]
pub(super) struct Rewrite {
    types: Vec<(ValueId, Type)>,
    functions: Vec<(OpId, Type)>,
    casts: Vec<Cast>,
}

/// An operand that needs its value in another type.
struct Cast {
    value: ValueId,
    ty: Type,
    user: OpId,
    operand: usize,
    /// The index of the value among its op's results.
    position: usize,
}

impl Rewrite {
    pub(super) fn plan(analysis: &Analysis, root: OpRef<'_>) -> Self {
        let mut rewrite = Self::default();
        if analysis.types.is_empty() {
            return rewrite;
        }
        for op in root.walk() {
            let arguments = op.regions().flat_map(Region::blocks).flat_map(BlockRef::arguments);
            let defined = op.results().iter().chain(arguments).map(|value| value.id());
            rewrite.types.extend(defined.filter_map(|value| Some((value, *analysis.types.get(&value)?))));
            if !takes_any_shape(op, analysis.precision) {
                rewrite.plan_casts(analysis, op);
            }
            if let Some((inputs, results)) = analysis.functions.signature(op) {
                rewrite.functions.push((op.id(), Type::function(inputs, results)));
            }
        }
        // Each cast goes right after its op, so that of the last result comes first, as in MLIR.
        rewrite.casts.sort_by_key(|cast| cast.position);
        rewrite
    }

    pub(super) fn apply(self, module: &mut Module) -> Result<()> {
        if self.types.is_empty() {
            return Ok(());
        }
        let mut editor = module.edit();
        self.types.into_iter().try_for_each(|(value, ty)| editor.set_type(value, ty))?;
        self.functions.into_iter().try_for_each(|(function, ty)| editor.set_attribute(function, FUNCTION_TYPE, ty))?;
        let mut made = HashMap::new();
        for Cast { value, ty, user, operand, .. } in self.casts {
            if !made.contains_key(&(value, ty)) {
                let (definer, block) = editor.value(value).map(|value| (value.defining_op(), value.parent_block()))?;
                let (point, owner) = match (definer, block) {
                    (Some(op), _) => (InsertionPoint::After(op.id()), op.id()),
                    (None, Some(block)) => {
                        (InsertionPoint::Start(block.id()), block.parent_op().map_or(user, OpRef::id))
                    }
                    (None, None) => (InsertionPoint::Before(user), user),
                };
                let cast = editor.at(point).locate_like(owner)?.insert(CastOp::build(value).with_result_types([ty]))?;
                made.insert((value, ty), editor.op(cast)?.result_at(0).id());
            }
            editor.set_operand(user, operand, made[&(value, ty)])?;
        }
        Ok(())
    }

    fn plan_casts(&mut self, analysis: &Analysis, op: OpRef<'_>) {
        let signature = |function: Option<OpRef<'_>>| analysis.functions.signature(function?);
        let wanted = match op.cast::<CallOp>() {
            Some(call) => signature(callee(call).map(Operation::as_op)).map(|(inputs, _)| inputs),
            None if op.is::<ReturnOp>() => signature(op.parent_op()).map(|(_, results)| results),
            None => None,
        };
        for (operand, value) in op.operands().iter().enumerate() {
            let ty = wanted.and_then(|wanted| wanted.get(operand).copied()).unwrap_or(value.ty());
            if ty != analysis.type_of(value) {
                self.casts.push(Cast { value: value.id(), ty, user: op.id(), operand, position: value.position() });
            }
        }
    }
}

/// Whether `op` stays valid when more is known of its operands' shapes.
fn takes_any_shape(op: OpRef<'_>, precision: Precision) -> bool {
    op.name().strip_prefix(DIALECT.name()).is_some_and(|rest| rest.starts_with('.'))
        || op.is::<DimOp>()
        || op.is::<ExtractOp>()
        || op.is::<RankOp>()
        || (op.is::<CastOp>() && precision == Precision::Exact)
}
