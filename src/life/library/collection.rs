//! A collection is a folder or a zip archive of pattern files, such as Golly's `Patterns`.
//!
//! [`list`] reads only the names of its [`CollectionFile`]s, so it is quick however large the
//! patterns are. A file in an archive is unpacked in memory when it is opened, under the same
//! limits as any other file, and nothing is ever written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::matching::search_key;
use super::matching::{RANK_OUTSIDE_NAME, name_match_rank};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::files::FileType;
use crate::life::files::zip::{ZipReader, is_zip};
use crate::life::format;
use crate::life::pattern::{Notes, Pattern};
use crate::life::rule::{RuleFolders, RuleSources};

/// The extensions of the pattern files that a collection lists. Any of them may have `.gz` after
/// it.
const EXTENSIONS: [&str; 7] = ["rle", "mc", "cells", "lif", "life", "mcl", "l"];
/// The most pattern files that a collection, which is a folder or a zip archive, may have. That is
/// twenty times as many as the largest published one has.
const MAX_FILES: usize = 100_000;

/// One pattern file of a collection, which has been listed but not read.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CollectionFile {
    /// The file's name, with its extension.
    pub name: String,
    /// The path of the file's folder within the collection, which is empty at the top.
    pub folder: String,
    /// The file's size, once it is out of any archive.
    pub bytes: u64,
    /// The [`search_key`] of the file's name without its extension.
    name_key: String,
    /// The [`search_key`] of the extension, with any `.gz`.
    extension_key: String,
    /// The [`search_key`] of [`Self::folder`].
    folder_key: String,
    location: Location,
}

/// The place from which a [`CollectionFile`] is read.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Location {
    /// A file on the disk.
    File(PathBuf),
    /// An entry of a zip archive.
    Archive { archive: Arc<Path>, entry: String },
    /// An archive in a folder that could not be listed, with the message of its error.
    UnreadableArchive(String),
}

/// True if the path names a folder or a zip archive.
pub fn is_collection(path: &Path) -> bool {
    path.is_dir() || is_zip(path)
}

/// Returns the folders of rule tables for the pattern collection at `path`, as far as they exist:
/// `Rules` inside it, and then `Rules` beside it, where Golly installs its own.
pub fn rule_folders(path: &Path) -> Vec<PathBuf> {
    // A path such as `.` does not name the folder that it lies in.
    let full_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let parents = full_path.ancestors().take(2);
    let folders = parents.map(|parent| parent.join("Rules"));
    folders.filter(|folder| folder.is_dir()).collect()
}

/// Lists the pattern files in a folder or an archive, at any depth, sorted by folder and then by
/// name.
pub fn list(path: &Path, control: &Control) -> Result<Vec<Arc<CollectionFile>>> {
    let listed = if path.is_dir() {
        list_folder(path, control)
    } else {
        list_archive(path, Path::new(""), control)
    };
    let mut files = listed.map_err(|error| error.in_file(path))?;
    files.sort_by_cached_key(|file| (file.folder_key.clone(), file.name_key.clone()));
    Ok(files.into_iter().map(Arc::new).collect())
}

/// Lists the pattern files under a folder, for a collection in the library, and those in its zip
/// archives, but none that is hidden.
fn list_folder(folder: &Path, control: &Control) -> Result<Vec<CollectionFile>> {
    // Only the folder itself must be readable. What is locked inside it is passed over.
    std::fs::read_dir(folder)?;
    let is_wanted = |entry: &DirEntry| !is_hidden(&entry.file_name().to_string_lossy());
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(is_wanted).flatten() {
        control.check_cancelled()?;
        let path = entry.path();
        let relative_path = path.strip_prefix(folder).unwrap_or(path);
        files.extend(list_file(path, relative_path, control)?);
        check_file_count(files.len())?;
    }
    Ok(files)
}

/// Lists the pattern files that one file in a collection's folder stands for: the file itself if it
/// is a pattern file, the pattern files in it if it is a zip archive, and otherwise none.
fn list_file(path: &Path, relative_path: &Path, control: &Control) -> Result<Vec<CollectionFile>> {
    if !is_pattern_file(path) && !is_zip(path) {
        return Ok(Vec::new());
    }
    let Some(metadata) = path.metadata().ok().filter(|it| it.is_file()) else {
        return Ok(Vec::new());
    };
    let as_one_file = |location| vec![CollectionFile::new(relative_path, metadata.len(), location)];
    if !is_zip(path) {
        return Ok(as_one_file(Location::File(path.to_owned())));
    }
    match list_archive(path, relative_path, control) {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        // A damaged archive must not hide the rest of the folder, so it is listed with its error.
        Err(error) => Ok(as_one_file(Location::UnreadableArchive(error.to_string()))),
        listed => listed,
    }
}

