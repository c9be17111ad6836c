// PIPELINE: cse,canonicalize,loop-invariant-code-motion
func.func @barrier(%m: memref<?xf32>) -> (f32, f32, f32) {
  %i = gpu.thread_id x
  %j = gpu.thread_id x
  %unused = gpu.block_id y
  %0 = memref.load %m[%i] : memref<?xf32>
  %1 = memref.load %m[%j] : memref<?xf32>
  gpu.barrier
  %2 = memref.load %m[%i] : memref<?xf32>
  return %0, %1, %2 : f32, f32, f32
}

// Only what waits for nothing can go.
func.func @unused(%t: !gpu.async.token, %n: index) {
  %0 = gpu.alloc () : memref<4xf32>
  %1, %done = gpu.alloc async [%t] () : memref<5xf32>
  %2 = gpu.alloc [%t] () : memref<6xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  gpu.launch [%t] blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}

// Fewer lanes are active inside, so the first of them may be another.
func.func @first_lane(%x: f32, %lane: i32, %is_active: i1) {
  %0 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %1 = gpu.subgroup_broadcast %x, specific_lane %lane : f32
  gpu.printf "%f %f", %0, %1 : f32, f32
  scf.if %is_active {
    %2 = gpu.subgroup_broadcast %x, first_active_lane : f32
    %3 = gpu.subgroup_broadcast %x, specific_lane %lane : f32
    gpu.printf "%f %f", %2, %3 : f32, f32
  }
  return
}

func.func @hoisting(%x: f32, %lane: i32, %n: index) {
  affine.for %i = 0 to %n {
    %id = gpu.lane_id
    %other, %valid = gpu.shuffle xor %x, %lane, %lane : f32
    gpu.printf "%d %f", %id, %other : index, f32
  }
  return
}
