func.func @casts() -> (tensor<5xi8>, tensor<5xi1>, tensor<5xf8E4M3FN>, tensor<3xi8>, tensor<3xf32>) {
  %x = arith.constant dense<[0.5, 1.5, -2.5, 300.0, 0.0]> : tensor<5xf32>
  %n = arith.constant dense<[257, -129, 16777217]> : tensor<3xi32>
  %saturated = tosa.cast %x : (tensor<5xf32>) -> tensor<5xi8>
  %truth = tosa.cast %x : (tensor<5xf32>) -> tensor<5xi1>
  %eight_bits = tosa.cast %x : (tensor<5xf32>) -> tensor<5xf8E4M3FN>
  %truncated = tosa.cast %n : (tensor<3xi32>) -> tensor<3xi8>
  %rounded = tosa.cast %n : (tensor<3xi32>) -> tensor<3xf32>
  return %saturated, %truth, %eight_bits, %truncated, %rounded : tensor<5xi8>, tensor<5xi1>, tensor<5xf8E4M3FN>, tensor<3xi8>, tensor<3xf32>
}

func.func @rescale_by_channel() -> tensor<2x2xi8> {
  %x = arith.constant dense<[[101, 101], [-101, 9000]]> : tensor<2x2xi32>
  %multipliers = arith.constant dense<[1073741824, 1610612736]> : tensor<2xi32>
  %shifts = arith.constant dense<[31, 33]> : tensor<2xi8>
  %from = arith.constant dense<0> : tensor<1xi32>
  %to = arith.constant dense<-3> : tensor<1xi8>
  %once = tosa.rescale %x, %multipliers, %shifts, %from, %to {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x2xi8>
  return %once : tensor<2x2xi8>
}

func.func @rescale_rounds_twice() -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %x = arith.constant dense<[1, 5]> : tensor<2xi32>
  %multiplier = arith.constant dense<1073741824> : tensor<1xi32>
  %shift = arith.constant dense<32> : tensor<1xi8>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %once = tosa.rescale %x, %multiplier, %shift, %zero, %zero {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %twice = tosa.rescale %x, %multiplier, %shift, %zero, %zero {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %multipliers = arith.constant dense<1073741824> : tensor<2xi32>
  %shifts = arith.constant dense<31> : tensor<2xi8>
  %halved = tosa.apply_scale %x, %multipliers, %shifts {rounding_mode = SINGLE_ROUND} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return %once, %twice, %halved : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

func.func @rescale_from_unsigned() -> tensor<2xi8> {
  %x = arith.constant dense<[-1, 0]> : tensor<2xi8>
  %multiplier = arith.constant dense<16384> : tensor<1xi16>
  %shift = arith.constant dense<14> : tensor<1xi8>
  %middle = arith.constant dense<-128> : tensor<1xi8>
  %zero = arith.constant dense<0> : tensor<1xi8>
  %signed = tosa.rescale %x, %multiplier, %shift, %middle, %zero {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %signed : tensor<2xi8>
}

func.func @a_value_is_too_wide_for_its_shift() -> tensor<2xi32> {
  %x = arith.constant dense<[1, 512]> : tensor<2xi32>
  %multiplier = arith.constant dense<1> : tensor<1xi32>
  %shift = arith.constant dense<10> : tensor<1xi8>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %scaled = tosa.rescale %x, %multiplier, %shift, %zero, %zero {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %scaled : tensor<2xi32>
}

func.func @a_nan_has_no_integer() -> tensor<1xi32> {
  %x = arith.constant dense<0x7FC00000> : tensor<1xf32>
  %integer = tosa.cast %x : (tensor<1xf32>) -> tensor<1xi32>
  return %integer : tensor<1xi32>
}
