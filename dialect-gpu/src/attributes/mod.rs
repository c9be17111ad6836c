//! The attributes, by family.

pub(crate) mod binaries;
pub(crate) mod cases;
pub(crate) mod mappings;

use mlirs_core::definition::Enumeration;
use mlirs_core::{AsmParser, AttributeDefinition, DialectAttribute, Result};

use self::cases::*;
use crate::syntax::Rule;
use crate::{MappingAttr, ObjectAttr, ParallelLoopDimMappingAttr, SelectObjectAttr};

pub(crate) static ALL: &[&AttributeDefinition] = &[
    AddressSpace::DEFINITION,
    AllReduceOperation::DEFINITION,
    BroadcastType::DEFINITION,
    Dimension::DEFINITION,
    MMAElementwiseOp::DEFINITION,
    Prune2To4SpMatFlag::DEFINITION,
    ShuffleMode::DEFINITION,
    SpGEMMWorkEstimationOrComputeKind::DEFINITION,
    TransposeMode::DEFINITION,
    &binaries::KERNEL_METADATA,
    &binaries::KERNEL_TABLE,
    &AttributeDefinition::new(ObjectAttr::NAME, Rule::object.id(), binaries::parse_object),
    &AttributeDefinition::new(SelectObjectAttr::NAME, Rule::select_object.id(), binaries::parse_selection),
    &AttributeDefinition::new(ParallelLoopDimMappingAttr::NAME, Rule::loop_mapping.id(), mappings::parse_loop_mapping),
    &AttributeDefinition::new("gpu.block", Rule::case.id(), |it| mappings::parse_id(it, MappingAttr::Block)),
    &AttributeDefinition::new("gpu.warpgroup", Rule::case.id(), |it| mappings::parse_id(it, MappingAttr::Warpgroup)),
    &AttributeDefinition::new("gpu.warp", Rule::case.id(), |it| mappings::parse_id(it, MappingAttr::Warp)),
    &AttributeDefinition::new("gpu.thread", Rule::case.id(), |it| mappings::parse_id(it, MappingAttr::Thread)),
    &AttributeDefinition::new("gpu.lane", Rule::case.id(), |it| mappings::parse_id(it, MappingAttr::Lane)),
    &AttributeDefinition::new("gpu.memory_space", Rule::case.id(), mappings::parse_memory_space),
    &AttributeDefinition::new("gpu.mask", Rule::mask.id(), mappings::parse_mask),
];

/// Fills one of the named fields that an attribute may give in any order.
fn set_once<T>(parser: &mut dyn AsmParser, field: &mut Option<T>, value: T) -> Result<()> {
    field.replace(value).map_or(Ok(()), |_| Err(parser.emit_error("this field is given twice")))
}
