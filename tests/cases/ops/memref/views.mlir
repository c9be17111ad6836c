func.func @casts(%m: memref<4x6xf32>, %n: index) {
  %0 = memref.cast %m : memref<4x6xf32> to memref<?x6xf32, strided<[?, 1], offset: ?>>
  %1 = memref.cast %m : memref<4x6xf32> to memref<*xf32>
  %2 = memref.memory_space_cast %m : memref<4x6xf32> to memref<4x6xf32, 3>
  %3 = memref.reinterpret_cast %1 to offset: [%n], sizes: [2, %n], strides: [%n, 1] : memref<*xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %4 = memref.assume_alignment %m, 64 : memref<4x6xf32>
  %5:2 = memref.distinct_objects %m, %2 : memref<4x6xf32>, memref<4x6xf32, 3>
  return
}

func.func @reshapes(%m: memref<?x6xf32, strided<[12, 2], offset: 3>>, %one: memref<1x1xf32>, %shape: memref<3xi32>, %n: index) {
  %0 = memref.expand_shape %m [[0], [1, 2]] output_shape [%n, 2, 3] : memref<?x6xf32, strided<[12, 2], offset: 3>> into memref<?x2x3xf32, strided<[12, 6, 2], offset: 3>>
  %1 = memref.collapse_shape %m [[0, 1]] : memref<?x6xf32, strided<[12, 2], offset: 3>> into memref<?xf32, strided<[2], offset: 3>>
  %2 = memref.collapse_shape %one [] : memref<1x1xf32> into memref<f32>
  %3 = memref.reshape %one(%shape) : (memref<1x1xf32>, memref<3xi32>) -> memref<?x?x?xf32>
  return
}

func.func @views(%m: memref<4x6xf32>, %bytes: memref<256xi8>, %n: index) {
  %0 = memref.subview %m[1, 2] [2, 2] [1, 2] : memref<4x6xf32> to memref<2x2xf32, strided<[6, 2], offset: 8>>
  %1 = memref.subview %m[%n, 0] [1, %n] [1, 1] : memref<4x6xf32> to memref<?xf32, strided<[1], offset: ?>>
  %2 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  %3 = memref.transpose %2 (i, j) -> (j, i) {note} : memref<6x4xf32, strided<[1, 6]>> to memref<4x6xf32>
  %4 = memref.view %bytes[%n][%n] : memref<256xi8> to memref<?x4xf16>
  %5:6 = memref.extract_strided_metadata %m : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
  %6 = memref.extract_aligned_pointer_as_index %m : memref<4x6xf32> -> index
  return
}
