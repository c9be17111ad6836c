// PIPELINE: inline,sccp,symbol-dce,lower-affine
module attributes {gpu.container_module} {
  gpu.module @kernels attributes {sym_visibility = "private"} {
    func.func private @twice(%x: f32) -> f32 {
      %0 = arith.addf %x, %x : f32
      return %0 : f32
    }
    gpu.func @launched(%x: f32, %n: index) workgroup(%shared: memref<8xf32>) kernel attributes {sym_visibility = "nested"} {
      %0 = func.call @twice(%x) : (f32) -> f32
      affine.for %i = 0 to %n {
        affine.store %0, %shared[%i] : memref<8xf32>
      }
      gpu.return
    }
    gpu.func @forgotten() kernel attributes {sym_visibility = "nested"} {
      gpu.return
    }
  }
  func.func private @run(%m: memref<8xf32>, %x: f32, %n: index) {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      affine.store %x, %m[symbol(%tx)] : memref<8xf32>
      gpu.terminator
    }
    gpu.launch_func @kernels::@launched blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32, %n : index)
    return
  }
  func.func @main(%m: memref<8xf32>, %x: f32) {
    %n = arith.constant 8 : index
    call @run(%m, %x, %n) : (memref<8xf32>, f32, index) -> ()
    return
  }
}
