//! Decides, from measured progress, when the other engine deserves a turn.
//!
//! Tiles run at a steady, known pace. HashLife starts slowly and may then leap ahead, so it is run
//! on credit: each step earns the time that tiles would have taken, and costs the time that it
//! took. When the credit runs out, tiles take over until they have earned it another try.

/// What moving one leaf from one engine to the other takes. All times here are in seconds.
const HANDOVER_PER_LEAF: f64 = 3e-6;
const HANDOVER: f64 = 2e-4;
/// What tiles take for a generation of one busy leaf, until it has been measured.
const ASSUMED_PACE: f64 = 2e-8;
/// The share of all time that may go on trials that fail.
const STAKE: f64 = 0.06;
/// It is lent this many times what it earns, since a slow start may be only a cold cache.
const PATIENCE: f64 = 2.0;
pub const FIRST_STRIDE: u64 = 32;

#[derive(Debug, Default)]
pub struct Referee {
    leaves: f64,
    /// What tiles take for a generation.
    pace: f64,
    elapsed: f64,
    since_trial: f64,
    trials: u32,
    /// How far all the trials together have fallen behind tiles.
    lost: f64,
    /// How far HashLife may fall behind tiles, and how much of that it has left.
    stake: f64,
    credit: f64,
    /// What more it may be lent, for making progress at all.
    reserve: f64,
}

impl Referee {
    pub fn new(leaves: u64) -> Self {
        let mut referee = Self {
            leaves: 1.0,
            pace: ASSUMED_PACE,
            ..Self::default()
        };
        referee.resize(leaves);
        referee
    }

    /// Tells it how large the board is now.
    pub fn resize(&mut self, leaves: u64) {
        let leaves = leaves.max(1) as f64;
        self.pace *= leaves / self.leaves;
        self.leaves = leaves;
    }

    fn handover(&self) -> f64 {
        HANDOVER + HANDOVER_PER_LEAF * self.leaves
    }

    /// How long tiles should run before the next decision.
    pub fn tiles_turn(&self) -> f64 {
        (self.elapsed / 8.0).clamp(5e-4, 0.05)
    }

    pub fn tiles_ran(&mut self, generations: u64, time: f64, leaves: u64) {
        (self.pace, self.leaves) = (time / generations.max(1) as f64, leaves.max(1) as f64);
        self.elapsed += time;
        self.since_trial += time;
    }

    pub fn wants_trial(&self, remaining: u64) -> bool {
        // In handovers, since one of those is what any trial costs.
        let [ahead, behind, waited] =
            [self.pace * remaining as f64, self.elapsed, self.since_trial]
                .map(|time| time / self.handover());
        let affordable = self.lost / self.handover() < STAKE * (behind + ahead.min(8.0 * behind));
        let earned =
            affordable && STAKE * waited > 1.0 && waited > behind / 3.0 && ahead + behind > 100.0;
        // The very first turn of tiles is too slow to judge by.
        let worth_a_bet = self.trials == 0 && ahead > 150.0 && behind > 1.0;
        remaining >= 2 * FIRST_STRIDE && (earned || worth_a_bet)
    }

    /// HashLife's first step in a trial. A shorter one would cost it as much, and earn it nothing.
    pub fn trial_stride(&self, remaining: u64) -> u64 {
        1 << ((self.handover() / self.pace) as u64)
            .min(remaining / 2)
            .max(FIRST_STRIDE)
            .ilog2()
    }

    pub fn start_trial(&mut self, remaining: u64) {
        let ahead = self.pace * remaining as f64;
        self.stake = (STAKE * self.since_trial / 2.0)
            .max(self.handover())
            .max((ahead / 500.0).min(20.0 * self.handover()));
        self.credit = self.stake;
        self.reserve = STAKE
            * (2.0 * ahead)
                .min(8.0 * self.elapsed)
                .max(self.elapsed / 2.0);
        self.since_trial = 0.0;
        self.trials += 1;
        self.lost += self.handover();
    }

    /// How long HashLife may spend on a step.
    pub fn allowance(&self, generations: u64) -> f64 {
        let earned = self.pace * generations as f64;
        self.credit + earned + self.loan(earned)
    }

    fn loan(&self, earned: f64) -> f64 {
        self.reserve.min(PATIENCE * earned)
    }

    /// Settles a step, or with no generations any other cost. Tells whether HashLife may go on.
    pub fn hashlife_ran(&mut self, generations: u64, time: f64) -> bool {
        let earned = self.pace * generations as f64;
        let lent = self.loan(earned);
        self.reserve -= lent;
        self.stake += lent;
        self.lost = (self.lost + time - earned).max(0.0);
        self.elapsed += time;
        // Past gains are capped, so that a pattern that turns chaotic soon goes back to tiles.
        self.credit =
            (self.credit + earned + lent - time).min(self.stake.max(STAKE * self.elapsed));
        self.credit > 0.0
    }

    /// Credits HashLife with the time that tiles would have taken to hand over a copy of the board.
    pub fn hashlife_exported(&mut self, time: f64) {
        self.hashlife_ran(0, time - self.leaves * HANDOVER_PER_LEAF / 6.0);
    }
}
