//! What Cargo cannot work out by itself.

fn main() {
    // `include_dir!` cannot say which folders it embeds, so a new level would go unnoticed.
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=studies");
    // Searches recurse, and Windows gives a main thread an eighth of the stack that others do.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
