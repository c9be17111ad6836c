//! Samplers, the other ways to sample, sparse images and queries.

use mlirs_core::{OpRef, Operation, Result, Type, ensure, ops};

use crate::Opcode::*;
use crate::constraints::*;
use crate::ops::image_options::verify_options;
use crate::ops::image_rules::*;
use crate::ops::memory::pointee;
use crate::rules::{PURE, holds, result_type};
use crate::syntax::Rule;
use crate::types::{element_count, expect};
use crate::{
    Dim, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo, ImageType, PointerType, SampledImageType, StorageClass,
};

ops! {
    pub(in crate::ops) static OPS;

    {
        /// An image with a sampler. It must be used in its own block, so it is never moved or shared.
        SampledImageOp "spirv.SampledImage" .interfaces(&[&OpSampledImage]);
    } {
        operands { image: IMAGE, sampler: SAMPLER }
        results { result: SAMPLED_IMAGE }
        .syntax(Rule::listed_to_result.syntax()).checks(&[verify_sampled_image])
    }

    {
        /// As `spirv.ImageSampleImplicitLod`, for a coordinate that ends with its divisor.
        ImageSampleProjImplicitLodOp "spirv.ImageSampleProjImplicitLod" .interfaces(&[&OpImageSampleProjImplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, operand_arguments[*]: VALUE }
        results { result: SAMPLED_TEXEL }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_sample.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_its_elements])
    }

    {
        /// As `spirv.ImageSampleExplicitLod`, for a coordinate that ends with its divisor.
        ImageSampleProjExplicitLodOp "spirv.ImageSampleProjExplicitLod" .interfaces(&[&OpImageSampleProjExplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, operand_arguments[*]: VALUE }
        results { result: SAMPLED_TEXEL }
        attributes { image_operands: ImageOperands }
        .traits(PURE).syntax(Rule::image_sample.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_its_elements, has_level])
    }

    {
        /// Samples a depth, and compares it with `dref`.
        ImageSampleDrefImplicitLodOp "spirv.ImageSampleDrefImplicitLod" .interfaces(&[&OpImageSampleDrefImplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, dref: FLOAT_32, operand_arguments[*]: VALUE }
        results { result: INTEGER_OR_FLOAT }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_compare.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_one_element])
    }

    {
        /// Samples a depth at the level that `Lod` or `Grad` gives, and compares it with `dref`.
        ImageSampleDrefExplicitLodOp "spirv.ImageSampleDrefExplicitLod" .interfaces(&[&OpImageSampleDrefExplicitLod]);
        /// The same, for a coordinate that ends with its divisor.
        ImageSampleProjDrefExplicitLodOp "spirv.ImageSampleProjDrefExplicitLod" .interfaces(&[&OpImageSampleProjDrefExplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, dref: FLOAT_32, operand_arguments[*]: VALUE }
        results { result: INTEGER_OR_FLOAT }
        attributes { image_operands: ImageOperands }
        .traits(PURE).syntax(Rule::image_compare.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_one_element, has_level])
    }

    {
        /// One component of each of the four texels around a coordinate.
        ImageGatherOp "spirv.ImageGather" .interfaces(&[&OpImageGather]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, component: INTEGER_32, operand_arguments[*]: VALUE }
        results { result: SAMPLED_TEXEL }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_gather.syntax()).verifier(verify_options)
        .checks(&[is_flat, is_single_sampled, gives_its_elements])
    }

    {
        /// As `spirv.ImageSampleImplicitLod`, with a code for whether the texels were in memory.
        ImageSparseSampleImplicitLodOp "spirv.ImageSparseSampleImplicitLod" .interfaces(&[&OpImageSparseSampleImplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, operand_arguments[*]: VALUE }
        results { result: STRUCT }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_sample.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_four_elements])
    }

    {
        /// As `spirv.ImageSampleExplicitLod`, with a code for whether the texels were in memory.
        ImageSparseSampleExplicitLodOp "spirv.ImageSparseSampleExplicitLod" .interfaces(&[&OpImageSparseSampleExplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, operand_arguments[*]: VALUE }
        results { result: STRUCT }
        attributes { image_operands: ImageOperands }
        .traits(PURE).syntax(Rule::image_sample.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_four_elements, has_level])
    }

    {
        /// As `spirv.ImageSampleDrefImplicitLod`, with a code for whether the texels were in memory.
        ImageSparseSampleDrefImplicitLodOp "spirv.ImageSparseSampleDrefImplicitLod" .interfaces(&[&OpImageSparseSampleDrefImplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, dref: FLOAT_32, operand_arguments[*]: VALUE }
        results { result: STRUCT }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_compare.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_one_element])
    }

    {
        /// As `spirv.ImageSampleDrefExplicitLod`, with a code for whether the texels were in memory.
        ImageSparseSampleDrefExplicitLodOp "spirv.ImageSparseSampleDrefExplicitLod" .interfaces(&[&OpImageSparseSampleDrefExplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, dref: FLOAT_32, operand_arguments[*]: VALUE }
        results { result: STRUCT }
        attributes { image_operands: ImageOperands }
        .traits(PURE).syntax(Rule::image_compare.syntax()).verifier(verify_options)
        .checks(&[can_be_sampled, gives_one_element, has_level])
    }

    {
        /// As `spirv.ImageGather`, with a code for whether the texels were in memory.
        ImageSparseGatherOp "spirv.ImageSparseGather" .interfaces(&[&OpImageSparseGather]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, component: INTEGER_32, operand_arguments[*]: VALUE }
        results { result: STRUCT }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_gather.syntax()).verifier(verify_options)
        .checks(&[is_flat, is_single_sampled, gives_four_elements])
    }

    {
        /// As `spirv.ImageDrefGather`, with a code for whether the texels were in memory.
        ImageSparseDrefGatherOp "spirv.ImageSparseDrefGather" .interfaces(&[&OpImageSparseDrefGather]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, dref: FLOAT_32, operand_arguments[*]: VALUE }
        results { result: STRUCT }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_compare.syntax()).verifier(verify_options)
        .checks(&[is_flat, is_single_sampled, gives_four_elements])
    }

    {
        /// As `spirv.ImageFetch`, with a code for whether the texel was in memory.
        ImageSparseFetchOp "spirv.ImageSparseFetch" .interfaces(&[&OpImageSparseFetch])
            .checks(&[|op| is_not(op, Dim::Cube), needs_sampler, gives_four_elements]);
        /// As `spirv.ImageRead`, with a code for whether the texel was in memory.
        ImageSparseReadOp "spirv.ImageSparseRead" .interfaces(&[&OpImageSparseRead])
            .checks(&[|op| is_not(op, Dim::SubpassData), needs_no_sampler, gives_its_elements]);
    } {
        operands { image: IMAGE, coordinate: INTEGERS, operand_arguments[*]: VALUE }
        results { result: STRUCT }
        attributes { image_operands[?]: ImageOperands }
        .syntax(Rule::image_read.syntax()).verifier(verify_options)
    }

    {
        /// Whether the code of a sparse op says that all its texels were in memory.
        ImageSparseTexelsResidentOp "spirv.ImageSparseTexelsResident" .interfaces(&[&OpImageSparseTexelsResident]);
    } {
        operands { code: INTEGER }
        results { result: BOOL }
        .traits(PURE).syntax(Rule::listed.syntax())
    }

    {
        /// A pointer to one texel, for atomic ops.
        ImageTexelPointerOp "spirv.ImageTexelPointer" .interfaces(&[&OpImageTexelPointer]);
    } {
        operands { image: POINTER, coordinate: INTEGERS, sample: INTEGER }
        results { result: POINTER }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_texel_pointer])
    }

    {
        /// The size of one level of an image, then its number of layers if it has some.
        ImageQuerySizeLodOp "spirv.ImageQuerySizeLod" .interfaces(&[&OpImageQuerySizeLod]);
    } {
        operands { image: IMAGE, level: INTEGER }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[can_have_levels, is_single_sampled, gives_each_size])
    }

    {
        /// The level that sampling at a coordinate would read, and the level of detail before it is clamped.
        ImageQueryLodOp "spirv.ImageQueryLod" .interfaces(&[&OpImageQueryLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS }
        results { result: FLOAT_VECTOR }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[can_have_levels, gives_two_levels])
    }

    {
        /// The number of levels of an image.
        ImageQueryLevelsOp "spirv.ImageQueryLevels" .interfaces(&[&OpImageQueryLevels]).checks(&[can_have_levels]);
        /// The number of samples of each texel.
        ImageQuerySamplesOp "spirv.ImageQuerySamples" .interfaces(&[&OpImageQuerySamples]).checks(&[has_samples]);
    } {
        operands { image: IMAGE }
        results { result: INTEGER }
        .traits(PURE).syntax(Rule::listed_to_result.syntax())
    }
}

