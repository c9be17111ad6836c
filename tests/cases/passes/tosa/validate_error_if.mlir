// PIPELINE: tosa-attach-target{level=none profiles=pro_int,pro_fp extensions=int16,doubleround,controlflow,dynamic}, tosa-validate{strict-op-spec-alignment}

func.func @resize(%arg0: tensor<1x?x?x1xf32>, %arg1: tensor<*xf32>, %arg2: tensor<1x16384x1x1xf32>, %arg3: tensor<1x1x1x1xf32>) {
  %shape0 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %arg0, %shape0, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %1 = tosa.resize %arg1, %shape0, %shape1, %shape1 {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %2 = tosa.resize %arg2, %shape0, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x16384x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x16384x1x1xf32>
  %shape2 = tosa.const_shape {values = dense<[2049, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %3 = tosa.resize %arg0, %shape2, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %shape3 = tosa.const_shape {values = dense<[1, 1, 1, 16]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %4 = tosa.resize %arg0, %shape3, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %shape4 = tosa.const_shape {values = dense<[-2, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %5 = tosa.resize %arg0, %shape0, %shape4, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %shape5 = tosa.const_shape {values = dense<[0, 16]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %6 = tosa.resize %arg0, %shape0, %shape5, %shape1 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %shape6 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %7 = tosa.resize %arg0, %shape0, %shape1, %shape6 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %shape7 = tosa.const_shape {values = dense<[0, -17]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %8 = tosa.resize %arg0, %shape0, %shape1, %shape7 {mode = BILINEAR} : (tensor<1x?x?x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %shape8 = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %9 = tosa.resize %arg3, %shape8, %shape1, %shape6 {mode = BILINEAR} : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %10 = tosa.resize %arg3, %shape0, %shape1, %shape1 {mode = BILINEAR} : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x3x1xf32>
  return
}

// -----

func.func @rescale(%arg0: tensor<2xi48>, %arg1: tensor<1xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xi48>, %arg4: tensor<2xi8>, %arg5: tensor<1xi16>, %arg6: tensor<2xi32>, %arg7: tensor<2xui8>, %arg8: tensor<1xui8>) {
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg2 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi48>, tensor<1xi32>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<2xi8>
  %1 = tosa.rescale %arg4, %arg5, %arg2, %arg2, %arg2 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = false} : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %2 = tosa.rescale %arg4, %arg1, %arg2, %arg2, %arg2 {input_unsigned = true, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %3 = tosa.rescale %arg4, %arg1, %arg2, %arg2, %arg1 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2xi32>
  %4 = tosa.rescale %arg6, %arg1, %arg2, %arg1, %arg2 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  %5 = tosa.rescale %arg0, %arg5, %arg2, %arg3, %arg2 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<2xi8>
  %6 = tosa.rescale %arg0, %arg5, %arg2, %arg3, %arg2 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2xi48>, tensor<1xi16>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<2xi8>
  %7 = tosa.rescale %arg6, %arg1, %arg2, %arg1, %arg2 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  %8 = tosa.rescale %arg4, %arg1, %arg2, %arg2, %arg1 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2xi32>
  %9 = tosa.rescale %arg7, %arg1, %arg2, %arg8, %arg2 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xui8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @shifts(%arg0: tensor<2xi32>, %arg1: tensor<2xi16>) {
  %const0 = "tosa.const"() {values = dense<63> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.mul %arg0, %arg0, %const0 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %const1 = "tosa.const"() {values = dense<64> : tensor<1xi8>} : () -> tensor<1xi8>
  %1 = tosa.mul %arg0, %arg0, %const1 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %const2 = "tosa.const"() {values = sparse<[[0]], [-1]> : tensor<1xi8>} : () -> tensor<1xi8>
  %2 = tosa.mul %arg0, %arg0, %const2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %3 = tosa.mul %arg1, %arg1, %const0 : (tensor<2xi16>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @tables_and_pads(%arg0: tensor<1xi8>, %arg1: tensor<513xi8>, %arg2: tensor<1xi16>, %arg3: tensor<256xi16>, %arg4: tensor<?xf32>, %arg5: tensor<1xf32>) {
  %0 = tosa.table %arg0, %arg1 : (tensor<1xi8>, tensor<513xi8>) -> tensor<1xi8>
  %1 = tosa.table %arg2, %arg3 : (tensor<1xi16>, tensor<256xi16>) -> tensor<1xi32>
  %shape0 = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.pad %arg4, %shape0, %arg5 : (tensor<?xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @scatter(%arg0: tensor<2x2x1xf32>) {
  %const0 = "tosa.const"() {values = dense<[[0, 1], [1, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = tosa.scatter %arg0, %const0, %arg0 : (tensor<2x2x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  %const1 = "tosa.const"() {values = dense<[[0, 1], [1, 1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %1 = tosa.scatter %arg0, %const1, %arg0 : (tensor<2x2x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  %const2 = "tosa.const"() {values = dense<0> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %2 = tosa.scatter %arg0, %const2, %arg0 : (tensor<2x2x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  %unranked = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<*xi32>
  %3 = tosa.scatter %arg0, %unranked, %arg0 : (tensor<2x2x1xf32>, tensor<*xi32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  return
}

// -----

!t = tensor<i1>
func.func @isolation(%c: !t) {
  %0 = "tosa.cond_if"(%c, %c) ({ ^bb0(%a: !t): tosa.yield %a : !t }, { ^bb0(%a: !t): tosa.yield %a : !t }) : (!t, !t) -> !t
  %1 = "tosa.cond_if"(%c, %c) ({ ^bb0(%a: !t): tosa.yield %c : !t }, { ^bb0(%a: !t): tosa.yield %a : !t }) : (!t, !t) -> !t
  %2 = "tosa.while_loop"(%c) ({ ^bb0(%a: !t): tosa.yield %c : !t }, { ^bb0(%a: !t): tosa.yield %a : !t }) : (!t) -> !t
  // A value that reaches an inner region crosses the outer one too.
  %3 = "tosa.while_loop"(%c) ({ ^bb0(%a: !t): tosa.yield %a : !t }, {
  ^bb0(%a: !t):
    %4 = "tosa.cond_if"(%a, %a) ({ ^bb0(%b: !t): tosa.yield %b : !t }, { ^bb0(%b: !t): tosa.yield %c : !t }) : (!t, !t) -> !t
    tosa.yield %4 : !t
  }) : (!t) -> !t
  return
}
