// MLIR 21 wrote the bytecode. Its number for `mins` is that of `maxu` in MLIR 22.
func.func @f(%m: memref<9xi32>, %x: i32, %i: index) -> i32 {
  %r = memref.atomic_rmw mins %x, %m[%i] : (i32, memref<9xi32>) -> i32
  return %r : i32
}
