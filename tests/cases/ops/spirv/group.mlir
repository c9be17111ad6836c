spirv.func @uniform(%i: i32, %f: vector<2xf32>, %p: i1, %id: vector<3xi32>) "None" {
  %0 = spirv.GroupIAdd <Workgroup> <Reduce> %i : i32
  %1 = spirv.GroupSMax <Workgroup> <Reduce> %i : i32
  %2 = spirv.GroupSMin <Workgroup> <Reduce> %i : i32
  %3 = spirv.GroupUMax <Workgroup> <Reduce> %i : i32
  %4 = spirv.GroupUMin <Workgroup> <Reduce> %i : i32
  %5 = spirv.KHR.GroupIMul <Workgroup> <Reduce> %i : i32
  %6 = spirv.GroupFAdd <Subgroup> <InclusiveScan> %f : vector<2xf32>
  %7 = spirv.GroupFMax <Subgroup> <InclusiveScan> %f : vector<2xf32>
  %8 = spirv.GroupFMin <Subgroup> <InclusiveScan> %f : vector<2xf32>
  %9 = spirv.KHR.GroupFMul <Subgroup> <InclusiveScan> %f : vector<2xf32>
  %10 = spirv.GroupBroadcast <Workgroup> %f, %id : vector<2xf32>, vector<3xi32>
  %11 = spirv.KHR.SubgroupBallot %p : vector<4xi32>
  spirv.Return
}

spirv.func @non_uniform(%i: i32, %f: f16, %p: i1, %ballot: vector<4xi32>) "None" {
  %two = spirv.Constant 2 : i32
  %0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %i : i32 -> i32
  %1 = spirv.GroupNonUniformIMul <Subgroup> <Reduce> %i : i32 -> i32
  %2 = spirv.GroupNonUniformSMax <Subgroup> <Reduce> %i : i32 -> i32
  %3 = spirv.GroupNonUniformSMin <Subgroup> <Reduce> %i : i32 -> i32
  %4 = spirv.GroupNonUniformUMax <Subgroup> <Reduce> %i : i32 -> i32
  %5 = spirv.GroupNonUniformUMin <Subgroup> <Reduce> %i : i32 -> i32
  %6 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <Reduce> %i : i32 -> i32
  %7 = spirv.GroupNonUniformBitwiseOr <Subgroup> <Reduce> %i : i32 -> i32
  %8 = spirv.GroupNonUniformBitwiseXor <Subgroup> <Reduce> %i : i32 -> i32
  %9 = spirv.GroupNonUniformFAdd <Workgroup> <ClusteredReduce> %f cluster_size(%two) : f16, i32 -> f16
  %10 = spirv.GroupNonUniformFMul <Workgroup> <ClusteredReduce> %f cluster_size(%two) : f16, i32 -> f16
  %11 = spirv.GroupNonUniformFMax <Workgroup> <ClusteredReduce> %f cluster_size(%two) : f16, i32 -> f16
  %12 = spirv.GroupNonUniformFMin <Workgroup> <ClusteredReduce> %f cluster_size(%two) : f16, i32 -> f16
  %13 = spirv.GroupNonUniformLogicalAnd <Subgroup> <ExclusiveScan> %p : i1 -> i1
  %14 = spirv.GroupNonUniformLogicalOr <Subgroup> <ExclusiveScan> %p : i1 -> i1
  %15 = spirv.GroupNonUniformLogicalXor <Subgroup> <ExclusiveScan> %p : i1 -> i1
  %16 = spirv.GroupNonUniformElect <Subgroup> : i1
  %17 = spirv.GroupNonUniformAll <Subgroup> %p : i1
  %18 = spirv.GroupNonUniformAny <Subgroup> %p : i1
  %19 = spirv.GroupNonUniformAllEqual <Subgroup> %f : f16, i1
  %20 = spirv.GroupNonUniformBallot <Subgroup> %p : vector<4xi32>
  %21 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %ballot : vector<4xi32>, i32
  %22 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %ballot : vector<4xi32>, i32
  %23 = spirv.GroupNonUniformBallotBitCount <Subgroup> <InclusiveScan> %ballot : vector<4xi32> -> i32
  %24 = spirv.GroupNonUniformBroadcast <Subgroup> %f, %two : f16, i32
  %25 = spirv.GroupNonUniformShuffle <Subgroup> %f, %two : f16, i32
  %26 = spirv.GroupNonUniformShuffleDown <Subgroup> %f, %two : f16, i32
  %27 = spirv.GroupNonUniformShuffleUp <Subgroup> %f, %two : f16, i32
  %28 = spirv.GroupNonUniformShuffleXor <Subgroup> %f, %two : f16, i32
  %29 = spirv.GroupNonUniformRotateKHR <Subgroup> %f, %i : f16, i32 -> f16
  %30 = spirv.GroupNonUniformRotateKHR <Subgroup> %f, %i, cluster_size(%two) : f16, i32, i32 -> f16
  %31 = spirv.GroupNonUniformQuadSwap <Subgroup> %f %two : f16, i32
  spirv.Return
}

// From version 1.5 on, the id need not be a constant.
spirv.module Logical GLSL450 attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [GroupNonUniformBallot], []>, #spirv.resource_limits<>>
} {
  spirv.func @any_id(%i: i32) "None" {
    %0 = spirv.GroupNonUniformBroadcast <Subgroup> %i, %i : i32, i32
    spirv.Return
  }
}
