//! What a value is while a program runs.

mod constants;
mod element;
mod lanes;
mod line;
mod memory;
mod memref;
mod storage;
mod tensor;
mod view;

use std::rc::Rc;

pub(crate) use element::represented;
pub use element::{Element, Number, Representation};
pub use lanes::Lane;
pub(crate) use line::{Line, OpenLine};
pub use memory::{Memory, Scratch};
pub(crate) use memref::Buffer;
pub use memref::MemRef;
use mlirs_core::OpRef;
pub use tensor::Tensor;
pub(crate) use tensor::has_sizes;
pub use view::{Axis, Sizes, View};

/// A value of any type.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Datum<'m> {
    /// No value: none was given yet, or it has had its last use.
    #[default]
    Absent,
    /// An integer, a float or a complex number.
    Number(Number),
    /// A tensor or a vector.
    Tensor(Tensor),
    /// A view of memory.
    MemRef(Rc<MemRef>),
    /// A function that can be called.
    Function(OpRef<'m>),
}

impl From<Number> for Datum<'_> {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<Tensor> for Datum<'_> {
    fn from(tensor: Tensor) -> Self {
        Self::Tensor(tensor)
    }
}

impl From<MemRef> for Datum<'_> {
    fn from(memref: MemRef) -> Self {
        Self::MemRef(Rc::new(memref))
    }
}
