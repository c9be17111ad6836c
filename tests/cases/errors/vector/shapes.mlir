func.func @shuffle_scalable(%long: vector<[4]xf32>) {
  vector.shuffle %long, %long [0] : vector<[4]xf32>, vector<[4]xf32>
  return
}

// -----

func.func @shuffle_elements(%row: vector<4xf32>, %ints: vector<4xi32>) {
  vector.shuffle %row, %ints [0] : vector<4xf32>, vector<4xi32>
  return
}

// -----

func.func @shuffle_ranks(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.shuffle %row, %tile [0] : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @shuffle_rows(%tile: vector<2x4xf32>, %tall: vector<4x2xf32>) {
  vector.shuffle %tall, %tile [0] : vector<4x2xf32>, vector<2x4xf32>
  return
}

// -----

func.func @shuffle_nothing(%row: vector<4xf32>) {
  vector.shuffle %row, %row [] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @shuffle_length(%row: vector<4xf32>) {
  "vector.shuffle"(%row, %row) <{mask = array<i64: 0>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @shuffle_index(%row: vector<4xf32>, %short: vector<2xf32>) {
  vector.shuffle %row, %short [5, 6] : vector<4xf32>, vector<2xf32>
  return
}

// -----

func.func @interleave_operands(%row: vector<4xf32>, %short: vector<2xf32>) {
  "vector.interleave"(%short, %row) : (vector<2xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @interleave_result(%row: vector<4xf32>) {
  vector.interleave %row, %row : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @deinterleave_odd(%odd: vector<3xf32>) {
  vector.deinterleave %odd : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @deinterleave_result(%row: vector<4xf32>) {
  vector.deinterleave %row : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @deinterleave_results(%row: vector<4xf32>) {
  "vector.deinterleave"(%row) : (vector<4xf32>) -> (vector<2xf32>, vector<4xf32>)
  return
}

// -----

func.func @transpose_rank(%tile: vector<2x4xf32>) {
  vector.transpose %tile, [1, 0] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @transpose_length(%tile: vector<2x4xf32>) {
  vector.transpose %tile, [0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @transpose_range(%tile: vector<2x4xf32>) {
  vector.transpose %tile, [-1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @transpose_twice(%square: vector<4x4xf32>) {
  vector.transpose %square, [0, 0] : vector<4x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @transpose_sizes(%tile: vector<2x4xf32>) {
  vector.transpose %tile, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @cast_elements(%row: vector<4xf32>) {
  vector.shape_cast %row : vector<4xf32> to vector<4xi32>
  return
}

// -----

func.func @cast_count(%row: vector<4xf32>) {
  vector.shape_cast %row : vector<4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @cast_overflow(%vast: vector<4294967296x4294967296xi8>) {
  vector.shape_cast %vast : vector<4294967296x4294967296xi8> to vector<8589934592x4294967296xi8>
  return
}

// -----

func.func @cast_scalable(%long: vector<[4]xf32>) {
  vector.shape_cast %long : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @bits_rank(%tile: vector<2x4xf32>) {
  vector.bitcast %tile : vector<2x4xf32> to vector<8xi32>
  return
}

// -----

func.func @bits_rows(%tile: vector<2x4xf32>) {
  vector.bitcast %tile : vector<2x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @bits_width(%row: vector<4xf32>) {
  vector.bitcast %row : vector<4xf32> to vector<4xi8>
  return
}

// -----

func.func @bits_of_point(%point: vector<f32>) {
  vector.bitcast %point : vector<f32> to vector<i8>
  return
}

// -----

func.func @to_elements(%short: vector<2xf32>) {
  "vector.to_elements"(%short) : (vector<2xf32>) -> f32
  return
}

// -----

func.func @to_too_many_elements(%huge: vector<65537xf32>) {
  vector.to_elements %huge : vector<65537xf32>
  return
}

// -----

func.func @from_elements(%x: f32, %n: i32) {
  "vector.from_elements"(%x, %n) : (f32, i32) -> vector<2xf32>
  return
}

// -----

func.func @step() {
  vector.step : vector<4xi32>
  return
}
