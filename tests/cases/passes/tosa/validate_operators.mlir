// PIPELINE: tosa-attach-target{profiles=pro_int extensions=int16,controlflow}, tosa-validate

func.func @bilinear(%x: tensor<1x1x1x1xi16>) {
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (tensor<1x1x1x1xi16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xi48>
  return
}

// -----

func.func @narrow_bilinear(%x: tensor<1x1x1x1xi8>) {
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = BILINEAR} : (tensor<1x1x1x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xi8>
  return
}

// -----

func.func @wide_nearest(%x: tensor<1x1x1x1xi8>) {
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %x, %s, %z, %z {mode = NEAREST_NEIGHBOR} : (tensor<1x1x1x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xi32>
  return
}

// -----

func.func @foreign(%x: tensor<2xi32>) {
  %r = arith.addi %x, %x : tensor<2xi32>
  return
}

// -----

func.func @helper(%x: i32, %s: i8) {
  %r = tosa.apply_scale %x, %x, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return
}

// -----

func.func @surroundings(%x: tensor<2xi32>) {
  %r = tensor.cast %x : tensor<2xi32> to tensor<2xi32>
  %c = arith.constant dense<1> : tensor<2xi32>
  return
}

// -----

func.func @custom_float(%x: tensor<2xf32>) {
  %r = tosa.custom %x {operator_name = "op", domain_name = "lab", implementation_attrs = ""} : (tensor<2xf32>) -> tensor<2xi8>
  return
}

// -----

func.func @custom_wide(%x: tensor<2xi64>) {
  %r = tosa.custom %x {operator_name = "op", domain_name = "lab", implementation_attrs = ""} : (tensor<2xi64>) -> tensor<2xi8>
  return
}

// -----

func.func @float_through_a_branch(%c: tensor<i1>, %x: tensor<2xf32>) {
  %r = tosa.cond_if %c (%y = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  } else {
  ^bb0(%y: tensor<2xf32>):
    tosa.yield %y : tensor<2xf32>
  }
  return
}
