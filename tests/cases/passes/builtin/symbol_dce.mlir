// PIPELINE: symbol-dce

func.func private @unused()
func.func nested @unused_nested()
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @called_in_turn()
func.func private @called() {
  call @called_in_turn() : () -> ()
  return
}
func.func @main() {
  call @called() : () -> ()
  return
}
// -----
// A reference counts wherever it is in an attribute, and one to nothing is passed over.
func.func private @in_array()
func.func private @in_type()
func.func private @half_of_a_path()
"demo.refer"() {a = [{b = @in_array}], c = tuple<tensor<1xi8, @in_type>>, d = @half_of_a_path::@missing} : () -> ()
// -----
// A path keeps every symbol on it. Names inside a table are its own.
func.func private @inner()
module @library attributes {sym_visibility = "private"} {
  func.func nested @by_path()
  func.func private @inner()
  func.func nested @unused()
  func.func @public() {
    call @inner() : () -> ()
    return
  }
}
module @unused attributes {sym_visibility = "private"} {
  func.func @public() {
    return
  }
}
"demo.refer"() {to = @library::@by_path} : () -> ()
// -----
func.func @holds_a_table() {
  builtin.module {
    func.func private @unused()
  }
  return
}
// -----
func.func @may_hold_a_table() {
  "demo.region"() ({}) : () -> ()
  return
}
