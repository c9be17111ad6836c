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

// -----

func.func private @use(i32, tensor<4xi32>, i32, i32, index, index, i32)
func.func @f(%n: index, %a: i32, %b: i32, %t: tensor<4xi32>, %c: i1, %u: tensor<*xf32>) {
 %c0 = arith.constant 0 : index
 %c1 = arith.constant 1 : index
 scf.for %i = %c0 to %n step %c1 {
  %0 = spirv.SDiv %a, %b : i32
  %1 = tosa.intdiv %t, %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %2 = scf.while (%x = %a) : (i32) -> i32 { scf.condition(%c) %x : i32 } do { ^b(%y: i32): scf.yield %y : i32 }
  %3 = spirv.UMod %a, %b : i32
  %4:2 = affine.delinearize_index %c1 into (%n) : index, index
  %5 = tensor.dim %u, %c1 : tensor<*xf32>
  %6 = arith.ceildivsi %a, %b : i32
  func.call @use(%0, %1, %2, %3, %4#0, %5, %6) : (i32, tensor<4xi32>, i32, i32, index, index, i32) -> ()
 }
 return
}
