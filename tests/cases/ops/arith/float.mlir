func.func @arithmetic(%x: f32, %v: vector<2x2xbf16>) {
  %0 = arith.negf %x fastmath<nsz> : f32
  %1 = arith.addf %x, %0 : f32
  %2 = arith.subf %v, %v fastmath<ninf, nnan> : vector<2x2xbf16>
  %3 = arith.mulf %x, %1 fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %4 = arith.divf %x, %3 fastmath<none> {note} : f32
  %5 = arith.remf %x, %4 {fastmath = #arith.fastmath<fast>} : f32
  %6 = arith.maximumf %x, %5 : f32
  %7 = arith.minimumf %x, %6 : f32
  %8 = arith.maxnumf %x, %7 : f32
  %9 = arith.minnumf %x, %8 : f32
  return
}
