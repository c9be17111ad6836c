//! What the ops on images ask of their images and their texels.

use mlirs_core::{OpRef, Operation, Result, Type, ensure};

use crate::rules::{holds, require, result_type};
use crate::types::{element_count, expect};
use crate::{
    Dim, ImageArrayedInfo, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo, ImageType, SampledImageType,
    StructType,
};

const RESULT_MATCHES: &str = "type of 'result' matches image type of 'sampled_image'";

/// The image that the first operand is or holds.
pub(super) fn image_of(op: OpRef<'_>) -> Result<&'static ImageType> {
    let ty = op.operand(0).ty();
    expect(ty.downcast().map_or(ty, SampledImageType::image))
}

/// The type of the texel that it gives, which a sparse op has after a code for whether that was in memory.
pub(super) fn texel_of(op: OpRef<'_>) -> Result<Type> {
    match result_type(op).downcast().map(StructType::members) {
        None => Ok(result_type(op)),
        Some([code, texel]) if code.ty().is_integer() => Ok(texel.ty()),
        Some(_) => Err(op.emit_op_error("must give a struct of an integer and a texel")),
    }
}

pub(super) fn options_of(op: OpRef<'_>) -> Option<ImageOperands> {
    op.attributes().read::<ImageOperands>("image_operands")
}

pub(super) fn verify_image(op: OpRef<'_>) -> Result<()> {
    holds(op, expect::<SampledImageType>(op.operand(0).ty())?.image() == result_type(op), RESULT_MATCHES)
}

pub(super) fn verify_query(op: OpRef<'_>) -> Result<()> {
    let image = image_of(op)?;
    let has_size = !matches!(image.dim(), Dim::SubpassData | Dim::TileImageDataEXT);
    require!(op, has_size, "the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect");
    require!(
        op,
        !has_levels(image)
            || image.sampling() == ImageSamplingInfo::MultiSampled
            || image.sampler_use() != ImageSamplerUseInfo::NeedSampler,
        "if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2"
    );
    gives_each_size(op)
}

pub(super) fn gives_each_size(op: OpRef<'_>) -> Result<()> {
    let image = image_of(op)?;
    // The faces of a cube have one size.
    let dimensions = if image.dim() == Dim::Cube { 2 } else { image.dimensions() };
    let (wanted, found) = (dimensions + layer_components(image), element_count(result_type(op)));
    require!(op, found == wanted, "expected the result to have {wanted} component(s), but found {found} component(s)");
    Ok(())
}

pub(super) fn has_levels(image: &ImageType) -> bool {
    matches!(image.dim(), Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube)
}

pub(super) fn layer_components(image: &ImageType) -> u64 {
    (image.arrayed() == ImageArrayedInfo::Arrayed).into()
}

pub(super) fn is_not(op: OpRef<'_>, dim: Dim) -> Result<()> {
    let is_other = image_of(op)?.dim() != dim;
    ensure!(op, is_other, "failed to verify that the Dim operand of the underlying image must not be {dim}");
    Ok(())
}

pub(super) fn is_flat(op: OpRef<'_>) -> Result<()> {
    let is_flat = matches!(image_of(op)?.dim(), Dim::Dim2D | Dim::Cube | Dim::Rect);
    holds(op, is_flat, "the Dim operand of the underlying image must be Dim2D or Cube or Rect")
}

pub(super) fn is_single_sampled(op: OpRef<'_>) -> Result<()> {
    let is_single = image_of(op)?.sampling() == ImageSamplingInfo::SingleSampled;
    holds(op, is_single, "the MS operand of the underlying image type must be SingleSampled")
}

pub(super) fn can_be_sampled(op: OpRef<'_>) -> Result<()> {
    is_not(op, Dim::Buffer).and_then(|()| is_single_sampled(op))
}

pub(super) fn needs_sampler(op: OpRef<'_>) -> Result<()> {
    let needs_one = image_of(op)?.sampler_use() == ImageSamplerUseInfo::NeedSampler;
    holds(op, needs_one, "the sampled operand of the underlying image must be NeedSampler")
}

pub(super) fn needs_no_sampler(op: OpRef<'_>) -> Result<()> {
    let needs_one = image_of(op)?.sampler_use() == ImageSamplerUseInfo::NeedSampler;
    holds(op, !needs_one, "the sampled operand of the underlying image must be SamplerUnknown or NoSampler")
}

pub(super) fn has_elements_of(op: OpRef<'_>, name: &str, texel: Type) -> Result<()> {
    let element = image_of(op)?.element();
    let fits = element.is_none() || element == texel.element_type();
    ensure!(op, fits, "failed to verify that the {name} component type must match the image sampled type");
    Ok(())
}

pub(super) fn gives_its_elements(op: OpRef<'_>) -> Result<()> {
    has_elements_of(op, "result", texel_of(op)?)
}

pub(super) fn gives_one_element(op: OpRef<'_>) -> Result<()> {
    holds(op, image_of(op)?.element() == texel_of(op)?, RESULT_MATCHES)
}

pub(super) fn has_level(op: OpRef<'_>) -> Result<()> {
    let options = options_of(op).unwrap_or_default();
    let is_given = options.contains(ImageOperands::LOD) || options.contains(ImageOperands::GRAD);
    holds(op, is_given, "either Lod or Grad image operands must be present")
}
