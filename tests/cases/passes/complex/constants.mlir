// PIPELINE: canonicalize,cse

func.func @constants(%pick: i1) -> (complex<f32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) {
  %0 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %1 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %unused = complex.exp %0 : complex<f32>
  %2 = arith.select %pick, %0, %1 : complex<f32>
  %3 = tensor.from_elements %0, %1 : tensor<2xcomplex<f32>>
  %4 = tensor.splat %0 : tensor<2xcomplex<f32>>
  return %2, %3, %4 : complex<f32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>
}
