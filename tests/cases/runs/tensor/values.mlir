func.func @making() -> (tensor<2xindex>, tensor<?xi32>, tensor<?xindex>, tensor<5xindex>, tensor<?xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %pair = tensor.from_elements %c1, %c2 : tensor<2xindex>
  %nines = tensor.splat %nine[%c2] : tensor<?xi32>
  %counted = tensor.generate %c2 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %padded = tensor.pad %pair low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<5xindex>
  %joined = tensor.concat dim(0) %pair, %counted : (tensor<2xindex>, tensor<?xindex>) -> tensor<?xindex>
  return %pair, %nines, %counted, %padded, %joined : tensor<2xindex>, tensor<?xi32>, tensor<?xindex>, tensor<5xindex>, tensor<?xindex>
}

func.func @parts() -> (i32, tensor<2x3xi32>, tensor<2xi32>, tensor<2x3xi32>, tensor<2xi32>, tensor<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %where = arith.constant dense<[[1, 2], [0, 0]]> : tensor<2x2xindex>
  %corner = tensor.extract %grid[%c1, %c0] : tensor<2x3xi32>
  %changed = tensor.insert %corner into %grid[%c0, %c0] : tensor<2x3xi32>
  %ends = tensor.extract_slice %grid[0, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>
  %moved = tensor.insert_slice %ends into %grid[0, 1] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
  %gathered = tensor.gather %grid[%where] gather_dims([0, 1]) : (tensor<2x3xi32>, tensor<2x2xindex>) -> tensor<2xi32>
  %scattered = tensor.scatter %ends into %grid[%where] scatter_dims([0, 1]) unique : (tensor<2xi32>, tensor<2x3xi32>, tensor<2x2xindex>) -> tensor<2x3xi32>
  return %corner, %changed, %ends, %moved, %gathered, %scattered : i32, tensor<2x3xi32>, tensor<2xi32>, tensor<2x3xi32>, tensor<2xi32>, tensor<2x3xi32>
}

func.func @shapes() -> (index, index, tensor<2x3xui32>, tensor<6xi32>, tensor<3x2xi32>, tensor<?x?xi32>) {
  %c1 = arith.constant 1 : index
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi32>
  %shape = arith.constant dense<[1, 6]> : tensor<2xindex>
  %any = tensor.cast %grid : tensor<2x3xi32> to tensor<*xi32>
  %rank = tensor.rank %any : tensor<*xi32>
  %width = tensor.dim %any, %c1 : tensor<*xi32>
  %unsigned = tensor.bitcast %grid : tensor<2x3xi32> to tensor<2x3xui32>
  %flat = tensor.collapse_shape %grid [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %pairs = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>
  %row = tensor.reshape %grid(%shape) : (tensor<2x3xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %rank, %width, %unsigned, %flat, %pairs, %row : index, index, tensor<2x3xui32>, tensor<6xi32>, tensor<3x2xi32>, tensor<?x?xi32>
}

func.func @reads_what_is_empty() -> f32 {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<2xf32>
  %x = tensor.extract %empty[%c0] : tensor<2xf32>
  return %x : f32
}

func.func @a_slice_is_outside() -> tensor<2xi32> {
  %c2 = arith.constant 2 : index
  %grid = arith.constant dense<0> : tensor<2x3xi32>
  %part = tensor.extract_slice %grid[0, %c2] [1, 2] [1, 1] : tensor<2x3xi32> to tensor<2xi32>
  return %part : tensor<2xi32>
}
