func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^body():
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^body(%i: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%x: f32) {
  %r = "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^body(%i: index):
    affine.yield %x : f32
  }) : () -> (f32)
  return
}

// -----

func.func @f(%x: f32) {
  %r = "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^body(%i: index):
    affine.yield %x : f32
  }) : (f32) -> (f32)
  return
}

// -----

func.func @f(%x: f32) {
  "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^body(%i: index, %a: f32):
    affine.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @f(%w: i32) {
  %r = "affine.for"(%w) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^body(%i: index, %a: f32):
    affine.yield %a : f32
  }) : (i32) -> (f32)
  return
}

// -----

func.func @f(%n: index) {
  "affine.for"(%n) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 1, 0, 0>}> ({
  ^body(%i: index):
    affine.yield
  }) : (index) -> ()
  return
}

// -----

func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^body(%i: index):
    "demo.end"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @f() {
  affine.for %i = affine_map<() -> ()>() to 4 {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to affine_map<() -> ()>() {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 step 0 {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 step -2 {}
  return
}

// -----

func.func @f() {
  affine.for %i = affine_map<() -> (0, 1)>() to 4 {}
  return
}

// -----

func.func @f(%n: index) {
  affine.for %i = 0 to affine_map<()[n] -> (n)>(%n) {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to affine_map<()[n] -> (n)>() {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to "four" {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 until 4 {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 9223372036854775808 {}
  return
}

// -----

func.func @f() {
  affine.for %i#0 = 0 to 4 {}
  return
}

// -----

func.func @f(%x: f32) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %x, %b = %x) -> f32 {}
  return
}

// -----

func.func @f(%x: f32) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {}
  return
}

// -----

func.func @f(%x: f32, %w: i32) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    affine.yield %w : i32
  }
  return
}

// -----

func.func @f() {
  scf.execute_region {
    affine.yield
  }
  return
}

// -----

func.func @f() {
  affine.parallel (%i, %j) = (0) to (4, 4) {}
  return
}

// -----

func.func @f() {
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<2> : tensor<1xi32>,
      upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi32>,
      steps = [1], reductions = []}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>,
      upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<3> : tensor<1xi32>,
      steps = [1], reductions = []}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  affine.parallel (%i) = (max()) to (4) {}
  return
}

// -----

func.func @f() {
  affine.parallel (%i) = (0) to (min()) {}
  return
}

// -----

func.func @f() {
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>,
      upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi32>,
      steps = [1], reductions = [99]}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>,
      upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi32>,
      steps = [1], reductions = []}> ({
  ^body(%i: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  "affine.parallel"() <{lowerBoundsMap = affine_map<(i) -> (i)>, lowerBoundsGroups = dense<1> : tensor<1xi32>,
      upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi32>,
      steps = [1], reductions = []}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  affine.parallel (%i) = (0) to (4) reduce ("addf") {}
  return
}

// -----

func.func @f() {
  affine.parallel (%i) = (0) to (4) reduce ("sum") {}
  return
}

// -----

func.func @f(%w: ui32) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> ui32 {
    affine.yield %w : ui32
  }
  return
}

// -----

func.func @f(%n: index) {
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f() {
  affine.parallel (%i) = (0) to (4) step (-1) {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    "demo.use"(%j) : (index) -> ()
  }
  affine.for %j = 0 to 4 {}
  return
}

// -----

func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>,
      step = 1 : index, operandSegmentSizes = array<i8: 0, 0, 0>}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to {
  }
  return
}
