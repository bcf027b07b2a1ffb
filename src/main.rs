//! The `mazemind` program.

/// A sweep's threads free each other's rows. With glibc's allocator they then share cache lines,
/// and two jobs are little faster than one.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mazemind::launch(mazemind::Catalog::new())
}
