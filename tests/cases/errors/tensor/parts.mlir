func.func @extracted_type(%t: tensor<f32>) {
  "tensor.extract"(%t) : (tensor<f32>) -> i8
  return
}

// -----

func.func @extract_indices(%t: tensor<2xf32>) {
  tensor.extract %t[] : tensor<2xf32>
  return
}

// -----

func.func @insert_result(%t: tensor<f32>, %x: f32) {
  "tensor.insert"(%x, %t) : (f32, tensor<f32>) -> tensor<i8>
  return
}

// -----

func.func @inserted_type(%t: tensor<f32>, %x: i8) {
  "tensor.insert"(%x, %t) : (i8, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @insert_indices(%t: tensor<2xf32>, %x: f32) {
  tensor.insert %x into %t[] : tensor<2xf32>
  return
}

// -----

func.func @no_dims(%t: tensor<2xf32>, %at: tensor<1xi32>) {
  tensor.gather %t[%at] gather_dims([]) : (tensor<2xf32>, tensor<1xi32>) -> tensor<f32>
  return
}

// -----

func.func @too_many_dims(%t: tensor<2xf32>, %at: tensor<2xi32>) {
  tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<2xf32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @row_length(%t: tensor<2xf32>, %at: tensor<2xi32>) {
  tensor.gather %t[%at] gather_dims([0]) : (tensor<2xf32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @negative_dim(%t: tensor<2xf32>, %at: tensor<1xi32>) {
  tensor.gather %t[%at] gather_dims([-1]) : (tensor<2xf32>, tensor<1xi32>) -> tensor<f32>
  return
}

// -----

func.func @dim_too_large(%t: tensor<2xf32>, %at: tensor<1xi32>) {
  tensor.scatter %t into %t[%at] scatter_dims([1]) unique : (tensor<2xf32>, tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @dim_order(%t: tensor<2x2xf32>, %at: tensor<2xi32>) {
  tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<f32>
  return
}

// -----

func.func @gathered_type(%t: tensor<2xf32>, %at: tensor<1xi32>) {
  tensor.gather %t[%at] gather_dims([0]) : (tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @not_unique(%t: tensor<1xf32>, %at: tensor<1xi32>) {
  tensor.scatter %t into %t[%at] scatter_dims([0]) : (tensor<1xf32>, tensor<1xf32>, tensor<1xi32>) -> tensor<1xf32>
  return
}

// -----

func.func @scattered_type(%t: tensor<2xf32>, %at: tensor<1xi32>) {
  tensor.scatter %t into %t[%at] scatter_dims([0]) unique : (tensor<2xf32>, tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice_rank(%t: tensor<4xf32>) {
  tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<1x2xf32>
  return
}

// -----

func.func @slice_sizes(%t: tensor<4xf32>) {
  tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @slice_elements(%t: tensor<4xf32>, %part: tensor<2xi8>) {
  tensor.insert_slice %part into %t[0] [2] [1] : tensor<2xi8> into tensor<4xf32>
  return
}

// -----

func.func @slice_bounds(%t: tensor<4xf32>, %part: tensor<2xf32>) {
  tensor.insert_slice %part into %t[3] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}

// -----

func.func @slice_result(%t: tensor<f32>) {
  "tensor.insert_slice"(%t, %t) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64>, static_sizes = array<i64>, static_strides = array<i64>}> : (tensor<f32>, tensor<f32>) -> tensor<i8>
  return
}

// -----

func.func @outside_a_forall(%t: tensor<1xf32>) {
  tensor.parallel_insert_slice %t into %t[0] [1] [1] : tensor<1xf32> into tensor<1xf32>
  return
}
