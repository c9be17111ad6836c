func.func @f() {
  %0 = ub.poison <0> : i8
  return
}
// -----
func.func @f() {
  ub.unreachable
  return
}
