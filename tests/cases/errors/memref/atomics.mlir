func.func @result(%m: memref<f32>, %x: f32) {
  memref.atomic_rmw addf %x, %m[] : (f32, memref<f32>) -> f64
  return
}

// -----

func.func @value(%m: memref<f32>, %x: f64) {
  memref.atomic_rmw addf %x, %m[] : (f64, memref<f32>) -> f64
  return
}

// -----

func.func @indices(%m: memref<2xf32>, %x: f32) {
  memref.atomic_rmw addf %x, %m[] : (f32, memref<2xf32>) -> f32
  return
}

// -----

func.func @float_kind(%m: memref<i8>, %x: i8) {
  memref.atomic_rmw mulf %x, %m[] : (i8, memref<i8>) -> i8
  return
}

// -----

func.func @integer_kind(%m: memref<f32>, %x: f32) {
  memref.atomic_rmw xori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @generic_result(%m: memref<f32>) {
  "memref.generic_atomic_rmw"(%m) ({
  ^bb0(%old: i8):
    memref.atomic_yield %old : i8
  }) : (memref<f32>) -> i8
  return
}

// -----

func.func @argument_count(%m: memref<f32>, %x: f32) {
  memref.generic_atomic_rmw %m[] : memref<f32> {
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @argument_type(%m: memref<f32>, %x: f32) {
  memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: i8):
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @effects(%m: memref<f32>) {
  memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    %new = memref.load %m[] : memref<f32>
    memref.atomic_yield %new : f32
  }
  return
}

// -----

func.func @yielded(%m: memref<f32>, %x: i8) {
  memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    memref.atomic_yield %x : i8
  }
  return
}
