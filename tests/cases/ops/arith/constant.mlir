func.func @names() {
  %0 = arith.constant 7 : index
  %1 = arith.constant 7 : index
  %2 = arith.constant 255 : i8
  %3 = arith.constant {note} 36893488147419103232 : i100
  %4 = arith.constant true
  %5 = arith.constant 0 : i1
  %6 = arith.constant 12
  %7 = arith.constant 0.25 : f16
  %8 = arith.constant dense<[3, 4]> : tensor<2xui8>
  %9 = arith.constant dense<1.5> : vector<[4]xf32>
  %10 = arith.constant sparse<[[1]], [9]> : tensor<3xi32>
  return
}
