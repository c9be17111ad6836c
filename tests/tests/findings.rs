//! What the fuzzers found, one file each under `findings/`.

use std::fs;
use std::path::Path;

use mlirs_core::{PrintOptions, Source};
use mlirs_tests::{bytecode, parse, print};

#[test]
fn each_is_refused_or_reads_back_the_same() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("findings");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let custom = PrintOptions::default();
    let outcome = |path: &Path| {
        let name = path.file_name().unwrap().to_str().unwrap();
        let module = match parse(&Source::new(name, &fs::read(path).unwrap())) {
            Ok(module) => module,
            Err(errors) => return format!("{}\n", errors[0].to_string().lines().next().unwrap()),
        };
        let (text, generic) = (print(&module, &custom), print(&module, &custom.clone().generic(true)));
        for written in [text.as_bytes(), generic.as_bytes(), &bytecode(&module)] {
            assert_eq!(print(&parse(&Source::new(name, written)).unwrap(), &custom), text, "{name}");
        }
        format!("{name}: reads back\n")
    };
    insta::assert_snapshot!(paths.iter().map(|path| outcome(path)).collect::<String>());
}
