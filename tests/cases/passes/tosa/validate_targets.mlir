// PIPELINE: tosa-validate{strict-op-spec-alignment}

// Without a target there are both profiles and no extension.
func.func @default(%i: tensor<2xi32>, %f: tensor<2xf32>, %b: tensor<2xbf16>) {
  %0 = tosa.clz %i : (tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.exp %f : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.exp %b : (tensor<2xbf16>) -> tensor<2xbf16>
  return
}

// -----

// An inner module's own target takes the place of the outer one.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [int4]>} {
  module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]>} {
    %0 = "tosa.const"() {values = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  }
}

// -----

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16, mxfp]>} {}

// -----

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [none], extensions = [bf16]>} {}

// -----

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = [none]>} {}

// -----

// An extension is of no use without the profile that it adds to.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [bf16]>} {
  %0 = "tosa.const"() {values = dense<1.0> : tensor<bf16>} : () -> tensor<bf16>
}

// -----

// Sums of fp8 in f32 came with TOSA 1.1.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [fp8e5m2, dynamic]>} {
  func.func @newer(%a: tensor<1x2x2xf8E5M2>, %zero: tensor<1xf8E5M2>) {
    %0 = tosa.matmul %a, %a, %zero, %zero : (tensor<1x2x2xf8E5M2>, tensor<1x2x2xf8E5M2>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x2x2xf16>
    %1 = tosa.matmul %a, %a, %zero, %zero : (tensor<1x2x2xf8E5M2>, tensor<1x2x2xf8E5M2>, tensor<1xf8E5M2>, tensor<1xf8E5M2>) -> tensor<1x2x2xf32>
    return
  }
}

// -----

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = [bf16, shape]>} {
  func.func @dim(%f: tensor<2xf32>, %b: tensor<2xbf16>) {
    %0 = tosa.dim %f {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
    %1 = tosa.dim %b {axis = 0 : i32} : (tensor<2xbf16>) -> !tosa.shape<1>
    return
  }
}

// -----

// Level none has no bounds, and a target with `dynamic` needs no constants.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_int], extensions = [dynamic]>} {
  func.func @unbounded(%x: tensor<*xi32>, %shift: tensor<1xi8>) {
    %0 = tosa.mul %x, %x, %shift : (tensor<*xi32>, tensor<*xi32>, tensor<1xi8>) -> tensor<*xi32>
    return
  }
}

// -----

module attributes {tosa.target_env = "pro_int"} {
}
