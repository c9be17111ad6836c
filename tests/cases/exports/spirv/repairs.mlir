// Capabilities of a model, an op, a type, a built-in, a decoration and a mode; and the extensions of an old version.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [], []> {
  spirv.GlobalVariable @view built_in("ViewIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @color {sample, user_semantic = "COLOR"} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<(f64 [0], i64 [8])>, StorageBuffer>
  spirv.func @main() "None" {
    %yes = spirv.Constant true
    %all = spirv.KHR.SubgroupBallot %yes : vector<4xi32>
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main
  spirv.ExecutionMode @main "OriginUpperLeft"
  spirv.ExecutionMode @main "DenormPreserve", 32
}

// -----
// Of several capabilities, the one that needs no extension; and that of a reduction. No entry point needs Linkage.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
  spirv.func @sum(%x: i32) "None" {
    %0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %x : i32 -> i32
    spirv.Return
  }
}

// -----
// Halves that are only stored need less than bytes that are added.
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage], []> {
  spirv.GlobalVariable @half : !spirv.ptr<f16, Input>
  spirv.GlobalVariable @bytes : !spirv.ptr<!spirv.struct<(i8 [0])>, PushConstant>
  spirv.func @f(%byte: i8, %unused: i16) "None" {
    %p = spirv.mlir.addressof @half : !spirv.ptr<f16, Input>
    %0 = spirv.Load "Input" %p : f16
    %1 = spirv.FConvert %0 : f16 to f32
    %2 = spirv.IAdd %byte, %byte : i8
    spirv.Return
  }
}

// -----
// Capabilities that depend on the types of an op.
spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, Int8, Int64, VulkanMemoryModel], []> {
  spirv.func @atomics(%long: !spirv.ptr<i64, Workgroup>, %float: !spirv.ptr<f32, Workgroup>, %x: f32) "None" {
    %0 = spirv.AtomicIIncrement <Device> <None> %long : !spirv.ptr<i64, Workgroup>
    %1 = spirv.EXT.AtomicFAdd <Workgroup> <None> %float, %x : !spirv.ptr<f32, Workgroup>
    spirv.Return
  }
  spirv.func @dots(%packed: i32, %bytes: vector<4xi8>, %pair: vector<2xi32>, %brains: vector<2xbf16>) "None" {
    %0 = spirv.SDot %packed, %packed, <PackedVectorFormat4x8Bit> : i32 -> i32
    %1 = spirv.SDot %bytes, %bytes : vector<4xi8> -> i32
    %2 = spirv.SDot %pair, %pair : vector<2xi32> -> i64
    %3 = spirv.Dot %brains, %brains : vector<2xbf16> -> bf16
    %4 = spirv.Undef : !spirv.coopmatrix<8x8xbf16, Subgroup, MatrixA>
    spirv.Return
  }
  spirv.func @pointers(%c: i1, %buffer: !spirv.ptr<f32, StorageBuffer>, %shared: !spirv.ptr<f32, Workgroup>) "None" {
    %0 = spirv.Select %c, %buffer, %buffer : i1, !spirv.ptr<f32, StorageBuffer>
    %1 = spirv.Variable : !spirv.ptr<!spirv.ptr<f32, Workgroup>, Function>
    spirv.Return
  }
}

// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Int64], []> {
  spirv.GlobalVariable @samples : !spirv.ptr<!spirv.image<i64, Dim2D, NoDepth, NonArrayed, MultiSampled, NoSampler, R64ui>, UniformConstant>
  spirv.func @f(%line: !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, %i: i32) "None" {
    %0 = spirv.ImageRead %line, %i : !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, i32 -> f32
    spirv.ImageWrite %line, %i, %0 : !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, i32, f32
    spirv.Return
  }
}

// -----
// Before version 1.4 the interface is the inputs and outputs, also those that a callee uses.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @in : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @out : !spirv.ptr<f32, Output>
  spirv.GlobalVariable @own : !spirv.ptr<f32, Private>
  spirv.func @copy() "None" {
    %in = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>
    %own = spirv.mlir.addressof @own : !spirv.ptr<f32, Private>
    spirv.CopyMemory "Private" %own, "Input" %in ["Volatile"], ["Volatile"] : f32
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @copy() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @out, @own, @out
}

// -----
// From version 1.4 it is all variables.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.GlobalVariable @own : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @unused : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @tile : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Workgroup>
  spirv.func @main() "None" {
    %own = spirv.mlir.addressof @own : !spirv.ptr<f32, Private>
    %0 = spirv.Load "Private" %own : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @tile
}

// -----
// What takes ids gets those of constants.
spirv.module Physical64 OpenCL requires #spirv.vce<v1.2, [Kernel, Addresses], []> {
  spirv.GlobalVariable @data {alignment_id = 16 : i32, max_byte_offset_id = @size} : !spirv.ptr<f32, CrossWorkgroup>
  spirv.SpecConstant @size spec_id(0) = 64 : i32
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "LocalSizeId", 8, 4, 2
}

// -----
// Only the outer struct becomes a Block.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%p: !spirv.ptr<!spirv.struct<(!spirv.struct<(f32 [0])> [0])>, StorageBuffer>) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.AccessChain %p[%zero] : !spirv.ptr<!spirv.struct<(!spirv.struct<(f32 [0])> [0])>, StorageBuffer>, i32 -> !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
    spirv.Return
  }
}

// -----
// So does a struct of built-ins.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @vertex : !spirv.ptr<!spirv.struct<(vector<4xf32> [BuiltIn=0])>, Output>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @vertex
}

// -----
// A variable in a loop starts anew in each round. In version 1.6, the targets of a branch must differ.
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %c, ^continue, ^continue
    ^continue:
      %one = spirv.Constant 1.0 : f32
      %v = spirv.Variable init(%one) : !spirv.ptr<f32, Function>
      spirv.BranchConditional %c, ^header, ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
