// PIPELINE: canonicalize

func.func @sizes(%n: index, %t: tensor<2x?xf32>, %u: tensor<?x3xf32>) -> (tensor<?x?xf32>, index, tensor<?x?xf32>) {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %0 = tensor.empty(%four, %n) : tensor<?x?xf32>
  %1 = tensor.dim %0, %one : tensor<?x?xf32>
  %2 = tensor.concat dim(0) %t, %u : (tensor<2x?xf32>, tensor<?x3xf32>) -> tensor<?x?xf32>
  return %0, %1, %2 : tensor<?x?xf32>, index, tensor<?x?xf32>
}

func.func @elements(%x: index, %i: index, %t: tensor<2xindex>) -> (index, index, index, index) {
  %one = arith.constant 1 : index
  %table = arith.constant dense<[5, 6]> : tensor<2xindex>
  %0 = tensor.extract %table[%one] : tensor<2xindex>
  %listed = tensor.from_elements %i, %x : tensor<2xindex>
  %1 = tensor.extract %listed[%one] : tensor<2xindex>
  %updated = tensor.insert %x into %t[%one] : tensor<2xindex>
  %2 = tensor.extract %updated[%one] : tensor<2xindex>
  %squares = tensor.generate %x {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %3 = tensor.extract %squares[%i] : tensor<?xindex>
  return %0, %1, %2, %3 : index, index, index, index
}

func.func @reshapes(%t: tensor<2x3x4xf32>) -> (tensor<24xf32>, tensor<6x4xf32>, tensor<?xf32>) {
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %0 = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %vague = tensor.cast %t : tensor<2x3x4xf32> to tensor<?x3x4xf32>
  %2 = tensor.collapse_shape %vague [[0, 1, 2]] : tensor<?x3x4xf32> into tensor<?xf32>
  return %0, %1, %2 : tensor<24xf32>, tensor<6x4xf32>, tensor<?xf32>
}

func.func @slices(%t: tensor<8x8xf32>, %part: tensor<2xf32>, %i: index) -> (tensor<?xf32>, tensor<2xf32>, tensor<8x8xf32>) {
  %two = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%two, %i] [1, %two] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %put = tensor.insert_slice %part into %t[%i, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<8x8xf32>
  %1 = tensor.extract_slice %put[%i, 0] [1, 2] [1, 1] : tensor<8x8xf32> to tensor<2xf32>
  %2 = tensor.insert_slice %0 into %t[%two, %i] [1, %two] [1, 1] : tensor<?xf32> into tensor<8x8xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<2xf32>, tensor<8x8xf32>
}

func.func @padding(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %one = arith.constant 1 : index
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  %1 = tensor.pad %0 low[%one] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

func.func @f(%t: tensor<?x0xf32>, %n: index) -> tensor<?x0xf32> {
 %0 = tensor.collapse_shape %t [[0,1]] : tensor<?x0xf32> into tensor<?xf32>
 %1 = tensor.expand_shape %0 [[0,1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x0xf32>
 return %1 : tensor<?x0xf32>
}

// -----

func.func @f(%z: tensor<4xf32>, %s: tensor<1xindex>, %t: tensor<1xindex>) -> tensor<8xf32> {
 %a = tensor.reshape %z(%s) : (tensor<4xf32>, tensor<1xindex>) -> tensor<?xf32>
 %b = tensor.reshape %a(%t) : (tensor<?xf32>, tensor<1xindex>) -> tensor<8xf32>
 return %b : tensor<8xf32>
}
