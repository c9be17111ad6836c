use mlirs_core::Context;

fn main() -> std::process::ExitCode {
    mlirs::opt_main("signal-opt", &Context::new().with(&signal::DIALECT))
}
