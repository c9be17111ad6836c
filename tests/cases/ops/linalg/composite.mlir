func.func @composite(%t2qf: tensor<2x?xf32>, %t23f: tensor<2x3xf32>, %m2f: memref<2xf32>, %t2315f: tensor<2x3x1x5xf32>, %t6152f: tensor<6x1x5x2xf32>, %t26q5f: tensor<2x6x?x5xf32>, %t442q25f: tensor<4x4x2x?x2x5xf32>, %t612135f: tensor<6x1x2x1x3x5xf32>, %t3415f: tensor<3x4x1x5xf32>) {
  %0 = linalg.softmax {note} dimension(1) ins(%t2qf : tensor<2x?xf32>) outs(%t23f : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.softmax dimension(0) ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  %1 = linalg.winograd_filter_transform fmr(F_4_3) ins(%t2315f : tensor<2x3x1x5xf32>) outs(%t6152f : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  %2 = linalg.winograd_input_transform fmr(F_2_3) ins(%t26q5f : tensor<2x6x?x5xf32>) outs(%t442q25f : tensor<4x4x2x?x2x5xf32>) -> tensor<4x4x2x?x2x5xf32>
  %3 = linalg.winograd_output_transform fmr(F_2_5) ins(%t612135f : tensor<6x1x2x1x3x5xf32>) outs(%t3415f : tensor<3x4x1x5xf32>) -> tensor<3x4x1x5xf32>
  return
}
