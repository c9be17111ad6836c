func.func @arithmetic() -> (index, index, index, index, index, index, index) {
  %x = index.constant -7
  %y = index.constant 2
  %add = index.add %x, %y
  %sub = index.sub %x, %y
  %mul = index.mul %x, %y
  %maxs = index.maxs %x, %y
  %maxu = index.maxu %x, %y
  %mins = index.mins %x, %y
  %minu = index.minu %x, %y
  return %add, %sub, %mul, %maxs, %maxu, %mins, %minu : index, index, index, index, index, index, index
}

func.func @bits() -> (index, index, index, index, index, index) {
  %x = index.constant -7
  %y = index.constant 3
  %shl = index.shl %x, %y
  %shrs = index.shrs %x, %y
  %shru = index.shru %x, %y
  %and = index.and %x, %y
  %or = index.or %x, %y
  %xor = index.xor %x, %y
  return %shl, %shrs, %shru, %and, %or, %xor : index, index, index, index, index, index
}

func.func @quotients() -> (index, index, index, index, index, index, index) {
  %x = index.constant -7
  %y = index.constant 2
  %divs = index.divs %x, %y
  %divu = index.divu %x, %y
  %ceildivs = index.ceildivs %x, %y
  %ceildivu = index.ceildivu %x, %y
  %floordivs = index.floordivs %x, %y
  %rems = index.rems %x, %y
  %remu = index.remu %x, %y
  return %divs, %divu, %ceildivs, %ceildivu, %floordivs, %rems, %remu : index, index, index, index, index, index, index
}

func.func @casts_and_comparisons() -> (index, index, i8, i1, i1, i1) {
  %byte = arith.constant -2 : i8
  %signed = index.casts %byte : i8 to index
  %unsigned = index.castu %byte : i8 to index
  %width = index.sizeof
  %narrow = index.casts %width : index to i8
  %less = index.cmp slt(%signed, %unsigned)
  %below = index.cmp ult(%signed, %unsigned)
  %true = index.bool.constant true
  return %signed, %unsigned, %narrow, %less, %below, %true : index, index, i8, i1, i1, i1
}

func.func @division_by_zero() -> (index) {
  %x = index.constant 1
  %y = index.constant 0
  %divu = index.divu %x, %y
  return %divu : index
}

func.func @a_shift_too_far() -> (index) {
  %x = index.constant 1
  %y = index.constant 64
  %shl = index.shl %x, %y
  return %shl : index
}
