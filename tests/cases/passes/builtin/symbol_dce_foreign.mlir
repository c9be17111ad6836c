// PIPELINE: symbol-dce

module attributes {demo.main = @on_the_module} {
  func.func private @on_the_module()
  func.func private @in_attribute()
  func.func private @"in string"()
  func.func private @in_old_string()
  func.func private @in_result_type()
  func.func private @in_properties()
  func.func private @in_distinct()
  func.func private @from_inner_module()
  func.func private @in_plain_string()
  func.func private @after_lone_sign()
  func.func private @before_colons()
  func.func private @"with-dash"()
  func.func private @in_location()
  "tosa.variable"() <{sym_name = "read", type = f32, var_shape = dense<4> : tensor<1xindex>}> {sym_visibility = "private"} : () -> ()
  %read = tosa.variable_read @read : tensor<4xf32> loc(fused<@in_location>["a"])
  module @outer attributes {sym_visibility = "private"} {
    func.func private @on_path()
    func.func private @off_path()
  }
  module {
    "demo.refer"() {a = @from_inner_module} : () -> ()
  }
  "demo.refer"() <{callee = @in_properties}> {
    a = [#demo.callback<@in_attribute, @"in string", @outer::@on_path>],
    b = #demo<"callback<@in_old_string>">,
    c = distinct[0]<@in_distinct>,
    d = "@in_plain_string",
    e = #demo.callback<"@", @after_lone_sign, "x", @before_colons::y, @with-dash>
  } : () -> !demo.handle<@in_result_type>
}
