func.func @positions() {
  %0 = gpu.thread_id x
  %1 = gpu.block_dim y upper_bound 64
  %2 = gpu.block_id z {my.note}
  %3 = gpu.grid_dim x
  %4 = gpu.global_id y
  %5 = gpu.cluster_id z
  %6 = gpu.cluster_dim x
  %7 = gpu.cluster_block_id y
  %8 = gpu.cluster_dim_blocks z
  %9 = gpu.lane_id
  %10 = gpu.lane_id upper_bound 32
  %11 = gpu.subgroup_id : index
  %12 = gpu.num_subgroups upper_bound 4 : index
  %13 = gpu.subgroup_size : index
  gpu.barrier
  gpu.printf "done"
  return
}

func.func @together(%x: f32, %v: vector<4xi32>, %lane: i32) {
  %0 = gpu.all_reduce add %x {} : (f32) -> f32
  %1 = gpu.all_reduce %x uniform {
  ^bb0(%left: f32, %right: f32):
    %sum = arith.addf %left, %right : f32
    gpu.yield %sum : f32
  } {my.note} : (f32) -> f32
  %2 = gpu.subgroup_reduce maximumf %x uniform : (f32) -> f32
  %3 = gpu.subgroup_reduce xor %v cluster(size = 4) : (vector<4xi32>) -> vector<4xi32>
  %4 = gpu.subgroup_reduce mul %x uniform cluster(size = 4, stride = 2) : (f32) -> f32
  %5, %valid = gpu.shuffle down %v, %lane, %lane : vector<4xi32>
  %6, %inside = gpu.rotate %x, 1, 16 : f32
  %7 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %8 = gpu.subgroup_broadcast %v, specific_lane %lane : vector<4xi32>
  return
}

func.func @one_lane(%lane: index, %part: vector<4xf32>) {
  gpu.warp_execute_on_lane_0(%lane)[32] {
  }
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] args(%part : vector<4xf32>) -> (vector<4xf32>) {
  ^bb0(%whole: vector<128xf32>):
    gpu.yield %whole : vector<128xf32>
  } {my.note}
  return
}

func.func private @mappings() attributes {
  my.forall = [#gpu.block<x>, #gpu.warpgroup<y>, #gpu.warp<z>, #gpu.thread<linear_dim_0>, #gpu.lane<linear_dim_9>,
               #gpu.mask<0xFFFFFFFFFFFFFFFF>, #gpu.memory_space<workgroup>],
  my.parallel = #gpu.loop_dim_map<map = (d0) -> (d0 * 2), processor = block_x, bound = (d0)[s0] -> (d0 + s0)>,
  my.cases = [#gpu<dim x>, #gpu<all_reduce_op add>, #gpu.select_object, #gpu.kernel_table<>]
}
