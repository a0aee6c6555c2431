//! Reads, writes and lists the files in the folder of stored games.
//!
//! Each game has one file, which it keeps when it is resumed. A running process holds a lock file
//! beside each game file that it uses, and other processes leave those games alone. A game that the
//! player edited is deleted only when they ask.

use std::fs::{self, File, TryLockError};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::HashMap;

use super::folders::{
    Folders, create_folder, delete_file, files_in, milliseconds_now, modified_time, quarantine,
};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::files::atomic::write_file;
use crate::life::game::{GameId, GameSummary, SavedGame, name_or_default};

/// The number of stored games that are kept of those which the player never edited. Older ones are
/// deleted.
const UNEDITED_KEPT: usize = 3;

/// One entry in the list of games that are stored on disk.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredGame {
    /// The game's file.
    pub path: PathBuf,
    /// The game's name and generation, and whether it was edited.
    pub summary: GameSummary,
    /// The time at which the game was last saved or resumed.
    pub modified: SystemTime,
    /// The games in memory that save to this file. Undo may bring back any of them.
    pub ids: Vec<GameId>,
}

impl StoredGame {
    /// Returns the stored game's name, or "Your board" if it has none.
    pub fn name(&self) -> &str {
        name_or_default(&self.summary.name)
    }
}

/// The result of listing the folder of stored games.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The stored games, most recently played first.
    pub games: Vec<StoredGame>,
    /// The error for each file that could not be read.
    pub problems: Vec<Error>,
}

/// This process's lock on the file of one stored game, which keeps other windows from using it.
struct FileLock {
    /// The games in memory that save to this file, oldest first. There are several if the file was
    /// resumed more than once, because undo can bring the earlier ones back.
    games: Vec<GameId>,
    lock_path: PathBuf,
    _lock: File,
}

impl FileLock {
    /// Locks the game file at `path`, or returns `None` if another process has locked it.
    fn acquire(path: &Path) -> Result<Option<Self>> {
        let lock_path = path.with_extension("lock");
        let lock = File::create(&lock_path).map_err(|error| Error::from(error).in_file(path))?;
        // On a file system that has no locks, the file is used without one.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        Ok(Some(Self {
            games: Vec::new(),
            lock_path,
            _lock: lock,
        }))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // A lock file that cannot be deleted now is deleted by the next listing.
        fs::remove_file(&self.lock_path).ok();
    }
}

