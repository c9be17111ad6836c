// The source of the files beside it, which must never be written again: they stand for files that users have.
//   mlirs-VERSION.mlirbc  mlirs-opt sample.mlir --allow-unregistered-dialect --emit-bytecode
//   version-N.mlirbc      the same with MLIR 22's mlir-opt and --emit-bytecode-version=N
#origin = loc(callsite("layer"("model.py":3:7 to :20) at fused<"inlined">["main.py":9:1, "main.py":12:1 to 14:2]))
module @sample attributes {
  sample.numbers = [true, -3 : i8, 70000 : index, -1 : i100, 0.5 : f16, 2.0 : f80, 1.0 : f8E4M3FN, array<i16: 1, -2>],
  sample.names = {nested = @sample::@count, one = distinct[0]<"x">, same = distinct[0]<"x">, typed = "s" : i8, unit},
  sample.elements = [dense<[true, false, true]> : tensor<3xi1>, sparse<[[1]], [2.5]> : vector<4xf32>,
                     dense<["a", "b"]> : tensor<2x!other.string>, dense_resource<weights> : tensor<2xi16>],
  sample.types = [tuple<complex<f64>, none>, vector<2x[4]xui8>, tensor<?xbf16, "csr">, tensor<*xf128>,
                  memref<4xf32, strided<[2]>, 1>, memref<*xsi32, 2>, memref<*xf32>],
  sample.quantized = [!quant.any<i4>, !quant.any<u8<1:254>:f32>, !quant.calibrated<f32<-1.0:2.0>>,
                      !quant.uniform<i8:f32, 0.5:-3>, !quant.uniform<i8:f32:1, {0.5, 0.25:7}>,
                      !quant.uniform<i8:f32:{0:1, 1:4}, {{0.5, 0.25}, {1.0, 2.0:-3}}>]
} {
  func.func @sum(%data: memref<?xf32> {sample.in}, %n: index loc(unknown)) -> f32 {
    %zero = arith.constant 0.0 : f32 loc(#origin)
    %total = affine.for %i = 0 to %n step 2 iter_args(%so_far = %zero) -> f32 {
      %x = affine.load %data[%i + 1] : memref<?xf32>
      %next = arith.addf %so_far, %x fastmath<nnan> {sample.note} : f32
      affine.yield %next : f32
    }
    return %total : f32
  }
  func.func private @count(%go: i1, %start: i32) -> i32 {
    cf.br ^define
  ^use(%last: i32):
    %sum = arith.addi %later, %last : i32
    return %sum : i32
  ^define:
    %later = arith.muli %start, %start : i32
    %pair:2 = "other.op"(%later) ({
      "other.use"(%cycle#0, %cycle#1, %later) : (i32, i32, i32) -> ()
      %cycle:2 = "other.define"(%cycle#1, %cycle#0) : (i32, i32) -> (i32, i32)
      "other.use"(%cycle#0) : (i32) -> ()
    }, {}) {mode = #other.mode<fast>} : (i32) -> (i32, i32)
    cf.cond_br %go, ^use(%later : i32), ^define
  }
}

{-#
  dialect_resources: {builtin: {weights: "0x1000000001000200"}},
  external_resources: {profiler: {enabled: true, name: "run", samples: "0x08000000CAFE"}}
#-}
