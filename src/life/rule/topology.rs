//! Planes, tori and tubes.

use std::fmt;

use crate::life::geometry::{Coord, Point, Rect};

/// The size of a board, and whether its edges are joined. A size of 0 leaves that axis unbounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topology {
    width: u32,
    height: u32,
    wraps: bool,
}

impl Topology {
    /// The board that expands without end.
    pub const OPEN: Self = Self {
        width: 0,
        height: 0,
        wraps: false,
    };
    /// The longest side. It is Golly's, so that every board saved here opens there.
    pub const MAX_SIDE: u32 = 2_000_000_000;

    /// Beyond a bounded axis lies the opposite edge if the board `wraps`, and dead cells if not.
    pub fn new(width: u32, height: u32, wraps: bool) -> Self {
        let has_edges = width > 0 || height > 0;
        Self {
            width,
            height,
            wraps: wraps && has_edges,
        }
    }

    /// The width and the height.
    pub fn size(self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Whether the board has no edge at all.
    pub fn is_open(self) -> bool {
        self == Self::OPEN
    }

    /// Whether opposite edges are joined, as on a torus or a tube.
    pub fn wraps(self) -> bool {
        self.wraps
    }

    /// Every cell of the board.
    pub fn area(self) -> Rect {
        self.limit(Rect::WORLD)
    }

    /// `rect` with its bounded axes replaced by the board's.
    pub fn limit(self, mut rect: Rect) -> Rect {
        let board = Rect::centred(self.width.into(), self.height.into());
        if self.width > 0 {
            rect.left = board.left;
            rect.right = board.right;
        }
        if self.height > 0 {
            rect.top = board.top;
            rect.bottom = board.bottom;
        }
        rect
    }

    /// The part of a displacement that lies along unbounded axes.
    pub fn free_part(self, shift: Point) -> Point {
        let free = |size: u32, length: Coord| if size == 0 { length } else { 0 };
        Point::new(free(self.width, shift.x), free(self.height, shift.y))
    }

    /// Reads what follows the colon in a rule. The error is the cause.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let unsupported = |name: &str| {
            Err(format!(
                "{name} is not supported; boards can be planes (P) or tori (T)"
            ))
        };
        let wraps = match text.chars().next().map(|kind| kind.to_ascii_uppercase()) {
            Some('P') => false,
            Some('T') if text.contains(['+', '-']) => return unsupported("a shifted torus"),
            Some('T') => true,
            Some('K') => return unsupported("a Klein bottle"),
            Some('C') => return unsupported("a cross-surface"),
            Some('S') => return unsupported("a sphere"),
            _ => return unsupported(&format!("the kind of board \":{text}\"")),
        };
        // One number makes a square.
        let size = &text[1..];
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        Ok(Self::new(parse_side(width)?, parse_side(height)?, wraps))
    }
}

fn parse_side(digits: &str) -> Result<u32, String> {
    match digits.parse() {
        Ok(side) if side <= Topology::MAX_SIDE && !digits.starts_with('+') => Ok(side),
        _ => Err(format!(
            "a board's size is two whole numbers, as in :T20,10, up to the limit of {}",
            Topology::MAX_SIDE
        )),
    }
}

/// Writes what follows a rule, with its colon. An open board has nothing there.
impl fmt::Display for Topology {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_open() {
            return Ok(());
        }
        let kind = if self.wraps { 'T' } else { 'P' };
        write!(out, ":{kind}{},{}", self.width, self.height)
    }
}
