// MLIR 15: an op for calibration
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "quant.stats"(%x) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
