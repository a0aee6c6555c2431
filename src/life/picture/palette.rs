//! Colours. A picture of the board is one byte a texel, and a theme says what each byte looks like.

use serde::{Deserialize, Serialize};

pub type Rgb = [u8; 3];

/// An index into a palette.
pub mod ink {
    use std::ops::RangeInclusive;

    pub const DEAD: u8 = 0;
    /// From the sparsest texel to a full one.
    pub const DENSITY: RangeInclusive<u8> = 1..=ALIVE;
    pub const ALIVE: u8 = 64;
    /// From newborn to old.
    pub const AGE: RangeInclusive<u8> = 65..=96;
    /// From nearly gone to just died.
    pub const TRAIL: RangeInclusive<u8> = 97..=112;
    pub const STILL_LIFE: u8 = 113;
    pub const OSCILLATOR: u8 = 114;
    pub const SHIP: u8 = 115;
    pub const ACTIVE: u8 = 116;
    pub const BORN: u8 = 117;
    pub const DYING: u8 = 118;
    /// The ghost of a paste, and whatever is highlighted.
    pub const ACCENT: u8 = 119;
    pub const GRID: u8 = 120;
    /// Beyond the edge of the board.
    pub const OUTSIDE: u8 = 121;
    pub const COUNT: usize = 128;

    /// The ink for a shade from [`crate::life::cells::Cells::density`].
    pub fn of_density(shade: u8) -> u8 {
        shade.div_ceil(4)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    Classic,
    ColourBlind,
}

pub type Palette = [Rgb; ink::COUNT];

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| {
        (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8
    })
}

impl Theme {
    pub const NAMED: [(Self, &str); 4] = [
        (Self::Dark, "Dark"),
        (Self::Light, "Light"),
        (Self::Classic, "Classic"),
        (Self::ColourBlind, "Colour-blind safe"),
    ];

    pub fn palette(self) -> Palette {
        let rgb = |hex: u32| [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8];
        let [dead, alive, grid, outside, old] = match self {
            Self::Dark => [0x141a24, 0x7fe8c4, 0x222b39, 0x0b0e14, 0x4467d9],
            Self::Light => [0xfbfaf6, 0x1b4a5e, 0xd2d0c8, 0xe2e0d8, 0xd18b2c],
            Self::Classic => [0x000000, 0xffffff, 0x484848, 0x1e1e1e, 0x606060],
            Self::ColourBlind => [0x101014, 0xf5f5f5, 0x2c2c34, 0x202026, 0x0072b2],
        }
        .map(rgb);
        // Still life, oscillator, ship, active, born, dying, accent.
        let [still, oscillator, ship, active, born, dying, accent] = match self {
            Self::Light => [
                0x6f7f95, 0x12935c, 0xd07400, 0xd1345b, 0x1f7ae0, 0xe0483f, 0x8a3ffc,
            ],
            // Masataka Okabe and Kei Ito's set.
            Self::ColourBlind => [
                0x0072b2, 0x56b4e9, 0xf0e442, 0xd55e00, 0x56b4e9, 0xe69f00, 0xcc79a7,
            ],
            _ => [
                0x7f92b5, 0x5fe39a, 0xffcb4d, 0xff6b81, 0x5ab0ff, 0xff6b6b, 0xffb347,
            ],
        }
        .map(rgb);
        let mut palette = [dead; ink::COUNT];
        let mut ramp = |inks: std::ops::RangeInclusive<u8>, from: Rgb, to: Rgb, full_at: f32| {
            let (first, length) = (*inks.start(), f32::from(inks.end() - inks.start()));
            inks.for_each(|ink| {
                palette[usize::from(ink)] = mix(
                    from,
                    to,
                    (f32::from(ink - first) / length / full_at).min(1.0),
                )
            });
        };
        // Even one cell must show, and Life is seldom more than half full.
        ramp(ink::DENSITY, mix(dead, alive, 0.45), alive, 0.45);
        ramp(ink::AGE, alive, old, 1.0);
        ramp(ink::TRAIL, mix(dead, old, 0.04), mix(dead, old, 0.45), 1.0);
        let marks = [
            still, oscillator, ship, active, born, dying, accent, grid, outside,
        ];
        palette[usize::from(ink::STILL_LIFE)..=usize::from(ink::OUTSIDE)].copy_from_slice(&marks);
        palette
    }
}
