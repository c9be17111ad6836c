//! Types.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::with_room;
use mlirs_core::data::Signedness;
use mlirs_core::numeric::FloatKind;
use mlirs_core::{DYNAMIC, Result, Type};

use super::Reader;
use super::constants::word_of;
use super::input::{Instruction, Place};
use crate::Opcode::{self, *};
use crate::binary::format::parts_of;
use crate::syntax::types::fault_of_element;
use crate::types::expect;
use crate::{
    AccelerationStructureType, ArrayType, CooperativeMatrixType, Decoration, Dim, FpEncoding, ImageType,
    InstructionType, MatrixType, PointerType, RayQueryType, RuntimeArrayType, SampledImageType, SamplerType,
    SpecArrayType, StructDecoration, StructMember, StructType, TensorArmType,
};

/// About how much text a type has around its parts.
const OWN_BYTES: u64 = 16;

#[derive(Default)]
pub(super) struct Types {
    by_id: HashMap<u32, Type>,
    extents: HashMap<Type, Extent>,
    /// What each `OpTypePointer` points to, for when it is announced.
    pointees: HashMap<u32, u32>,
    /// The pointers that are announced and not yet declared.
    announced: HashSet<u32>,
    /// The structs that they point to, until these are declared.
    awaited: HashMap<u32, (Type, Place)>,
    /// The types that may lead back to a struct around them, so that only walking them tells their extent.
    cyclic: Vec<(Type, Place)>,
    /// What tells the recursive structs of this binary from those of others, once it has one.
    binary_hash: Option<u64>,
    /// Whether any is a `!spirv.instruction`.
    pub(super) has_generic: bool,
}

/// How large a type is as text.
#[derive(Clone, Copy, Default)]
struct Extent {
    levels: usize,
    bytes: u64,
    may_cycle: bool,
}

impl Types {
    pub(super) fn get(&self, id: u32) -> Option<Type> {
        self.by_id.get(&id).copied()
    }

    pub(super) fn note_pointer(&mut self, mut instruction: Instruction<'_>) -> Result<()> {
        let (id, _) = (instruction.word()?, instruction.word()?);
        self.pointees.entry(id).or_insert(instruction.word()?);
        Ok(())
    }

    fn extent(&self, ty: Type) -> Extent {
        self.extents.get(&ty).copied().unwrap_or_default()
    }
}

