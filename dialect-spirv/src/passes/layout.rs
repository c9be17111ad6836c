//! Giving the type of a buffer the offsets and strides that it lacks, by Vulkan's rules for storage buffers.

use hashbrown::HashMap;
use mlirs_core::base::with_room;
use mlirs_core::{Attribute, Diagnostic, Result, Type};

use crate::types::{Composite, array_like, array_parts, element_count};
use crate::{Decoration, MatrixType, PointerType, StructBody, StructDecoration, StructMember, StructType};

/// A type with its layout.
#[derive(Clone, Copy)]
struct LaidOut {
    ty: Type,
    size: u64,
    alignment: u64,
}

/// Remembers each type, since types share their parts.
#[derive(Default)]
pub(super) struct Layouts(HashMap<Type, LaidOut>);

impl Layouts {
    /// What `ty` already says of its layout stays.
    pub(super) fn complete(&mut self, ty: Type) -> Result<Type> {
        self.lay_out(ty).map(|laid_out| laid_out.ty)
    }

    fn lay_out(&mut self, ty: Type) -> Result<LaidOut> {
        if let Some(&known) = self.0.get(&ty) {
            return Ok(known);
        }
        let laid_out = with_room(|| match (ty.downcast::<StructType>(), array_parts(ty)) {
            (Some(structure), _) if !structure.is_recursive() || structure.has_offsets() => {
                self.lay_out_struct(ty, structure)
            }
            (_, Some((element, stride))) => self.lay_out_array(ty, element, stride),
            _ => of_numbers(ty),
        })?;
        self.0.insert(ty, laid_out);
        Ok(laid_out)
    }

    fn lay_out_array(&mut self, ty: Type, element: Type, stride: Option<u32>) -> Result<LaidOut> {
        let element = self.lay_out(element)?;
        let stride = stride.map_or_else(|| word(element.size.next_multiple_of(element.alignment)), Ok)?;
        // Nothing follows an array of unknown length.
        let count = Composite::of(ty).and_then(Composite::count).unwrap_or(1);
        let size = word(count * u64::from(stride))?.into();
        Ok(LaidOut { ty: array_like(ty, element.ty, Some(stride)), size, alignment: element.alignment })
    }

    fn lay_out_struct(&mut self, ty: Type, structure: &StructType) -> Result<LaidOut> {
        let (mut members, mut end, mut alignment) = (Vec::new(), 0_u64, 1);
        for member in structure.members() {
            let own = self.lay_out(member.ty())?;
            let offset = member.offset().map_or_else(|| word(end.next_multiple_of(own.alignment)), Ok)?;
            (end, alignment) = (end.max(u64::from(offset) + own.size), alignment.max(own.alignment));
            let decorations = member.decorations().iter().cloned().chain(decorations_of_matrices(member)?);
            members.push(StructMember::new(own.ty).with_offset(offset).with_decorations(decorations));
        }
        let is_complete = members == structure.members();
        let body = StructBody::new(members).with_decorations(structure.decorations().iter().cloned());
        let ty = match structure.name() {
            _ if is_complete => ty,
            // In one file a name has one body.
            Some(name) => StructType::identified([name, b"_laid_out"].concat(), body).into(),
            None => StructType::literal(body).into(),
        };
        Ok(LaidOut { ty, size: end.next_multiple_of(alignment), alignment })
    }
}

fn of_numbers(ty: Type) -> Result<LaidOut> {
    if let Some(matrix) = ty.downcast::<MatrixType>() {
        let alignment = of_numbers(matrix.column())?.alignment;
        return Ok(LaidOut { ty, size: alignment * u64::from(matrix.columns()), alignment });
    }
    let bits = if ty.is::<PointerType>() { Some(64) } else { ty.element_type().bit_width() };
    let bytes = bits.filter(|&bits| bits >= 8).map(|bits| u64::from(bits / 8));
    let bytes = bytes.ok_or_else(|| Diagnostic::error(format_args!("'{ty}' has no layout in a buffer")))?;
    let count = u64::from(word(element_count(ty))?);
    Ok(LaidOut { ty, size: bytes * count, alignment: bytes * count.next_power_of_two() })
}

/// A member says how the matrices in it lie. One that says nothing gets them column by column.
fn decorations_of_matrices(member: &StructMember) -> Result<Vec<StructDecoration>> {
    let innermost = std::iter::successors(Some(member.ty()), |&ty| array_parts(ty).map(|(element, _)| element)).last();
    let Some(matrix) = innermost.and_then(Type::downcast::<MatrixType>) else { return Ok(Vec::new()) };
    let has = |kind| member.decorations().iter().any(|decoration| decoration.kind() == kind);
    if has(Decoration::MatrixStride) && member.offset().is_some() {
        return Ok(Vec::new());
    }
    if has(Decoration::MatrixStride) || has(Decoration::RowMajor) {
        return Err(Diagnostic::error(format_args!("'{}' has only a part of its layout", member.ty())));
    }
    let stride = Attribute::i64(of_numbers(matrix.column())?.alignment.cast_signed());
    let order = (!has(Decoration::ColMajor)).then(|| StructDecoration::new(Decoration::ColMajor, None));
    Ok(order.into_iter().chain([StructDecoration::new(Decoration::MatrixStride, Some(stride))]).collect())
}

fn word(bytes: u64) -> Result<u32> {
    bytes.try_into().map_err(|_| Diagnostic::error("a buffer of this type would have 4 GiB or more"))
}
