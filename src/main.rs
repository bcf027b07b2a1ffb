//! The `mazemind` program.

/// A sweep's threads free each other's rows. With glibc's allocator they then share cache lines,
/// and two jobs are little faster than one.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How soon freed memory goes back to the system. With mimalloc's default of a second, the window
/// holds tens of MiB more on a large board.
const PURGE_DELAY_MS: std::ffi::c_long = 10;

fn main() -> std::process::ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
    mazemind::launch(mazemind::Catalog::new())
}
