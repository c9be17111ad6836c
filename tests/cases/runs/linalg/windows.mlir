func.func @convolutions_without_channels() -> (tensor<1xi32>, tensor<1x1xi32>, tensor<1x1x1xi32>) {
  %x1 = arith.constant dense<[-2, 1]> : tensor<2xi32>
  %w1 = arith.constant dense<[-1, 4]> : tensor<2xi32>
  %start1 = arith.constant dense<1> : tensor<1xi32>
  %x2 = arith.constant dense<[[-2, 1], [4, 7]]> : tensor<2x2xi32>
  %w2 = arith.constant dense<[[-1, 4], [-2, 3]]> : tensor<2x2xi32>
  %start11 = arith.constant dense<1> : tensor<1x1xi32>
  %x3 = arith.constant dense<[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]]> : tensor<2x2x2xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %start111 = arith.constant dense<1> : tensor<1x1x1xi32>
  %conv_1d = linalg.conv_1d ins(%x1, %w1 : tensor<2xi32>, tensor<2xi32>) outs(%start1 : tensor<1xi32>) -> tensor<1xi32>
  %conv_2d = linalg.conv_2d ins(%x2, %w2 : tensor<2x2xi32>, tensor<2x2xi32>) outs(%start11 : tensor<1x1xi32>) -> tensor<1x1xi32>
  %conv_3d = linalg.conv_3d ins(%x3, %w3 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%start111 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %conv_1d, %conv_2d, %conv_3d : tensor<1xi32>, tensor<1x1xi32>, tensor<1x1x1xi32>
}

func.func @convolutions_of_rank_3() -> (tensor<2x1x2xi32>, tensor<2x2x1xi32>) {
  %x3 = arith.constant dense<[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]]> : tensor<2x2x2xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %start212 = arith.constant dense<1> : tensor<2x1x2xi32>
  %start221 = arith.constant dense<1> : tensor<2x2x1xi32>
  %conv_1d_nwc_wcf = linalg.conv_1d_nwc_wcf ins(%x3, %w3 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%start212 : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  %conv_1d_ncw_fcw = linalg.conv_1d_ncw_fcw ins(%x3, %w3 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%start221 : tensor<2x2x1xi32>) -> tensor<2x2x1xi32>
  return %conv_1d_nwc_wcf, %conv_1d_ncw_fcw : tensor<2x1x2xi32>, tensor<2x2x1xi32>
}

