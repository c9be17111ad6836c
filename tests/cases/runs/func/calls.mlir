func.func private @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %is_last = arith.cmpi sle, %n, %one : i64
  %product = scf.if %is_last -> i64 {
    scf.yield %one : i64
  } else {
    %less = arith.subi %n, %one : i64
    %rest = func.call @factorial(%less) : (i64) -> i64
    %all = arith.muli %n, %rest : i64
    scf.yield %all : i64
  }
  return %product : i64
}

func.func private @elsewhere()

func.func @through_a_value() -> i64 {
  %five = arith.constant 5 : i64
  %function = func.constant @factorial : (i64) -> i64
  %product = func.call_indirect %function(%five) : (i64) -> i64
  return %product : i64
}

func.func @has_no_body() {
  func.call @elsewhere() : () -> ()
  return
}

func.func @never_returns() {
  func.call @never_returns() : () -> ()
  return
}

func.func @an_op_is_unknown() {
  "demo.op"() : () -> ()
  return
}
