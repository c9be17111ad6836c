//! Reading, sampling and writing images.

use mlirs_core::{Operation, ops};

use super::image_options::verify_options;
use super::image_rules::*;
use crate::Opcode::*;
use crate::constraints::*;
use crate::rules::PURE;
use crate::syntax::Rule;
use crate::{Dim, ImageOperands, SampledImageType};

ops! {
    pub(super) static OPS;

    {
        /// The image of a sampled image.
        ImageOp "spirv.Image" .interfaces(&[&OpImage]);
    } {
        operands { sampled_image: SAMPLED_IMAGE }
        results { result: IMAGE.derived_from("sampled_image", |ty| ty.downcast().map(SampledImageType::image)) }
        .traits(PURE).syntax(Rule::image_of.syntax()).checks(&[verify_image])
    }

    {
        /// The size of an image along each dimension, then its number of layers if it has some.
        ImageQuerySizeOp "spirv.ImageQuerySize" .interfaces(&[&OpImageQuerySize]);
    } {
        operands { image: IMAGE }
        results { result: INTEGERS }
        .traits(PURE).syntax(Rule::listed_to_result.syntax()).checks(&[verify_query])
    }

    {
        /// Reads a texel of an image that has no sampler.
        ImageReadOp "spirv.ImageRead" .interfaces(&[&OpImageRead]);
    } {
        operands { image: IMAGE, coordinate: NUMBERS, operand_arguments[*]: VALUE }
        results { result: NUMBERS }
        attributes { image_operands[?]: ImageOperands }
        .syntax(Rule::image_read.syntax()).checks(&[needs_no_sampler, gives_its_elements]).verifier(verify_options)
    }

    {
        /// Writes a texel of an image that has no sampler.
        ImageWriteOp "spirv.ImageWrite" .interfaces(&[&OpImageWrite]);
    } {
        operands { image: IMAGE, coordinate: NUMBERS, texel: NUMBERS, operand_arguments[*]: VALUE }
        attributes { image_operands[?]: ImageOperands }
        .syntax(Rule::image_write.syntax()).verifier(verify_options).checks(&[
            needs_no_sampler,
            |op| is_not(op, Dim::SubpassData),
            |op| has_elements_of(op, "texel", op.operand(2).ty()),
        ])
    }

    {
        /// Reads a texel of an image that is meant for a sampler, without filtering.
        ImageFetchOp "spirv.ImageFetch" .interfaces(&[&OpImageFetch]);
    } {
        operands { image: IMAGE, coordinate: INTEGERS, operand_arguments[*]: VALUE }
        results { result: FETCHED_TEXEL }
        attributes { image_operands[?]: ImageOperands }
        .syntax(Rule::image_read.syntax()).checks(&[|op| is_not(op, Dim::Cube), needs_sampler, gives_its_elements]).verifier(verify_options)
    }

    {
        /// Samples an image at the level of detail that the neighbouring fragments suggest.
        ImageSampleImplicitLodOp "spirv.ImageSampleImplicitLod" .interfaces(&[&OpImageSampleImplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, operand_arguments[*]: VALUE }
        results { result: SAMPLED_TEXEL }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_sample.syntax()).checks(&[can_be_sampled, gives_its_elements]).verifier(verify_options)
    }

    {
        /// Samples an image at the level of detail that `Lod` or `Grad` gives.
        ImageSampleExplicitLodOp "spirv.ImageSampleExplicitLod" .interfaces(&[&OpImageSampleExplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: NUMBERS, operand_arguments[*]: VALUE }
        results { result: SAMPLED_TEXEL }
        attributes { image_operands: ImageOperands }
        .traits(PURE).syntax(Rule::image_sample.syntax()).checks(&[can_be_sampled, gives_its_elements, has_level]).verifier(verify_options)
    }

    {
        /// Samples a depth at a projected coordinate, and compares it with `dref`.
        ImageSampleProjDrefImplicitLodOp "spirv.ImageSampleProjDrefImplicitLod"
            .interfaces(&[&OpImageSampleProjDrefImplicitLod]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: NUMBERS, dref: FLOAT_32, operand_arguments[*]: VALUE }
        results { result: INTEGER_OR_FLOAT }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_compare.syntax()).checks(&[can_be_sampled, gives_one_element]).verifier(verify_options)
    }

    {
        /// Compares the depths of the four texels around a coordinate with `dref`.
        ImageDrefGatherOp "spirv.ImageDrefGather" .interfaces(&[&OpImageDrefGather]);
    } {
        operands { sampled_image: SAMPLED_IMAGE, coordinate: FLOATS, dref: FLOAT_32, operand_arguments[*]: VALUE }
        results { result: SAMPLED_TEXEL }
        attributes { image_operands[?]: ImageOperands }
        .traits(PURE).syntax(Rule::image_compare.syntax()).verifier(verify_options)
        .checks(&[is_flat, is_single_sampled, gives_its_elements])
    }
}
