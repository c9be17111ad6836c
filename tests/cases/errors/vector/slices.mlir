func.func @extract_lists(%tile: vector<2x4xf32>) {
  vector.extract_strided_slice %tile {offsets = [0], sizes = [2, 4], strides = [1]} : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract_rank(%row: vector<4xf32>) {
  vector.extract_strided_slice %row {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract_offset(%tile: vector<2x4xf32>) {
  vector.extract_strided_slice %tile {offsets = [2], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract_size(%tile: vector<2x4xf32>) {
  vector.extract_strided_slice %tile {offsets = [0], sizes = [0], strides = [1]} : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract_stride(%tile: vector<2x4xf32>) {
  vector.extract_strided_slice %tile {offsets = [0], sizes = [2], strides = [2]} : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract_end(%tile: vector<2x4xf32>) {
  vector.extract_strided_slice %tile {offsets = [1], sizes = [2], strides = [1]} : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract_result(%tile: vector<2x4xf32>) {
  vector.extract_strided_slice %tile {offsets = [0], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @extract_scalable(%long: vector<[4]xf32>) {
  vector.extract_strided_slice %long {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @insert_offsets(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.insert_strided_slice %row, %tile {offsets = [0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @insert_strides(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.insert_strided_slice %row, %tile {offsets = [0, 0], strides = [1, 1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @insert_rank(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.insert_strided_slice %tile, %row {offsets = [0], strides = [1, 1]} : vector<2x4xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_offset(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.insert_strided_slice %row, %tile {offsets = [0, -1], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @insert_stride(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.insert_strided_slice %row, %tile {offsets = [0, 0], strides = [0]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @insert_end(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  vector.insert_strided_slice %row, %tile {offsets = [0, 1], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @insert_scalable(%row: vector<4xf32>, %long: vector<[4]xf32>) {
  vector.insert_strided_slice %row, %long {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @scalable_source(%row: vector<4xf32>) {
  vector.scalable.extract %row[0] : vector<2xf32> from vector<4xf32>
  return
}

// -----

func.func @scalable_extract_elements(%long: vector<[4]xf32>) {
  vector.scalable.extract %long[0] : vector<4xi32> from vector<[4]xf32>
  return
}

// -----

func.func @scalable_extract_position(%long: vector<[4]xf32>) {
  vector.scalable.extract %long[1] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @scalable_insert_elements(%ints: vector<4xi32>, %long: vector<[4]xf32>) {
  vector.scalable.insert %ints, %long[0] : vector<4xi32> into vector<[4]xf32>
  return
}

// -----

func.func @scalable_insert_position(%short: vector<2xf32>, %long: vector<[4]xf32>) {
  vector.scalable.insert %short, %long[3] : vector<2xf32> into vector<[4]xf32>
  return
}
