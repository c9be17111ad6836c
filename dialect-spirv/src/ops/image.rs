//! Reading, sampling and writing images.

use mlirs_core::definition::Enumeration;
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Result, Type, Verifier, ensure, ops};

use crate::Opcode::*;
use crate::constraints::*;
use crate::rules::{PURE, holds, require, result_type, warn_unless};
use crate::syntax::Rule;
use crate::types::{element_count, expect};
use crate::{
    Dim, ImageArrayedInfo, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo, ImageType, SampledImageType,
};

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

const RESULT_MATCHES: &str = "type of 'result' matches image type of 'sampled_image'";

/// The image that the first operand is or holds.
fn image_of(op: OpRef<'_>) -> Result<&'static ImageType> {
    let ty = op.operand(0).ty();
    expect(ty.downcast().map_or(ty, SampledImageType::image))
}

fn options_of(op: OpRef<'_>) -> Option<ImageOperands> {
    op.attributes().read::<ImageOperands>("image_operands")
}

fn verify_image(op: OpRef<'_>) -> Result<()> {
    holds(op, expect::<SampledImageType>(op.operand(0).ty())?.image() == result_type(op), RESULT_MATCHES)
}

fn verify_query(op: OpRef<'_>) -> Result<()> {
    let image = image_of(op)?;
    let dimensions = match image.dim() {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim2D | Dim::Cube | Dim::Rect => 2,
        Dim::Dim3D => 3,
        Dim::SubpassData => {
            return Err(op.emit_error("the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect"));
        }
    };
    require!(
        op,
        !has_levels(image)
            || image.sampling() == ImageSamplingInfo::MultiSampled
            || image.sampler_use() != ImageSamplerUseInfo::NeedSampler,
        "if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2"
    );
    let (wanted, found) = (dimensions + layer_components(image), element_count(result_type(op)));
    require!(op, found == wanted, "expected the result to have {wanted} component(s), but found {found} component(s)");
    Ok(())
}

fn has_levels(image: &ImageType) -> bool {
    matches!(image.dim(), Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube)
}

fn layer_components(image: &ImageType) -> u64 {
    (image.arrayed() == ImageArrayedInfo::Arrayed).into()
}

fn is_not(op: OpRef<'_>, dim: Dim) -> Result<()> {
    let is_other = image_of(op)?.dim() != dim;
    ensure!(op, is_other, "failed to verify that the Dim operand of the underlying image must not be {dim}");
    Ok(())
}

fn is_flat(op: OpRef<'_>) -> Result<()> {
    let is_flat = matches!(image_of(op)?.dim(), Dim::Dim2D | Dim::Cube | Dim::Rect);
    holds(op, is_flat, "the Dim operand of the underlying image must be Dim2D or Cube or Rect")
}

fn is_single_sampled(op: OpRef<'_>) -> Result<()> {
    let is_single = image_of(op)?.sampling() == ImageSamplingInfo::SingleSampled;
    holds(op, is_single, "the MS operand of the underlying image type must be SingleSampled")
}

fn can_be_sampled(op: OpRef<'_>) -> Result<()> {
    is_not(op, Dim::Buffer).and_then(|()| is_single_sampled(op))
}

fn needs_sampler(op: OpRef<'_>) -> Result<()> {
    let needs_one = image_of(op)?.sampler_use() == ImageSamplerUseInfo::NeedSampler;
    holds(op, needs_one, "the sampled operand of the underlying image must be NeedSampler")
}

fn needs_no_sampler(op: OpRef<'_>) -> Result<()> {
    let needs_one = image_of(op)?.sampler_use() == ImageSamplerUseInfo::NeedSampler;
    holds(op, !needs_one, "the sampled operand of the underlying image must be SamplerUnknown or NoSampler")
}

fn has_elements_of(op: OpRef<'_>, name: &str, texel: Type) -> Result<()> {
    let element = image_of(op)?.element();
    let fits = element.is_none() || element == texel.element_type();
    ensure!(op, fits, "failed to verify that the {name} component type must match the image sampled type");
    Ok(())
}

fn gives_its_elements(op: OpRef<'_>) -> Result<()> {
    has_elements_of(op, "result", result_type(op))
}

fn gives_one_element(op: OpRef<'_>) -> Result<()> {
    holds(op, image_of(op)?.element() == result_type(op), RESULT_MATCHES)
}

fn has_level(op: OpRef<'_>) -> Result<()> {
    let options = options_of(op).unwrap_or_default();
    let is_given = options.contains(ImageOperands::LOD) || options.contains(ImageOperands::GRAD);
    holds(op, is_given, "either Lod or Grad image operands must be present")
}

fn verify_options<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    use ImageOperands as Options;
    let mut arguments = op.operands().slice(op.definition().operands().len() - 1..);
    let Some(options) = options_of(op) else {
        require!(
            op,
            arguments.is_empty(),
            "the Image Operands should encode what operands follow, as per Image Operands"
        );
        return Ok(());
    };
    require!(op, !options.contains(Options::LOD | Options::GRAD), "it is invalid to set both the Lod and Grad bits");
    let is_explicit = op.is::<ImageSampleExplicitLodOp>();
    if options.contains(Options::BIAS) {
        let is_implicit = op.is::<ImageSampleImplicitLodOp>() || op.is::<ImageSampleProjDrefImplicitLodOp>();
        require!(op, is_implicit, "Bias is only valid with implicit-lod instructions");
        arguments = take_level(op, Options::BIAS, arguments)?;
    }
    if options.contains(Options::LOD) {
        require!(op, is_explicit, "Lod is only valid with explicit-lod and fetch instructions");
        arguments = take_level(op, Options::LOD, arguments)?;
    }
    if options.contains(Options::GRAD) {
        require!(op, is_explicit, "Grad is only valid with explicit-lod instructions");
        arguments = take_gradients(op, arguments)?;
    }
    require!(op, arguments.is_empty(), "too many image operand arguments have been provided");
    let others = [Options::CONST_OFFSET, Options::OFFSET, Options::CONST_OFFSETS, Options::OFFSETS, Options::SAMPLE];
    for option in
        others.into_iter().chain([Options::MIN_LOD, Options::MAKE_TEXEL_AVAILABLE, Options::MAKE_TEXEL_VISIBLE])
    {
        warn_unless!(verifier, op, options.value() & option.value() == 0, "lacks the argument of '{option}'");
    }
    Ok(())
}

