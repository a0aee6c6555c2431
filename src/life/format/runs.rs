//! The run-length cell data that RLE and MCell share.

use super::draft::{Draft, ZERO_COUNT};
use crate::life::error::{Error, Result};
use crate::life::geometry::{Coord, Point};
use crate::life::rule::Dialect;

/// Whether `text`, up to any '!', has only the signs of cell data.
pub fn is_data(text: &str) -> bool {
    let signs = text.bytes().zip(text.bytes().skip(1).chain([b'!']));
    signs.take_while(|&(sign, _)| sign != b'!').all(|(sign, next)| match sign {
        b'p'..=b'w' => next.is_ascii_uppercase(),
        _ => matches!(sign, b'0'..=b'9' | b'b' | b'o' | b'x'..=b'z' | b'A'..=b'X' | b'.' | b'$' | b' ' | b'\t'),
    })
}

/// Cells go to the draft as if the pattern began at the origin.
#[derive(Default)]
pub struct Runs {
    /// Where `bits` starts, and how many cells it holds.
    start: Point,
    bits: u64,
    filled: u32,
    count: Option<u64>,
    /// A capital B is a dead cell in shouted RLE, but state 2 beside these.
    seen_state_signs: bool,
    seen_capital_b: bool,
    seen_o: bool,
    /// MCell colours live cells by their age.
    pub letters_are_colours: bool,
}

impl Runs {
    /// Reads one line, and tells whether it held the closing '!'.
    pub fn read(&mut self, line: &str, draft: &mut Draft) -> Result<bool> {
        let mut rest = line.as_bytes();
        while let Some(&sign) = rest.first() {
            if self.count.is_none()
                && let Some(cells) = rest.first_chunk().and_then(eight_plain_cells)
            {
                self.seen_o |= cells != 0;
                self.push(cells, 8, draft)?;
                rest = &rest[8..];
                continue;
            }
            rest = &rest[1..];
            let alive = match sign {
                b'0'..=b'9' => {
                    let count = self
                        .count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|tens| tens.checked_add((sign - b'0').into()));
                    self.count = Some(count.ok_or_else(Error::beyond_coordinates)?);
                    continue;
                }
                b' ' | b'\t' => continue,
                b'!' => return Ok(true),
                b'$' => {
                    self.flush(draft)?;
                    self.start = Point::new(0, self.start.y + Coord::from(self.take_count(draft)));
                    continue;
                }
                b'b' => false,
                b'o' => {
                    self.seen_o = true;
                    true
                }
                _ => self
                    .unusual_cell(sign, &mut rest, draft)
                    .and_then(|alive| {
                        alive.ok_or_else(|| {
                            let sign = line[line.len() - rest.len() - 1..]
                                .chars()
                                .next()
                                .unwrap_or_default();
                            Error::invalid(format!(
                                "'{sign}' is not a cell; RLE has b, o, $, ! and counts"
                            ))
                        })
                    })?,
            };
            match self.take_count(draft) {
                count @ ..=64 => self.push(
                    if alive { u64::MAX >> (64 - count) } else { 0 },
                    count as u32,
                    draft,
                )?,
                count => {
                    self.flush(draft)?;
                    if alive {
                        draft.add_run(self.start, count.into())?;
                    }
                    self.start.x += Coord::from(count);
                }
            }
        }
        Ok(false)
    }

    fn unusual_cell(
        &mut self,
        sign: u8,
        rest: &mut &[u8],
        draft: &mut Draft,
    ) -> Result<Option<bool>> {
        let two_states = draft.dialect == Dialect::TwoStates;
        let state = match (sign, rest.first()) {
            (b'A'..=b'X', _) if self.letters_are_colours => 1,
            (b'B', _) if two_states => {
                self.seen_capital_b = true;
                0
            }
            (b'O', _) if two_states => {
                self.seen_o = true;
                1
            }
            (b'.' | b'A'..=b'X', _) => {
                self.seen_state_signs |= sign != b'.' || !self.seen_o;
                sign.saturating_sub(b'A' - 1).into()
            }
            (b'p'..=b'y', Some(&letter @ b'A'..=b'X')) => {
                *rest = &rest[1..];
                24 * u32::from(sign - b'o') + u32::from(letter - b'A' + 1)
            }
            // Old collections mark live cells of interest with these.
            (b'x'..=b'z', _) => 1,
            _ => return Ok(None),
        };
        draft
            .is_alive(if self.seen_capital_b && self.seen_state_signs {
                2
            } else {
                state
            })
            .map(Some)
    }

    /// Like Golly, takes a count of 0 for 1.
    #[inline]
    fn take_count(&mut self, draft: &mut Draft) -> u64 {
        match self.count.take() {
            None => 1,
            Some(0) => {
                draft.warn(ZERO_COUNT);
                1
            }
            Some(count) => count,
        }
    }

    #[inline]
    fn push(&mut self, cells: u64, count: u32, draft: &mut Draft) -> Result<()> {
        if self.filled + count > 64 {
            self.flush(draft)?;
        }
        self.bits |= cells << self.filled;
        self.filled += count;
        Ok(())
    }

    fn flush(&mut self, draft: &mut Draft) -> Result<()> {
        if self.bits != 0 {
            draft.add_bits(self.start, std::mem::take(&mut self.bits))?;
        }
        self.start.x += Coord::from(std::mem::take(&mut self.filled));
        Ok(())
    }

    /// `closed` is whether a '!' was seen.
    pub fn finish(mut self, closed: bool, draft: &mut Draft) -> Result<()> {
        match self.count {
            Some(count) if !closed => Err(Error::invalid(format!(
                "incomplete: the data ends with the count {count}"
            ))),
            _ => self.flush(draft),
        }
    }
}

/// Eight of 'b' and 'o' in a row, as bits. Random boards are often saved without counts.
#[inline]
fn eight_plain_cells(signs: &[u8; 8]) -> Option<u64> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let signs = u64::from_le_bytes(*signs);
    let alive = signs & EACH;
    (signs == EACH * u64::from(b'b') + alive * u64::from(b'o' - b'b'))
        .then(|| alive.wrapping_mul(0x0102_0408_1020_4080) >> 56)
}
