//! Types.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::with_room;
use mlirs_core::definition::Enumeration;
use mlirs_core::numeric::FloatKind;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Region, Result, Type};

use super::Writer;
use super::decorations::Target;
use super::section::Words;
use crate::Opcode::{self, *};
use crate::binary::format::{element_of_array, parts_of};
use crate::{
    AccelerationStructureType, ArrayType, CooperativeMatrixType, Decoration, FpEncoding, GlobalVariableOp, ImageType,
    InstructionType, MatrixType, PointerType, RayQueryType, RuntimeArrayType, SampledImageType, SamplerType,
    SpecArrayType, StorageClass, StructMember, StructType, TensorArmType,
};

#[derive(Default)]
pub(super) struct Types<'m> {
    ids: HashMap<Type, u32>,
    pub(super) by_id: HashMap<u32, Type>,
    /// The recursive structs whose members are being written.
    open: Vec<Type>,
    /// The pointers that are only announced, until no struct is open.
    forward: Vec<(&'static PointerType, u32)>,
    /// The structs of built-ins, and those that a pointer into a buffer points to, each with the op that uses it.
    implied_blocks: Vec<(Type, OpRef<'m>)>,
    /// The structs that say that they are a whole buffer.
    blocks: Vec<Type>,
}

impl Writer<'_> {
    pub(super) fn type_id(&mut self, ty: Type) -> Result<u32> {
        if let Some(&id) = self.types.ids.get(&ty) {
            return Ok(id);
        }
        if ty.is_unsigned_integer() {
            return self.type_id(Type::integer(ty.bit_width().unwrap_or_default()));
        }
        let id = self.new_id();
        with_room(|| self.write_type(ty, id))?;
        let id = *self.types.ids.entry(ty).or_insert(id);
        self.types.by_id.entry(id).or_insert(ty);
        Ok(id)
    }

    pub(super) fn type_ids<'t>(&mut self, types: impl IntoIterator<Item = &'t Type>) -> Result<Words> {
        types.into_iter().map(|&ty| self.type_id(ty)).collect()
    }

    /// Vulkan wants the struct of a buffer to be a `Block`, and MLIR's text may leave that out.
    pub(super) fn decorate_blocks(&mut self) -> Result<()> {
        let (stated, implied) =
            (std::mem::take(&mut self.types.blocks), std::mem::take(&mut self.types.implied_blocks));
        let outer = implied.iter().map(|&(ty, _)| ty).filter(|_| self.repairs);
        let (mut inner, mut pending) = (HashSet::new(), Vec::new());
        pending.extend(stated.iter().copied().chain(outer).flat_map(parts_of));
        while let Some(ty) = pending.pop() {
            if !ty.is::<PointerType>() && inner.insert(ty) {
                pending.extend(parts_of(ty));
            }
        }
        // A part of a block must not be one itself. If it is a whole buffer too, there is no right choice.
        let variables = self.module.body().ops().filter_map(Operation::cast::<GlobalVariableOp>);
        for pointer in variables.filter_map(|variable| variable.ty().downcast::<PointerType>()) {
            if self.repairs && is_of_buffers(pointer.storage_class()) {
                inner.remove(&pointer.pointee());
            }
        }
        inner.extend(stated);
        for (ty, origin) in implied.into_iter().filter(|&(ty, _)| inner.insert(ty)) {
            let id = self.type_id(ty)?;
            self.sections.decorations.push(origin, OpDecorate, &[id, Decoration::Block.value()])?;
        }
        Ok(())
    }

    /// It takes another's id if the two differ only in `ui` against `i`.
    fn write_type(&mut self, ty: Type, id: u32) -> Result<()> {
        if let Some(pointer) = ty.downcast::<PointerType>() {
            self.write_pointer(ty, pointer, id)
        } else if let Some(structure) = ty.downcast::<StructType>() {
            self.write_struct(ty, structure, id)
        } else if let Some(array) = ty.downcast::<ArrayType>() {
            let words = [id, self.type_id(array.element())?, self.number_id(array.length())?];
            self.write_array(ty, OpTypeArray, &words, array.stride())
        } else if let Some(array) = ty.downcast::<RuntimeArrayType>() {
            let words = [id, self.type_id(array.element())?];
            self.write_array(ty, OpTypeRuntimeArray, &words, array.stride())
        } else if let Some(array) = ty.downcast::<SpecArrayType>() {
            let words =
                [id, self.type_id(array.element())?, self.reference_id(&Attribute::symbol_ref(array.length()))?];
            self.write_array(ty, OpTypeArray, &words, array.stride())
        } else {
            let (opcode, operands) = match ty.downcast::<InstructionType>() {
                Some(generic) => (generic.opcode(), self.listed_words(generic.words(), None)?),
                None => self.plain_type(ty).map(|(opcode, operands)| (opcode.value(), operands))?,
            };
            let id = self.declare_once(opcode, None, id, &operands)?;
            self.types.ids.insert(ty, id);
            Ok(())
        }
    }

    /// A type that leads to a recursive struct may be a part of it too, and is then written on the way there.
    fn is_written(&self, ty: Type) -> bool {
        self.types.ids.contains_key(&ty)
    }

    fn write_array(&mut self, ty: Type, opcode: Opcode, words: &[u32], stride: Option<u32>) -> Result<()> {
        if self.is_written(ty) {
            return Ok(());
        }
        if let Some(stride) = stride {
            self.sections.decorations.push(
                self.origin,
                OpDecorate,
                &[words[0], Decoration::ArrayStride.value(), stride],
            )?;
        }
        self.sections.globals.push(self.origin, opcode, words)
    }

    fn write_pointer(&mut self, ty: Type, pointer: &'static PointerType, id: u32) -> Result<()> {
        let (pointee, class) = (pointer.pointee(), pointer.storage_class());
        if pointee.is::<StructType>() && is_of_buffers(class) {
            self.types.implied_blocks.push((pointee, self.origin));
        }
        let mut inside = std::iter::successors(Some(pointee), |&ty| element_of_array(ty));
        if !self.types.open.is_empty() && inside.any(|ty| ty.downcast().is_some_and(StructType::is_recursive)) {
            self.types.forward.push((pointer, id));
            return self.sections.globals.push(self.origin, OpTypeForwardPointer, &[id, class.value()]);
        }
        let words = [id, class.value(), self.type_id(pointee)?];
        if self.is_written(ty) { Ok(()) } else { self.sections.globals.push(self.origin, OpTypePointer, &words) }
    }

    fn write_struct(&mut self, ty: Type, structure: &StructType, id: u32) -> Result<()> {
        if structure.is_recursive() {
            if self.types.open.contains(&ty) {
                return Err(Diagnostic::error(format_args!("'{ty}' holds itself, so it cannot be serialized")));
            }
            self.types.open.push(ty);
        }
        let members = self.type_ids(&parts_of(ty))?;
        if structure.is_recursive() {
            self.types.open.pop();
        }
        if self.is_written(ty) {
            return Ok(());
        }
        self.types.ids.insert(ty, id);
        self.sections.globals.push(self.origin, OpTypeStruct, &[&[id], &members[..]].concat())?;
        self.describe_struct(ty, structure, id)?;
        while self.types.open.is_empty()
            && let Some((pointer, id)) = self.types.forward.pop()
        {
            let words = [id, pointer.storage_class().value(), self.type_id(pointer.pointee())?];
            self.sections.globals.push(self.origin, OpTypePointer, &words)?;
        }
        Ok(())
    }

    fn describe_struct(&mut self, ty: Type, structure: &StructType, id: u32) -> Result<()> {
        self.name_struct(structure, id)?;
        for (index, member) in (0..).zip(structure.members()) {
            if let Some(offset) = member.offset() {
                self.sections.decorations.push(
                    self.origin,
                    OpMemberDecorate,
                    &[id, index, Decoration::Offset.value(), offset],
                )?;
            }
            for decoration in member.decorations() {
                self.decorate(Target::Member(id, index), decoration.kind().value(), decoration.value())?;
            }
        }
        let mut of_members = structure.members().iter().flat_map(StructMember::decorations);
        if self.repairs && of_members.any(|decoration| decoration.kind() == Decoration::BuiltIn) {
            self.types.implied_blocks.push((ty, self.origin));
        }
        for decoration in structure.decorations() {
            self.decorate(Target::Id(id), decoration.kind().value(), decoration.value())?;
            if matches!(decoration.kind(), Decoration::Block | Decoration::BufferBlock) {
                self.types.blocks.push(ty);
            }
        }
        Ok(())
    }

    /// The types that a module may declare only once.
    fn plain_type(&mut self, ty: Type) -> Result<(Opcode, Words)> {
        let words = Words::from_slice;
        Ok(if let Some(instruction) = partless_type(ty) {
            instruction
        } else if let Some((vector, &[length])) = ty.as_vector().zip(ty.shape())
            && !vector.is_scalable()
        {
            (OpTypeVector, words(&[self.type_id(vector.element_type())?, size(length)?]))
        } else if let Some(function) = ty.as_function() {
            let result = function.results().first().copied().unwrap_or_else(Type::none);
            (OpTypeFunction, self.type_ids([&result].into_iter().chain(function.inputs()))?)
        } else if let Some(matrix) = ty.downcast::<MatrixType>() {
            (OpTypeMatrix, words(&[self.type_id(matrix.column())?, matrix.columns()]))
        } else if let Some(image) = ty.downcast::<ImageType>() {
            let element = self.type_id(image.element())?;
            let (dim, depth, arrayed) = (image.dim().value(), image.depth().value(), image.arrayed().value());
            let (sampling, sampler) = (image.sampling().value(), image.sampler_use().value());
            (OpTypeImage, words(&[element, dim, depth, arrayed, sampling, sampler, image.format().value()]))
        } else if let Some(sampled) = ty.downcast::<SampledImageType>() {
            (OpTypeSampledImage, words(&[self.type_id(sampled.image())?]))
        } else if let Some(matrix) = ty.downcast::<CooperativeMatrixType>() {
            let mut operands = words(&[self.type_id(matrix.element())?]);
            for number in [matrix.scope().value(), matrix.rows(), matrix.columns(), matrix.usage().value()] {
                operands.push(self.number_id(number)?);
            }
            (OpTypeCooperativeMatrixKHR, operands)
        } else if let Some(tensor) = ty.downcast::<TensorArmType>() {
            (OpTypeTensorARM, self.tensor_operands(tensor.element(), tensor.sizes())?)
        } else {
            return Err(Diagnostic::error(format_args!("SPIR-V has no type like '{ty}'")));
        })
    }

    fn tensor_operands(&mut self, element: Type, sizes: &[i64]) -> Result<Words> {
        let (mut operands, rank) = (Words::from_slice(&[self.type_id(element)?]), size(sizes.len() as i64)?);
        if rank > 0 {
            operands.push(self.number_id(rank)?);
        }
        if sizes.first().is_some_and(|&first| first > 0) {
            let sizes: Result<_> = sizes.iter().map(|&each| Ok(Attribute::i32(size(each)?.cast_signed()))).collect();
            operands.push(self.constant_id(ArrayType::new(Type::i32(), rank).into(), &Attribute::array(sizes?))?);
        }
        Ok(operands)
    }
}

