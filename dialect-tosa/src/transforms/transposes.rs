//! `--tosa-reduce-transposes`: moves a transpose up through elementwise ops, if it can end in constants, in reshapes of
//! vectors and in transposes that it undoes.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::with_room;
use mlirs_core::rewrite::{Draft, when};
use mlirs_core::{
    Diagnostic, Editor, InsertionPoint, Module, OpId, OpRef, Operation, Pass, PassDefinition, Result, Value, ValueId,
    draft,
};

use super::constants::{permuted, transposed};
use super::is_among;
use crate::simplify::{constant, permutation, shape};
use crate::{ConstOp, MulOp, ReshapeOp, TransposeOp};

pub(crate) static REDUCE_TRANSPOSES: PassDefinition =
    PassDefinition::new("tosa-reduce-transposes", "Cancel transposes across elementwise ops", |_| {
        Ok(Box::new(ReduceTransposes))
    })
    .titled("TosaReduceTransposes")
    .on("func.func");

const ELEMENTWISE: &str = "abs add arithmetic_right_shift bitwise_and bitwise_not bitwise_or bitwise_xor ceil clamp clz cos \
                           equal erf exp floor greater greater_equal intdiv log logical_and logical_left_shift logical_not \
                           logical_or logical_right_shift logical_xor maximum minimum mul pow reciprocal rsqrt select sigmoid \
                           sin sub tanh";

struct ReduceTransposes;

impl Pass for ReduceTransposes {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let mut by_axes: Vec<(Vec<usize>, Vec<OpRef<'_>>)> = Vec::new();
        for (op, axes) in
            module.op(root)?.walk().filter_map(|op| Some((op, permutation(op).filter(|axes| !axes.is_sorted())?)))
        {
            match by_axes.iter_mut().find(|(known, _)| *known == axes) {
                Some((_, ops)) => ops.push(op),
                None => by_axes.push((axes, vec![op])),
            }
        }
        let plans: Vec<_> = by_axes.into_iter().map(|(axes, ops)| (removable(&ops, &axes), axes)).collect();
        let (mut editor, mut replacements) = (module.edit(), Vec::new());
        for (ops, axes) in plans {
            let mut copier = Copier { editor: &mut editor, axes, copies: HashMap::new() };
            for op in ops {
                replacements.push((op, copier.copy(copier.editor.op(op)?.operand(0).id())?));
            }
        }
        // A replacement may be the result of a transpose that is itself replaced.
        for &(op, new) in replacements.iter().rev() {
            editor.replace_uses(editor.op(op)?.result_at(0).id(), new)?;
        }
        let ops: Vec<_> = editor.op(root)?.walk_post_order().map(OpRef::id).filter(|&op| op != root).collect();
        ops.into_iter()
            .rev()
            .try_for_each(|op| if editor.op(op).is_ok_and(OpRef::is_dead) { editor.erase(op) } else { Ok(()) })
    }
}

