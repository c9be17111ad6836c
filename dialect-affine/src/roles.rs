//! Which values may be the dimensions and the symbols of a map.

use hashbrown::HashMap;
use mlirs_core::ir::{ValueRange, Values};
use mlirs_core::{
    DYNAMIC, OpId, OpRef, Operation, Region, RegionId, RegionRef, Result, Traits, Value, Verifier, ensure,
};
use mlirs_dialect_std::{memref, tensor};

use crate::ops::memory::casts_before;
use crate::{AffineApplyOp, AffineDelinearizeIndexOp, AffineForOp, AffineLinearizeIndexOp, AffineParallelOp};

/// Whether `value` may be a dimension: it is a symbol, the induction variable of an affine loop, or the result of
/// `affine.apply`, `affine.linearize_index` or `affine.delinearize_index` on dimensions.
pub fn is_valid_dim(value: Value<'_>) -> bool {
    Roles::default().where_defined(value) >= Role::Dimension
}

/// Whether `value` may be a symbol: it is an `index` that is defined at the top level of a function, a constant, a
/// size of a memref that is known there, or the result of a pure op on symbols.
pub fn is_valid_symbol(value: Value<'_>) -> bool {
    Roles::default().where_defined(value) == Role::Symbol
}

/// What a value may be. Each role allows those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Neither,
    Dimension,
    Symbol,
}

/// Remembers what it has worked out, so that each op is looked at once however many use its results.
#[derive(Default)]
pub(crate) struct Roles {
    of_results: HashMap<(OpId, Option<RegionId>), Role>,
    distant_scopes: HashMap<RegionId, Option<RegionId>>,
}

/// The nearest region whose op is an [affine scope](Traits::AFFINE_SCOPE).
type Scope<'m> = Option<RegionRef<'m>>;

/// The first `dims` of `operands` may be dimensions, and the others symbols.
#[inline]
pub(crate) fn verify_inputs<'m>(
    op: impl Operation<'m>,
    operands: ValueRange<'m>,
    dims: usize,
    verifier: &mut Verifier<'m>,
) -> Result<()> {
    for operand in operands.slice(..dims) {
        ensure!(op, may_be_dimension(op, operand, verifier), "operand cannot be used as a dimension id");
    }
    for operand in operands.slice(dims..) {
        ensure!(op, role_in(op, operand, verifier) == Role::Symbol, "operand cannot be used as a symbol");
    }
    Ok(())
}

#[inline]
pub(crate) fn may_be_dimension<'m>(user: impl Operation<'m>, value: Value<'m>, verifier: &mut Verifier<'m>) -> bool {
    is_induction_variable(value) || role_in(user, value, verifier) >= Role::Dimension
}

pub(crate) fn role_in<'m>(user: impl Operation<'m>, value: Value<'m>, verifier: &mut Verifier<'m>) -> Role {
    let roles = verifier.cache::<Roles>();
    let scope = roles.scope_of(user.parent_region());
    roles.of(value, scope)
}

impl Roles {
    pub(crate) fn where_defined(&mut self, value: Value<'_>) -> Role {
        if is_induction_variable(value) {
            return Role::Dimension;
        }
        let scope = self.scope_of(value.parent_region());
        self.of(value, scope)
    }

