func.func @f() {
  %0 = "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}
// -----
func.func @f() {
  %0 = arith.constant 1 : si8
  return
}
// -----
func.func @f() {
  %0 = arith.constant "one"
  return
}
// -----
func.func @f() {
  %0 = arith.constant [1]
  return
}
// -----
func.func @f() {
  %0 = arith.constant dense<[1.0, 2.0]> : vector<[2]xf32>
  return
}
