//! Lists the files of `assets/puzzles` for `life::puzzle`, so that a new puzzle needs no code, and
//! gives the Windows program its icon.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PUZZLE_FOLDER: &str = "assets/puzzles";
const WINDOWS_ICON: &str = "assets/icons/lifeboard.ico";

fn main() -> io::Result<()> {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() && env::var_os("CARGO_FEATURE_GUI").is_some() {
        embed_windows_icon()?;
    }
    list_puzzles()
}

/// Links the icon, the name and the version that Windows shows for the program.
fn embed_windows_icon() -> io::Result<()> {
    println!("cargo::rerun-if-changed={WINDOWS_ICON}");
    winresource::WindowsResource::new()
        .set_icon(WINDOWS_ICON)
        .set("ProductName", "Lifeboard")
        .set("FileDescription", "Lifeboard")
        .compile()
}

/// Writes `puzzles.rs`, an array with the name and the text of each puzzle file.
fn list_puzzles() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PUZZLE_FOLDER}");
    let mut names = Vec::new();
    for entry in fs::read_dir(PUZZLE_FOLDER)? {
        let name = PathBuf::from(entry?.file_name());
        if name.extension().is_some_and(|ending| ending == "puzzle") {
            names.push(name);
        }
    }
    names.sort();

    let mut list = String::new();
    for name in names {
        let path = Path::new("/").join(PUZZLE_FOLDER).join(&name);
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
        list += &format!("({name:?}, {text}),\n");
    }
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(output.join("puzzles.rs"), format!("&[{list}]"))
}
