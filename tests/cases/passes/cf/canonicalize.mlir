// PIPELINE: canonicalize

func.func private @use(i1)

func.func @diamond(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "never fails"
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^end(%x : i32)
^right:
  cf.br ^end(%y : i32)
^end(%z: i32):
  return %z : i32
}

func.func @tested_twice(%c: i1) {
  cf.cond_br %c, ^again, ^end
^again:
  func.call @use(%c) : (i1) -> ()
  cf.cond_br %c, ^end, ^never
^never:
  ub.unreachable
^end:
  return
}

func.func @switch(%k: i32, %c: i1) {
  cf.switch %k : i32, [default: ^other, 1: ^end, 2: ^other]
^other:
  func.call @use(%c) : (i1) -> ()
  cf.switch %k : i32, [default: ^end, 1: ^other]
^end:
  return
}

func.func @without_end() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// -----

func.func @f(%x: i32, %a: i32, %b: i32) -> i32 {
 cf.switch %x : i32, [default: ^a, 1: ^a, 1: ^b]
^a: return %a : i32
^b: return %b : i32
}
