func.func @alloc_sizes() {
  gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @alloc_symbols() {
  gpu.alloc () : memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @copy_elements(%memory: memref<4xf32>, %bytes: memref<4xi8>) {
  gpu.memcpy %memory, %bytes : memref<4xf32>, memref<4xi8>
  return
}

// -----

func.func @copy_shapes(%memory: memref<4xf32>, %more: memref<8xf32>) {
  gpu.memcpy %memory, %more : memref<4xf32>, memref<8xf32>
  return
}

// -----

func.func @set_elements(%n: i32, %memory: memref<4xf32>) {
  gpu.memset %memory, %n : memref<4xf32>, i32
  return
}

// -----

func.func @register_ranked(%memory: memref<4xf32>) {
  gpu.host_register %memory : memref<4xf32>
  return
}

// -----

func.func @shared_elements() {
  gpu.dynamic_shared_memory : memref<?xf32, #gpu.address_space<workgroup>>
  return
}

// -----

func.func @shared_space() {
  gpu.dynamic_shared_memory : memref<?xi8>
  return
}

// -----

func.func @shared_size() {
  gpu.dynamic_shared_memory : memref<4xi8, #gpu.address_space<workgroup>>
  return
}

// -----

func.func @wait_for_number(%n: i32) {
  "gpu.wait"(%n) : (i32) -> ()
  return
}

// -----

func.func @result_sizes(%s: !gpu.sparse.spmat_handle, %v: !gpu.sparse.dntensor_handle) {
  "gpu.spmm_buffer_size"(%s, %v, %v) <{computeType = f32, resultSegmentSizes = array<i32: 2, 0>}>
    : (!gpu.sparse.spmat_handle, !gpu.sparse.dntensor_handle, !gpu.sparse.dntensor_handle) -> index
  return
}

// -----

func.func @unknown_mode(%s: !gpu.sparse.spmat_handle, %v: !gpu.sparse.dntensor_handle) {
  gpu.spmv_buffer_size %s {FLIP}, %v, %v into f32
  return
}
