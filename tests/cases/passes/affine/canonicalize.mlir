// PIPELINE: canonicalize

func.func @maps(%m: memref<64x64xf32>, %n: index, %x: f32) {
  %four = arith.constant 4 : index
  %vague = memref.cast %m : memref<64x64xf32> to memref<?x?xf32>
  %end = affine.apply affine_map<()[s] -> (s * 2)>()[%four]
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to min affine_map<(i)[s] -> (s, 100 - i)>(%i)[%end] {
      %both = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      affine.store %x, %vague[%both floordiv 8, %both mod 8] : memref<?x?xf32>
      affine.if affine_set<(k)[s] : (k - s >= 0)>(%both)[%four] {
        affine.store %x, %m[%j, %n] : memref<64x64xf32>
      } else {
      }
    }
  }
  return
}

func.func @extremes(%a: index, %b: index) -> (index, index) {
  %inner = affine.min affine_map<()[a, b] -> (b + 1, a)>()[%a, %b]
  %0 = affine.min affine_map<()[i, a] -> (i, 16, a)>()[%inner, %a]
  %1 = affine.max affine_map<()[a] -> (a + 1, a + 1)>()[%a]
  return %0, %1 : index, index
}

func.func @digits(%i: index, %j: index) -> (index, index, index, index, index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %parts:4 = affine.delinearize_index %i into (2, 1, %four, 8) : index, index, index, index
  %0 = affine.linearize_index [%j, %parts#2, %parts#3] by (4, 8) : index
  %joined = affine.linearize_index disjoint [%zero, %i, %j] by (2, 3, 16) : index
  %1:3 = affine.delinearize_index %joined into (3, 4, 4) : index, index, index
  return %0, %parts#1, %1#0, %1#1, %1#2 : index, index, index, index, index
}

// -----

func.func private @use(index)
func.func @f(%m: memref<?xf32>, %t: tensor<?xf32>, %n: index) {
 %c0 = arith.constant 0 : index
 %c1 = arith.constant 1 : index
 scf.for %i = %c0 to %n step %c1 {
  %a = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %k = affine.max affine_map<(d0)[s0] -> (d0 mod s0, 3)>(%n)[%a]
  func.call @use(%k) : (index) -> ()
 }
 return
}

// -----

func.func private @n() -> index
func.func @f(%x: index) -> (index, index) {
 %d:3 = affine.delinearize_index %x into (2, 3, 5) : index, index, index
 %n = func.call @n() : () -> index
 %l = affine.linearize_index [%d#0, %d#1] by (%n, 3) : index
 return %l, %d#2 : index, index
}

// -----

func.func @f(%x: index) -> (index, index) {
 %d:3 = affine.delinearize_index %x into (8, 3, 5) : index, index, index
 %l = affine.linearize_index [%d#0, %d#1] by (1, 3) : index
 return %l, %d#2 : index, index
}
