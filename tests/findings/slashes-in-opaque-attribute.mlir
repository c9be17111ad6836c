// -----

func.func private @repeated_zero_point() attributes {zp = #tos..conv_quant<input_zp = 1,// input_zp = 2>}

