//! Takes a repeating group apart into the smallest objects that would do the same alone, as Catagolue does.
//!
//! An island is a set of cells linked by descent. Islands that hold each other in check, like the
//! halves of an aircraft carrier, are one object; those that merely sit close, like the blinkers of
//! a traffic light, are not.

use super::groups::{Partition, REACH};
use super::orbit::{Orbit, Shape, Spot, Stepper};

/// Above this many islands, a cluster is not searched for a finer division.
const MAX_SEARCHED: usize = 12;

pub fn split(orbit: Orbit, stepper: &Stepper) -> Vec<Orbit> {
    let islands = Islands::new(&orbit, stepper);
    if islands.count == 1 {
        return vec![orbit];
    }
    let finest = |cluster: Vec<usize>| {
        (cluster.len() <= MAX_SEARCHED)
            .then(|| islands.divide(&cluster))
            .flatten()
            .unwrap_or(vec![cluster])
    };
    let parts = islands.clusters().into_iter().flat_map(finest);
    let orbits = parts.map(|part| stepper.orbit(islands.phase(&part, 0), orbit.phases.len()));
    // Islands that trade places each period have no cycle of their own.
    orbits
        .collect::<Option<_>>()
        .unwrap_or_else(|| vec![orbit.clone()])
}

struct Islands<'a> {
    stepper: &'a Stepper,
    /// Every phase and then the first again, shifted. Each cell has the number of its island.
    phases: Vec<Vec<(Spot, usize)>>,
    count: usize,
}

/// The entries within `reach` of a spot.
fn near(phase: &[(Spot, usize)], (y, x): Spot, reach: i32) -> impl Iterator<Item = usize> {
    (y - reach..=y + reach).flat_map(move |y| {
        let row = &phase[phase.partition_point(|&(spot, _)| spot < (y, x - reach))..];
        row.iter()
            .take_while(move |&&(spot, _)| spot <= (y, x + reach))
            .map(|&(_, number)| number)
    })
}

impl<'a> Islands<'a> {
    fn new(orbit: &Orbit, stepper: &'a Stepper) -> Self {
        let mut numbers = 0..;
        let mut phases: Vec<Vec<_>> = orbit
            .phases
            .iter()
            .map(|phase| phase.iter().copied().zip(&mut numbers).collect())
            .collect();
        let (dy, dx) = (orbit.shift.y as i32, orbit.shift.x as i32);
        phases.push(
            phases[0]
                .iter()
                .map(|&((y, x), number)| ((y + dy, x + dx), number))
                .collect(),
        );
        let mut partition = Partition::new(numbers.start);
        for pair in phases.windows(2) {
            for &(spot, child) in &pair[1] {
                near(&pair[0], spot, 1).for_each(|parent| _ = partition.join(parent, child));
            }
        }
        let labels = partition.labels();
        phases
            .iter_mut()
            .flatten()
            .for_each(|(_, number)| *number = labels[*number]);
        Self {
            stepper,
            phases,
            count: labels.iter().max().map_or(0, |last| last + 1),
        }
    }

    fn phase(&self, islands: &[usize], time: usize) -> Shape {
        self.phases[time]
            .iter()
            .filter(|(_, island)| islands.contains(island))
            .map(|&(spot, _)| spot)
            .collect()
    }

    fn stand_alone(&self, islands: &[usize]) -> bool {
        (1..self.phases.len()).all(|time| {
            self.stepper.step(&self.phase(islands, time - 1), time - 1) == self.phase(islands, time)
        })
    }

    /// Sets that stand alone, found by letting each that does not take in its neighbours.
    fn clusters(&self) -> Vec<Vec<usize>> {
        let mut partition = Partition::new(self.count);
        loop {
            let mut clusters = vec![Vec::new(); self.count];
            (0..self.count).for_each(|island| clusters[partition.find(island)].push(island));
            clusters.retain(|cluster| !cluster.is_empty());
            let mut grew = false;
            for cluster in clusters.iter().filter(|cluster| !self.stand_alone(cluster)) {
                for phase in &self.phases {
                    for &(spot, island) in
                        phase.iter().filter(|(_, island)| cluster.contains(island))
                    {
                        near(phase, spot, REACH as i32)
                            .for_each(|other| grew |= partition.join(island, other));
                    }
                }
            }
            if !grew {
                return clusters;
            }
        }
    }

    /// A division into sets that stand alone, trying small sets first.
    fn divide(&self, islands: &[usize]) -> Option<Vec<Vec<usize>>> {
        let Some((&first, others)) = islands.split_first() else {
            return Some(Vec::new());
        };
        let mut choices: Vec<u32> = (0..1 << others.len()).collect();
        choices.sort_by_key(|choice| choice.count_ones());
        choices.into_iter().find_map(|choice| {
            let side = |taken: u32| {
                (0..others.len())
                    .filter(move |index| choice >> index & 1 == taken)
                    .map(|index| others[index])
            };
            let part: Vec<_> = side(1).chain([first]).collect();
            let mut parts = self
                .stand_alone(&part)
                .then(|| self.divide(&side(0).collect::<Vec<_>>()))??;
            parts.push(part);
            Some(parts)
        })
    }
}
