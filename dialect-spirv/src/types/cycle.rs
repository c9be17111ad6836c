//! Turning the outlines of structs that lead to one another into their real bodies.

use hashbrown::HashMap;
use mlirs_core::Type;
use mlirs_core::base::with_room;
use mlirs_core::data::TypeKind;

use super::{array_like, array_parts};
use crate::{PointerType, StructBody, StructType};

/// Puts the real structs in the place of their outlines, and of the references to them.
pub(crate) struct Cycle<'a> {
    structs: &'a HashMap<&'a [u8], Type>,
    /// Aliases can name one type a great many times.
    replaced: HashMap<Type, Type>,
}

impl<'a> Cycle<'a> {
    /// `structs` are the real ones, by name.
    pub(crate) fn new(structs: &'a HashMap<&'a [u8], Type>) -> Self {
        Self { structs, replaced: HashMap::new() }
    }

    pub(crate) fn body_of(&mut self, outline: &StructType) -> StructBody {
        outline.body().cloned().unwrap_or_default().with_types(|ty| self.real(ty))
    }

    fn real(&mut self, ty: Type) -> Type {
        if let Some(&real) = self.replaced.get(&ty) {
            return real;
        }
        let real = with_room(|| self.rebuild(ty));
        self.replaced.insert(ty, real);
        real
    }

    fn rebuild(&mut self, ty: Type) -> Type {
        if let Some(structure) = ty.downcast::<StructType>() {
            match structure.name() {
                Some(name) => self.structs.get(name).copied().unwrap_or(ty),
                None => StructType::literal(self.body_of(structure)).into(),
            }
        } else if let Some(pointer) = ty.downcast::<PointerType>() {
            PointerType::new(self.real(pointer.pointee()), pointer.storage_class()).into()
        } else if let Some((element, stride)) = array_parts(ty) {
            array_like(ty, self.real(element), stride)
        } else {
            self.rebuild_foreign(ty)
        }
    }

    /// SPIR-V allows none of these to hold a struct, but reading only warns of them.
    fn rebuild_foreign(&mut self, ty: Type) -> Type {
        let mut all = |types: &[Type]| types.iter().map(|&ty| self.real(ty)).collect::<Vec<_>>();
        match ty.kind() {
            TypeKind::Tuple(members) => Type::tuple(&all(members)),
            TypeKind::Function(function) => Type::function(&all(function.inputs()), &all(function.results())),
            TypeKind::Tensor(tensor) => {
                Type::tensor_with(tensor.shape(), self.real(tensor.element_type()), tensor.encoding().cloned())
            }
            _ => ty,
        }
    }
}
