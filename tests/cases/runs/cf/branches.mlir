func.func @a_countdown() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  cf.br ^test(%c4, %c0 : index, index)
^test(%left: index, %sum: index):
  %done = arith.cmpi eq, %left, %c0 : index
  cf.cond_br %done, ^choose, ^body
^body:
  %fewer = arith.subi %left, %c1 : index
  %more = arith.addi %sum, %left : index
  cf.br ^test(%fewer, %more : index, index)
^choose:
  %key = arith.index_cast %sum : index to i32
  cf.switch %key : i32, [default: ^never, 10: ^end]
^never:
  ub.unreachable
^end:
  return %sum : index
}

func.func @an_assertion_fails() {
  %no = arith.constant false
  cf.assert %no, "too far"
  return
}

func.func @a_branch_is_on_poison() {
  %poison = ub.poison : i1
  cf.cond_br %poison, ^end, ^end
^end:
  return
}

func.func @never_ends() {
  cf.br ^again
^again:
  cf.br ^again
}

func.func @reaches_the_unreachable() {
  ub.unreachable
}
