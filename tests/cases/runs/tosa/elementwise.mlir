func.func @integers() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi32>) {
  %x = arith.constant dense<[7, -7, 0, 100]> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<1xi32>
  %no_shift = arith.constant dense<0> : tensor<1xi8>
  %shift = arith.constant dense<2> : tensor<1xi8>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %sum = tosa.add %x, %y : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %difference = tosa.sub %x, %y : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %magnitude = tosa.abs %x : (tensor<4xi32>) -> tensor<4xi32>
  %quotient = tosa.intdiv %x, %y : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %product = tosa.mul %x, %y, %no_shift : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi32>
  %rounded = tosa.mul %x, %y, %shift : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi32>
  %opposite = tosa.negate %x, %zero, %zero : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %most = tosa.maximum %x, %y : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %least = tosa.minimum %x, %y : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %same = tosa.equal %x, %magnitude : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %above = tosa.greater %x, %y : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi1>
  %not_below = tosa.greater_equal %x, %zero : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi1>
  %chosen = tosa.select %above, %x, %y : (tensor<4xi1>, tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %sum, %difference, %magnitude, %quotient, %product, %rounded, %opposite, %most, %least, %same, %above, %not_below, %chosen : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi32>
}

func.func @bits() -> (tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi32>) {
  %x = arith.constant dense<[-7, 6, 0]> : tensor<3xi8>
  %y = arith.constant dense<2> : tensor<1xi8>
  %and = tosa.bitwise_and %x, %y : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %or = tosa.bitwise_or %x, %y : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %xor = tosa.bitwise_xor %x, %y : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %not = tosa.bitwise_not %x : (tensor<3xi8>) -> tensor<3xi8>
  %left = tosa.logical_left_shift %x, %y : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %right = tosa.logical_right_shift %x, %y : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %floor = tosa.arithmetic_right_shift %x, %y {round = false} : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %nearest = tosa.arithmetic_right_shift %x, %y {round = true} : (tensor<3xi8>, tensor<1xi8>) -> tensor<3xi8>
  %wide = tosa.cast %x : (tensor<3xi8>) -> tensor<3xi32>
  %zeros = tosa.clz %wide : (tensor<3xi32>) -> tensor<3xi32>
  return %and, %or, %xor, %not, %left, %right, %floor, %nearest, %zeros : tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi32>
}

func.func @truths() -> (tensor<2x2xi1>, tensor<2x2xi1>, tensor<2x2xi1>, tensor<2x1xi1>) {
  %x = arith.constant dense<[[false], [true]]> : tensor<2x1xi1>
  %y = arith.constant dense<[[false, true]]> : tensor<1x2xi1>
  %and = tosa.logical_and %x, %y : (tensor<2x1xi1>, tensor<1x2xi1>) -> tensor<2x2xi1>
  %or = tosa.logical_or %x, %y : (tensor<2x1xi1>, tensor<1x2xi1>) -> tensor<2x2xi1>
  %xor = tosa.logical_xor %x, %y : (tensor<2x1xi1>, tensor<1x2xi1>) -> tensor<2x2xi1>
  %not = tosa.logical_not %x : (tensor<2x1xi1>) -> tensor<2x1xi1>
  return %and, %or, %xor, %not : tensor<2x2xi1>, tensor<2x2xi1>, tensor<2x2xi1>, tensor<2x1xi1>
}

func.func @negation_moves_zero_points_and_clips() -> tensor<3xi8> {
  %x = arith.constant dense<[-128, 0, 127]> : tensor<3xi8>
  %from = arith.constant dense<3> : tensor<1xi8>
  %to = arith.constant dense<-1> : tensor<1xi8>
  %opposite = tosa.negate %x, %from, %to : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %opposite : tensor<3xi8>
}

func.func @functions() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %x = arith.constant dense<[0.25, 1.0, 2.5]> : tensor<3xf32>
  %ceil = tosa.ceil %x : (tensor<3xf32>) -> tensor<3xf32>
  %floor = tosa.floor %x : (tensor<3xf32>) -> tensor<3xf32>
  %exp = tosa.exp %x : (tensor<3xf32>) -> tensor<3xf32>
  %log = tosa.log %x : (tensor<3xf32>) -> tensor<3xf32>
  %sin = tosa.sin %x : (tensor<3xf32>) -> tensor<3xf32>
  %cos = tosa.cos %x : (tensor<3xf32>) -> tensor<3xf32>
  %tanh = tosa.tanh %x : (tensor<3xf32>) -> tensor<3xf32>
  %erf = tosa.erf %x : (tensor<3xf32>) -> tensor<3xf32>
  %sigmoid = tosa.sigmoid %x : (tensor<3xf32>) -> tensor<3xf32>
  %reciprocal = tosa.reciprocal %x : (tensor<3xf32>) -> tensor<3xf32>
  %rsqrt = tosa.rsqrt %x : (tensor<3xf32>) -> tensor<3xf32>
  %power = tosa.pow %x, %x : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %ceil, %floor, %exp, %log, %sin, %cos, %tanh, %erf, %sigmoid, %reciprocal, %rsqrt, %power : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @nans_propagate_unless_ignored() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %x = arith.constant dense<[0x7FC00000, 5.0, -5.0]> : tensor<3xf32>
  %one = arith.constant dense<1.0> : tensor<1xf32>
  %most = tosa.maximum %x, %one : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xf32>
  %least = tosa.minimum %one, %x {nan_mode = IGNORE} : (tensor<1xf32>, tensor<3xf32>) -> tensor<3xf32>
  %clamped = tosa.clamp %x {min_val = -1.0 : f32, max_val = 2.0 : f32} : (tensor<3xf32>) -> tensor<3xf32>
  %all_clamped = tosa.clamp %x {min_val = -1.0 : f32, max_val = 2.0 : f32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<3xf32>
  return %most, %least, %clamped, %all_clamped : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @narrow_floats_round_to_even() -> (tensor<2xf16>, tensor<2xbf16>) {
  %x = arith.constant dense<[2048.0, 2050.0]> : tensor<2xf16>
  %one = arith.constant dense<1.0> : tensor<1xf16>
  %y = arith.constant dense<[256.0, 258.0]> : tensor<2xbf16>
  %brain_one = arith.constant dense<1.0> : tensor<1xbf16>
  %half = tosa.add %x, %one : (tensor<2xf16>, tensor<1xf16>) -> tensor<2xf16>
  %brain = tosa.add %y, %brain_one : (tensor<2xbf16>, tensor<1xbf16>) -> tensor<2xbf16>
  return %half, %brain : tensor<2xf16>, tensor<2xbf16>
}

func.func @tables() -> (tensor<2xi8>, tensor<2xi32>) {
  %x = arith.constant dense<[-128, 5]> : tensor<2xi8>
  %short = arith.constant dense<9> : tensor<256xi8>
  %y = arith.constant dense<[-32768, 77]> : tensor<2xi16>
  %long = arith.constant dense<3> : tensor<513xi16>
  %looked_up = tosa.table %x, %short : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  %interpolated = tosa.table %y, %long : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %looked_up, %interpolated : tensor<2xi8>, tensor<2xi32>
}

func.func @a_sum_overflows() -> tensor<2xi32> {
  %x = arith.constant dense<[1, 2147483647]> : tensor<2xi32>
  %sum = tosa.add %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %sum : tensor<2xi32>
}

func.func @a_divisor_is_zero() -> tensor<2xi32> {
  %x = arith.constant dense<[1, 0]> : tensor<2xi32>
  %quotient = tosa.intdiv %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %quotient : tensor<2xi32>
}

func.func @a_shift_is_too_long() -> tensor<2xi8> {
  %x = arith.constant dense<[7, 8]> : tensor<2xi8>
  %shifted = tosa.logical_left_shift %x, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %shifted : tensor<2xi8>
}

func.func @a_base_is_negative() -> tensor<2xf32> {
  %x = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %power = tosa.pow %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %power : tensor<2xf32>
}

func.func @a_wide_integer_has_a_zero_point() -> tensor<1xi32> {
  %x = arith.constant dense<1> : tensor<1xi32>
  %zero_point = tosa.abs %x : (tensor<1xi32>) -> tensor<1xi32>
  %opposite = tosa.negate %x, %zero_point, %zero_point : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %opposite : tensor<1xi32>
}

func.func @open_sizes_do_not_broadcast() -> tensor<3xf32> {
  %x = arith.constant dense<1.0> : tensor<2xf32>
  %y = arith.constant dense<1.0> : tensor<3xf32>
  %open = tosa.identity %x : (tensor<2xf32>) -> tensor<?xf32>
  %sum = tosa.add %open, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %sum : tensor<3xf32>
}
