func.func @dim_of_rank_0(%t: tensor<f32>, %i: index) {
  tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @cast(%t: tensor<2xf32>) {
  tensor.cast %t : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @bitcast(%t: tensor<2xf32>) {
  tensor.bitcast %t : tensor<2xf32> to tensor<2xi16>
  return
}

// -----

func.func @element_count(%t: tensor<4xf32>, %s: tensor<1xi32>) {
  tensor.reshape %t(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @reshaped_rank(%t: tensor<4xf32>, %s: tensor<1xi32>) {
  tensor.reshape %t(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @output_rank(%t: tensor<4xf32>) {
  tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @output_size(%t: tensor<4xf32>) {
  tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @unranked(%t: tensor<4xf32>) {
  tensor.expand_shape %t [[0]] output_shape [4] : tensor<4xf32> into tensor<*xf32>
  return
}

// -----

func.func @empty_group(%t: tensor<4xf32>) {
  tensor.collapse_shape %t [[]] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @empty_expansion(%t: tensor<4x1xf32>) {
  tensor.expand_shape %t [[0, 1], []] output_shape [2, 2] : tensor<4x1xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @not_a_collapse(%t: tensor<4xf32>) {
  tensor.collapse_shape %t [[0], [1]] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @group_count(%t: tensor<2x2xf32>) {
  tensor.collapse_shape %t [[0], [1]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @left_over(%t: tensor<2x2xf32>) {
  tensor.collapse_shape %t [[0]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @order(%t: tensor<2x2xf32>) {
  tensor.collapse_shape %t [[1, 0]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @dynamic(%t: tensor<2x?xf32>) {
  tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<4xf32>
  return
}

// -----

func.func @product(%t: tensor<2x2xf32>) {
  tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<5xf32>
  return
}

// -----

func.func @elements(%t: tensor<2x2xf32>) {
  tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<4xi8>
  return
}

// -----

func.func @to_rank_0(%t: tensor<2xf32>) {
  tensor.collapse_shape %t [] : tensor<2xf32> into tensor<f32>
  return
}