fn verify_sampled_image(op: OpRef<'_>) -> Result<()> {
    let (image, sampled) = (image_of(op)?, expect::<SampledImageType>(result_type(op))?);
    let sampled = expect::<ImageType>(sampled.image())?;
    // HLSL says whether an image holds depths only where it is sampled.
    let but_depth =
        |it: &ImageType| (it.element(), it.dim(), it.arrayed(), it.sampling(), it.sampler_use(), it.format());
    holds(op, but_depth(image) == but_depth(sampled), "type of 'result' wraps the image type of 'image'")?;
    let is_storage = image.sampler_use() == ImageSamplerUseInfo::NoSampler;
    holds(op, !is_storage, "the sampled operand of the underlying image must be SamplerUnknown or NeedSampler")
}

fn gives_four_elements(op: OpRef<'_>) -> Result<()> {
    let texel = texel_of(op)?;
    ensure!(op, element_count(texel) == 4, "must give a texel of four components, but gives '{texel}'");
    gives_its_elements(op)
}

fn can_have_levels(op: OpRef<'_>) -> Result<()> {
    holds(
        op,
        has_levels(image_of(op)?),
        "the Dim operand of the underlying image must be Dim1D or Dim2D or Dim3D or Cube",
    )
}

fn has_samples(op: OpRef<'_>) -> Result<()> {
    let has_several = image_of(op)?.sampling() == ImageSamplingInfo::MultiSampled;
    holds(op, has_several, "the MS operand of the underlying image type must be MultiSampled")
}

fn gives_two_levels(op: OpRef<'_>) -> Result<()> {
    let result = result_type(op);
    ensure!(op, element_count(result) == 2, "must give two floats, but gives '{result}'");
    Ok(())
}

fn verify_texel_pointer(op: OpRef<'_>) -> Result<()> {
    let (pointer, coordinate) = (op.operand(0).ty(), op.operand(1).ty());
    let image = pointee(pointer).and_then(Type::downcast::<ImageType>);
    let image =
        image.ok_or_else(|| op.emit_op_error(format_args!("needs a pointer to an image, but has '{pointer}'")))?;
    let wanted = PointerType::new(image.element(), StorageClass::Image).into();
    ensure!(op, result_type(op) == wanted, "must give a '{wanted}'");
    // The face and the layer of a cube are one number.
    let count = if image.dim() == Dim::Cube { 3 } else { image.dimensions() + layer_components(image) };
    ensure!(
        op,
        element_count(coordinate) == count,
        "needs a coordinate of {count} component(s), but has '{coordinate}'"
    );
    Ok(())
}
