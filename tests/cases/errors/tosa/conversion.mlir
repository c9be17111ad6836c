func.func @cast_shape(%a: tensor<2xf32>) {
  %0 = tosa.cast %a : (tensor<2xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @float_input(%a: tensor<2xf32>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xf32>) {
  %0 = tosa.rescale %a, %b, %c, %d, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @float_output(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xf32>) {
  %0 = tosa.rescale %a, %b, %c, %c, %d {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @input_zero_point_width(%a: tensor<2xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %c, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @output_zero_point_width(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi16>) {
  %0 = tosa.rescale %a, %b, %c, %c, %d {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi8>
  return
}

// -----

func.func @signed_zero_point(%a: tensor<2xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<-4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.rescale %a, %b, %c, %c0, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @unsigned_zero_point(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %c0 = "tosa.const"() <{values = dense<-1> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.rescale %a, %b, %c, %c, %c0 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @narrow_multiplier(%a: tensor<2xi8>, %b: tensor<1xi16>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %c, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @wide_multiplier(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %c, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @channels_of_a_scalar(%a: tensor<i8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %c, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return
}

// -----

func.func @multiplier_count(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %c, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @shift_count(%a: tensor<2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
  %0 = tosa.rescale %a, %b, %a, %c, %c {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @scale_shapes(%a: tensor<2xi32>, %b: tensor<3xi32>, %c: tensor<2xi8>) {
  %0 = tosa.apply_scale %a, %b, %c {rounding_mode = SINGLE_ROUND} : (tensor<2xi32>, tensor<3xi32>, tensor<2xi8>) -> tensor<2xi32>
  return
}