func.func @convolutions_of_rank_4() -> (tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x2x1x1xi32>) {
  %x4 = arith.constant dense<[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]]> : tensor<2x2x2x2xi32>
  %w4 = arith.constant dense<[[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]], [[[6, 0], [5, -1]], [[4, -2], [3, -3]]]]> : tensor<2x2x2x2xi32>
  %start2112 = arith.constant dense<1> : tensor<2x1x1x2xi32>
  %p = arith.constant 2 : i32
  %q = arith.constant -1 : i32
  %start2211 = arith.constant dense<1> : tensor<2x2x1x1xi32>
  %conv_2d_nhwc_hwcf = linalg.conv_2d_nhwc_hwcf ins(%x4, %w4 : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %conv_2d_nhwc_fhwc = linalg.conv_2d_nhwc_fhwc ins(%x4, %w4 : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %conv_2d_nhwc_hwcf_q = linalg.conv_2d_nhwc_hwcf_q ins(%x4, %w4, %p, %q : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>, i32, i32) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %conv_2d_nhwc_fhwc_q = linalg.conv_2d_nhwc_fhwc_q ins(%x4, %w4, %p, %q : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>, i32, i32) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %conv_2d_nchw_fchw_q = linalg.conv_2d_nchw_fchw_q ins(%x4, %w4, %p, %q : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>, i32, i32) outs(%start2211 : tensor<2x2x1x1xi32>) -> tensor<2x2x1x1xi32>
  %conv_2d_nchw_fchw = linalg.conv_2d_nchw_fchw ins(%x4, %w4 : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>) outs(%start2211 : tensor<2x2x1x1xi32>) -> tensor<2x2x1x1xi32>
  return %conv_2d_nhwc_hwcf, %conv_2d_nhwc_fhwc, %conv_2d_nhwc_hwcf_q, %conv_2d_nhwc_fhwc_q, %conv_2d_nchw_fchw_q, %conv_2d_nchw_fchw : tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x2x1x1xi32>
}

func.func @convolutions_of_rank_5() -> (tensor<2x2x2x1x1xi32>, tensor<2x2x2x1x1xi32>, tensor<2x1x1x2x2xi32>, tensor<2x1x1x2x2xi32>, tensor<2x2x2x1x1xi32>, tensor<2x1x1x1x2xi32>, tensor<2x1x1x1x2xi32>, tensor<2x2x1x1x1xi32>) {
  %x5 = arith.constant dense<[[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]], [[[[2, 5], [-3, 0]], [[3, 6], [-2, 1]]], [[[4, 7], [-1, 2]], [[5, -3], [0, 3]]]]]> : tensor<2x2x2x2x2xi32>
  %w5 = arith.constant dense<[[[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]], [[[6, 0], [5, -1]], [[4, -2], [3, -3]]]], [[[[2, 7], [1, 6]], [[0, 5], [-1, 4]]], [[[-2, 3], [-3, 2]], [[7, 1], [6, 0]]]]]> : tensor<2x2x2x2x2xi32>
  %start22211 = arith.constant dense<1> : tensor<2x2x2x1x1xi32>
  %start21122 = arith.constant dense<1> : tensor<2x1x1x2x2xi32>
  %p = arith.constant 2 : i32
  %q = arith.constant -1 : i32
  %start21112 = arith.constant dense<1> : tensor<2x1x1x1x2xi32>
  %start22111 = arith.constant dense<1> : tensor<2x2x1x1x1xi32>
  %conv_2d_ngchw_fgchw = linalg.conv_2d_ngchw_fgchw ins(%x5, %w5 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%start22211 : tensor<2x2x2x1x1xi32>) -> tensor<2x2x2x1x1xi32>
  %conv_2d_ngchw_gfchw = linalg.conv_2d_ngchw_gfchw ins(%x5, %w5 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%start22211 : tensor<2x2x2x1x1xi32>) -> tensor<2x2x2x1x1xi32>
  %conv_2d_nhwgc_gfhwc = linalg.conv_2d_nhwgc_gfhwc ins(%x5, %w5 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%start21122 : tensor<2x1x1x2x2xi32>) -> tensor<2x1x1x2x2xi32>
  %conv_2d_nhwgc_gfhwc_q = linalg.conv_2d_nhwgc_gfhwc_q ins(%x5, %w5, %p, %q : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>, i32, i32) outs(%start21122 : tensor<2x1x1x2x2xi32>) -> tensor<2x1x1x2x2xi32>
  %conv_2d_ngchw_gfchw_q = linalg.conv_2d_ngchw_gfchw_q ins(%x5, %w5, %p, %q : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>, i32, i32) outs(%start22211 : tensor<2x2x2x1x1xi32>) -> tensor<2x2x2x1x1xi32>
  %conv_3d_ndhwc_dhwcf = linalg.conv_3d_ndhwc_dhwcf ins(%x5, %w5 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%start21112 : tensor<2x1x1x1x2xi32>) -> tensor<2x1x1x1x2xi32>
  %conv_3d_ndhwc_dhwcf_q = linalg.conv_3d_ndhwc_dhwcf_q ins(%x5, %w5, %p, %q : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>, i32, i32) outs(%start21112 : tensor<2x1x1x1x2xi32>) -> tensor<2x1x1x1x2xi32>
  %conv_3d_ncdhw_fcdhw = linalg.conv_3d_ncdhw_fcdhw ins(%x5, %w5 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%start22111 : tensor<2x2x1x1x1xi32>) -> tensor<2x2x1x1x1xi32>
  return %conv_2d_ngchw_fgchw, %conv_2d_ngchw_gfchw, %conv_2d_nhwgc_gfhwc, %conv_2d_nhwgc_gfhwc_q, %conv_2d_ngchw_gfchw_q, %conv_3d_ndhwc_dhwcf, %conv_3d_ndhwc_dhwcf_q, %conv_3d_ncdhw_fcdhw : tensor<2x2x2x1x1xi32>, tensor<2x2x2x1x1xi32>, tensor<2x1x1x2x2xi32>, tensor<2x1x1x2x2xi32>, tensor<2x2x2x1x1xi32>, tensor<2x1x1x1x2xi32>, tensor<2x1x1x1x2xi32>, tensor<2x2x1x1x1xi32>
}

