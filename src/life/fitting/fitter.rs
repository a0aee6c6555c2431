//! [`Fitter`], which tries one piece on one board, and the [`Trial`] that comes of each try.

use std::sync::Arc;

use super::judge::judge;
use super::piece::{Piece, PiecePose, Role};
use super::port_cache::PortCache;
use super::refusal::Refusal;
use super::site::Site;
use super::verdict::Verdict;
use crate::life::board::Board;
use crate::life::board::placement::{PasteMode, Placement};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::geometry::Point;
use crate::life::paths::{Effort, Paths, Recording, ShipFinder, supports_paths};

/// A placement of a piece, with what a run of the real board has shown to come of it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The board, and the piece in its place.
    pub placement: Placement,
    /// The piece in its place.
    pub piece: Arc<Piece>,
    /// The paths on the board with the piece.
    pub paths: Arc<Paths>,
    /// What the piece does to ships, or what becomes of its own. `None` if it has nothing to do
    /// with any, or if a [forecast](crate::life::forecast) would say more.
    pub verdict: Option<Verdict>,
    /// The number of a stream's ships that were in the piece's way, and that the placement's board
    /// therefore lacks.
    pub ships_removed: usize,
}

/// The places where a piece works, or the reason why there are none.
pub type Places = std::result::Result<Vec<Trial>, Refusal>;

/// A piece, and a board to try it on.
#[derive(Clone)]
pub struct Fitter {
    /// The piece, around the origin.
    pub piece: Arc<Piece>,
    /// The ports of the piece that have been found so far.
    pub ports: Arc<PortCache>,
    /// The board without the piece.
    pub board: Board,
    /// The paths on that board, which may have been traced in an earlier generation.
    pub paths: Arc<Paths>,
    /// The part of the board on which a puzzle lets pieces be put, or `None` outside a puzzle.
    pub site: Option<Arc<Site>>,
}

impl Fitter {
    /// Returns the fitter for a placement's board and for its piece, which keeps its place.
    pub fn for_placement(placement: &Placement, control: &Control) -> Result<Self> {
        Ok(Self {
            piece: Piece::study(&placement.piece, control)?.into(),
            ports: Arc::default(),
            board: placement.before.clone(),
            paths: Paths::trace(&placement.before, Effort::QUICK, control)?.into(),
            site: None,
        })
    }

    /// True if a piece with these cells lies where pieces may be put.
    pub(super) fn allows(&self, cells: &Cells) -> bool {
        self.site
            .as_ref()
            .is_none_or(|site| site.has_room_for(cells))
    }

    /// Tries a placement that the player chose, which must be of the piece's own pattern moved by
    /// `offset`.
    pub fn try_placement(
        &self,
        placement: Placement,
        offset: Point,
        effort: Effort,
        control: &Control,
    ) -> Result<Trial> {
        let piece = self.piece.posed(PiecePose::shifted(offset), control)?;
        self.run_trial(placement, piece.into(), effort, control)
    }

    /// Runs one of this fitter's trials again, with all the effort that it may take to see how its
    /// paths end.
    pub fn look_further(&self, trial: &Trial, control: &Control) -> Result<Trial> {
        let (placement, piece) = (trial.placement.clone(), trial.piece.clone());
        Ok(Trial {
            ships_removed: trial.ships_removed,
            ..self.run_trial(placement, piece, Effort::THOROUGH, control)?
        })
    }

    /// Returns the places where the piece works, nearest to `pointer` first. For a gun or a ship,
    /// they are one place for each way of hitting its target.
    pub fn places(&self, pointer: Point, control: &Control) -> Result<Places> {
        if let Some(refusal) = Refusal::for_board(&self.board) {
            return Ok(Err(refusal));
        }
        match self.piece.role {
            Role::Part => self.places_on_paths(pointer, control),
            Role::Gun | Role::Ship => self.ways_to_hit(pointer, control),
            Role::Other => Ok(Err(Refusal::NotAPiece)),
        }
    }

    /// Tries the piece in `pose` on `before`, which is the board or the board without some ships.
    pub(super) fn try_pose(
        &self,
        before: Board,
        pose: PiecePose,
        effort: Effort,
        control: &Control,
    ) -> Result<Trial> {
        let piece = self.piece.posed(pose, control)?;
        let placement = Placement {
            before,
            piece: piece.board.clone(),
            mode: PasteMode::Add,
        };
        self.run_trial(placement, piece.into(), effort, control)
    }

    /// Runs the board that `placement` gives, and judges the `piece` that it places.
    fn run_trial(
        &self,
        placement: Placement,
        piece: Arc<Piece>,
        effort: Effort,
        control: &Control,
    ) -> Result<Trial> {
        let (mut paths, mut verdict) = (Paths::default(), None);
        // The sizes are checked first, since even combining two huge patterns takes long.
        let is_small = supports_paths(&placement.before) && supports_paths(&placement.piece);
        if let Some(after) = is_small.then(|| placement.after()).filter(supports_paths) {
            let mut finder = ShipFinder::for_board(&after)?;
            let recording = Recording::new(&after, effort, &mut finder, control)?;
            paths = Paths::from_recording(&recording, &mut finder, control)?;
            verdict = judge(self, &piece, &recording, &paths, control)?;
        }
        Ok(Trial {
            placement,
            piece,
            paths: paths.into(),
            verdict,
            ships_removed: 0,
        })
    }
}
