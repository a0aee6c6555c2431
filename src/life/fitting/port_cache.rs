//! Keeps the ports of a part, so that ships are fired at it only once.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use parking_lot::Mutex;

use super::piece::{Piece, Role};
use super::ports::{Port, PortFinder};
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::paths::{Paths, ShipFinder, ShipKind};

/// The ports of one part, which are found once for each species of ship that is asked about.
#[derive(Default)]
pub struct PortCache {
    /// The ports by the apgcode of their input. Each entry has its own lock, which is held while
    /// its ports are being found.
    by_species: Mutex<HashMap<String, Arc<Mutex<Option<FoundPorts>>>>>,
}

/// A part's ports for one species of ship, or `None` if the part has too many lanes and phases to
/// try.
type FoundPorts = Option<Arc<[Port]>>;

impl PortCache {
    /// Returns the ports of `part` for ships of `kind` in any orientation. This waits if another
    /// thread is finding the same ones.
    pub fn get(&self, part: &Piece, kind: &Arc<ShipKind>, control: &Control) -> Result<FoundPorts> {
        let apgcode = kind.species.apgcode.clone();
        let entry = self.by_species.lock().entry(apgcode).or_default().clone();
        let mut known = entry.lock();
        if known.is_none() {
            *known = Some(
                PortFinder::new(part, control)?
                    .find_ports(kind)?
                    .map(Arc::from),
            );
        }
        Ok(known.clone().flatten())
    }

    /// Returns the ports to show on a part in hand: one for each lane on which it works again and
    /// again. They are for the ships on `paths` if the part has any such ports. Otherwise they are
    /// for the first of the common ships that it turns, or else the first that it eats.
    pub fn to_show(&self, part: &Piece, paths: &Paths, control: &Control) -> Result<Vec<Port>> {
        let mut shown = Vec::new();
        if part.role != Role::Part {
            return Ok(shown);
        }
        let on_board = paths.list.iter().map(|path| (path.lane.kind.clone(), true));
        let common = ShipFinder::for_board(&part.board)?.common_kinds();
        for (kind, is_on_board) in on_board.chain(common.into_iter().map(|kind| (kind, false))) {
            let ports = self.get(part, &kind, control)?.unwrap_or_default();
            let lasting = ports.iter().filter(|port| !port.is_used_up);
            let lasting = lasting
                .unique_by(|port| &port.input.lane)
                .cloned()
                .collect_vec();
            if lasting
                .iter()
                .any(|port| is_on_board || !port.outputs.is_empty())
            {
                return Ok(lasting);
            } else if shown.is_empty() {
                shown = lasting;
            }
        }
        Ok(shown)
    }
}
