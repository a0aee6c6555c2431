//! The settings on disk.

use std::fs;
use std::io::ErrorKind;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::folders::{Folders, create_folder, set_aside};
use crate::app::settings::Settings;
use crate::life::atomic::write_file;
use crate::life::error::{Error, Result};
use crate::life::game::read_versioned;

const FORMAT: u32 = 1;
const FILE_NAME: &str = "settings.json";

#[derive(Serialize, Deserialize)]
struct SettingsFile {
    format: u32,
    settings: Settings,
}

/// The stored settings, or the defaults if there are none.
pub fn read_settings(folders: &Folders) -> Result<Settings> {
    let Ok(folder) = folders.config() else {
        return Ok(Settings::default());
    };
    let path = folder.join(FILE_NAME);
    let json = match fs::read(&path) {
        Ok(json) => json,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Settings::default());
        }
        Err(error) => return Err(Error::from(error).in_file(&path)),
    };
    let file: SettingsFile =
        read_versioned(&json, FORMAT).map_err(|error| set_aside(&path, error))?;
    let mut settings = file.settings;
    settings.bring_into_range();
    Ok(settings)
}

/// Stores only what differs between `before` and `now`. So the changes of another running copy
/// survive.
pub fn write_settings(folders: &Folders, before: &Settings, now: &Settings) -> Result<()> {
    let folder = folders.config()?;
    create_folder(&folder)?;
    let stored = read_settings(folders)?;
    let mut settings = with_changes(&stored, before, now).map_err(std::io::Error::from)?;
    settings.best_random = settings.best_random.max(stored.best_random);
    settings.best_drawing = settings.best_drawing.max(stored.best_drawing);
    for path in stored.recent {
        if !settings.recent.contains(&path) {
            settings.recent.push(path);
        }
    }
    settings.bring_into_range();
    let file = SettingsFile {
        format: FORMAT,
        settings,
    };
    let json = serde_json::to_vec_pretty(&file).map_err(std::io::Error::from)?;
    write_file(&folder.join(FILE_NAME), |out| Ok(out.write_all(&json)?))
}

fn with_changes(
    stored: &Settings,
    before: &Settings,
    now: &Settings,
) -> serde_json::Result<Settings> {
    let mut merged = serde_json::to_value(stored)?;
    copy_changes(
        &mut merged,
        &serde_json::to_value(before)?,
        &serde_json::to_value(now)?,
    );
    serde_json::from_value(merged)
}

/// Goes field by field, at every depth.
fn copy_changes(target: &mut Value, before: &Value, now: &Value) {
    if let Value::Object(fields) = now {
        for (name, value) in fields {
            copy_changes(&mut target[name], &before[name], value);
        }
    } else if before != now {
        *target = now.clone();
    }
}
