//! Makes the thumbnails and captions of a collection's pattern files, in the background and only
//! for the files that are on screen.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::collections::CollectionCommand;
use crate::app::common::{AddRequest, Notice, RuleSearchPath, Thumbnail};
use crate::app::jobs::{Job, Jobs};
use crate::app::schedule::FrameStep;
use crate::life::control::Control;
use crate::life::library::collection::CollectionFile;
use crate::life::rule::RuleFolders;
use crate::life::text::{pluralise, with_commas};

/// The size of the largest pattern file that is read for a preview. A larger one would hold up the
/// previews after it.
const MAX_BYTES: u64 = 4 << 20;
/// The number of cached pattern-file thumbnails at which [`FilePreviews`] is emptied, to bound its
/// memory. They are then made again as needed.
const MAX_KEPT: usize = 5000;

/// Adds the [`FilePreviews`], and the systems that load them on request.
pub fn plugin(app: &mut App) {
    app.init_resource::<FilePreviews>()
        .add_request::<LoadFilePreviews>();
    app.add_systems(
        PreUpdate,
        (
            poll_loading.in_set(FrameStep::CollectResults),
            (clear_when_collection_is_added, start_loading)
                .chain()
                .in_set(FrameStep::HandleRequests),
        ),
    );
}

/// A request to make a [`FilePreview`] of each of these pattern files.
#[derive(Message, Clone, Debug)]
pub struct LoadFilePreviews(pub Vec<Arc<CollectionFile>>);

/// The thumbnail and the caption that the library shows for one file of a collection.
pub struct FilePreview {
    /// The picture of the pattern, if the file could be read.
    pub thumbnail: Option<Thumbnail>,
    /// The pattern's name, population and folder, or else the reason why it has no thumbnail.
    pub caption: String,
}

/// The thumbnails and captions that the library shows for pattern files, looked up by file.
type PreviewsByFile = HashMap<Arc<CollectionFile>, FilePreview>;

/// The cache of thumbnails and captions for the files of collections, and the job that makes more.
#[derive(Resource, Default)]
pub struct FilePreviews {
    loaded: PreviewsByFile,
    job: Job<PreviewsByFile>,
    /// True once loading has panicked, after which no more previews are asked for.
    has_failed: bool,
}

impl FilePreviews {
    /// Returns the preview of a file, if it has been made.
    pub fn get(&self, file: &CollectionFile) -> Option<&FilePreview> {
        self.loaded.get(file)
    }

    /// True if no more thumbnails of pattern files should be requested now, because some are being
    /// made or loading has failed. Waiting keeps a fast scroll from piling up work for rows that
    /// have gone by.
    pub fn is_busy(&self) -> bool {
        self.job.is_running() || self.has_failed
    }
}

/// Drops every preview when a collection is added. Its files may have been mended since it was last
/// added, or it may bring a rule table that other files lacked.
fn clear_when_collection_is_added(
    mut requests: MessageReader<CollectionCommand>,
    mut previews: ResMut<FilePreviews>,
) {
    for request in requests.read() {
        if matches!(request, CollectionCommand::Add(_)) {
            *previews = FilePreviews::default();
        }
    }
}

/// Starts a job that makes the previews of the latest [`LoadFilePreviews`], in place of any job
/// that is running.
fn start_loading(
    mut requests: MessageReader<LoadFilePreviews>,
    jobs: Jobs,
    rules: Res<RuleSearchPath>,
    mut previews: ResMut<FilePreviews>,
) {
    let Some(LoadFilePreviews(files)) = requests.read().last().cloned() else {
        return;
    };
    let folders = rules.folders();
    previews.job = jobs.start_long(move |control| {
        let mut loaded = PreviewsByFile::new();
        for file in files {
            let preview = load_preview(&file, &folders, control);
            loaded.insert(file, preview);
        }
        Ok(loaded)
    });
}

/// Adds the thumbnails and captions of pattern files to [`FilePreviews`], once the background job
/// that makes them has finished.
fn poll_loading(mut previews: ResMut<FilePreviews>, mut commands: Commands) {
    let Some(outcome) = previews.job.poll() else {
        return;
    };
    if previews.loaded.len() >= MAX_KEPT {
        previews.loaded.clear();
    }
    match outcome {
        Ok(loaded) => previews.loaded.extend(loaded),
        // A file that cannot be read gets a caption, so only a panic gives an error.
        Err(error) => {
            previews.has_failed = true;
            commands.write_message(Notice::error(&error));
        }
    }
}

/// Reads a collection's file, and makes its thumbnail and caption. If the file is too large or
/// cannot be read, the caption says so.
fn load_preview(file: &CollectionFile, folders: &RuleFolders, control: &Control) -> FilePreview {
    let without_thumbnail = |caption| FilePreview {
        thumbnail: None,
        caption,
    };
    if file.bytes > MAX_BYTES {
        return without_thumbnail(format!("A file of {} MiB", with_commas(file.bytes >> 20)));
    }
    let pattern = match file.open(folders, control) {
        Ok(pattern) => pattern,
        Err(error) => {
            return without_thumbnail(format!("It cannot be opened: {}", error.root_cause()));
        }
    };
    let mut caption = pluralise(pattern.board.cells.population(), "cell");
    if pattern.notes.name != file.name {
        caption = format!("{}, {caption}", pattern.notes.name);
    }
    if let Some(folder) = file.folder_names().last() {
        caption = format!("{caption}, in {folder}");
    }
    FilePreview {
        thumbnail: Some(Thumbnail::new(&pattern.board.cells)),
        caption,
    }
}
