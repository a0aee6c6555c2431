//! The size, edge and seeding of the next random or empty board.

use bevy::prelude::*;

use crate::app::common::{Edge, SEEDING_SIDES, SeedSource, SettingChange, Settings};
use crate::app::grid::{GameStarted, Grid, StartKind, board_replaced};
use crate::app::schedule::FrameStep;
use crate::life::pattern::seeding::Seeding;
use crate::life::rule::{Rule, Topology};

/// Adds the systems that keep the [`BoardSpec`] in step with the settings and the game in play. The
/// resource itself is inserted at launch.
pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        apply_spec_changes.in_set(FrameStep::ApplySettings),
    );
    app.add_systems(
        PreUpdate,
        sync_with_game
            .run_if(board_replaced())
            .in_set(FrameStep::React),
    );
}

/// The description of the next random or empty board: its size, its seeding and its edge.
///
/// The description starts from the settings or the command line, and takes the size and edge of any
/// bounded board that is played. Only what the player changes in it becomes a setting.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct BoardSpec {
    /// The board's size, density and symmetry, and the latest seed.
    pub seeding: Seeding,
    /// What happens at the board's edge.
    pub edge: Edge,
}

impl BoardSpec {
    /// Creates the description of the next board from the size, seeding and edge in `settings`,
    /// with a new seed.
    pub fn from_settings(settings: &Settings, seeds: &mut SeedSource) -> Self {
        Self {
            seeding: Seeding {
                seed: seeds.next_seed(),
                ..settings.seeding
            },
            edge: settings.edge,
        }
    }

    /// Returns `rule` with the topology (size and kind of edge) of the board that this describes.
    pub fn rule_for(&self, rule: &Rule) -> Rule {
        let Seeding { width, height, .. } = self.seeding;
        // `Edge::Wraps` stands for every way of joining edges, so a Klein bottle of the right size,
        // for example, is kept and not turned into a torus.
        let is_same_size = rule.topology.size() == (width, height);
        if self.edge == Edge::Wraps && rule.topology.wraps() && is_same_size {
            return rule.clone();
        }
        rule.with_topology(match self.edge {
            Edge::Grows => Topology::UNBOUNDED,
            Edge::Walls => Topology::new(width, height, false),
            Edge::Wraps => Topology::new(width, height, true),
        })
    }

    /// Takes over the size and edge of `topology`, if it is bounded both ways and small enough to
    /// be filled at random.
    pub fn adopt_topology(&mut self, topology: Topology) {
        let (width, height) = topology.size();
        if SEEDING_SIDES.contains(&width) && SEEDING_SIDES.contains(&height) {
            self.seeding.width = width;
            self.seeding.height = height;
            self.edge = if topology.wraps() {
                Edge::Wraps
            } else {
                Edge::Walls
            };
        }
    }
}

/// Copies into the [`BoardSpec`] each setting for the next board that the player changes. Its other
/// parts are kept, since they may have come from the command line or from the board in play.
fn apply_spec_changes(mut changes: MessageReader<SettingChange>, mut spec: ResMut<BoardSpec>) {
    for change in changes.read() {
        match *change {
            SettingChange::SeedingSize { width, height } => {
                spec.seeding.width = width;
                spec.seeding.height = height;
            }
            SettingChange::Edge(edge) => spec.edge = edge,
            SettingChange::Density(density) => spec.seeding.density = density,
            SettingChange::Symmetry(symmetry) => spec.seeding.symmetry = symmetry,
            _ => {}
        }
    }
}

/// Updates the [`BoardSpec`] when a game starts or its board is reshaped, so that the next board is
/// like the one in play.
fn sync_with_game(
    mut started: MessageReader<GameStarted>,
    grid: Res<Grid>,
    settings: Res<Settings>,
    mut seeds: ResMut<SeedSource>,
    mut spec: ResMut<BoardSpec>,
) {
    // A size or an edge that was adopted from one file or gallery rule must not carry over to the
    // next.
    let size_of = |seeding: Seeding| (seeding.width, seeding.height);
    let is_adopted =
        spec.edge != settings.edge || size_of(spec.seeding) != size_of(settings.seeding);
    if let Some(GameStarted { kind, .. }) = started.read().last() {
        let is_resumed = matches!(kind, StartKind::Other | StartKind::Stored(_));
        let is_opened = is_resumed || matches!(kind, StartKind::Pattern(_) | StartKind::Library(_));
        if matches!(kind, StartKind::Gallery { .. }) || (is_opened && is_adopted) {
            *spec = BoardSpec::from_settings(&settings, &mut seeds);
        }
        // A random board is made again whenever the player changes the description, so when one is
        // resumed the description must be that board's.
        if is_resumed && let Some(seeding) = grid.game.source().seeding() {
            spec.seeding = seeding;
            spec.edge = Edge::Grows;
        }
    }
    spec.adopt_topology(grid.board().rule.topology);
}
