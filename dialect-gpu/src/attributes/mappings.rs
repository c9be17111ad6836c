//! What says which part of the hardware runs a dimension of a parallel loop.

use mlirs_core::affine::AffineMap;
use mlirs_core::{AsmParser, AsmPrinter, Attribute, Diagnostic, DialectAttribute, Result, Type};

use super::set_once;
use crate::syntax::Rule;
use crate::{AddressSpace, MappingId, Processor};

/// An entry in the `mapping` of an `scf.forall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MappingAttr {
    /// `#gpu.block<x>`
    Block(MappingId),
    /// `#gpu.warpgroup<x>`
    Warpgroup(MappingId),
    /// `#gpu.warp<x>`
    Warp(MappingId),
    /// `#gpu.thread<x>`
    Thread(MappingId),
    /// `#gpu.lane<x>`
    Lane(MappingId),
    /// `#gpu.memory_space<workgroup>`
    MemorySpace(AddressSpace),
    /// `#gpu.mask<15>`: a bit for each unit that takes part.
    Mask(u64),
}

impl DialectAttribute for MappingAttr {
    const NAME: &str = "gpu.block";

    fn name(&self) -> &'static str {
        match self {
            Self::Block(_) => Self::NAME,
            Self::Warpgroup(_) => "gpu.warpgroup",
            Self::Warp(_) => "gpu.warp",
            Self::Thread(_) => "gpu.thread",
            Self::Lane(_) => "gpu.lane",
            Self::MemorySpace(_) => "gpu.memory_space",
            Self::Mask(_) => "gpu.mask",
        }
    }

    fn print(&self, printer: &mut dyn AsmPrinter) {
        match self {
            Self::Block(id) | Self::Warpgroup(id) | Self::Warp(id) | Self::Thread(id) | Self::Lane(id) => {
                write!(printer, "<{id}>");
            }
            Self::MemorySpace(space) => write!(printer, "<{space}>"),
            Self::Mask(bits) => write!(printer, "<{bits}>"),
        }
    }
}

/// `#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>`, for an `scf.parallel`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ParallelLoopDimMappingAttr {
    /// What runs the dimension.
    pub processor: Processor,
    /// From the processor's index to that of the turn.
    pub map: AffineMap,
    /// From the number of turns to that of processors.
    pub bound: AffineMap,
}

impl DialectAttribute for ParallelLoopDimMappingAttr {
    const NAME: &str = "gpu.loop_dim_map";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<processor = {}, map = {}, bound = {}>", self.processor, self.map, self.bound);
    }
}

pub(super) fn parse_id(parser: &mut dyn AsmParser, level: fn(MappingId) -> MappingAttr) -> Result<Attribute> {
    Ok(Attribute::new(level(parser.parse_enum()?)))
}

pub(super) fn parse_memory_space(parser: &mut dyn AsmParser) -> Result<Attribute> {
    Ok(Attribute::new(MappingAttr::MemorySpace(parser.parse_enum()?)))
}

pub(super) fn parse_mask(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let bits = parser.parse_attribute_of_type(Type::i64())?.as_i64();
    let bits = bits.ok_or_else(|| parser.emit_error("expected an integer"))?;
    Ok(Attribute::new(MappingAttr::Mask(bits.cast_unsigned())))
}

pub(super) fn parse_loop_mapping(parser: &mut dyn AsmParser) -> Result<Attribute> {
    let (mut processor, mut map, mut bound) = (None, None, None);
    for _ in 0..3 {
        if parser.eat(Rule::processor) {
            let value = parser.parse_enum()?;
            set_once(parser, &mut processor, value)?;
        } else {
            let field = if parser.eat(Rule::bound) { &mut bound } else { &mut map };
            let value = parser.parse_bare_affine_map()?;
            set_once(parser, field, value)?;
        }
    }
    let fields = processor.zip(map).zip(bound);
    let ((processor, map), bound) =
        fields.ok_or_else(|| Diagnostic::error("expected a processor, a map and a bound"))?;
    Ok(Attribute::new(ParallelLoopDimMappingAttr { processor, map, bound }))
}
