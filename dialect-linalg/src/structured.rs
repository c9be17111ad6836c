//! What all structured ops have in common.

use mlirs_core::affine::{AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::constraints::DenseI64ArrayAttr;
use mlirs_core::interfaces::{EffectKind, MemoryEffects, Speculation};
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Region, RegionRef, Type, Value};

use crate::IteratorType::{self, Parallel, Reduction};
use crate::attributes::{IteratorsAttr, declares, maps_in};
use crate::body::Payload;
use crate::formula::Formula;

/// Any op that is a nest of loops around a body: `linalg.generic`, the named ops, `map`, `reduce`, `transpose` and
/// `broadcast`.
///
/// At each point of the loops, the body gets one element of each input and each output, at the place that the operand's
/// indexing map gives. An input that is no ranked tensor or memref is passed whole. What the body yields replaces the
/// elements of the outputs: in place for memrefs, and in the op's results for tensors.
#[derive(Clone, Copy)]
pub struct StructuredOp<'m> {
    op: OpRef<'m>,
    pub(crate) structure: &'static Structure,
}

/// The interface that makes an op structured. Its first operand group holds its inputs, and the second its outputs.
pub(crate) struct Structure(pub(crate) Loops, pub(crate) Payload);

/// Where the loops and the indexing maps come from. An op that declares `indexing_maps` has those maps.
#[derive(Clone, Copy)]
pub(crate) enum Loops {
    /// Its `iterator_types`.
    Stated,
    Named(Formula),
    /// One for each dimension of the output. An operand without dimensions is the same in all.
    Pointwise,
    /// Those that the output's map leaves out are reductions.
    Contraction,
    Reduce,
    Transpose,
    Broadcast,
}

impl Structure {
    pub(crate) const fn named(formula: &'static str, payload: Payload) -> Self {
        Self(Loops::Named(Formula(formula)), payload)
    }
}

pub(crate) static EFFECTS: MemoryEffects = MemoryEffects::Computed(list_effects);
pub(crate) static ON_TENSORS: Speculation = Speculation(|op| !op.operands().types().any(Type::is_memref));

impl<'m> StructuredOp<'m> {
    /// `op`, if it is structured. The methods describe it only if it is valid, but never panic.
    pub fn of(op: OpRef<'m>) -> Option<Self> {
        Some(Self { op, structure: op.definition().interface().filter(|_| op.regions().len() == 1)? })
    }

    /// The operands that it only reads.
    pub fn inputs(self) -> ValueRange<'m> {
        self.op.operand_group(0)
    }

    /// The operands that it updates. Each that is a tensor has a result.
    pub fn outputs(self) -> ValueRange<'m> {
        self.op.operand_group(1)
    }

    /// One block, with an argument for each operand, which ends in `linalg.yield`.
    pub fn body(self) -> RegionRef<'m> {
        self.op.region_at(0)
    }

    /// The kind of each loop, outermost first.
    pub fn iterator_types(self) -> Vec<IteratorType> {
        let kinds = |count: usize, reduces: &dyn Fn(usize) -> bool| {
            (0..count).map(|position| if reduces(position) { Reduction } else { Parallel }).collect()
        };
        match self.structure.0 {
            Loops::Stated => {
                let stated = self.attributes().read::<IteratorsAttr>("iterator_types").unwrap_or_default();
                stated.iter().filter_map(|each| each.downcast().copied()).collect()
            }
            Loops::Named(formula) => formula.iterator_types(),
            Loops::Pointwise | Loops::Transpose | Loops::Broadcast => vec![Parallel; first_rank(self.outputs())],
            Loops::Reduce => kinds(first_rank(self.inputs()), &self.lists_dimension()),
            Loops::Contraction => {
                let Some(output) = self.indexing_maps().pop() else { return Vec::new() };
                let counts = count_uses(std::slice::from_ref(&output));
                kinds(output.num_dims(), &|position| counts[position] == 0)
            }
        }
    }

    /// For each operand, the map from the loops to its subscripts.
    pub fn indexing_maps(self) -> Vec<AffineMap> {
        let (definition, name) = (self.definition(), "indexing_maps");
        if declares(definition, name) {
            return self.attribute(name).and_then(maps_in).unwrap_or_default();
        }
        let rank = first_rank(if matches!(self.structure.0, Loops::Reduce) { self.inputs() } else { self.outputs() });
        let all = AffineMap::identity(rank as u32);
        let picking = |loops: &mut dyn Iterator<Item = usize>| {
            AffineMap::new(rank as u32, 0, loops.map(|position| AffineExpr::dim(position as u32)).collect())
        };
        let unlisted = || {
            let is_listed = self.lists_dimension();
            picking(&mut (0..rank).filter(|&position| !is_listed(position)))
        };
        match self.structure.0 {
            Loops::Named(formula) => formula.maps(definition, self.attributes()),
            Loops::Reduce => [vec![all; self.inputs().len()], vec![unlisted(); self.outputs().len()]].concat(),
            Loops::Broadcast => vec![unlisted(), all],
            Loops::Transpose => {
                let permutation = self.numbers("permutation");
                let mut loops: Vec<usize> = (0..permutation.len().min(rank)).collect();
                loops.sort_by_key(|&position| permutation[position]);
                vec![picking(&mut loops.into_iter()), all]
            }
            Loops::Stated | Loops::Contraction | Loops::Pointwise => {
                let map = |ty| if indexed_shape(ty).is_empty() { picking(&mut (0..0)) } else { all.clone() };
                self.operands().types().map(map).collect()
            }
        }
    }

    /// For each loop, the first operand that has it alone as a subscript, and which dimension of the operand that is.
    /// The loop runs from 0 to the size of that dimension. `None` if the op is not valid.
    pub fn loop_bounds(self) -> Option<Vec<(Value<'m>, usize)>> {
        let bounds = bounds_of_loops(&self.indexing_maps())?;
        bounds.into_iter().map(|(operand, dimension)| Some((self.operands().get(operand)?, dimension))).collect()
    }

    fn numbers(self, name: &str) -> &'m [i64] {
        self.attributes().read::<DenseI64ArrayAttr>(name).unwrap_or_default()
    }

    fn lists_dimension(self) -> impl Fn(usize) -> bool {
        let mut listed = self.numbers("dimensions").to_vec();
        listed.sort_unstable();
        move |position| listed.binary_search(&(position as i64)).is_ok()
    }
}

