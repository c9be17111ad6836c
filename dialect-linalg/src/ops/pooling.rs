//! Pooling. The second input gives only the sizes of the window, and the layouts are named as for convolutions.

use super::convolutions::verify_window;
use super::structured_ops;
use crate::ElementwiseKind::{self, Add, MaxSigned, MaxUnsigned, MinSigned, MinUnsigned};
use crate::attributes::{Steps1Attr, Steps2Attr, Steps3Attr};
use crate::body::Payload;
use crate::structured::Structure;

const NWC: &str = "nwcW: n w+W c, W, nwc";
const NCW: &str = "ncwW: nc w+W, W, ncw";
const NHWC: &str = "nhwcHW: n h+H w+W c, HW, nhwc";
const NCHW: &str = "nchwHW: nc h+H w+W, HW, nchw";
const NDHWC: &str = "ndhwcDHW: n d+D h+H w+W c, DHW, ndhwc";

structured_ops! {
    pub(crate) static POOLING_OPS;

    {
        /// The sum of each window in one dimension, with channels last.
        PoolingNwcSumOp "linalg.pooling_nwc_sum" pool(NWC, Add);
        /// The greatest of each window in one dimension, with channels last.
        PoolingNwcMaxOp "linalg.pooling_nwc_max" pool(NWC, MaxSigned);
        /// The greatest unsigned integer of each window in one dimension, with channels last.
        PoolingNwcMaxUnsignedOp "linalg.pooling_nwc_max_unsigned" pool(NWC, MaxUnsigned);
        /// The least of each window in one dimension, with channels last.
        PoolingNwcMinOp "linalg.pooling_nwc_min" pool(NWC, MinSigned);
        /// The least unsigned integer of each window in one dimension, with channels last.
        PoolingNwcMinUnsignedOp "linalg.pooling_nwc_min_unsigned" pool(NWC, MinUnsigned);
        /// The sum of each window in one dimension, with channels first.
        PoolingNcwSumOp "linalg.pooling_ncw_sum" pool(NCW, Add);
        /// The greatest of each window in one dimension, with channels first.
        PoolingNcwMaxOp "linalg.pooling_ncw_max" pool(NCW, MaxSigned);
    } {
        attributes { strides[?]: Steps1Attr, dilations[?]: Steps1Attr }
        .checks(&[verify_window])
    }

    {
        /// The sum of each window in images, with channels last.
        PoolingNhwcSumOp "linalg.pooling_nhwc_sum" pool(NHWC, Add);
        /// The greatest of each window in images, with channels last.
        PoolingNhwcMaxOp "linalg.pooling_nhwc_max" pool(NHWC, MaxSigned);
        /// The greatest unsigned integer of each window in images, with channels last.
        PoolingNhwcMaxUnsignedOp "linalg.pooling_nhwc_max_unsigned" pool(NHWC, MaxUnsigned);
        /// The least of each window in images, with channels last.
        PoolingNhwcMinOp "linalg.pooling_nhwc_min" pool(NHWC, MinSigned);
        /// The least unsigned integer of each window in images, with channels last.
        PoolingNhwcMinUnsignedOp "linalg.pooling_nhwc_min_unsigned" pool(NHWC, MinUnsigned);
        /// The sum of each window in images, with channels first.
        PoolingNchwSumOp "linalg.pooling_nchw_sum" pool(NCHW, Add);
        /// The greatest of each window in images, with channels first.
        PoolingNchwMaxOp "linalg.pooling_nchw_max" pool(NCHW, MaxSigned);
    } {
        attributes { strides[?]: Steps2Attr, dilations[?]: Steps2Attr }
        .checks(&[verify_window])
    }

    {
        /// The sum of each window in volumes, with channels last.
        PoolingNdhwcSumOp "linalg.pooling_ndhwc_sum" pool(NDHWC, Add);
        /// The greatest of each window in volumes, with channels last.
        PoolingNdhwcMaxOp "linalg.pooling_ndhwc_max" pool(NDHWC, MaxSigned);
        /// The least of each window in volumes, with channels last.
        PoolingNdhwcMinOp "linalg.pooling_ndhwc_min" pool(NDHWC, MinSigned);
    } {
        attributes { strides[?]: Steps3Attr, dilations[?]: Steps3Attr }
        .checks(&[verify_window])
    }
}

const fn pool(formula: &'static str, function: ElementwiseKind) -> Structure {
    Structure::named(formula, Payload::Pool(function))
}
