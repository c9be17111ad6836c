func.func @integers() -> (vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %x = arith.constant dense<[7, -7, 127]> : vector<3xi8>
  %y = arith.constant dense<[2, 2, 3]> : vector<3xi8>
  %addi = arith.addi %x, %y : vector<3xi8>
  %subi = arith.subi %x, %y : vector<3xi8>
  %muli = arith.muli %x, %y : vector<3xi8>
  %andi = arith.andi %x, %y : vector<3xi8>
  %ori = arith.ori %x, %y : vector<3xi8>
  %xori = arith.xori %x, %y : vector<3xi8>
  %maxsi = arith.maxsi %x, %y : vector<3xi8>
  %maxui = arith.maxui %x, %y : vector<3xi8>
  %minsi = arith.minsi %x, %y : vector<3xi8>
  %minui = arith.minui %x, %y : vector<3xi8>
  %divsi = arith.divsi %x, %y : vector<3xi8>
  %divui = arith.divui %x, %y : vector<3xi8>
  %ceildivsi = arith.ceildivsi %x, %y : vector<3xi8>
  %ceildivui = arith.ceildivui %x, %y : vector<3xi8>
  %floordivsi = arith.floordivsi %x, %y : vector<3xi8>
  %remsi = arith.remsi %x, %y : vector<3xi8>
  %remui = arith.remui %x, %y : vector<3xi8>
  %shli = arith.shli %x, %y : vector<3xi8>
  %shrsi = arith.shrsi %x, %y : vector<3xi8>
  %shrui = arith.shrui %x, %y : vector<3xi8>
  return %addi, %subi, %muli, %andi, %ori, %xori, %maxsi, %maxui, %minsi, %minui, %divsi, %divui, %ceildivsi, %ceildivui, %floordivsi, %remsi, %remui, %shli, %shrsi, %shrui : vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}

func.func @wide_results() -> (i8, i1, i8, i8, i8, i8, i128) {
  %x = arith.constant -2 : i8
  %y = arith.constant 3 : i8
  %sum, %carry = arith.addui_extended %x, %y : i8, i1
  %low, %signed_high = arith.mulsi_extended %x, %y : i8
  %same, %unsigned_high = arith.mului_extended %x, %y : i8
  %long = arith.constant 18446744073709551616 : i128
  %longer = arith.addi %long, %long : i128
  return %sum, %carry, %low, %signed_high, %same, %unsigned_high, %longer : i8, i1, i8, i8, i8, i8, i128
}

func.func @floats() -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, vector<4xi1>, vector<4xf32>) {
  %x = arith.constant dense<[5.5, -0.0, 0x7FC00000, -1.0]> : vector<4xf32>
  %y = arith.constant dense<[2.0, 0.0, 1.0, 0.0]> : vector<4xf32>
  %addf = arith.addf %x, %y : vector<4xf32>
  %subf = arith.subf %x, %y : vector<4xf32>
  %mulf = arith.mulf %x, %y : vector<4xf32>
  %divf = arith.divf %x, %y : vector<4xf32>
  %remf = arith.remf %x, %y : vector<4xf32>
  %maximumf = arith.maximumf %x, %y : vector<4xf32>
  %minimumf = arith.minimumf %x, %y : vector<4xf32>
  %maxnumf = arith.maxnumf %x, %y : vector<4xf32>
  %minnumf = arith.minnumf %x, %y : vector<4xf32>
  %negf = arith.negf %x : vector<4xf32>
  %ordered = arith.cmpf oge, %x, %y : vector<4xf32>
  %unordered = arith.cmpf ult, %x, %y : vector<4xf32>
  %chosen = arith.select %ordered, %x, %y : vector<4xi1>, vector<4xf32>
  return %addf, %subf, %mulf, %divf, %remf, %maximumf, %minimumf, %maxnumf, %minnumf, %negf, %ordered, %unordered, %chosen : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, vector<4xi1>, vector<4xf32>
}

func.func @casts() -> (i32, i32, index, index, i4, i32, f32, f32, i8, i8, f64, f8E5M2, f8E5M2, f32, f4E2M1FN, i1) {
  %n = arith.constant -2 : i8
  %x = arith.constant 2.75 : f32
  %scale = arith.constant 2.0 : f8E8M0FNU
  %signed = arith.extsi %n : i8 to i32
  %unsigned = arith.extui %n : i8 to i32
  %index = arith.index_cast %n : i8 to index
  %size = arith.index_castui %n : i8 to index
  %short = arith.trunci %n : i8 to i4
  %bits = arith.bitcast %x : f32 to i32
  %from_signed = arith.sitofp %n : i8 to f32
  %from_unsigned = arith.uitofp %n : i8 to f32
  %to_signed = arith.fptosi %from_signed : f32 to i8
  %to_unsigned = arith.fptoui %x : f32 to i8
  %long = arith.extf %x : f32 to f64
  %nearest = arith.truncf %x : f32 to f8E5M2
  %down = arith.truncf %x downward : f32 to f8E5M2
  %scaled_up = arith.scaling_extf %nearest, %scale : f8E5M2, f8E8M0FNU to f32
  %scaled_down = arith.scaling_truncf %scaled_up, %scale : f32, f8E8M0FNU to f4E2M1FN
  %less = arith.cmpi ult, %signed, %unsigned : i32
  return %signed, %unsigned, %index, %size, %short, %bits, %from_signed, %from_unsigned, %to_signed, %to_unsigned, %long, %nearest, %down, %scaled_up, %scaled_down, %less : i32, i32, index, index, i4, i32, f32, f32, i8, i8, f64, f8E5M2, f8E5M2, f32, f4E2M1FN, i1
}

func.func @poison_may_be_thrown_away() -> i8 {
  %x = arith.constant 9 : i8
  %no = arith.constant false
  %poison = arith.shli %x, %x : i8
  %chosen = arith.select %no, %poison, %x : i8
  return %chosen : i8
}

func.func @poison_is_returned() -> i8 {
  %x = arith.constant 100 : i8
  %sum = arith.addi %x, %x overflow<nsw> : i8
  %more = arith.addi %sum, %x : i8
  return %more : i8
}

func.func @a_float_does_not_fit() -> i8 {
  %x = arith.constant 300.0 : f32
  %n = arith.fptosi %x : f32 to i8
  return %n : i8
}

func.func @a_divisor_is_zero() -> i32 {
  %zero = arith.constant 0 : i32
  %quotient = arith.divui %zero, %zero : i32
  return %quotient : i32
}

func.func @a_quotient_overflows() -> i8 {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %quotient = arith.divsi %least, %minus_one : i8
  return %quotient : i8
}
