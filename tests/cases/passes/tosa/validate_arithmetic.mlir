// PIPELINE: tosa-attach-target{profiles=pro_int,pro_fp extensions=int16,int4,variable}, tosa-validate

func.func @widest_shift(%a: tensor<2xi8>) {
  %b = "tosa.const"() <{values = dense<[0, 7]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %r = tosa.logical_left_shift %a, %b : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @left(%a: tensor<2xi8>) {
  %b = "tosa.const"() <{values = dense<[0, 8]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %r = tosa.logical_left_shift %a, %b : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @right(%a: tensor<2xi32>) {
  %b = "tosa.const"() <{values = dense<[-1, 31]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.logical_right_shift %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @arithmetic(%a: tensor<2xi16>) {
  %b = "tosa.const"() <{values = dense<16> : tensor<2xi16>}> : () -> tensor<2xi16>
  %r = tosa.arithmetic_right_shift %a, %b {round = false} : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @zero_divisor(%a: tensor<2xi32>) {
  %b = "tosa.const"() <{values = dense<[-3, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @quotient() {
  %a = "tosa.const"() <{values = dense<[-2147483648, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<-1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @extremes_that_do_not_meet() {
  %a = "tosa.const"() <{values = dense<[2147483647, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @sum() {
  %a = "tosa.const"() <{values = dense<[2147483647, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @difference() {
  %a = "tosa.const"() <{values = dense<-2147483648> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.sub %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @low_bits() {
  %a = "tosa.const"() <{values = dense<2147483647> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<4> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @product() {
  %a = "tosa.const"() <{values = dense<2147483647> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<4> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @shift_in_a_resource(%a: tensor<2xf32>) {
  %s = "tosa.const"() <{values = dense_resource<s> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.mul %a, %a, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}
{-# dialect_resources: {builtin: {s: "0x0400000001"}} #-}

// -----

func.func @opposite() {
  %a = "tosa.const"() <{values = dense<[0, -2147483648]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @any_exponent(%a: tensor<2xf32>) {
  %b = "tosa.const"() <{values = dense<[-2.0, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.pow %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @negative_base(%b: tensor<2xf32>) {
  %a = "tosa.const"() <{values = dense<[2.0, -1.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.pow %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @infinite_exponent(%a: tensor<2xf32>) {
  %b = "tosa.const"() <{values = dense<0x7F800000> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.pow %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @base_that_is_no_number(%b: tensor<2xf16>) {
  %a = "tosa.const"() <{values = dense<[1.0, 0x7E00]> : tensor<2xf16>}> : () -> tensor<2xf16>
  %r = tosa.pow %a, %b : (tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
  return
}

// -----

func.func @zero_to_zero() {
  %a = "tosa.const"() <{values = dense<[0.0, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.pow %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @steepest_table(%x: tensor<2xi16>) {
  %t = "tosa.const"() <{values = sparse<[[7]], [32767]> : tensor<513xi16>}> : () -> tensor<513xi16>
  %r = tosa.table %x, %t : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return
}

// -----

func.func @steep_table(%x: tensor<2xi16>) {
  %t = "tosa.const"() <{values = sparse<[[7]], [-32768]> : tensor<513xi16>}> : () -> tensor<513xi16>
  %r = tosa.table %x, %t : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return
}
