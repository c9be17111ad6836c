//! Packing and unpacking, as copies between the tiles and a tensor that is padded to whole ones.

use mlirs_core::constraints::DenseI64ArrayAttr;
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation};
use mlirs_interpreter::{Axis, Compiler, Machine, Outcome, Sizes, Slot, View, demand, fault};

use crate::{PackOp, UnPackOp};

struct Tiling<'m> {
    order: &'m [i64],
    axes: &'m [i64],
    tiles: Vec<Slot>,
}

pub(super) fn pack<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (view, [source, dest]) = (op.try_cast::<PackOp>()?, code.operands());
    let (tiling, padding) = (Tiling::of(op, code, view.inner_tiles())?, view.padding_value().map(|it| code.slot(it)));
    code.compute(move |machine| {
        let (source, memory) = (machine.partial_tensor(source)?, machine.memory());
        let (shape, tiles) = tiling.layout(machine, source.shape(), machine.partial_tensor(dest)?.shape())?;
        if shape[..] == *source.shape() {
            return source.gather(memory, &tiles);
        }
        let Some(padding) = padding.filter(|padding| padding.is_number()) else {
            return Err(fault!("has no number to pad the sizes {:?} to {shape:?}", source.shape()));
        };
        let mut padded = memory.splat(source.element(), &shape, machine.number(padding))?;
        padded.copy(memory, &start_of(&shape, source.shape())?, source, &source.view())?;
        padded.gather(memory, &tiles)
    })
}

pub(super) fn unpack<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    let (tiling, [source, dest]) = (Tiling::of(op, code, op.try_cast::<UnPackOp>()?.inner_tiles())?, code.operands());
    code.compute(move |machine| {
        let (source, whole) = (machine.partial_tensor(source)?, machine.partial_tensor(dest)?.shape());
        let ((shape, tiles), memory) = (tiling.layout(machine, whole, source.shape())?, machine.memory());
        let mut padded = memory.tensor(source.element(), &shape)?;
        padded.copy(memory, &tiles, source, &source.view())?;
        padded.gather(memory, &start_of(&shape, whole)?)
    })
}

fn start_of(padded: &[usize], whole: &[usize]) -> Outcome<View> {
    View::dense(padded).block(&vec![0; whole.len()], whole)
}

impl<'m> Tiling<'m> {
    fn of(op: OpRef<'m>, code: &mut Compiler<'m, '_>, dynamic_tiles: ValueRange<'m>) -> Outcome<Self> {
        let list = |name| op.attributes().read::<DenseI64ArrayAttr>(name).unwrap_or_default();
        let tiles = code.mixed(list("static_inner_tiles"), dynamic_tiles)?;
        Ok(Self { order: list("outer_dims_perm"), axes: list("inner_dims_pos"), tiles })
    }

    /// The sizes of `whole` with its padding, and the view of that which has the sizes `packed`.
    fn layout(&self, machine: &Machine<'_>, whole: &[usize], packed: &[usize]) -> Outcome<(Sizes, View)> {
        let (tiles, mut padded) = (machine.sizes(&self.tiles)?, Sizes::from(whole));
        demand!(!tiles.contains(&0), "has the tiles {tiles:?}, which are empty");
        let tiled = || self.axes.iter().map(|&axis| axis as usize).zip(tiles.iter().copied());
        tiled().for_each(|(axis, tile)| padded[axis] = whole[axis].next_multiple_of(tile));
        let (mut outer, mut inner) = (View::dense(&padded), Vec::new());
        for (axis, tile) in tiled() {
            let Axis { size, stride } = outer.axes[axis];
            outer.axes[axis] = Axis { size: size / tile, stride: stride.saturating_mul(tile as i64) };
            inner.push(Axis { size: tile, stride });
        }
        let order = self.order.iter().map(|&axis| axis as usize);
        let mut view = if self.order.is_empty() { outer } else { outer.permuted(order)? };
        view.axes.extend(inner);
        demand!(view.shape()[..] == *packed, "packs the sizes {whole:?} as {:?}, not as {packed:?}", view.shape());
        Ok((padded, view))
    }
}
