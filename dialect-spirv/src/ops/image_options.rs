//! The image operands of an op, and the arguments that follow them.
//!
//! MLIR has the arguments of `Bias`, `Lod` and `Grad`, on sampling ops. The rest are among the dialect's own rules.

use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Result, Type, Verifier, ensure};

use super::image_rules::{has_levels, image_of, layer_components, options_of};
use crate::Opcode::{self, *};
use crate::rules::{require, warn_unless};
use crate::types::element_count;
use crate::{ArrayType, Dim, ImageOperands as Options, ImageSamplingInfo};

/// How an op finds its texels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    ImplicitLod,
    ExplicitLod,
    Gather,
    Fetch,
    Read,
    Write,
}

/// Those after `Grad` that take an argument, in the order of their arguments.
const WITH_ARGUMENT: [Options; 8] = [
    Options::CONST_OFFSET,
    Options::OFFSET,
    Options::CONST_OFFSETS,
    Options::SAMPLE,
    Options::MIN_LOD,
    Options::MAKE_TEXEL_AVAILABLE,
    Options::MAKE_TEXEL_VISIBLE,
    Options::OFFSETS,
];

impl Access {
    pub(crate) fn of(opcode: Opcode) -> Option<Self> {
        Some(match opcode {
            OpImageSampleImplicitLod | OpImageSampleProjImplicitLod | OpImageSparseSampleImplicitLod => {
                Self::ImplicitLod
            }
            OpImageSampleExplicitLod | OpImageSampleProjExplicitLod | OpImageSparseSampleExplicitLod => {
                Self::ExplicitLod
            }
            OpImageSampleDrefImplicitLod | OpImageSampleProjDrefImplicitLod => Self::ImplicitLod,
            OpImageSampleDrefExplicitLod | OpImageSampleProjDrefExplicitLod => Self::ExplicitLod,
            OpImageSparseSampleDrefImplicitLod => Self::ImplicitLod,
            OpImageSparseSampleDrefExplicitLod => Self::ExplicitLod,
            OpImageGather | OpImageDrefGather | OpImageSparseGather | OpImageSparseDrefGather => Self::Gather,
            OpImageFetch | OpImageSparseFetch => Self::Fetch,
            OpImageRead | OpImageSparseRead => Self::Read,
            OpImageWrite => Self::Write,
            _ => return None,
        })
    }

    /// Whether a coordinate names one texel.
    pub(crate) fn is_exact(self) -> bool {
        matches!(self, Self::Fetch | Self::Read | Self::Write)
    }
}

pub(super) fn verify_options<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let mut arguments = op.operands().slice(op.definition().operands().len() - 1..);
    let Some((options, access)) = options_of(op).zip(op.definition().interface().copied().and_then(Access::of)) else {
        require!(
            op,
            arguments.is_empty(),
            "the Image Operands should encode what operands follow, as per Image Operands"
        );
        return Ok(());
    };
    require!(op, !options.contains(Options::LOD | Options::GRAD), "it is invalid to set both the Lod and Grad bits");
    let is_own = op.has_own_rules();
    if options.contains(Options::BIAS) {
        let fits = access == Access::ImplicitLod || (is_own && access == Access::Gather);
        require!(op, fits, "Bias is only valid with implicit-lod instructions");
        arguments = take_level(op, access, Options::BIAS, arguments)?;
    }
    if options.contains(Options::LOD) {
        let fits = access == Access::ExplicitLod || (is_own && access != Access::ImplicitLod);
        require!(op, fits, "Lod is only valid with explicit-lod and fetch instructions");
        arguments = take_level(op, access, Options::LOD, arguments)?;
    }
    if options.contains(Options::GRAD) {
        require!(op, access == Access::ExplicitLod, "Grad is only valid with explicit-lod instructions");
        arguments = take_gradients(op, arguments)?;
    }
    for option in WITH_ARGUMENT.into_iter().filter(|&option| options.contains(option)) {
        warn_unless!(verifier, op, !arguments.is_empty(), "lacks the argument of '{option}'");
        if let Some(argument) = arguments.first().filter(|_| is_own) {
            verify_argument(op, access, option, argument.ty())?;
            arguments = arguments.slice(1..);
        }
    }
    require!(op, arguments.is_empty(), "too many image operand arguments have been provided");
    Ok(())
}

