// MLIR 19: no comma after a format, and a terminator in a module
"gpu.module"() <{sym_name = "kernels"}> ({
  gpu.func @f(%x: f32) kernel {
    gpu.printf "%f" %x : f32
    gpu.return
  }
  "gpu.module_end"() : () -> ()
}) : () -> ()

// -----
// MLIR 17: launches without groups for a cluster, and one kind of maximum
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @f(%x: f32) kernel {
      %0 = gpu.all_reduce max %x {} : (f32) -> f32
      gpu.return
    }
  }
  func.func @g(%n: index, %bytes: i32, %x: f32) {
    "gpu.launch_func"(%n, %n, %n, %n, %n, %n, %bytes, %x) <{kernel = @kernels::@f, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 1>}>
        : (index, index, index, index, index, index, i32, f32) -> ()
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
        dynamic_shared_memory_size %bytes {
      gpu.terminator
    }
    return
  }
}

// -----
// MLIR 17: the lowerings disagreed on the sign of these integers
func.func @f(%n: i32) {
  %0 = gpu.all_reduce min %n {} : (i32) -> i32
  return
}

// -----
// MLIR 21: a rotation by constants
func.func @f(%x: f32) -> f32 {
  %offset = arith.constant 1 : i32
  %width = arith.constant 16 : i32
  %0, %valid = gpu.rotate %x, %offset, %width : f32
  return %0 : f32
}

// -----
// MLIR 21: and by others
func.func @f(%x: f32, %n: i32) {
  %0, %valid = gpu.rotate %x, %n, %n : f32
  return
}

// -----
// MLIR 19: the op for one lane is in `vector`
func.func @f(%lane: index, %x: f32) -> f32 {
  %0 = vector.warp_execute_on_lane_0(%lane)[32] -> (f32) {
    vector.yield %x : f32
  }
  return %0 : f32
}
