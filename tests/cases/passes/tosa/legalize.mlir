// PIPELINE: tosa-attach-target{profiles=pro_int,pro_fp extensions=controlflow}, tosa-legalize

func.func @quantized(%x: tensor<4x!quant.uniform<i8:f32, 0.5>>) -> (tensor<4x!quant.uniform<i8:f32, 0.5>>) {
  %0 = tosa.reverse %x {axis = 0 : i32} : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<4x!quant.uniform<i8:f32, 0.5>>
  return %0 : tensor<4x!quant.uniform<i8:f32, 0.5>>
}

// -----

// Positions fit 32 bits
func.func @positions(%x: tensor<4x3xf32>) -> (tensor<4xf32>) {
  %a = tosa.argmax %x {axis = 1 : i32} : (tensor<4x3xf32>) -> tensor<4xi64>
  %b = tosa.reverse %a {axis = 0 : i32} : (tensor<4xi64>) -> tensor<4xi64>
  %0 = tosa.cast %b : (tensor<4xi64>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @captures(%c: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %two = arith.constant dense<2.0> : tensor<4xf32>
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<4xf32> {
    %1 = tosa.add %x, %two : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    tosa.yield %1 : tensor<4xf32>
  } else {
    tosa.yield %x : tensor<4xf32>
  }
  %2 = tosa.while_loop (%a = %0) : (tensor<4xf32>) -> tensor<4xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<4xf32>):
    %3 = tosa.add %a, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    tosa.yield %3 : tensor<4xf32>
  }
  return %2 : tensor<4xf32>
}

// -----

func.func @may_overflow(%x: tensor<4xi64>) -> (tensor<4xi64>) {
  %0 = tosa.add %x, %x : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  return %0 : tensor<4xi64>
}

// -----

func.func @f(%a: tensor<2xi32>) -> tensor<2xf32> {
 %w = tosa.cast %a {input_unsigned = true} : (tensor<2xi32>) -> tensor<2xi64>
 %0 = tosa.cast %w : (tensor<2xi64>) -> tensor<2xf32>
 return %0 : tensor<2xf32>
}

// -----

func.func @f() -> tensor<1xui8> {
 %a = "tosa.const"() {values = dense<100> : tensor<1xui8>} : () -> tensor<1xui8>
 %0 = tosa.add %a, %a : (tensor<1xui8>, tensor<1xui8>) -> tensor<1xui8>
 return %0 : tensor<1xui8>
}
