// MLIR 15: lists, with -1 for a dynamic size
func.func @f(%m: memref<8xf32>, %n: index) {
  %v = "memref.subview"(%m, %n) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>, static_offsets = [0], static_sizes = [-1], static_strides = [1]} : (memref<8xf32>, index) -> memref<?xf32>
  "memref.assume_alignment"(%m) {alignment = 16 : i32} : (memref<8xf32>) -> ()
  return
}

// -----
// MLIR 17: no output shape
func.func @f(%m: memref<?x6xf32>) -> memref<?x4x2x3xf32> {
  %r = memref.expand_shape %m [[0, 1], [2, 3]] : memref<?x6xf32> into memref<?x4x2x3xf32>
  return %r : memref<?x4x2x3xf32>
}

// -----
// MLIR 17: the old name of a kind
func.func @f(%m: memref<8xf32>, %x: f32, %i: index) -> f32 {
  %r = memref.atomic_rmw maxf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  return %r : f32
}

// -----
// MLIR 21: its old number, which is no kind for floats today
func.func @f(%m: memref<8xf32>, %x: f32, %i: index) -> f32 {
  %r = "memref.atomic_rmw"(%x, %m, %i) <{kind = 6 : i64}> : (f32, memref<8xf32>, index) -> f32
  return %r : f32
}

// -----
// MLIR 24: hints
func.func @f(%m: memref<8xf32>, %i: index) {
  %x = memref.load %m[%i] alignment(16) nontemporal(true) : memref<8xf32>
  memref.store %x, %m[%i] alignment(4) : memref<8xf32>
  return
}

// -----
// MLIR 17: an op that went to another dialect
func.func @f(%t: tensor<8xf32>, %m: memref<8xf32>) {
  memref.tensor_store %t, %m : memref<8xf32>
  return
}

// -----
// FOR 21
func.func @f(%m: memref<8xf32>, %i: index) -> f32 {
  %x = memref.load %m[%i] {alignment = 16} : memref<8xf32>
  %r = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  return %r : f32
}

// -----
// FOR 21
func.func @f(%m: memref<8xi32>, %i: index, %x: i32) -> i32 {
  %q = arith.divsi %x, %x exact : i32
  %r = memref.atomic_rmw xori %q, %m[%i] : (i32, memref<8xi32>) -> i32
  return %r : i32
}
