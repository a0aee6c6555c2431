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
/// A HashLife that is slower than tiles by less than this may just be warming up.
const PATIENCE: f64 = 5.0;

#[derive(Debug, Default)]
pub struct Referee {
    leaves: f64,
    /// What tiles take for a generation.
    pace: f64,
    elapsed: f64,
    since_trial: f64,
    trials: u32,
    /// How far HashLife may fall behind tiles, and how much of that it has left.
    stake: f64,
    credit: f64,
    /// What more it may be lent, for making progress at all.
    reserve: f64,
}

impl Referee {
    pub fn new(leaves: u64) -> Self {
        let mut referee = Self { leaves: 1.0, pace: ASSUMED_PACE, ..Self::default() };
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
        let ahead = self.pace * remaining as f64;
        let earned = STAKE * self.since_trial > self.handover() && self.since_trial > self.elapsed / 3.0;
        let worth_a_bet = self.trials == 0 && STAKE * ahead > 4.0 * self.handover();
        remaining >= 64 && (earned || worth_a_bet)
    }

    pub fn start_trial(&mut self, remaining: u64) {
        let ahead = self.pace * remaining as f64;
        self.stake = (STAKE * self.since_trial / 2.0).max(self.handover());
        self.credit = self.stake;
        self.reserve = STAKE * ahead.max(self.elapsed) / 2.0;
        self.since_trial = 0.0;
        self.trials += 1;
    }

    /// How long HashLife may spend on a step.
    pub fn allowance(&self, generations: u64) -> f64 {
        self.credit + self.pace * generations as f64
    }

    /// Settles a step, or with no generations any other cost. Tells whether HashLife may go on.
    pub fn hashlife_ran(&mut self, generations: u64, time: f64) -> bool {
        let earned = self.pace * generations as f64;
        let lent = self.reserve.min(PATIENCE * earned);
        self.reserve -= lent;
        self.stake += lent;
        self.elapsed += time;
        // Past gains are capped, so that a pattern that turns chaotic soon goes back to tiles.
        self.credit = (self.credit + earned + lent - time).min(self.stake.max(STAKE * self.elapsed));
        self.credit > 0.0
    }

    /// Credits HashLife with the time that tiles would have taken to hand over a copy of the board.
    pub fn hashlife_exported(&mut self, time: f64) {
        self.hashlife_ran(0, time - self.leaves * HANDOVER_PER_LEAF / 6.0);
    }
}
