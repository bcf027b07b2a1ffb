//! `include_dir!` cannot tell Cargo which folders it embeds, so a new level would go unnoticed.

fn main() {
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=studies");
}
