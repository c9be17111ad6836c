//! `!spirv.image` and `!spirv.sampled_image`.

use mlirs_core::{AsmPrinter, DialectType, Type};

use crate::{Dim, ImageArrayedInfo, ImageDepthInfo, ImageFormat, ImageSamplerUseInfo, ImageSamplingInfo};

/// `!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImageType {
    element: Type,
    dim: Dim,
    depth: ImageDepthInfo,
    arrayed: ImageArrayedInfo,
    sampling: ImageSamplingInfo,
    sampler_use: ImageSamplerUseInfo,
    format: ImageFormat,
}

impl ImageType {
    /// The parameters are in the order of the text, and of `OpTypeImage`.
    pub fn new(
        element: Type,
        dim: Dim,
        depth: ImageDepthInfo,
        arrayed: ImageArrayedInfo,
        sampling: ImageSamplingInfo,
        sampler_use: ImageSamplerUseInfo,
        format: ImageFormat,
    ) -> Self {
        Self { element, dim, depth, arrayed, sampling, sampler_use, format }
    }

    /// The type of the components that sampling or reading it gives.
    pub fn element(&self) -> Type {
        self.element
    }

    /// Its dimensions.
    pub fn dim(&self) -> Dim {
        self.dim
    }

    /// Whether it holds depths.
    pub fn depth(&self) -> ImageDepthInfo {
        self.depth
    }

    /// Whether it has layers.
    pub fn arrayed(&self) -> ImageArrayedInfo {
        self.arrayed
    }

    /// Whether it has several samples for each texel.
    pub fn sampling(&self) -> ImageSamplingInfo {
        self.sampling
    }

    /// Whether it is read through a sampler.
    pub fn sampler_use(&self) -> ImageSamplerUseInfo {
        self.sampler_use
    }

    /// How a texel is stored.
    pub fn format(&self) -> ImageFormat {
        self.format
    }

    /// The components of a place in one layer.
    pub(crate) fn dimensions(&self) -> u64 {
        match self.dim {
            Dim::Dim1D | Dim::Buffer => 1,
            Dim::Dim2D | Dim::Rect | Dim::SubpassData | Dim::TileImageDataEXT => 2,
            Dim::Dim3D | Dim::Cube => 3,
        }
    }
}

/// `!spirv.sampled_image<!spirv.image<...>>`: an image with a sampler.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SampledImageType {
    image: Type,
}

impl SampledImageType {
    /// `image` is an [`ImageType`].
    pub fn new(image: Type) -> Self {
        Self { image }
    }

    /// The type of the image.
    pub fn image(&self) -> Type {
        self.image
    }
}

impl DialectType for ImageType {
    const NAME: &'static str = "spirv.image";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        let Self { element, dim, depth, arrayed, sampling, sampler_use, format } = self;
        printer.write_str("<");
        printer.print_type(*element);
        write!(printer, ", {dim}, {depth}, {arrayed}, {sampling}, {sampler_use}, {format}>");
    }
}

impl DialectType for SampledImageType {
    const NAME: &'static str = "spirv.sampled_image";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        printer.print_type(self.image);
        printer.write_str(">");
    }
}
