func.func @ops(%x: index, %u: ui32) {
  %0 = index.add %x, %x
  %1 = index.sub %x, %x
  %2 = index.mul %x, %x
  %3 = index.maxs %x, %x
  %4 = index.maxu %x, %x
  %5 = index.mins %x, %x
  %6 = index.minu %x, %x
  %7 = index.shl %x, %x
  %8 = index.shrs %x, %x
  %9 = index.shru %x, %x
  %10 = index.and %x, %x
  %11 = index.or %x, %x
  %12 = index.xor %x, %x
  %13 = index.divs %x, %x
  %14 = index.divu %x, %x
  %15 = index.ceildivs %x, %x
  %16 = index.ceildivu %x, %x
  %17 = index.floordivs %x, %x
  %18 = index.rems %x, %x
  %19 = index.remu %x, %x
  %20 = index.casts %x : index to i32
  %21 = index.castu %u : ui32 to index
  %22 = index.cmp ule(%x, %x) {note = #index<cmp_predicate sgt>}
  %23 = index.sizeof
  %24 = index.constant -3
  %25 = index.constant {note} 7
  %26 = index.bool.constant true
  return
}
