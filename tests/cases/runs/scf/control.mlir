func.func @loops() -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %sum = scf.for %i = %c1 to %c7 step %c2 iter_args(%so_far = %c0) -> index {
    %more = arith.addi %so_far, %i : index
    scf.yield %more : index
  }
  %power = scf.while (%x = %c1) : (index) -> index {
    %is_less = arith.cmpi slt, %x, %sum : index
    scf.condition(%is_less) %x : index
  } do {
  ^bb0(%x: index):
    %twice = arith.muli %x, %c2 : index
    scf.yield %twice : index
  }
  %products = scf.parallel (%i, %j) = (%c1, %c1) to (%c3, %c3) step (%c1, %c1) init (%c0) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%x: index, %y: index):
      %both = arith.addi %x, %y : index
      scf.reduce.return %both : index
    }
  }
  %chosen = scf.index_switch %sum -> index
  case 9 {
    %inner = scf.execute_region -> index {
      scf.yield %c7 : index
    }
    scf.yield %inner : index
  }
  default {
    scf.yield %c0 : index
  }
  return %sum, %power, %products, %chosen : index, index, index, index
}

func.func @carried_values_change_places() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x, %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %c0, %b = %c3) -> (index, index) {
    scf.yield %b, %a : index, index
  }
  return %x, %y : index, index
}

func.func @a_counter_does_not_wrap() -> i8 {
  %from = arith.constant 100 : i8
  %to = arith.constant 127 : i8
  %step = arith.constant 20 : i8
  %last = scf.for %i = %from to %to step %step iter_args(%before = %from) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %last : i8
}

func.func @a_grid_fills_a_tensor() -> tensor<4xindex> {
  %empty = tensor.empty() : tensor<4xindex>
  %filled = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xindex> {
    %part = tensor.splat %i : tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xindex> into tensor<4xindex>
    }
  }
  return %filled : tensor<4xindex>
}

func.func @a_step_is_zero() {
  %c1 = arith.constant 1 : index
  %zero = arith.subi %c1, %c1 : index
  scf.for %i = %zero to %c1 step %zero {
  }
  return
}
