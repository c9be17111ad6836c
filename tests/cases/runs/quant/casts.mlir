!whole = !quant.uniform<u8:f32, 0.5:10>
!columns = !quant.uniform<i8:f32:1, {0.5, 2.0}>

func.func @there_and_back() -> (tensor<2x2x!whole>, tensor<2x2xi8>, tensor<2x2xf32>) {
  %x = arith.constant dense<[[1.3, 5.2], [-9.0, 1000.0]]> : tensor<2x2xf32>
  %whole = quant.qcast %x : tensor<2x2xf32> to tensor<2x2x!whole>
  %columns = quant.qcast %x : tensor<2x2xf32> to tensor<2x2x!columns>
  %stored = quant.scast %columns : tensor<2x2x!columns> to tensor<2x2xi8>
  %back = quant.dcast %columns : tensor<2x2x!columns> to tensor<2x2xf32>
  return %whole, %stored, %back : tensor<2x2x!whole>, tensor<2x2xi8>, tensor<2x2xf32>
}
