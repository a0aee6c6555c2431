//! Divides a board into groups of cells that cannot affect one another for a while.

use crate::life::board::Board;
use crate::life::cells::{Builder, Run};
use crate::life::control::Control;
use crate::life::engine::{Engine, EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point};

/// Cells this close have a neighbour in common.
pub const REACH: Coord = 2;

pub struct Partition(Vec<usize>);

impl Partition {
    pub fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    pub fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// Tells whether the two were apart.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
        one != other
    }

    /// A number for each item's set, counting from 0 in order of first appearance.
    pub fn labels(mut self) -> Vec<usize> {
        let (mut labels, mut count) = (Vec::with_capacity(self.0.len()), 0);
        for item in 0..self.0.len() {
            let first = self.find(item);
            labels.push(if first == item { count } else { labels[first] });
            count += usize::from(first == item);
        }
        labels
    }
}

/// Each group is in reading order. For `horizon` generations on an open board, no cell that comes
/// of one group is within [`REACH`] of any place that another group ever occupies.
pub fn groups(
    board: &Board,
    horizon: u64,
    limits: EngineConfig,
    control: &Control,
) -> Result<Vec<Vec<Point>>> {
    let mut simulation = Simulation::new(board.restarted(), limits.with_engine(Engine::Tiles));
    let mut envelope = Builder::default();
    let alignment = board.cells.root().2;
    for generation in 0..=horizon {
        simulation.advance(generation.min(1), &control.silent())?;
        simulation
            .board()
            .cells
            .for_each_leaf(|corner, rows| envelope.add_rows(corner - alignment, rows));
    }
    let runs = envelope.finish().shifted(alignment).runs();
    control.check()?;
    let labels = label(&runs);
    let mut groups = vec![Vec::new(); labels.iter().max().map_or(0, |last| last + 1)];
    let mut index = 0;
    for cell in board.cells.points() {
        while (
            runs[index].start.y,
            runs[index].start.x + runs[index].length,
        ) <= (cell.y, cell.x)
        {
            index += 1;
        }
        groups[labels[index]].push(cell);
    }
    groups.retain(|group| !group.is_empty());
    Ok(groups)
}

fn label(runs: &[Run]) -> Vec<usize> {
    let mut partition = Partition::new(runs.len());
    for rows_up in 0..=REACH {
        let mut first = 0;
        for (index, run) in runs.iter().enumerate() {
            let (y, left, right) = (
                run.start.y - rows_up,
                run.start.x - REACH,
                run.start.x + run.length + REACH,
            );
            while (
                runs[first].start.y,
                runs[first].start.x + runs[first].length,
            ) <= (y, left)
            {
                first += 1;
            }
            for near in (first..index)
                .take_while(|&near| (runs[near].start.y, runs[near].start.x) < (y, right))
            {
                partition.join(index, near);
            }
        }
    }
    partition.labels()
}
