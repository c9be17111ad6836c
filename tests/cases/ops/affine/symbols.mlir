// Each loop's bound is a symbol for another reason.
func.func @symbols(%n: index, %outer: memref<?xf32>, %tensor: tensor<?xf32>, %bytes: memref<?xi8>) {
  %top = "demo.opaque"() : () -> index
  affine.for %i = 0 to %top {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    affine.for %j = 0 to %c1 {}
    %sum = arith.addi %n, %c1 : index
    %twice = affine.apply affine_map<(n) -> (n * 2)>(%sum)
    affine.for %j = 0 to %twice {}
    %of_argument = memref.dim %outer, %i : memref<?xf32>
    %of_tensor = tensor.dim %tensor, %c0 : tensor<?xf32>
    affine.for %j = %of_argument to %of_tensor {}
    %scratch = memref.alloc(%i, %n) : memref<4x?x?xf32>
    %vague = memref.cast %scratch : memref<4x?x?xf32> to memref<?x?x?xf32>
    %c2 = arith.constant 2 : index
    %static = memref.dim %vague, %c0 : memref<?x?x?xf32>
    %allocated = memref.dim %vague, %c2 : memref<?x?x?xf32>
    affine.for %j = %static to %allocated {}
    %view = memref.view %bytes[%i][%n] : memref<?xi8> to memref<?xf32>
    %part = memref.subview %outer[0] [%sum] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
    %viewed = memref.dim %view, %c0 : memref<?xf32>
    %cut = memref.dim %part, %c0 : memref<?xf32, strided<[1]>>
    affine.for %j = %viewed to %cut {}
  }
  return
}
