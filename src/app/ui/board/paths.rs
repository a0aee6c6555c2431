//! Draws the paths of the ships on the board, with a mark where each ends.
//!
//! Nothing here moves, so that the paths are calm to look at. A stream is a solid line with
//! arrowheads, and the path of a lone ship is dashed.

use bevy::ecs::system::SystemParam;
use bevy::prelude::Res;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};
use itertools::Itertools;

use super::screen::BoardOnScreen;
use crate::app::building::{BoardPaths, CurrentTrial};
use crate::app::common::{Permission, Permissions, Settings};
use crate::app::grid::Grid;
use crate::app::puzzles::ActivePuzzle;
use crate::app::ui::kit::lane_colour;
use crate::life::geometry::{Coord, Point};
use crate::life::paths::{LaneColour, Path, PathEnd, Paths, supports_paths};
use crate::life::puzzle::Machine;

/// The opacity of a stream's line.
const STREAM_OPACITY: f32 = 0.65;
/// The opacity of the dashes of a lone ship's path.
const LONE_OPACITY: f32 = 0.6;
/// The length of each dash and gap in the path of a lone ship, in points.
pub const DASH_LENGTH: f32 = 6.0;
/// The least distance between two arrowheads on a path, in points.
const ARROW_SPACING: f64 = 110.0;
/// The distance between the two strokes of a double line, in points.
pub const DOUBLE_LINE_GAP: f32 = 4.0;
/// The length of an arrowhead, in points.
const ARROW_SIZE: f32 = 5.0;
/// The radius of the mark at the end of a path, in points.
pub const MARK_RADIUS: f32 = 6.0;
/// The greatest distance, in cells, from the ends of two paths to the crossing of their lanes at
/// which the bend between them is drawn through that crossing.
const MAX_CORNER_DISTANCE: Coord = 16;

/// A system parameter that gives the paths to draw.
#[derive(SystemParam)]
pub struct PathsOnShow<'w> {
    grid: Res<'w, Grid>,
    board: Res<'w, BoardPaths>,
    trial: Res<'w, CurrentTrial>,
    settings: Res<'w, Settings>,
    permissions: Permissions<'w>,
}

impl PathsOnShow<'_> {
    /// Returns the paths of the board as it would be with the piece that is being positioned.
    pub fn all(&self) -> &Paths {
        let with_piece = self.trial.latest.as_ref().map(|trial| &trial.paths);
        with_piece.unwrap_or(&self.board.latest)
    }

    /// Returns the paths that are drawn. Those of a gun or a ship that is being positioned always
    /// are, since the player aims by them.
    pub fn shown(&self) -> Vec<&Path> {
        let paths = self.all();
        let own = self
            .trial
            .latest
            .iter()
            .flat_map(|trial| trial.piece.own_paths(paths));
        let shows_lone = self.board.shows_lone_ships(paths);
        let is_on = self.permissions.show_paths(&self.settings);
        let generation = self.grid.board().generation;
        let is_early = |path: &Path| !paths.follows_a_crash(path, generation);
        let is_wanted = |path: &&Path| is_on && (path.is_stream || shows_lone) && is_early(path);
        let starts = paths.list.iter().filter(is_wanted).chain(own);
        starts
            .flat_map(|path| paths.downstream_of(path))
            .unique_by(|&path| std::ptr::from_ref(path))
            .filter(|path| path.first_position_at(generation).is_some())
            .collect()
    }

    /// True if the paths of the gun or the ship that is being positioned are drawn.
    pub fn includes_own(&self) -> bool {
        let trial = self.trial.latest.as_ref();
        trial.is_some_and(|trial| !trial.piece.own_paths(&trial.paths).is_empty())
    }

    /// True if the mode and the board allow true paths to be traced.
    pub fn can_be_traced(&self) -> bool {
        self.permissions.allow(Permission::FitParts) && supports_paths(self.grid.board())
    }

    /// Yields the cell and the generation of each crash that is marked.
    pub fn crashes(&self) -> impl Iterator<Item = (Point, u64)> {
        self.shown().into_iter().filter_map(|path| match path.end {
            PathEnd::Crashes { generation } => Some((mark_cell(path), generation)),
            _ => None,
        })
    }
}

