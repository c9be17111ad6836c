pub struct Diagnostic; pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;
