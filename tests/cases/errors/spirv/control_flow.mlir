spirv.mlir.selection {}

// -----

spirv.func @weight_count(%p: i1) "None" {
  "spirv.BranchConditional"(%p)[^end, ^end]
    <{branch_weights = [1 : i32], operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^end:
  spirv.Return
}

// -----

spirv.func @zero_weights(%p: i1) "None" {
  spirv.BranchConditional %p [0, 0], ^end, ^end
^end:
  spirv.Return
}

// -----

spirv.func @literal_type(%k: i32) "None" {
  "spirv.Switch"(%k)[^end, ^end] <{literals = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>,
    operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  spirv.Return
}

// -----

spirv.func @literal_count(%k: i32) "None" {
  "spirv.Switch"(%k)[^end, ^end] <{case_operand_segments = array<i32: 0>,
    operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  spirv.Return
}

// -----

spirv.func @negative_segment(%k: i32) "None" {
  "spirv.Switch"(%k)[^end, ^end] <{case_operand_segments = array<i32: -1>,
    operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  spirv.Return
}

// -----

spirv.func @segment_total(%k: i32) "None" {
  "spirv.Switch"(%k)[^end, ^end] <{case_operand_segments = array<i32: 1>,
    operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  spirv.Return
}

// -----

spirv.func @segment_count(%k: i32) "None" {
  "spirv.Switch"(%k)[^end, ^end] <{case_operand_segments = array<i32>,
    operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  spirv.Return
}

// -----

spirv.func @reachable() "None" {
  spirv.Unreachable
}

// -----

spirv.func @stray_merge() "None" {
  spirv.mlir.merge
}

// -----

spirv.func @no_merge() "None" {
  spirv.mlir.selection {
    spirv.Return
  }
  spirv.Return
}

// -----

spirv.func @no_header() "None" {
  spirv.mlir.selection {
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @two_merges() "None" {
  spirv.mlir.selection {
    spirv.mlir.merge
^exit:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @loop_of_one_block() "None" {
  spirv.mlir.loop {
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @loop_of_two_blocks() "None" {
  spirv.mlir.loop {
    spirv.Branch ^exit
^exit:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @loop_entry() "None" {
  spirv.mlir.loop {
    spirv.Branch ^exit
^head:
    spirv.Branch ^exit
^exit:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @loop_of_three_blocks() "None" {
  spirv.mlir.loop {
    spirv.Branch ^head
^head:
    spirv.Branch ^exit
^exit:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @no_way_back() "None" {
  spirv.mlir.loop {
    spirv.Branch ^head
^head:
    spirv.Branch ^last
^last:
    spirv.Branch ^exit
^exit:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @two_ways_back() "None" {
  spirv.mlir.loop {
    spirv.Branch ^head
^head:
    spirv.Branch ^body
^body:
    spirv.Branch ^head
^last:
    spirv.Branch ^head
^exit:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.module @callee Logical GLSL450 {
  spirv.func @f(%a: i32) -> i32 "None" {
    spirv.FunctionCall @g() : () -> ()
    spirv.ReturnValue %a : i32
  }
}

// -----

spirv.module @argument_count Logical GLSL450 {
  spirv.func @f(%a: i32) -> i32 "None" {
    %0 = spirv.FunctionCall @f() : () -> i32
    spirv.ReturnValue %a : i32
  }
}

// -----

spirv.module @argument_type Logical GLSL450 {
  spirv.func @f(%a: i32) -> i32 "None" {
    %x = spirv.Undef : f32
    %0 = spirv.FunctionCall @f(%x) : (f32) -> i32
    spirv.ReturnValue %a : i32
  }
}

// -----

spirv.module @result_count Logical GLSL450 {
  spirv.func @f(%a: i32) -> i32 "None" {
    spirv.FunctionCall @f(%a) : (i32) -> ()
    spirv.ReturnValue %a : i32
  }
}

// -----

spirv.module @result_type Logical GLSL450 {
  spirv.func @f(%a: i32) -> i32 "None" {
    %0 = spirv.FunctionCall @f(%a) : (i32) -> f32
    spirv.ReturnValue %a : i32
  }
}

// -----

spirv.func @no_value() -> i32 "None" {
  spirv.Return
}

// -----

spirv.func @stray_value(%a: i32) "None" {
  spirv.ReturnValue %a : i32
}

// -----

spirv.func @other_value(%a: f32) -> i32 "None" {
  spirv.ReturnValue %a : f32
}

// -----

spirv.func @wide_case(%k: i8) "None" {
  spirv.Switch %k : i8, [default: ^end, 256: ^end]
^end:
  spirv.Return
}
