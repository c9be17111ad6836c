//! The rules of image types, and of reading and writing them.

use mlirs_core::definition::Enumeration;
use spirv::{Capability, Op};

use super::types::is_number;
use super::{Checker, Instruction, demand};
use crate::types::element_count;
use crate::{
    Dim, ExecutionModel, ImageArrayedInfo, ImageFormat, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo,
    ImageType, SampledImageType,
};

impl<'a, 'm> Checker<'a, 'm> {
    pub(super) fn check_image_type(&mut self, declaration: &Instruction<'_, 'm>, image: &ImageType) {
        let (ty, element) = (self.binary.ty(declaration.id), image.element());
        demand!(self, declaration, is_number(element) || element.is_none(), "uses '{ty}', whose texels are no numbers");
        if element.is_integer() && element.bit_width() == Some(64) {
            self.need_capability(declaration, &[Capability::Int64ImageEXT], format_args!(" for '{ty}'"));
        }
        let is_storage = image.sampler_use() == ImageSamplerUseInfo::NoSampler;
        if image.dim() == Dim::SubpassData {
            let fits = is_storage && image.format() == ImageFormat::Unknown;
            demand!(self, declaration, fits, "uses '{ty}', but a subpass input has 'NoSampler' and no format");
        } else if is_storage && image.sampling() == ImageSamplingInfo::MultiSampled {
            self.need_capability(declaration, &[Capability::StorageImageMultisample], format_args!(" for '{ty}'"));
        }
    }

    pub(super) fn check_sampled_image_type(&mut self, declaration: &Instruction<'_, 'm>) {
        let (ty, image) = (self.binary.ty(declaration.id), self.binary.ty(declaration.word(0)));
        let is_storage = image.downcast().map(ImageType::sampler_use) == Some(ImageSamplerUseInfo::NoSampler);
        demand!(self, declaration, !is_storage, "uses '{ty}', which samples an image that has 'NoSampler'");
    }

    pub(super) fn check_image_access(&mut self, access: &'a Instruction<'a, 'm>) {
        let options_at = match access.opcode {
            Op::ImageSampleImplicitLod | Op::ImageSampleExplicitLod | Op::ImageFetch | Op::ImageRead => 2,
            Op::ImageSampleProjDrefImplicitLod | Op::ImageDrefGather | Op::ImageWrite => 3,
            _ => return,
        };
        let ty = self.binary.type_of(access.word(0));
        let Some(image) = ty.downcast().map_or(ty, SampledImageType::image).downcast::<ImageType>() else { return };
        self.check_coordinate(access, image);
        let options = access.case::<ImageOperands>(options_at).unwrap_or_default();
        let fits = image.sampling() == ImageSamplingInfo::SingleSampled || options.contains(ImageOperands::SAMPLE);
        demand!(self, access, fits, "needs the image operand 'Sample', since its image is 'MultiSampled'");
        let both = ImageOperands::SIGN_EXTEND | ImageOperands::ZERO_EXTEND;
        demand!(self, access, !options.contains(both), "cannot have both image operands of '{both}'");
        let fits = options.value() & both.value() == 0 || !image.element().is_float();
        demand!(self, access, fits, "can only extend texels that are integers");
        if options.contains(ImageOperands::GRAD) {
            let (gradient, wanted) = (self.binary.type_of(access.word(options_at + 1)), dimensions(image));
            let fits = element_count(gradient) == wanted;
            demand!(self, access, fits, "needs gradients of {wanted} component(s), but has '{gradient}'");
        }
        match access.opcode {
            Op::ImageRead | Op::ImageWrite => self.check_storage_image(access, image),
            Op::ImageSampleExplicitLod if !self.has(Capability::Kernel) => {
                let is_float = self.binary.type_of(access.word(1)).element_type().is_float();
                demand!(self, access, is_float, "needs a coordinate of floats, outside a kernel");
            }
            _ => {}
        }
    }

    fn check_coordinate(&mut self, access: &Instruction<'_, 'm>, image: &ImageType) {
        let coordinate = self.binary.type_of(access.word(1));
        let (is_storage, is_arrayed) =
            (matches!(access.opcode, Op::ImageRead | Op::ImageWrite), image.arrayed() == ImageArrayedInfo::Arrayed);
        let is_projected = access.opcode == Op::ImageSampleProjDrefImplicitLod;
        let least = match image.dim() {
            // The face and the layer are one number there.
            Dim::Cube if is_storage => 3,
            _ => dimensions(image) + u64::from(is_arrayed) + u64::from(is_projected),
        };
        let fits = element_count(coordinate) >= least;
        demand!(self, access, fits, "needs a coordinate of at least {least} components, but has '{coordinate}'");
        let is_float = coordinate.element_type().is_float();
        demand!(self, access, !is_storage || !is_float, "needs a coordinate of integers, but has '{coordinate}'");
        if is_projected {
            demand!(self, access, is_float, "needs a coordinate of floats, but has '{coordinate}'");
            let fits = !is_arrayed && matches!(image.dim(), Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Rect);
            demand!(self, access, fits, "cannot project onto a cube or an image with layers");
        }
    }

    fn check_storage_image(&mut self, access: &'a Instruction<'a, 'm>, image: &ImageType) {
        let is_arrayed = image.arrayed() == ImageArrayedInfo::Arrayed;
        let needed = match image.dim() {
            Dim::SubpassData => return self.confine(access, &[ExecutionModel::Fragment], "reads a subpass input"),
            _ if image.sampler_use() != ImageSamplerUseInfo::NoSampler => None,
            Dim::Dim1D => Some(Capability::Image1D),
            Dim::Rect => Some(Capability::ImageRect),
            Dim::Buffer => Some(Capability::ImageBuffer),
            Dim::Cube => is_arrayed.then_some(Capability::ImageCubeArray),
            Dim::Dim2D | Dim::Dim3D => None,
        };
        let without_format = match access.opcode {
            _ if image.format() != ImageFormat::Unknown || self.has(Capability::Kernel) => None,
            Op::ImageRead => Some(Capability::StorageImageReadWithoutFormat),
            _ => Some(Capability::StorageImageWriteWithoutFormat),
        };
        for capability in needed.into_iter().chain(without_format) {
            let purpose = format_args!(" for '{}'", self.binary.type_of(access.word(0)));
            self.need_capability(access, &[capability], purpose);
        }
    }
}

/// The components of a place in one layer of `image`.
fn dimensions(image: &ImageType) -> u64 {
    match image.dim() {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim2D | Dim::Rect | Dim::SubpassData => 2,
        Dim::Dim3D | Dim::Cube => 3,
    }
}
