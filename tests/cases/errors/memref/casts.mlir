func.func @sizes(%m: memref<2xf32>) {
  memref.cast %m : memref<2xf32> to memref<3xf32>
  return
}

// -----

func.func @strides(%m: memref<2xf32>) {
  memref.cast %m : memref<2xf32> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @both_unranked(%m: memref<*xf32>) {
  memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @more_than_the_space(%m: memref<2xf32>) {
  memref.memory_space_cast %m : memref<2xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @new_space(%m: memref<2xf32>) {
  memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<2xf32> to memref<2xf32, 1>
  return
}

// -----

func.func @new_elements(%m: memref<2xf32>) {
  memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<2xf32> to memref<2xi32>
  return
}

// -----

func.func @new_size(%m: memref<2xf32>, %n: index) {
  memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<2xf32> to memref<2xf32>
  return
}

// -----

func.func @new_offset(%m: memref<2xf32>) {
  memref.reinterpret_cast %m to offset: [1], sizes: [2], strides: [1] : memref<2xf32> to memref<2xf32>
  return
}

// -----

func.func @new_stride(%m: memref<2xf32>) {
  memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [3] : memref<2xf32> to memref<2xf32>
  return
}

// -----

func.func @two_offsets(%m: memref<2xf32>) {
  memref.reinterpret_cast %m to offset: [0, 0], sizes: [1, 2], strides: [2, 1] : memref<2xf32> to memref<1x2xf32>
  return
}

// -----

func.func @alignment(%m: memref<f32>) {
  memref.assume_alignment %m, 6 : memref<f32>
  return
}

// -----

func.func @aligned_type(%m: memref<2xf32>) {
  "memref.assume_alignment"(%m) <{alignment = 4 : i32}> : (memref<2xf32>) -> memref<?xf32>
  return
}

// -----

func.func @distinct_types(%m: memref<f32>) {
  "memref.distinct_objects"(%m) : (memref<f32>) -> memref<i32>
  return
}

// -----

func.func @no_objects() {
  "memref.distinct_objects"() : () -> ()
  return
}
