//! The types of the dialect.

use mlirs_core::{AsmParser, AsmPrinter, DialectType, Result, Type, TypeDefinition};

use crate::syntax::Rule;

/// `!tosa.shape<4>`: a list of sizes that is known before the model runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeType {
    rank: u32,
}

impl ShapeType {
    /// The type of a list of `rank` sizes.
    pub fn new(rank: u32) -> Self {
        Self { rank }
    }

    /// How many sizes the list holds.
    pub fn rank(&self) -> usize {
        self.rank as usize
    }
}

impl DialectType for ShapeType {
    const NAME: &'static str = "tosa.shape";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{}>", self.rank);
    }
}

/// `!tosa.mxint8`: the 8-bit integer element of a block-scaled tensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MxInt8Type;

impl DialectType for MxInt8Type {
    const NAME: &'static str = "tosa.mxint8";

    fn print(&self, _: &mut dyn AsmPrinter) {}
}

pub(crate) static ALL: &[&TypeDefinition] = &[
    &TypeDefinition::new(ShapeType::NAME, Rule::shape_type.id(), parse_shape),
    &TypeDefinition::new(MxInt8Type::NAME, Rule::mxint8_type.id(), |_| Ok(Type::new(MxInt8Type))),
];

/// The rank of a `!tosa.shape`.
pub(crate) fn shape_rank(ty: Type) -> Option<usize> {
    ty.downcast().map(ShapeType::rank)
}

/// `!tosa.shape<rank>`, if that can be written.
pub(crate) fn shape_of_rank(rank: i128) -> Option<Type> {
    let rank = i32::try_from(rank).ok()?.try_into().ok()?;
    Some(Type::new(ShapeType::new(rank)))
}

fn parse_shape(parser: &mut dyn AsmParser) -> Result<Type> {
    let rank = parser.parse_integer()?;
    let invalid = || parser.emit_error(format_args!("invalid rank (must be from 0 to {}): {rank}", i32::MAX));
    shape_of_rank(rank.into()).ok_or_else(invalid)
}
