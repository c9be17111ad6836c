!data = !spirv.ptr<!spirv.struct<Data, (!spirv.rtarray<f32, stride=4> [0, NonWritable]), Block>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []>
    attributes {decorations = [{built_in = "WorkgroupSize", target = @size}]} {
  spirv.SpecConstant @width spec_id(0) = 64 : i32
  spirv.SpecConstant @one = 1 : i32
  spirv.SpecConstantComposite @size (@width, @one, @one) : vector<3xi32>
  spirv.GlobalVariable @data bind(0, 1) : !data
  spirv.GlobalVariable @total {null_initializer} : !spirv.ptr<f32, Private>

  spirv.func @sum() "None" attributes {entry_name = "main"} {
    %zero = spirv.Constant 0 : i32
    %none = spirv.Constant 0.0 : f32
    %count = spirv.mlir.referenceof @width : i32
    %data = spirv.mlir.addressof @data : !data
    %result = spirv.mlir.loop control(DontUnroll) -> f32 {
      spirv.Branch ^header(%zero, %none : i32, f32)
    ^header(%i: i32, %sum: f32):
      %more = spirv.ULessThan %i, %count : i32
      spirv.BranchConditional %more, ^body, ^exit
    ^body:
      %place = spirv.AccessChain %data[%zero, %i] : !data, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
      %item = spirv.Load "StorageBuffer" %place ["Aligned", 4] : f32
      %is_bad = spirv.IsNan %item : f32
      spirv.Branch ^check {opens_selection = 1}
    ^check:
      spirv.BranchConditional %is_bad, ^break, ^checked
    ^break:
      spirv.Branch ^exit
    ^checked:
      spirv.Branch ^next {closes_selection = 1}
    ^next:
      %step = spirv.Constant 1 : i32
      %j = spirv.IAdd %i, %step : i32
      %size = spirv.GL.FAbs %item : f32
      %added = spirv.FAdd %sum, %size {no_contraction} : f32
      spirv.Branch ^header(%j, %added : i32, f32)
    ^exit:
      spirv.mlir.merge %sum : f32
    }
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    %total = spirv.mlir.addressof @total : !spirv.ptr<f32, Private>
    spirv.Store "Private" %total, %result : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @sum
  spirv.ExecutionMode @sum "LocalSize", 1, 1, 1
}