func.func @depthwise_of_rank_3() -> (tensor<2x1x2xi32>, tensor<2x2x1xi32>, tensor<2x1x2x2xi32>) {
  %x3 = arith.constant dense<[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]]> : tensor<2x2x2xi32>
  %w2 = arith.constant dense<[[-1, 4], [-2, 3]]> : tensor<2x2xi32>
  %start212 = arith.constant dense<1> : tensor<2x1x2xi32>
  %start221 = arith.constant dense<1> : tensor<2x2x1xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %start2122 = arith.constant dense<1> : tensor<2x1x2x2xi32>
  %depthwise_conv_1d_nwc_wc = linalg.depthwise_conv_1d_nwc_wc ins(%x3, %w2 : tensor<2x2x2xi32>, tensor<2x2xi32>) outs(%start212 : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  %depthwise_conv_1d_ncw_cw = linalg.depthwise_conv_1d_ncw_cw ins(%x3, %w2 : tensor<2x2x2xi32>, tensor<2x2xi32>) outs(%start221 : tensor<2x2x1xi32>) -> tensor<2x2x1xi32>
  %depthwise_conv_1d_nwc_wcm = linalg.depthwise_conv_1d_nwc_wcm ins(%x3, %w3 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%start2122 : tensor<2x1x2x2xi32>) -> tensor<2x1x2x2xi32>
  return %depthwise_conv_1d_nwc_wc, %depthwise_conv_1d_ncw_cw, %depthwise_conv_1d_nwc_wcm : tensor<2x1x2xi32>, tensor<2x2x1xi32>, tensor<2x1x2x2xi32>
}

func.func @depthwise_of_rank_4() -> (tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2x2xi32>, tensor<2x1x1x2x2xi32>) {
  %x4 = arith.constant dense<[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]]> : tensor<2x2x2x2xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %start2112 = arith.constant dense<1> : tensor<2x1x1x2xi32>
  %start2211 = arith.constant dense<1> : tensor<2x2x1x1xi32>
  %p = arith.constant 2 : i32
  %q = arith.constant -1 : i32
  %w4 = arith.constant dense<[[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]], [[[6, 0], [5, -1]], [[4, -2], [3, -3]]]]> : tensor<2x2x2x2xi32>
  %start21122 = arith.constant dense<1> : tensor<2x1x1x2x2xi32>
  %depthwise_conv_2d_nhwc_hwc = linalg.depthwise_conv_2d_nhwc_hwc ins(%x4, %w3 : tensor<2x2x2x2xi32>, tensor<2x2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %depthwise_conv_2d_nchw_chw = linalg.depthwise_conv_2d_nchw_chw ins(%x4, %w3 : tensor<2x2x2x2xi32>, tensor<2x2x2xi32>) outs(%start2211 : tensor<2x2x1x1xi32>) -> tensor<2x2x1x1xi32>
  %depthwise_conv_2d_nhwc_hwc_q = linalg.depthwise_conv_2d_nhwc_hwc_q ins(%x4, %w3, %p, %q : tensor<2x2x2x2xi32>, tensor<2x2x2xi32>, i32, i32) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %depthwise_conv_2d_nhwc_hwcm = linalg.depthwise_conv_2d_nhwc_hwcm ins(%x4, %w4 : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>) outs(%start21122 : tensor<2x1x1x2x2xi32>) -> tensor<2x1x1x2x2xi32>
  %depthwise_conv_2d_nhwc_hwcm_q = linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%x4, %w4, %p, %q : tensor<2x2x2x2xi32>, tensor<2x2x2x2xi32>, i32, i32) outs(%start21122 : tensor<2x1x1x2x2xi32>) -> tensor<2x1x1x2x2xi32>
  return %depthwise_conv_2d_nhwc_hwc, %depthwise_conv_2d_nchw_chw, %depthwise_conv_2d_nhwc_hwc_q, %depthwise_conv_2d_nhwc_hwcm, %depthwise_conv_2d_nhwc_hwcm_q : tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2x2xi32>, tensor<2x1x1x2x2xi32>
}

