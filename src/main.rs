//! The `mazemind` program.

fn main() -> std::process::ExitCode {
    mazemind::launch(mazemind::Catalog::new())
}
