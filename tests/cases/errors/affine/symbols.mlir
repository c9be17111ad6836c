func.func @f(%m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    %r = affine.load %m[%any] : memref<8xf32>
  }
  return
}

// -----

func.func @f(%x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[symbol(%i)] : memref<8xf32>
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    affine.for %j = affine_map<(i) -> (i)>(%any) to 4 {}
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    affine.if affine_set<()[n] : (n >= 0)>()[%i] {}
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    affine.parallel (%j) = (0) to (%any) {}
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    %r = affine.apply affine_map<()[n] -> (n + 1)>()[%i]
  }
  return
}

// -----

// Only affine ops pass a dimension on.
func.func @f(%n: index, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %next = arith.addi %i, %n : index
    %r = affine.load %m[%next] : memref<8xf32>
  }
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %any = "demo.opaque"() : () -> index
    %next = affine.apply affine_map<(i) -> (i + 1)>(%any)
    %r = affine.load %m[%next] : memref<8xf32>
  }
  return
}

// -----

// A carried value is no induction variable.
func.func @f(%n: index, %m: memref<8xf32>) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %n) -> index {
    %v = affine.load %m[%a] : memref<8xf32>
    affine.yield %a : index
  }
  return
}

// -----

// A division may be undefined, so it is not pure.
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %ratio = arith.divsi %n, %n : index
    affine.for %j = 0 to %ratio {}
  }
  return
}

// -----

// Each operand on the way must be an index.
func.func @f(%w: i32) {
  affine.for %i = 0 to 4 {
    %size = arith.index_cast %w : i32 to index
    affine.for %j = 0 to %size {}
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %scratch = memref.alloc(%i) : memref<?xf32>
    %size = memref.dim %scratch, %c0 : memref<?xf32>
    affine.for %j = 0 to %size {}
  }
  return
}

// -----

// Values that depend on each other.
"demo.graph"() ({
  %a = affine.apply affine_map<(i) -> (i + 1)>(%b)
  %b = affine.apply affine_map<(i) -> (i + 1)>(%a)
  affine.for %i = 0 to %a {}
}) : () -> ()
