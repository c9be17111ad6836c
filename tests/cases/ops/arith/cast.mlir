func.func @integers(%a: i16, %t: tensor<?x2xi16>, %m: memref<4xi32>) {
  %0 = arith.extui %a : i16 to i17
  %1 = arith.extsi %t {note} : tensor<?x2xi16> to tensor<?x2xi64>
  %2 = arith.trunci %a : i16 to i1
  %3 = arith.trunci %a overflow<nuw> : i16 to i8
  %4 = arith.index_cast %a : i16 to index
  %5 = arith.index_castui %m : memref<4xi32> to memref<4xindex>
  %6 = arith.uitofp %a : i16 to f32
  %7 = arith.sitofp %t : tensor<?x2xi16> to tensor<?x2xf16>
  %8 = arith.bitcast %a : i16 to bf16
  %9 = arith.bitcast %m : memref<4xi32> to memref<4xf32>
  return
}

func.func @floats(%x: f32, %v: vector<8xf16>, %s: f8E8M0FNU) {
  %0 = arith.extf %x : f32 to f64
  %1 = arith.extf %x fastmath<none> : f32 to f128
  %2 = arith.truncf %x : f32 to bf16
  %3 = arith.truncf %x toward_zero fastmath<contract> : f32 to f16
  %4 = arith.truncf %x "upward" : f32 to tf32
  %5 = arith.scaling_extf %v, %s fastmath<fast> : vector<8xf16>, f8E8M0FNU to vector<8xf32>
  %6 = arith.scaling_truncf %x, %s to_nearest_even : f32, f8E8M0FNU to f4E2M1FN
  %7 = arith.fptoui %x : f32 to i8
  %8 = arith.fptosi %v : vector<8xf16> to vector<8xi32>
  return
}
