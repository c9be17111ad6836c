// A name without a dot is of no dialect, even if one is called so.
"index"() : () -> ()
"func"() : () -> ()
