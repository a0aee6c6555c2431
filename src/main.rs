fn main() -> std::process::ExitCode {
    lifeboard::main()
}