/// Lists the pattern files in a zip archive, whose own place in the library's collection is
/// `relative_path`.
fn list_archive(
    path: &Path,
    relative_path: &Path,
    control: &Control,
) -> Result<Vec<CollectionFile>> {
    let shared_path = Arc::<Path>::from(path);
    let mut files = Vec::new();
    for entry in ZipReader::open(path)?.files() {
        control.check_cancelled()?;
        let entry = entry?;
        // Some programs on Windows write that system's separator.
        let inside = entry.name.replace('\\', "/");
        if is_pattern_file(Path::new(&inside)) && !inside.split('/').any(is_hidden) {
            let location = Location::Archive {
                archive: shared_path.clone(),
                entry: entry.name,
            };
            let file = CollectionFile::new(&relative_path.join(inside), entry.bytes, location);
            files.push(file);
            check_file_count(files.len())?;
        }
    }
    Ok(files)
}

/// Fails if a collection has more than [`MAX_FILES`] pattern files.
fn check_file_count(count: usize) -> Result<()> {
    if count > MAX_FILES {
        return Err(Error::over_limit("a collection", MAX_FILES, "patterns"));
    }
    Ok(())
}

/// True if a file's or folder's name starts with a dot. macOS puts such a hidden twin of every file
/// into an archive, under the same extension.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..")
}

/// True if the file's name ends in one of the [`EXTENSIONS`].
fn is_pattern_file(path: &Path) -> bool {
    let extension = FileType::from_path(path).extension;
    extension.is_some_and(|extension| EXTENSIONS.contains(&extension.as_str()))
}

impl CollectionFile {
    /// Describes the file at `path` within its collection, which is read from `location`.
    fn new(path: &Path, bytes: u64, location: Location) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(Path::new("")).to_string_lossy();
        let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
        let stem = unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem);
        Self {
            name_key: search_key(stem),
            extension_key: search_key(&name[stem.len()..]),
            folder_key: search_key(&folder),
            name: Notes::sanitise_name(&name),
            folder: Notes::sanitise_name(&folder),
            bytes,
            location,
        }
    }

    /// Returns the names of the folders that the file lies in within its collection, outermost
    /// first.
    pub fn folder_names(&self) -> impl Iterator<Item = &str> {
        let names = self.folder.split(['/', '\\']);
        names.filter(|name| !name.is_empty())
    }

    /// Ranks how well the file matches the [`search_key`] `wanted`. A match in its name is ranked
    /// by [`name_match_rank`], and one in its folder comes after those.
    pub fn search_rank(&self, wanted: &str) -> Option<usize> {
        // The player may type the name as its card shows it, with some or all of the extension.
        let after_name = wanted.strip_prefix(&self.name_key);
        if after_name.is_some_and(|rest| self.extension_key.starts_with(rest)) {
            return Some(0);
        }
        name_match_rank(&self.name_key, wanted)
            .or_else(|| self.folder_key.find(wanted).map(|_| RANK_OUTSIDE_NAME))
    }

    /// Reads the file's pattern. Errors name the file, and its archive if it has one.
    pub fn open(&self, folders: &RuleFolders, control: &Control) -> Result<Pattern> {
        let pattern = match &self.location {
            Location::File(path) => format::open(path, None, folders, control)?,
            Location::Archive { archive, entry } => {
                read_archive_entry(archive, entry, folders, control)
                    .map_err(|error| error.in_file(archive))?
            }
            Location::UnreadableArchive(reason) => {
                return Err(Error::invalid(reason).in_file(Path::new(&self.name)));
            }
        };
        Ok(pattern.with_file_name_as_default(Path::new(&self.name)))
    }
}

