#each = affine_map<(i) -> (i)>

func.func @two_outputs_and_a_counter() -> (tensor<2xi32>, tensor<2xi64>) {
  %x = arith.constant dense<[[4, 9, 2], [7, 1, 3]]> : tensor<2x3xi32>
  %least = arith.constant dense<0> : tensor<2xi32>
  %first = arith.constant dense<-1> : tensor<2xi64>
  %0:2 = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x : tensor<2x3xi32>) outs(%least, %first : tensor<2xi32>, tensor<2xi64>) {
  ^bb0(%in: i32, %best: i32, %where: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %is_better = arith.cmpi sgt, %in, %best : i32
    %value = arith.select %is_better, %in, %best : i32
    %place = arith.select %is_better, %here, %where : i64
    linalg.yield %value, %place : i32, i64
  } -> (tensor<2xi32>, tensor<2xi64>)
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xi64>
}

// The output is an input too, and keeps its value.
func.func @maps_that_reverse_and_divide() -> (tensor<4xi32>, tensor<4xi32>) {
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %tens = arith.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi32>
  %0 = linalg.generic {
    indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i mod 2, i floordiv 2)>, #each], iterator_types = ["parallel"]
  } ins(%x, %tens : tensor<4xi32>, tensor<2x2xi32>) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %sum = arith.addi %a, %b : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  return %0, %x : tensor<4xi32>, tensor<4xi32>
}

func.func @primitives() -> (tensor<2x3xi32>, tensor<3xi32>, tensor<3x2xi32>, tensor<2x3xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %start = arith.constant dense<100> : tensor<3xi32>
  %empty = tensor.empty() : tensor<3x2xi32>
  %squares = linalg.map { arith.muli } ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>)
  %sums = linalg.reduce { arith.addi } ins(%x : tensor<2x3xi32>) outs(%start : tensor<3xi32>) dimensions = [0]
  %turned = linalg.transpose ins(%x : tensor<2x3xi32>) outs(%empty : tensor<3x2xi32>) permutation = [1, 0]
  %rows = linalg.broadcast ins(%sums : tensor<3xi32>) outs(%x : tensor<2x3xi32>) dimensions = [0]
  return %squares, %sums, %turned, %rows : tensor<2x3xi32>, tensor<3xi32>, tensor<3x2xi32>, tensor<2x3xi32>
}

func.func @strided_memrefs() -> memref<2x4xi32> {
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %all = memref.alloc() : memref<2x4xi32>
  %even = memref.subview %all[0, 0] [2, 2] [1, 2] : memref<2x4xi32> to memref<2x2xi32, strided<[4, 2]>>
  %odd = memref.subview %all[0, 1] [2, 2] [1, 2] : memref<2x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 1>>
  linalg.fill ins(%one : i32) outs(%all : memref<2x4xi32>)
  linalg.fill ins(%five : i32) outs(%even : memref<2x2xi32, strided<[4, 2]>>)
  linalg.matmul ins(%even, %even : memref<2x2xi32, strided<[4, 2]>>, memref<2x2xi32, strided<[4, 2]>>)
    outs(%odd : memref<2x2xi32, strided<[4, 2], offset: 1>>)
  return %all : memref<2x4xi32>
}

func.func @tiles() -> (tensor<2x1x3x2xi32>, tensor<3x3xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %padding = arith.constant -1 : i32
  %empty = tensor.empty() : tensor<2x1x3x2xi32>
  %packed = linalg.pack %x padding_value(%padding : i32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [3, 2]
    into %empty : tensor<3x3xi32> -> tensor<2x1x3x2xi32>
  %room = tensor.empty() : tensor<3x3xi32>
  %whole = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [3, 2]
    into %room : tensor<2x1x3x2xi32> -> tensor<3x3xi32>
  return %packed, %whole : tensor<2x1x3x2xi32>, tensor<3x3xi32>
}

func.func @softmax() -> tensor<2x2xf32> {
  %x = arith.constant dense<[[1000.0, 0.0], [1000.0, 1.0]]> : tensor<2x2xf32>
  %0 = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @no_turns() -> tensor<f32> {
  %none = tensor.empty() : tensor<0xf32>
  %start = arith.constant dense<7.0> : tensor<f32>
  %0 = linalg.dot ins(%none, %none : tensor<0xf32>, tensor<0xf32>) outs(%start : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
