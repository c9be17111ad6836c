func.func @elements(%m: memref<4xf32>, %s: memref<1xi32>) {
  memref.reshape %m(%s) : (memref<4xf32>, memref<1xi32>) -> memref<4xi32>
  return
}

// -----

func.func @layout(%m: memref<4xf32>, %s: memref<1xi32>) {
  memref.reshape %m(%s) : (memref<4xf32>, memref<1xi32>) -> memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @unknown_rank(%m: memref<4xf32>, %s: memref<?xi32>) {
  memref.reshape %m(%s) : (memref<4xf32>, memref<?xi32>) -> memref<4xf32>
  return
}

// -----

func.func @rank(%m: memref<4xf32>, %s: memref<2xi32>) {
  memref.reshape %m(%s) : (memref<4xf32>, memref<2xi32>) -> memref<4xf32>
  return
}

// -----

func.func @not_an_expansion(%m: memref<2x2xf32>) {
  memref.expand_shape %m [[0, 1]] output_shape [4] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @expanded_layout(%m: memref<4xf32, strided<[2]>>) {
  memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[2]>> into memref<2x2xf32>
  return
}

// -----

func.func @output_rank(%m: memref<4xf32>) {
  memref.expand_shape %m [[0, 1]] output_shape [2] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----

func.func @output_operands(%m: memref<2xf32>, %n: index) {
  "memref.expand_shape"(%m, %n) <{reassociation = [[0]], static_output_shape = array<i64: 2>}> : (memref<2xf32>, index) -> memref<2xf32>
  return
}

// -----

func.func @output_size(%m: memref<4xf32>) {
  memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----

func.func @not_a_collapse(%m: memref<4xf32>) {
  memref.collapse_shape %m [[0, 1]] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----

func.func @group_count(%m: memref<2x2xf32>) {
  memref.collapse_shape %m [[0], [1]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @order(%m: memref<2x2xf32>) {
  memref.collapse_shape %m [[1, 0]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @past_the_rank(%m: memref<2x2xf32>) {
  memref.collapse_shape %m [[0, 1, 2]] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----

func.func @dynamic(%m: memref<2x2xf32>) {
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32> into memref<?xf32>
  return
}

// -----

func.func @product(%m: memref<2x2xf32>) {
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32> into memref<5xf32>
  return
}

// -----

func.func @overflow(%m: memref<4294967296x4294967296xf32>) {
  memref.collapse_shape %m [[0, 1]] : memref<4294967296x4294967296xf32> into memref<0xf32>
  return
}

// -----

func.func @to_rank_0(%m: memref<2xf32>) {
  memref.collapse_shape %m [] : memref<2xf32> into memref<f32>
  return
}

// -----

func.func @left_over(%m: memref<2x1xf32>) {
  memref.collapse_shape %m [[0]] : memref<2x1xf32> into memref<2xf32>
  return
}

// -----

func.func @gaps(%m: memref<2x2xf32, strided<[3, 1]>>) {
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[3, 1]>> into memref<4xf32>
  return
}

// -----

func.func @collapsed_layout(%m: memref<2x2xf32, strided<[4, 2]>>) {
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[4, 2]>> into memref<4xf32>
  return
}
