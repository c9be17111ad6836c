!scene = !spirv.acceleration_structure
!point = vector<3xf32>
!payload = !spirv.ptr<f32, RayPayloadKHR>
!data = !spirv.ptr<f32, CallableDataKHR>
!query = !spirv.ptr<!spirv.ray_query, Function>

spirv.func @tracing(%address: i64, %i: i32, %p: !point, %t: f32, %payload: !payload, %data: !data) "None" {
  %scene = spirv.KHR.ConvertUToAccelerationStructure %address : i64 -> !scene
  spirv.KHR.TraceRay %scene, %i, %i, %i, %i, %i, %p, %t, %p, %t, %payload
    : !scene, i32, i32, i32, i32, i32, !point, f32, !point, f32, !payload
  spirv.NV.Trace %scene, %i, %i, %i, %i, %i, %p, %t, %p, %t, %i
    : !scene, i32, i32, i32, i32, i32, !point, f32, !point, f32, i32
  spirv.KHR.ExecuteCallable %i, %data : i32, !data
  spirv.NV.ExecuteCallable %i, %i : i32, i32
  %0 = spirv.KHR.ReportIntersection %t, %i : f32, i32
  spirv.NV.IgnoreIntersection
  spirv.NV.TerminateRay
  spirv.KHR.IgnoreIntersection
}

spirv.func @last_hit() "None" {
  spirv.KHR.TerminateRay
}

spirv.func @query(%scene: !scene, %i: i32, %p: !point, %t: f32) "None" {
  %q = spirv.Variable : !query
  spirv.KHR.RayQueryInitialize %q, %scene, %i, %i, %p, %t, %p, %t : !query, !scene, i32, i32, !point, f32, !point, f32
  %0 = spirv.KHR.RayQueryProceed %q : !query -> i1
  %1 = spirv.KHR.RayQueryGetIntersectionCandidateAABBOpaque %q : !query -> i1
  %2 = spirv.KHR.RayQueryGetRayTMin %q : !query -> f32
  %3 = spirv.KHR.RayQueryGetRayFlags %q : !query -> i32
  %4 = spirv.KHR.RayQueryGetWorldRayOrigin %q : !query -> !point
  %5 = spirv.KHR.RayQueryGetWorldRayDirection %q : !query -> !point
  spirv.KHR.RayQueryGenerateIntersection %q, %t : !query, f32
  spirv.KHR.RayQueryConfirmIntersection %q : !query
  spirv.KHR.RayQueryTerminate %q : !query
  spirv.Return
}

spirv.func @hit(%q: !query) "None" {
  %c = spirv.Constant 1 : i32
  %0 = spirv.KHR.RayQueryGetIntersectionType %q, %c : !query, i32 -> i32
  %1 = spirv.KHR.RayQueryGetIntersectionInstanceCustomIndex %q, %c : !query, i32 -> i32
  %2 = spirv.KHR.RayQueryGetIntersectionInstanceId %q, %c : !query, i32 -> i32
  %3 = spirv.KHR.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffset %q, %c : !query, i32 -> i32
  %4 = spirv.KHR.RayQueryGetIntersectionGeometryIndex %q, %c : !query, i32 -> i32
  %5 = spirv.KHR.RayQueryGetIntersectionPrimitiveIndex %q, %c : !query, i32 -> i32
  %6 = spirv.KHR.RayQueryGetIntersectionT %q, %c : !query, i32 -> f32
  %7 = spirv.KHR.RayQueryGetIntersectionBarycentrics %q, %c : !query, i32 -> vector<2xf32>
  %8 = spirv.KHR.RayQueryGetIntersectionFrontFace %q, %c : !query, i32 -> i1
  %9 = spirv.KHR.RayQueryGetIntersectionObjectRayOrigin %q, %c : !query, i32 -> !point
  %10 = spirv.KHR.RayQueryGetIntersectionObjectRayDirection %q, %c : !query, i32 -> !point
  %11 = spirv.KHR.RayQueryGetIntersectionObjectToWorld %q, %c : !query, i32 -> !spirv.matrix<4 x !point>
  %12 = spirv.KHR.RayQueryGetIntersectionWorldToObject %q, %c : !query, i32 -> !spirv.matrix<4 x !point>
  %13 = spirv.KHR.RayQueryGetIntersectionTriangleVertexPositions %q, %c : !query, i32 -> !spirv.array<3 x !point>
  spirv.Return
}
