//! The `mokumado` program.

fn main() -> std::process::ExitCode {
    mokumado::run_command_line()
}