impl Reader<'_, '_, '_> {
    /// Reads the id of a type. `void` is `none`.
    #[inline]
    pub(super) fn any_type(&self, instruction: &mut Instruction<'_>) -> Result<Type> {
        let id = instruction.word()?;
        self.types.get(id).ok_or_else(|| instruction.error(format_args!("names %{id}, which is no type above it")))
    }

    /// Reads the id of a type that a value can have.
    #[inline]
    pub(super) fn value_type(&self, instruction: &mut Instruction<'_>) -> Result<Type> {
        self.type_that(instruction, |ty| !ty.is_none() && ty.as_function().is_none(), "the type of a value")
    }

    #[inline]
    pub(super) fn type_that(
        &self,
        instruction: &mut Instruction<'_>,
        fits: fn(Type) -> bool,
        wanted: &str,
    ) -> Result<Type> {
        let ty = self.any_type(instruction)?;
        if fits(ty) { Ok(ty) } else { Err(instruction.error(format_args!("needs {wanted}, and names another type"))) }
    }

    pub(super) fn read_type(&mut self, opcode: Opcode, instruction: &mut Instruction<'_>) -> Result<()> {
        if opcode == OpTypePointer && self.types.announced.remove(&instruction.peek()?) {
            instruction.rest();
            return Ok(());
        }
        let id = self.new_id(instruction)?;
        let ty = match opcode {
            OpTypeStruct => self.read_struct(id, instruction)?,
            OpTypeArray | OpTypeRuntimeArray => {
                let element = self.element_type(instruction)?;
                let stride = self.decorations.take_word(id, Decoration::ArrayStride)?.unwrap_or(0);
                match opcode {
                    OpTypeArray if self.is_specialized(instruction.peek()?) => {
                        let length = self.reference_to_constant(instruction.word()?, instruction.place)?;
                        SpecArrayType::new(element, length.as_flat_symbol_ref().unwrap_or_default())
                            .with_stride(stride)
                            .into()
                    }
                    OpTypeArray => ArrayType::new(element, self.size(instruction)?).with_stride(stride).into(),
                    _ => RuntimeArrayType::new(element).with_stride(stride).into(),
                }
            }
            OpTypePointer => {
                let class = instruction.case()?;
                PointerType::new(self.element_type(instruction)?, class).into()
            }
            OpTypeFunction => {
                let result = self.type_that(instruction, |ty| ty.as_function().is_none(), "the type of a result")?;
                Type::function(&self.value_types(instruction)?, Some(result).filter(|ty| !ty.is_none()).as_slice())
            }
            OpTypeGraphARM => {
                let (count, types) = (instruction.word()? as usize, self.value_types(instruction)?);
                let parts = types.split_at_checked(count).ok_or_else(|| instruction.error("has too few operands"))?;
                Type::function(parts.0, parts.1)
            }
            OpTypeVoid | OpTypeBool | OpTypeInt | OpTypeFloat => read_scalar(opcode, instruction)?,
            OpTypeSampler => SamplerType.into(),
            OpTypeAccelerationStructureKHR => AccelerationStructureType.into(),
            OpTypeRayQueryKHR => RayQueryType.into(),
            OpTypeCooperativeMatrixKHR if { *instruction }.rest().iter().any(|&id| self.is_specialized(id)) => {
                self.generic_type(instruction)?
            }
            _ => self.read_shaped(opcode, instruction)?,
        };
        self.add_type(id, ty, instruction.place)
    }

    pub(super) fn read_forward_pointer(&mut self, instruction: &mut Instruction<'_>) -> Result<()> {
        let (id, class) = (self.new_id(instruction)?, instruction.case()?);
        let pointee = self.types.pointees.get(&id).copied();
        let pointee = pointee.ok_or_else(|| instruction.error("announces a pointer that is never declared"))?;
        let pointee = match self.types.get(pointee).or(self.types.awaited.get(&pointee).map(|&(ty, _)| ty)) {
            Some(known) if known.is::<StructType>() => known,
            Some(_) => return Err(instruction.error("announces a pointer to something other than a struct")),
            None => {
                let ty = self.declare_struct(pointee);
                self.types.awaited.insert(pointee, (ty, instruction.place));
                self.types.extents.insert(ty, Extent { may_cycle: true, ..Extent::default() });
                ty
            }
        };
        self.types.announced.insert(id);
        self.add_type(id, PointerType::new(pointee, class).into(), instruction.place)
    }

    pub(super) fn finish_types(&mut self) -> Result<()> {
        if let Some(place) = self.types.awaited.values().map(|&(_, place)| place).min_by_key(|place| place.position) {
            return Err(place.blame(self.importer, "announces a pointer to something other than a struct"));
        }
        for (ty, place) in std::mem::take(&mut self.types.cyclic) {
            self.importer.seek(place.offset());
            self.walk_cyclic(ty, 1, &mut HashSet::new())?;
        }
        Ok(())
    }

    pub(super) fn add_type(&mut self, id: u32, ty: Type, place: Place) -> Result<()> {
        let own =
            Extent { levels: 1, bytes: own_bytes(ty), may_cycle: ty.downcast().is_some_and(StructType::is_recursive) };
        let extent = parts_of(ty).into_iter().map(|part| self.types.extent(part)).fold(own, |whole, part| Extent {
            levels: whole.levels.max(part.levels + 1),
            bytes: whole.bytes.saturating_add(part.bytes),
            may_cycle: whole.may_cycle || part.may_cycle,
        });
        self.importer.check_size(extent.levels, extent.bytes)?;
        self.types.cyclic.extend(extent.may_cycle.then_some((ty, place)));
        self.types.extents.insert(ty, extent);
        self.types.by_id.insert(id, ty);
        Ok(())
    }

    /// Goes through `ty` as the printer will, which spells a struct in full unless it is `around`.
    fn walk_cyclic(&mut self, ty: Type, level: usize, around: &mut HashSet<Type>) -> Result<()> {
        let extent = self.types.extent(ty);
        if !extent.may_cycle {
            return self
                .importer
                .check_size(level + extent.levels, 0)
                .and_then(|()| self.importer.count_copy(extent.bytes));
        }
        self.importer.check_size(level, 0).and_then(|()| self.importer.count_copy(own_bytes(ty)))?;
        let is_recursive = ty.downcast().is_some_and(StructType::is_recursive);
        if !is_recursive || around.insert(ty) {
            with_room(|| parts_of(ty).into_iter().try_for_each(|part| self.walk_cyclic(part, level + 1, around)))?;
            around.remove(&ty);
        }
        Ok(())
    }

    fn read_struct(&mut self, id: u32, instruction: &mut Instruction<'_>) -> Result<Type> {
        let members = self.value_types(instruction)?;
        let body = self.take_struct_body(id, &members)?;
        let declared = match self.types.awaited.remove(&id) {
            Some((declared, _)) => declared,
            None if !self.names.is_named(id) => return Ok(StructType::literal(body).into()),
            None if members.iter().any(|&member| self.types.extent(member).may_cycle) => self.declare_struct(id),
            None => return Ok(self.names.name_struct(id, |name| StructType::identified(name, body.clone()).into())),
        };
        let is_defined = expect::<StructType>(declared)?.define(body);
        if is_defined { Ok(declared) } else { Err(instruction.error("clashes with a struct of another binary")) }
    }

    fn declare_struct(&mut self, id: u32) -> Type {
        let hash = *self.types.binary_hash.get_or_insert_with(|| self.input.hash());
        self.names.name_struct(id, |name| StructType::in_binary(name, hash, id).into())
    }

    fn read_shaped(&mut self, opcode: Opcode, instruction: &mut Instruction<'_>) -> Result<Type> {
        let scalar = |instruction: &mut _| self.type_that(instruction, |ty| ty.bit_width().is_some(), "a scalar type");
        Ok(match opcode {
            OpTypeVector => {
                let element = scalar(instruction)?;
                Type::vector(&[count(instruction, 1..=u16::MAX.into())?.into()], element)
            }
            OpTypeMatrix => {
                let is_column =
                    |ty: Type| ty.is_vector() && matches!(ty.shape(), Some([2..=4])) && ty.element_type().is_float();
                MatrixType::new(
                    self.type_that(instruction, is_column, "a vector of 2 to 4 floats")?,
                    count(instruction, 2..=4)?,
                )
                .into()
            }
            OpTypeImage => {
                let (element, dim, depth) = (scalar(instruction)?, instruction.case()?, instruction.case()?);
                let (arrayed, sampling, sampler_use) = (instruction.case()?, instruction.case()?, instruction.case()?);
                ImageType::new(element, dim, depth, arrayed, sampling, sampler_use, instruction.case()?).into()
            }
            OpTypeSampledImage => {
                let fits = |ty: Type| ty.downcast().map(ImageType::dim).is_some_and(|dim| dim != Dim::SubpassData);
                SampledImageType::new(self.type_that(instruction, fits, "an image that is no subpass")?).into()
            }
            OpTypeCooperativeMatrixKHR => {
                let (element, scope) = (scalar(instruction)?, self.number(instruction)?);
                let (rows, columns, usage) =
                    (self.size(instruction)?, self.size(instruction)?, self.number(instruction)?);
                CooperativeMatrixType::new(
                    element,
                    rows,
                    columns,
                    instruction.case_of(scope)?,
                    instruction.case_of(usage)?,
                )
                .into()
            }
            _ => {
                let element = scalar(instruction)?;
                TensorArmType::new(element, &self.tensor_sizes(instruction)?).into()
            }
        })
    }

    fn tensor_sizes(&mut self, instruction: &mut Instruction<'_>) -> Result<Vec<i64>> {
        let rank = if instruction.is_empty() { 0 } else { self.size(instruction)? as usize };
        self.importer.count_copy(4 * rank as u64)?;
        if instruction.is_empty() {
            return Ok(vec![DYNAMIC; rank]);
        }
        let size = |size| word_of(size).filter(|&size| size > 0).map(i64::from);
        let sizes = self.constants.value(instruction.word()?).and_then(|shape| shape.as_array());
        let sizes = sizes.filter(|sizes| sizes.len() == rank).and_then(|sizes| sizes.iter().map(size).collect());
        sizes.ok_or_else(|| instruction.error("needs a constant array of one positive size for each dimension"))
    }

    /// Reads the id of a constant that is not 0.
    fn size(&self, instruction: &mut Instruction<'_>) -> Result<u32> {
        let size = self.number(instruction)?;
        if size > 0 { Ok(size) } else { Err(instruction.error("has a size of 0")) }
    }

    fn element_type(&self, instruction: &mut Instruction<'_>) -> Result<Type> {
        let ty = self.value_type(instruction)?;
        fault_of_element(ty)
            .map_or(Ok(ty), |fault| Err(instruction.error(format_args!("has no spirv type: {fault} '{ty}'"))))
    }

    fn value_types(&self, instruction: &mut Instruction<'_>) -> Result<Vec<Type>> {
        std::iter::from_fn(|| (!instruction.is_empty()).then(|| self.value_type(instruction))).collect()
    }
}

