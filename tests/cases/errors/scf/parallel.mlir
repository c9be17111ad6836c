func.func @bound_count(%n: index) {
  scf.parallel (%i) = (%n) to (%n, %n) step (%n) {
  }
  return
}

// -----

func.func @no_dimensions() {
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @step(%n: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%zero) {
  }
  return
}

// -----

func.func @counter_count(%n: index) {
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @counter_type(%n: index) {
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%i: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @uneven_bounds(%n: index) {
  "scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}

// -----

func.func @end(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.yield
  }
  return
}

// -----

func.func @reduction_count(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
  }
  return
}

// -----

func.func @init_count(%n: index) {
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}

// -----

func.func @init_type(%n: index, %x: f32) {
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%i: index):
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }) : (index, index, index, index) -> f32
  return
}

// -----

func.func @reduced_type(%n: index, %x: f32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

func.func @no_region(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.reduce(%i : index)
  }
  return
}

// -----

func.func @reduction_arguments(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----

func.func @reduction_end(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      "demo.end"() : () -> ()
    }
  }
  return
}

// -----

func.func @returned_type(%n: index, %x: f32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %x : f32
    }
  }
  return
}
