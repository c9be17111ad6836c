func.func @f(%a: i8) {
  "cf.assert"(%a) <{msg = "odd"}> : (i8) -> ()
  return
}
// -----
func.func @f(%a: i8) {
  cf.br ^end(%a : i8)
^end:
  return
}
// -----
func.func @f(%a: i1) {
  cf.cond_br %a, ^end(%a : i1), ^end(%a : i1)
^end(%x: i8):
  return
}
// -----
func.func @f(%a: i1) {
  cf.cond_br %a weights([1, 2, 3]), ^end, ^end
^end:
  return
}
// -----
func.func @f(%a: i1) {
  cf.cond_br %a weights([0, 0]), ^end, ^end
^end:
  return
}
// -----
func.func @f(%a: i1) {
  cf.cond_br %a weights([1, 2147483648]), ^end, ^end
^end:
  return
}
// -----
func.func @f(%a: index) {
  cf.switch %a : index, [default: ^end]
^end:
  return
}
// -----
func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^end, 256: ^end]
^end:
  return
}
// -----
func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^end, 0: ^end, 1: ^end(%a : i8)]
^end:
  return
}
// -----
func.func @f(%a: i8) {
  "cf.switch"(%a)[^end, ^end] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: -1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
// -----
func.func @f(%a: i8) {
  "cf.switch"(%a)[^end, ^end] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
// -----
func.func @f(%a: i8) {
  "cf.switch"(%a)[^end, ^end] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
// -----
func.func @f(%a: i8) {
  "cf.switch"(%a)[^end, ^end] <{case_values = dense<1> : vector<1xi4>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
// -----
func.func @f(%a: i8) {
  "cf.switch"(%a)[^end] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
// -----
func.func @f(%a: i8) {
  "cf.switch"(%a)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
// -----
func.func @f(%a: i1) {
  "cf.cond_br"(%a)[^end, ^end] {operandSegmentSizes = array<i64: 1, 0, 0>} : (i1) -> ()
^end:
  return
}
// -----
func.func @f(%a: i1) {
  "cf.cond_br"(%a)[^end, ^end] <{operandSegmentSizes = array<i32: 1>}> : (i1) -> ()
^end:
  return
}
