func.func @overflowing(%a: i32, %n: index, %v: vector<4xi8>) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.subi %n, %n overflow<nsw> : index
  %2 = arith.muli %v, %v overflow<nuw, nsw> {note} : vector<4xi8>
  %3 = arith.shli %a, %a overflow<none> : i32
  return
}

func.func @exact(%a: i32, %t: tensor<?xi16>) {
  %0 = arith.divui %a, %a : i32
  %1 = arith.divsi %t, %t exact : tensor<?xi16>
  %2 = arith.shrui %a, %a {isExact} : i32
  %3 = arith.shrsi %a, %a exact {note} : i32
  return
}

func.func @plain(%a: i64, %t: tensor<*xi1>) {
  %0 = arith.ceildivui %a, %a : i64
  %1 = arith.ceildivsi %a, %0 : i64
  %2 = arith.floordivsi %a, %1 : i64
  %3 = arith.remui %a, %2 : i64
  %4 = arith.remsi %a, %3 : i64
  %5 = arith.andi %t, %t : tensor<*xi1>
  %6 = arith.ori %t, %5 : tensor<*xi1>
  %7 = arith.xori %t, %6 {fastmath = "not a flag here"} : tensor<*xi1>
  %8 = arith.maxsi %a, %4 : i64
  %9 = arith.maxui %a, %8 : i64
  %10 = arith.minsi %a, %9 : i64
  %11 = arith.minui %a, %10 : i64
  return
}

func.func @extended(%a: i32, %v: vector<[2]xi64>) {
  %0:2 = arith.addui_extended %a, %a : i32, i1
  %1:2 = arith.addui_extended %v, %v : vector<[2]xi64>, vector<[2]xi1>
  %2:2 = arith.mulsi_extended %a, %0#0 : i32
  %3:2 = arith.mului_extended %v, %1#0 : vector<[2]xi64>
  return
}

// One type cannot describe these operands, so the op stays in generic form.
func.func @mixed_sizes(%a: tensor<2xi32>, %b: tensor<?xi32>) {
  %0 = "arith.andi"(%a, %b) : (tensor<2xi32>, tensor<?xi32>) -> tensor<2xi32>
  return
}
