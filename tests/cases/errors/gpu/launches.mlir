func.func @two_ids(%i: index) {
  gpu.launch blocks(%bx, %by) in (%gx = %i, %gy = %i) threads(%tx, %ty) in (%sx = %i, %sy = %i) {
    gpu.terminator
  }
  return
}

// -----

func.func @noted_buffer(%i: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i)
      threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i)
      private(%own: memref<f32> {my.note}) {
    gpu.terminator
  }
  return
}

// -----

func.func @buffer_type(%i: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i)
      threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i)
      workgroup(%shared: f32) {
    gpu.terminator
  }
  return
}

// -----

func.func @other_end(%i: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i)
      threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) {
    gpu.yield
  }
  return
}

// -----

func.func @no_ids(%i: index) {
  "gpu.launch"(%i, %i, %i, %i, %i, %i) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @part_of_a_cluster(%i: index) {
  "gpu.launch"(%i, %i, %i, %i, %i, %i, %i) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}> ({
  }) : (index, index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @no_container(%i: index) {
  gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
  return
}

// -----

// Only a module holds kernels
func.func private @f() attributes {gpu.container_module}

// -----

// The container is missing
module attributes {gpu.container_module} {
  gpu.module @others {}
  func.func @f(%i: index, %n: i32) {
    gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
    return
  }
}

// -----

// It is of another kind
module attributes {gpu.container_module} {
  module @kernels {}
  func.func @f(%i: index, %n: i32) {
    gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
    return
  }
}

// -----

// The kernel is missing
module attributes {gpu.container_module} {
  gpu.module @kernels {}
  func.func @f(%i: index, %n: i32) {
    gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
    return
  }
}

// -----

// It is no function
module attributes {gpu.container_module} {
  gpu.module @kernels { memref.global "private" @k : memref<f32> }
  func.func @f(%i: index, %n: i32) {
    gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
    return
  }
}

// -----

// It is not marked
module attributes {gpu.container_module} {
  gpu.module @kernels { gpu.func @k() { gpu.return } }
  func.func @f(%i: index, %n: i32) {
    gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
    return
  }
}

// -----

// It takes more
module attributes {gpu.container_module} {
  gpu.module @kernels { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @f(%i: index, %n: i32) {
    gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
    return
  }
}

// -----

// It takes others
module attributes {gpu.container_module} {
  gpu.module @kernels { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @f(%i: index, %n: i32) {
    gpu.launch_func @kernels::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%n : i32)
    return
  }
}

// -----

// The sizes have one type
module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#nvvm.target, "">]
  func.func @f(%i: index, %n: i32) {
    "gpu.launch_func"(%i, %i, %i, %i, %i, %n) <{kernel = @kernels::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0>}>
      : (index, index, index, index, index, i32) -> ()
    return
  }
}

// -----

// So have those of the cluster
module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#nvvm.target, "">]
  func.func @f(%i: index, %n: i32) {
    "gpu.launch_func"(%i, %i, %i, %i, %i, %i, %i, %i, %n) <{kernel = @kernels::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}>
      : (index, index, index, index, index, index, index, index, i32) -> ()
    return
  }
}
