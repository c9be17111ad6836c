func.func @parts() -> (f32, f32, f32, f32, complex<f32>, complex<f32>, complex<f32>) {
  %x = complex.constant [3.0 : f32, -4.0 : f32] : complex<f32>
  %re_x = complex.re %x : complex<f32>
  %im_x = complex.im %x : complex<f32>
  %abs_x = complex.abs %x : complex<f32>
  %angle_x = complex.angle %x : complex<f32>
  %neg_x = complex.neg %x : complex<f32>
  %conj_x = complex.conj %x : complex<f32>
  %sign_x = complex.sign %x : complex<f32>
  return %re_x, %im_x, %abs_x, %angle_x, %neg_x, %conj_x, %sign_x : f32, f32, f32, f32, complex<f32>, complex<f32>, complex<f32>
}

func.func @arithmetic() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, i1, i1) {
  %x = complex.constant [3.0 : f32, -4.0 : f32] : complex<f32>
  %y = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %add_xy = complex.add %x, %y : complex<f32>
  %sub_xy = complex.sub %x, %y : complex<f32>
  %mul_xy = complex.mul %x, %y : complex<f32>
  %div_xy = complex.div %x, %y : complex<f32>
  %pow_xy = complex.pow %x, %y : complex<f32>
  %atan2_xy = complex.atan2 %x, %y : complex<f32>
  %eq_xy = complex.eq %x, %y : complex<f32>
  %neq_xy = complex.neq %x, %y : complex<f32>
  return %add_xy, %sub_xy, %mul_xy, %div_xy, %pow_xy, %atan2_xy, %eq_xy, %neq_xy : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, i1, i1
}

func.func @roots_and_powers() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %x = complex.constant [3.0 : f32, -4.0 : f32] : complex<f32>
  %sqrt_x = complex.sqrt %x : complex<f32>
  %rsqrt_x = complex.rsqrt %x : complex<f32>
  %exp_x = complex.exp %x : complex<f32>
  %expm1_x = complex.expm1 %x : complex<f32>
  %log_x = complex.log %x : complex<f32>
  %log1p_x = complex.log1p %x : complex<f32>
  return %sqrt_x, %rsqrt_x, %exp_x, %expm1_x, %log_x, %log1p_x : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

func.func @trigonometry() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %y = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %sin_y = complex.sin %y : complex<f32>
  %cos_y = complex.cos %y : complex<f32>
  %tan_y = complex.tan %y : complex<f32>
  %tanh_y = complex.tanh %y : complex<f32>
  return %sin_y, %cos_y, %tan_y, %tanh_y : complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

func.func @extremes() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %z = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %s = complex.constant [1.0e-20 : f32, -2.0e-20 : f32] : complex<f32>
  %l = complex.constant [1.0e+30 : f32, 1.0 : f32] : complex<f32>
  %sign_z = complex.sign %z : complex<f32>
  %pow_zz = complex.pow %z, %z : complex<f32>
  %div_lz = complex.div %l, %z : complex<f32>
  %div_ll = complex.div %l, %l : complex<f32>
  %expm1_s = complex.expm1 %s : complex<f32>
  %log1p_s = complex.log1p %s : complex<f32>
  %tanh_l = complex.tanh %l : complex<f32>
  return %sign_z, %pow_zz, %div_lz, %div_ll, %expm1_s, %log1p_s, %tanh_l : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

func.func @whole_powers_and_bits() -> (complex<f32>, complex<f32>, i64) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3 : i32
  %less = arith.constant -2 : i32
  %y = complex.create %one, %two : complex<f32>
  %cube = complex.powi %y, %three : complex<f32>, i32
  %inverse = complex.powi %y, %less : complex<f32>, i32
  %bits = complex.bitcast %y : complex<f32> to i64
  return %cube, %inverse, %bits : complex<f32>, complex<f32>, i64
}
