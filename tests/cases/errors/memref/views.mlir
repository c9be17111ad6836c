func.func @dynamic_entries(%m: memref<4xf32>, %n: index) {
  "memref.subview"(%m, %n) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<4xf32>, index) -> memref<4xf32>
  return
}

// -----

func.func @uneven_lists(%m: memref<4xf32>) {
  memref.subview %m[0] [4] [1, 1] : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @list_length(%m: memref<4xf32>) {
  memref.subview %m[0, 0] [4, 1] [1, 1] : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @negative(%m: memref<4xf32>) {
  memref.subview %m[-1] [4] [1] : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @space(%m: memref<4xf32>) {
  memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @not_strided(%m: memref<4xf32, affine_map<(i) -> (i mod 2)>>) {
  memref.subview %m[0] [4] [1] : memref<4xf32, affine_map<(i) -> (i mod 2)>> to memref<4xf32>
  return
}

// -----

func.func @rank(%m: memref<4xf32>) {
  memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4x1xf32>
  return
}

// -----

func.func @sizes(%m: memref<4xf32>) {
  memref.subview %m[0] [2] [1] : memref<4xf32> to memref<3xf32>
  return
}

// -----

func.func @elements(%m: memref<4xf32>) {
  memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xi32>
  return
}

// -----

func.func @layout(%m: memref<4xf32>) {
  memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @starts_outside(%m: memref<4xf32>) {
  memref.subview %m[4] [1] [1] : memref<4xf32> to memref<1xf32, strided<[1], offset: 4>>
  return
}

// -----

func.func @ends_outside(%m: memref<4xf32>) {
  memref.subview %m[0] [3] [2] : memref<4xf32> to memref<3xf32, strided<[2]>>
  return
}

// -----

func.func @not_a_permutation(%m: memref<2x3xf32>) {
  memref.transpose %m (i, j) -> (i, i) : memref<2x3xf32> to memref<2x2xf32>
  return
}

// -----

func.func @permutation_rank(%m: memref<2x3xf32>) {
  memref.transpose %m (i) -> (i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----

func.func @transposed_type(%m: memref<2x3xf32>) {
  memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @view_layout(%m: memref<8xi8>, %n: index) {
  memref.view %m[%n][] : memref<8xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @view_space(%m: memref<8xi8>, %n: index) {
  memref.view %m[%n][] : memref<8xi8> to memref<2xf32, 1>
  return
}

// -----

func.func @view_sizes(%m: memref<8xi8>, %n: index) {
  memref.view %m[%n][] : memref<8xi8> to memref<?xf32>
  return
}

// -----

func.func @metadata(%m: memref<2xf32>) {
  memref.extract_strided_metadata %m : memref<2xf32> -> memref<f32>, index
  return
}
