spirv.func @choose(%p: i1, %a: i32, %b: i32) -> i32 "Inline|Pure" {
  %0 = spirv.mlir.selection control(Flatten) -> i32 {
    spirv.BranchConditional %p [9, 1], ^then, ^done(%b : i32)
  ^then:
    spirv.Branch ^done(%a : i32)
  ^done(%chosen: i32):
    spirv.mlir.merge %chosen : i32
  }
  spirv.ReturnValue %0 : i32
}

spirv.func @count(%n: i32) "None" {
  %one = spirv.Constant 1 : i32
  spirv.mlir.loop control(Unroll) {
    spirv.Branch ^header(%one : i32)
  ^header(%i: i32):
    %more = spirv.SLessThan %i, %n : i32
    spirv.BranchConditional %more, ^body, ^exit
  ^body:
    %next = spirv.FunctionCall @choose(%more, %i, %one) : (i1, i32, i32) -> i32
    spirv.Branch ^header(%next : i32)
  ^exit:
    spirv.mlir.merge
  }
  spirv.mlir.loop {}
  spirv.Return
}

spirv.func @dispatch(%k: i16) "None" {
  spirv.Switch %k : i16, [default: ^other, 3: ^discard(%k : i16), -1: ^other]
^discard(%unused: i16):
  spirv.Kill
^other:
  spirv.Switch %k : i16, [default: ^never] {note}
^never:
  spirv.Unreachable
}

spirv.func @stages(%n: i32, %u: ui32, %payload: !spirv.ptr<i32, TaskPayloadWorkgroupEXT>) "None" {
  spirv.EmitVertex
  spirv.EndPrimitive
  spirv.EXT.SetMeshOutputs %n, %u : i32, ui32
  spirv.EXT.EmitMeshTasks %n, %n, %u, %payload : i32, i32, ui32, !spirv.ptr<i32, TaskPayloadWorkgroupEXT>
}
