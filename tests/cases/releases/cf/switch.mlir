// MLIR 15: sizes in tensors
func.func @f(%n: i32) {
  "cf.switch"(%n, %n)[^bb1, ^bb2] {case_operand_segments = dense<1> : tensor<1xi32>, case_values = dense<7> : vector<1xi32>, operand_segment_sizes = dense<[1, 0, 1]> : vector<3xi32>} : (i32, i32) -> ()
^bb1:
  return
^bb2(%x: i32):
  return
}
