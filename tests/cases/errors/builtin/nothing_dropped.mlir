func.func @f(%a: f32) {
  %r = "arith.addf"(%a, %a) <{roundingmode = 1 : i32}> : (f32, f32) -> f32
  %s = "arith.addf"(%a, %a) <{fastmat = #arith.fastmath<fast>}> : (f32, f32) -> f32
  return
}

// -----

%c = "arith.constant"() <{value = 1 : i32}> {value = 2 : i32} : () -> i32

// -----

func.func @f(%i: index) {
  scf.index_switch %i {cases = array<i64: 7>}
  default {}
  return
}

// -----

%m = "memref.alloc"() {operandSegmentSizes = [0, 0]} : () -> memref<1xf32>

// -----

%m = "memref.alloc"() {operandSegmentSizes = array<i32: 0, 1>, operand_segment_sizes = array<i32: 0, 0>} : () -> memref<1xf32>

// -----

%m = memref.alloc() {operandSegmentSizes = array<i32: 1, 0>} : memref<1xf32>

// -----

func.func private @f(memref<4xf32, strided<[2]>, strided<[3]>>)

// -----

func.func private @f(!spirv<array<4 x f32> more>)

// -----

%large = arith.constant 1000.0 : f8E4M3FN
%negative = arith.constant -1.0 : f8E8M0FNU
%wide = arith.constant 1.0e400 : f128
%rounded = arith.constant 6.9 : f4E2M1FN
%saturated = arith.constant -7.0 : f4E2M1FN

// -----

func.func private @f(tensor<2x!quant.uniform<i8:f32:{0:2}, {1.0:200}>>)

// -----

func.func @f(%a: ui8) {
  cf.switch %a : ui8, [default: ^end, -1: ^end]
^end:
  return
}

// -----

"demo.op"() {a = distinct[5]<>, b = #demo.box<distinct[0]<>>} : () -> ()

// -----

"demo.op"() {a = #demo.box<#place>} : () -> () loc(#place)
#place = loc("here")
