//! Marks every object of one kind, and goes from one to the next.

use bevy::prelude::*;

use super::survey::Findings;
use crate::app::grid::{Grid, game_replaced};
use crate::app::stage::Stage;
use crate::life::analysis::Object;
use crate::life::geometry::Rect;

/// Answers [`HighlightCommand`]s.
pub fn plugin(app: &mut App) {
    app.init_resource::<Highlight>();
    app.add_message::<HighlightCommand>()
        .add_message::<ObjectChosen>();
    app.add_systems(PreUpdate, apply_commands.in_set(Stage::Request));
    app.add_systems(
        PreUpdate,
        clear.run_if(game_replaced()).in_set(Stage::React),
    );
}

/// A change to the [`Highlight`].
#[derive(Message, Clone, Debug, PartialEq)]
pub enum HighlightCommand {
    /// Marks the objects with this apgcode, and goes to the next of them.
    Next(String),
    /// Removes the marks.
    Clear,
}

/// The player wants to see an object.
#[derive(Message, Clone, Copy, Debug)]
pub struct ObjectChosen {
    /// Where it is.
    pub area: Rect,
}

/// The kind of object that is marked on the board.
#[derive(Resource, Debug, Default)]
pub struct Highlight {
    apgcode: Option<String>,
    /// How many of them have been gone to.
    visits: usize,
}

impl Highlight {
    /// The apgcode of the marked kind, if there is one.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The marked objects.
    pub fn objects<'a>(&'a self, findings: &'a Findings) -> impl Iterator<Item = &'a Object> {
        let found = findings.latest().filter(|_| self.apgcode.is_some());
        let all = found.into_iter().flat_map(|found| &found.survey.objects);
        all.filter(|object| self.apgcode() == Some(&object.species.apgcode))
    }
}

fn apply_commands(
    mut commands: MessageReader<HighlightCommand>,
    grid: Res<Grid>,
    findings: Res<Findings>,
    mut highlight: ResMut<Highlight>,
    mut chosen: MessageWriter<ObjectChosen>,
) {
    for command in commands.read() {
        let HighlightCommand::Next(apgcode) = command else {
            *highlight = Highlight::default();
            continue;
        };
        if highlight.apgcode() != Some(apgcode) {
            *highlight = Highlight {
                apgcode: Some(apgcode.clone()),
                visits: 0,
            };
        }
        let count = highlight.objects(&findings).count().max(1);
        if let Some(object) = highlight.objects(&findings).nth(highlight.visits % count) {
            chosen.write(ObjectChosen {
                area: object.area_at(grid.board().generation),
            });
        }
        highlight.visits += 1;
    }
}

fn clear(mut highlight: ResMut<Highlight>) {
    *highlight = Highlight::default();
}