fn is_of_buffers(class: StorageClass) -> bool {
    use StorageClass::{PhysicalStorageBuffer, PushConstant, StorageBuffer, Uniform};
    matches!(class, PhysicalStorageBuffer | PushConstant | StorageBuffer | Uniform)
}

fn partless_type(ty: Type) -> Option<(Opcode, Words)> {
    let (opcode, operands): (_, &[u32]) = match (ty.bit_width(), ty.float_kind()) {
        _ if ty.is_none() => (OpTypeVoid, &[]),
        _ if ty.is::<SamplerType>() => (OpTypeSampler, &[]),
        _ if ty.is::<AccelerationStructureType>() => (OpTypeAccelerationStructureKHR, &[]),
        _ if ty.is::<RayQueryType>() => (OpTypeRayQueryKHR, &[]),
        (Some(1), None) => (OpTypeBool, &[]),
        (Some(width @ 2..=64), None) => (OpTypeInt, &[width, ty.is_signed_integer().into()]),
        (Some(width), Some(FloatKind::F16 | FloatKind::F32 | FloatKind::F64)) => (OpTypeFloat, &[width]),
        (Some(width), Some(FloatKind::BF16)) => (OpTypeFloat, &[width, FpEncoding::BFloat16KHR.value()]),
        _ => return None,
    };
    Some((opcode, operands.into()))
}

fn size(size: i64) -> Result<u32> {
    size.try_into().map_err(|_| Diagnostic::error(format_args!("the size {size} does not fit in a word")))
}
