func.func @with_vectors() -> (tensor<i32>, tensor<2xi32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2x2xi32>) {
  %x1 = arith.constant dense<[-2, 1]> : tensor<2xi32>
  %w1 = arith.constant dense<[-1, 4]> : tensor<2xi32>
  %start = arith.constant dense<1> : tensor<i32>
  %x2 = arith.constant dense<[[-2, 1], [4, 7]]> : tensor<2x2xi32>
  %start2 = arith.constant dense<1> : tensor<2xi32>
  %w2 = arith.constant dense<[[-1, 4], [-2, 3]]> : tensor<2x2xi32>
  %x3 = arith.constant dense<[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]]> : tensor<2x2x2xi32>
  %start22 = arith.constant dense<1> : tensor<2x2xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %dot = linalg.dot ins(%x1, %w1 : tensor<2xi32>, tensor<2xi32>) outs(%start : tensor<i32>) -> tensor<i32>
  %matvec = linalg.matvec ins(%x2, %w1 : tensor<2x2xi32>, tensor<2xi32>) outs(%start2 : tensor<2xi32>) -> tensor<2xi32>
  %vecmat = linalg.vecmat ins(%x1, %w2 : tensor<2xi32>, tensor<2x2xi32>) outs(%start2 : tensor<2xi32>) -> tensor<2xi32>
  %batch_matvec = linalg.batch_matvec ins(%x3, %w2 : tensor<2x2x2xi32>, tensor<2x2xi32>) outs(%start22 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %batch_vecmat = linalg.batch_vecmat ins(%x2, %w3 : tensor<2x2xi32>, tensor<2x2x2xi32>) outs(%start22 : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %dot, %matvec, %vecmat, %batch_matvec, %batch_vecmat : tensor<i32>, tensor<2xi32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2x2xi32>
}

func.func @of_matrices() -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2x2xi32>, tensor<2x2xi32>) {
  %x2 = arith.constant dense<[[-2, 1], [4, 7]]> : tensor<2x2xi32>
  %w2 = arith.constant dense<[[-1, 4], [-2, 3]]> : tensor<2x2xi32>
  %start22 = arith.constant dense<1> : tensor<2x2xi32>
  %x3 = arith.constant dense<[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]]> : tensor<2x2x2xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %start222 = arith.constant dense<1> : tensor<2x2x2xi32>
  %matmul = linalg.matmul ins(%x2, %w2 : tensor<2x2xi32>, tensor<2x2xi32>) outs(%start22 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %contract = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>] ins(%x2, %w2 : tensor<2x2xi32>, tensor<2x2xi32>) outs(%start22 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %batch_matmul = linalg.batch_matmul ins(%x3, %w3 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%start222 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  %batch_reduce_matmul = linalg.batch_reduce_matmul ins(%x3, %w3 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%start22 : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %matmul, %contract, %batch_matmul, %batch_reduce_matmul : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2x2xi32>, tensor<2x2xi32>
}

func.func @quantized() -> (tensor<2x2xi32>, tensor<2x2x2xi32>) {
  %x2 = arith.constant dense<[[-2, 1], [4, 7]]> : tensor<2x2xi32>
  %w2 = arith.constant dense<[[-1, 4], [-2, 3]]> : tensor<2x2xi32>
  %start22 = arith.constant dense<1> : tensor<2x2xi32>
  %p = arith.constant 2 : i32
  %q = arith.constant -1 : i32
  %x3 = arith.constant dense<[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]]> : tensor<2x2x2xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %start222 = arith.constant dense<1> : tensor<2x2x2xi32>
  %quantized_matmul = linalg.quantized_matmul ins(%x2, %w2, %p, %q : tensor<2x2xi32>, tensor<2x2xi32>, i32, i32) outs(%start22 : tensor<2x2xi32>) -> tensor<2x2xi32>
  %quantized_batch_matmul = linalg.quantized_batch_matmul ins(%x3, %w3, %p, %q : tensor<2x2x2xi32>, tensor<2x2x2xi32>, i32, i32) outs(%start222 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %quantized_matmul, %quantized_batch_matmul : tensor<2x2xi32>, tensor<2x2x2xi32>
}

func.func @of_tiles() -> (tensor<2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) {
  %x4 = arith.constant dense<[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]]> : tensor<2x2x2x2xi32>
  %w4 = arith.constant dense<[[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]], [[[6, 0], [5, -1]], [[4, -2], [3, -3]]]]> : tensor<2x2x2x2xi32>
  %start2222 = arith.constant dense<1> : tensor<2x2x2x2xi32>
  %x5 = arith.constant dense<[[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]], [[[[2, 5], [-3, 0]], [[3, 6], [-2, 1]]], [[[4, 7], [-1, 2]], [[5, -3], [0, 3]]]]]> : tensor<2x2x2x2x2xi32>
  %w5 = arith.constant dense<[[[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]], [[[6, 0], [5, -1]], [[4, -2], [3, -3]]]], [[[[2, 7], [1, 6]], [[0, 5], [-1, 4]]], [[[-2, 3], [-3, 2]], [[7, 1], [6, 0]]]]]> : tensor<2x2x2x2x2xi32>
  %start22222 = arith.constant dense<1> : tensor<2x2x2x2x2xi32>
  %mmt4d = linalg.mmt4d ins(%x4, %w4 : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>) outs(%start2222 : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  %batch_mmt4d = linalg.batch_mmt4d ins(%x5, %w5 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%start22222 : tensor<2x2x2x2x2xi32>) -> tensor<2x2x2x2x2xi32>
  return %mmt4d, %batch_mmt4d : tensor<2x2x2x2xi32>, tensor<2x2x2x2x2xi32>
}
