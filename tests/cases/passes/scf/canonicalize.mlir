// PIPELINE: canonicalize

func.func private @make() -> i32
func.func private @use(i32)

func.func @branches(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32) {
  %0:3 = scf.if %c -> (i32, i32, i32) {
    %a = func.call @make() : () -> i32
    scf.yield %x, %a, %a : i32, i32, i32
  } else {
    scf.yield %y, %y, %x : i32, i32, i32
  }
  scf.if %c {
    func.call @use(%0#1) : (i32) -> ()
  }
  func.call @use(%x) : (i32) -> ()
  scf.if %c {
    scf.if %d {
      func.call @use(%y) : (i32) -> ()
    }
  } else {
  }
  return %0#0, %0#1 : i32, i32
}

func.func @regions(%x: i32) -> i32 {
  %two = arith.constant 2 : index
  %0 = scf.index_switch %two -> i32
  case 2 {
    %inner = scf.execute_region -> i32 {
      %a = func.call @make() : () -> i32
      scf.yield %a : i32
    }
    scf.yield %inner : i32
  }
  default {
    scf.yield %x : i32
  }
  return %0 : i32
}

// The range of the last loop does not fit a signed i8
func.func @loops(%n: index, %x: i32) -> (i32, i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %0:3 = scf.for %i = %zero to %n step %one iter_args(%same = %x, %unused = %x, %last = %x) -> (i32, i32, i32) {
    func.call @use(%same) : (i32) -> ()
    %a = func.call @make() : () -> i32
    scf.yield %same, %a, %a : i32, i32, i32
  }
  %1 = scf.for %i = %zero to %one step %one iter_args(%a = %0#0) -> i32 {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  }
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %2 = scf.for %i = %low to %high step %high iter_args(%a = %x) -> i32 : i8 {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  }
  return %1, %0#2, %2 : i32, i32, i32
}

func.func @while(%x: i32, %limit: i32) -> i32 {
  %0:3 = scf.while (%a = %x, %b = %limit) : (i32, i32) -> (i32, i32, i1) {
    %c = arith.cmpi slt, %a, %b : i32
    scf.condition(%c) %a, %b, %c : i32, i32, i1
  } do {
  ^bb0(%a: i32, %b: i32, %c: i1):
    %made = func.call @make() : () -> i32
    %next = arith.select %c, %made, %a : i32
    scf.yield %next, %b : i32, i32
  }
  return %0#0 : i32
}

func.func @parallel(%m: memref<?x?x?xi32>, %n: index, %x: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%n, %one) step (%one, %one) {
    scf.parallel (%k) = (%zero) to (%n) step (%one) {
      memref.store %x, %m[%i, %j, %k] : memref<?x?x?xi32>
    }
  }
  return
}

func.func @forall(%part: tensor<2xf32>, %a: tensor<8xf32>, %b: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %one = arith.constant 1 : index
  %0:2 = scf.forall (%i) in (%one) shared_outs(%written = %a, %kept = %b) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %written[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %0#0, %0#1 : tensor<8xf32>, tensor<8xf32>
}

// -----

func.func private @use(index)
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
 %c0 = arith.constant 0 : index
 %c1 = arith.constant 1 : index
 %c5 = arith.constant 5 : index
 %v = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
 %r = scf.for %i = %c1 to %c5 step %c1 iter_args(%a = %v) -> tensor<?xf32> {
  %d = tensor.dim %a, %c0 : tensor<?xf32>
  func.call @use(%d) : (index) -> ()
  %e = tensor.empty(%i) : tensor<?xf32>
  scf.yield %e : tensor<?xf32>
 }
 %o = tensor.cast %r : tensor<?xf32> to tensor<4xf32>
 return %o : tensor<4xf32>
}