/// Reads the pattern in one entry of an archive, which may also hold the table of its rule.
fn read_archive_entry(
    archive: &Path,
    entry: &str,
    folders: &RuleFolders,
    control: &Control,
) -> Result<Pattern> {
    let sources = RuleSources {
        archive: Some(archive),
        ..folders.sources()
    };
    let mut archive = ZipReader::open(archive)?;
    let pattern = format::read_with_sources(sources, archive.unpack(entry)?, None, control);
    pattern.map_err(|error| error.in_file(Path::new(entry)))
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;
    use crate::life::testing::minimal_rule_file;

    /// The names and texts of a small collection. Three of its files are not listed.
    const FILES: [(&str, &str); 6] = [
        ("ships/Glider.RLE", "bo$2bo$3o!"),
        ("blinker.cells", "OOO"),
        ("broken.rle", "x = 3, y = 3, rule = B9/S\no!"),
        ("README.txt", "Not a pattern"),
        ("__MACOSX/._blinker.cells", "\0"),
        (".git/hidden.rle", "3o!"),
    ];

    /// Opens a file of a collection, with no rule folders.
    fn open(file: &CollectionFile) -> Result<Pattern> {
        file.open(&RuleFolders::default(), &Control::default())
    }

    /// Lists a collection that must be readable.
    fn files_in(path: &Path) -> Vec<Arc<CollectionFile>> {
        list(path, &Control::default()).unwrap()
    }

    /// Writes these files under a folder, each given as its relative path and its text.
    fn write_folder(folder: &Path, files: &[(&str, &str)]) {
        for (name, text) in files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }

    /// Puts these files in an archive, and opens each of them that is a pattern.
    fn open_from_archive(files: &[(&str, &str)]) -> Vec<Pattern> {
        let root = tempfile::tempdir().unwrap();
        let archive = root.path().join("both.zip");
        write_archive(&archive, files);
        Vec::from_iter(files_in(&archive).iter().map(|file| open(file).unwrap()))
    }

    /// Writes a zip archive that holds these files, each given as its name and its text.
    fn write_archive(path: &Path, files: &[(&str, &str)]) {
        let mut archive = ZipWriter::new(File::create(path).unwrap());
        for (name, text) in files {
            archive
                .start_file(name, SimpleFileOptions::default())
                .unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap();
    }

    #[test]
    fn a_pattern_in_an_archive_finds_its_rule_there() {
        let table = minimal_rule_file("Zipped", 3);
        let patterns = open_from_archive(&[
            ("a.rle", "x = 2, y = 1, rule = Zipped:T9,9\nAB!"),
            ("b.mc", "[M2]\n#R Zipped:T9,9\n1 1 2 0 0\n"),
            ("Rules/Zipped.rule", &table),
        ]);
        assert_eq!(patterns.len(), 2);
        for opened in patterns {
            assert_eq!(opened.board.rule.to_string(), "Zipped:T9,9");
            assert_eq!(opened.board.cells.population(), 2);
        }
    }

    #[test]
    fn a_collection_has_the_rules_inside_it_and_beside_it() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        let (folder, archive) = (root.join("mine"), root.join("mine.zip"));
        fs::create_dir(&folder).unwrap();
        write_archive(&archive, &FILES);
        assert!(rule_folders(&folder).is_empty());

        let both = [folder.join("Rules"), root.join("Rules")];
        for rules in &both {
            fs::create_dir(rules).unwrap();
        }
        assert_eq!(rule_folders(&folder), both);
        assert_eq!(rule_folders(&folder.join("Rules/..")), both);
        assert_eq!(rule_folders(&archive), both[1..]);
    }

    #[test]
    fn files_and_archives_deep_in_patterns_find_the_rules_beside_that_folder() {
        let root = tempfile::tempdir().unwrap();
        let pattern = "x = 2, y = 1, rule = Installed\nAB!";
        let table = minimal_rule_file("Installed", 3);
        write_folder(root.path(), &[("Rules/Installed.rule", &table)]);
        let loops = root.path().join("Patterns/Loops");
        write_folder(&loops, &[("a.rle", pattern)]);
        write_archive(&loops.join("b.zip"), &[("b.rle", pattern)]);

        let files = files_in(&loops);
        let states = |file: &Arc<CollectionFile>| open(file).unwrap().board.rule.state_count();
        assert_eq!(Vec::from_iter(files.iter().map(states)), [3, 3]);
    }

    #[test]
    fn the_table_in_an_archive_comes_before_a_built_in_one_of_its_name() {
        let table = minimal_rule_file("WireWorld", 2);
        let patterns = open_from_archive(&[
            ("a.rle", "x = 1, y = 1, rule = WireWorld\no!"),
            ("WireWorld.rule", &table),
        ]);
        assert_eq!(patterns[0].board.rule.state_count(), 2);
    }

    #[test]
    fn a_folder_and_an_archive_list_and_open_the_same_patterns() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("all");
        write_folder(&folder, &FILES);
        let archive = root.path().join("all.zip");
        write_archive(&archive, &FILES);

        for path in [folder, archive] {
            let files = files_in(&path);
            let names: Vec<_> = files.iter().map(|file| &file.name).collect();
            assert_eq!(names, ["blinker.cells", "broken.rle", "Glider.RLE"]);
            let glider = &files[2];
            assert_eq!(open(glider).unwrap().board.cells.population(), 5);
            let ranks = ["gliderrl", "lid", "ship", "rle"].map(|wanted| glider.search_rank(wanted));
            assert_eq!(ranks, [Some(0), Some(2), Some(3), None]);
            let error = open(&files[1]).unwrap_err().to_string();
            assert!(error.contains("broken.rle: line 1"), "{error}");
        }
    }

    #[test]
    fn a_folder_lists_what_its_archives_hold_and_reports_a_damaged_one() {
        let root = tempfile::tempdir().unwrap();
        write_archive(&root.path().join("all.zip"), &FILES);
        fs::write(root.path().join("bad.zip"), "PK").unwrap();
        let files = files_in(root.path());
        let names: Vec<_> = files.iter().map(|file| &file.name).collect();
        assert_eq!(
            names,
            ["bad.zip", "blinker.cells", "broken.rle", "Glider.RLE"]
        );

        let error = open(&files[0]).unwrap_err().to_string();
        assert!(
            error.starts_with("bad.zip: the archive cannot be read"),
            "{error}"
        );
        assert_eq!(files[1].folder, "all.zip");
        assert_eq!(open(&files[1]).unwrap().board.cells.population(), 3);
    }

    #[test]
    fn a_damaged_or_missing_archive_is_refused_by_name() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("all.zip");
        let error = || list(&path, &Control::default()).unwrap_err().to_string();
        assert!(error().contains("all.zip: "));
        write_archive(&path, &FILES);
        let whole = fs::read(&path).unwrap();
        fs::write(&path, &whole[..whole.len() / 2]).unwrap();
        assert!(error().contains("all.zip: the archive cannot be read"));
    }
}
