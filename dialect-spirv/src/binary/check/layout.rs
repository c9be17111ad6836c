//! Whether a buffer says where each of its parts lies, in a way that some device can take.
//!
//! Which alignments a device asks for depends on its client API and its features. These are the least that any asks
//! for, those of the scalar layout: each number is aligned to its size, and no two parts overlap.

use std::fmt::Display;

use hashbrown::HashMap;
use mlirs_core::base::with_room;
use spirv::{Capability, Op};

use super::{Checker, Instruction};
use crate::{Decoration, StorageClass};

/// Each type that has been measured, or found faulty.
pub(super) type Extents = HashMap<(u32, Matrices), Option<Extent>>;

/// How a struct lays out the matrices of one member.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Matrices {
    stride: Option<u32>,
    is_row_major: Option<bool>,
}

/// In bytes.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    size: u64,
    alignment: u64,
}

impl<'m> Checker<'_, 'm> {
    pub(super) fn check_buffer(&mut self, variable: &Instruction<'_, 'm>, class: StorageClass) {
        use StorageClass::{PushConstant, StorageBuffer, Uniform, Workgroup};
        let block = self.binary.without_arrays(self.binary.pointee_of(variable.id));
        let is_laid_out = matches!(class, Uniform | StorageBuffer | PushConstant)
            || (class == Workgroup && self.has(Capability::WorkgroupMemoryExplicitLayoutKHR));
        if is_laid_out && self.binary.is_block(block) {
            self.measure(variable, block, Matrices::default());
        }
    }

    /// A buffer that is reached by its address has no variable.
    pub(super) fn check_addressed_buffer(&mut self, pointer: &Instruction<'_, 'm>) {
        if pointer.case(0) == Some(StorageClass::PhysicalStorageBuffer) && self.binary.is_block(pointer.word(1)) {
            self.measure(pointer, pointer.word(1), Matrices::default());
        }
    }

    /// `None` if the type has a fault, of which only the first is reported.
    fn measure(&mut self, user: &Instruction<'_, 'm>, id: u32, matrices: Matrices) -> Option<Extent> {
        if let Some(&known) = self.extents.get(&(id, matrices)) {
            return known;
        }
        let ty = self.binary.definition(id);
        let extent = with_room(|| match ty.opcode {
            Op::TypeInt | Op::TypeFloat => Some(Extent::of_scalar(u64::from(ty.word(0) / 8))),
            Op::TypePointer => Some(Extent::of_scalar(8)),
            Op::TypeVector => Some(self.measure(user, ty.word(0), matrices)?.times(ty.word(1))),
            Op::TypeMatrix => self.measure_matrix(user, ty, matrices),
            Op::TypeArray | Op::TypeRuntimeArray => self.measure_array(user, ty, matrices),
            Op::TypeStruct => self.measure_struct(user, ty),
            _ => self.fault(user, id, "has no layout"),
        });
        self.extents.insert((id, matrices), extent);
        extent
    }

    fn measure_matrix(
        &mut self,
        user: &Instruction<'_, 'm>,
        ty: &Instruction<'_, 'm>,
        how: Matrices,
    ) -> Option<Extent> {
        let Some((stride, is_row_major)) = how.stride.zip(how.is_row_major) else {
            return self.fault(user, ty.id, "needs a 'MatrixStride', and 'ColMajor' or 'RowMajor'");
        };
        let column = self.binary.definition(ty.word(0));
        let (rows, columns) = (column.word(1), ty.word(1));
        let (count, length) = if is_row_major { (rows, columns) } else { (columns, rows) };
        let vector = self.measure(user, column.word(0), how)?.times(length);
        self.repeat(user, ty.id, vector, stride, count)
    }

    fn measure_array(&mut self, user: &Instruction<'_, 'm>, ty: &Instruction<'_, 'm>, how: Matrices) -> Option<Extent> {
        let Some(&[stride]) = self.binary.decoration((ty.id, None), Decoration::ArrayStride) else {
            return self.fault(user, ty.id, "needs a stride");
        };
        let element = self.measure(user, ty.word(0), how)?;
        // A runtime array holds one element at least.
        self.repeat(user, ty.id, element, stride, self.binary.constant(ty.word(1)).unwrap_or(1))
    }

    fn repeat(&mut self, user: &Instruction<'_, 'm>, id: u32, part: Extent, stride: u32, count: u32) -> Option<Extent> {
        let stride = u64::from(stride);
        if let Some(wanted) = part.misplacement(stride, part.size) {
            return self.fault(user, id, format_args!("has the stride {stride}, and needs {wanted}"));
        }
        Some(Extent { size: (u64::from(count.saturating_sub(1)) * stride).saturating_add(part.size), ..part })
    }

    fn measure_struct(&mut self, user: &Instruction<'_, 'm>, ty: &Instruction<'_, 'm>) -> Option<Extent> {
        let (binary, mut members) = (self.binary, Vec::new());
        if binary.is_decorated(ty.id, Decoration::GLSLShared) || binary.is_decorated(ty.id, Decoration::GLSLPacked) {
            return self.fault(user, ty.id, "cannot be 'GLSLShared' or 'GLSLPacked'");
        }
        for (index, &member) in (0..).zip(ty.operands) {
            let find = |kind| binary.decoration((ty.id, Some(index)), kind);
            let Some(&[offset]) = find(Decoration::Offset) else {
                return self.fault(user, ty.id, "needs the offset of each member");
            };
            let is_row_major = find(Decoration::RowMajor).map(|_| true).or(find(Decoration::ColMajor).map(|_| false));
            let stride = find(Decoration::MatrixStride).and_then(<[u32]>::first).copied();
            members.push((u64::from(offset), index, self.measure(user, member, Matrices { stride, is_row_major })?));
        }
        members.sort_by_key(|&(offset, _, extent)| (offset, extent.size));
        let mut whole = Extent { size: 0, alignment: 1 };
        for (offset, index, member) in members {
            if let Some(wanted) = member.misplacement(offset, whole.size) {
                return self.fault(user, ty.id, format_args!("has member {index} at {offset}, and needs {wanted}"));
            }
            whole =
                Extent { size: offset.saturating_add(member.size), alignment: whole.alignment.max(member.alignment) };
        }
        Some(whole)
    }

    fn fault(&mut self, user: &Instruction<'_, 'm>, id: u32, problem: impl Display) -> Option<Extent> {
        self.object(user, format_args!("has '{}' in a buffer, where it {problem}", self.binary.ty(id)));
        None
    }
}

impl Extent {
    fn of_scalar(size: u64) -> Self {
        Self { size, alignment: size.max(1) }
    }

    /// A vector of such scalars.
    fn times(self, length: u32) -> Self {
        Self { size: self.size * u64::from(length), ..self }
    }

    /// What `offset` should be, if it is not aligned or lies before the first byte that is `free`.
    fn misplacement(self, offset: u64, free: u64) -> Option<String> {
        let fits = offset >= free && offset.is_multiple_of(self.alignment);
        (!fits).then(|| format!("a multiple of {} that is at least {free}", self.alignment))
    }
}