/// Returns the cell at which the end of a path is marked.
fn mark_cell(path: &Path) -> Point {
    path.lane.cell_at(path.positions.end() + 1)
}

/// Draws every path that is on show.
pub fn draw_paths(screen: BoardOnScreen, on_show: PathsOnShow, puzzle: Option<Res<ActivePuzzle>>) {
    let machine = puzzle
        .as_ref()
        .and_then(|active| active.puzzle.machine.as_ref());
    let shows_colours = machine.is_some_and(Machine::has_coloured_rings);
    let paths = on_show.all();
    let mut crashes: Vec<Pos2> = Vec::new();
    for path in on_show.shown() {
        let colour = if shows_colours {
            path.lane.colour()
        } else {
            LaneColour::Even
        };
        let painter = PathPainter {
            screen: &screen,
            path,
            is_stream: paths.is_lasting_stream(path),
            is_double: colour == LaneColour::Odd,
            accent: lane_colour(screen.colours(), colour),
        };
        painter.draw_line();
        let end = mark_cell(path);
        if !screen.surroundings().contains(end) {
            continue;
        }
        let at = screen.middle_of(end);
        match path.end {
            PathEnd::Turns | PathEnd::Merges => {
                path.next
                    .iter()
                    .for_each(|&next| painter.draw_bend(&paths.list[next]));
            }
            PathEnd::Eaten => painter.draw_bar(screen.middle_of(path.last_cell())),
            PathEnd::Cancels => painter.draw_ring(at),
            // Two ships that hit each other share one mark.
            PathEnd::Crashes { .. }
                if crashes
                    .iter()
                    .all(|other| other.distance(at) > 3.0 * MARK_RADIUS) =>
            {
                crashes.push(at)
            }
            _ => {}
        }
    }
    let stroke = Stroke::new(2.5, screen.colours().warning);
    for at in crashes {
        for arm in [
            vec2(MARK_RADIUS, MARK_RADIUS),
            vec2(MARK_RADIUS, -MARK_RADIUS),
        ] {
            screen.painter().line_segment([at - arm, at + arm], stroke);
        }
    }
}

/// Draws the open arrowhead whose tip is at `tip`, and which points along the unit vector
/// `heading`.
pub fn draw_arrowhead(screen: &BoardOnScreen, tip: Pos2, heading: Vec2, stroke: Stroke) {
    let (back, aside) = (
        tip - heading * ARROW_SIZE,
        heading.rot90() * ARROW_SIZE * 0.8,
    );
    screen
        .painter()
        .line(vec![back + aside, tip, back - aside], stroke);
}

/// Draws the parts of one path.
struct PathPainter<'a, 'w> {
    screen: &'a BoardOnScreen<'w>,
    path: &'a Path,
    /// True if the line is solid, and not dashed.
    is_stream: bool,
    /// True if the line is drawn twice side by side, so that its lane's colour has a shape too.
    is_double: bool,
    accent: Color32,
}

impl PathPainter<'_, '_> {
    /// Draws a line through these positions in the window, in the style of the path.
    fn stroke(&self, points: Vec<Pos2>) {
        let painter = self.screen.painter();
        if self.is_stream && self.is_double {
            let aside = self.screen.heading(self.path.lane.shift()).rot90() * DOUBLE_LINE_GAP / 2.0;
            for offset in [aside, -aside] {
                let moved = points.iter().map(|&point| point + offset).collect();
                painter.line(moved, Stroke::new(1.2, self.accent));
            }
        } else if self.is_stream {
            painter.line(
                points,
                Stroke::new(1.5, self.accent.gamma_multiply(STREAM_OPACITY)),
            );
        } else {
            let stroke = Stroke::new(1.0, self.accent.gamma_multiply(LONE_OPACITY));
            painter.extend(Shape::dashed_line(
                &points,
                stroke,
                DASH_LENGTH,
                DASH_LENGTH,
            ));
        }
    }

