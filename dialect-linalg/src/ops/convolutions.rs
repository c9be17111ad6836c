//! Convolutions. A name gives the layouts of the input and of the filter: `n` is the batch, `d`, `h` and `w` are depth,
//! height and width, `c` the input's channels, `f` the output's, `g` groups, and `m` a multiplier of the channels.

use mlirs_core::{OpRef, Operation, Result, ensure_bare};

use super::contractions::{product, quantized};
use super::structured_ops;
use crate::attributes::{Steps1Attr, Steps2Attr, Steps3Attr, declared};

structured_ops! {
    pub(crate) static CONVOLUTION_OPS;

    {
        /// Convolves a vector with another.
        Conv1DOp "linalg.conv_1d" product("wW: w+W, W, w");
        /// Convolves a matrix with another.
        Conv2DOp "linalg.conv_2d" product("hwHW: h+H w+W, HW, hw");
        /// Convolves a volume with another.
        Conv3DOp "linalg.conv_3d" product("dhwDHW: d+D h+H w+W, DHW, dhw");
    } {
        .checks(&[verify_window])
    }

    {
        /// A convolution in one dimension, with channels last.
        Conv1DNwcWcfOp "linalg.conv_1d_nwc_wcf" product("nwfWC: n w+W C, WCf, nwf");
        /// A convolution in one dimension, with channels first.
        Conv1DNcwFcwOp "linalg.conv_1d_ncw_fcw" product("nfwCW: nC w+W, fCW, nfw");
        /// Convolves each channel by itself in one dimension, with channels last.
        DepthwiseConv1DNwcWcOp "linalg.depthwise_conv_1d_nwc_wc" product("nwcW: n w+W c, Wc, nwc");
        /// Convolves each channel by itself in one dimension, with channels first.
        DepthwiseConv1DNcwCwOp "linalg.depthwise_conv_1d_ncw_cw" product("nwcW: nc w+W, cW, ncw");
        /// Convolves each channel with several filters in one dimension.
        DepthwiseConv1DNwcWcmOp "linalg.depthwise_conv_1d_nwc_wcm" product("nwcmW: n w+W c, Wcm, nwcm");
    } {
        attributes { strides[?]: Steps1Attr, dilations[?]: Steps1Attr }
        .checks(&[verify_window])
    }

    {
        /// A convolution of images with channels last, by filters whose output channels come last.
        Conv2DNhwcHwcfOp "linalg.conv_2d_nhwc_hwcf" product("nhwfHWC: n h+H w+W C, HWCf, nhwf");
        /// A `conv_2d_nhwc_hwcf` whose last two inputs are zero points.
        Conv2DNhwcHwcfQOp "linalg.conv_2d_nhwc_hwcf_q" quantized("nhwfHWC: n h+H w+W C, HWCf, , , nhwf");
        /// A convolution of images with channels last, by filters whose output channels come first.
        Conv2DNhwcFhwcOp "linalg.conv_2d_nhwc_fhwc" product("nhwfHWC: n h+H w+W C, fHWC, nhwf");
        /// A `conv_2d_nhwc_fhwc` whose last two inputs are zero points.
        Conv2DNhwcFhwcQOp "linalg.conv_2d_nhwc_fhwc_q" quantized("nhwfHWC: n h+H w+W C, fHWC, , , nhwf");
        /// A convolution of images with channels first.
        Conv2DNchwFchwOp "linalg.conv_2d_nchw_fchw" product("nfhwCHW: nC h+H w+W, fCHW, nfhw");
        /// A `conv_2d_nchw_fchw` whose last two inputs are zero points.
        Conv2DNchwFchwQOp "linalg.conv_2d_nchw_fchw_q" quantized("nfhwCHW: nC h+H w+W, fCHW, , , nfhw");
        /// A convolution in groups with channels first, by filters whose groups come second.
        Conv2DNgchwFgchwOp "linalg.conv_2d_ngchw_fgchw" product("ngfhwCHW: ngC h+H w+W, fgCHW, ngfhw");
        /// A convolution in groups with channels first, by filters whose groups come first.
        Conv2DNgchwGfchwOp "linalg.conv_2d_ngchw_gfchw" product("ngfhwCHW: ngC h+H w+W, gfCHW, ngfhw");
        /// A `conv_2d_ngchw_gfchw` whose last two inputs are zero points.
        Conv2DNgchwGfchwQOp "linalg.conv_2d_ngchw_gfchw_q" quantized("ngfhwCHW: ngC h+H w+W, gfCHW, , , ngfhw");
        /// A convolution in groups with channels last.
        Conv2DNhwgcGfhwcOp "linalg.conv_2d_nhwgc_gfhwc" product("nhwgfHWC: n h+H w+W gC, gfHWC, nhwgf");
        /// A `conv_2d_nhwgc_gfhwc` whose last two inputs are zero points.
        Conv2DNhwgcGfhwcQOp "linalg.conv_2d_nhwgc_gfhwc_q" quantized("nhwgfHWC: n h+H w+W gC, gfHWC, , , nhwgf");
        /// Convolves each channel of images by itself, with channels last.
        DepthwiseConv2DNhwcHwcOp "linalg.depthwise_conv_2d_nhwc_hwc" product("nhwcHW: n h+H w+W c, HWc, nhwc");
        /// A `depthwise_conv_2d_nhwc_hwc` whose last two inputs are zero points.
        DepthwiseConv2DNhwcHwcQOp "linalg.depthwise_conv_2d_nhwc_hwc_q" quantized("nhwcHW: n h+H w+W c, HWc, , , nhwc");
        /// Convolves each channel of images by itself, with channels first.
        DepthwiseConv2DNchwChwOp "linalg.depthwise_conv_2d_nchw_chw" product("nhwcHW: nc h+H w+W, cHW, nchw");
        /// Convolves each channel of images with several filters.
        DepthwiseConv2DNhwcHwcmOp "linalg.depthwise_conv_2d_nhwc_hwcm" product("nhwcmHW: n h+H w+W c, HWcm, nhwcm");
        /// A `depthwise_conv_2d_nhwc_hwcm` whose last two inputs are zero points.
        DepthwiseConv2DNhwcHwcmQOp "linalg.depthwise_conv_2d_nhwc_hwcm_q"
            quantized("nhwcmHW: n h+H w+W c, HWcm, , , nhwcm");
    } {
        attributes { strides[?]: Steps2Attr, dilations[?]: Steps2Attr }
        .checks(&[verify_window])
    }

    {
        /// A convolution of volumes with channels last.
        Conv3DNdhwcDhwcfOp "linalg.conv_3d_ndhwc_dhwcf" product("ndhwfDHWC: n d+D h+H w+W C, DHWCf, ndhwf");
        /// A `conv_3d_ndhwc_dhwcf` whose last two inputs are zero points.
        Conv3DNdhwcDhwcfQOp "linalg.conv_3d_ndhwc_dhwcf_q" quantized("ndhwfDHWC: n d+D h+H w+W C, DHWCf, , , ndhwf");
        /// A convolution of volumes with channels first.
        Conv3DNcdhwFcdhwOp "linalg.conv_3d_ncdhw_fcdhw" product("nfdhwCDHW: nC d+D h+H w+W, fCDHW, nfdhw");
        /// Convolves each channel of volumes by itself, with channels last.
        DepthwiseConv3DNdhwcDhwcOp "linalg.depthwise_conv_3d_ndhwc_dhwc"
            product("ndhwDHWc: n d+D h+H w+W c, DHWc, ndhwc");
        /// Convolves each channel of volumes by itself, with channels first.
        DepthwiseConv3DNcdhwCdhwOp "linalg.depthwise_conv_3d_ncdhw_cdhw"
            product("ndhwDHWc: nc d+D h+H w+W, cDHW, ncdhw");
        /// Convolves each channel of volumes with several filters.
        DepthwiseConv3DNdhwcDhwcmOp "linalg.depthwise_conv_3d_ndhwc_dhwcm"
            product("ndhwmDHWc: n d+D h+H w+W c, DHWcm, ndhwcm");
    } {
        attributes { strides[?]: Steps3Attr, dilations[?]: Steps3Attr }
        .checks(&[verify_window])
    }
}

/// The op moves a window over its first input.
pub(super) fn verify_window(op: OpRef<'_>) -> Result<()> {
    let has_operands = op.operand_group(0).len() >= 2 && op.operand_group(1).len() == 1;
    ensure_bare!(op, has_operands, "expected op with 2 inputs and 1 output");
    let steps = |name| {
        let given =
            declared(op.definition(), op.attributes(), name).and_then(|steps| steps.as_dense()?.values::<i64>());
        given.into_iter().flatten().chain(std::iter::repeat(1)).take(3)
    };
    match steps("strides").zip(steps("dilations")).find(|&(stride, dilation)| stride == 0 || dilation == 0) {
        None => Ok(()),
        Some((1, _) | (_, 1)) => Err(op.emit_error("unexpected loop dimension for convolution op")),
        Some(_) => Err(op.emit_error("unexpected input index map for convolutions")),
    }
}
