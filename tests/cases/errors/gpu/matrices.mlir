// A matrix has two dimensions
func.func private @f(!gpu.mma_matrix<4x4x4xf32, "AOp">)

// -----

// No matrix unit takes these elements
func.func private @f(!gpu.mma_matrix<4x4xi8, "AOp">)

// -----

// There are three roles
func.func private @f(!gpu.mma_matrix<4x4xf32, "DOp">)

// -----

func.func @load_stride(%i: index, %strided: memref<4x4xf32, strided<[8, 2]>>) {
  gpu.subgroup_mma_load_matrix %strided[%i, %i] {leadDimension = 8 : index} : memref<4x4xf32, strided<[8, 2]>> -> !gpu.mma_matrix<4x8xf32, "AOp">
  return
}

// -----

func.func @store_stride(%i: index, %strided: memref<4x4xf32, strided<[8, 2]>>, %c: !gpu.mma_matrix<4x4xf32, "COp">) {
  gpu.subgroup_mma_store_matrix %c, %strided[%i, %i] {leadDimension = 8 : index} : !gpu.mma_matrix<4x4xf32, "COp">, memref<4x4xf32, strided<[8, 2]>>
  return
}

// -----

func.func @store_factor(%i: index, %memory: memref<4xf32>, %a: !gpu.mma_matrix<4x8xf32, "AOp">) {
  gpu.subgroup_mma_store_matrix %a, %memory[%i] {leadDimension = 8 : index} : !gpu.mma_matrix<4x8xf32, "AOp">, memref<4xf32>
  return
}

// -----

func.func @compute_order(%a: !gpu.mma_matrix<4x8xf32, "AOp">, %b: !gpu.mma_matrix<8x4xf32, "BOp">, %d: !gpu.mma_matrix<8x8xf32, "COp">) {
  gpu.subgroup_mma_compute %b, %a, %d : !gpu.mma_matrix<8x4xf32, "BOp">, !gpu.mma_matrix<4x8xf32, "AOp"> -> !gpu.mma_matrix<8x8xf32, "COp">
  return
}

// -----

func.func @compute_shapes(%a: !gpu.mma_matrix<4x8xf32, "AOp">, %b: !gpu.mma_matrix<8x4xf32, "BOp">, %d: !gpu.mma_matrix<8x8xf32, "COp">) {
  gpu.subgroup_mma_compute %a, %b, %d : !gpu.mma_matrix<4x8xf32, "AOp">, !gpu.mma_matrix<8x4xf32, "BOp"> -> !gpu.mma_matrix<8x8xf32, "COp">
  return
}

// -----

func.func @compute_result(%a: !gpu.mma_matrix<4x8xf32, "AOp">, %b: !gpu.mma_matrix<8x4xf32, "BOp">, %c: !gpu.mma_matrix<4x4xf32, "COp">) {
  "gpu.subgroup_mma_compute"(%a, %b, %c) : (!gpu.mma_matrix<4x8xf32, "AOp">, !gpu.mma_matrix<8x4xf32, "BOp">, !gpu.mma_matrix<4x4xf32, "COp">) -> !gpu.mma_matrix<8x8xf32, "COp">
  return
}

// -----

func.func @constant(%n: i32) {
  "gpu.subgroup_mma_constant_matrix"(%n) : (i32) -> !gpu.mma_matrix<4x4xf32, "COp">
  return
}

// -----

func.func @extract(%i: index, %c: !gpu.mma_matrix<4x4xf32, "COp">) {
  gpu.subgroup_mma_extract_thread_local %c[%i] : !gpu.mma_matrix<4x4xf32, "COp"> -> i32
  return
}

// -----

func.func @insert(%n: i32, %i: index, %c: !gpu.mma_matrix<4x4xf32, "COp">) {
  gpu.subgroup_mma_insert_thread_local %n, %c[%i] : i32, !gpu.mma_matrix<4x4xf32, "COp"> -> !gpu.mma_matrix<4x4xf32, "COp">
  return
}
