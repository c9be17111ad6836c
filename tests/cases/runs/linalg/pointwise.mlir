func.func @roundings() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %x = arith.constant dense<[-2.5, 0.25, 1.5]> : tensor<3xf32>
  %empty = tensor.empty() : tensor<3xf32>
  %abs = linalg.abs ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %ceil = linalg.ceil ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %floor = linalg.floor ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %round = linalg.round ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %negf = linalg.negf ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %square = linalg.square ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  return %abs, %ceil, %floor, %round, %negf, %square : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @functions() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %x = arith.constant dense<[0.25, 1.0, 4.0]> : tensor<3xf32>
  %empty = tensor.empty() : tensor<3xf32>
  %exp = linalg.exp ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %log = linalg.log ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %reciprocal = linalg.reciprocal ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %sqrt = linalg.sqrt ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %rsqrt = linalg.rsqrt ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %tanh = linalg.tanh ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %erf = linalg.erf ins(%x : tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %powf = linalg.powf ins(%x, %x : tensor<3xf32>, tensor<3xf32>) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  return %exp, %log, %reciprocal, %sqrt, %rsqrt, %tanh, %erf, %powf : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @integers() -> (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) {
  %x = arith.constant dense<[-7, 9, 4]> : tensor<3xi32>
  %y = arith.constant dense<[2, -3, 4]> : tensor<3xi32>
  %empty = tensor.empty() : tensor<3xi32>
  %add = linalg.add ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %sub = linalg.sub ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %mul = linalg.mul ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %div = linalg.div ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %div_unsigned = linalg.div_unsigned ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %max = linalg.max ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %min = linalg.min ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  %elementwise = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%x, %y : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  return %add, %sub, %mul, %div, %div_unsigned, %max, %min, %elementwise : tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>
}

func.func @choices_and_conversions() -> (tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %which = arith.constant dense<[true, false]> : tensor<2xi1>
  %x = arith.constant dense<[-1, 2]> : tensor<2xi8>
  %y = arith.constant dense<[3, 4]> : tensor<2xi8>
  %half = arith.constant 0.5 : f32
  %empty = tensor.empty() : tensor<2xf32>
  %chosen = linalg.select ins(%which, %x, %y : tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) outs(%x : tensor<2xi8>) -> tensor<2xi8>
  %signed = linalg.copy ins(%x : tensor<2xi8>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %unsigned = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%x : tensor<2xi8>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %filled = linalg.fill ins(%half : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  return %chosen, %signed, %unsigned, %filled : tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @random() -> tensor<2x2xf32> {
  %least = arith.constant -1.0 : f64
  %greatest = arith.constant 1.0 : f64
  %seed = arith.constant 42 : i32
  %empty = tensor.empty() : tensor<2x2xf32>
  %0 = linalg.fill_rng_2d ins(%least, %greatest, %seed : f64, f64, i32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
