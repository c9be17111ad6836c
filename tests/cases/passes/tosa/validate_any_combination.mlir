// PIPELINE: tosa-validate{strict-op-spec-alignment allow-invalid-op-datatype-combinations}

// Only the first passes: a combination that an extension has still needs it, and f64 is no type of TOSA.
func.func @combinations(%i: tensor<2xi8>, %b: tensor<2xbf16>, %d: tensor<2xf64>) {
  %0 = tosa.abs %i : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.abs %b : (tensor<2xbf16>) -> tensor<2xbf16>
  %2 = tosa.abs %d : (tensor<2xf64>) -> tensor<2xf64>
  return
}
