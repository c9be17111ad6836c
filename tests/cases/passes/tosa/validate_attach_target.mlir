// PIPELINE: tosa-attach-target{specification_version=1.1.draft level=none profiles=pro_fp,pro_int extensions=int64,bf16}

// The target replaces an earlier one, and goes on the outermost module alone.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [int4]>} {
  module @inner {}
}
