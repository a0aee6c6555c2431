//! The population over a whole game, in bounded memory.

const CAPACITY: usize = 2048;

/// Generations and populations, in order.
#[derive(Clone, Debug, Default)]
pub struct Plot(Vec<(u64, f64)>);

impl Plot {
    pub fn samples(&self) -> &[(u64, f64)] {
        &self.0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub fn record(&mut self, generation: u64, population: u128) {
        match self.0.binary_search_by_key(&generation, |sample| sample.0) {
            Ok(index) => self.0[index].1 = population as f64,
            Err(index) => self.0.insert(index, (generation, population as f64)),
        }
        if self.0.len() > CAPACITY {
            self.condense();
        }
    }

    pub fn forget_after(&mut self, generation: u64) {
        self.0.retain(|sample| sample.0 <= generation);
    }

    /// Keeps the ends, and the lowest and highest of each equal stretch of time, so that no peak is lost.
    fn condense(&mut self) {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        let stretch = (last.0 - first.0) / (CAPACITY as u64 / 4) + 1;
        let by_population = |one: &&(u64, f64), other: &&(u64, f64)| one.1.total_cmp(&other.1);
        let stretches = self
            .0
            .chunk_by(|one, other| one.0 / stretch == other.0 / stretch);
        let extremes = stretches.flat_map(|samples| {
            [
                samples.iter().min_by(by_population),
                samples.iter().max_by(by_population),
            ]
        });
        self.0 = extremes.flatten().copied().chain([first, last]).collect();
        self.0.sort_by_key(|sample| sample.0);
        self.0.dedup_by_key(|sample| sample.0);
    }
}
