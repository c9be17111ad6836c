#shift = affine_map<(i) -> (i + 1)>
#more = dense_resource<other> : tensor<1xi8>
!pair = tuple<i1, i8>

"demo.op"() {
  aliases = #demo.box<#shift, !pair, "#shift", #other, #shift.x, #shift<1>>,
  map = affine_map<(i) -> (i * 2)>,
  weights = #demo.box<dense_resource<blob> : tensor<1xi8>, #more, distinct[7]<>>
} : () -> !demo.box<!pair>

{-# dialect_resources: { builtin: { blob: "0x0100000007", other: "0x0100000008" } } #-}
