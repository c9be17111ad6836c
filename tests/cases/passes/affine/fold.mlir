// PIPELINE: lower-affine
func.func @constants(%n: index) {
  %c7 = arith.constant 7 : index
  %same = affine.apply affine_map<(i) -> (i)>(%n)
  %again = affine.min affine_map<()[n] -> (n)>()[%same]
  %number = affine.apply affine_map<(i) -> (-i floordiv 2)>(%c7)
  %least = affine.min affine_map<(i) -> (i, 5)>(%c7)
  %partly = affine.max affine_map<(i, j) -> (i * 2, j)>(%c7, %n)
  %digits:2 = affine.delinearize_index %c7 into (3) : index, index
  %joined = affine.linearize_index [%c7, %c7] by (%c7) : index
  "demo.use"(%again, %number, %least, %partly, %digits#0, %digits#1, %joined) : (index, index, index, index, index, index, index) -> ()
  return
}

// -----

// Nothing wraps: this product is left for run time.
func.func @overflow() -> index {
  %c4 = arith.constant 4 : index
  %product = affine.apply affine_map<(i) -> (i * 4611686018427387904)>(%c4)
  return %product : index
}

// -----

func.func @composed(%n: index) {
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to min affine_map<()[a] -> (a * 4, 20)>()[%c3] {
    %next = affine.apply affine_map<(i)[n] -> (i + n)>(%i)[%n]
    affine.for %j = 0 to min affine_map<(a, b) -> (a - b, b mod 4, 9)>(%next, %i) {}
    affine.if affine_set<(a)[n] : (a - n >= 0)>(%next)[%n] {}
    affine.parallel (%j) = (%next - %i) to (8) {}
  }
  return
}

// -----

func.func @idle_loops(%a: f32, %b: f32, %n: index) -> (f32, f32, f32, f32, f32) {
  %never = affine.for %i = 3 to 3 iter_args(%x = %a) -> f32 {
    %twice = arith.addf %x, %x : f32
    affine.yield %twice : f32
  }
  %unchanged = affine.for %i = 0 to %n iter_args(%x = %never) -> f32 {
    affine.yield %x : f32
  }
  %swapped:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  %unknown = affine.for %i = 0 to %n iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  return %never, %unchanged, %swapped#0, %swapped#1, %unknown : f32, f32, f32, f32, f32
}

// -----

memref.global constant @table : memref<2x2xi32> = dense<[[10, 11], [12, 13]]>

func.func @global(%i: index) -> (i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %known = affine.load %table[1, 0] : memref<2x2xi32>
  %outside = affine.load %table[0, 2] : memref<2x2xi32>
  %unknown = affine.load %table[%i, 0] : memref<2x2xi32>
  return %known, %outside, %unknown : i32, i32, i32
}

// -----

// Only the first bound has each digit with its stride.
func.func @rejoined(%linear: index) {
  %row, %column = affine.delinearize_index %linear into (8) : index, index
  affine.for %i = affine_map<(r, c) -> (c + r * 8 + 1)>(%row, %column) to affine_map<(r, c) -> (c + r * 9)>(%row, %column) {}
  return
}
