func.func @comparisons(%a: index, %t: tensor<3xi8, "packed">, %x: f64) -> tensor<3xi1, "packed"> {
  %0 = arith.cmpi slt, %a, %a : index
  %1 = arith.cmpi "uge", %t, %t {note} : tensor<3xi8, "packed">
  %2 = arith.cmpf une, %x, %x : f64
  %3 = arith.cmpf true, %x, %x fastmath<nnan> : f64
  return %1 : tensor<3xi1, "packed">
}

func.func @choices(%c: i1, %mask: vector<4xi1>, %v: vector<4xf32>, %m: memref<?xi8>) {
  %0 = arith.select %c, %m, %m : memref<?xi8>
  %1 = arith.select %c, %v, %v : i1, vector<4xf32>
  %2 = arith.select %mask, %v, %1 {note} : vector<4xi1>, vector<4xf32>
  return
}