/// The operands that a transpose moves on to.
fn sources(op: OpRef<'_>) -> impl Iterator<Item = Value<'_>> {
    op.operands().iter().take(if op.is::<MulOp>() {
        2
    } else if is_among(op, ELEMENTWISE) {
        3
    } else {
        0
    })
}

/// Whether a transpose by `axes` can end at `op` or move through it.
fn can_reach(op: OpRef<'_>, axes: &[usize]) -> Option<()> {
    let result = op.results().first()?.ty().shape().filter(|shape| shape.len() == axes.len())?;
    when(if let Some(own) = permutation(op) {
        axes.iter().map(|&axis| own[axis]).is_sorted()
            && permuted(op.result_at(0).ty(), axes) == Some(op.operand(0).ty())
    } else if op.is::<ReshapeOp>() {
        op.operand(0).ty().rank() == Some(1)
            && result.iter().all(|&size| size > 0)
            && result.iter().filter(|&&size| size > 1).count() <= 1
    } else if let Some(values) = op.cast::<ConstOp>().map(ConstOp::values) {
        values.tensor_bytes().is_some()
            && values.ty() == Some(op.result_at(0).ty())
            && op.result_at(0).ty().element_type().bit_width().is_some()
    } else {
        is_among(op, ELEMENTWISE)
    })
}

/// Those of `transposes` that can go without leaving a second copy of any op but a constant.
fn removable<'m>(transposes: &[OpRef<'m>], axes: &[usize]) -> Vec<OpId> {
    let (mut reached, mut pending, mut stuck) = (HashSet::new(), transposes.to_vec(), Vec::new());
    let is_start = HashSet::<_>::from_iter(transposes.iter().copied());
    // An op is an end where it is reached, and a start only as one of `transposes`; these are told apart by the flag.
    let mut users: HashMap<OpRef<'m>, Vec<(OpRef<'m>, bool)>> = HashMap::new();
    let mut starts = pending.len();
    while let Some(op) = pending.pop() {
        let is_first = pending.len() < starts;
        starts = starts.min(pending.len());
        let fits = !is_first || permuted(op.operand(0).ty(), axes) == Some(op.result_at(0).ty());
        for source in if is_first { vec![op.operand(0)] } else { sources(op).collect() } {
            match source.defining_op().filter(|&maker| fits && can_reach(maker, axes).is_some()) {
                Some(maker) => {
                    users.entry(maker).or_default().push((op, is_first));
                    pending.extend(reached.insert(maker).then_some(maker));
                }
                None => stuck.push((op, is_first)),
            }
        }
    }
    let is_covered =
        |user: OpRef<'m>| is_start.contains(&user) || (reached.contains(&user) && is_among(user, ELEMENTWISE));
    let is_shared = |op: OpRef<'m>| !op.is::<ConstOp>() && !op.result_at(0).uses().all(|each| is_covered(each.user()));
    stuck.extend(reached.iter().filter(|&&op| is_shared(op)).map(|&op| (op, false)));
    // What stays keeps its users from moving, and its sources too.
    let mut stays = HashSet::new();
    while let Some((op, is_first)) = stuck.pop() {
        if stays.insert((op, is_first)) {
            stuck.extend(users.get(&op).into_iter().flatten().filter(|_| !is_first));
            let makers = if is_first { vec![op.operand(0)] } else { sources(op).collect() }
                .into_iter()
                .filter_map(Value::defining_op);
            stuck.extend(
                makers.filter(|maker| reached.contains(maker) && !maker.is::<ConstOp>()).map(|maker| (maker, false)),
            );
        }
    }
    transposes.iter().filter(|&&op| !stays.contains(&(op, true))).map(|op| op.id()).collect()
}

/// Makes the transposed twin of each value once, just after it.
struct Copier<'a, 'm> {
    editor: &'a mut Editor<'m>,
    axes: Vec<usize>,
    copies: HashMap<ValueId, ValueId>,
}

impl Copier<'_, '_> {
    fn copy(&mut self, value: ValueId) -> Result<ValueId> {
        if let Some(&copy) = self.copies.get(&value) {
            return Ok(copy);
        }
        let unfit = || Diagnostic::error("a transpose cannot move through this value");
        let op = self.editor.value(value)?.defining_op().ok_or_else(unfit)?;
        if op.is::<TransposeOp>() {
            return Ok(op.operand(0).id());
        }
        let (id, sources) = (op.id(), Vec::from_iter(sources(op).map(Value::id)));
        let sources = sources.into_iter().map(|source| with_room(|| self.copy(source))).collect::<Result<Vec<_>>>()?;
        let draft = self.twin(self.editor.op(id)?, sources).ok_or_else(unfit)?;
        let copy = self.editor.at(InsertionPoint::After(id)).locate_like(id)?.make(draft)?;
        self.copies.insert(value, copy);
        Ok(copy)
    }

    fn twin(&self, op: OpRef<'_>, sources: Vec<ValueId>) -> Option<Draft> {
        let ty = permuted(op.result_at(0).ty(), &self.axes)?;
        Some(match op.cast::<ConstOp>() {
            Some(values) => constant(transposed(values.values(), &self.axes)?)?,
            None if op.is::<ReshapeOp>() => draft!(ReshapeOp, op.operand(0), shape(ty.shape()?)?).typed(ty),
            None => sources
                .into_iter()
                .enumerate()
                .fold(Draft::copy(op), |draft, (at, source)| draft.group(at, source))
                .typed(ty),
        })
    }
}
