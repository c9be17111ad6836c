module attributes {bad.value = dense<1> : i32} {}
// -----
module attributes {bad.value = dense<1> : tensor<?xi32>} {}
// -----
module attributes {bad.value = dense<1>} {}
// -----
module attributes {bad.value = dense<> : tensor<1xi8>} {}
// -----
module attributes {bad.value = dense<> : tensor<4294967296x4294967296xi8>} {}
// -----
module attributes {bad.value = dense<[1, 2]> : tensor<3xi8>} {}
// -----
module attributes {bad.value = dense<[[1], [2, 3]]> : tensor<2x2xi8>} {}
// -----
module attributes {bad.value = dense<[[1], 2]> : tensor<2x1xi8>} {}
// -----
module attributes {bad.value = dense<[1, 2> : tensor<2xi8>} {}
// -----
module attributes {bad.value = dense<[1, x]> : tensor<2xi8>} {}
// -----
module attributes {bad.value = dense<1.5> : tensor<2xi8>} {}
// -----
module attributes {bad.value = dense<1> : tensor<2xf32>} {}
// -----
module attributes {bad.value = dense<true> : tensor<2xi8>} {}
// -----
module attributes {bad.value = dense<-1> : tensor<2xui8>} {}
// -----
module attributes {bad.value = dense<256> : tensor<2xi8>} {}
// -----
module attributes {bad.value = dense<7> : tensor<2xcomplex<i16>>} {}
// -----
module attributes {bad.value = dense<(1, 2)> : tensor<2xi16>} {}
// -----
module attributes {bad.value = dense<"0x010203"> : tensor<2xi16>} {}
// -----
module attributes {bad.value = dense<"0x0G"> : tensor<1xi8>} {}
// -----
module attributes {bad.value = dense<"text"> : tensor<1xi8>} {}
// -----
module attributes {bad.value = sparse<[[0, 2]], [1]> : tensor<2x2xi8>} {}
// -----
module attributes {bad.value = sparse<[[0]], [1]> : tensor<2x2xi8>} {}
// -----
module attributes {bad.value = sparse<[[0, 0]], [[1]]> : tensor<2x2xi8>} {}
// -----
module attributes {bad.value = sparse<"0x00", [1]> : tensor<2xi8>} {}
// -----
module attributes {bad.value = dense_resource<key> : i8} {}
// -----
{-# resources: {} #-}
// -----
{-# dialect_resources: {nobody: {}} #-}
// -----
{-# dialect_resources: {builtin: {key: true}} #-}
// -----
{-# dialect_resources: {builtin: {key: "0x01"}} #-}
// -----
{-# dialect_resources: {builtin: {key: "0x03000000"}} #-}
// -----
{-# dialect_resources: {builtin: {key: "0x0100000001", key: "0x0100000002"}} #-}
// -----
{-# external_resources: {tool: {key: 1}} #-}
