//! The types of the dialect.

use mlirs_core::definition::Enumeration;
use mlirs_core::numeric::{Float, FloatKind};
use mlirs_core::{AsmParser, AsmPrinter, DialectType, Result, Type, TypeDefinition};

use crate::BlockShape;
use crate::constraints::{is_block_element, is_block_scale};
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

    fn dense_stand_in(&self) -> Option<Type> {
        Some(Type::i8())
    }
}

/// `!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>`: an element that shares a scale with the rest of its block.
/// MLIR 22 does not have it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlockScaledType {
    block_shape: BlockShape,
    value_type: Type,
    scales: Box<[Float]>,
}

impl BlockScaledType {
    const SCALE: FloatKind = FloatKind::F8E8M0FNU;

    /// The type of such elements; `None` unless a block can hold a `value_type`.
    pub fn new(block_shape: BlockShape, value_type: Type) -> Option<Self> {
        is_block_element(value_type).then(|| Self { block_shape, value_type, scales: Box::default() })
    }

    /// Which elements share a scale.
    pub fn block_shape(&self) -> BlockShape {
        self.block_shape
    }

    /// The type of an element before it is scaled.
    pub fn value_type(&self) -> Type {
        self.value_type
    }

    /// The scale of each block. Only the type of a constant's `values` has them.
    pub fn scales(&self) -> &[Float] {
        &self.scales
    }

    /// How many elements a block has.
    pub(crate) fn block_size(&self) -> i64 {
        self.block_shape.value().into()
    }
}

impl DialectType for BlockScaledType {
    const NAME: &'static str = "tosa.block_scaled";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{}:{}:", self.block_shape, Self::SCALE.name());
        printer.print_type(self.value_type);
        for (index, &scale) in self.scales.iter().enumerate() {
            printer.write_str(if index == 0 { ", {" } else { ", " });
            printer.print_float(scale);
        }
        printer.write_str(if self.scales.is_empty() { ">" } else { "}>" });
    }

    fn dense_stand_in(&self) -> Option<Type> {
        Some(if self.value_type.is::<MxInt8Type>() { Type::i8() } else { self.value_type })
    }
}

pub(crate) static ALL: &[&TypeDefinition] = &[
    &TypeDefinition::new(ShapeType::NAME, Rule::shape_type.id(), parse_shape),
    &TypeDefinition::new(MxInt8Type::NAME, Rule::mxint8_type.id(), |_| Ok(Type::new(MxInt8Type))),
    &TypeDefinition::new(BlockScaledType::NAME, Rule::block_scaled_type.id(), parse_block_scaled),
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

fn parse_block_scaled(parser: &mut dyn AsmParser) -> Result<Type> {
    let block_shape = parser.parse_enum()?;
    parse_scale_type(parser)?;
    let ty = BlockScaledType::new(block_shape, parser.parse_type()?);
    let ty = ty.ok_or_else(|| parser.emit_error("failed to verify 'value_type': micro-scaling format number"))?;
    let mut scales = Vec::new();
    while parser.eat(Rule::scale) {
        scales.push(parser.parse_float(BlockScaledType::SCALE)?);
        if parser.at(Rule::ty) {
            parse_scale_type(parser)?;
        }
    }
    Ok(Type::new(BlockScaledType { scales: scales.into(), ..ty }))
}

fn parse_scale_type(parser: &mut dyn AsmParser) -> Result<()> {
    match is_block_scale(parser.parse_type()?) {
        true => Ok(()),
        false => Err(parser.emit_error("failed to verify 'scale_type': micro-scaling format scale number")),
    }
}
