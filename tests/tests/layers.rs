//! Core's top-level modules are layers, and each uses only those below it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the lowest up. The modules of one layer may use each other.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["numeric"],
    &["affine"],
    &["data"],
    &["ir", "definition"],
    &["interfaces"],
    &["verify"],
    &["edit"],
    &["releases"],
    &["text"],
    &["bytecode"],
    &["load"],
    &["save"],
    &["overview"],
    &["rewrite"],
    &["passes"],
    &["builtin"],
];

fn sources() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        return entries(&path).flat_map(rust_files).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then_some(path))
}

fn level_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|next: char| !next.is_alphanumeric() && next != '_').next().unwrap_or_default()
}

/// The first word of each path in `text`, which is one path or starts a list of them in braces.
fn first_words(text: &str) -> Vec<&str> {
    let (mut words, mut depth) = (vec![first_word(text)], 0);
    for (offset, next) in text.char_indices() {
        depth += i32::from(next == '{') - i32::from(next == '}');
        match (depth, next) {
            (..=0, _) => break,
            (1, '{' | ',') => words.push(first_word(&text[offset + 1..])),
            _ => {}
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// What `code`, in a module `depth` levels below the root, takes from a higher layer than `own` or from the root.
fn forbidden_names(code: &str, own: &str, depth: usize, macros: &[&str]) -> Vec<String> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    // What a macro expands to is code of the crate that calls it.
    let code = lines.collect::<Vec<_>>().join("\n").replace("$crate", "");
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let names = code.split("crate::").skip(1).flat_map(first_words);
    let is_allowed = |name: &&str| macros.contains(name) || level_of(name).is_some_and(|it| Some(it) <= level_of(own));
    names.filter(|name| !is_allowed(name)).map(String::from).collect()
}

#[test]
fn the_top_holds_only_layers() {
    for path in entries(&sources()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(name == "lib.rs" || (path.is_dir() && level_of(name).is_some()), "{name} belongs in a layer");
    }
}

#[test]
fn no_layer_uses_one_above_it() {
    let read = |path: PathBuf| (fs::read_to_string(&path).unwrap(), path.strip_prefix(sources()).unwrap().to_owned());
    let files: Vec<_> = entries(&sources()).filter(|path| path.is_dir()).flat_map(rust_files).map(read).collect();
    let macros: Vec<_> =
        files.iter().flat_map(|(code, _)| code.split("macro_rules!").skip(1)).map(first_word).collect();
    let mut faults = Vec::new();
    for (code, path) in &files {
        let own = path.iter().next().unwrap().to_str().unwrap();
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let names = forbidden_names(code, own, depth, &macros);
        faults.extend(names.iter().map(|name| format!("{} uses crate::{name}", path.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_spelling_of_an_import_is_seen() {
    let code = "/// See [`crate::passes`].
        use crate::{base::{Name, text}, edit::Editor, ensure, Module};
        use super::super::load::Importer;
        use super::reach;
        fn quote() { crate::text::print($crate::builtin::DIALECT, crate::definition::Traits) }";
    assert_eq!(forbidden_names(code, "verify", 2, &["ensure"]), ["edit", "Module", "load", "text"]);
}