func.func @depthwise_of_rank_5() -> (tensor<2x1x1x1x2xi32>, tensor<2x2x1x1x1xi32>, tensor<2x1x1x1x2x2xi32>) {
  %x5 = arith.constant dense<[[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]], [[[[2, 5], [-3, 0]], [[3, 6], [-2, 1]]], [[[4, 7], [-1, 2]], [[5, -3], [0, 3]]]]]> : tensor<2x2x2x2x2xi32>
  %w4 = arith.constant dense<[[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]], [[[6, 0], [5, -1]], [[4, -2], [3, -3]]]]> : tensor<2x2x2x2xi32>
  %start21112 = arith.constant dense<1> : tensor<2x1x1x1x2xi32>
  %start22111 = arith.constant dense<1> : tensor<2x2x1x1x1xi32>
  %w5 = arith.constant dense<[[[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]], [[[6, 0], [5, -1]], [[4, -2], [3, -3]]]], [[[[2, 7], [1, 6]], [[0, 5], [-1, 4]]], [[[-2, 3], [-3, 2]], [[7, 1], [6, 0]]]]]> : tensor<2x2x2x2x2xi32>
  %start211122 = arith.constant dense<1> : tensor<2x1x1x1x2x2xi32>
  %depthwise_conv_3d_ndhwc_dhwc = linalg.depthwise_conv_3d_ndhwc_dhwc ins(%x5, %w4 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2xi32>) outs(%start21112 : tensor<2x1x1x1x2xi32>) -> tensor<2x1x1x1x2xi32>
  %depthwise_conv_3d_ncdhw_cdhw = linalg.depthwise_conv_3d_ncdhw_cdhw ins(%x5, %w4 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2xi32>) outs(%start22111 : tensor<2x2x1x1x1xi32>) -> tensor<2x2x1x1x1xi32>
  %depthwise_conv_3d_ndhwc_dhwcm = linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%x5, %w5 : tensor<2x2x2x2x2xi32>, tensor<2x2x2x2x2xi32>) outs(%start211122 : tensor<2x1x1x1x2x2xi32>) -> tensor<2x1x1x1x2x2xi32>
  return %depthwise_conv_3d_ndhwc_dhwc, %depthwise_conv_3d_ncdhw_cdhw, %depthwise_conv_3d_ndhwc_dhwcm : tensor<2x1x1x1x2xi32>, tensor<2x2x1x1x1xi32>, tensor<2x1x1x1x2x2xi32>
}

