func.func @data(%a: tensor<?xi8>) {
  %c0 = "tosa.const"() <{values = dense<1.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.identity %c0 : (tensor<2xf32>) -> tensor<2xf32>
  %1:2 = tosa.custom %0, %a {domain_name = "audio", implementation_attrs = "\01", operator_name = "mel"} : (tensor<2xf32>, tensor<?xi8>) -> (tensor<4xf32>, tensor<*xi32>)
  return
}

tosa.variable @state : tensor<?x4xf32>
tosa.variable @"step count" {note} = dense<0> : tensor<i32>
"tosa.variable"() <{initial_value = dense<1> : tensor<2xi8>, sym_name = "wider", type = i8, var_shape = dense<-1> : tensor<1xindex>}> : () -> ()
"tosa.variable"() <{sym_name = "nested", type = tensor<1xi8>, var_shape = dense<2> : tensor<1xindex>}> : () -> ()

func.func @variables() {
  %state = tosa.variable_read @state : tensor<2x4xf32>
  tosa.variable_write @state, %state : tensor<2x4xf32>
  %stored = "tosa.const"() <{values = dense<3> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

func.func private @attributes() attributes {
  a = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int4]>,
  b = #tosa.target_env<specification_version = "1.0", level = none, profiles = [none], extensions = [fft, shape]>,
  c = [#tosa.unary_quant<output_zp = 2, input_zp = -1>, #tosa.conv_quant<input_zp = 1, weight_zp = 2>],
  d = [#tosa.matmul_quant<a_zp = 1, b_zp = 2>, #tosa.pad_quant<input_zp = 3>],
  e = [#tosa.resize_mode<BILINEAR>, #tosa.rounding_mode<SINGLE_ROUND>, #tosa.block_size<BLOCK_SIZE_32>]
}
