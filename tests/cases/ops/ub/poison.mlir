func.func @poison() -> i8 {
  %0 = ub.poison : i8
  %1 = ub.poison {note = #ub.poison} <#ub.poison> : vector<2xf32>
  ub.unreachable {note}
}
