func.func @convolutions() -> (tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>, tensor<1x1x1x1xi32>, tensor<1x2x2x2xi32>) {
  %image = arith.constant dense<[[[[1], [2], [3]], [[4], [5], [6]], [[7], [8], [9]]]]> : tensor<1x3x3x1xi8>
  %weights = arith.constant dense<[[[[1], [0]], [[0], [10]]]]> : tensor<1x2x2x1xi8>
  %two_each = arith.constant dense<[[[[1, 0]], [[0, 1]]], [[[0, 1]], [[1, 0]]]]> : tensor<2x2x1x2xi8>
  %bias = arith.constant dense<100> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi8>
  %one = arith.constant dense<1> : tensor<1xi8>
  %plain = tosa.conv2d %image, %weights, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x1xi32>
  %padding_is_the_zero_point = tosa.conv2d %image, %weights, %bias, %one, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 1, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x1xi32>
  %dilated = tosa.conv2d %image, %weights, %bias, %zero, %one {acc_type = i32, dilation = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi32>
  %depthwise = tosa.depthwise_conv2d %image, %two_each, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xi8>, tensor<2x2x1x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2xi32>
  return %plain, %padding_is_the_zero_point, %dilated, %depthwise : tensor<1x2x2x1xi32>, tensor<1x2x2x1xi32>, tensor<1x1x1x1xi32>, tensor<1x2x2x2xi32>
}

func.func @transposed_and_deep() -> (tensor<1x1x5x1xf32>, tensor<1x2x1x1x1xf32>) {
  %row = arith.constant dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
  %weights = arith.constant dense<[[[[1.0], [10.0], [100.0]]]]> : tensor<1x1x3x1xf32>
  %column = arith.constant dense<[[[[[1.0]]], [[[2.0]]], [[[3.0]]]]]> : tensor<1x3x1x1x1xf32>
  %pair = arith.constant dense<[[[[[1.0]]], [[[10.0]]]]]> : tensor<1x2x1x1x1xf32>
  %zero = arith.constant dense<0.0> : tensor<1xf32>
  %spread = tosa.transpose_conv2d %row, %weights, %zero, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 1, -1>, stride = array<i64: 1, 2>} : (tensor<1x1x2x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x5x1xf32>
  %deep = tosa.conv3d %column, %pair, %zero, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x3x1x1x1xf32>, tensor<1x2x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x1x1x1xf32>
  return %spread, %deep : tensor<1x1x5x1xf32>, tensor<1x2x1x1x1xf32>
}

func.func @matmuls() -> (tensor<1x2x2xi32>, tensor<1x2x2xi32>, tensor<1x1x1xi48>) {
  %x = arith.constant dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi8>
  %wide = arith.constant dense<32767> : tensor<1x1x2xi16>
  %tall = arith.constant dense<32767> : tensor<1x2x1xi16>
  %zero = arith.constant dense<0> : tensor<1xi8>
  %one = arith.constant dense<1> : tensor<1xi8>
  %wide_zero = arith.constant dense<0> : tensor<1xi16>
  %square = tosa.matmul %x, %x, %zero, %zero : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  %centred = tosa.matmul %x, %x, %one, %zero : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  %long = tosa.matmul %wide, %tall, %wide_zero, %wide_zero : (tensor<1x1x2xi16>, tensor<1x2x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1x1xi48>
  return %square, %centred, %long : tensor<1x2x2xi32>, tensor<1x2x2xi32>, tensor<1x1x1xi48>
}

func.func @pools_leave_out_the_padding() -> (tensor<1x1x4x1xi8>, tensor<1x1x4x1xi8>) {
  %x = arith.constant dense<[[[[-4], [-1], [6]]]]> : tensor<1x1x3x1xi8>
  %zero = arith.constant dense<0> : tensor<1xi8>
  %most = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x1x3x1xi8>) -> tensor<1x1x4x1xi8>
  %mean = tosa.avg_pool2d %x, %zero, %zero {acc_type = i32, kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x1x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x4x1xi8>
  return %most, %mean : tensor<1x1x4x1xi8>, tensor<1x1x4x1xi8>
}

func.func @resizing() -> (tensor<1x1x5x1xi8>, tensor<1x1x5x1xi32>, tensor<1x1x5x1xf32>) {
  %x = arith.constant dense<[[[[0], [10]]]]> : tensor<1x1x2x1xi8>
  %y = arith.constant dense<[[[[0.0], [10.0]]]]> : tensor<1x1x2x1xf32>
  %scale = tosa.const_shape {values = dense<[1, 1, 4, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %nearest = tosa.resize %x, %scale, %none, %none {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xi8>
  %scaled = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xi32>
  %smooth = tosa.resize %y, %scale, %none, %none {mode = BILINEAR} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xf32>
  return %nearest, %scaled, %smooth : tensor<1x1x5x1xi8>, tensor<1x1x5x1xi32>, tensor<1x1x5x1xf32>
}

func.func @fourier() -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>) {
  %x = arith.constant dense<[[[1.0, 2.0], [3.0, 5.0]]]> : tensor<1x2x2xf32>
  %y = arith.constant dense<[[[0.0, 1.0], [0.0, 0.0]]]> : tensor<1x2x2xf32>
  %real, %imaginary = tosa.fft2d %x, %y {inverse = false} : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  %half, %other_half = tosa.rfft2d %x : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  return %real, %imaginary, %half, %other_half : tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>
}

func.func @a_sum_overflows() -> tensor<1x1x1x1xi32> {
  %x = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %bias = arith.constant dense<2147483647> : tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi8>
  %sum = tosa.conv2d %x, %x, %bias, %zero, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xi8>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi32>
  return %sum : tensor<1x1x1x1xi32>
}
