//! Saves the game when Windows logs off, shuts down or closes its console.
//!
//! Windows announces each of these by calling the program, and ends the process as soon as the call
//! returns. So the handlers here return only when the game has been saved. Windows allows only a few
//! seconds for that, so they save on their own thread and do not wait for a frame. winit ignores the
//! end of a session, and the handler of the `ctrlc` crate returns at once.

#![allow(unsafe_code, reason = "the standard library has no calls for this")]

use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, RegisterClassW,
    WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::core::{BOOL, w};

use crate::app::jobs::{FileWrites, spawn_thread};
use crate::app::storage::Storage;

/// A function that calls the [blocking saver](Storage::blocking_saver), and also waits for any file
/// that the player is saving or exporting. It is a static because Windows passes its handlers no
/// data.
static SAVE: OnceLock<Box<dyn Fn() -> bool + Send + Sync>> = OnceLock::new();

/// Installs the handlers that save. Windows calls the newest console handler first, so this must
/// come after `ctrlc::set_handler`.
pub fn install_handlers(storage: &Storage, file_writes: &FileWrites) {
    let (save, file_writes) = (storage.blocking_saver(), file_writes.clone());
    SAVE.get_or_init(|| {
        Box::new(move || {
            let is_saved = save();
            file_writes.wait();
            is_saved
        })
    });
    // SAFETY: the handler has the type that Windows expects, and lasts as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(handle_console_event), TRUE) };
    spawn_thread("session end", Box::new(run_hidden_window));
}

/// Saves the game, and waits until it is on disk. If the game is already closing, this never
/// returns, since the process then ends by itself when it has saved.
fn save_and_wait() {
    if SAVE.get().is_some_and(|save| !save()) {
        loop {
            std::thread::park();
        }
    }
}

/// Handles the closing of the console, and leaves Ctrl+C to the next handler.
extern "system" fn handle_console_event(event: u32) -> BOOL {
    if event != CTRL_CLOSE_EVENT {
        return FALSE;
    }
    save_and_wait();
    TRUE
}

/// Opens a window that is never shown, and handles its messages for ever. Only windows are told
/// that the session ends, and winit does not pass that message on from the game's own.
fn run_hidden_window() {
    let name = w!("Lifeboard session end");
    let class = WNDCLASSW {
        lpfnWndProc: Some(handle_window_message),
        lpszClassName: name,
        ..WNDCLASSW::default()
    };
    let (parent, menu, module) = (null_mut(), null_mut(), null_mut());
    let mut message = MSG::default();
    // SAFETY: `name` is a static string that ends with a zero, `class` and `message` outlive the
    // calls that borrow them, and each null stands for an optional argument.
    unsafe {
        RegisterClassW(&class);
        CreateWindowExW(0, name, null(), 0, 0, 0, 0, 0, parent, menu, module, null());
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

/// Handles the end of the session for the hidden window, and leaves every other message to Windows.
unsafe extern "system" fn handle_window_message(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
) -> LRESULT {
    // A `wparam` of 0 means that another program has stopped the session from ending.
    if message == WM_ENDSESSION && wparam != 0 {
        save_and_wait();
    }
    // SAFETY: the arguments are those that Windows passed in.
    unsafe { DefWindowProcW(window, message, wparam, lparam) }
}
