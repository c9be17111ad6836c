// MLIR 15: the old prefix, names and cases
spv.module Logical GLSL450 requires #spv.vce<v1.3, [Shader, DotProductKHR], []> {
  spv.GlobalVariable @buffer bind(0, 1) : !spv.ptr<!spv.struct<(!spv.rtarray<f32, stride=4> [0])>, StorageBuffer>
  spv.func @main(%x: f32, %i: i32) "None" attributes {spv.entry_point_abi = #spv.entry_point_abi<local_size = dense<[8, 4, 1]> : vector<3xi32>>} {
    %zero = spv.Constant 0 : i32
    %base = spv.mlir.addressof @buffer : !spv.ptr<!spv.struct<(!spv.rtarray<f32, stride=4> [0])>, StorageBuffer>
    %cell = spv.AccessChain %base[%zero, %i] : !spv.ptr<!spv.struct<(!spv.rtarray<f32, stride=4> [0])>, StorageBuffer>, i32, i32
    %old = spv.AtomicFAddEXT "Device" "None" %cell, %x : !spv.ptr<f32, StorageBuffer>
    %pair = spv.CompositeConstruct %x, %old : vector<2xf32>
    spv.ControlBarrier Workgroup, Device, "Acquire|UniformMemory"
    %first = spv.GroupNonUniformElect Subgroup : i1
    spv.Return
  }
}

// -----
// MLIR 15: cases as numbers
func.func @f(%p: !spv.ptr<f32, Workgroup>) {
  %x = "spv.Load"(%p) {memory_access = 1 : i32} : (!spv.ptr<f32, Workgroup>) -> f32
  "spv.MemoryBarrier"() {memory_scope = 2 : i32, memory_semantics = 264 : i32} : () -> ()
  return
}

// -----
// MLIR 17: shuffles, dot products and atomics
func.func @f(%v: vector<4xi8>, %w: vector<2xf32>, %p: !spirv.ptr<i32, Workgroup>) {
  %0 = spirv.SDot %v, %v : (vector<4xi8>, vector<4xi8>) -> i32
  %1 = spirv.VectorShuffle [1 : i32, 2 : i32] %w : vector<2xf32>, %w : vector<2xf32> -> vector<2xf32>
  %2 = spirv.AtomicIAdd "Workgroup" "None" %p, %0 : !spirv.ptr<i32, Workgroup>
  %3 = spirv.AtomicCompareExchange "Workgroup" "Acquire" "None" %p, %0, %2 : !spirv.ptr<i32, Workgroup>
  return
}

// -----
// MLIR 17: a pointer into a physical buffer need not say whether it aliases
spirv.func @f(%p: !spirv.ptr<i32, PhysicalStorageBuffer>, %i: i32) "None" {
  %0 = spirv.AtomicIAdd "Device" "None" %p, %i : !spirv.ptr<i32, PhysicalStorageBuffer>
  spirv.Return
}

// -----
// MLIR 19: chains without their result, and reductions with one type
func.func @f(%p: !spirv.ptr<!spirv.array<4 x f32>, Function>, %i: i32, %x: f32) {
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<4 x f32>, Function>, i32
  %four = spirv.Constant 4 : i32
  %1 = spirv.GroupNonUniformFAdd "Subgroup" "ClusteredReduce" %x cluster_size(%four) : f32
  return
}

// -----
// MLIR 20: a type after each operand
func.func @f(%image: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %at: vector<2xf32>, %depth: f32) {
  %0 = spirv.ImageDrefGather %image : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %at : vector<2xf32>, %depth : f32 -> vector<4xf32>
  return
}

// -----
// NVIDIA's matrices are gone.
func.func private @f(!spirv.NV.coopmatrix<8x16xf32, Subgroup>)

// -----
// FOR 21: it implies `Block`
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @buffer bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
}

// -----
// FOR 21: it has no other decorations of a struct, and no switch
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @buffer bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>
  spirv.func @f(%i: i32) "None" {
    spirv.Switch %i : i32, [default: ^end]
  ^end:
    spirv.Return
  }
}
