module {
}
{-# external_resources: { "my tool": { key: true } } #-}
