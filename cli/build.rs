//! Links the tools at a fixed address on Linux.

fn main() {
    // The tables of 600 ops hold 20,000 pointers. Relocating them at each start takes longer than reading a small file.
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("-linux-gnu") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
