func.func @access(%m: memref<4x?xf32>, %any: memref<*xf32>, %cell: memref<i8>, %i: index) {
  %0 = memref.load %m[%i, %i] : memref<4x?xf32>
  %1 = memref.load %cell[] {nontemporal = false} : memref<i8>
  memref.store %0, %m[%i, %i] {alignment = 16, nontemporal = true} : memref<4x?xf32>
  memref.prefetch %m[%i, %i], read, locality<0>, data : memref<4x?xf32>
  memref.prefetch %cell[], write, locality<3>, instr : memref<i8>
  memref.copy %m, %any : memref<4x?xf32> to memref<*xf32>
  %2 = memref.dim {note} %m, %i : memref<4x?xf32>
  %3 = memref.rank %any : memref<*xf32>
  return
}

func.func @atomics(%m: memref<8xi32>, %x: i32, %i: index) {
  %0 = memref.atomic_rmw maxu %x, %m[%i] : (i32, memref<8xi32>) -> i32
  %1 = memref.atomic_rmw "assign" %x, %m[%i] {note} : (i32, memref<8xi32>) -> i32
  %2 = memref.generic_atomic_rmw %m[%i] : memref<8xi32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %x : i32
    memref.atomic_yield %new : i32
  } {note}
  return
}

func.func @dma(%from: memref<8x8xf32>, %to: memref<64xf32, 1>, %tag: memref<1xi32>, %i: index) {
  memref.dma_start %from[%i, %i], %to[%i], %i, %tag[%i] : memref<8x8xf32>, memref<64xf32, 1>, memref<1xi32>
  memref.dma_start %from[%i, %i], %to[%i], %i, %tag[%i], %i, %i : memref<8x8xf32>, memref<64xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}
