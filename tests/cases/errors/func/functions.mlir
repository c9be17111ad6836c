func.func @declared(i8)
// -----
func.func @empty() {}
// -----
func.func @hidden() attributes {sym_visibility = "private"}
// -----
func.return
// -----
func.func @f(%a: i8) {
  return %a : i8
}
// -----
func.func @f(%a: i8) -> (i8, f32) {
  return %a, %a : i8, i8
}
// -----
func.func @"two\0Alines"() -> i8 {
  return
}
// -----
func.func @f(%a: i8) -> i8 {
  return %a
}
// -----
func.func @f() -> i8 {
  return %a : i8
}
func.func @g(%a: i8) {
  return
}
