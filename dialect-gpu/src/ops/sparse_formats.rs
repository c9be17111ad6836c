//! Handles by which the device's sparse library knows matrices in memory.

use mlirs_core::constraints::{INDEX, MEMREF};
use mlirs_core::ops;

use super::named;
use crate::Prune2To4SpMatFlag;
use crate::syntax::Rule;
use crate::types::{DENSE, SPARSE, TOKEN};

ops! {
    pub(crate) static OPS;

    {
        /// A dense vector or matrix of these `sizes`.
        CreateDnTensorOp "gpu.create_dn_tensor";
    } {
        operands { dependencies[*]: TOKEN, values: MEMREF, sizes[*]: INDEX }
        results { handle: DENSE, token[?]: TOKEN }
        .syntax(Rule::create_dense.syntax())
        .result_names(named!("dnTensor"))
    }

    {
        /// A matrix with the row of each of its `count` values in `outer`, and the column in `inner`.
        CreateCooOp "gpu.create_coo";
        /// A matrix with the start of each row in `outer`, and the column of each of its `count` values in `inner`.
        CreateCsrOp "gpu.create_csr";
        /// A matrix with the start of each column in `outer`, and the row of each of its `count` values in `inner`.
        CreateCscOp "gpu.create_csc";
    } {
        operands {
            dependencies[*]: TOKEN, rows: INDEX, columns: INDEX, count: INDEX, outer: MEMREF, inner: MEMREF, values: MEMREF,
        }
        results { handle: SPARSE, token[?]: TOKEN }
        .syntax(Rule::create_lists.syntax())
        .result_names(named!("spmat"))
    }

    {
        /// A matrix with the row and the column of each of its `count` values side by side in `indices`.
        CreateCooAoSOp "gpu.create_coo_aos";
    } {
        operands { dependencies[*]: TOKEN, rows: INDEX, columns: INDEX, count: INDEX, indices: MEMREF, values: MEMREF }
        results { handle: SPARSE, token[?]: TOKEN }
        .syntax(Rule::create_pairs.syntax())
        .result_names(named!("spmat"))
    }

    {
        /// As `gpu.create_csr`, with a dense block in the place of each value.
        CreateBsrOp "gpu.create_bsr";
    } {
        operands {
            dependencies[*]: TOKEN, rows: INDEX, columns: INDEX, count: INDEX, block_rows: INDEX, block_columns: INDEX,
            outer: MEMREF, inner: MEMREF, values: MEMREF,
        }
        results { handle: SPARSE, token[?]: TOKEN }
        .syntax(Rule::create_bsr.syntax())
        .result_names(named!("spmat"))
    }

    {
        /// A matrix in which two of each four `values` are zero.
        Create2To4SpMatOp "gpu.create_2to4_spmat";
    } {
        operands { dependencies[*]: TOKEN, rows: INDEX, columns: INDEX, values: MEMREF }
        results { handle: SPARSE, token[?]: TOKEN }
        attributes { prune_flag "pruneFlag"[= Prune2To4SpMatFlag::PruneAndCheck]: Prune2To4SpMatFlag }
        .syntax(Rule::create_2to4.syntax())
        .result_names(named!("spMat"))
    }

    {
        /// Gives a matrix of `gpu.create_csr` other arrays.
        SetCsrPointersOp "gpu.set_csr_pointers";
    } {
        operands { dependencies[*]: TOKEN, handle: SPARSE, outer: MEMREF, inner: MEMREF, values: MEMREF }
        results { token[?]: TOKEN }
        .syntax(Rule::set_pointers.syntax())
    }

    {
        /// How many rows, columns and stored values a sparse matrix has.
        SpMatGetSizeOp "gpu.spmat_get_size";
    } {
        operands { dependencies[*]: TOKEN, handle: SPARSE }
        results { rows: INDEX, columns: INDEX, count: INDEX, token[?]: TOKEN }
        .syntax(Rule::on_handle.syntax())
        .result_names(named!("rows", "cols", "nnz"))
    }

    {
        /// Gives up the handle of a dense vector or matrix.
        DestroyDnTensorOp "gpu.destroy_dn_tensor";
    } {
        operands { dependencies[*]: TOKEN, handle: DENSE }
        results { token[?]: TOKEN }
        .syntax(Rule::on_handle.syntax())
    }

    {
        /// Gives up the handle of a sparse matrix.
        DestroySpMatOp "gpu.destroy_sp_mat";
    } {
        operands { dependencies[*]: TOKEN, handle: SPARSE }
        results { token[?]: TOKEN }
        .syntax(Rule::on_handle.syntax())
    }
}
