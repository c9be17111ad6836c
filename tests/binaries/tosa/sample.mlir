// The source of the files beside it. `mlirs.tosa` is what our first writer made of it. `tosa-translate.tosa` is what Arm's
// `tosa-translate` 2026.11.0 wrote from the generic form, with `--retain-graph-input-output-names`.
tosa.variable @state = dense<[1.0, 2.0]> : tensor<2xf32>
func.func @main(%x: tensor<2xf32> {tosa.tensor_name = "x"}, %go: tensor<i1> {tosa.tensor_name = "go"})
    -> (tensor<1x2xf32> {tosa.tensor_name = "y"}, tensor<3xi4> {tosa.tensor_name = "nibbles"},
        tensor<2xi48> {tosa.tensor_name = "wide"}) {
  %nibbles = "tosa.const"() <{values = dense<[1, -2, 7]> : tensor<3xi4>}> : () -> tensor<3xi4> loc("weights")
  %wide = "tosa.const"() <{values = dense<[-5, 140737488355327]> : tensor<2xi48>}> : () -> tensor<2xi48>
  %old = tosa.variable_read @state : tensor<2xf32>
  %new = tosa.cond_if %go (%a = %x, %b = %old) : tensor<i1> (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%a: tensor<2xf32>, %b: tensor<2xf32>):
    %sum = tosa.add %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %sum : tensor<2xf32>
  } else {
  ^bb0(%a: tensor<2xf32>, %b: tensor<2xf32>):
    tosa.yield %b : tensor<2xf32>
  }
  tosa.variable_write @state, %new : tensor<2xf32>
  %kept = tosa.clamp %new {min_val = -1.5 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %shape = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.reshape %kept, %shape : (tensor<2xf32>, !tosa.shape<2>) -> tensor<1x2xf32>
  return %y, %nibbles, %wide : tensor<1x2xf32>, tensor<3xi4>, tensor<2xi48>
}
