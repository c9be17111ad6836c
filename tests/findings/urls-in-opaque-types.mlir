func.func @f(%a: !demo.url<file:///a/b>, %b: !demo.url<https://a/b>) attributes {c = #demo.url<file:///c>} {
  return
}
