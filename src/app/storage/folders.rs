//! The files that outlive a launch, and the rules that keep them safe.
//!
//! Every write is atomic. Each running copy saves its game under a name of its own, and holds a lock
//! beside it so that other copies leave it alone. What cannot be read is renamed, never replaced.

use std::fs::{self, File, TryLockError};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::app::settings::Settings;
use crate::life::atomic::write_file;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::format::{self, Format};
use crate::life::game::{SavedGame, Summary, read_versioned};
use crate::life::pattern::{Notes, Pattern};

const SETTINGS_FORMAT: u32 = 1;
/// How many earlier games are kept, of those that the player never changed and of those that they did.
const GAMES_KEPT: [usize; 2] = [3, 30];

#[derive(Serialize, Deserialize)]
struct SettingsFile {
    format: u32,
    settings: Settings,
}

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

fn millis_now() -> u128 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |time| time.as_millis())
}

/// Renames a file that could not be read, and says what became of it.
fn set_aside(path: &Path, cause: &Error) -> Error {
    let aside = path.with_added_extension(format!("kept-{}", millis_now()));
    let fate = match fs::rename(path, &aside) {
        Ok(()) => format!(
            "it is kept as {}",
            aside.file_name().unwrap_or_default().display()
        ),
        Err(_) => "it is left as it is".to_owned(),
    };
    Error::invalid(format!("{cause}; {fate}")).in_file(path)
}

fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))
}

fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut paths: Vec<_> = paths
        .filter(|path| {
            path.extension()
                .is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
        })
        .collect();
    paths.sort();
    paths
}

/// A name that is safe on every file system.
pub fn file_stem(name: &str) -> String {
    let words: Vec<_> = name
        .trim_end_matches(".rle")
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "pattern".to_owned()
    } else {
        words.join("-").to_lowercase().chars().take(48).collect()
    }
}

pub fn read_game(path: &Path, control: &Control) -> Result<SavedGame> {
    let file = File::open(path).map_err(|error| Error::from(error).in_file(path))?;
    SavedGame::read(BufReader::new(file), control).map_err(|error| {
        if error == Error::Cancelled {
            error
        } else {
            set_aside(path, &error)
        }
    })
}

/// Where one running copy saves its game.
pub struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn write(&self, game: &SavedGame) -> Result<()> {
        write_file(&self.path, |out| game.write(out))
    }
}

impl Folders {
    pub fn usual() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "lifeboard")?;
        Some(Self {
            config: folders.config_dir().to_owned(),
            data: folders.data_dir().to_owned(),
        })
    }

    fn settings_path(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    pub fn read_settings(&self) -> Result<Settings> {
        let path = self.settings_path();
        match fs::read(&path) {
            Ok(json) => read_versioned(&json, SETTINGS_FORMAT)
                .map(|file: SettingsFile| file.settings.in_range())
                .map_err(|error| set_aside(&path, &error)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Settings::default())
            }
            Err(error) => Err(Error::from(error).in_file(&path)),
        }
    }

    /// Writes only what differs from `before`, so that the changes of another running copy survive.
    pub fn write_settings(&self, before: &Settings, now: &Settings) -> Result<()> {
        create_folder(&self.config)?;
        let stored = self.read_settings()?;
        let [mut merged, before, changed] = [&stored, before, now]
            .map(|settings| serde_json::to_value(settings).unwrap_or_default());
        for (key, value) in changed
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, value)| before[key] != **value)
        {
            merged[key] = value.clone();
        }
        let mut settings: Settings =
            serde_json::from_value(merged).map_err(std::io::Error::from)?;
        let others: Vec<_> = stored
            .recent
            .into_iter()
            .filter(|path| !settings.recent.contains(path))
            .collect();
        settings.recent.extend(others);
        let file = SettingsFile {
            format: SETTINGS_FORMAT,
            settings: settings.in_range(),
        };
        write_file(&self.settings_path(), |out| {
            Ok(serde_json::to_writer_pretty(out, &file).map_err(std::io::Error::from)?)
        })
    }

    pub fn claim_slot(&self) -> Result<Slot> {
        let folder = self.data.join("games");
        create_folder(&folder)?;
        let path = folder.join(format!(
            "{:016}-{:08x}.game",
            millis_now(),
            rand::random::<u32>()
        ));
        let lock = File::create(path.with_extension("lock"))
            .map_err(|error| Error::from(error).in_file(&folder))?;
        let _a_file_system_may_have_no_locks = lock.try_lock();
        Ok(Slot { path, _lock: lock })
    }

    /// The games of earlier launches, last played first, and what was wrong with any others.
    pub fn saved_games(&self) -> (Vec<(PathBuf, Summary)>, Vec<Error>) {
        let folder = self.data.join("games");
        let is_held = |lock: &Path| {
            File::open(lock)
                .is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
        };
        files_in(&folder, &["lock"])
            .iter()
            .filter(|lock| !is_held(lock))
            .for_each(|stale| drop(fs::remove_file(stale)));
        let mut paths = files_in(&folder, &["game"]);
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
        let (mut games, mut problems, mut counts) = (Vec::new(), Vec::new(), [0; 2]);
        for path in paths
            .into_iter()
            .rev()
            .filter(|path| !is_held(&path.with_extension("lock")))
        {
            match File::open(&path)
                .map_err(Error::from)
                .and_then(|file| Summary::read(&mut BufReader::new(file)))
            {
                Ok(summary)
                    if counts[usize::from(summary.edited)]
                        == GAMES_KEPT[usize::from(summary.edited)] =>
                {
                    drop(fs::remove_file(path))
                }
                Ok(summary) => {
                    counts[usize::from(summary.edited)] += 1;
                    games.push((path, summary));
                }
                Err(error) => problems.push(set_aside(&path, &error)),
            }
        }
        (games, problems)
    }

    pub fn patterns_folder(&self) -> PathBuf {
        self.data.join("patterns")
    }

    pub fn my_patterns(&self) -> impl Iterator<Item = Result<Pattern>> {
        let open =
            |path: PathBuf| Ok(format::open(&path, None, &Control::default())?.named_after(&path));
        files_in(&self.patterns_folder(), &["rle"])
            .into_iter()
            .map(open)
    }

    /// Never replaces a pattern of the same name.
    pub fn keep_pattern(&self, board: &Board, notes: &Notes) -> Result<()> {
        let (folder, text) = (
            self.patterns_folder(),
            Format::Clipboard.text(board, notes, &Control::default())?,
        );
        create_folder(&folder)?;
        let path = folder.join(format!(
            "{}-{:08x}.rle",
            file_stem(&notes.name),
            rand::random::<u32>()
        ));
        write_file(&path, |out| Ok(out.write_all(text.as_bytes())?))
    }
}
