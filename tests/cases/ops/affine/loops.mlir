#eight = 8 : index
#tile_end = affine_map<(i)[n] -> (i + 16, n)>

func.func @bounds(%n: index, %low: index) {
  affine.for %a = -3 to 0x20 step 4 {
    affine.for %b = %low to %n step 1 {
    } {demo.unroll = 2}
    affine.for %c = affine_map<(i) -> (i)>(%a) to min #tile_end(%a)[%n] step #eight {
      affine.yield
    }
    affine.for %d = max affine_map<()[s] -> (s, 0)>()[%low] to min affine_map<() -> (9)>()[] {
    }
    affine.for %e loc("kernel.c":7:3) = max %low to #eight {
    }
  }
  affine.for %widest = -9223372036854775808 to 9223372036854775807 iter_args() -> () {
  }
  return
}

func.func @carried(%values: memref<32xf32>, %zero: f32, %none: i32) -> (f32, i32) {
  %total, %count = affine.for %i = 0 to 32 iter_args(%sum loc("sum") = %zero, %seen = %none) -> (f32, i32) {
    %value = affine.load %values[%i] : memref<32xf32>
    %next = arith.addf %sum, %value : f32
    affine.yield {demo.last} %next, %seen : f32, i32
  }
  return %total, %count : f32, i32
}

func.func @parallel(%n: index, %one: f32, %bits: i8) {
  affine.parallel (%i, %j) = (0, symbol(%n) floordiv 2) to (symbol(%n), 64) step (8, 2 * 2) {
    affine.parallel (%x, %y) = (max(%i, %j, 1), max(%j)) to (min(%j + %i, symbol(%n)), %n + %i) step (1, 1) {
    } {demo.inner}
  }
  %reduced:2 = affine.parallel (%i) = (0) to (10) reduce ("mulf", "ori") -> (f32, i8) {
    affine.yield %one, %bits : f32, i8
  }
  %at:2 = affine.delinearize_index %n into (4) : index, index
  affine.parallel (%i, %j) = (%at#1, %at#0) to (%at#0 + 1, -9223372036854775807 - 1) {
  }
  affine.parallel () = () to () {
  }
  return
}

// Neither a negative step nor an attribute of a DMA op has a custom form.
func.func @generic_only(%tag: memref<i32>, %n: index) {
  "affine.dma_wait"(%tag, %n) {tag_map = affine_map<() -> ()>, demo.channel = 2} : (memref<i32>, index) -> ()
  "affine.for"() <{lowerBoundMap = affine_map<() -> (5)>, upperBoundMap = affine_map<() -> (0)>, step = -1 : index,
                   operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}