func.func @poolings_of_rank_4() -> (tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>) {
  %x4 = arith.constant dense<[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]]> : tensor<2x2x2x2xi32>
  %w2 = arith.constant dense<[[-1, 4], [-2, 3]]> : tensor<2x2xi32>
  %start2112 = arith.constant dense<1> : tensor<2x1x1x2xi32>
  %start2211 = arith.constant dense<1> : tensor<2x2x1x1xi32>
  %pooling_nhwc_sum = linalg.pooling_nhwc_sum ins(%x4, %w2 : tensor<2x2x2x2xi32>, tensor<2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %pooling_nchw_sum = linalg.pooling_nchw_sum ins(%x4, %w2 : tensor<2x2x2x2xi32>, tensor<2x2xi32>) outs(%start2211 : tensor<2x2x1x1xi32>) -> tensor<2x2x1x1xi32>
  %pooling_nhwc_max = linalg.pooling_nhwc_max ins(%x4, %w2 : tensor<2x2x2x2xi32>, tensor<2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %pooling_nhwc_max_unsigned = linalg.pooling_nhwc_max_unsigned ins(%x4, %w2 : tensor<2x2x2x2xi32>, tensor<2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %pooling_nchw_max = linalg.pooling_nchw_max ins(%x4, %w2 : tensor<2x2x2x2xi32>, tensor<2x2xi32>) outs(%start2211 : tensor<2x2x1x1xi32>) -> tensor<2x2x1x1xi32>
  %pooling_nhwc_min = linalg.pooling_nhwc_min ins(%x4, %w2 : tensor<2x2x2x2xi32>, tensor<2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  %pooling_nhwc_min_unsigned = linalg.pooling_nhwc_min_unsigned ins(%x4, %w2 : tensor<2x2x2x2xi32>, tensor<2x2xi32>) outs(%start2112 : tensor<2x1x1x2xi32>) -> tensor<2x1x1x2xi32>
  return %pooling_nhwc_sum, %pooling_nchw_sum, %pooling_nhwc_max, %pooling_nhwc_max_unsigned, %pooling_nchw_max, %pooling_nhwc_min, %pooling_nhwc_min_unsigned : tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>, tensor<2x2x1x1xi32>, tensor<2x1x1x2xi32>, tensor<2x1x1x2xi32>
}

func.func @poolings_of_rank_3() -> (tensor<2x1x2xi32>, tensor<2x2x1xi32>, tensor<2x1x2xi32>, tensor<2x1x2xi32>, tensor<2x2x1xi32>, tensor<2x1x2xi32>, tensor<2x1x2xi32>) {
  %x3 = arith.constant dense<[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]]> : tensor<2x2x2xi32>
  %w1 = arith.constant dense<[-1, 4]> : tensor<2xi32>
  %start212 = arith.constant dense<1> : tensor<2x1x2xi32>
  %start221 = arith.constant dense<1> : tensor<2x2x1xi32>
  %pooling_nwc_sum = linalg.pooling_nwc_sum ins(%x3, %w1 : tensor<2x2x2xi32>, tensor<2xi32>) outs(%start212 : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  %pooling_ncw_sum = linalg.pooling_ncw_sum ins(%x3, %w1 : tensor<2x2x2xi32>, tensor<2xi32>) outs(%start221 : tensor<2x2x1xi32>) -> tensor<2x2x1xi32>
  %pooling_nwc_max = linalg.pooling_nwc_max ins(%x3, %w1 : tensor<2x2x2xi32>, tensor<2xi32>) outs(%start212 : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  %pooling_nwc_max_unsigned = linalg.pooling_nwc_max_unsigned ins(%x3, %w1 : tensor<2x2x2xi32>, tensor<2xi32>) outs(%start212 : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  %pooling_ncw_max = linalg.pooling_ncw_max ins(%x3, %w1 : tensor<2x2x2xi32>, tensor<2xi32>) outs(%start221 : tensor<2x2x1xi32>) -> tensor<2x2x1xi32>
  %pooling_nwc_min = linalg.pooling_nwc_min ins(%x3, %w1 : tensor<2x2x2xi32>, tensor<2xi32>) outs(%start212 : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  %pooling_nwc_min_unsigned = linalg.pooling_nwc_min_unsigned ins(%x3, %w1 : tensor<2x2x2xi32>, tensor<2xi32>) outs(%start212 : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  return %pooling_nwc_sum, %pooling_ncw_sum, %pooling_nwc_max, %pooling_nwc_max_unsigned, %pooling_ncw_max, %pooling_nwc_min, %pooling_nwc_min_unsigned : tensor<2x1x2xi32>, tensor<2x2x1xi32>, tensor<2x1x2xi32>, tensor<2x1x2xi32>, tensor<2x2x1xi32>, tensor<2x1x2xi32>, tensor<2x1x2xi32>
}

func.func @poolings_of_rank_5() -> (tensor<2x1x1x1x2xi32>, tensor<2x1x1x1x2xi32>, tensor<2x1x1x1x2xi32>) {
  %x5 = arith.constant dense<[[[[[-2, 1], [4, 7]], [[-1, 2], [5, -3]]], [[[0, 3], [6, -2]], [[1, 4], [7, -1]]]], [[[[2, 5], [-3, 0]], [[3, 6], [-2, 1]]], [[[4, 7], [-1, 2]], [[5, -3], [0, 3]]]]]> : tensor<2x2x2x2x2xi32>
  %w3 = arith.constant dense<[[[-1, 4], [-2, 3]], [[-3, 2], [7, 1]]]> : tensor<2x2x2xi32>
  %start21112 = arith.constant dense<1> : tensor<2x1x1x1x2xi32>
  %pooling_ndhwc_sum = linalg.pooling_ndhwc_sum ins(%x5, %w3 : tensor<2x2x2x2x2xi32>, tensor<2x2x2xi32>) outs(%start21112 : tensor<2x1x1x1x2xi32>) -> tensor<2x1x1x1x2xi32>
  %pooling_ndhwc_max = linalg.pooling_ndhwc_max ins(%x5, %w3 : tensor<2x2x2x2x2xi32>, tensor<2x2x2xi32>) outs(%start21112 : tensor<2x1x1x1x2xi32>) -> tensor<2x1x1x1x2xi32>
  %pooling_ndhwc_min = linalg.pooling_ndhwc_min ins(%x5, %w3 : tensor<2x2x2x2x2xi32>, tensor<2x2x2xi32>) outs(%start21112 : tensor<2x1x1x1x2xi32>) -> tensor<2x1x1x1x2xi32>
  return %pooling_ndhwc_sum, %pooling_ndhwc_max, %pooling_ndhwc_min : tensor<2x1x1x1x2xi32>, tensor<2x1x1x1x2xi32>, tensor<2x1x1x1x2xi32>
}

func.func @strides_and_dilations() -> tensor<1x3x1xi32> {
  %x = arith.constant dense<[[[1], [2], [3], [4], [5], [6], [7], [8], [9]]]> : tensor<1x9x1xi32>
  %w = arith.constant dense<[[[10]], [[1]]]> : tensor<2x1x1xi32>
  %zero = arith.constant dense<0> : tensor<1x3x1xi32>
  %y = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%x, %w : tensor<1x9x1xi32>, tensor<2x1x1xi32>) outs(%zero : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %y : tensor<1x3x1xi32>
}

func.func @a_window_is_not_read() -> tensor<1x2x1xf32> {
  %x = arith.constant dense<[[[1.0], [5.0], [3.0]]]> : tensor<1x3x1xf32>
  %window = tensor.empty() : tensor<2xf32>
  %zero = arith.constant dense<0.0> : tensor<1x2x1xf32>
  %y = linalg.pooling_nwc_sum ins(%x, %window : tensor<1x3x1xf32>, tensor<2xf32>) outs(%zero : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %y : tensor<1x2x1xf32>
}
