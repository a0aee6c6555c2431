//! One pattern on its own: its period, velocity, phases and apgcode.
//!
//! A small pattern is a [`Shape`], a sorted list of [`Point32`]s. A [`ShapeStepper`] runs it until
//! it comes back, which gives its [`Orbit`]: every phase, and the [`Velocity`]. From an orbit
//! follow the [`canonical_apgcode`] and a [`Trajectory`], which tells whether the pattern will ever
//! meet another.
//!
//! A whole board, of any size and under any rule, is searched for a period by [`CycleSearch`]. To
//! inspect its next generations, the rest of analysis runs a copy through a [`Lookahead`].
//!
//! # The two period finders
//!
//! [`CycleSearch`] takes long strides with an engine, and keeps no phases.
//! [`ShapeStepper::find_orbit`] keeps every phase, which naming and separating objects need, and
//! sets up no engine for each of the many small groups on a board. The benchmarks
//! that pay for it are named in [`stepper`]. The searches for guns and puffers only guess the
//! period of a part of a board, by [`matching`], before they prove it.
//!
//! The engines have two more finders, which never export a board: `CycleDetector` finds a multiple
//! of a period in order to skip ahead, and `SoupEngine` checks a soup without allocating.

mod apgcode;
mod comparison;
mod cycle;
mod lookahead;
mod matching;
mod orbit;
mod periods;
mod points;
mod stepper;
mod symmetry;
mod trajectory;
mod velocity;

pub use apgcode::canonical_apgcode;
pub use comparison::BoardComparison;
pub use cycle::{CycleSearch, FoundCycle, max_population_if_periodic, period_within};
pub use lookahead::{Lookahead, ignore_coordinate_overflow};
pub use matching::{matching_shifts, occurs_in};
pub use orbit::Orbit;
pub use periods::{common_period, prime_factors};
pub use points::{
    Point32, Shape, shape_bounds, shape_from_cells, shape_in_place, transformed_shape,
};
pub use stepper::ShapeStepper;
pub use symmetry::GridSymmetry;
pub use trajectory::Trajectory;
pub use velocity::{ObjectKind, Velocity};
