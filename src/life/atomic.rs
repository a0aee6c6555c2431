//! Writing a file so that it is always either the old one or the whole new one.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use super::error::{Error, Result};

pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    replace(path, write).map_err(|error| error.in_file(path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    let old = fs::metadata(path).ok();
    match &old {
        // A pipe or a device cannot be replaced, and a folder gives the right error this way.
        Some(old) if !old.is_file() => return fill(&File::create(path)?),
        Some(old) if old.permissions().readonly() => {
            return Err(Error::invalid("the file is read-only"));
        }
        _ => {}
    }
    // Through a link, it is the file that is replaced and not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        return Err(Error::invalid("its folder does not exist"));
    }
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new()
        .prefix(".lifeboard-")
        .make_in(folder, create)?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_save_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.rle");
        write_file(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
        let failed = write_file(&path, |out| {
            out.write_all(&[0; 100_000])?;
            Err(Error::invalid("disk full"))
        });
        assert!(
            failed
                .unwrap_err()
                .to_string()
                .ends_with("kept.rle: disk full")
        );
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
