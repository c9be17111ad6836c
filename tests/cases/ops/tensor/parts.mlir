func.func @elements(%t: tensor<4x5xf32>, %rows: tensor<3x1xi32>, %i: index) {
  %0 = tensor.extract %t[%i, %i] : tensor<4x5xf32>
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<4x5xf32>
  %2 = tensor.gather %t[%rows] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x1x5xf32>
  %3 = tensor.gather %t[%rows] gather_dims([1]) unique : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  %4 = tensor.scatter %3 into %t[%rows] scatter_dims([1]) unique : (tensor<3x4xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<4x5xf32>
  return
}

func.func @slices(%t: tensor<4x5xf32>, %n: index) {
  %0 = tensor.extract_slice %t[%n, 0] [1, %n] [1, 2] : tensor<4x5xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[0, 4] [%n, 1] [%n, 1] : tensor<?xf32> into tensor<4x5xf32>
  return
}
