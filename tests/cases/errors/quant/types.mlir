!q = !quant.any<f32>
// -----
!q = !quant.any<i40>
// -----
!q = !quant.any<u4<0:16>>
// -----
!q = !quant.any<i4<2:2>>
// -----
!q = !quant.any<i8:i32>
// -----
!q = !quant.calibrated<i8<0.0:1.0>>
// -----
!q = !quant.calibrated<f32<2.0:1.0>>
// -----
!q = !quant.uniform<i8, 1.0>
// -----
!q = !quant.uniform<i8:f32, 1>
// -----
!q = !quant.uniform<i8:f32, 0.0>
// -----
!q = !quant.uniform<i8:f8E4M3FN, 449.0>
// -----
!q = !quant.uniform<i8:f4E2M1FN:0, {6.0, 6.5}>
// -----
!q = !quant.uniform<i8:f32:-2, {1.0}>
// -----
!q = !quant.uniform<i8:f32:2147483648, {1.0}>
// -----
!q = !quant.uniform<i8:f32:{0:0}, {1.0}>
// -----
!q = !quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>
// -----
!q = !quant.uniform<i8:f32:{0:1}, {{1.0}, {{1.0}}}>
// -----
!q = !quant.uniform<i4:f32:{0:1}, {1.0:16}>
