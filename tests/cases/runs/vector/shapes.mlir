func.func @orders() -> (vector<3x2xi32>, vector<6xi32>, vector<3x3xi32>, vector<2x6xi32>, vector<3xi32>, vector<3xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %y = arith.constant dense<[[7, 8, 9], [10, 11, 12]]> : vector<2x3xi32>
  %turned = vector.transpose %x, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %flat = vector.shape_cast %x : vector<2x3xi32> to vector<6xi32>
  %rows = vector.shuffle %x, %y [3, 0, 2] : vector<2x3xi32>, vector<2x3xi32>
  %woven = vector.interleave %x, %y : vector<2x3xi32> -> vector<2x6xi32>
  %even, %odd = vector.deinterleave %flat : vector<6xi32> -> vector<3xi32>
  return %turned, %flat, %rows, %woven, %even, %odd : vector<3x2xi32>, vector<6xi32>, vector<3x3xi32>, vector<2x6xi32>, vector<3xi32>, vector<3xi32>
}

func.func @slices() -> (vector<1x2xi32>, vector<1x3xi32>, vector<2x3xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %pair = arith.constant dense<[8, 9]> : vector<2xi32>
  %box = vector.extract_strided_slice %x {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xi32> to vector<1x2xi32>
  %row = vector.extract_strided_slice %x {offsets = [1], sizes = [1], strides = [1]} : vector<2x3xi32> to vector<1x3xi32>
  %changed = vector.insert_strided_slice %pair, %x {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  return %box, %row, %changed : vector<1x2xi32>, vector<1x3xi32>, vector<2x3xi32>
}

func.func @elements_and_bits() -> (vector<2xi16>, vector<4xi8>, vector<1xi32>, vector<3xindex>) {
  %x = arith.constant dense<[258, -2]> : vector<2xi16>
  %each:2 = vector.to_elements %x : vector<2xi16>
  %swapped = vector.from_elements %each#1, %each#0 : vector<2xi16>
  %bytes = vector.bitcast %x : vector<2xi16> to vector<4xi8>
  %word = vector.bitcast %x : vector<2xi16> to vector<1xi32>
  %steps = vector.step : vector<3xindex>
  return %swapped, %bytes, %word, %steps : vector<2xi16>, vector<4xi8>, vector<1xi32>, vector<3xindex>
}

func.func @scalable() -> (index, vector<[4]xi32>, vector<2xi32>) {
  %zeros = arith.constant dense<0> : vector<[4]xi32>
  %pair = arith.constant dense<[8, 9]> : vector<2xi32>
  %scale = vector.vscale
  %changed = vector.scalable.insert %pair, %zeros[2] : vector<2xi32> into vector<[4]xi32>
  %back = vector.scalable.extract %changed[2] : vector<2xi32> from vector<[4]xi32>
  return %scale, %changed, %back : index, vector<[4]xi32>, vector<2xi32>
}

func.func @a_poisoned_lane() -> vector<2xi32> {
  %x = arith.constant dense<[1, 2]> : vector<2xi32>
  %0 = vector.shuffle %x, %x [0, -1] : vector<2xi32>, vector<2xi32>
  return %0 : vector<2xi32>
}
