func.func @f(%t2f: tensor<2xf32>) {
  %0 = linalg.copy ins(%t2f : tensor<2xf32>) outs(%t2f : tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>) {
  linalg.copy ins(%t2f : tensor<2xf32>) outs(%t2f : tensor<2xf32>)
  return
}

// -----
func.func @f(%v2f: vector<2xf32>) {
  linalg.copy ins(%v2f : vector<2xf32>) outs(%v2f : vector<2xf32>)
  return
}

// -----
func.func @f(%t2f: tensor<2xf32>, %m2f: memref<2xf32>) {
  linalg.copy ins(%t2f : tensor<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m3f: memref<3xf32>, %m2f: memref<2xf32>) {
  linalg.copy ins(%m3f : memref<3xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m22f: memref<2x2xf32>, %m2f: memref<2xf32>) {
  linalg.copy ins(%m22f : memref<2x2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.copy {linalg.colour} ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>)
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i)[n] -> (i + n)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m22f: memref<2x2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel"]} outs(%m22f : memref<2x2xf32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m2f : memref<2xf32>) outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>, %m3f: memref<3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 9223372036854775807)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m2f : memref<2xf32>) outs(%m3f : memref<3xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2i: memref<2xi32>, %m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m2i : memref<2xi32>) outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2i: memref<2xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m2i : memref<2xi32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {}
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    linalg.yield
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    %at = linalg.index 1 : index
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    %at = linalg.index -1 : index
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [1], iterator_types = ["parallel"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["window"]} outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f(%m2f: memref<2xf32>) {
  linalg.generic [] outs(%m2f : memref<2xf32>) {
  ^bb0(%p: f32):
    linalg.yield %p : f32
  }
  return
}

// -----
func.func @f() {
  %0 = linalg.index 0 : index
  return
}

// -----
func.func @f() {
  linalg.yield
}

// -----
func.func @f(%b: i1) {
  scf.if %b {
    linalg.yield
  }
  return
}
