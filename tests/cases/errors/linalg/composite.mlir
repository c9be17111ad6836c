func.func @f(%m2f: memref<2xf32>, %m2d: memref<2xf64>) {
  linalg.softmax dimension(0) ins(%m2f : memref<2xf32>) outs(%m2d : memref<2xf64>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m3f: memref<3xf32>) {
  linalg.softmax dimension(0) ins(%m2f : memref<2xf32>) outs(%m3f : memref<3xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.softmax dimension(1) ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  linalg.softmax dimension(0) ins(%t2f : tensor<2xf32>) outs(%t2f : tensor<2xf32>)
  return
}

// -----
func.func @f(%t2335f: tensor<2x3x3x5xf32>, %t6652d: tensor<6x6x5x2xf64>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%t2335f : tensor<2x3x3x5xf32>) outs(%t6652d : tensor<6x6x5x2xf64>) -> tensor<6x6x5x2xf64>
  return
}

// -----
func.func @f(%t2435f: tensor<2x4x3x5xf32>, %t6652f: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%t2435f : tensor<2x4x3x5xf32>) outs(%t6652f : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----
func.func @f(%t2345f: tensor<2x3x4x5xf32>, %t6652f: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%t2345f : tensor<2x3x4x5xf32>) outs(%t6652f : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----
func.func @f(%t2115f: tensor<2x1x1x5xf32>, %t1152f: tensor<1x1x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%t2115f : tensor<2x1x1x5xf32>) outs(%t1152f : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----
func.func @f(%t2335f: tensor<2x3x3x5xf32>, %t6652f: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%t2335f : tensor<2x3x3x5xf32>) outs(%t6652f : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----
func.func @f(%t2665f: tensor<2x6x6x5xf32>, %t443225f: tensor<4x4x3x2x2x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%t2665f : tensor<2x6x6x5xf32>) outs(%t443225f : tensor<4x4x3x2x2x5xf32>) -> tensor<4x4x3x2x2x5xf32>
  return
}

// -----
func.func @f(%t2665f: tensor<2x6x6x5xf32>, %t4422f: tensor<4x4x2x2xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%t2665f : tensor<2x6x6x5xf32>) outs(%t4422f : tensor<4x4x2x2xf32>) -> tensor<4x4x2x2xf32>
  return
}

// -----
func.func @f(%t542235f: tensor<5x4x2x2x3x5xf32>, %t3445f: tensor<3x4x4x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%t542235f : tensor<5x4x2x2x3x5xf32>) outs(%t3445f : tensor<3x4x4x5xf32>) -> tensor<3x4x4x5xf32>
  return
}

// -----
func.func @f(%t452235f: tensor<4x5x2x2x3x5xf32>, %t3445f: tensor<3x4x4x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%t452235f : tensor<4x5x2x2x3x5xf32>) outs(%t3445f : tensor<3x4x4x5xf32>) -> tensor<3x4x4x5xf32>
  return
}

// -----
func.func @f(%t442235f: tensor<4x4x2x2x3x5xf32>, %t3455f: tensor<3x4x5x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%t442235f : tensor<4x4x2x2x3x5xf32>) outs(%t3455f : tensor<3x4x5x5xf32>) -> tensor<3x4x5x5xf32>
  return
}
