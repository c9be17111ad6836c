// PIPELINE: canonicalize

func.func @identities(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %all = arith.constant -1 : i32
  %sum = arith.addi %x, %y : i32
  %0 = arith.subi %sum, %y : i32
  %1 = arith.muli %zero, %x : i32
  %product = arith.muli %x, %y overflow<nsw> : i32
  %2 = arith.divsi %product, %y : i32
  %3 = arith.divui %product, %y : i32
  %4 = arith.remsi %x, %one : i32
  %not = arith.xori %x, %all : i32
  %5 = arith.andi %x, %not : i32
  %6 = arith.xori %not, %all : i32
  %7 = arith.maxui %x, %all : i32
  %8 = arith.minui %x, %all : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// What is undefined is not worked out
func.func @constants() -> (i8, i8, i8, i8, vector<2xi8>, i8, i1, i8) {
  %least = arith.constant -128 : i8
  %all = arith.constant -1 : i8
  %seven = arith.constant 7 : i8
  %pair = arith.constant dense<[100, -7]> : vector<2xi8>
  %0 = arith.divsi %least, %all : i8
  %1 = arith.floordivsi %least, %seven : i8
  %2 = arith.shrui %least, %seven : i8
  %3 = arith.shli %seven, %all : i8
  %4 = arith.addi %pair, %pair : vector<2xi8>
  %5:2 = arith.addui_extended %all, %seven : i8, i1
  %6:2 = arith.mulsi_extended %least, %seven : i8
  return %0, %1, %2, %3, %4, %5#0, %5#1, %6#1 : i8, i8, i8, i8, vector<2xi8>, i8, i1, i8
}

// 100 + 100 wraps, so the second sum loses its promise
func.func @offsets(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %three = arith.constant 3 : i8
  %hundred = arith.constant 100 : i8
  %all = arith.constant -1 : i8
  %a = arith.addi %x, %hundred overflow<nsw> : i8
  %0 = arith.addi %a, %three overflow<nsw> : i8
  %1 = arith.addi %a, %hundred overflow<nsw> : i8
  %2 = arith.subi %three, %a : i8
  %m = arith.muli %x, %three : i8
  %3 = arith.muli %m, %three : i8
  %n = arith.muli %y, %all : i8
  %4 = arith.addi %x, %n : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// Adding +0 turns -0 into +0
func.func @floats(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.addf %x, %minus : f32
  %2 = arith.mulf %x, %zero : f32
  %3 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %4 = arith.minimumf %zero, %minus : f32
  %nx = arith.negf %x : f32
  %ny = arith.negf %y : f32
  %5 = arith.divf %nx, %ny : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// An index does not survive 8 bits, and an i64 is rounded twice on its way to an f32
func.func @casts(%i: index, %b: i8, %w: i64, %h: f16) -> (index, i8, i16, f32, f32, f16, i32) {
  %cut = arith.index_cast %i : index to i8
  %0 = arith.index_cast %cut : i8 to index
  %wide = arith.index_cast %b : i8 to index
  %1 = arith.index_cast %wide : index to i8
  %long = arith.extsi %b : i8 to i64
  %2 = arith.trunci %long : i64 to i16
  %d = arith.uitofp %w : i64 to f64
  %3 = arith.truncf %d : f64 to f32
  %e = arith.sitofp %b : i8 to f64
  %4 = arith.truncf %e : f64 to f32
  %f = arith.extf %h : f16 to f64
  %5 = arith.truncf %f : f64 to f16
  %one = arith.constant 1.0 : f32
  %6 = arith.bitcast %one : f32 to i32
  return %0, %1, %2, %3, %4, %5, %6 : index, i8, i16, f32, f32, f16, i32
}

func.func @comparisons(%x: i16, %y: i16, %c: i1) -> (i1, i1, i1, i1, i16, i16, i16) {
  %five = arith.constant 5 : i16
  %one = arith.constant 1 : i16
  %zero = arith.constant 0 : i16
  %true = arith.constant true
  %half = arith.constant -2.5 : f32
  %far = arith.constant 1.0e6 : f32
  %0 = arith.cmpi slt, %five, %x : i16
  %1 = arith.xori %0, %true : i1
  %float = arith.sitofp %x : i16 to f32
  %2 = arith.cmpf olt, %float, %half : f32
  %3 = arith.cmpf oge, %float, %far : f32
  %4 = arith.select %c, %one, %zero : i16
  %same = arith.cmpi eq, %x, %y : i16
  %5 = arith.select %same, %x, %y : i16
  %not = arith.xori %c, %true : i1
  %6 = arith.select %not, %x, %y : i16
  return %0, %1, %2, %3, %4, %5, %6 : i1, i1, i1, i1, i16, i16, i16
}

func.func @resource() -> tensor<2xi32> {
  %weights = arith.constant dense_resource<pair> : tensor<2xi32>
  %0 = arith.addi %weights, %weights : tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @elided() -> tensor<2xi32> {
  %weights = arith.constant dense_resource<__elided__> : tensor<2xi32>
  %0 = arith.addi %weights, %weights : tensor<2xi32>
  return %0 : tensor<2xi32>
}

{-# dialect_resources: { builtin: { pair: "0x040000000100000002000000" } } #-}
