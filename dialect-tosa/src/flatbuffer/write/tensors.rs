//! The declarations of tensors and shapes, with the data of constants.

use std::borrow::Cow;

use mlirs_core::data::SparseElements;
use mlirs_core::{Attribute, OpRef, Operation, Result, Type, ensure};

use super::tables::{FIELD_OVERHEAD, Field, Table};
use super::{Name, Writer};
use crate::RescaleOp;
use crate::checks::storage_type;
use crate::flatbuffer::elements::{ElementType, SHAPE};
use crate::flatbuffer::schema::{shape, tensor};
use crate::sizes::{self, OPEN, element_count};
use crate::types::shape_rank;

/// The ops that compute the same whether their elements have a sign or not.
const MOVING_OPS: &str = "concat cond_if const gather identity pad reshape reverse scatter select slice tile transpose \
    variable_read variable_write while_loop";

/// A tensor or a shape. Where its data goes is not known until the size of the file is.
pub(super) struct Tensor<'m> {
    table: Table<'m>,
    is_shape: bool,
    data: Cow<'m, [u8]>,
}

impl<'m> Tensor<'m> {
    pub(super) fn is_shape(&self) -> bool {
        self.is_shape
    }

    pub(super) fn of_variable(self, name: &[u8]) -> Self {
        let table =
            self.table.with(tensor::VARIABLE, Field::U8(1)).with(tensor::VARIABLE_NAME, Field::String(name.into()));
        Self { table, ..self }
    }

    pub(super) fn into_table(self, has_data_outside: bool) -> Table<'m> {
        if has_data_outside && !self.data.is_empty() {
            let table = self.table.with(tensor::SIZE, Field::U64(self.data.len() as u64));
            return table.with(tensor::OFFSET, Field::Outside(self.data));
        }
        self.table.with(if self.is_shape { shape::DATA } else { tensor::DATA }, Field::Bytes(self.data))
    }
}

impl<'m> Writer<'m> {
    /// A tensor or a shape of `op`, which holds `values` if it is a constant or a variable.
    pub(super) fn tensor(
        &mut self,
        op: OpRef<'m>,
        name: Name,
        ty: Type,
        values: Option<&'m Attribute>,
    ) -> Result<Tensor<'m>> {
        let (table, stored) = match shape_rank(ty) {
            Some(rank) => {
                let table = Table::default().with(shape::NAME, Field::String(name));
                (table.with(shape::RANK, Field::U32(rank as u32)), Type::tensor(&[rank as i64], Type::index()))
            }
            None => {
                // The result of a constant may leave open what its values do not.
                let known = values.and_then(Attribute::ty).filter(|_| !ty.has_static_shape());
                let ty = known.map_or(ty, |known| ty.with_shape(known.shape()));
                (self.declaration(op, name, ty)?, ty)
            }
        };
        // Its data and its variable take up to four more fields.
        self.count(op, (table.size() + 4 * FIELD_OVERHEAD).into())?;
        let data = values.map(|values| self.data(op, stored, values)).transpose()?;
        Ok(Tensor { table, is_shape: shape_rank(ty).is_some(), data: data.unwrap_or_default() })
    }

    fn declaration(&mut self, op: OpRef<'m>, name: Name, ty: Type) -> Result<Table<'m>> {
        let is_plain = ty.as_tensor().is_some_and(|tensor| tensor.encoding().is_none());
        let element = ElementType::of(storage_type(ty)).filter(|element| is_plain && element.number != SHAPE);
        let element =
            element.ok_or_else(|| op.emit_op_error(format_args!("has the type '{ty}', which a .tosa file lacks")))?;
        self.is_draft |= element.is_draft();

        let shape = ty.shape().unwrap_or_default();
        sizes::check_count(shape.len()).map_err(|error| op.emit_op_error(error.message()))?;
        let Ok(shape) = shape.iter().map(|&size| i32::try_from(sizes::either(size, OPEN))).collect() else {
            return Err(op.emit_op_error(format_args!("has the type '{ty}', but a size in a .tosa file has 32 bits")));
        };
        let table = Table::default()
            .with(tensor::NAME, Field::String(name))
            .with(tensor::SHAPE, Field::Integers(shape))
            .with(tensor::TYPE, Field::U32(element.number));
        Ok(if ty.rank().is_none() { table.with(tensor::IS_UNRANKED, Field::U8(1)) } else { table })
    }

    /// Every element of `values`, as a file holds those of a tensor of the type `ty`.
    fn data(&mut self, op: OpRef<'m>, ty: Type, values: &'m Attribute) -> Result<Cow<'m, [u8]>> {
        // A shape of rank 0 may be written with one value.
        if element_count(ty) == Some(0) {
            return Ok(Cow::default());
        }
        let misfit = || op.emit_op_error(format_args!("has values that are not those of a '{ty}'"));
        let own = values.ty().filter(|own| own.shape() == ty.shape()).ok_or_else(misfit)?;
        let [element, wanted] = [own, ty].map(|ty| ElementType::of(storage_type(ty)));
        let element = element.filter(|own| wanted.is_some_and(|wanted| wanted.ty == own.ty)).ok_or_else(misfit)?;
        let count = element_count(ty).ok_or_else(misfit)?;
        self.count(op, element.packed_size(count))?;

        let count = usize::try_from(count).map_err(|_| misfit())?;
        let is_splat = values.as_dense().is_some_and(|dense| dense.is_splat());
        let elements: Cow<'m, [u8]> = match (values.tensor_bytes(), values.as_sparse(), values.as_resource()) {
            (Some(bytes), ..) if is_splat => bytes.repeat(count).into(),
            (Some(bytes), ..) => bytes.into(),
            (_, Some(sparse), _) => filled_in(sparse, count, element.size()).ok_or_else(misfit)?.into(),
            (.., Some(resource)) => {
                let key = resource.key().escape_ascii();
                let error = op.emit_op_error(format_args!("has elided weights: the resource '{key}' has no data"));
                return Err(error.with_note("export the model again, with its weights"));
            }
            _ => return Err(misfit()),
        };
        let (held, needed) = (elements.len(), count * element.size());
        ensure!(op, held == needed, "has a resource of {held} bytes, but '{own}' takes {needed}");
        Ok(element.pack(elements))
    }
}