fn read_scalar(opcode: Opcode, instruction: &mut Instruction<'_>) -> Result<Type> {
    Ok(match opcode {
        OpTypeVoid => Type::none(),
        OpTypeBool => Type::integer(1),
        OpTypeInt => {
            let (width, is_signed) = (count(instruction, 2..=64)?, count(instruction, 0..=1)? == 1);
            Type::integer_with(width, if is_signed { Signedness::Signed } else { Signedness::Signless })
        }
        _ => {
            let width = instruction.word()?;
            let encoding = (!instruction.is_empty()).then(|| instruction.case::<FpEncoding>()).transpose()?;
            Type::float(match (width, encoding) {
                (16, Some(FpEncoding::BFloat16KHR)) => FloatKind::BF16,
                (16, None) => FloatKind::F16,
                (32, None) => FloatKind::F32,
                (64, None) => FloatKind::F64,
                _ => return Err(instruction.error(format_args!("has {width} bits, which the spirv dialect lacks"))),
            })
        }
    })
}

fn count(instruction: &mut Instruction<'_>, allowed: std::ops::RangeInclusive<u32>) -> Result<u32> {
    let (found, least, most) = (instruction.word()?, allowed.start(), allowed.end());
    let outside = || instruction.error(format_args!("has {found} where {least} to {most} are possible"));
    allowed.contains(&found).then_some(found).ok_or_else(outside)
}

fn own_bytes(ty: Type) -> u64 {
    if let Some(array) = ty.downcast::<SpecArrayType>() {
        return OWN_BYTES + array.length().len() as u64;
    }
    if let Some(instruction) = ty.downcast::<InstructionType>() {
        let others = instruction.words().iter().filter(|word| word.as_type().is_none());
        return OWN_BYTES + others.map(|word| word.to_string().len() as u64).sum::<u64>();
    }
    let Some(structure) = ty.downcast::<StructType>() else { return OWN_BYTES + 2 * ty.rank().unwrap_or(0) as u64 };
    let decorations = structure.members().iter().flat_map(StructMember::decorations).chain(structure.decorations());
    let long_values = decorations.filter_map(StructDecoration::value).filter(|value| value.as_integer().is_none());
    let lengths = long_values.map(|value| value.to_string().len());
    OWN_BYTES + (structure.name().map_or(0, <[u8]>::len) + lengths.sum::<usize>()) as u64
}
