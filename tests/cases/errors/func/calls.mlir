func.func @f() {
  call @missing() : () -> ()
  return
}
// -----
module @m {}
func.func @f() {
  call @m() : () -> ()
  return
}
// -----
func.func @f(%a: i8) {
  call @f() : () -> ()
  return
}
// -----
func.func @f(%a: i8, %b: i1) {
  call @f(%a, %a) : (i8, i8) -> ()
  return
}
// -----
func.func @f() {
  %0 = call @f() : () -> i8
  return
}
// -----
func.func @f() -> i8 {
  %0 = call @f() : () -> i1
  ub.unreachable
}
// -----
func.func @f(%a: i8) {
  "func.call_indirect"(%a) : (i8) -> ()
  return
}
// -----
func.func @f(%a: (i8) -> ()) {
  "func.call_indirect"(%a) : ((i8) -> ()) -> ()
  return
}
// -----
func.func @f(%a: () -> i8) {
  "func.call_indirect"(%a) : (() -> i8) -> ()
  return
}
// -----
func.func @f() {
  %0 = constant @missing : () -> ()
  return
}
// -----
func.func @f() {
  %0 = constant @f : () -> i8
  return
}
