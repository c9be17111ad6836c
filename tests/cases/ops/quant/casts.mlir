!whole = !quant.uniform<u8:f32, 0.5:10>
!columns = !quant.uniform<i8:f32:1, {0.5, 2.0}>
!blocks = !quant.uniform<i4:f32:{0:1, 1:2}, {{0.5, 2.0}, {1.0, 4.0}}>

func.func @casts(%x: f32, %t: tensor<?x4xf32>, %u: tensor<*xi8>) {
  %0 = quant.qcast %x : f32 to !whole
  %1 = quant.scast %0 {note} : !whole to i8
  %2 = quant.scast %u : tensor<*xi8> to tensor<*x!columns>
  %3 = quant.dcast %2 : tensor<*x!columns> to tensor<*xf32>
  %4 = quant.qcast %t : tensor<?x4xf32> to tensor<?x4x!blocks>
  return
}
