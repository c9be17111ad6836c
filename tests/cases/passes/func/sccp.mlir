// PIPELINE: sccp

func.func private @only_of_two(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

func.func @public(%x: i32) -> i32 {
  return %x : i32
}

func.func @calls(%c: i1, %n: index) -> (i32, i32, i32, i32) {
  %two = arith.constant 2 : i32
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %0 = func.call @only_of_two(%two) : (i32) -> i32
  %1 = func.call @public(%two) : (i32) -> i32
  %2:2 = scf.for %i = %zero to %n step %one iter_args(%same = %two, %grows = %two) -> (i32, i32) {
    %a = arith.subi %0, %same : i32
    %b = arith.addi %grows, %two : i32
    scf.yield %a, %b : i32, i32
  }
  return %0, %1, %2#0, %2#1 : i32, i32, i32, i32
}

func.func @edge_not_taken(%x: i32) -> i32 {
  %true = arith.constant true
  %five = arith.constant 5 : i32
  cf.cond_br %true, ^end(%five : i32), ^end(%x : i32)
^end(%y: i32):
  return %y : i32
}
