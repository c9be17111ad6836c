func.func @reductions(%a: tensor<4x5xi1>, %b: tensor<4x5xf32>) {
  %0 = tosa.reduce_all %a {axis = 0 : i32} : (tensor<4x5xi1>) -> tensor<1x5xi1>
  %1 = tosa.reduce_any %a {axis = 0 : i32} : (tensor<4x5xi1>) -> tensor<1x5xi1>
  %2 = tosa.reduce_product %b {axis = 1 : i32} : (tensor<4x5xf32>) -> tensor<4x1xf32>
  %3 = tosa.reduce_sum %b {axis = 1 : i32} : (tensor<4x5xf32>) -> tensor<4x1xf32>
  %4 = tosa.reduce_max %b {axis = 1 : i32} : (tensor<4x5xf32>) -> tensor<4x1xf32>
  %5 = tosa.reduce_min %b {axis = 1 : i32, nan_mode = IGNORE} : (tensor<4x5xf32>) -> tensor<4x?xf32>
  %6 = tosa.argmax %b {axis = 0 : i32} : (tensor<4x5xf32>) -> tensor<5xi32>
  return
}

func.func @products(%a: tensor<2x3x5xf32>, %b: tensor<2x5x7xf32>, %c: tensor<1xf32>, %d: tensor<2x3x5x!quant.uniform<i8:f32, 0.5>>, %e: tensor<2x5x7x!quant.uniform<i8:f32, 0.5>>, %f: tensor<1xi8>) {
  %0 = tosa.matmul %a, %b, %c, %c : (tensor<2x3x5xf32>, tensor<2x5x7xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x7xf32>
  %1 = tosa.matmul %d, %e, %f, %f : (tensor<2x3x5x!quant.uniform<i8:f32, 0.5>>, tensor<2x5x7x!quant.uniform<i8:f32, 0.5>>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3x7xi32>
  return
}

func.func @transforms(%a: tensor<3x4x8xf32>) {
  %0:2 = tosa.fft2d %a, %a {inverse = true} : (tensor<3x4x8xf32>, tensor<3x4x8xf32>) -> (tensor<3x4x8xf32>, tensor<3x4x8xf32>)
  %1:2 = tosa.rfft2d %0#0 {local_bound = true} : (tensor<3x4x8xf32>) -> (tensor<3x4x5xf32>, tensor<3x4x5xf32>)
  return
}

func.func @conversions(%a: tensor<2x3xf32>, %b: tensor<3xi32>, %c: tensor<3xi8>, %d: tensor<1xi16>, %e: tensor<1xi8>, %f: i48, %g: i32, %h: i8) {
  %0 = tosa.cast %a : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.rescale %0, %b, %c, %c0, %c1 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  %c2 = "tosa.const"() <{values = dense<32768> : tensor<1xi16>}> : () -> tensor<1xi16>
  %2 = tosa.rescale %1, %d, %e, %c1, %c2 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2x3xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2x3xi16>
  %3 = tosa.apply_scale %f, %g, %h {rounding_mode = INEXACT_ROUND} : (i48, i32, i8) -> i32
  return
}

func.func @block_scaled(%a: tensor<2x3x64xf32>, %b: tensor<2x3x64x!tosa.mxint8>, %c: tensor<2x3x2xf8E8M0FNU>, %d: tensor<2x3x64xf4E2M1FN>, %e: tensor<1x5x64xf4E2M1FN>, %f: tensor<1x5x2xf8E8M0FNU>) {
  %0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf32>) -> (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>)
  %1 = tosa.cast_from_block_scaled %b, %c {block_size = BLOCK_SIZE_32} : (tensor<2x3x64x!tosa.mxint8>, tensor<2x3x2xf8E8M0FNU>) -> tensor<2x3x64xf32>
  %2 = tosa.matmul_t_block_scaled %d, %c, %e, %f {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf4E2M1FN>, tensor<2x3x2xf8E8M0FNU>, tensor<1x5x64xf4E2M1FN>, tensor<1x5x2xf8E8M0FNU>) -> tensor<2x3x5xf32>
  return
}
