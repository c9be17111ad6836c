//! What the tests and the benchmarks share.

pub mod nests;
pub mod spirv;
pub mod tosa;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use mlirs_core::{Context, Diagnostics, Module, ParseOptions, PrintOptions, Source};

/// A context with every dialect.
pub fn context() -> Context {
    mlirs::all_dialects()
}

/// Reads `source`, in which ops of other dialects are allowed.
pub fn parse(source: &Source<'_>) -> Result<Module, Diagnostics> {
    context().parse(source, &ParseOptions::default().allow_unregistered_dialects(true))
}

/// The text of `module`.
pub fn print(module: &Module, options: &PrintOptions) -> String {
    let mut text = Vec::new();
    module.print(&mut text, options).expect("a vector takes any text");
    String::from_utf8(text).expect("the text is UTF-8")
}

/// The bytecode of `module`.
pub fn bytecode(module: &Module) -> Vec<u8> {
    let mut bytes = Vec::new();
    module.write_bytecode(&mut bytes).expect("the module is valid");
    bytes
}

/// The shortest of several runs of `work`, without the time to `prepare` its input or to drop its result.
pub fn best_time<T, R>(prepare: impl Fn() -> T, work: impl Fn(T) -> R) -> Duration {
    let once = |_| {
        let (input, start) = (prepare(), Instant::now());
        let _result = std::hint::black_box(work(input));
        start.elapsed()
    };
    (0..7).map(once).min().unwrap_or_default()
}

/// One file under `cases/`.
pub struct Case {
    /// Its path under `cases/`, such as `ops/tosa/pooling.mlir`.
    pub name: String,
    /// Its text.
    pub text: String,
    path: PathBuf,
}

impl Case {
    /// Every case in a folder of `cases/`, at any depth.
    pub fn all_in(folder: &str) -> Vec<Case> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
        let (mut pending, mut cases) = (vec![root.join(folder)], Vec::new());
        while let Some(path) = pending.pop() {
            if let Ok(entries) = fs::read_dir(&path) {
                pending.extend(entries.map(|entry| entry.expect("the folder can be listed").path()));
            } else if path.extension().is_some_and(|extension| extension == "mlir") {
                let name = path.strip_prefix(&root).expect("it is under the root").to_string_lossy().replace('\\', "/");
                cases.push(Case { name, text: fs::read_to_string(&path).expect("the case can be read"), path });
            }
        }
        cases.sort_by(|first, second| first.name.cmp(&second.name));
        cases
    }

    /// The case as an input.
    pub fn source(&self) -> Source<'_> {
        Source::new(self.name.rsplit('/').next().unwrap_or_default(), self.text.as_bytes())
    }

    /// Compares `actual` with the snapshot beside the case.
    pub fn assert_snapshot(&self, actual: &str) {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(self.path.parent().expect("it is in a folder"));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(self.path.file_stem().and_then(|stem| stem.to_str()), actual));
    }
}

/// The code in these pages runs as tests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../docs/limits.md")]
#[doc = include_str!("../../docs/loops.md")]
#[doc = include_str!("../../docs/releases.md")]
#[doc = include_str!("../../docs/rewriting.md")]
#[doc = include_str!("../../docs/running.md")]
#[doc = include_str!("../../docs/tosa.md")]
#[doc = include_str!("../../docs/tosa-files.md")]
struct Pages;
