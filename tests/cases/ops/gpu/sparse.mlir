func.func @formats(%t: !gpu.async.token, %n: index, %at: memref<?xindex>, %values: memref<?xf64>) {
  %dense, %0 = gpu.create_dn_tensor async [%t] %values, %n, %n : index, index into memref<?xf64>
  %coo, %1 = gpu.create_coo async [%t] %n, %n, %n, %at, %at, %values : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %pairs = gpu.create_coo_aos %n, %n, %n, %at, %values : memref<?xindex>, memref<?xf64>
  %csr, %2 = gpu.create_csr async %n, %n, %n, %at, %at, %values : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %csc = gpu.create_csc [%t] %n, %n, %n, %at, %at, %values : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %bsr = gpu.create_bsr %n, %n, %n, %n, %n, %at, %at, %values : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %pruned, %3 = gpu.create_2to4_spmat async [%t] {PRUNE_ONLY} %n, %n, %values : memref<?xf64>
  %checked = gpu.create_2to4_spmat {PRUNE_AND_CHECK} %n, %n, %values : memref<?xf64>
  %rows, %columns, %count, %4 = gpu.spmat_get_size async [%t] %csr
  %5 = gpu.set_csr_pointers async [%t] %csr, %at, %at, %values : memref<?xindex>, memref<?xindex>, memref<?xf64>
  %6 = gpu.destroy_sp_mat async [%t] %coo
  gpu.destroy_dn_tensor %dense
  return
}

func.func @products(%t: !gpu.async.token, %s: !gpu.sparse.spmat_handle, %d: !gpu.sparse.dntensor_handle, %buffer: memref<?xi8>) {
  %0:2 = gpu.spmv_buffer_size async [%t] %s, %d, %d into f64
  gpu.spmv %s {TRANSPOSE}, %d, %d, %buffer : memref<?xi8> into f64
  %1:4 = gpu.spmm_buffer_size async [%t] %s, %d {TRANSPOSE}, %d : index, index, index into f32
  %2 = gpu.spmm_buffer_size %s, %d, %d : index into f32
  %3 = gpu.spmm async [%t] %s {CONJUGATE_TRANSPOSE}, %d {NON_TRANSPOSE}, %d, %buffer, %buffer : memref<?xi8>, memref<?xi8> into f32
  %4 = gpu.sddmm_buffer_size %d {TRANSPOSE}, %d, %s {my.note} into f16
  gpu.sddmm %d, %d {TRANSPOSE}, %s, %buffer : memref<?xi8> into f16
  %plan, %5 = gpu.spgemm_create_descr async [%t]
  %6:2 = gpu.spgemm_work_estimation_or_compute async [%t] {WORK_ESTIMATION} %s {TRANSPOSE}, %s, %s, %plan, %2, %buffer : f32 into memref<?xi8>
  gpu.spgemm_copy %s, %s {TRANSPOSE}, %s, %plan : f32
  %7 = gpu.spgemm_destroy_descr async %plan
  return
}
