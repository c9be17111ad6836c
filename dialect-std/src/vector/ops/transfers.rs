//! Moving a vector to or from a memref or tensor, with its dimensions permuted and its edges guarded.

use mlirs_core::affine::{AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::constraints::{ANY, AffineMapAttr, INDEX, RANKED_TENSOR};
use mlirs_core::interfaces::{EffectKind, MemoryEffects, Speculation};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, OpRef, Operation, Result, Type, TypeConstraint, Value, attribute_constraints, ensure, ops,
};

use super::{Dimension, MASK, vector_of};
use crate::shared::shaped::{ANY_VECTOR, shape_of, verify_updated_type};
use crate::vector::simplify;
use crate::vector::syntax::{TRANSFER_READ, TRANSFER_WRITE};

pub(crate) const RANKED_STORAGE: TypeConstraint =
    TypeConstraint::new("memref or ranked tensor", |ty| ty.rank().is_some() && !ty.is_vector());
const SHAPED: TypeConstraint = TypeConstraint::new("shaped of any type values", Type::is_shaped);

attribute_constraints! {
    /// An array of `true` and `false`.
    pub BoolArrayAttr: "1-bit boolean array attribute" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|flags| flags.iter().all(|flag| flag.as_bool().is_some()))
    }
}

const READS_MEMREF: MemoryEffects = MemoryEffects::Computed(|op, report| {
    if op.operand(0).ty().is_memref() {
        report(EffectKind::Read, Some(op.operand(0)));
    }
});
const WRITES_MEMREF: MemoryEffects = MemoryEffects::Computed(|op, report| {
    if op.operand(1).ty().is_memref() {
        report(EffectKind::Write, Some(op.operand(1)));
    }
});
const ON_TENSORS: Speculation = Speculation(|op| !op.operands().types().any(Type::is_memref));

ops! {
    pub(crate) static OPS;

    {
        /// Reads a vector that starts at `indices`. `permutation_map` says along which dimension of `base` each of its
        /// own runs. Elements that are masked off or outside `base` become `padding`.
        TransferReadOp "vector.transfer_read" .interfaces(&[&simplify::READ]).folder(|op, _| simplify::read(op));
    } {
        operands { base: SHAPED, indices[*]: INDEX, padding: ANY, mask[?]: MASK }
        results { result: ANY_VECTOR }
        attributes { permutation_map: AffineMapAttr, in_bounds: BoolArrayAttr }
        .interfaces(&[&READS_MEMREF, &ON_TENSORS])
        .syntax(TRANSFER_READ)
        .checks(&[verify_read])
    }

    {
        /// Writes a vector as `vector.transfer_read` would read it, but for the elements that are masked off or outside
        /// `base`. For a tensor, the result is the changed copy.
        TransferWriteOp "vector.transfer_write" .interfaces(&[&simplify::WRITE]).folder(|op, _| simplify::write(op));
    } {
        operands { value: ANY_VECTOR, base: SHAPED, indices[*]: INDEX, mask[?]: MASK }
        results { result[?]: RANKED_TENSOR }
        attributes { permutation_map: AffineMapAttr, in_bounds: BoolArrayAttr }
        .interfaces(&[&WRITES_MEMREF, &ON_TENSORS])
        .syntax(TRANSFER_WRITE)
        .infer_types(|input| Ok(Some(input.operands.ty(1)?).filter(|base| base.is_tensor()).into_iter().collect()))
        .checks(&[verify_write])
    }
}

/// The map that keeps the last `count` of `rank` dimensions, which a transfer has unless it says otherwise.
pub(crate) fn minor_identity(rank: usize, count: usize) -> Option<AffineMap> {
    let kept = rank.checked_sub(count)? as u32..rank as u32;
    Some(AffineMap::new(rank as u32, 0, kept.map(AffineExpr::dim).collect()))
}

/// A mask has the dimensions of `vector` that are not broadcast, in the order in which the base has them.
pub(crate) fn mask_type(vector: Type, map: &AffineMap) -> Type {
    let along = |(result, dimension): (&AffineExpr, Dimension)| Some((as_dimension(result)?, dimension));
    let mut masked: Vec<_> = map.results().iter().zip(Dimension::all_of(vector)).filter_map(along).collect();
    masked.sort_by_key(|&(axis, _)| axis);
    masked.dedup_by_key(|&mut (axis, _)| axis);
    let stand_in = masked.is_empty().then_some(Dimension::UNIT);
    vector_of(masked.into_iter().map(|(_, dimension)| dimension).chain(stand_in), Type::i1())
}

pub(super) fn as_dimension(result: &AffineExpr) -> Option<u32> {
    match result.kind() {
        AffineExprKind::Dim(axis) => Some(axis),
        _ => None,
    }
}

