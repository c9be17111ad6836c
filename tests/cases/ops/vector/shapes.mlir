func.func @rearrange(%row: vector<4xf32>, %tile: vector<2x4xf32>, %point: vector<f32>, %long: vector<[8]xf32>, %x: f32) {
  %0 = vector.shuffle %row, %row [7, 0, -1] : vector<4xf32>, vector<4xf32>
  %1 = vector.shuffle %point, %point [1, 0] {my.note} : vector<f32>, vector<f32>
  %2 = vector.interleave %tile, %tile : vector<2x4xf32> -> vector<2x8xf32>
  %3 = vector.interleave %point, %point : vector<f32> -> vector<2xf32>
  %4:2 = vector.deinterleave %long : vector<[8]xf32> -> vector<[4]xf32>
  %5 = vector.transpose %tile, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %6 = vector.transpose %point, [] : vector<f32> to vector<f32>
  %7 = vector.shape_cast %tile : vector<2x4xf32> to vector<8xf32>
  %8 = vector.bitcast %tile : vector<2x4xf32> to vector<2x16xi8>
  %9:4 = vector.to_elements %row : vector<4xf32>
  %10 = vector.from_elements %x, %9#3 : vector<2x1xf32>
  %11 = vector.step : vector<[4]xindex>
  %12 = vector.vscale
  return
}

func.func @slices(%row: vector<4xf32>, %tile: vector<2x4xf32>, %long: vector<[8]xf32>) {
  %0 = vector.extract_strided_slice %tile {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %1 = vector.insert_strided_slice %row, %tile {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %2 = vector.scalable.extract %long[4] : vector<4xf32> from vector<[8]xf32>
  %3 = vector.scalable.insert %row, %long[8] : vector<4xf32> into vector<[8]xf32>
  return
}
