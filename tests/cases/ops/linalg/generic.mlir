func.func @generic(%t23f: tensor<2x3xf32>, %f: f32, %t2f: tensor<2xf32>, %t32x: tensor<3x2xindex>, %m8f: memref<8xf32>, %m23f: memref<2x3xf32>, %mqf: memref<?xf32>) {
  %0:2 = linalg.generic {doc = "both ways", indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "reduction"], library_call = "both"} ins(%t23f, %f : tensor<2x3xf32>, f32) outs(%t2f, %t32x : tensor<2xf32>, tensor<3x2xindex>) attrs = {note} {
  ^bb0(%p: f32, %q: f32, %r: f32, %o: index):
    %sum = arith.addf %p, %q : f32
    %at = linalg.index 1 : index
    linalg.yield %sum, %at : f32, index
  } -> (tensor<2xf32>, tensor<3x2xindex>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j * 2)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%m8f : memref<8xf32>) outs(%m23f : memref<2x3xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %p : f32
  }
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%mqf : memref<?xf32>) {
  ^bb0(%p: f32):
    linalg.yield
  }
  return
}