/// Returns the arguments after that of `option`.
fn take_level<'m>(op: OpRef<'m>, access: Access, option: Options, arguments: ValueRange<'m>) -> Result<ValueRange<'m>> {
    require!(op, !arguments.is_empty(), "{option} operand requires 1 argument");
    let (level, image) = (arguments.at(0).ty(), image_of(op)?);
    if access.is_exact() {
        require!(op, level.is_integer(), "for fetch operations, {option} must be an integer type scalar");
    } else {
        let prefix = if option == Options::LOD { "for sampling operations, " } else { "" };
        require!(op, level.is_float(), "{prefix}{option} must be a floating-point type scalar");
    }
    require!(
        op,
        has_levels(image),
        "{option} must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube"
    );
    let is_single = image.sampling() == ImageSamplingInfo::SingleSampled;
    require!(op, is_single, "{option} must only be used with an image type that has a MS operand of 0");
    Ok(arguments.slice(1..))
}

fn take_gradients<'m>(op: OpRef<'m>, arguments: ValueRange<'m>) -> Result<ValueRange<'m>> {
    require!(op, arguments.len() >= 2, "Grad operand requires 2 arguments (scalars or vectors)");
    let (gradients, image) = ([arguments.at(0).ty(), arguments.at(1).ty()], image_of(op)?);
    require!(
        op,
        gradients.iter().all(|ty| ty.is_vector()) || gradients.iter().all(|ty| ty.is_float()),
        "Grad arguments must be a scalar or vector of floating-point type"
    );
    let all_have = |count| gradients.iter().all(|&ty| element_count(ty) == count);
    // A coordinate may have more components than its image needs, such as a divisor.
    let fits_image = all_have(image.dimensions()) && op.has_own_rules();
    require!(
        op,
        fits_image || all_have((element_count(op.operand(1).ty()) - layer_components(image)).max(1)),
        "number of components of each Grad argument must equal the number of components in coordinate, minus the \
         array layer component, if present"
    );
    let are_floats = gradients.iter().all(|ty| ty.element_type().is_float());
    require!(op, are_floats, "Grad arguments must be a vector of floating-point type");
    Ok(arguments.slice(2..))
}

fn verify_argument(op: OpRef<'_>, access: Access, option: Options, ty: Type) -> Result<()> {
    let image = image_of(op)?;
    let is_offset = |ty: Type| ty.element_type().is_integer() && element_count(ty) == image.dimensions();
    let are_offsets = ty.downcast::<ArrayType>().is_some_and(|array| array.length() == 4 && is_offset(array.element()));
    let has_gradients = options_of(op).is_some_and(|options| options.contains(Options::GRAD));
    let (may_have_it, fits, wanted) = match option {
        Options::CONST_OFFSET | Options::OFFSET => {
            (image.dim() != Dim::Cube, is_offset(ty), "an integer for each axis")
        }
        Options::CONST_OFFSETS | Options::OFFSETS => {
            (access == Access::Gather && image.dim() != Dim::Cube, are_offsets, "an array of four offsets")
        }
        Options::SAMPLE => (image.sampling() == ImageSamplingInfo::MultiSampled, ty.is_integer(), "an integer"),
        Options::MIN_LOD => (access == Access::ImplicitLod || has_gradients, ty.is_float(), "a float"),
        Options::MAKE_TEXEL_AVAILABLE => (access == Access::Write, ty.is_integer(), "a scope"),
        _ => (access == Access::Read, ty.is_integer(), "a scope"),
    };
    ensure!(op, may_have_it, "cannot have '{option}' for this access to '{}'", op.operand(0).ty());
    ensure!(op, fits, "needs {wanted} for '{option}', but has '{ty}'");
    Ok(())
}
