// MLIR 15: lists, and an axis of 64 bits
func.func @f(%a0: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %r = "tosa.reduce_prod"(%a0) {axis = 1 : i64} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----
// MLIR 15: a bounded rectifier
func.func @f(%a0: tensor<4xf16>) -> tensor<4xf16> {
  %r = "tosa.reluN"(%a0) {max_fp = 6.0 : f32, max_int = 6 : i64} : (tensor<4xf16>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}

// -----
// MLIR 15: only an identifier
func.func @f(%a0: tensor<4xf32>) -> tensor<4xf32> {
  %r = "tosa.custom"(%a0) {identifier = "blur"} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
// MLIR 17: a configuration
func.func @f(%a0: tensor<4xf32>) -> tensor<4xf32> {
  %r = "tosa.custom"(%a0) {identifier = "blur", config = "vendor", implementation_attrs = "x"} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
// MLIR 17: the first name of division
func.func @f(%a0: tensor<4xi32>, %a1: tensor<4xi32>) -> tensor<4xi32> {
  %r = "tosa.div"(%a0, %a1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----
// MLIR 19: the second
func.func @f(%a0: tensor<4xi32>, %a1: tensor<4xi32>) -> tensor<4xi32> {
  %r = tosa.int_div %a0, %a1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----
// MLIR 19: bounds past the range of the elements
func.func @f(%a0: tensor<4xi8>) -> tensor<4xi8> {
  %r = tosa.clamp %a0 {max_fp = 0.0 : f32, max_int = 1000 : i64, min_fp = 0.0 : f32, min_int = -5 : i64} : (tensor<4xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// -----
// MLIR 20: bounds of another float type
func.func @f(%a0: tensor<4xf16>) -> tensor<4xf16> {
  %r = tosa.clamp %a0 {max_fp = 3.40282347E+38 : f32, max_int = 0 : i64, min_fp = 0.1 : f32, min_int = 0 : i64, nan_mode = "IGNORE"} : (tensor<4xf16>) -> tensor<4xf16>
  return %r : tensor<4xf16>
}

// -----
// MLIR 19: a flag for the rounding
func.func @f(%a0: i32, %a1: i32, %a2: i8) -> i32 {
  %r = tosa.apply_scale %a0, %a1, %a2 {double_round = true} : (i32, i32, i8) -> i32
  return %r : i32
}

// -----
// MLIR 21: a quoted case that MLIR 22 would drop
func.func @f(%a0: tensor<4xf32>, %a1: tensor<4xf32>) -> tensor<4xf32> {
  %r = tosa.maximum %a0, %a1 {nan_mode = "IGNORE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
// MLIR 19: a variable inside a function
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  "tosa.variable"() <{name = "state", type = tensor<2xf32>}> : () -> ()
  tosa.variable.write @state, %x : tensor<2xf32>
  %r = tosa.variable.read @state : tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----
// MLIR 21: a branch
func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  tosa.cond_if %c {
  } else {
  }
  %r = tosa.cond_if %c -> (tensor<2xf32>) {
    tosa.yield %x : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
