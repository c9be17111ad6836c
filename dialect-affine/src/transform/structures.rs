//! Simplifying maps and sets, and the ops that hold them.

use hashbrown::{HashMap, HashSet};
use mlirs_core::affine::{AffineConstraint, AffineExpr, IntegerSet};
use mlirs_core::edit::Change;
use mlirs_core::rewrite::Canonical;
use mlirs_core::{Attribute, Editor, Module, OpId, OpRef, Operation, Result, Value};

use crate::analysis::model::Model;
use crate::analysis::system::gcd;
use crate::{AffineApplyOp, AffineForOp, AffineIfOp};

/// How often an op is looked at again because it, or what uses it, has changed.
const MOST_ROUNDS: usize = 64;

/// Simplifies each map and set that is an attribute of an op in `root`. Then it folds and canonicalizes the
/// `affine.for`, `affine.if` and `affine.apply` ops, and erases those that are dead. Other ops stay as they are.
pub fn simplify_structures(editor: &mut Editor<'_>, root: OpId) -> Result<()> {
    let mut changes = Vec::new();
    for op in editor.op(root)?.walk() {
        for each in op.attributes() {
            let simpler = simplified(each.value()).filter(|new| new != each.value());
            changes.extend(simpler.map(|new| (op.id(), each.name(), new)));
        }
    }
    changes.into_iter().try_for_each(|(op, name, new)| editor.set_discardable_attribute(op, name, new))?;

    let is_structure = |op: &OpRef<'_>| op.is::<AffineForOp>() || op.is::<AffineIfOp>() || op.is::<AffineApplyOp>();
    let mut pending: Vec<_> = editor.op(root)?.walk().skip(1).filter(is_structure).map(OpRef::id).collect();
    for _ in 0..MOST_ROUNDS {
        let mut next = Vec::new();
        for op in pending {
            let note = |module: &Module, change| match change {
                Change::Inserted(op) | Change::Moved(op) | Change::Modified(op) => next.push(op),
                Change::Released(value) => {
                    let maker = module.value(value).ok().and_then(Value::defining_op);
                    next.extend(maker.filter(is_structure).map(OpRef::id));
                }
                _ => {}
            };
            editor.listen(note, |editor| match editor.op(op) {
                Ok(view) if view.is_dead() => editor.erase(op),
                Ok(view) if is_structure(&view) => simplify_op(editor, op),
                _ => Ok(()),
            })?;
        }
        let mut seen = HashSet::new();
        next.retain(|&op| seen.insert(op));
        pending = next;
    }
    Ok(())
}

fn simplify_op(editor: &mut Editor<'_>, id: OpId) -> Result<()> {
    let rules = editor.op(id)?.interface::<Canonical>().map_or(&[][..], |rules| rules.0);
    let mut has_changed = editor.fold(id)?;
    for &rule in rules {
        has_changed = has_changed || editor.apply(rule, id)?;
    }
    Ok(())
}

fn simplified(attribute: &Attribute) -> Option<Attribute> {
    let map = attribute.as_affine_map().map(|map| map.simplified().into());
    map.or_else(|| Some(simplified_set(attribute.as_integer_set()?)?.into()))
}

/// Equalities come first. Of the inequalities that differ only in their constant, the strictest stays.
fn simplified_set(set: &IntegerSet) -> Option<IntegerSet> {
    let with = |constraints| IntegerSet::new(set.num_dims() as u32, set.num_symbols() as u32, constraints);
    let nothing = || with(vec![AffineConstraint::equal_zero(1.into())]);
    if is_empty(set) {
        return Some(nothing());
    }
    let (mut equalities, mut inequalities, mut positions) = (Vec::new(), Vec::new(), HashMap::new());
    for each in set.constraints() {
        let (terms, constant) = each.expr().linear_terms()?;
        let common = terms.iter().map(|(_, weight)| weight.unsigned_abs().into()).fold(0, gcd);
        let common = i64::try_from(common).ok()?;
        if common == 0 {
            if constant < 0 || (constant > 0 && each.is_equality()) {
                return Some(nothing());
            }
            continue;
        }
        if each.is_equality() && constant % common != 0 {
            return None;
        }
        let sum = terms.iter().fold(AffineExpr::constant(0), |sum, (term, weight)| sum + term * (weight / common));
        let constant = constant.div_euclid(common);
        if each.is_equality() {
            equalities.push(AffineConstraint::equal_zero(sum + constant));
        } else if positions.get(&sum).is_none_or(|&(_, strictest)| constant < strictest) {
            positions.insert(sum.clone(), (inequalities.len(), constant));
            inequalities.push((sum, constant));
        }
    }
    let strictest = inequalities.iter().enumerate().filter(|(position, (sum, _))| positions[sum].0 == *position);
    equalities.extend(strictest.map(|(_, (sum, constant))| AffineConstraint::at_least_zero(sum + *constant)));
    if equalities.is_empty() {
        equalities.push(AffineConstraint::equal_zero(0.into()));
    }
    Some(with(equalities))
}

fn is_empty(set: &IntegerSet) -> bool {
    let mut model = Model::new(None);
    let inputs: Vec<_> = (0..set.num_inputs()).map(|_| model.system.variable()).collect();
    let constraints = model.constraints(set, &inputs);
    model.system.require_all(constraints);
    model.system.is_empty() == Some(true)
}
