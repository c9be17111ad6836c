//! The tensors and shapes that a block declares, and their data.

use hashbrown::HashMap;
use mlirs_core::{Attribute, Diagnostic, Result, Type};

use super::Reader;
use super::tables::Table;
use crate::flatbuffer::elements::{ElementType, SHAPE};
use crate::flatbuffer::names::shown;
use crate::flatbuffer::schema::{block, shape, tensor};
use crate::sizes::{self, OPEN, Sizes, open_to_dynamic};
use crate::types::{shape_of_rank, shape_rank};

/// Writers add up to this many bytes to data, even to that of a shape of rank 0.
const PADDING: u128 = 8;

/// Arm's library for these files takes no tensor of a higher rank, whatever the level.
const MOST_RANK: usize = 6;

/// A tensor or a shape.
#[derive(Clone, Copy)]
pub(super) struct Tensor<'b> {
    pub(super) name: &'b [u8],
    pub(super) ty: Type,
    pub(super) data: &'b [u8],
    /// The name of the variable that it stands for.
    pub(super) variable: Option<&'b [u8]>,
}

impl Tensor<'_> {
    pub(super) fn error(self, message: impl std::fmt::Display) -> Diagnostic {
        fault(self.name, message)
    }
}

impl<'b> Reader<'_, '_, 'b> {
    /// All that `block` declares, by name. Its variables are added to the module.
    pub(super) fn read_declarations(&mut self, block: Table<'b>) -> Result<HashMap<&'b [u8], Tensor<'b>>> {
        let mut all: HashMap<_, Tensor<'b>> = HashMap::new();
        let tensors = block.tables(block::TENSORS)?.map(|table| (table, false));
        for (table, is_shape) in tensors.chain(block.tables(block::SHAPES)?.map(|table| (table, true))) {
            let table = self.enter(table?)?;
            let tensor = if is_shape { self.read_shape(table)? } else { self.read_tensor(table)? };
            if let Some(first) = all.insert(tensor.name, tensor) {
                self.count(tensor.data.len())?;
                if (first.ty, first.data, first.variable) != (tensor.ty, tensor.data, tensor.variable) {
                    return Err(tensor.error("is declared twice, in different ways"));
                }
            }
            self.declare_variable(tensor)?;
        }
        Ok(all)
    }

    /// The data of a constant, or the first value of a variable.
    pub(super) fn read_data(&mut self, tensor: Tensor<'b>) -> Result<Attribute> {
        let ty = shape_rank(tensor.ty).map_or(tensor.ty, |rank| Type::tensor(&[rank as i64], Type::index()));
        let (Some(count), Some(element)) = (ty.num_elements(), ElementType::of(ty.element_type())) else {
            let fault = if ty.has_static_shape() { "has too many elements" } else { "leaves sizes open" };
            return Err(tensor.error(format_args!("is a constant, but its type '{ty}' {fault}")));
        };
        let (held, needed) = (tensor.data.len(), element.packed_size(count.into()));
        if !(needed..=needed.saturating_add(PADDING)).contains(&(held as u128)) {
            return Err(tensor.error(format_args!("has {held} bytes of data, but '{ty}' takes {needed}")));
        }
        let count = count as usize;
        self.importer.check_data(count * element.size())?;
        self.count(held)?;
        let values = Attribute::dense_from_bytes(ty, element.unpack(tensor.data, count));
        values.ok_or_else(|| tensor.error(format_args!("is a constant of '{}', which MLIR has none of", element.ty)))
    }

    fn read_tensor(&mut self, table: Table<'b>) -> Result<Tensor<'b>> {
        let name = self.string(table, tensor::NAME)?;
        let ty = self.read_type(table, name)?;
        let data = match (table.u64(tensor::OFFSET)?, table.u64(tensor::SIZE)?) {
            (0 | 1, _) => table.bytes(tensor::DATA)?,
            (offset, size) => table.outside(offset, size).ok_or_else(|| {
                fault(name, format_args!("has {size} bytes of data at byte {offset}, but the file ends before that"))
            })?,
        };
        let variable = match table.bool(tensor::VARIABLE)? {
            Some(true) => Some(self.string(table, tensor::VARIABLE_NAME)?),
            _ => None,
        };
        Ok(Tensor { name, ty, data, variable: variable.map(|own| if own.is_empty() { name } else { own }) })
    }

    fn read_type(&mut self, table: Table<'b>, name: &[u8]) -> Result<Type> {
        let number = table.u32(tensor::TYPE)?;
        let unknown = || fault(name, format_args!("has the unknown element type {number}"));
        let element = ElementType::numbered(number).ok_or_else(unknown)?;
        if table.u32(tensor::SCALE_TYPE)? != 0 {
            return Err(fault(
                name,
                "holds its own block scales, as TOSA 1.1 allows, and the dialect has no such type",
            ));
        }
        let stated = table.integers(tensor::SHAPE)?;
        sizes::check_count(stated.len()).map_err(|error| fault(name, error.message()))?;
        self.count(4 * stated.len())?;
        let stated: Sizes = stated.map(i64::from).collect();
        if let Some(size) = stated.iter().find(|&&size| size < OPEN) {
            return Err(fault(name, format_args!("has the negative size {size}")));
        }
        if stated.len() > MOST_RANK {
            let rank = stated.len();
            self.importer.warn(fault(name, format_args!("has rank {rank}, and the reference model takes {MOST_RANK}")));
        }
        match *stated {
            [] if number == SHAPE => shape_type(0, name),
            [rank] if number == SHAPE => shape_type(rank, name),
            _ if number == SHAPE => Err(fault(name, "has the type of a shape, but is no list")),
            _ if table.bool(tensor::IS_UNRANKED)? == Some(true) => Ok(Type::unranked_tensor(element.ty)),
            _ => Ok(Type::tensor(&stated.into_iter().map(open_to_dynamic).collect::<Sizes>(), element.ty)),
        }
    }

    fn read_shape(&mut self, table: Table<'b>) -> Result<Tensor<'b>> {
        let name = self.string(table, shape::NAME)?;
        let ty = shape_type(table.u32(shape::RANK)?.into(), name)?;
        Ok(Tensor { name, ty, data: table.bytes(shape::DATA)?, variable: None })
    }
}

fn shape_type(rank: i64, name: &[u8]) -> Result<Type> {
    shape_of_rank(rank.into()).ok_or_else(|| fault(name, format_args!("is a shape of the impossible rank {rank}")))
}

fn fault(name: &[u8], message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format_args!("the tensor {} {message}", shown(name)))
}
