func.func @sizes() {
  memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @symbols() {
  memref.alloca() : memref<2xf32, strided<[?]>>
  return
}

// -----

%0 = memref.alloca() : memref<f32>

// -----

func.func @source_layout(%m: memref<2xf32, strided<[2]>>) {
  memref.realloc %m : memref<2xf32, strided<[2]>> to memref<4xf32>
  return
}

// -----

func.func @result_layout(%m: memref<2xf32>) {
  memref.realloc %m : memref<2xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @memory_space(%m: memref<2xf32>) {
  memref.realloc %m : memref<2xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @elements(%m: memref<2xf32>) {
  memref.realloc %m : memref<2xf32> to memref<4xi32>
  return
}

// -----

func.func @missing_size(%m: memref<2xf32>) {
  memref.realloc %m : memref<2xf32> to memref<?xf32>
  return
}

// -----

func.func @needless_size(%m: memref<2xf32>, %n: index) {
  memref.realloc %m(%n) : memref<2xf32> to memref<4xf32>
  return
}

// -----

func.func @scope_results(%x: f32) {
  memref.alloca_scope -> i32 {
    memref.alloca_scope.return %x : f32
  }
  return
}

// -----

memref.global @dynamic : memref<?xf32>

// -----

memref.global @number : memref<f32> = "one"

// -----

"memref.global"() <{sym_name = "dynamic", type = memref<?xf32>}> : () -> ()

// -----

"memref.global"() <{sym_name = "number", type = memref<f32>, initial_value = 1.0 : f32}> : () -> ()

// -----

"memref.global"() <{sym_name = "elements", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi8>}> : () -> ()

// -----

"memref.global"() <{sym_name = "shape", type = memref<2x3xi8>, initial_value = dense<1> : tensor<6xi8>}> : () -> ()

// -----

func.func @unknown_global() {
  memref.get_global @absent : memref<f32>
  return
}

// -----

memref.global @cell : memref<f32>
%0 = memref.get_global @cell : memref<i32>
