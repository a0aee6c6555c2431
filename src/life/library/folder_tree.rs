//! Arranges the files of a collection by their folders, as the rows of a list that can be folded.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::collection::CollectionFile;

/// The most folders that a row may lie in. A deeper file is shown in the folder at this depth.
const MAX_DEPTH: usize = 16;

/// The files of a collection, arranged by their folders. An archive in a folder counts as a folder.
#[derive(Debug, Default)]
pub struct FolderTree {
    /// Every folder and file. A folder is followed by its subfolders with their contents, and then
    /// by its own files.
    pub rows: Vec<TreeRow>,
}

/// One folder or file of a [`FolderTree`].
#[derive(Debug)]
pub struct TreeRow {
    /// The number of folders that the row lies in.
    pub depth: usize,
    /// The folder or the file.
    pub item: TreeItem,
}

/// What a row of a [`FolderTree`] stands for.
#[derive(Debug)]
pub enum TreeItem {
    /// A folder that has pattern files somewhere in it.
    Folder(TreeFolder),
    /// A pattern file.
    File(Arc<CollectionFile>),
}

/// A folder in a [`FolderTree`].
#[derive(Debug)]
pub struct TreeFolder {
    /// The last part of the folder's path.
    pub name: String,
    /// The number of pattern files in the folder, at any depth.
    pub file_count: usize,
    /// The index of the first row after the folder's contents.
    pub end: usize,
}

/// The contents of one folder, while a [`FolderTree`] is being built.
#[derive(Default)]
struct Contents<'a> {
    /// The subfolders, by their names in lower case and then as they are written.
    folders: BTreeMap<(String, &'a str), Contents<'a>>,
    files: Vec<Arc<CollectionFile>>,
    /// The number of files at any depth.
    file_count: usize,
}

impl FolderTree {
    /// Arranges `files` by their folders, which are sorted by name. The files of one folder keep
    /// their order.
    pub fn new(files: &[Arc<CollectionFile>]) -> Self {
        let mut root = Contents::default();
        for file in files {
            let mut contents = &mut root;
            for name in file.folder_names().take(MAX_DEPTH) {
                contents = contents
                    .folders
                    .entry((name.to_lowercase(), name))
                    .or_default();
                contents.file_count += 1;
            }
            contents.files.push(file.clone());
        }
        let mut tree = Self::default();
        tree.append(root, 0);
        tree
    }

    /// Appends the rows for the contents of a folder, which lie in `depth` folders.
    fn append(&mut self, contents: Contents, depth: usize) {
        for ((_, name), inner) in contents.folders {
            let item = TreeItem::Folder(TreeFolder {
                name: name.to_owned(),
                file_count: inner.file_count,
                end: self.rows.len() + 1 + inner.row_count(),
            });
            self.rows.push(TreeRow { depth, item });
            self.append(inner, depth + 1);
        }
        let items = contents.files.into_iter().map(TreeItem::File);
        self.rows.extend(items.map(|item| TreeRow { depth, item }));
    }

    /// Returns the index of the row of this very file, if it is in the tree.
    pub fn row_of(&self, file: &Arc<CollectionFile>) -> Option<usize> {
        let is_file = |row: &TreeRow| row.file().is_some_and(|own| Arc::ptr_eq(own, file));
        self.rows.iter().position(is_file)
    }

    /// Returns the indices of the folders that contain the row at `index`, outermost first.
    pub fn folders_round(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..index).filter(move |&earlier| match &self.rows[earlier].item {
            TreeItem::Folder(folder) => folder.end > index,
            TreeItem::File(_) => false,
        })
    }

    /// Returns the index of each row that is not hidden in a closed folder. `is_open` is given the
    /// index of a folder.
    pub fn unfolded(&self, is_open: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        let existing = |index: usize| (index < self.rows.len()).then_some(index);
        std::iter::successors(existing(0), move |&index| match &self.rows[index].item {
            TreeItem::Folder(folder) if !is_open(index) => existing(folder.end),
            _ => existing(index + 1),
        })
    }
}

impl TreeRow {
    /// Returns the row's file, unless it is a folder.
    pub fn file(&self) -> Option<&Arc<CollectionFile>> {
        match &self.item {
            TreeItem::File(file) => Some(file),
            TreeItem::Folder(_) => None,
        }
    }
}

impl Contents<'_> {
    /// Returns the number of folders and files in the folder, at any depth.
    fn row_count(&self) -> usize {
        let folders = self.folders.values().map(|inner| 1 + inner.row_count());
        folders.sum::<usize>() + self.files.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::control::Control;
    use crate::life::library::collection;

    #[test]
    fn folders_come_before_files_with_their_counts_and_hide_their_rows_when_closed() {
        let root = tempfile::tempdir().unwrap();
        for name in [
            "a.rle",
            "Life/b.rle",
            "Life/Ships/c.rle",
            "Life-Like/d.rle",
            "big/e.rle",
        ] {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "o!").unwrap();
        }
        let tree = FolderTree::new(&collection::list(root.path(), &Control::default()).unwrap());
        let describe = |index: usize| {
            let TreeRow { depth, item } = &tree.rows[index];
            match item {
                TreeItem::Folder(folder) => {
                    format!("{depth} {} {}", folder.name, folder.file_count)
                }
                TreeItem::File(file) => format!("{depth} {}", file.name),
            }
        };
        let shown = |open: &[usize]| {
            let rows = tree.unfolded(|index| open.contains(&index));
            Vec::from_iter(rows.map(describe)).join(", ")
        };
        assert_eq!(shown(&[3]), "0 big 1, 0 Life 2, 0 Life-Like 1, 0 a.rle");
        assert_eq!(
            shown(&[2, 3]),
            "0 big 1, 0 Life 2, 1 Ships 1, 2 c.rle, 1 b.rle, 0 Life-Like 1, 0 a.rle"
        );
        assert_eq!(tree.row_of(tree.rows[4].file().unwrap()), Some(4));
        assert_eq!(Vec::from_iter(tree.folders_round(4)), [2, 3]);
    }
}
