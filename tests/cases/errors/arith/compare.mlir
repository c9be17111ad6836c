func.func @f(%a: i8) {
  %0 = arith.cmpi olt, %a, %a : i8
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.cmpi eq, %a, %a : f32
  return
}
// -----
func.func @f(%a: i8) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i8, i8) -> i1
  return
}
// -----
func.func @f(%a: i8) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 1}> : (i8, i8) -> vector<1xi1>
  return
}
// -----
func.func @f(%a: f32, %b: f16) {
  %0 = "arith.cmpf"(%a, %b) <{predicate = 1}> : (f32, f16) -> i1
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.select %a, %a, %a : i8, i8
  return
}
// -----
func.func @f(%a: i1, %b: i8) {
  %0 = "arith.select"(%a, %a, %b) : (i1, i1, i8) -> i8
  return
}
// -----
func.func @f(%a: vector<2xi1>, %b: i8) {
  %0 = arith.select %a, %b, %b : vector<2xi1>, i8
  return
}
// -----
func.func @f(%a: vector<2xi1>, %b: tensor<2xi8>) {
  %0 = arith.select %a, %b, %b : vector<2xi1>, tensor<2xi8>
  return
}
// -----
func.func @f(%a: tensor<2xi1>, %b: tensor<2xi8, "packed">) {
  %0 = arith.select %a, %b, %b : tensor<2xi1>, tensor<2xi8, "packed">
  return
}
