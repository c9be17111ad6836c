// MLIR 17: an op for each reduction
func.func @f(%n: index, %x: f32, %y: f32) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %y) -> (f32, f32) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      scf.reduce.return %c : f32
    }
    scf.reduce(%y) : f32 {
    ^bb0(%a: f32, %b: f32):
      %c = arith.mulf %a, %b : f32
      scf.reduce.return %c : f32
    }
    scf.yield
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  }
  return
}

// -----
// MLIR 15: threads that insert into a tensor around them
func.func @f(%n: index, %t: tensor<4xf32>, %one: tensor<1xf32>) -> tensor<4xf32> {
  %r = scf.foreach_thread (%i) in (%n) -> (tensor<4xf32>) {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %one into %t[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

// -----
// MLIR 16: threads with shared outputs
func.func @f(%n: index, %t: tensor<4xf32>, %one: tensor<1xf32>) -> tensor<4xf32> {
  %r = scf.foreach_thread (%i) in (%n) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %one into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
