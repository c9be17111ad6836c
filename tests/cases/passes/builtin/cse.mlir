// PIPELINE: cse

// Only commutative operands may be swapped, and attributes count.
func.func @operands(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.addi %a, %b overflow<nsw> : i32
  %3 = arith.subi %0, %b : i32
  %4 = arith.subi %b, %1 : i32
  %5 = arith.subi %1, %b : i32
  return %1, %2, %3, %4, %5 : i32, i32, i32, i32, i32
}
// -----
// One run erases only what was unused when it started.
func.func @unused(%a: i32, %c: i1, %m: memref<i32>) {
  %0 = arith.muli %a, %a : i32
  %1 = arith.divsi %0, %a : i32
  %2 = memref.load %m[] : memref<i32>
  %3 = memref.alloc() : memref<i32>
  cf.assert %c, "stays"
  scf.if %c {
    %4 = memref.alloca() : memref<i32>
  }
  scf.if %c {
    memref.dealloc %m : memref<i32>
  }
  return
}
// -----
// An op stands in for those that it dominates. A block that cannot be reached is left alone.
func.func @blocks(%a: i32, %c: i1) -> i32 {
  %0 = arith.muli %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.muli %a, %a : i32
  %2 = arith.addi %1, %0 : i32
  cf.br ^end(%2 : i32)
^right:
  %3 = arith.addi %0, %0 : i32
  cf.br ^end(%3 : i32)
^end(%x: i32):
  %4 = arith.addi %0, %0 : i32
  return %4 : i32
^unreachable:
  %5 = arith.muli %a, %a : i32
  return %a : i32
}
// -----
// A read is reused in its own block, until something may write.
func.func private @opaque()
func.func @reads(%m: memref<i32>, %other: memref<i32>, %c: i1) -> (i32, i32, i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  memref.dealloc %other : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  scf.if %c {
    %inner = memref.load %m[] : memref<i32>
    memref.store %inner, %m[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  %3 = memref.load %m[] : memref<i32>
  call @opaque() : () -> ()
  %4 = memref.load %m[] : memref<i32>
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
// -----
// Ops with regions are merged if their regions do the same, and touch no memory. In there no operands may be swapped.
func.func @regions(%n: index, %a: i32, %b: i32, %m: memref<i32>) -> (i32, i32, i32, i32, i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %both = arith.muli %a, %b : i32
    %sum = arith.addi %x, %both : i32
    scf.yield %sum : i32
  }
  %1 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %both = arith.muli %a, %b : i32
    %sum = arith.addi %x, %both : i32
    scf.yield %sum : i32
  }
  %2 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %both = arith.muli %b, %a : i32
    %sum = arith.addi %x, %both : i32
    scf.yield %sum : i32
  }
  %3 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %read = memref.load %m[] : memref<i32>
    scf.yield %read : i32
  }
  %4 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %read = memref.load %m[] : memref<i32>
    scf.yield %read : i32
  }
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
// -----
// No value enters a function, or an op that is not registered and so might be like one.
%0 = arith.constant 1 : i8
"demo.use"(%0) ({
  %1 = arith.constant 1 : i8
  "demo.use"(%1) : (i8) -> ()
}) : (i8) -> ()
func.func @isolated() -> i8 {
  %2 = arith.constant 1 : i8
  return %2 : i8
}
// -----
// In a graph, a pure op that comes before its operand keeps it.
%0 = arith.addi %2, %2 : i8
%1 = arith.constant 1 : i8
%2 = arith.constant 1 : i8
"demo.use"(%0, %1, %2) : (i8, i8, i8) -> ()