/// Integers in a file are signed, unless the attributes of a rescale say otherwise.
pub(super) fn check_signs(op: OpRef<'_>) -> Result<()> {
    let is_unsigned = |ty: Type| storage_type(ty).is_unsigned_integer();
    if let Some(rescale) = op.cast::<RescaleOp>() {
        let sides = [
            ("input", rescale.input(), rescale.input_unsigned()),
            ("output", rescale.output(), rescale.output_unsigned()),
        ];
        for (side, value, is_stated) in sides {
            ensure!(
                op,
                is_stated || !is_unsigned(value.ty()),
                "has an unsigned {side}, but not '{side}_unsigned = true'"
            );
        }
        return Ok(());
    }
    let Some(ty) = op.operands().types().chain(op.results().types()).find(|&ty| is_unsigned(ty)) else { return Ok(()) };
    // The ops of other dialects that are written are constants and casts of shapes.
    let moves = op.name().strip_prefix("tosa.").is_none_or(|name| MOVING_OPS.split(' ').any(|moving| moving == name));
    ensure!(op, moves, "computes with the unsigned elements of '{ty}', which a .tosa file would make signed");
    Ok(())
}

/// All `count` elements, of `size` bytes each. Of two values in one place the first counts.
fn filled_in(sparse: &SparseElements, count: usize, size: usize) -> Option<Vec<u8>> {
    let (rows, values, shape) = (sparse.indices().as_dense()?, sparse.values().as_dense()?, sparse.ty().shape()?);
    let listed = if rows.is_splat() || rows.is_empty() { values.len().min(1) } else { values.len() };
    let mut elements = vec![0; count * size];
    for row in (0..listed).rev() {
        let mut position = 0;
        for (axis, &extent) in shape.iter().enumerate() {
            position = position * extent + rows.integer(row * shape.len() + axis)?.to_i64()?;
        }
        let value = values.bytes().chunks(size).nth(if values.is_splat() { 0 } else { row })?;
        elements.chunks_mut(size).nth(position.try_into().ok()?)?.copy_from_slice(value);
    }
    Some(elements)
}
