memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]> {alignment = 64}
memref.global @scratch : memref<4xf32> = uninitialized
memref.global @elsewhere : memref<f64>

func.func @allocation(%n: index) {
  %0 = memref.alloc(%n) {alignment = 8} : memref<?xf32>
  %1 = memref.alloca()[%n, %n] : memref<4xf32, strided<[?], offset: ?>>
  %2 = memref.realloc %0 : memref<?xf32> to memref<16xf32>
  %3 = memref.realloc %2(%n) {alignment = 32} : memref<16xf32> to memref<?xf32>
  memref.dealloc %3 : memref<?xf32>
  memref.alloca_scope {
  }
  %4 = memref.alloca_scope -> index {
    memref.alloca_scope.return %n : index
  } {note}
  %5 = memref.get_global @table : memref<2xi32>
  return
}
