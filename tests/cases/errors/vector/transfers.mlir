func.func @unranked(%t: tensor<*xf32>, %x: f32) {
  vector.transfer_read %t[], %x : tensor<*xf32>, vector<f32>
  return
}

// -----

func.func @needs_a_map(%m: memref<f32>, %x: f32) {
  vector.transfer_read %m[], %x : memref<f32>, vector<2xf32>
  return
}

// -----

func.func @mask_of_vectors(%m: memref<vector<2xf32>>, %v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.transfer_write %v, %m[], %mask : vector<2xf32>, memref<vector<2xf32>>
  return
}

// -----

func.func @mask_without_a_map(%m: memref<f32>, %x: f32, %mask: vector<2xi1>) {
  vector.transfer_read %m[], %x, %mask {permutation_map = affine_map<() -> ()>} : memref<f32>, vector<2xf32>
  return
}

// -----

func.func @indices(%m: memref<8xf32>, %x: f32) {
  vector.transfer_read %m[], %x : memref<8xf32>, vector<2xf32>
  return
}

// -----

func.func @old_attribute(%m: memref<f32>, %x: f32) {
  vector.transfer_read %m[], %x {masked = []} : memref<f32>, vector<f32>
  return
}

// -----

func.func @base(%v: vector<f32>) {
  "vector.transfer_write"(%v, %v) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 0>, permutation_map = affine_map<() -> ()>}> : (vector<f32>, vector<f32>) -> ()
  return
}

// -----

func.func @scalar_width(%m: memref<f32>, %v: vector<f16>) {
  vector.transfer_write %v, %m[] : vector<f16>, memref<f32>
  return
}

// -----

func.func @width_of_zero(%m: memref<i0>, %v: vector<f16>) {
  vector.transfer_write %v, %m[] : vector<f16>, memref<i0>
  return
}

// -----

func.func @vector_width(%m: memref<vector<2xf32>>, %v: vector<3xf32>) {
  vector.transfer_write %v, %m[] : vector<3xf32>, memref<vector<2xf32>>
  return
}

// -----

func.func @element_rank(%m: memref<vector<1x2xf32>>, %v: vector<2xf32>) {
  vector.transfer_write %v, %m[] {permutation_map = affine_map<() -> ()>} : vector<2xf32>, memref<vector<1x2xf32>>
  return
}

// -----

func.func @map_results(%m: memref<f32>, %v: vector<2xf32>) {
  vector.transfer_write %v, %m[] {permutation_map = affine_map<() -> ()>} : vector<2xf32>, memref<f32>
  return
}

// -----

func.func @generic_mask_of_vectors(%m: memref<vector<2xf32>>, %v: vector<2xf32>, %mask: vector<2xi1>) {
  "vector.transfer_write"(%v, %m, %mask) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 1>, permutation_map = affine_map<() -> ()>}> : (vector<2xf32>, memref<vector<2xf32>>, vector<2xi1>) -> ()
  return
}

// -----

func.func @map_symbols(%m: memref<f32>, %v: vector<f32>) {
  vector.transfer_write %v, %m[] {permutation_map = affine_map<()[s] -> ()>} : vector<f32>, memref<f32>
  return
}

// -----

func.func @map_inputs(%m: memref<f32>, %v: vector<f32>) {
  vector.transfer_write %v, %m[] {permutation_map = affine_map<(i) -> ()>} : vector<f32>, memref<f32>
  return
}

// -----

func.func @mask_type(%m: memref<f32>, %v: vector<f32>, %mask: vector<2xi1>) {
  "vector.transfer_write"(%v, %m, %mask) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 1>, permutation_map = affine_map<() -> ()>}> : (vector<f32>, memref<f32>, vector<2xi1>) -> ()
  return
}

// -----

func.func @bounds_count(%m: memref<f32>, %v: vector<f32>) {
  vector.transfer_write %v, %m[] {in_bounds = [true]} : vector<f32>, memref<f32>
  return
}

// -----

func.func @not_projected(%m: memref<f32>, %x: f32) {
  vector.transfer_read %m[], %x {permutation_map = affine_map<() -> (1)>} : memref<f32>, vector<2xf32>
  return
}

// -----

func.func @repeated(%m: memref<8xf32>, %x: f32, %i: index) {
  vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i, i)>} : memref<8xf32>, vector<2x2xf32>
  return
}

// -----

func.func @vector_padding(%m: memref<vector<2xf32>>, %x: f32) {
  "vector.transfer_read"(%m, %x) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 0, 1, 0>, permutation_map = affine_map<() -> ()>}> : (memref<vector<2xf32>>, f32) -> vector<2xf32>
  return
}

// -----

func.func @padding_kind(%m: memref<complex<f32>>, %x: complex<f32>) {
  vector.transfer_read %m[], %x : memref<complex<f32>>, vector<f64>
  return
}

// -----

func.func @padding_type(%m: memref<f32>, %x: i8) {
  "vector.transfer_read"(%m, %x) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 0, 1, 0>, permutation_map = affine_map<() -> ()>}> : (memref<f32>, i8) -> vector<f32>
  return
}

// -----

func.func @broadcast(%m: memref<f32>, %v: vector<2xf32>) {
  vector.transfer_write %v, %m[] {permutation_map = affine_map<() -> (0)>} : vector<2xf32>, memref<f32>
  return
}

// -----

func.func @no_result(%t: tensor<f32>, %v: vector<f32>) {
  "vector.transfer_write"(%v, %t) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 0>, permutation_map = affine_map<() -> ()>}> : (vector<f32>, tensor<f32>) -> ()
  return
}

// -----

func.func @result_type(%t: tensor<f32>, %v: vector<f32>) {
  "vector.transfer_write"(%v, %t) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 0>, permutation_map = affine_map<() -> ()>}> : (vector<f32>, tensor<f32>) -> tensor<i8>
  return
}
