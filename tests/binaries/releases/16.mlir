func.func @f(%t: tensor<2x3xf32> {demo.unit = "m"}, %m: memref<9xf32>) {
  %y = "tosa.reshape"(%t) {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>
  %u = "tosa.maximum"(%t, %t) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  affine.for %i = 0 to 8 step 2 {
    %a = affine.load %m[%i + 1] : memref<9xf32>
    %b = memref.load %m[%i] : memref<9xf32>
    %c = arith.addi %i, %i : index
    %d = memref.atomic_rmw maxf %a, %m[%c] : (f32, memref<9xf32>) -> f32
  }
  call @f(%t, %m) : (tensor<2x3xf32>, memref<9xf32>) -> ()
  return
}
