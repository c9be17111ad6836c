memref.global "private" constant @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @views() -> (memref<2xi32, strided<[3], offset: 1>>, memref<3x2xi32, strided<[1, 3]>>, memref<6xi32>, memref<3x2xi32>, memref<?xi32>, memref<3xi32, strided<[2]>>, memref<i32>, index, index, index, index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<2x3xi32>
  %shape = memref.alloca() : memref<1xindex>
  %size = arith.addi %c3, %c3 : index
  %first = arith.subi %c1, %c1 : index
  memref.store %size, %shape[%first] : memref<1xindex>
  %column = memref.subview %grid[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %pairs = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi32> into memref<3x2xi32>
  %reshaped = memref.reshape %grid(%shape) : (memref<2x3xi32>, memref<1xindex>) -> memref<?xi32>
  %odd = memref.reinterpret_cast %grid to offset: [0], sizes: [3], strides: [2] : memref<2x3xi32> to memref<3xi32, strided<[2]>>
  %base, %offset, %length, %stride = memref.extract_strided_metadata %column : memref<2xi32, strided<[3], offset: 1>> -> memref<i32>, index, index, index
  %any = memref.cast %grid : memref<2x3xi32> to memref<*xi32>
  %rank = memref.rank %any : memref<*xi32>
  %width = memref.dim %any, %c1 : memref<*xi32>
  return %column, %turned, %flat, %pairs, %reshaped, %odd, %base, %offset, %length, %stride, %rank, %width : memref<2xi32, strided<[3], offset: 1>>, memref<3x2xi32, strided<[1, 3]>>, memref<6xi32>, memref<3x2xi32>, memref<?xi32>, memref<3xi32, strided<[2]>>, memref<i32>, index, index, index, index, index
}

func.func @writes() -> (memref<2x3xi32>, i32, i32, memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ten = arith.constant 10 : i32
  %grid = memref.get_global @grid : memref<2x3xi32>
  %copy = memref.alloc() : memref<2x3xi32>
  %aligned = memref.assume_alignment %copy, 4 : memref<2x3xi32>
  %alone = memref.distinct_objects %aligned : memref<2x3xi32>
  memref.copy %grid, %alone : memref<2x3xi32> to memref<2x3xi32>
  memref.prefetch %copy[%c2, %c2], read, locality<0>, data : memref<2x3xi32>
  %before = memref.atomic_rmw addi %ten, %copy[%c0, %c1] : (i32, memref<2x3xi32>) -> i32
  %old = memref.generic_atomic_rmw %copy[%c1, %c1] : memref<2x3xi32> {
  ^bb0(%value: i32):
    %product = arith.muli %value, %ten : i32
    memref.atomic_yield %product : i32
  }
  %near = memref.alloc() : memref<2xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %copy[%c1, %c1], %near[%c0], %c2, %tag[%c0] : memref<2x3xi32>, memref<2xi32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  %moved = memref.memory_space_cast %near : memref<2xi32, 1> to memref<2xi32>
  %short = memref.realloc %moved : memref<2xi32> to memref<1xi32>
  return %copy, %before, %old, %short : memref<2x3xi32>, i32, i32, memref<1xi32>
}

func.func @bytes_are_little_endian() -> memref<2xi8> {
  %c0 = arith.constant 0 : index
  %word = arith.constant 258 : i16
  %bytes = memref.alloc() : memref<2xi8>
  %words = memref.view %bytes[%c0][] : memref<2xi8> to memref<1xi16>
  memref.store %word, %words[%c0] : memref<1xi16>
  return %bytes : memref<2xi8>
}

func.func @reads_outside_a_view() -> i32 {
  %c1 = arith.constant 1 : index
  %grid = memref.get_global @grid : memref<2x3xi32>
  %corner = memref.subview %grid[0, 0] [1, 1] [1, 1] : memref<2x3xi32> to memref<1x1xi32, strided<[3, 1]>>
  %x = memref.load %corner[%c1, %c1] : memref<1x1xi32, strided<[3, 1]>>
  return %x : i32
}

func.func @reads_what_is_unset() -> f32 {
  %cell = memref.alloc() : memref<f32>
  %x = memref.load %cell[] : memref<f32>
  return %x : f32
}

func.func @returns_what_is_unset() -> memref<2xf32> {
  %cells = memref.alloc() : memref<2xf32>
  return %cells : memref<2xf32>
}

func.func @reads_what_is_freed() -> f32 {
  %one = arith.constant 1.0 : f32
  %cell = memref.alloc() : memref<f32>
  memref.store %one, %cell[] : memref<f32>
  memref.dealloc %cell : memref<f32>
  %x = memref.load %cell[] : memref<f32>
  return %x : f32
}

func.func @frees_twice() {
  %cell = memref.alloc() : memref<f32>
  memref.dealloc %cell : memref<f32>
  memref.dealloc %cell : memref<f32>
  return
}

func.func @writes_after_the_scope() {
  %one = arith.constant 1.0 : f32
  %gone = memref.alloca_scope -> memref<f32> {
    %cell = memref.alloca() : memref<f32>
    memref.alloca_scope.return %cell : memref<f32>
  }
  memref.store %one, %gone[] : memref<f32>
  return
}

func.func @writes_to_a_constant() {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %grid = memref.get_global @grid : memref<2x3xi32>
  memref.store %one, %grid[%c0, %c0] : memref<2x3xi32>
  return
}

func.func @casts_to_other_sizes() {
  %c3 = arith.constant 3 : index
  %open = memref.alloc(%c3) : memref<?xf32>
  %fixed = memref.cast %open : memref<?xf32> to memref<4xf32>
  return
}

func.func @allocates_too_much() {
  %cells = memref.alloc() : memref<1000000x1000000xf32>
  return
}