    /// Draws the stretch of the path that ships have still to fly, as far as it is near the view.
    fn draw_line(&self) {
        let (screen, path, lane) = (self.screen, self.path, &self.path.lane);
        let near = screen.view.visible().grown(lane.kind.size());
        let (enters, leaves) = lane.positions_beside(near);
        let Some(first) = path.first_position_at(screen.grid.board().generation) else {
            return;
        };
        let last = match path.end {
            PathEnd::Escapes => Coord::MAX,
            PathEnd::Cancels | PathEnd::Crashes { .. } | PathEnd::Wraps => path.positions.end() + 1,
            _ => *path.positions.end(),
        };
        let (first, last) = (first.max(enters), last.min(leaves + 1));
        if first >= last || !lane.passes_through(near) {
            return;
        }
        let at = |position| screen.middle_of(lane.cell_at(position));
        // Dashes are laid out from the far end, which keeps still while the ship flies on.
        self.stroke(vec![at(last), at(first)]);

        // Arrowheads sit at fixed positions of the lane, so they stay put as the view moves.
        let cells = (ARROW_SPACING / screen.view.points_per_cell()) as Coord;
        let spacing = (lane.positions_in(cells.max(1)) as u128).next_power_of_two() as Coord;
        let stroke = Stroke::new(1.5, self.accent.gamma_multiply(STREAM_OPACITY));
        for step in first.div_euclid(spacing) + 1..=(last - 1).div_euclid(spacing) {
            draw_arrowhead(
                screen,
                at(step * spacing),
                screen.heading(lane.shift()),
                stroke,
            );
        }
    }

    /// Draws the bend from the end of the path to the start of the `next`.
    fn draw_bend(&self, next: &Path) {
        let (from, to) = (self.path.last_cell(), next.first_cell());
        let crossing = self.path.lane.crossing(&next.lane);
        let is_onward = |&at: &Coord| at >= *self.path.positions.end();
        let corner = crossing
            .filter(is_onward)
            .map(|at| self.path.lane.cell_at(at));
        let is_near = |corner: &Point| {
            let is_before_next = next.lane.position_beside(*corner) <= *next.positions.start();
            is_before_next && corner.chebyshev_distance(from) <= MAX_CORNER_DISTANCE
        };
        if self.screen.surroundings().contains(to) {
            let cells = [Some(from), corner.filter(is_near), Some(to)]
                .into_iter()
                .flatten();
            self.stroke(cells.map(|cell| self.screen.middle_of(cell)).collect());
        }
    }

    /// Draws the bar across the path that marks where ships are eaten.
    fn draw_bar(&self, at: Pos2) {
        let arm = self.screen.heading(self.path.lane.shift()).rot90() * MARK_RADIUS * 0.8;
        self.screen
            .painter()
            .line_segment([at - arm, at + arm], Stroke::new(2.0, self.accent));
    }

    /// Draws the ring that marks where ships cancel with those of another path.
    fn draw_ring(&self, at: Pos2) {
        let lane = &self.path.lane;
        let crossing = self
            .path
            .partner
            .as_ref()
            .and_then(|partner| Some((lane.crossing(partner)?, partner)));
        // Where the lanes cross, both paths put their ring there, and so they share one.
        let shared = crossing.and_then(|(own, partner)| {
            let cells = [lane.cell_at(own), partner.cell_at(partner.crossing(lane)?)];
            let [one, other] = cells.map(|cell| self.screen.middle_of(cell));
            Some(one.lerp(other, 0.5))
        });
        let centre = shared.unwrap_or(at);
        self.stroke(vec![at, centre]);
        self.screen
            .painter()
            .circle_stroke(centre, MARK_RADIUS, Stroke::new(2.0, self.accent));
    }
}
