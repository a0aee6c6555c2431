//! The cards that show the progress of background work, each with a cross that stops the work.

use std::time::Duration;

use bevy::prelude::*;

use super::stack::CardStack;
use crate::app::common::{DiscoverView, Tab, UiLayout};
use crate::app::jobs::{CancelTask, Task};
use crate::app::playback::{PlaybackCommand, Seek};
use crate::app::progress::{ActiveSearch, SoupSearchCommand};
use crate::app::ui::kit::progress_bar;
use crate::app::ui::words;
use crate::life::text::pluralise;

/// The time for which background work must run before it gets a progress card. For quicker work, a
/// card would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// Adds a progress card for a jump to another generation, once that has proved slow.
pub fn seek(time: Res<Time<Real>>, seek: Res<Seek>, mut cards: ResMut<CardStack>) {
    if time.elapsed() - seek.started_at >= PROGRESS_DELAY {
        let label = format!("Going to generation {}", words::count(seek.target.into()));
        add_progress(&mut cards, label, seek.fraction(), PlaybackCommand::Pause);
    }
}

/// Adds a progress card for each background task that has proved slow.
pub fn tasks(time: Res<Time<Real>>, tasks: Query<(Entity, &Task)>, mut cards: ResMut<CardStack>) {
    for (entity, task) in &tasks {
        if time.elapsed() - task.started_at >= PROGRESS_DELAY {
            let cancel = CancelTask(entity);
            add_progress(&mut cards, task.label.into(), task.fraction(), cancel);
        }
    }
}

/// Adds a card that shows the progress of some slow work, with a cross that sends `cancel`.
fn add_progress(cards: &mut CardStack, label: String, fraction: f32, cancel: impl Message) {
    cards.add_closable("Cancel", cancel, move |ui| {
        ui.label(label);
        progress_bar(ui, fraction);
    });
}

/// A run condition that is true while a soup search is running and its view in the Discover tab is
/// not the open one.
pub fn is_search_out_of_sight(
    search: Option<Res<ActiveSearch>>,
    tab: Res<State<Tab>>,
    layout: Res<UiLayout>,
) -> bool {
    let is_in_sight = *tab == Tab::Discover && layout.discover == DiscoverView::SoupSearch;
    !is_in_sight && search.is_some_and(|search| search.is_running())
}

/// Adds the card that shows how many soups the running search has tried, with a cross to stop it.
pub fn soup_search(search: Res<ActiveSearch>, mut cards: ResMut<CardStack>) {
    let text = format!("Hunting: {}", pluralise(search.own.soups.into(), "soup"));
    cards.add_closable("Stop hunting", SoupSearchCommand::Stop, |ui| ui.label(text));
}
