//! The products that the device's sparse library computes.

use mlirs_core::constraints::{DenseI32ArrayAttr, INDEX, MEMREF, TypeAttr};
use mlirs_core::{Traits, ops};

use super::named;
use crate::TransposeMode::NonTranspose;
use crate::syntax::Rule;
use crate::types::{DENSE, PRODUCT, SPARSE, TOKEN};
use crate::{SpGEMMWorkEstimationOrComputeKind, TransposeMode};

ops! {
    pub(crate) static OPS;

    {
        /// How many bytes `gpu.spmv` needs as its buffer.
        SpMVBufferSizeOp "gpu.spmv_buffer_size";
    } {
        operands { dependencies[*]: TOKEN, a: SPARSE, x: DENSE, y: DENSE }
        results { size: INDEX, token[?]: TOKEN }
        attributes { mode_a "modeA"[= NonTranspose]: TransposeMode, compute_type "computeType": TypeAttr }
        .syntax(Rule::spmv_size.syntax())
        .result_names(named!("bufferSz"))
    }

    {
        /// Multiplies a sparse matrix by the vector `x`, into `y`.
        SpMVOp "gpu.spmv";
    } {
        operands { dependencies[*]: TOKEN, a: SPARSE, x: DENSE, y: DENSE, buffer: MEMREF }
        results { token[?]: TOKEN }
        attributes { mode_a "modeA"[= NonTranspose]: TransposeMode, compute_type "computeType": TypeAttr }
        .syntax(Rule::spmv.syntax())
    }

    {
        /// How many bytes `gpu.spmm` needs in each of its buffers.
        SpMMBufferSizeOp "gpu.spmm_buffer_size";
    } {
        operands { dependencies[*]: TOKEN, a: SPARSE, b: DENSE, c: DENSE }
        results { sizes[*]: INDEX, token[?]: TOKEN }
        attributes {
            mode_a "modeA"[= NonTranspose]: TransposeMode,
            mode_b "modeB"[= NonTranspose]: TransposeMode,
            compute_type "computeType": TypeAttr,
            result_sizes "resultSegmentSizes": DenseI32ArrayAttr,
        }
        .syntax(Rule::spmm_size.syntax())
        .traits(&[Traits::RESULT_SEGMENTS])
        .result_names(named!("bufferSzs"))
    }

    {
        /// Multiplies a sparse matrix by a dense one, into `c`.
        SpMMOp "gpu.spmm";
    } {
        operands { dependencies[*]: TOKEN, a: SPARSE, b: DENSE, c: DENSE, buffers[*]: MEMREF }
        results { token[?]: TOKEN }
        attributes {
            mode_a "modeA"[= NonTranspose]: TransposeMode,
            mode_b "modeB"[= NonTranspose]: TransposeMode,
            compute_type "computeType": TypeAttr,
        }
        .syntax(Rule::spmm.syntax())
    }

    {
        /// How many bytes `gpu.sddmm` needs as its buffer.
        SDDMMBufferSizeOp "gpu.sddmm_buffer_size";
    } {
        operands { dependencies[*]: TOKEN, a: DENSE, b: DENSE, c: SPARSE }
        results { size: INDEX, token[?]: TOKEN }
        attributes {
            mode_a "modeA"[= NonTranspose]: TransposeMode,
            mode_b "modeB"[= NonTranspose]: TransposeMode,
            compute_type "computeType": TypeAttr,
        }
        .syntax(Rule::sddmm_size.syntax())
        .result_names(named!("bufferSz"))
    }

    {
        /// Multiplies two dense matrices, at only the places that `c` stores.
        SDDMMOp "gpu.sddmm";
    } {
        operands { dependencies[*]: TOKEN, a: DENSE, b: DENSE, c: SPARSE, buffer: MEMREF }
        results { token[?]: TOKEN }
        attributes {
            mode_a "modeA"[= NonTranspose]: TransposeMode,
            mode_b "modeB"[= NonTranspose]: TransposeMode,
            compute_type "computeType": TypeAttr,
        }
        .syntax(Rule::sddmm.syntax())
    }

    {
        /// Starts a product of two sparse matrices.
        SpGEMMCreateDescrOp "gpu.spgemm_create_descr";
    } {
        operands { dependencies[*]: TOKEN }
        results { handle: PRODUCT, token[?]: TOKEN }
        .syntax(Rule::wait.syntax())
        .result_names(named!("desc"))
    }

    {
        /// One step of such a product, with a buffer of `size` bytes. The result is the size that it needs.
        SpGEMMWorkEstimationOrComputeOp "gpu.spgemm_work_estimation_or_compute";
    } {
        operands {
            dependencies[*]: TOKEN,
            handle: PRODUCT, a: SPARSE, b: SPARSE, c: SPARSE, size: INDEX, buffer: MEMREF,
        }
        results { needed: INDEX, token[?]: TOKEN }
        attributes {
            mode_a "modeA"[= NonTranspose]: TransposeMode,
            mode_b "modeB"[= NonTranspose]: TransposeMode,
            compute_type "computeType": TypeAttr,
            kind: SpGEMMWorkEstimationOrComputeKind,
        }
        .syntax(Rule::spgemm_step.syntax())
        .result_names(named!("bufferSzNew"))
    }

    {
        /// Copies the finished product into `c`.
        SpGEMMCopyOp "gpu.spgemm_copy";
    } {
        operands { dependencies[*]: TOKEN, handle: PRODUCT, a: SPARSE, b: SPARSE, c: SPARSE }
        results { token[?]: TOKEN }
        attributes {
            mode_a "modeA"[= NonTranspose]: TransposeMode,
            mode_b "modeB"[= NonTranspose]: TransposeMode,
            compute_type "computeType": TypeAttr,
        }
        .syntax(Rule::spgemm_copy.syntax())
    }

    {
        /// Gives up the handle of such a product.
        SpGEMMDestroyDescrOp "gpu.spgemm_destroy_descr";
    } {
        operands { dependencies[*]: TOKEN, handle: PRODUCT }
        results { token[?]: TOKEN }
        .syntax(Rule::on_handle.syntax())
    }
}
