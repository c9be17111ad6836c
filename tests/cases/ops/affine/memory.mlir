func.func @elements(%grid: memref<?x16xf32>, %cell: memref<f32>, %n: index) {
  affine.for %i = 0 to 256 {
    %at:2 = affine.delinearize_index %i into (16) : index, index
    %swapped = affine.load %grid[%at#1, %at#0] : memref<?x16xf32>
    %diagonal = affine.load %grid[%at#0, %at#0] : memref<?x16xf32>
    %symbol_first = affine.load %grid[symbol(%n) - 1, %i mod 16] {demo.note} : memref<?x16xf32>
    affine.store %swapped, %grid[symbol(%n) - 1, %at#1 mod 16] : memref<?x16xf32>
    affine.store %diagonal, %cell[] : memref<f32>
    %row = affine.vector_load %grid[%i floordiv 16, 0] : memref<?x16xf32>, vector<16xf32>
    affine.vector_store %row, %grid[-(%i - 4) * 2, 0] : memref<?x16xf32>, vector<16xf32>
    affine.prefetch %grid[%i + 8, 0], read, locality<3>, data : memref<?x16xf32>
    affine.prefetch %cell[], write, locality<0>, instr {demo.note} : memref<f32>
  }
  return
}

func.func @transfers(%far: memref<64x8xf32>, %near: memref<8xf32, 1>, %tags: memref<2xi32>, %count: index, %stride: index) {
  affine.for %i = 0 to 64 {
    affine.dma_start %far[%i, 0], %near[0], %tags[%i mod 2], %count : memref<64x8xf32>, memref<8xf32, 1>, memref<2xi32>
    affine.dma_start %near[symbol(%count)], %far[%i, 0], %tags[0], %count, %stride, %count
        : memref<8xf32, 1>, memref<64x8xf32>, memref<2xi32>
    affine.dma_start %far[0, 0], %near[0], %tags[1], %count, : memref<64x8xf32>, memref<8xf32, 1>, memref<2xi32>
    affine.dma_wait %tags[%i mod 2], %count : memref<2xi32>
  }
  return
}
