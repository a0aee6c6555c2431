//! Planes, tori and tubes.

use std::fmt;

use crate::life::geometry::{Coord, Point, Rect};

/// A size of 0 leaves that axis unbounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topology {
    width: u32,
    height: u32,
    wraps: bool,
}

impl Topology {
    pub const OPEN: Self = Self {
        width: 0,
        height: 0,
        wraps: false,
    };
    /// The same as Golly's, so that every board saved here opens there.
    pub const MAX_SIDE: u32 = 2_000_000_000;

    pub fn new(width: u32, height: u32, wraps: bool) -> Self {
        Self {
            width,
            height,
            wraps: wraps && (width, height) != (0, 0),
        }
    }

    pub fn size(self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub fn is_open(self) -> bool {
        self == Self::OPEN
    }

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
            (rect.left, rect.right) = (board.left, board.right);
        }
        if self.height > 0 {
            (rect.top, rect.bottom) = (board.top, board.bottom);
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
        let side = |digits: &str| {
            digits
                .parse()
                .ok()
                .filter(|&side| side <= Self::MAX_SIDE && !digits.starts_with('+'))
                .ok_or_else(|| {
                    format!(
                        "a board's size is two whole numbers, as in :T20,10, up to the limit of {}",
                        Self::MAX_SIDE
                    )
                })
        };
        let (width, height) = text[1..]
            .split_once(',')
            .unwrap_or((&text[1..], &text[1..]));
        Ok(Self::new(side(width)?, side(height)?, wraps))
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_open() {
            return Ok(());
        }
        write!(
            out,
            ":{}{},{}",
            if self.wraps { 'T' } else { 'P' },
            self.width,
            self.height
        )
    }
}
