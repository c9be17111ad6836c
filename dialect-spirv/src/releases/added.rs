//! What the dialect adds to that of every release, for the shaders that compilers write.

use mlirs_core::definition::Enumeration;
use mlirs_core::releases::{Difference, NEWEST, Releases, since, until};
use mlirs_core::{DialectType, TypeDefinition};

use crate::ops::ADDED;
use crate::syntax::Rule;
use crate::syntax::types::parse_sampled_image_unless;
use crate::{Decoration, Dim, ExecutionModel, SampledImageType, StorageClass};

const ALL: Releases = until(NEWEST);

pub(super) const DIFFERENCES: &[Difference] = &[
    ALL.lacks_added_ops(ADDED),
    ALL.lacks_added_rules(
        "Bitcast ImageDrefGather ImageFetch ImageRead ImageSampleExplicitLod ImageSampleImplicitLod \
         ImageSampleProjDrefImplicitLod ImageWrite Select",
    ),
    ALL.lacks_data("acceleration_structure instruction ray_query sampler spec_array").if_named(),
    since(21).spells_type(&SAMPLED_IMAGE).if_named(),
    since(21).lacks_cases(Decoration::DEFINITION, "PerTaskNV PerViewNV").if_named(),
    since(21).lacks_cases(ExecutionModel::DEFINITION, "MeshNV TaskNV").if_named(),
    ALL.lacks_cases(Dim::DEFINITION, "TileImageDataEXT").if_named(),
    ALL.lacks_cases(
        StorageClass::DEFINITION,
        "HitObjectAttributeEXT HitObjectAttributeNV NodePayloadAMDX TileAttachmentQCOM TileImageEXT",
    )
    .if_named(),
];

static SAMPLED_IMAGE: TypeDefinition = TypeDefinition::new(SampledImageType::NAME, Rule::ty.id(), |parser| {
    parse_sampled_image_unless(parser, &[Dim::SubpassData, Dim::Buffer])
});
