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
    d = "@in_plain_string"
  } : () -> !demo.handle<@in_result_type>
}
