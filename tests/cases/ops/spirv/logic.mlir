spirv.func @comparisons(%a: si16, %b: si16, %x: vector<3xf32>, %y: vector<3xf32>) "None" {
  %0 = spirv.IEqual %a, %b : si16
  %1 = spirv.INotEqual %a, %b : si16
  %2 = spirv.SGreaterThan %a, %b : si16
  %3 = spirv.SGreaterThanEqual %a, %b : si16
  %4 = spirv.SLessThan %a, %b : si16
  %5 = spirv.SLessThanEqual %a, %b : si16
  %6 = spirv.UGreaterThan %a, %b : si16
  %7 = spirv.UGreaterThanEqual %a, %b : si16
  %8 = spirv.ULessThan %a, %b : si16
  %9 = spirv.ULessThanEqual %a, %b : si16
  %10 = spirv.FOrdEqual %x, %y : vector<3xf32>
  %11 = spirv.FOrdNotEqual %x, %y : vector<3xf32>
  %12 = spirv.FOrdGreaterThan %x, %y : vector<3xf32>
  %13 = spirv.FOrdGreaterThanEqual %x, %y : vector<3xf32>
  %14 = spirv.FOrdLessThan %x, %y : vector<3xf32>
  %15 = spirv.FOrdLessThanEqual %x, %y : vector<3xf32>
  %16 = spirv.FUnordEqual %x, %y : vector<3xf32>
  %17 = spirv.FUnordNotEqual %x, %y : vector<3xf32>
  %18 = spirv.FUnordGreaterThan %x, %y : vector<3xf32>
  %19 = spirv.FUnordGreaterThanEqual %x, %y : vector<3xf32>
  %20 = spirv.FUnordLessThan %x, %y : vector<3xf32>
  %21 = spirv.FUnordLessThanEqual %x, %y : vector<3xf32>
  %22 = spirv.Ordered %x, %y : vector<3xf32>
  %23 = spirv.Unordered %x, %y : vector<3xf32>
  %24 = spirv.IsFinite %x : vector<3xf32>
  %25 = spirv.IsInf %x : vector<3xf32>
  %26 = spirv.IsNan %x : vector<3xf32> {note}
  spirv.Return
}

spirv.func @booleans(%p: i1, %q: i1, %mask: vector<2xi1>, %v: vector<2xf16>, %cell: !spirv.ptr<f32, Function>) "None" {
  %0 = spirv.LogicalAnd %p, %q : i1
  %1 = spirv.LogicalOr %p, %q : i1
  %2 = spirv.LogicalEqual %p, %q : i1
  %3 = spirv.LogicalNotEqual %p, %q : i1
  %4 = spirv.LogicalNot %mask : vector<2xi1>
  %5 = spirv.Select %mask, %v, %v : vector<2xi1>, vector<2xf16>
  %6 = spirv.Select %p, %cell, %cell : i1, !spirv.ptr<f32, Function>
  spirv.KHR.AssumeTrue %p
  spirv.Return
}
