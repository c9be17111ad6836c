func.func private @ones(%size: index) -> tensor<?xi32> {
  %one = arith.constant 1 : i32
  %0 = tensor.splat %one[%size] : tensor<?xi32>
  return %0 : tensor<?xi32>
}

func.func private @two_and_three() -> (tensor<?xi32>, tensor<?xi32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %two = call @ones(%c2) : (index) -> tensor<?xi32>
  %three = call @ones(%c3) : (index) -> tensor<?xi32>
  return %two, %three : tensor<?xi32>, tensor<?xi32>
}

func.func @sizes_that_disagree() {
  %two, %three = call @two_and_three() : () -> (tensor<?xi32>, tensor<?xi32>)
  %0 = linalg.add ins(%two, %three : tensor<?xi32>, tensor<?xi32>) outs(%two : tensor<?xi32>) -> tensor<?xi32>
  return
}

func.func @a_window_past_the_end() {
  %two, %three = call @two_and_three() : () -> (tensor<?xi32>, tensor<?xi32>)
  %0 = linalg.conv_1d ins(%three, %two : tensor<?xi32>, tensor<?xi32>) outs(%three : tensor<?xi32>) -> tensor<?xi32>
  return
}

func.func @a_quotient_past_the_end() {
  %two, %three = call @two_and_three() : () -> (tensor<?xi32>, tensor<?xi32>)
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i ceildiv 2 + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    ins(%two : tensor<?xi32>) outs(%three : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<?xi32>
  return
}

func.func @a_tile_without_padding() {
  %two, %three = call @two_and_three() : () -> (tensor<?xi32>, tensor<?xi32>)
  %empty = tensor.empty() : tensor<2x2xi32>
  %0 = linalg.pack %three inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<?xi32> -> tensor<2x2xi32>
  return
}

func.func @too_many_tiles() {
  %two, %three = call @two_and_three() : () -> (tensor<?xi32>, tensor<?xi32>)
  %empty = tensor.empty() : tensor<2x2xi32>
  %0 = linalg.pack %two inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<?xi32> -> tensor<2x2xi32>
  return
}

func.func @a_fault_in_the_body() {
  %x = arith.constant dense<[[1, 2], [0, 4]]> : tensor<2x2xi32>
  %0 = linalg.div ins(%x, %x : tensor<2x2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  return
}

func.func @a_sum_that_starts_from_nothing() -> tensor<i32> {
  %x = arith.constant dense<1> : tensor<2xi32>
  %empty = tensor.empty() : tensor<i32>
  %0 = linalg.dot ins(%x, %x : tensor<2xi32>, tensor<2xi32>) outs(%empty : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @memory_that_was_never_set() {
  %buffer = memref.alloc() : memref<2x2xf32>
  linalg.exp ins(%buffer : memref<2x2xf32>) outs(%buffer : memref<2x2xf32>)
  return
}
