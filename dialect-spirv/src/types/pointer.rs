//! `!spirv.ptr`.

use std::cell::Cell;

use mlirs_core::{AsmPrinter, DialectType, Type};

use crate::StorageClass;
use crate::enums::name_of;

const RECENT_COUNT: usize = 64;

thread_local! {
    /// Every load and store spells its pointer's type as two parts, and should not pay for the shared interner.
    static RECENT: [Cell<Option<(PointerType, Type)>>; RECENT_COUNT] = const { [const { Cell::new(None) }; RECENT_COUNT] };
}

/// `!spirv.ptr<f32, Function>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointerType {
    pointee: Type,
    storage_class: StorageClass,
}

impl PointerType {
    /// A pointer to a `pointee` in this kind of memory.
    pub fn new(pointee: Type, storage_class: StorageClass) -> Self {
        Self { pointee, storage_class }
    }

    /// What it points to.
    #[inline]
    pub fn pointee(&self) -> Type {
        self.pointee
    }

    /// The kind of memory that it points into.
    #[inline]
    pub fn storage_class(&self) -> StorageClass {
        self.storage_class
    }
}

impl From<PointerType> for Type {
    #[inline]
    fn from(pointer: PointerType) -> Type {
        let address = std::ptr::from_ref(pointer.pointee.kind()).addr();
        let slot = ((address >> 4) ^ (address >> 10)).wrapping_add(pointer.storage_class as usize * 5) % RECENT_COUNT;
        RECENT.with(|recent| match recent[slot].get() {
            Some((known, ty)) if known == pointer => ty,
            _ => {
                let ty = Type::new(pointer);
                recent[slot].set(Some((pointer, ty)));
                ty
            }
        })
    }
}

impl DialectType for PointerType {
    const NAME: &'static str = "spirv.ptr";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        printer.print_type(self.pointee);
        [", ", name_of(self.storage_class), ">"].into_iter().for_each(|text| printer.write_str(text));
    }
}
