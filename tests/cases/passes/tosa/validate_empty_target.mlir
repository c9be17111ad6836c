// PIPELINE: tosa-attach-target, tosa-validate{strict-op-spec-alignment}

func.func @profiles(%i: tensor<2xi32>, %f: tensor<2xf32>) {
  %0 = tosa.clz %i : (tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.add %f, %f : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.add %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %3 = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  return
}

func.func @extensions(%b: tensor<2xbf16>, %f: tensor<1x2x2xf32>, %c: tensor<i1>) {
  %0 = tosa.cast %b : (tensor<2xbf16>) -> tensor<2xf8E5M2>
  %1:2 = tosa.rfft2d %f : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  "tosa.cond_if"(%c) ({ "tosa.yield"() : () -> () }, { "tosa.yield"() : () -> () }) : (tensor<i1>) -> ()
  return
}
