spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @bare_choice(%c: i1) "None" {
    spirv.BranchConditional %c, ^a, ^b
  ^a:
    spirv.Return
  ^b:
    spirv.Return
  }
  spirv.func @bare_switch(%i: i32) "None" {
    spirv.Switch %i : i32, [default: ^a]
  ^a:
    spirv.Return
  }
  spirv.func @bare_loop() "None" {
    spirv.Branch ^a
  ^a:
    spirv.Branch ^a
  }
  spirv.func @past_the_merge(%c: i1) "None" {
    spirv.Branch ^header {opens_selection = 1}
  ^header:
    spirv.BranchConditional %c, ^merge, ^rest
  ^merge:
    spirv.Branch ^rest {closes_selection = 1}
  ^rest:
    spirv.Return
  }
  spirv.func @shared_merge(%c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^inner_merge
    ^then:
      spirv.Branch ^header {opens_selection = 1}
    ^header:
      spirv.BranchConditional %c, ^inner_merge, ^inner_merge
    ^inner_merge:
      spirv.Branch ^merge {closes_selection = 1}
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @falls_too_far(%i: i32) "None" {
    spirv.mlir.selection {
      spirv.Switch %i : i32, [default: ^merge, 0: ^a, 1: ^b, 2: ^c]
    ^a:
      spirv.Branch ^c
    ^b:
      spirv.Branch ^merge
    ^c:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @falls_twice(%c: i1, %i: i32) "None" {
    spirv.mlir.selection {
      spirv.Switch %i : i32, [default: ^merge, 0: ^a, 1: ^b, 2: ^c]
    ^a:
      spirv.BranchConditional %c, ^b, ^c
    ^b:
      spirv.Branch ^merge
    ^c:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @returns_while_continuing(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.Branch ^continue
    ^continue:
      spirv.mlir.selection {
        spirv.BranchConditional %c, ^then, ^done
      ^then:
        spirv.Return
      ^done:
        spirv.mlir.merge
      }
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @breaks_while_continuing(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.Branch ^continue
    ^continue:
      spirv.Branch ^check {continue_target}
    ^check:
      spirv.BranchConditional %c, ^merge, ^latch
    ^latch:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @goes_back_or_on(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.Branch ^latch
    ^tail:
      spirv.Branch ^merge
    ^latch:
      spirv.BranchConditional %c, ^header, ^tail
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @continues_in_dead_code() "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.mlir.selection {
        spirv.Return
      ^done:
        spirv.mlir.merge
      }
      spirv.Branch ^latch
    ^latch:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----
// A kernel may branch as it likes.
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^a
  ^a:
    spirv.BranchConditional %c, ^a, ^b
  ^b:
    spirv.Return
  }
}
