func.func @f(%a: index) {
  %0 = arith.extui %a : index to i128
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.index_cast %a : f32 to index
  return
}
// -----
func.func @f(%a: memref<*xi8>) {
  %0 = arith.bitcast %a : memref<*xi8> to memref<*xi8>
  return
}
// -----
func.func @f(%a: tensor<?xi8>) {
  %0 = arith.extsi %a : tensor<?xi8> to tensor<3xi16>
  return
}
// -----
func.func @f(%a: tensor<*xi8>) {
  %0 = arith.extsi %a : tensor<*xi8> to tensor<*xi16>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = arith.sitofp %a : vector<2xi8> to vector<[2]xf32>
  return
}
// -----
func.func @f(%a: vector<i8>) {
  %0 = arith.sitofp %a : vector<i8> to tensor<f32>
  return
}
// -----
func.func @f(%a: tensor<2xi8, "packed">) {
  %0 = arith.uitofp %a : tensor<2xi8, "packed"> to tensor<2xf32>
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.extsi %a : i8 to i8
  return
}
// -----
func.func @f(%a: f16) {
  %0 = arith.truncf %a : f16 to bf16
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.truncf %a sideways : f32 to f16
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.index_castui %a : i8 to i64
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.bitcast %a : f32 to i31
  return
}
// -----
func.func @f(%a: vector<2xf16>, %b: f16) {
  %0 = arith.scaling_extf %a, %b : vector<2xf16>, f16 to vector<4xf32>
  return
}
// -----
func.func @f(%a: f32, %b: vector<2xf16>) {
  %0 = arith.scaling_truncf %a, %b : f32, vector<2xf16> to f16
  return
}
