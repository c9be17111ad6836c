// PIPELINE: tosa-validate{strict-op-spec-alignment=false}

tosa.variable @state : tensor<2xf32>
func.func @fits() {
  %0 = tosa.variable_read @state : tensor<2xf32>
  tosa.variable_write @state, %0 : tensor<2xf32>
  return
}

// -----

tosa.variable @state : tensor<2xf32>
func.func @other_types() {
  %0 = tosa.variable_read @state : tensor<?xf32>
  tosa.variable_write @state, %0 : tensor<?xf32>
  %1 = tosa.variable_read @late : tensor<2xf32>
  return
}
tosa.variable @late = dense<0.0> : tensor<2xf32>
module {
  tosa.variable @state : tensor<2xf32>
}

// -----

tosa.variable @wide : tensor<2xi32>
tosa.variable @deep : tensor<1x1x1x1x1x1x1xf32>
tosa.variable @open : tensor<?xf32>
tosa.variable @large : tensor<2147483648xi8>

// -----

// MLIR misnames the first type, and crashes on the second.
tosa.variable @double : tensor<2xf64>
tosa.variable @index : tensor<2xindex>
