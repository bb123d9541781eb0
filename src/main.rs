//! The `lexgraph` program.

/// Reading a corpus makes millions of small strings on many threads, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    lexgraph::cli::main(std::env::args_os()).into()
}
