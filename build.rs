//! Lists the files of `assets/puzzles` for `life::puzzle`, so that a new puzzle needs no code.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDER: &str = "assets/puzzles";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut names = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        let name = PathBuf::from(entry?.file_name());
        if name.extension().is_some_and(|ending| ending == "puzzle") {
            names.push(name);
        }
    }
    names.sort();

    let mut list = String::new();
    for name in names {
        let path = Path::new("/").join(FOLDER).join(&name);
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
        list += &format!("({name:?}, {text}),\n");
    }
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(output.join("puzzles.rs"), format!("&[{list}]"))
}
