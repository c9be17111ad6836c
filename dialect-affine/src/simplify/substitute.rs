//! Putting what an operand was computed from in its place.

use hashbrown::{HashMap, HashSet};
use mlirs_core::affine::{AffineBinaryOp, AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::base::with_room;
use mlirs_core::{Module, Operation, Value, ValueId};

use crate::{AffineApplyOp, AffineDelinearizeIndexOp, AffineValueMap};

/// Substituting can take exponential time and space. Past these limits, a map keeps the operands that it has.
const MOST_SUBSTITUTIONS: usize = 256;
const MOST_GROWTH: u64 = 4096;
/// Each op of a chain would otherwise take in a map that is almost too large, and then give up.
const LARGEST_TAKEN_IN: u32 = 128;

/// The positions of the two kinds of input in [`Draft::inputs`].
const DIMS: usize = 0;
const SYMBOLS: usize = 1;

/// Takes in the `affine.apply` and `affine.delinearize_index` ops behind the operands, which stay, unused. `prepare`
/// is called on the map of each `affine.apply`. `None` if there is nothing to take in, or that is too much work.
pub(super) fn substituted(
    module: &Module,
    applied: &AffineValueMap,
    mut prepare: impl FnMut(AffineValueMap) -> AffineValueMap,
) -> Option<AffineValueMap> {
    let is_computed =
        |value: Value<'_>| value.defined_by::<AffineApplyOp>().is_some() || split_ending_in(value).is_some();
    if !applied.operands.iter().any(|&operand| module.value(operand).is_ok_and(is_computed)) {
        return None;
    }
    let (dims, symbols) = applied.dims_and_symbols();
    let mut draft = Draft { inputs: [dims.to_vec(), symbols.to_vec()], results: applied.map.results().to_vec() };
    let (largest, mut count, mut next) = (draft.size() + MOST_GROWTH, 0, [0, 0]);
    let is_small = |apply: &AffineApplyOp<'_>| apply.map().results().iter().all(|it| it.size() <= LARGEST_TAKEN_IN);
    while let Some(kind) = [DIMS, SYMBOLS].into_iter().find(|&kind| next[kind] < draft.inputs[kind].len()) {
        let position = next[kind];
        next[kind] += 1;
        let operand = module.value(draft.inputs[kind][position]).ok()?;
        if let Some(apply) = operand.defined_by::<AffineApplyOp>().filter(is_small) {
            draft.expand(&leaf(kind, position), &prepare(AffineValueMap::of(apply.map(), apply.map_operands())))?;
        } else if let Some(split) = split_ending_in(operand) {
            draft.rejoin(split);
        } else {
            continue;
        }
        count += 1;
        if count > MOST_SUBSTITUTIONS || draft.size() > largest {
            return None;
        }
    }
    let Draft { inputs, results } = draft;
    // What was used as a symbol may have been made of dimensions.
    results.iter().all(is_affine).then_some(())?;
    let map = AffineMap::new(inputs[DIMS].len() as u32, inputs[SYMBOLS].len() as u32, results);
    Some(AffineValueMap::new(map, inputs.concat()))
}

fn is_affine(expr: &AffineExpr) -> bool {
    let mut is_affine = true;
    expr.walk(&mut |part| match part.kind() {
        AffineExprKind::Binary(AffineBinaryOp::Add, ..) => {}
        AffineExprKind::Binary(AffineBinaryOp::Mul, left, _) if left.is_symbolic_or_constant() => {}
        AffineExprKind::Binary(_, _, right) => is_affine &= right.is_symbolic_or_constant(),
        _ => {}
    });
    is_affine
}

/// A map that can take more inputs.
struct Draft {
    inputs: [Vec<ValueId>; 2],
    results: Vec<AffineExpr>,
}

impl Draft {
    fn size(&self) -> u64 {
        self.results.iter().map(|result| u64::from(result.size())).sum()
    }

    fn add_input(&mut self, kind: usize, value: ValueId) -> AffineExpr {
        self.inputs[kind].push(value);
        leaf(kind, self.inputs[kind].len() - 1)
    }

    /// Puts the result of `inner` in the place of the input `old`.
    fn expand(&mut self, old: &AffineExpr, inner: &AffineValueMap) -> Option<()> {
        let (dims, symbols) = inner.dims_and_symbols();
        let [dims, symbols] = [(DIMS, dims), (SYMBOLS, symbols)]
            .map(|(kind, values)| values.iter().map(|&value| self.add_input(kind, value)).collect::<Vec<_>>());
        let new = inner.map.results().first()?.replace(&dims, &symbols);
        for result in &mut self.results {
            *result = result.replace_with(&mut |part| (part == old).then(|| new.clone()));
        }
        Some(())
    }

    /// Puts the operand of `split` where a sum has each of its results times that result's stride.
    fn rejoin(&mut self, split: AffineDelinearizeIndexOp<'_>) -> Option<()> {
        let places: HashMap<ValueId, (usize, usize)> = [DIMS, SYMBOLS]
            .into_iter()
            .flat_map(|kind| {
                self.inputs[kind].iter().enumerate().map(move |(position, &value)| (value, (kind, position)))
            })
            .collect();
        let mut sizes = split.static_basis().iter().rev();
        let (mut terms, mut stride, mut kind_of_whole) = (HashSet::new(), Some(1i64), DIMS);
        for digit in split.multi_index().iter().rev() {
            let &(kind, position) = places.get(&digit.id())?;
            kind_of_whole = kind_of_whole.max(kind);
            terms.insert(leaf(kind, position) * stride?);
            stride = stride?.checked_mul(sizes.next().copied().unwrap_or(1));
        }
        let whole = leaf(kind_of_whole, self.inputs[kind_of_whole].len());
        let results: Vec<_> = self.results.iter().map(|result| with_terms_joined(result, &terms, &whole)).collect();
        if results != self.results {
            self.results = results;
            self.add_input(kind_of_whole, split.linear_index().id());
        }
        Some(())
    }
}

fn leaf(kind: usize, position: usize) -> AffineExpr {
    if kind == DIMS { AffineExpr::dim(position as u32) } else { AffineExpr::symbol(position as u32) }
}

/// The `affine.delinearize_index` whose last result is `value`, if its basis is static.
fn split_ending_in(value: Value<'_>) -> Option<AffineDelinearizeIndexOp<'_>> {
    let split =
        value.defining_op().filter(|op| op.results().last() == Some(value))?.cast::<AffineDelinearizeIndexOp>()?;
    split.dynamic_basis().is_empty().then_some(split)
}

/// In each sum that has all of `terms`, puts `whole` for them.
fn with_terms_joined(expr: &AffineExpr, terms: &HashSet<AffineExpr>, whole: &AffineExpr) -> AffineExpr {
    expr.replace_with(&mut |sum| {
        let (mut rest, last) = sum.as_binary(AffineBinaryOp::Add)?;
        let mut addends = vec![last];
        while let Some((left, right)) = rest.as_binary(AffineBinaryOp::Add) {
            addends.push(right);
            rest = left;
        }
        addends.push(rest);

        let mut found = HashSet::new();
        let mut others = addends.clone();
        others.retain(|&addend| !(terms.contains(addend) && found.insert(addend)));
        let (first, kept) = if found.len() == terms.len() { (whole.clone(), others) } else { (0.into(), addends) };
        Some(
            kept.into_iter()
                .rfold(first, |total, addend| total + with_room(|| with_terms_joined(addend, terms, whole))),
        )
    })
}
