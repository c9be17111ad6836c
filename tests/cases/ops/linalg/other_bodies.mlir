// A custom form would lose these bodies, so they are printed in full.
func.func @other_bodies(%m: memref<2xf32>, %n: memref<2xf32>) {
  "linalg.add"(%m, %n, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %old: f32):
    %0 = arith.subf %a, %b : f32
    linalg.yield %0 : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<2xf32>) -> ()
  "linalg.exp"(%m, %n) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %old: f32):
    %0 = math.exp %a fastmath<fast> : f32
    linalg.yield %0 : f32
  }) : (memref<2xf32>, memref<2xf32>) -> ()
  "linalg.transpose"(%m, %n) <{permutation = array<i64: 0>}> ({
  ^bb0(%a: f32, %old: f32):
    linalg.yield %old : f32
  }) : (memref<2xf32>, memref<2xf32>) -> ()
  return
}
