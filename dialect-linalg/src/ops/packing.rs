//! Cutting a tensor into tiles that lie side by side, and putting it together again.

use mlirs_core::constraints::{ANY, DenseI64ArrayAttr, INDEX, RANKED_TENSOR};
use mlirs_core::interfaces::Speculation;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Result, Traits, Type, checks, ensure, ensure_bare, ops};

use super::{are_distinct_axes, shape_of};
use crate::Rule;

ops! {
    pub(crate) static PACKING_OPS;

    {
        /// `source` in tiles, whose dimensions come last. `padding_value` fills the tiles at the edge.
        PackOp "linalg.pack";
    } {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, padding_value[?]: ANY, inner_tiles[*]: INDEX }
        results { result: RANKED_TENSOR.like("dest") }
        attributes {
            outer_dims_perm[? = Attribute::i64_array(&[])]: DenseI64ArrayAttr,
            inner_dims_pos: DenseI64ArrayAttr,
            static_inner_tiles: DenseI64ArrayAttr,
        }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::pack.syntax())
        .result_names(|op, name| name(op.result_at(0), format_args!("pack")))
        .checks(&[has_type_of_dest, verify_pack])
        .interfaces(&[&Speculation(|op| !op.operand_group(2).is_empty() || has_known_tiles(op))])
    }

    {
        /// The tensor whose tiles `source` holds, without their padding.
        UnPackOp "linalg.unpack";
    } {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, inner_tiles[*]: INDEX }
        results { result: RANKED_TENSOR.like("dest") }
        attributes {
            outer_dims_perm[? = Attribute::i64_array(&[])]: DenseI64ArrayAttr,
            inner_dims_pos: DenseI64ArrayAttr,
            static_inner_tiles: DenseI64ArrayAttr,
        }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .syntax(Rule::unpack.syntax())
        .result_names(|op, name| name(op.result_at(0), format_args!("unpack")))
        .checks(&[has_type_of_dest, verify_unpack])
        .interfaces(&[&Speculation(has_known_tiles)])
    }
}

struct Tiling<'m> {
    op: OpRef<'m>,
    whole: Type,
    packed: Type,
    /// The order of the outer dimensions, or none if that stays.
    order: &'m [i64],
    axes: &'m [i64],
    static_tiles: &'m [i64],
    dynamic_tiles: ValueRange<'m>,
}

/// Whether the verifier could tell that the tiles fit.
fn has_known_tiles(op: OpRef<'_>) -> bool {
    op.operands().types().take(2).all(Type::has_static_shape)
}

fn has_type_of_dest(op: OpRef<'_>) -> Result<()> {
    ensure!(op, op.result_at(0).ty() == op.operand(1).ty(), "failed to verify that result type matches type of dest");
    Ok(())
}

fn verify_pack(op: OpRef<'_>) -> Result<()> {
    let pack = op.try_cast::<PackOp>()?;
    let tiling = Tiling::of(op, pack.source().ty(), pack.dest().ty(), pack.inner_tiles())?;
    tiling.verify()?;
    let (given, wanted) = (pack.padding_value().map(|value| value.ty()), tiling.whole.element_type());
    if let Some(given) = given {
        ensure!(op, given == wanted, "expected padding_value has '{wanted}' but got: '{given}'");
    }
    ensure!(
        op,
        given.is_some() || !tiling.has_partial_tiles(),
        "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set"
    );
    Ok(())
}

fn verify_unpack(op: OpRef<'_>) -> Result<()> {
    let unpack = op.try_cast::<UnPackOp>()?;
    Tiling::of(op, unpack.dest().ty(), unpack.source().ty(), unpack.inner_tiles())?.verify()
}

impl<'m> Tiling<'m> {
    fn of(op: OpRef<'m>, whole: Type, packed: Type, dynamic_tiles: ValueRange<'m>) -> Result<Self> {
        let list = |name| op.attributes().read::<DenseI64ArrayAttr>(name).unwrap_or_default();
        let (order, axes, static_tiles) = (list("outer_dims_perm"), list("inner_dims_pos"), list("static_inner_tiles"));
        let dynamic = static_tiles.iter().filter(|&&tile| tile == DYNAMIC).count();
        ensure_bare!(op, dynamic_tiles.len() == dynamic, "expected {dynamic} dynamic tile values");
        Ok(Self { op, whole, packed, order, axes, static_tiles, dynamic_tiles })
    }

    /// Each size, if a number or a constant gives it.
    fn tiles(&self) -> impl Iterator<Item = Option<i64>> {
        let mut operands = self.dynamic_tiles.iter();
        self.static_tiles.iter().map(move |&tile| match tile {
            DYNAMIC => operands.next().and_then(|operand| operand.constant()?.as_i64()),
            _ => Some(tile),
        })
    }

    fn verify(&self) -> Result<()> {
        let Self { op, order, axes, static_tiles, .. } = *self;
        let (rank, packed) = (shape_of(self.whole).len(), shape_of(self.packed));
        ensure_bare!(op, self.tiles().all(|tile| tile != Some(0)), "invalid zero tile factor");
        ensure_bare!(op, are_distinct_axes(axes, rank), "invalid inner_dims_pos vector");
        ensure_bare!(op, are_distinct_axes(order, rank), "invalid outer_dims_perm vector");
        ensure_bare!(op, order.is_empty() || order.len() == rank, "outer_dims_perm must be a permutation or empty");
        ensure_bare!(
            op,
            static_tiles.len() <= rank,
            "tiling factors must be less than or equal to the input rank for pack or output rank for unpack"
        );
        ensure_bare!(
            op,
            static_tiles.len() == axes.len(),
            "tiling factors must equal the number of dimensions to tile"
        );
        let (found, wanted) = (packed.len(), rank + axes.len());
        ensure_bare!(
            op,
            found == wanted,
            "packed rank != (unpacked rank + num tiling factors), got {found} != {wanted}"
        );
        ensure_bare!(
            op,
            packed[rank..] == *static_tiles,
            "mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type"
        );
        let (expected, given) = (Type::tensor(&self.packed_shape(), self.whole.element_type()), self.packed);
        let fits = checks::compatible_shapes(expected, given);
        ensure_bare!(op, fits, "expected '{expected}' for the packed domain value, got '{given}'");
        Ok(())
    }

    fn packed_shape(&self) -> Vec<i64> {
        let mut counts = shape_of(self.whole).to_vec();
        for (&axis, &tile) in self.axes.iter().zip(self.static_tiles) {
            let size = &mut counts[axis as usize];
            *size =
                if *size == DYNAMIC || tile == DYNAMIC { DYNAMIC } else { *size / tile + i64::from(*size % tile != 0) };
        }
        let reordered = self.order.iter().map(|&axis| counts[axis as usize]).collect();
        [if self.order.is_empty() { counts } else { reordered }, self.static_tiles.to_vec()].concat()
    }

    fn has_partial_tiles(&self) -> bool {
        self.axes.iter().zip(self.tiles()).any(|(&axis, tile)| {
            let outer = self.order.iter().position(|&each| each == axis).unwrap_or(axis as usize);
            // Without the size of a tile, their number must divide the whole.
            let divisor = tile.unwrap_or(shape_of(self.packed)[outer]);
            let size = shape_of(self.whole)[axis as usize];
            size != DYNAMIC && divisor > 0 && size % divisor != 0
        })
    }
}
