func.func @f(%a: i32) {
  %0 = math.sqrt %a : i32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = math.ctpop %a : f32
  return
}
// -----
func.func @f(%a: f32, %b: f64) {
  %0 = "math.fma"(%a, %a, %b) : (f32, f32, f64) -> f32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = math.clampf %a to %a, %a : f32
  return
}
// -----
func.func @f(%a: f32, %b: i8) {
  %0 = "math.fpowi"(%a, %b) : (f32, i8) -> f64
  return
}
// -----
func.func @f(%a: f32, %b: vector<2xi8>) {
  %0 = math.fpowi %a, %b : f32, vector<2xi8>
  return
}
// -----
func.func @f(%a: tensor<2xf32>, %b: vector<2xi8>) {
  %0 = math.fpowi %a, %b : tensor<2xf32>, vector<2xi8>
  return
}
// -----
func.func @f(%a: f32) {
  %0:2 = "math.sincos"(%a) : (f32) -> (f32, f64)
  return
}
// -----
func.func @f(%a: index) {
  %0 = math.isnan %a : index
  return
}
// -----
func.func @f(%a: vector<2xf32>) {
  %0 = "math.isinf"(%a) : (vector<2xf32>) -> i1
  return
}
