func.func @indices() -> (index, index, index, index, index, index, index, index) {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %n = arith.constant -7 : index
  %down = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%n]
  %up = affine.apply affine_map<()[n] -> (n ceildiv 2)>()[%n]
  %rest = affine.apply affine_map<()[n] -> (n mod 3)>()[%n]
  %least = affine.min affine_map<()[n] -> (n, 0)>()[%n]
  %most = affine.max affine_map<()[n] -> (n, 0)>()[%n]
  %row, %column = affine.delinearize_index %c7 into (4, 3) : index, index
  %place = affine.linearize_index [%c2, %column] by (4, 10) : index
  return %down, %up, %rest, %least, %most, %row, %column, %place : index, index, index, index, index, index, index, index
}

func.func @nests() -> (memref<2x3xindex>, index, index) {
  %c0 = arith.constant 0 : index
  %grid = memref.alloc() : memref<2x3xindex>
  affine.parallel (%i, %j) = (0, 0) to (2, 3) {
    %value = affine.if affine_set<(i, j) : (j - i - 1 >= 0)>(%i, %j) -> index {
      affine.yield %j : index
    } else {
      affine.yield %c0 : index
    }
    affine.store %value, %grid[%i, %j] : memref<2x3xindex>
  }
  %sum = affine.for %j = 0 to 3 step 2 iter_args(%so_far = %c0) -> index {
    affine.prefetch %grid[5, %j], read, locality<0>, data : memref<2x3xindex>
    %value = affine.load %grid[0, %j] : memref<2x3xindex>
    %more = arith.addi %so_far, %value : index
    affine.yield %more : index
  }
  %most = affine.parallel (%i) = (1) to (9) step (3) reduce ("maxs") -> index {
    affine.yield %i : index
  }
  return %grid, %sum, %most : memref<2x3xindex>, index, index
}

func.func @transfers() -> vector<2xi32> {
  %c2 = arith.constant 2 : index
  %pair = arith.constant dense<[5, 6]> : vector<2xi32>
  %far = memref.alloc() : memref<3xi32>
  %near = memref.alloc() : memref<2xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  affine.vector_store %pair, %far[1] : memref<3xi32>, vector<2xi32>
  affine.dma_start %far[1], %near[0], %tag[0], %c2 : memref<3xi32>, memref<2xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c2 : memref<1xi32>
  %moved = affine.vector_load %near[0] : memref<2xi32, 1>, vector<2xi32>
  return %moved : vector<2xi32>
}

func.func @runs_off_a_row() {
  %grid = memref.alloc() : memref<2x3xindex>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      affine.store %j, %grid[%i, %i + %j] : memref<2x3xindex>
    }
  }
  return
}

func.func @an_expression_overflows() -> index {
  %n = arith.constant 4611686018427387904 : index
  %twice = affine.apply affine_map<()[n] -> (n * 2)>()[%n]
  return %twice : index
}

func.func @a_divisor_is_zero() -> index {
  %c0 = arith.constant 0 : index
  %rest = affine.apply affine_map<(i)[n] -> (i mod n)>(%c0)[%c0]
  return %rest : index
}

// The loops from here on are long enough to be checked at their ends alone.
func.func private @counted() -> memref<20xi16> {
  %row = memref.alloc() : memref<20xi16>
  affine.for %i = 0 to 20 {
    %n = arith.index_cast %i : index to i16
    affine.store %n, %row[%i] : memref<20xi16>
  }
  return %row : memref<20xi16>
}

func.func @a_long_loop_sees_its_own_stores() -> (memref<20xi16>, index) {
  %row = func.call @counted() : () -> memref<20xi16>
  %zero = arith.constant 0 : index
  %total = affine.for %i = 1 to 20 iter_args(%so_far = %zero) -> index {
    %later = affine.load %row[20 - %i] : memref<20xi16>
    %own = affine.load %row[19 - %i] : memref<20xi16>
    %sum = arith.addi %later, %own : i16
    affine.store %sum, %row[19 - %i] : memref<20xi16>
    %twice = affine.apply affine_map<(i) -> (2 * i)>(%i)
    %more = arith.addi %so_far, %twice : index
    affine.yield %more : index
  }
  return %row, %total : memref<20xi16>, index
}

func.func @a_long_loop_goes_round() -> memref<20xi16> {
  %row = func.call @counted() : () -> memref<20xi16>
  affine.for %i = 0 to 20 {
    %n = affine.load %row[19 - %i mod 2] : memref<20xi16>
    affine.store %n, %row[%i] : memref<20xi16>
  }
  return %row : memref<20xi16>
}

func.func @a_long_loop_runs_off() {
  %row = func.call @counted() : () -> memref<20xi16>
  affine.for %i = 0 to 20 {
    %n = affine.load %row[%i + 3] : memref<20xi16>
  }
  return
}

func.func @a_long_loop_crosses_a_gap() {
  %row = memref.alloc() : memref<20xindex>
  affine.for %i = 0 to 20 step 19 {
    affine.store %i, %row[%i] : memref<20xindex>
  }
  affine.for %i = 0 to 20 {
    %n = affine.load %row[%i] : memref<20xindex>
  }
  return
}

func.func @a_long_loop_stores_poison() {
  %row = func.call @counted() : () -> memref<20xi16>
  affine.for %i = 0 to 20 {
    %n = affine.load %row[%i] : memref<20xi16>
    %shifted = arith.shli %n, %n : i16
    affine.store %shifted, %row[%i] : memref<20xi16>
  }
  return
}
