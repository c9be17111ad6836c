"demo.op"() {a = dense<"0x0111F1"> : tensor<3xi4>, b = dense<"0x0112"> : tensor<2xi4>, c = dense<"0xFF01FF03"> : tensor<2xi9>} : () -> ()
