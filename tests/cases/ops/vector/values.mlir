func.func @values(%v: vector<2x[4]xf32>, %x: f32, %i: index) {
  %0 = vector.broadcast %x : f32 to vector<1xf32>
  %1 = vector.broadcast %0 : vector<1xf32> to vector<2x[4]xf32>
  %2 = vector.extract %v[%i] : vector<[4]xf32> from vector<2x[4]xf32>
  %3 = vector.extract %v[1, -1] : vector<1xf32> from vector<2x[4]xf32>
  %4 = vector.insert %x, %v[0, %i] : f32 into vector<2x[4]xf32>
  %5 = vector.fma %v, %1, %4 : vector<2x[4]xf32>
  %6 = vector.reduction <maxnumf>, %2 : vector<[4]xf32> into f32
  %7 = vector.reduction #vector.kind<add>, %2, %x fastmath<reassoc> : vector<[4]xf32> into f32
  return
}

func.func @masks(%n: index) {
  %0 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %1 = vector.constant_mask [1] : vector<i1>
  %2 = vector.create_mask %n, %n : vector<2x3xi1>
  return
}

func.func @printing(%v: vector<2xi8>) {
  vector.print %v : vector<2xi8>
  vector.print %v : vector<2xi8> punctuation <comma>
  vector.print punctuation <close>
  vector.print punctuation <newline> str "done\n"
  return
}
