// PIPELINE: cse

func.func @elided(%c: i1) {
  %a = arith.constant dense_resource<__elided__> : tensor<4xf32>
  %b = arith.constant dense_resource<__elided__> : tensor<4xf32>
  %named = arith.constant dense_resource<weights> : tensor<4xf32>
  %same = arith.constant dense_resource<weights> : tensor<4xf32>
  %nested = arith.constant {data = [dense_resource<__elided__> : tensor<4xf32>]} 1 : i8
  %again = arith.constant {data = [dense_resource<__elided__> : tensor<4xf32>]} 1 : i8
  %first = scf.execute_region -> tensor<4xf32> {
    %w = arith.constant dense_resource<__elided__> : tensor<4xf32>
    scf.yield %w : tensor<4xf32>
  }
  %second = scf.execute_region -> tensor<4xf32> {
    %w = arith.constant dense_resource<__elided__> : tensor<4xf32>
    scf.yield %w : tensor<4xf32>
  }
  "demo.use"(%a, %b, %named, %same) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> ()
  "demo.use"(%nested, %again, %first, %second) : (i8, i8, tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @captures_in_another_order(%c: i1, %a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %0 = scf.if %c -> i8 { scf.yield %a : i8 } else { scf.yield %b : i8 }
  %1 = scf.if %c -> i8 { scf.yield %b : i8 } else { scf.yield %a : i8 }
  %2 = scf.if %c -> i8 { scf.yield %b : i8 } else { scf.yield %a : i8 }
  %3 = scf.if %c -> i8 { scf.yield %a : i8 } else { scf.yield %b : i8 }
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