    fn of<'m>(&mut self, value: Value<'m>, scope: Scope<'m>) -> Role {
        let mut current = match self.look_up(value, scope) {
            Ok(role) => return role,
            Err(op) => Derivation::new(op),
        };
        let key = |op: OpRef<'m>| (op.id(), scope.map(RegionRef::id));
        let mut waiting = Vec::new();
        loop {
            match current
                .inputs
                .next()
                .filter(|_| current.role != Role::Neither)
                .map(|input| self.look_up(input, scope))
            {
                Some(Ok(role)) => current.meet(role),
                Some(Err(op)) => {
                    // In a graph region an op may depend on itself.
                    self.of_results.insert(key(current.op), Role::Neither);
                    waiting.push(std::mem::replace(&mut current, Derivation::new(op)));
                }
                None => {
                    let role = current.role;
                    self.of_results.insert(key(current.op), role);
                    let Some(user) = waiting.pop() else { return role };
                    current = user;
                    current.meet(role);
                }
            }
        }
    }

    /// The role of `value`, or else the op to work it out from.
    fn look_up<'m>(&self, value: Value<'m>, scope: Scope<'m>) -> Result<Role, OpRef<'m>> {
        match value.defining_op() {
            _ if !value.ty().is_index() => Ok(Role::Neither),
            _ if is_fixed_throughout(value, scope) => Ok(Role::Symbol),
            None if is_induction_variable(value) => Ok(Role::Dimension),
            None => Ok(Role::Neither),
            Some(op) if op.definition().is_constant() => Ok(Role::Symbol),
            Some(op) => self.of_results.get(&(op.id(), scope.map(RegionRef::id))).copied().ok_or(op),
        }
    }

    fn scope_of<'m>(&mut self, region: Option<RegionRef<'m>>) -> Scope<'m> {
        /// Climbing this many levels is quicker than remembering.
        const NEAR: usize = 12;
        let is_scope = |region: &RegionRef<'m>| region.parent_op().has(Traits::AFFINE_SCOPE);
        let mut around = std::iter::successors(region, |region| region.parent_op().parent_region());
        around.by_ref().take(NEAR).find(is_scope).or_else(|| {
            let is_new = |region: &RegionRef<'m>| !is_scope(region) && !self.distant_scopes.contains_key(&region.id());
            let passed: Vec<_> = around.clone().take_while(is_new).collect();
            let end = around.nth(passed.len());
            let scope = end.and_then(|end| self.distant_scopes.get(&end.id()).copied().unwrap_or(Some(end.id())));
            self.distant_scopes.extend(passed.iter().map(|region| (region.id(), scope)));
            end?.parent_op().module().region(scope?).ok()
        })
    }
}

/// The role of an op's results, as far as its inputs have been looked at.
struct Derivation<'m> {
    op: OpRef<'m>,
    inputs: Values<'m>,
    role: Role,
    passes_dimensions: bool,
}

impl<'m> Derivation<'m> {
    fn new(op: OpRef<'m>) -> Self {
        let operands = op.operands();
        let inputs = if op.is::<memref::DimOp>() || op.is::<tensor::DimOp>() {
            inputs_of_size(operands)
        } else {
            (op.has(Traits::PURE) || (operands.types().all(|ty| ty.is_index()) && op.is_pure())).then_some(operands)
        };
        Self {
            op,
            inputs: inputs.unwrap_or(operands).iter(),
            role: if inputs.is_some() { Role::Symbol } else { Role::Neither },
            passes_dimensions: op.is::<AffineApplyOp>()
                || op.is::<AffineLinearizeIndexOp>()
                || op.is::<AffineDelinearizeIndexOp>(),
        }
    }

    fn meet(&mut self, input: Role) {
        self.role = self.role.min(if input == Role::Symbol || self.passes_dimensions { input } else { Role::Neither });
    }
}

/// The values that must be symbols for a `dim` op with these operands to be one; `None` if it never is.
fn inputs_of_size(operands: ValueRange<'_>) -> Option<ValueRange<'_>> {
    let (shaped, none) = (operands.first()?, operands.slice(..0));
    if shaped.parent_region()?.parent_op().has(Traits::AFFINE_SCOPE) {
        return Some(none);
    }
    let axis = usize::try_from(operands.get(1)?.constant()?.as_i64()?).ok()?;
    let made = casts_before(shaped);
    let maker = made.defining_op()?;
    let sizes = (maker.cast().map(memref::AllocOp::dynamic_sizes))
        .or_else(|| maker.cast().map(memref::ViewOp::sizes))
        .or_else(|| maker.cast().map(memref::SubViewOp::sizes))?;
    let shape = made.ty().shape()?;
    if *shape.get(axis)? != DYNAMIC {
        return Some(none);
    }
    let position = shape[..axis].iter().filter(|&&size| size == DYNAMIC).count();
    Some(sizes.slice(position..=position)).filter(|size| !size.is_empty())
}

/// Whether `value` is defined at the top level of `scope`, or around it.
fn is_fixed_throughout<'m>(value: Value<'m>, scope: Scope<'m>) -> bool {
    let home = value.parent_region();
    let outer = |region: &RegionRef<'m>| {
        Some(region.parent_op()).filter(|op| !op.has(Traits::ISOLATED_FROM_ABOVE))?.parent_region()
    };
    std::iter::successors(scope, outer).any(|region| Some(region) == home)
}

#[inline]
fn is_induction_variable(value: Value<'_>) -> bool {
    let is_loop = |op: OpRef<'_>| (op.is::<AffineForOp>() && value.position() == 0) || op.is::<AffineParallelOp>();
    value.is_argument()
        && value.ty().is_index()
        && value.parent_block().and_then(|block| block.parent_op()).is_some_and(is_loop)
}
