//! The `nimd` program.

fn main() -> std::process::ExitCode {
    nimd::main()
}
