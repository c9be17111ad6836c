// PIPELINE: tosa-validate{strict-op-spec-alignment=false}

func.func @elements(%d: tensor<2xf64>, %u: tensor<2xui8>, %i: tensor<2xi8>, %q: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  %0 = tosa.abs %d : (tensor<2xf64>) -> tensor<2xf64>
  %1 = tosa.cast %u : (tensor<2xui8>) -> tensor<2xi32>
  %2 = tosa.cast %i : (tensor<2xi8>) -> tensor<2xi2>
  %3 = tosa.identity %q : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @combinations(%i: tensor<2xi8>, %f: tensor<2xf32>, %image: tensor<1x1x1x1xi16>, %one: tensor<1xi16>, %shift: tensor<1xi8>) {
  %0 = tosa.abs %i : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.cast %f : (tensor<2xf32>) -> tensor<2xf8E8M0FNU>
  %2 = tosa.mul %i, %i, %shift : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi16>
  %3 = tosa.conv2d %image, %image, %one, %one, %one {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xi16>, tensor<1x1x1x1xi16>, tensor<1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1x1x1xi16>
  return
}

// -----

// Unless the pass is strict, the target need not have the extension, and a rescale may have unsigned types.
func.func @lenient(%b: tensor<2xbf16>, %u: tensor<2xui8>) {
  %0 = tosa.concat %b, %b, %b {axis = 0 : i32} : (tensor<2xbf16>, tensor<2xbf16>, tensor<2xbf16>) -> tensor<6xbf16>
  %m = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %z = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %s = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %1 = tosa.rescale %u, %m, %s, %z, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}
