// Programs that a careless loop pass gets wrong. Every pass is tried on every public function.

memref.global "private" @cell : memref<8xi32> = dense<[3, 1, 4, 1, 5, 9, 2, 6]>

func.func private @bump() {
  %cell = memref.get_global @cell : memref<8xi32>
  %x = affine.load %cell[1] : memref<8xi32>
  %y = arith.muli %x, %x : i32
  %one = arith.constant 1 : i32
  %z = arith.addi %y, %one : i32
  affine.store %z, %cell[1] : memref<8xi32>
  return
}

func.func @call_writes_a_global(%out: memref<4x4xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %cell = memref.get_global @cell : memref<8xi32>
      %x = affine.load %cell[1] : memref<8xi32>
      func.call @bump() : () -> ()
      %y = affine.load %cell[1] : memref<8xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %out[%i, %j] : memref<4x4xi32>
    }
  }
  return
}

func.func @transposed_view(%a: memref<6x6xi32>) {
  %t = memref.transpose %a (i, j) -> (j, i) : memref<6x6xi32> to memref<6x6xi32, strided<[1, 6]>>
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %x = affine.load %t[%i, %j] : memref<6x6xi32, strided<[1, 6]>>
      %y = arith.addi %x, %x : i32
      affine.store %y, %a[%i, %j] : memref<6x6xi32>
    }
  }
  return
}

func.func @flat_view(%a: memref<4x4xi32>, %out: memref<4x4xi32>) {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<4x4xi32> into memref<16xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %out[%i, %j] : memref<4x4xi32>
      affine.store %x, %a[%i, %j] : memref<4x4xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %flat[15 - %i * 4 - %j] : memref<16xi32>
      affine.store %x, %out[%i, %j] : memref<4x4xi32>
    }
  }
  return
}

func.func @view_at_a_varying_offset(%a: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    %pair = memref.subview %a[%i] [2] [1] : memref<16xi32> to memref<2xi32, strided<[1], offset: ?>>
    %x = affine.load %pair[0] : memref<2xi32, strided<[1], offset: ?>>
    %y = arith.addi %x, %x : i32
    affine.store %y, %pair[1] : memref<2xi32, strided<[1], offset: ?>>
  }
  return
}

func.func @rows_that_overlap(%a: memref<16xi32>) {
  %rows = memref.reinterpret_cast %a to offset: [0], sizes: [4, 4], strides: [1, 1] : memref<16xi32> to memref<4x4xi32, strided<[1, 1]>>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = arith.index_cast %i : index to i32
      affine.store %x, %rows[%i, %j] : memref<4x4xi32, strided<[1, 1]>>
    }
  }
  return
}

func.func @chosen_memref(%a: memref<8xi32>, %b: memref<8xi32>) {
  %yes = arith.constant true
  %local = memref.alloca() : memref<8xi32>
  memref.copy %a, %local : memref<8xi32> to memref<8xi32>
  %same = arith.select %yes, %local, %b : memref<8xi32>
  affine.for %i = 0 to 7 {
    %x = affine.load %local[%i] : memref<8xi32>
    %first = affine.load %local[1] : memref<8xi32>
    %y = arith.addi %x, %first : i32
    affine.store %y, %same[%i + 1] : memref<8xi32>
  }
  memref.copy %local, %a : memref<8xi32> to memref<8xi32>
  return
}

func.func @swapped_buffers(%a: memref<8xi32>, %b: memref<8xi32>) {
  %last:2 = affine.for %t = 0 to 5 iter_args(%from = %a, %to = %b) -> (memref<8xi32>, memref<8xi32>) {
    affine.for %i = 0 to 7 {
      %x = affine.load %from[%i + 1] : memref<8xi32>
      %y = affine.load %a[0] : memref<8xi32>
      %z = arith.addi %x, %y : i32
      affine.store %z, %to[%i] : memref<8xi32>
    }
    affine.yield %to, %from : memref<8xi32>, memref<8xi32>
  }
  return
}

