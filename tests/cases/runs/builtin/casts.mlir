func.func @a_change_of_sign() -> (ui8, tensor<2xui8>) {
  %x = arith.constant -1 : i8
  %pair = arith.constant dense<[-2, 3]> : tensor<2xi8>
  %0 = builtin.unrealized_conversion_cast %x : i8 to ui8
  %1 = builtin.unrealized_conversion_cast %pair : tensor<2xi8> to tensor<2xui8>
  return %0, %1 : ui8, tensor<2xui8>
}

func.func @any_other_change() {
  %x = arith.constant 1 : i32
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  return
}
