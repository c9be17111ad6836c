//! The rules of image types, and of reading and writing them.

use mlirs_core::definition::Enumeration;
use spirv::{Capability, Op};

use super::types::is_number;
use super::{Checker, Instruction, demand};
use crate::grammar::Operand;
use crate::ops::image_options::Access;
use crate::types::element_count;
use crate::{
    Dim, ExecutionModel, ImageArrayedInfo, ImageFormat, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo,
    ImageType, Opcode, SampledImageType, Version,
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
        let is_buffer = image.downcast().map(ImageType::dim) == Some(Dim::Buffer);
        let fits = !is_buffer || self.environment.version() < Version::V1_6;
        demand!(self, declaration, fits, "uses '{ty}', but from version v1.6 a buffer has no sampler");
    }

    pub(super) fn check_image_access(&mut self, access: &'a Instruction<'a, 'm>) {
        let Some(kind) = Opcode::from_value(access.opcode as u32).and_then(Access::of) else { return };
        let options_at =
            if kind == Access::Write || kind == Access::Gather || is_comparison(access.opcode) { 3 } else { 2 };
        let ty = self.binary.type_of(access.word(0));
        let Some(image) = ty.downcast().map_or(ty, SampledImageType::image).downcast::<ImageType>() else { return };
        self.check_coordinate(access, kind, image);
        let options = access.case::<ImageOperands>(options_at).unwrap_or_default();
        let fits = image.sampling() == ImageSamplingInfo::SingleSampled || options.contains(ImageOperands::SAMPLE);
        demand!(self, access, fits, "needs the image operand 'Sample', since its image is 'MultiSampled'");
        let both = ImageOperands::SIGN_EXTEND | ImageOperands::ZERO_EXTEND;
        demand!(self, access, !options.contains(both), "cannot have both image operands of '{both}'");
        let fits = options.value() & both.value() == 0 || !image.element().is_float();
        demand!(self, access, fits, "can only extend texels that are integers");
        if options.contains(ImageOperands::GRAD) {
            let (gradient, wanted) = (self.binary.type_of(access.word(options_at + 1)), image.dimensions());
            let fits = element_count(gradient) == wanted;
            demand!(self, access, fits, "needs gradients of {wanted} component(s), but has '{gradient}'");
        }
        self.check_offsets(access, options, options_at);
        match kind {
            Access::Read | Access::Write => self.check_storage_image(access, kind, image),
            Access::ExplicitLod if !self.has(Capability::Kernel) => {
                let is_float = self.binary.type_of(access.word(1)).element_type().is_float();
                demand!(self, access, is_float, "needs a coordinate of floats, outside a kernel");
            }
            _ => {}
        }
    }

    /// The result of an `OpSampledImage` cannot leave its block, or be chosen.
    pub(super) fn check_sampled_operands(&mut self, user: &Instruction<'_, 'm>, operands: &[Operand]) {
        for operand in operands.iter().filter(|_| user.function != 0) {
            let Operand::Id(_, id) = *operand else { continue };
            let source = self.binary.definition(id);
            let fits = source.opcode != Op::SampledImage || (source.block == user.block && user.opcode != Op::Select);
            demand!(self, user, fits, "cannot use a 'spirv.SampledImage' of another block, or choose one");
        }
    }

    fn check_offsets(&mut self, access: &Instruction<'_, 'm>, options: ImageOperands, options_at: usize) {
        use ImageOperands as Options;
        let offsets = [Options::CONST_OFFSET, Options::OFFSET, Options::CONST_OFFSETS, Options::OFFSETS];
        let count = offsets.into_iter().filter(|&offset| options.contains(offset)).count();
        demand!(self, access, count <= 1, "cannot have several kinds of offset");
        let has = |option| usize::from(options.contains(option));
        let offset = access.word(options_at + 1 + has(Options::BIAS) + has(Options::LOD) + 2 * has(Options::GRAD));
        let is_constant = self.binary.definition(offset).opcode.is_constant();
        let must_be = options.contains(Options::CONST_OFFSET) || options.contains(Options::CONST_OFFSETS);
        demand!(self, access, is_constant || !must_be, "needs a constant for its offset");
    }

    fn check_coordinate(&mut self, access: &Instruction<'_, 'm>, kind: Access, image: &ImageType) {
        let coordinate = self.binary.type_of(access.word(1));
        let (is_storage, is_arrayed) =
            (matches!(kind, Access::Read | Access::Write), image.arrayed() == ImageArrayedInfo::Arrayed);
        let is_projected =
            (Op::ImageSampleProjImplicitLod..=Op::ImageSampleProjDrefExplicitLod).contains(&access.opcode);
        let least = match image.dim() {
            // The face and the layer are one number there.
            Dim::Cube if is_storage => 3,
            _ => image.dimensions() + u64::from(is_arrayed) + u64::from(is_projected),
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

    fn check_storage_image(&mut self, access: &'a Instruction<'a, 'm>, kind: Access, image: &ImageType) {
        let is_arrayed = image.arrayed() == ImageArrayedInfo::Arrayed;
        let needed = match image.dim() {
            Dim::SubpassData => return self.confine(access, &[ExecutionModel::Fragment], "reads a subpass input"),
            _ if image.sampler_use() != ImageSamplerUseInfo::NoSampler => None,
            Dim::Dim1D => Some(Capability::Image1D),
            Dim::Rect => Some(Capability::ImageRect),
            Dim::Buffer => Some(Capability::ImageBuffer),
            Dim::Cube => is_arrayed.then_some(Capability::ImageCubeArray),
            Dim::Dim2D | Dim::Dim3D | Dim::TileImageDataEXT => None,
        };
        let without_format = match kind {
            _ if image.format() != ImageFormat::Unknown || self.has(Capability::Kernel) => None,
            Access::Read => Some(Capability::StorageImageReadWithoutFormat),
            _ => Some(Capability::StorageImageWriteWithoutFormat),
        };
        for capability in needed.into_iter().chain(without_format) {
            let purpose = format_args!(" for '{}'", self.binary.type_of(access.word(0)));
            self.need_capability(access, &[capability], purpose);
        }
    }
}

fn is_comparison(opcode: Op) -> bool {
    use Op::*;
    matches!(opcode, ImageSampleDrefImplicitLod | ImageSampleDrefExplicitLod | ImageSampleProjDrefImplicitLod)
        || matches!(
            opcode,
            ImageSampleProjDrefExplicitLod | ImageSparseSampleDrefImplicitLod | ImageSparseSampleDrefExplicitLod
        )
}
