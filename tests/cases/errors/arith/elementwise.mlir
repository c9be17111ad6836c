func.func @f(%a: ui8) {
  %0 = arith.addi %a, %a : ui8
  return
}
// -----
func.func @f(%a: memref<2xf32>) {
  %0 = arith.negf %a : memref<2xf32>
  return
}
// -----
func.func @f(%a: i32, %b: i8) {
  %0 = "arith.xori"(%a, %b) : (i32, i8) -> i32
  return
}
// -----
func.func @f(%a: tensor<2xi8>, %b: vector<2xi8>) {
  %0 = "arith.ori"(%a, %b) : (tensor<2xi8>, vector<2xi8>) -> tensor<2xi8>
  return
}
// -----
func.func @f(%a: tensor<?xi8>) {
  %0 = "arith.ori"(%a, %a) : (tensor<?xi8>, tensor<?xi8>) -> tensor<2xi8>
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.mulf %a, %a fastmath<quick> : f32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.mulf %a, %a overflow<nsw> : f32
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.muli %a, %a {overflowFlags = 1} : i8
  return
}
// -----
func.func @f(%a: i8) {
  %0:2 = "arith.addui_extended"(%a, %a) : (i8, i8) -> (i16, i1)
  return
}
// -----
func.func @f(%a: i8) {
  %0:2 = arith.addui_extended %a, %a : i8, i8
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0:2 = arith.addui_extended %a, %a : vector<2xi8>, i1
  return
}
// -----
func.func @f(%a: i8) {
  %0:2 = "arith.mulsi_extended"(%a, %a) : (i8, i8) -> (i8, i16)
  return
}
