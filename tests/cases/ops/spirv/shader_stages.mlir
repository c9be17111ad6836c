spirv.func @derivatives(%x: f32) "None" {
  %0 = spirv.DPdx %x : f32
  %1 = spirv.DPdy %0 : f32
  %2 = spirv.Fwidth %1 : f32
  %3 = spirv.DPdxFine %2 : f32
  %4 = spirv.DPdyFine %3 : f32
  %5 = spirv.FwidthFine %4 : f32
  %6 = spirv.DPdxCoarse %5 : f32
  %7 = spirv.DPdyCoarse %6 : f32
  %8 = spirv.FwidthCoarse %7 : f32
  spirv.Return
}

spirv.func @fragment(%input: !spirv.ptr<f32, Input>, %sample: i32, %offset: vector<2xf32>) "None" {
  %0 = spirv.GL.InterpolateAtCentroid %input : !spirv.ptr<f32, Input> -> f32
  %1 = spirv.GL.InterpolateAtSample %input, %sample : !spirv.ptr<f32, Input>, i32 -> f32
  %2 = spirv.GL.InterpolateAtOffset %input, %offset : !spirv.ptr<f32, Input>, vector<2xf32> -> f32
  spirv.EXT.BeginInvocationInterlock
  spirv.EXT.EndInvocationInterlock
  spirv.DemoteToHelperInvocation
  %3 = spirv.EXT.IsHelperInvocation : i1
  spirv.DebugPrintf "done\0A"
  spirv.DebugPrintf "%f at %d", %1, %sample : f32, i32
  spirv.TerminateInvocation
}

spirv.func @geometry() "None" {
  %stream = spirv.Constant 1 : i32
  spirv.EmitStreamVertex %stream : i32
  spirv.EndStreamPrimitive %stream : i32
  spirv.Return
}

spirv.func @groups(%x: f32, %index: i32, %ballot: vector<4xi32>) "None" {
  %0 = spirv.GroupNonUniformBroadcastFirst <Subgroup> %x : f32
  %1 = spirv.GroupNonUniformQuadBroadcast <Subgroup> %x, %index : f32, i32
  %2 = spirv.GroupNonUniformInverseBallot <Subgroup> %ballot : vector<4xi32>
  %3 = spirv.GroupNonUniformBallotBitExtract <Subgroup> %ballot, %index : vector<4xi32>, i32
  %4 = spirv.KHR.ReadClock <Device> : vector<2xi32>
  spirv.Return
}

!buffer = !spirv.ptr<!spirv.struct<(i32 [0], !spirv.rtarray<f32, stride=4> [4]), Block>, StorageBuffer>
!float = !spirv.ptr<f32, StorageBuffer>

spirv.func @buffers(%buffer: !buffer, %other: !float) "None" {
  %one = spirv.Constant 1 : i32
  %length = spirv.ArrayLength %buffer[1] : !buffer -> i32
  %element = spirv.InBoundsAccessChain %buffer[%one, %length] : !buffer, i32, i32 -> !float
  %0 = spirv.PtrEqual %element, %other : !float, !float
  %1 = spirv.PtrNotEqual %element, %other : !float, !float
  %2 = spirv.PtrDiff %element, %other : !float, !float -> i32
  %3 = spirv.AtomicLoad <Device> <Acquire|UniformMemory> %element : !float
  spirv.AtomicStore <Device> <None> %other, %3 : !float
  %4 = spirv.EXT.AtomicFMin <Device> <None> %other, %3 : !float
  %5 = spirv.EXT.AtomicFMax <Device> <None> %other, %4 : !float
  spirv.Return
}
