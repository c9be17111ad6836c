func.func @f(%a: i8) {
  %0 = quant.qcast %a : i8 to !quant.uniform<i8:f32, 0.5>
  return
}
// -----
func.func @f(%a: f32) {
  %0 = quant.dcast %a : f32 to f32
  return
}
// -----
func.func @f(%a: ui8) {
  %0 = quant.scast %a : ui8 to !quant.uniform<i8:f32, 0.5>
  return
}
// -----
func.func @f(%a: tensor<?xf32>) {
  %0 = quant.qcast %a : tensor<?xf32> to tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}
// -----
func.func @f(%a: f16) {
  %0 = quant.qcast %a : f16 to !quant.uniform<i8:f32, 0.5>
  return
}
// -----
func.func @f(%a: !quant.uniform<i8:f32, 0.5>) {
  %0 = quant.scast %a : !quant.uniform<i8:f32, 0.5> to !quant.uniform<i8:f32, 0.5>
  return
}
// -----
func.func @f(%a: !quant.uniform<i8:f32, 0.5>) {
  %0 = quant.scast %a : !quant.uniform<i8:f32, 0.5> to i16
  return
}
// -----
func.func @f(%a: f32) {
  %0 = quant.qcast %a : f32 to !quant.uniform<i8:f32:1, {0.5, 2.0}>
  return
}
// -----
func.func @f(%a: tensor<2xf32>) {
  %0 = quant.qcast %a : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
  return
}
// -----
func.func @f(%a: tensor<2x3xf32>) {
  %0 = quant.qcast %a : tensor<2x3xf32> to tensor<2x3x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
  return
}
// -----
func.func @f(%a: f32) {
  %0 = quant.qcast %a : f32 to !quant.uniform<i8:f32:{1:2}, {{0.5, 2.0}}>
  return
}
// -----
func.func @f(%a: tensor<*xf32>) {
  %0 = quant.qcast %a : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{1:2}, {{0.5, 2.0}}>>
  return
}
// -----
func.func @f(%a: tensor<4xf32>) {
  %0 = quant.qcast %a : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{1:2}, {{0.5, 2.0}}>>
  return
}
// -----
func.func @f(%a: tensor<1x5xf32>) {
  %0 = quant.qcast %a : tensor<1x5xf32> to tensor<1x5x!quant.uniform<i8:f32:{1:2}, {{0.5, 2.0}}>>
  return
}
// -----
func.func @f(%a: tensor<0x4xf32>) {
  %0 = quant.qcast %a : tensor<0x4xf32> to tensor<0x4x!quant.uniform<i8:f32:{1:2}, {{0.5, 2.0}}>>
  return
}
// -----
func.func @f(%a: tensor<1x4x1xf32>) {
  %0 = quant.qcast %a : tensor<1x4x1xf32> to tensor<1x4x1x!quant.uniform<i8:f32:{1:2}, {{0.5, 2.0}}>>
  return
}
// -----
func.func @f(%a: tensor<1x6xf32>) {
  %0 = quant.qcast %a : tensor<1x6xf32> to tensor<1x6x!quant.uniform<i8:f32:{1:2}, {{0.5, 2.0}}>>
  return
}
