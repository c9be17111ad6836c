func.func @creation(%t: tensor<2x?xf32>, %x: f32, %n: index) {
  %0 = tensor.empty(%n) : tensor<?x3xf32, "encoded">
  %1 = tensor.splat %x : tensor<3xf32>
  %2 = tensor.splat %x[%n] : tensor<?xf32>
  %3 = tensor.from_elements %x, %x : tensor<2x1xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %6 = tensor.pad %t nofold low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } {note} : tensor<2x?xf32> to tensor<5x9xf32>
  %7 = tensor.concat dim(0) %t, %3 : (tensor<2x?xf32>, tensor<2x1xf32>) -> tensor<4x1xf32>
  %8 = "tensor.pad"(%3, %n) <{operandSegmentSizes = array<i32: 1, 1, 0>, static_high = array<i64: 0, 0>, static_low = array<i64: 0, 0>}> ({
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  }) : (tensor<2x1xf32>, index) -> tensor<2x1xf32>
  return
}
