func.func @reduce_by_nothing(%x: f32) {
  gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @reduce_result(%x: f32) {
  gpu.all_reduce add %x {} : (f32) -> i32
  return
}

// -----

func.func @reduce_kind(%x: f32) {
  gpu.all_reduce xor %x {} : (f32) -> f32
  return
}

// -----

func.func @reduce_argument_count(%x: f32) {
  gpu.all_reduce %x {
  ^bb0(%p: f32):
    gpu.yield %p : f32
  } : (f32) -> f32
  return
}

// -----

func.func @reduce_argument_type(%x: f32) {
  gpu.all_reduce %x {
  ^bb0(%p: f32, %q: i32):
    gpu.yield %p : f32
  } : (f32) -> f32
  return
}

// -----

func.func @reduce_without_yield(%x: f32) {
  gpu.all_reduce %x {
  ^bb0(%p: f32, %q: f32):
    "demo.end"() : () -> ()
  } : (f32) -> f32
  return
}

// -----

func.func @reduce_yield_count(%x: f32) {
  gpu.all_reduce %x {
  ^bb0(%p: f32, %q: f32):
    gpu.yield
  } : (f32) -> f32
  return
}

// -----

func.func @reduce_yield_type(%x: f32) {
  gpu.all_reduce %x {
  ^bb0(%p: f32, %q: f32):
    %0 = arith.constant true
    gpu.yield %0 : i1
  } : (f32) -> f32
  return
}

// -----

func.func @subgroup_kind(%row: vector<4xf32>) {
  gpu.subgroup_reduce minsi %row : (vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @cluster_size(%x: f32) {
  gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @cluster_stride(%x: f32) {
  gpu.subgroup_reduce add %x cluster(size = 4, stride = 3) : (f32) -> f32
  return
}

// -----

func.func @stride_alone(%x: f32) {
  gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32
  return
}

// -----

func.func @shuffle_value(%n: i32, %i: index) {
  gpu.shuffle xor %i, %n, %n : index
  return
}

// -----

func.func @shuffle_result(%x: f32, %n: i32) {
  "gpu.shuffle"(%x, %n, %n) <{mode = #gpu<shuffle_mode up>}> : (f32, i32, i32) -> (i32, i1)
  return
}

// -----

func.func @rotate_width(%x: f32) {
  gpu.rotate %x, 1, 3 : f32
  return
}

// -----

func.func @rotate_negative(%x: f32) {
  gpu.rotate %x, -1, 4 : f32
  return
}

// -----

func.func @rotate_offset(%x: f32) {
  gpu.rotate %x, 4, 4 : f32
  return
}

// -----

func.func @broadcast_with_lane(%x: f32, %n: i32) {
  gpu.subgroup_broadcast %x, first_active_lane %n : f32
  return
}

// -----

func.func @broadcast_without_lane(%x: f32) {
  gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @warp_arguments(%x: f32, %lane: index) {
  gpu.warp_execute_on_lane_0(%lane)[32] args(%x : f32) {
  }
  return
}

// -----

func.func @warp_results(%lane: index) {
  gpu.warp_execute_on_lane_0(%lane)[32] -> (f32) {
  }
  return
}

// -----

func.func @warp_scalar(%lane: index, %row: vector<4xf32>) {
  gpu.warp_execute_on_lane_0(%lane)[32] args(%row : vector<4xf32>) {
  ^bb0(%whole: f32):
  }
  return
}

// -----

func.func @warp_rank(%lane: index, %row: vector<4xf32>) {
  gpu.warp_execute_on_lane_0(%lane)[32] args(%row : vector<4xf32>) {
  ^bb0(%whole: vector<32x4xf32>):
  }
  return
}

// -----

func.func @warp_multiple(%lane: index, %row: vector<4xf32>) {
  gpu.warp_execute_on_lane_0(%lane)[32] args(%row : vector<4xf32>) {
  ^bb0(%whole: vector<6xf32>):
  }
  return
}

// -----

func.func @warp_lanes(%lane: index, %row: vector<4xf32>) {
  gpu.warp_execute_on_lane_0(%lane)[32] args(%row : vector<4xf32>) {
  ^bb0(%whole: vector<64xf32>):
  }
  return
}

// -----

func.func @print_vector(%row: vector<4xf32>) {
  gpu.printf "%f", %row : vector<4xf32>
  return
}

// -----

func.func @axis() {
  gpu.thread_id w
  return
}
