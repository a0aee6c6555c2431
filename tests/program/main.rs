//! Tests of the built program, from outside. They form one test binary, because each links Bevy.

#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod duel;
#[cfg(target_os = "linux")]
mod interrupts;
mod kernel_variable;
mod parent;
mod recipes;
mod rule_files;
mod search;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod soak;
mod sources;
mod subcommands;
mod support;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;

/// The path of the program under test. `scripts/test-emulated` names a script in its place, which
/// starts it in an emulator.
const PROGRAM: &str = match option_env!("LIFEBOARD_PROGRAM") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_lifeboard"),
};