/// The bits of a scalar or of the last dimension of a vector, under MLIR's default data layout.
pub(super) fn minor_bits(ty: Type) -> Option<i128> {
    if ty.is_vector() {
        return Some(minor_bits(ty.element_type())? * i128::from(shape_of(ty).last().copied().unwrap_or(1)));
    }
    match ty.as_complex() {
        Some(part) => part.bit_width().map(|bits| (bits.max(8).next_power_of_two() + bits).into()),
        None if ty.is_index() => Some(64),
        None => ty.bit_width().map(Into::into),
    }
}

/// What reading and writing have in common.
struct Transfer<'m> {
    op: OpRef<'m>,
    base: Type,
    vector: Type,
    map: &'m AffineMap,
}

impl Transfer<'_> {
    fn verify_indices(&self, indices: ValueRange<'_>) -> Result<()> {
        let rank = shape_of(self.base).len();
        ensure!(self.op, indices.len() == rank, "requires {rank} indices");
        Ok(())
    }

    fn verify_types(&self, mask: Option<Value<'_>>, in_bounds: &[Attribute]) -> Result<()> {
        let &Self { op, base, vector, map } = self;
        ensure!(op, op.attribute("masked").is_none(), "masked attribute has been removed. Use in_bounds instead.");
        ensure!(op, RANKED_STORAGE.accepts(base), "requires source to be a memref or ranked tensor type");
        let element = base.element_type();
        let widths = minor_bits(vector).zip(minor_bits(element));
        ensure!(
            op,
            widths.map_or(vector.element_type() == element, |(whole, part)| whole.checked_rem(part).unwrap_or(whole)
                == 0),
            "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the {}",
            if element.is_vector() { "minor 1-D vector of the source" } else { "source element type" }
        );
        let (rank, inner_rank) = (shape_of(vector).len(), Dimension::all_of(element).len());
        ensure!(op, inner_rank <= rank, "requires source vector element and vector result ranks to match.");
        let maps_all = map.num_results() == rank - inner_rank;
        ensure!(op, maps_all, "requires a permutation_map with result dims of the same rank as the vector type");
        ensure!(op, mask.is_none() || !element.is_vector(), "does not support masks with vector element type");
        ensure!(op, map.num_symbols() == 0, "requires permutation_map without symbols");
        let takes_all = base.rank() == Some(map.num_dims());
        ensure!(op, takes_all, "requires a permutation_map with input dims of the same rank as the source type");
        if let Some(given) = mask.map(Value::ty) {
            let inferred = mask_type(vector, map);
            ensure!(
                op,
                given == inferred,
                "inferred mask type ('{inferred}') and mask operand type ('{given}') don't match"
            );
        }
        ensure!(
            op,
            in_bounds.len() == map.num_results(),
            "expects the in_bounds attr of same rank as permutation_map results: affine_map<{map}> vs inBounds of \
             size: {}",
            in_bounds.len()
        );
        Ok(())
    }

    fn verify_permutation(&self) -> Result<()> {
        let mut is_used = vec![false; self.map.num_dims()];
        for result in self.map.results().iter().filter(|result| result.as_constant() != Some(0)) {
            let Some(is_used) = as_dimension(result).and_then(|axis| is_used.get_mut(axis as usize)) else {
                return Err(self.op.emit_op_error(
                    "requires a projected permutation_map (at most one dim or the zero constant can appear in each \
                     result)",
                ));
            };
            let is_new = !std::mem::replace(is_used, true);
            ensure!(
                self.op,
                is_new,
                "requires a permutation_map that is a permutation (found one dim used more than once)"
            );
        }
        Ok(())
    }
}

fn verify_read(op: OpRef<'_>) -> Result<()> {
    let read: TransferReadOp<'_> = op.try_cast()?;
    let transfer = Transfer { op, base: read.base().ty(), vector: read.result().ty(), map: read.permutation_map() };
    transfer.verify_indices(read.indices())?;
    transfer.verify_types(read.mask(), read.in_bounds())?;
    let (element, padding) = (transfer.base.element_type(), read.padding().ty());
    if element.is_vector() {
        ensure!(op, padding == element, "requires source element type and padding type to match.");
    } else {
        ensure!(op, padding.is_vector_element(), "requires valid padding vector elemental type");
        ensure!(op, padding == element, "requires formal padding and source of the same elemental type");
    }
    transfer.verify_permutation()
}

fn verify_write(op: OpRef<'_>) -> Result<()> {
    let write: TransferWriteOp<'_> = op.try_cast()?;
    let transfer = Transfer { op, base: write.base().ty(), vector: write.value().ty(), map: write.permutation_map() };
    transfer.verify_indices(write.indices())?;
    let broadcasts = transfer.map.results().iter().any(|result| result.as_constant() == Some(0));
    ensure!(op, !broadcasts, "should not have broadcast dimensions");
    transfer.verify_types(write.mask(), write.in_bounds())?;
    transfer.verify_permutation()?;
    let (results, outputs) = (op.results().len(), usize::from(transfer.base.is_tensor()));
    ensure!(
        op,
        results == outputs,
        "expected the number of tensor results ({results}) to be equal to the number of output tensors ({outputs})"
    );
    write.result().map_or(Ok(()), |_| verify_updated_type(op, 1, 0))
}
