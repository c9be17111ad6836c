// PIPELINE: lower-affine
func.func @operators(%i: index, %n: index) -> (index, index, index, index) {
  %remainder = affine.apply affine_map<(i) -> (i mod 6)>(%i)
  %down = affine.apply affine_map<(i)[n] -> (i floordiv n)>(%i)[%n]
  %up = affine.apply affine_map<(i) -> ((i * 3) ceildiv 7)>(%i)
  %greatest = affine.max affine_map<(i)[n] -> (i, n - 1, 0)>(%i)[%n]
  return %remainder, %down, %up, %greatest : index, index, index, index
}

// -----

func.func @control(%n: index, %zero: f32) -> f32 {
  %total = affine.for %i = max affine_map<()[n] -> (0, n - 8)>()[%n] to %n step 2 iter_args(%sum = %zero) -> f32 {
    %next = affine.if affine_set<(i)[n] : (i - 1 >= 0, n - 4 == 0)>(%i)[%n] -> f32 {
      affine.yield %sum : f32
    } else {
      affine.yield %zero : f32
    }
    affine.if affine_set<(i) : (i == 0)>(%i) {}
    affine.yield %next : f32
  }
  return %total : f32
}

// -----

func.func @parallel(%n: index, %x: f32, %bits: i8) -> (f32, i8) {
  %reduced:2 = affine.parallel (%i, %j) = (0, 1) to (min(8, symbol(%n)), 5) step (2, 1) reduce ("maximumf", "andi") -> (f32, i8) {
    affine.yield %x, %bits : f32, i8
  }
  return %reduced#0, %reduced#1 : f32, i8
}

// -----

func.func @memory(%sized: memref<8xf32>, %tag: memref<i32>, %i: index) {
  %any = memref.cast %sized : memref<8xf32> to memref<?xf32>
  %element = affine.load %any[%i + 1] : memref<?xf32>
  affine.store %element, %any[%i] : memref<?xf32>
  %four = affine.vector_load %any[%i] : memref<?xf32>, vector<4xf32>
  affine.vector_store %four, %any[4] : memref<?xf32>, vector<4xf32>
  affine.prefetch %any[%i], write, locality<2>, data : memref<?xf32>
  affine.dma_start %any[0], %sized[%i], %tag[], %i, %i, %i : memref<?xf32>, memref<8xf32>, memref<i32>
  affine.dma_wait %tag[], %i : memref<i32>
  return
}

// -----

func.func @digits(%linear: index, %width: index) {
  %digits:3 = affine.delinearize_index %linear into (%width, 4) : index, index, index
  affine.for %i = 0 to 4 {
    %joined = affine.linearize_index disjoint [%i, %digits#1, %digits#2] by (4, 3, %width) : index
  }
  return
}

// -----

func.func @no_lowered_form(%i: index, %x: f32) {
  %remainder = affine.apply affine_map<(i) -> (i mod 0)>(%i)
  affine.for %j = 0 to affine_map<(i) -> (i floordiv -2)>(%i) {}
  %last = affine.parallel (%j) = (0) to (4) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  %huge = affine.linearize_index [%i, %i, %i] by (4294967296, 4294967296) : index
  return
}

// -----

func.func @bound_without_operand() {
  "affine.for"() <{lowerBoundMap = affine_map<(i) -> (i)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index,
                   operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}
