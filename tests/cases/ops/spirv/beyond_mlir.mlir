// MLIR 22 refuses these, crashes on them, or prints them in a form that it cannot read.

spirv.module Logical GLSL450 {
  spirv.SpecConstant @width = 8 : i32
  spirv.SpecConstantComposite @row (@width, @width) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @same (@width) : vector<2xi32>
  spirv.SpecConstantComposite @grid (@row, @same) : !spirv.array<2 x vector<2xi32>>

  spirv.func @spec_constants_are_constants(%v: i32) "None" {
    %w = spirv.mlir.referenceof @width : i32
    %twice = spirv.SpecConstantOperation wraps "spirv.IAdd"(%w, %w) : (i32, i32) -> i32
    %0 = spirv.Variable init(%twice) : !spirv.ptr<i32, Function>
    %1 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %v cluster_size(%w) : i32, i32 -> i32
    %2 = spirv.GroupNonUniformRotateKHR <Subgroup> %v, %v, cluster_size(%twice) : i32, i32, i32 -> i32
    %3 = spirv.GroupNonUniformBroadcast <Subgroup> %v, %twice : i32, i32
    spirv.Return
  }

  spirv.func @unreadable(%p: !spirv.ptr<i32, StorageBuffer>, %v: vector<2xi32>, %i: i32, %wide: i64) "None" {
    spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %p, %v : vector<2xi32>
    "spirv.Store"(%p, %i) {note} : (!spirv.ptr<i32, StorageBuffer>, i32) -> ()
    spirv.CopyMemory "StorageBuffer" %p, "StorageBuffer" %p : i32 {note}
    %0 = "spirv.AccessChain"(%p) : (!spirv.ptr<i32, StorageBuffer>) -> !spirv.ptr<i32, StorageBuffer>
    %1 = "spirv.CompositeConstruct"() : () -> !spirv.struct<()>
    %2 = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor> {alignment = 4 : i32}
      : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.coopmatrix<4x4xi32, Subgroup, MatrixA>
    "spirv.mlir.loop"() <{loop_control = #spirv.loop_control<Unroll|DependencyInfinite>}> ({}) : () -> ()
    spirv.Switch %wide : i64, [default: ^done, -1: ^done]
  ^done:
    spirv.Return
  }
}