func.func private @identity(%cell: memref<i32>) -> memref<i32> {
  return %cell : memref<i32>
}

func.func @memref_from_a_call(%x: i32, %y: i32) -> i32 {
  %cell = memref.alloca() : memref<i32>
  %same = call @identity(%cell) : (memref<i32>) -> memref<i32>
  affine.store %x, %cell[] : memref<i32>
  %sum = arith.addi %x, %y : i32
  affine.store %sum, %same[] : memref<i32>
  %z = affine.load %cell[] : memref<i32>
  return %z : i32
}

func.func @indirect_subscripts(%places: memref<4x4xi32>, %out: memref<8xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %place = affine.load %places[%i, %j] : memref<4x4xi32>
      %at = arith.index_cast %place : i32 to index
      %turn = affine.apply affine_map<(i, j) -> (i * 4 + j)>(%i, %j)
      %x = arith.index_cast %turn : index to i32
      memref.store %x, %out[%at] : memref<8xi32>
    }
  }
  return
}

func.func @distance_is_a_symbol(%a: memref<16x16xi32>, %n: index) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %x = affine.load %a[%i, %j + symbol(%n)] : memref<16x16xi32>
      %y = arith.addi %x, %x : i32
      affine.store %y, %a[%i + 1, %j] : memref<16x16xi32>
    }
  }
  return
}

func.func @float_sum(%a: memref<6x6xf32>, %sum: memref<f32>) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %x = affine.load %a[%i, %j] : memref<6x6xf32>
      %old = affine.load %sum[] : memref<f32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sum[] : memref<f32>
    }
  }
  return
}

func.func @rotating_values(%x: i32, %y: i32, %n: index) -> (i32, i32, index) {
  %last:3 = affine.for %i = 0 to 7 iter_args(%p = %x, %q = %y, %at = %n) -> (i32, i32, index) {
    %sum = arith.addi %p, %q : i32
    affine.yield %sum, %p, %i : i32, i32, index
  }
  return %last#0, %last#1, %last#2 : i32, i32, index
}

func.func @inner_loop_starts_from_the_outer(%a: memref<5x5xi32>, %x: i32) -> i32 {
  %all = affine.for %i = 0 to 5 iter_args(%outer = %x) -> i32 {
    %row = affine.for %j = 0 to 5 iter_args(%inner = %outer) -> i32 {
      %y = affine.load %a[%i, %j] : memref<5x5xi32>
      %z = arith.subi %y, %inner : i32
      affine.yield %z : i32
    }
    %twice = arith.addi %row, %row : i32
    affine.yield %twice : i32
  }
  return %all : i32
}

func.func @negative_sizes(%count: memref<i32>, %n: index) {
  %end = affine.apply affine_map<()[n] -> (-n)>()[%n]
  %one = arith.constant 1 : i32
  affine.for %i = 0 to %end {
    affine.for %j = 0 to %end {
      %x = affine.load %count[] : memref<i32>
      %y = arith.addi %x, %one : i32
      affine.store %y, %count[] : memref<i32>
    }
  }
  return
}

