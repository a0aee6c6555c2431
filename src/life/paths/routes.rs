//! Gathers the flights of a recording into routes: the ships that take one lane to one place.

use foldhash::HashMap;

use super::recording::{Flight, Recording, SAMPLE_INTERVAL};
use super::ship::{Lane, Ship};
use crate::life::geometry::Coord;

/// How the flights of a route stand at the end of their recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RouteEnd {
    /// The ships vanish at about one place.
    Vanishes,
    /// The ships are proved to fly on for ever.
    Escapes,
    /// The ships are still flying, and may yet meet something.
    Open,
}

/// The flights that take one lane to one end.
pub struct Route<'a> {
    /// How the flights end.
    pub end: RouteEnd,
    /// The flights that have come to that end, the foremost first. There is at least one.
    pub flights: Vec<&'a Flight>,
    /// The flights that are still on their way to that end when the recording stops.
    pub followers: Vec<&'a Flight>,
    /// The flights that come to the end within the board's cycle, and so recur for ever. They are
    /// the last of [`Self::flights`].
    pub recurring_count: usize,
}

impl<'a> Route<'a> {
    /// Returns all the routes of a recording, in the order in which their lanes were first used.
    pub fn find_all(recording: &'a Recording) -> Vec<Self> {
        let mut by_lane: HashMap<&Lane, Vec<&Flight>> = HashMap::default();
        for flight in &recording.flights {
            by_lane.entry(&flight.ship.lane).or_default().push(flight);
        }
        let lanes = recording.flights.iter().map(|flight| &flight.ship.lane);
        let lanes = lanes.filter_map(|lane| by_lane.remove(lane));
        lanes
            .flat_map(|flights| routes_of_lane(flights, recording))
            .collect()
    }

    /// Returns the lane that all the route's ships fly along.
    pub fn lane(&self) -> &'a Lane {
        &self.flights[0].ship.lane
    }

    /// Returns the last flight that has come to the route's end.
    pub fn last_flight(&self) -> &'a Flight {
        self.flights[self.flights.len() - 1]
    }

    /// Yields the route's flights and their followers.
    pub fn all_flights(&self) -> impl Iterator<Item = &'a Flight> {
        self.flights.iter().chain(&self.followers).copied()
    }

    /// Returns the flight that shows where the route starts. Of an endless stream, that is the one
    /// that appeared last, since the first ships may have come from elsewhere.
    pub fn starting_flight(&self) -> &'a Flight {
        let flights = self.all_flights();
        let found = match self.recurring_count {
            0 => flights.min_by_key(|flight| flight.first_position()),
            _ => flights.max_by_key(|flight| (flight.first_seen, flight.ship.timing)),
        };
        found.unwrap_or(self.flights[0])
    }

    /// Returns the furthest position at which any of the route's ships was seen.
    pub fn last_position(&self) -> Coord {
        let positions = self.flights.iter().map(|flight| flight.last_position());
        positions.max().unwrap_or_default()
    }

    /// True if `ship`, which is on the board at `generation`, is within the stretch of lane that
    /// this route covers.
    pub fn covers(&self, ship: &Ship, generation: Coord) -> bool {
        let (position, slack) = (ship.position_at(generation), sampling_error(&ship.lane));
        *self.lane() == ship.lane
            && position >= self.starting_flight().first_position() - slack
            && (self.end != RouteEnd::Vanishes || position <= self.last_position() + slack)
    }
}

/// Returns the most positions by which two ships may differ when they are last seen, although they
/// vanish at the same place.
fn sampling_error(lane: &Lane) -> Coord {
    SAMPLE_INTERVAL / lane.period() + 1
}

/// Divides all the flights of one lane into routes.
fn routes_of_lane<'a>(mut flights: Vec<&'a Flight>, recording: &Recording) -> Vec<Route<'a>> {
    flights.sort_by_key(|flight| flight.ship.timing);
    let mut routes: Vec<Route> = Vec::new();
    // The index of the route that each of the flights so far has joined.
    let mut joined: Vec<usize> = Vec::new();
    for (index, &flight) in flights.iter().enumerate() {
        let end = end_of_flight(flight, recording);
        let (position, slack) = (flight.last_position(), sampling_error(&flight.ship.lane));
        // A ship that is still on its way is taken to go where the ship before it went.
        let ahead = flights[..index].iter().zip(&joined).rev();
        let followed = ahead
            .filter(|(earlier, _)| {
                end == RouteEnd::Open && earlier.first_position() <= position + slack
            })
            .map(|(_, &route)| route)
            .find(|&route| {
                routes[route].end != RouteEnd::Vanishes
                    || routes[route].last_position() + slack >= position
            });
        if let Some(route) = followed.filter(|&route| routes[route].end != RouteEnd::Open) {
            routes[route].followers.push(flight);
            joined.push(route);
            continue;
        }
        let ends_alike = |route: &Route| {
            let distance = route.flights[0].last_position() - position;
            route.end == end && (end != RouteEnd::Vanishes || distance.abs() <= slack)
        };
        let route = routes.iter().position(ends_alike).unwrap_or_else(|| {
            routes.push(Route {
                end,
                flights: Vec::new(),
                followers: Vec::new(),
                recurring_count: 0,
            });
            routes.len() - 1
        });
        routes[route].flights.push(flight);
        routes[route].recurring_count += usize::from(ends_in_cycle(flight, end, recording));
        joined.push(route);
    }
    routes
}

/// Returns how one flight stands at the end of its recording.
fn end_of_flight(flight: &Flight, recording: &Recording) -> RouteEnd {
    if flight.last_seen < recording.end() {
        RouteEnd::Vanishes
    } else if recording.cycle_start.is_some() && recording.has_escaped(flight, flight.last_seen) {
        RouteEnd::Escapes
    } else {
        RouteEnd::Open
    }
}

/// True if a flight vanishes or escapes within the recording's cycle, so that a copy of it does the
/// same in every later cycle.
fn ends_in_cycle(flight: &Flight, end: RouteEnd, recording: &Recording) -> bool {
    recording.cycle_start.is_some_and(|start| match end {
        RouteEnd::Vanishes => flight.last_seen >= start,
        RouteEnd::Escapes => flight.first_seen > start || !recording.has_escaped(flight, start),
        RouteEnd::Open => false,
    })
}
