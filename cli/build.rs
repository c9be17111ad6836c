//! Links the tools for a quick start on Linux, where loading them takes longer than reading a small file.

fn main() {
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("-linux-gnu") {
        // At a fixed address, the 20,000 pointers in the tables of 600 ops need no relocating.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder inside, there is one shared library less to load.
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-l:libgcc_eh.a,--pop-state");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
