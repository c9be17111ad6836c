func.func @unary(%a: tensor<5x?xf32>, %b: tensor<5xi32>, %c: tensor<i1>, %d: tensor<*xf32>, %e: tensor<5xi8>, %f: tensor<5xi16>, %g: tensor<513xi16>) {
  %0 = tosa.abs %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %1 = tosa.ceil %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %2 = tosa.cos %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %3 = tosa.erf %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %4 = tosa.exp %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %5 = tosa.floor %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %6 = tosa.log %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %7 = tosa.reciprocal %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %8 = tosa.rsqrt %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %9 = tosa.sigmoid %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %10 = tosa.sin %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %11 = tosa.tanh %a : (tensor<5x?xf32>) -> tensor<5x?xf32>
  %12 = tosa.bitwise_not %b : (tensor<5xi32>) -> tensor<5xi32>
  %13 = tosa.clz %b : (tensor<5xi32>) -> tensor<5xi32>
  %14 = tosa.logical_not %c : (tensor<i1>) -> tensor<i1>
  %15 = tosa.abs %d : (tensor<*xf32>) -> tensor<5xf32>
  %c0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %16 = tosa.negate %e, %c0, %c1 : (tensor<5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<5xi8>
  %17 = tosa.table %f, %g : (tensor<5xi16>, tensor<513xi16>) -> tensor<5xi32>
  return
}

func.func @clamp(%a: tensor<5xf32>, %b: tensor<5x!quant.uniform<u8:f32, 0.5>>) {
  %0 = tosa.clamp %a {max_val = 6.0 : f32, min_val = 0.0 : f32} : (tensor<5xf32>) -> tensor<5xf32>
  %1 = tosa.clamp %a {max_val = 6.0 : f32, min_val = 0.0 : f32, nan_mode = IGNORE} : (tensor<5xf32>) -> tensor<5xf32>
  %2 = tosa.clamp %b {max_val = 200 : ui8, min_val = 100 : ui8} : (tensor<5x!quant.uniform<u8:f32, 0.5>>) -> tensor<5x!quant.uniform<u8:f32, 0.5>>
  return
}

func.func @binary(%a: tensor<5x1xf32>, %b: tensor<1x6xf32>, %c: tensor<*xf32>, %d: tensor<5xi32>, %e: tensor<1xi32>, %f: tensor<5xi16>) {
  %0 = tosa.add %a, %b : (tensor<5x1xf32>, tensor<1x6xf32>) -> tensor<5x6xf32>
  %1 = tosa.sub %a, %b : (tensor<5x1xf32>, tensor<1x6xf32>) -> tensor<5x6xf32>
  %2 = tosa.pow %a, %b : (tensor<5x1xf32>, tensor<1x6xf32>) -> tensor<5x6xf32>
  %3 = tosa.maximum %a, %b : (tensor<5x1xf32>, tensor<1x6xf32>) -> tensor<5x6xf32>
  %4 = tosa.minimum %a, %c {nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<5x1xf32>, tensor<*xf32>) -> tensor<5x?xf32>
  %5 = tosa.bitwise_and %d, %e : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  %6 = tosa.bitwise_or %d, %e : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  %7 = tosa.bitwise_xor %d, %e : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  %8 = tosa.logical_left_shift %d, %e : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  %9 = tosa.logical_right_shift %d, %e : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  %10 = tosa.intdiv %d, %e : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  %11 = tosa.arithmetic_right_shift %d, %e {round = true} : (tensor<5xi32>, tensor<1xi32>) -> tensor<5xi32>
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %12 = tosa.mul %f, %f, %c0 : (tensor<5xi16>, tensor<5xi16>, tensor<1xi8>) -> tensor<5xi32>
  return
}

func.func @predicates(%a: tensor<5xf16>, %b: tensor<1xf16>, %c: tensor<1xi1>) {
  %0 = tosa.equal %a, %b : (tensor<5xf16>, tensor<1xf16>) -> tensor<5xi1>
  %1 = tosa.greater %a, %b : (tensor<5xf16>, tensor<1xf16>) -> tensor<5xi1>
  %2 = tosa.greater_equal %a, %b : (tensor<5xf16>, tensor<1xf16>) -> tensor<5xi1>
  %3 = tosa.logical_and %2, %c : (tensor<5xi1>, tensor<1xi1>) -> tensor<5xi1>
  %4 = tosa.logical_or %3, %c : (tensor<5xi1>, tensor<1xi1>) -> tensor<5xi1>
  %5 = tosa.logical_xor %4, %c : (tensor<5xi1>, tensor<1xi1>) -> tensor<5xi1>
  %6 = tosa.select %5, %a, %b : (tensor<5xi1>, tensor<5xf16>, tensor<1xf16>) -> tensor<5xf16>
  return
}