impl<'m> Operation<'m> for StructuredOp<'m> {
    fn as_op(self) -> OpRef<'m> {
        self.op
    }
}

impl std::fmt::Debug for StructuredOp<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(&self.op, f)
    }
}

/// The sizes that an indexing map ranges over. A vector is one element.
pub(crate) fn indexed_shape(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| !ty.is_vector()).unwrap_or_default()
}

/// What the body gets of an operand of this type.
pub(crate) fn element_of(ty: Type) -> Type {
    if ty.is_vector() || ty.rank().is_none() { ty } else { ty.element_type() }
}

pub(crate) fn as_loop(subscript: &AffineExpr) -> Option<usize> {
    if let AffineExprKind::Dim(position) = subscript.kind() { Some(position as usize) } else { None }
}

/// For each loop of the first map, how often it is alone a subscript.
pub(crate) fn count_uses(maps: &[AffineMap]) -> Vec<usize> {
    let mut counts = vec![0; maps.first().map_or(0, AffineMap::num_dims)];
    for position in maps.iter().flat_map(AffineMap::results).filter_map(as_loop) {
        counts.get_mut(position).into_iter().for_each(|count| *count += 1);
    }
    counts
}

/// As [`StructuredOp::loop_bounds`], with the positions of the operands.
pub(crate) fn bounds_of_loops(maps: &[AffineMap]) -> Option<Vec<(usize, usize)>> {
    let mut bounds = vec![None; maps.iter().map(AffineMap::num_dims).max().unwrap_or(0)];
    for (operand, map) in maps.iter().enumerate() {
        for (dimension, subscript) in map.results().iter().enumerate() {
            if let Some(bound) = as_loop(subscript).and_then(|position| bounds.get_mut(position)) {
                bound.get_or_insert((operand, dimension));
            }
        }
    }
    bounds.into_iter().collect()
}

fn first_rank(values: ValueRange<'_>) -> usize {
    values.first().map_or(0, |value| indexed_shape(value.ty()).len())
}

/// Also for an op with inputs and outputs that has no body.
fn list_effects<'m>(op: OpRef<'m>, report: &mut dyn FnMut(EffectKind, Option<Value<'m>>)) {
    let inputs = op.operand_group(0).len();
    let element = |position| op.regions().get(0)?.arguments().get(position);
    for (position, operand) in op.operands().iter().enumerate().filter(|(_, operand)| operand.ty().is_memref()) {
        if position < inputs || element(position).is_none_or(Value::is_used) {
            report(EffectKind::Read, Some(operand));
        }
        if position >= inputs {
            report(EffectKind::Write, Some(operand));
        }
    }
}
