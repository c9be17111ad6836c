// PIPELINE: loop-invariant-code-motion

// What may trap stays in a loop that may never run
func.func @loops(%m: memref<?xi32>, %t: tensor<?xi32>, %n: index, %x: i32, %y: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    %product = arith.muli %x, %y : i32
    %rest = arith.remsi %product, %y : i32
    %element = tensor.extract %t[%n] : tensor<?xi32>
    affine.for %j = 0 to 4 {
      %loaded = memref.load %m[%n] : memref<?xi32>
      %inner = arith.remsi %element, %rest : i32
      %sum = arith.addi %inner, %loaded : i32
      memref.store %sum, %m[%j] : memref<?xi32>
    }
  }
  return
}
