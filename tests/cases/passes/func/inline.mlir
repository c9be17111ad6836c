// PIPELINE: inline

func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

func.func @fourth(%x: i32) -> i32 {
  %f = func.constant @square : (i32) -> i32
  %0 = func.call_indirect %f(%x) : (i32) -> i32
  %1 = func.call @square(%0) : (i32) -> i32
  return %1 : i32
}

func.func @constant() -> i32 {
  %three = arith.constant 3 : i32
  %0 = func.call @fourth(%three) : (i32) -> i32
  return %0 : i32
}

// -----

func.func private @effect()

func.func private @two_exits(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^early, ^late
^early:
  return %x : i32
^late:
  func.call @effect() : () -> ()
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

// The region of an `scf.if` has one block
func.func @caller(%c: i1, %x: i32) -> i32 {
  scf.if %c {
    %kept = func.call @two_exits(%c, %x) : (i1, i32) -> i32
  }
  %0 = func.call @two_exits(%c, %x) : (i1, i32) -> i32
  %1 = func.call @two_exits(%c, %0) {no_inline} : (i1, i32) -> i32
  return %1 : i32
}

// -----

func.func @itself() {
  func.call @itself() : () -> ()
  return
}

func.func private @unknown_op() {
  "other.op"() : () -> ()
  return
}

func.func @caller() {
  func.call @itself() : () -> ()
  func.call @unknown_op() : () -> ()
  return
}
