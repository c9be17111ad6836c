func.func @branches(%c: i1, %x: f32) {
  cf.assert %c, "a \"quoted\" line\n" {note}
  cf.cond_br %c, ^left, ^right(%x, %c : f32, i1)
^left:
  cf.br ^right(%x, %c : f32, i1) {note}
^right(%y: f32, %again: i1):
  cf.cond_br %again weights([9, 1]), ^right(%y, %c : f32, i1), ^end
^end:
  cf.br ^left
}

func.func @switches(%a: i8, %wide: i64, %x: f32) {
  cf.switch %a : i8, [default: ^one(%x : f32), -1: ^none, 7: ^two(%x, %a : f32, i8), 200: ^one(%x : f32)] {note}
^none:
  cf.switch %a : i8, [default: ^none]
^one(%y: f32):
  cf.switch %wide : i64, [default: ^none, -1: ^none]
^two(%z: f32, %b: i8):
  return
}

func.func @from_mlir_16(%flag: i1) {
  "cf.cond_br"(%flag, %flag)[^end, ^carry] {operand_segment_sizes = array<i32: 1, 0, 1>} : (i1, i1) -> ()
^carry(%carried: i1):
  return
^end:
  return
}