func.func @negative_square(%a: memref<8x8xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to affine_map<()[n] -> (4 - n)>()[%n] {
    affine.for %j = 0 to affine_map<()[n] -> (4 - n)>()[%n] {
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

func.func @guarded_traps(%a: memref<4xi32>, %x: i32, %n: index) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 4 {
    affine.if affine_set<()[n] : (n - 100 >= 0)>()[%n] {
      %far = affine.load %a[symbol(%n) + 100] : memref<4xi32>
      %y = arith.divsi %far, %zero : i32
      affine.store %y, %a[%i] : memref<4xi32>
    }
    affine.for %j = 100 to %n {
      %y = arith.remsi %x, %zero : i32
      affine.store %y, %a[9] : memref<4xi32>
    }
  }
  return
}

func.func @store_that_a_loop_may_skip(%a: memref<4xi32>, %x: i32, %y: i32, %n: index) -> i32 {
  affine.store %x, %a[0] : memref<4xi32>
  affine.for %i = 4 to %n {
    affine.store %y, %a[0] : memref<4xi32>
  }
  %z = affine.load %a[0] : memref<4xi32>
  return %z : i32
}

func.func @later_store_reaches_the_next_turn(%a: memref<8xi32>, %x: i32) {
  affine.store %x, %a[0] : memref<8xi32>
  affine.for %i = 1 to 8 {
    %y = affine.load %a[0] : memref<8xi32>
    affine.store %y, %a[%i] : memref<8xi32>
    %z = arith.addi %y, %y : i32
    affine.store %z, %a[%i mod 2] : memref<8xi32>
  }
  return
}

func.func @copy_reads_a_store(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32, %y: i32) {
  affine.store %x, %a[0] : memref<4xi32>
  memref.copy %a, %b : memref<4xi32> to memref<4xi32>
  affine.store %y, %a[0] : memref<4xi32>
  return
}

func.func @lanes_overlap(%a: memref<6x12xi32>, %x: i32) -> i32 {
  affine.store %x, %a[1, 2] : memref<6x12xi32>
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 8 step 2 {
      %v = vector.transfer_read %a[%i, %j], %x : memref<6x12xi32>, vector<4xi32>
      %w = arith.addi %v, %v : vector<4xi32>
      vector.transfer_write %w, %a[%i, %j] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, memref<6x12xi32>
    }
  }
  %y = affine.load %a[1, 2] : memref<6x12xi32>
  return %y : i32
}

func.func @consumer_reads_ahead(%a: memref<8xi32>, %b: memref<8xi32>, %c: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 7 {
    %x = affine.load %b[%i] : memref<8xi32>
    %y = affine.load %b[%i + 1] : memref<8xi32>
    %z = arith.subi %x, %y : i32
    affine.store %z, %c[%i] : memref<8xi32>
  }
  return
}

func.func @consumer_needs_the_total(%a: memref<8xi32>, %total: memref<i32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %old = affine.load %total[] : memref<i32>
    %new = arith.addi %old, %x : i32
    affine.store %new, %total[] : memref<i32>
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %all = affine.load %total[] : memref<i32>
    %y = arith.subi %all, %x : i32
    affine.store %y, %a[%i] : memref<8xi32>
  }
  return
}

func.func @consumer_may_not_run(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %t = 4 to %n {
    affine.for %i = 0 to 8 {
      %y = affine.load %a[%i] : memref<8xi32>
      affine.store %y, %b[%i] : memref<8xi32>
    }
  }
  return
}

func.func @value_read_between_nests(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %b[%i] : memref<8xi32>
    affine.store %x, %a[%i] : memref<8xi32>
  }
  %last = affine.load %a[7] : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %y = arith.muli %x, %last : i32
    affine.store %y, %b[%i] : memref<8xi32>
  }
  return
}

func.func @input_freed_between_nests(%a: memref<8xi32>, %b: memref<8xi32>) {
  %input = memref.alloc() : memref<8xi32>
  memref.copy %b, %input : memref<8xi32> to memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %input[7 - %i] : memref<8xi32>
    affine.store %x, %a[%i] : memref<8xi32>
  }
  memref.dealloc %input : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @counters_of_scf(%x: i8) -> i8 {
  %first = arith.constant -100 : i8
  %end = arith.constant 20 : i8
  %step = arith.constant 17 : i8
  %all = scf.for %i = %first to %end step %step iter_args(%outer = %x) -> i8 : i8 {
    %row = scf.for %j = %first to %end step %step iter_args(%inner = %outer) -> i8 : i8 {
      %y = arith.muli %inner, %i : i8
      %z = arith.addi %y, %j : i8
      scf.yield %z : i8
    }
    scf.yield %row : i8
  }
  return %all : i8
}
