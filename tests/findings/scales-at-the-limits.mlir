func.func private @f(tensor<1x3x!quant.uniform<i8:f32:{0:1, 1:1}, {{16777217.0, 3.4028234663852886E+38, 0.5}}>>)
