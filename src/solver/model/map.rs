//! A position laid out for quick questions about one cell and its surroundings.

use crate::solver::knowledge::{Knowledge, State, refill};
use crate::solver::sites::{Ring, bits};

/// How a site figures in the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has only interior cells round it, so that many others are just like it.
    Remote,
    RemoteOnEdge,
    /// Any other unknown cell, or a safe one that touches an unknown one.
    Measured,
    /// It has no bearing on the rest of the game.
    Settled,
}

#[derive(Debug, Default)]
pub struct Map {
    /// Each site's chance of never showing a count: its risk, or 1 off the board.
    pub blocked: Vec<f32>,
    /// The counts that each unknown cell touches. It is on the frontier if there are any.
    pub counts: Vec<Ring>,
    pub roles: Vec<Role>,
    /// The number of cells that are proved, open or on the frontier, among a site and its neighbours.
    marks: Vec<u8>,
    scratch: Vec<u8>,
}

impl Map {
    pub fn draw(&mut self, knowledge: &Knowledge, risks: &[f64]) {
        let states = knowledge.states();
        let blocked = |(&state, &risk)| risk as f32 + f32::from(state == State::Border);
        self.blocked.clear();
        self.blocked.extend(states.iter().zip(risks).map(blocked));
        refill(&mut self.counts, states.len(), 0);
        for &count in knowledge.counts() {
            for direction in bits(knowledge.ring(count).into()) {
                self.counts[knowledge.sites().neighbour(count, direction)] |= 0x80 >> direction;
            }
        }
        self.find_marks(knowledge);
        let sites = states.iter().zip(knowledge.rings()).zip(&self.marks);
        self.roles.clear();
        self.roles.extend(sites.map(|((&state, &ring), &marks)| role(state, ring, marks)));
    }

    fn find_marks(&mut self, knowledge: &Knowledge) {
        let mark = |(&state, &counts)| {
            u8::from((counts != 0) | ((state != State::Unknown) & (state != State::Border)))
        };
        self.marks.clear();
        self.marks.extend(knowledge.states().iter().zip(&self.counts).map(mark));
        for step in [1, knowledge.sites().stride()] {
            self.scratch.clone_from(&self.marks);
            let beside = self.scratch.iter().zip(&self.scratch[2 * step..]);
            self.marks[step..]
                .iter_mut()
                .zip(beside)
                .for_each(|(marks, (before, after))| *marks += before + after);
        }
    }
}

fn role(state: State, ring: Ring, marks: u8) -> Role {
    let is_remote = (state == State::Unknown) & (marks == 0);
    // The rings along the four edges. A corner is one of a kind, and so is measured.
    let is_on_edge = (ring == 0b0001_1111)
        | (ring == 0b1111_1000)
        | (ring == 0b0110_1011)
        | (ring == 0b1101_0110);
    if is_remote & (ring == Ring::MAX) {
        Role::Remote
    } else if is_remote & is_on_edge {
        Role::RemoteOnEdge
    } else if (state == State::Unknown) | ((state == State::Safe) & (ring != 0)) {
        Role::Measured
    } else {
        Role::Settled
    }
}