/// True if a running process holds the lock file at `lock_path`.
fn is_locked(lock_path: &Path) -> bool {
    let lock = File::open(lock_path);
    lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Reads a stored game. If the file is damaged or from a newer release, it is renamed so that no
/// save will overwrite it.
pub fn read_game(path: &Path, control: &Control) -> Result<SavedGame> {
    read_in_place(path, control).map_err(|error| quarantine(path, error))
}

/// Reads a stored game, and never renames its file, whatever is wrong with it.
pub fn read_in_place(path: &Path, control: &Control) -> Result<SavedGame> {
    SavedGame::read(BufReader::new(File::open(path)?), control)
}

/// Reads only the header of a stored game, which is all that the list of games shows.
fn read_summary(path: &Path) -> Result<GameSummary> {
    GameSummary::read(&mut BufReader::new(File::open(path)?))
}

/// The folder of stored games, with this process's locks on the files that it is using.
pub struct GameFiles {
    folders: Folders,
    locks: HashMap<PathBuf, FileLock>,
}

impl GameFiles {
    /// Makes a handle on the games folder, without touching the disk.
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            locks: HashMap::default(),
        }
    }

    /// Makes the game `id` save to `path`, the file that it was resumed from. If another process
    /// has locked that file, the game will get a new one.
    pub fn adopt(&mut self, id: GameId, path: &Path) -> Result<()> {
        if let Some(lock) = self.lock(path)? {
            lock.games.push(id);
            // The list is sorted by this time, and the resumed game belongs at its top.
            let file = File::options().append(true).open(path);
            file.and_then(|file| file.set_modified(SystemTime::now()))
                .ok();
        }
        Ok(())
    }

    /// Writes a game to its own file in the games folder, making one if it has none. A game without
    /// a live cell in its history is skipped, so cutting or undoing a whole drawing does not empty
    /// the file that holds it.
    pub fn write(&mut self, id: GameId, game: &SavedGame) -> Result<()> {
        if game.is_blank() {
            return Ok(());
        }
        let path = match self.locks.iter().find(|(_, lock)| lock.games.contains(&id)) {
            Some((path, _)) => path.clone(),
            None => self.new_file(id)?,
        };
        write_file(&path, |out| game.write(out))
    }

    /// Changes the name inside a stored game's file. The file's path stays the same.
    pub fn rename(&mut self, path: &Path, name: &str) -> Result<()> {
        self.lock_or_fail(path)?;
        let mut game = read_game(path, &Control::default())?;
        game.rename(name);
        write_file(path, |out| game.write(out))
    }

    /// Deletes a stored game's file, unless another process is using it.
    pub fn delete(&mut self, path: &Path) -> Result<()> {
        self.lock_or_fail(path)?;
        self.locks.remove(path);
        delete_file(path)
    }

    /// Returns the ids of the games in memory that autosave to the file at `path`. There are
    /// several if the file was resumed more than once, and none if this process has not locked it.
    pub fn games_of(&self, path: &Path) -> &[GameId] {
        self.locks.get(path).map_or(&[], |lock| &lock.games)
    }

    /// Lists the stored games that no other process is using. It also deletes stale lock files, and
    /// all but the latest few unedited games.
    pub fn list(&mut self) -> Listing {
        let mut listing = Listing::default();
        let Ok(folder) = self.folders.games() else {
            return listing;
        };
        for lock_path in files_in(&folder, "lock") {
            if !is_locked(&lock_path) {
                fs::remove_file(lock_path).ok();
            }
        }
        for path in files_in(&folder, "game") {
            if !self.locks.contains_key(&path) && is_locked(&path.with_extension("lock")) {
                continue;
            }
            match read_summary(&path) {
                Ok(summary) => listing.games.push(StoredGame {
                    summary,
                    modified: modified_time(&path),
                    ids: self.games_of(&path).to_vec(),
                    path,
                }),
                Err(error) => listing.problems.push(quarantine(&path, error)),
            }
        }
        listing.games.sort_by_key(|game| game.modified);
        listing.games.reverse();
        self.drop_old_unedited(&mut listing.games);
        listing
    }

    /// Deletes all but the latest [`UNEDITED_KEPT`] unedited games, from the disk and from `games`,
    /// which must be sorted latest first.
    fn drop_old_unedited(&mut self, games: &mut Vec<StoredGame>) {
        let mut unedited = 0;
        games.retain(|game| {
            unedited += usize::from(!game.summary.edited);
            let is_kept = game.summary.edited || unedited <= UNEDITED_KEPT;
            is_kept || self.delete(&game.path).is_err()
        });
    }

    /// Chooses and locks a new path in the games folder, for the game `id` to save to.
    fn new_file(&mut self, id: GameId) -> Result<PathBuf> {
        let folder = self.folders.games()?;
        create_folder(&folder)?;
        let suffix: u32 = rand::random();
        let path = folder.join(format!("{:016}-{suffix:08x}.game", milliseconds_now()));
        self.lock_or_fail(&path)?.games.push(id);
        Ok(path)
    }

    /// Returns this process's lock on the game file at `path`, taking it if need be. Returns `None`
    /// if another process has it.
    fn lock(&mut self, path: &Path) -> Result<Option<&mut FileLock>> {
        if !self.locks.contains_key(path)
            && let Some(lock) = FileLock::acquire(path)?
        {
            self.locks.insert(path.to_owned(), lock);
        }
        Ok(self.locks.get_mut(path))
    }

    /// Returns this process's lock on the game file at `path`, or an error if another window has
    /// the game open.
    fn lock_or_fail(&mut self, path: &Path) -> Result<&mut FileLock> {
        let lock = self.lock(path)?;
        lock.ok_or_else(|| Error::invalid("that game is open in another Lifeboard window"))
    }
}
