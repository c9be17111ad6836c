func.func @empty_sizes() {
  tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat_type(%x: f32) {
  "tensor.splat"(%x) : (f32) -> tensor<2xi8>
  return
}

// -----

func.func @splat_sizes(%x: f32, %n: index) {
  tensor.splat %x[%n] : tensor<2xf32>
  return
}

// -----

func.func @dynamic_elements(%x: f32) {
  tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @element_count(%x: f32) {
  tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @element_type(%x: f32) {
  "tensor.from_elements"(%x) : (f32) -> tensor<1xi8>
  return
}

// -----

func.func @generated_sizes(%x: f32) {
  tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @generator_argument_type(%x: f32) {
  tensor.generate {
  ^bb0(%i: i32):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @generator_argument_count(%x: f32) {
  tensor.generate {
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @generated_type(%x: f32) {
  tensor.generate {
    tensor.yield %x : f32
  } : tensor<i8>
  return
}

// -----

func.func @padding_count(%t: tensor<2xf32>, %x: f32) {
  tensor.pad %t low[] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @padded_size(%t: tensor<2xf32>, %x: f32) {
  tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @padding_operands(%t: tensor<f32>, %x: f32, %n: index) {
  "tensor.pad"(%t, %n) <{operandSegmentSizes = array<i32: 1, 1, 0>, static_high = array<i64>, static_low = array<i64>}> ({
    tensor.yield %x : f32
  }) : (tensor<f32>, index) -> tensor<f32>
  return
}

// -----

func.func @missing_padding(%t: tensor<2xf32>, %x: f32) {
  "tensor.pad"(%t) <{operandSegmentSizes = array<i32: 1, 0, 0>, static_high = array<i64: -9223372036854775808>, static_low = array<i64: 0>}> ({
  ^bb0(%i: index):
    tensor.yield %x : f32
  }) : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @older_op() {
  "tensor.pack"() : () -> ()
  return
}

// -----

func.func @padding_argument_count(%t: tensor<2xf32>, %x: f32) {
  tensor.pad %t low[0] high[1] {
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @padding_argument_type(%t: tensor<2xf32>) {
  tensor.pad %t low[0] high[1] {
  ^bb0(%x: f32):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @padding_type(%t: tensor<2xf32>) {
  tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @no_inputs() {
  tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @concat_rank(%t: tensor<2xf32>) {
  tensor.concat dim(0) %t : (tensor<2xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @concat_elements(%t: tensor<2xf32>) {
  tensor.concat dim(0) %t : (tensor<2xf32>) -> tensor<2xi8>
  return
}

// -----

func.func @dim_too_large(%t: tensor<2xf32>) {
  tensor.concat dim(1) %t : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @negative_dim(%t: tensor<2xf32>) {
  tensor.concat dim(-1) %t : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @other_dimension(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @concat_size(%t: tensor<2xf32>) {
  tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}
