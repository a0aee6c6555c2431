//! Closes the console that Windows opens for the game.
//!
//! The program has to be a console program, or its subcommands could not print, and a shell would
//! not wait for them. So Windows gives it a console even when it is started by a click, and closing
//! that would end the game.

#![allow(unsafe_code, reason = "the standard library has no call for this")]

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes the Windows console if the game is the only process that uses it, as it is when it was
/// started by a click, and returns whether it did. A console that is shared with a shell is kept,
/// so that errors and Ctrl+C still work there.
pub fn close_own_console() -> bool {
    let mut process = 0;
    // SAFETY: the list has room for the one id that the call is told it may write.
    let is_own = unsafe { GetConsoleProcessList(&raw mut process, 1) } == 1;
    if is_own {
        // SAFETY: the call takes no arguments, and no thread is printing this early.
        unsafe { FreeConsole() };
    }
    is_own
}
