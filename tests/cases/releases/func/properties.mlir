// MLIR 24: properties apart from the dictionary
module @outer <sym_visibility = "private"> {
  func.func @f(%x: i32, %g: (i32) -> i32) -> i32 {
    %0 = call @f(%x, %g) <no_inline> {note} : (i32, (i32) -> i32) -> i32
    %1 = call_indirect %g(%0) arg_attrs = [{a.b}] : (i32) -> i32
    return %1 : i32
  }
}

// -----
// FOR 24
func.func @f(%x: i32) -> i32 attributes {no_inline} {
  %0 = call @f(%x) {no_inline, note, res_attrs = [{a.b}]} : (i32) -> i32
  return %0 : i32
}
