func.func @result_count() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
    scf.forall.in_parallel {}
  }) : () -> tensor<f32>
  return
}

// -----

func.func @argument_count() {
  scf.forall (%i, %j) = (0) to (4) step (1) {
  }
  return
}

// -----

func.func @counter_type() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^bb0(%i: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @output_type(%t: tensor<f32>) {
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
  ^bb0(%out: tensor<i8>):
    scf.forall.in_parallel {}
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @result_type(%t: tensor<f32>) {
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
  ^bb0(%out: tensor<f32>):
    scf.forall.in_parallel {}
  }) : (tensor<f32>) -> tensor<i8>
  return
}

// -----

func.func @mapping_kind() {
  scf.forall (%i) in (4) {
  } {mapping = [0]}
  return
}

// -----

func.func @mapping_length() {
  scf.forall (%i) in (4) {
  } {mapping = [#gpu.block<x>, #gpu.block<y>]}
  return
}

// -----

func.func @two_masks() {
  scf.forall (%i) in (4) {
  } {mapping = [#gpu.warp<x>, #gpu.mask<1>, #gpu.mask<2>]}
  return
}

// -----

func.func @bound_count() {
  scf.forall (%i) in (4, 4) {
  }
  return
}

// -----

func.func @bound_operands(%n: index) {
  "scf.forall"(%n) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
    scf.forall.in_parallel {}
  }) : (index) -> ()
  return
}

// -----

func.func @step() {
  scf.forall (%i) = (0) to (4) step (-1) {
  }
  return
}

// -----

func.func @other_op() {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      %0 = arith.constant 0 : i8
    }
  }
  return
}

// -----

func.func @older_op(%n: index) {
  scf.foreach_thread (%i) in (%n) {
  }
  return
}

// -----

func.func @not_an_output(%t: tensor<1xf32>) {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [1] [1] : tensor<1xf32> into tensor<1xf32>
    }
  }
  return
}
