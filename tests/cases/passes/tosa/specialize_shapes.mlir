// PIPELINE: tosa-specialize, tosa-attach-target{profiles=pro_fp extensions=controlflow}, tosa-validate

func.func @one_shape_for_several_users(%a: tensor<4x6xf32>, %b: tensor<2x6xf32>, %c: tensor<24xf32>) {
  %s = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %ra = tosa.reshape %a, %s : (tensor<4x6xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  %rb = tosa.reshape %b, %s : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  %rc = tosa.reshape %c, %s : (tensor<24xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  return
}

// -----

func.func @slice_and_tile(%x: tensor<6xf32>) {
  %b = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %x, %b, %s : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  %t = tosa.tile %r, %s : (tensor<?xf32>, !tosa.shape<1>) -> tensor<12xf32>
  return
}

// -----

func.func @no_multiple(%x: tensor<6xf32>) {
  %s = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.tile %x, %s : (tensor<6xf32>, !tosa.shape<1>) -> tensor<8xf32>
  return
}

// -----

func.func @computed(%x: tensor<4x6xf32>) {
  %unused = tosa.const_shape {values = dense<[9]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<4x6xf32>) -> !tosa.shape<1>
  %dead = tosa.dim %x {axis = 1 : i32} : (tensor<4x6xf32>) -> !tosa.shape<1>
  %twice = tosa.add_shape %n, %n : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %open = tosa.const_shape {values = dense<[-1, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %all = tosa.concat_shape %twice, %open : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<3>
  %start = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %size = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = tosa.slice_shape %all, %start, %size : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<4x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @division_by_zero() {
  %a = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %b = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.div_floor_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// -----

func.func private @flatten(%x: tensor<?x?xf32>, %c: tensor<i1>) -> tensor<?xf32> {
  %r = tosa.cond_if %c (%y = %x) : tensor<i1> (tensor<?x?xf32>) -> tensor<?xf32> {
  ^bb0(%y: tensor<?x?xf32>):
    %h = tosa.dim %y {axis = 0 : i32} : (tensor<?x?xf32>) -> !tosa.shape<1>
    %w = tosa.dim %y {axis = 1 : i32} : (tensor<?x?xf32>) -> !tosa.shape<1>
    %s = tosa.mul_shape %h, %w : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
    %z = tosa.reshape %y, %s : (tensor<?x?xf32>, !tosa.shape<1>) -> tensor<?xf32>
    tosa.yield %z : tensor<?xf32>
  } else {
  ^bb0(%y: tensor<?x?xf32>):
    %s = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
    %z = tosa.reshape %y, %s : (tensor<?x?xf32>, !tosa.shape<1>) -> tensor<?xf32>
    tosa.yield %z : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
func.func @in_a_branch_of_a_callee(%x: tensor<2x3xf32>, %c: tensor<i1>) -> tensor<?xf32> {
  %y = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %r = call @flatten(%y, %c) : (tensor<?x?xf32>, tensor<i1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