/// Returns the arguments after that of `option`. The ops that come here have refused an image of several samples.
fn take_level<'m>(op: OpRef<'m>, option: ImageOperands, arguments: ValueRange<'m>) -> Result<ValueRange<'m>> {
    require!(op, !arguments.is_empty(), "{option} operand requires 1 argument");
    let prefix = if option == ImageOperands::LOD { "for sampling operations, " } else { "" };
    require!(op, arguments.at(0).ty().is_float(), "{prefix}{option} must be a floating-point type scalar");
    require!(
        op,
        has_levels(image_of(op)?),
        "{option} must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube"
    );
    Ok(arguments.slice(1..))
}

fn take_gradients<'m>(op: OpRef<'m>, arguments: ValueRange<'m>) -> Result<ValueRange<'m>> {
    require!(op, arguments.len() >= 2, "Grad operand requires 2 arguments (scalars or vectors)");
    let gradients = [arguments.at(0).ty(), arguments.at(1).ty()];
    require!(
        op,
        gradients.iter().all(|ty| ty.is_vector()) || gradients.iter().all(|ty| ty.is_float()),
        "Grad arguments must be a scalar or vector of floating-point type"
    );
    let wanted = (element_count(op.operand(1).ty()) - layer_components(image_of(op)?)).max(1);
    require!(
        op,
        gradients.iter().all(|&ty| element_count(ty) == wanted),
        "number of components of each Grad argument must equal the number of components in coordinate, minus the \
         array layer component, if present"
    );
    let are_floats = gradients.iter().all(|ty| ty.element_type().is_float());
    require!(op, are_floats, "Grad arguments must be a vector of floating-point type");
    Ok(arguments.slice(2..))
}
