// PIPELINE: cse
func.func @loops(%m: memref<4xf32>, %x: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = memref.load %m[%i] : memref<4xf32>
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    memref.store %x, %m[%i] : memref<4xf32>
  }
  scf.forall (%i) in (4) {
  }
  return
}
