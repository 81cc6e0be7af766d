//! Every way to fill a region, as paths through a layered graph.
//!
//! There is one layer a box. A node is what the unfinished counts still need, so partial layouts
//! that agree on that are merged; an edge puts some mines in the box.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::frontier::{CellBox, Needs};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::refill;

/// In a layer up to this size, looking at every node is quicker than hashing.
const SMALL_LAYER: usize = 16;

const EDGE_STEPS: usize = 3;
const HASHED_EDGE_STEPS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The fewest and the most mines on a path to here.
    pub min_mines: u32,
    pub max_mines: u32,
    /// Where its weights begin: it has one for each number of mines.
    offset: usize,
}

impl Node {
    pub fn weights(&self) -> Range<usize> {
        self.offset..self.offset + (self.max_mines - self.min_mines) as usize + 1
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

/// One region's part of the graph.
#[derive(Clone, Debug)]
pub struct Paths {
    /// The region's place among the frontier's.
    pub region: usize,
    pub start: Node,
    pub end: Node,
    last_node: usize,
}

/// One box's part of the graph.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The box's place among the frontier's, and its number of cells.
    pub cell_box: usize,
    pub size: u8,
    pub edges: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbuilt {
    NoWayToFill,
    TooCostly,
}

#[derive(Debug, Default)]
pub struct Graph {
    pub paths: Vec<Paths>,
    pub layers: Vec<Layer>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The needs of the last layer's nodes, and of the layer being built.
    current: Vec<Needs>,
    next: Vec<Needs>,
    places: FxHashMap<Needs, u32>,
    reaches_end: Vec<bool>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.paths.clear();
        self.layers.clear();
        self.nodes.clear();
        self.edges.clear();
    }

    /// Returns the number of weights over all nodes.
    pub fn weights(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.weights().end)
    }

    /// Returns the fewest and the most mines that the regions hold together.
    pub fn mine_range(&self) -> RangeInclusive<isize> {
        let sum = |mines: fn(&Node) -> u32| self.paths.iter().map(|p| mines(&p.end) as isize).sum();
        sum(|end| end.min_mines)..=sum(|end| end.max_mines)
    }

    /// Adds a region, whose boxes are `boxes` of `all`, or else leaves the graph as it was.
    pub fn add(
        &mut self,
        region: usize,
        all: &[CellBox],
        mut boxes: Range<usize>,
        budget: &mut Budget,
    ) -> Result<(), Unbuilt> {
        let before = (self.layers.len(), self.nodes.len(), self.edges.len());
        let start = Node { min_mines: 0, max_mines: 0, offset: self.weights() };
        self.nodes.push(start);
        self.current.clear();
        self.current.push(0);
        if let Err(unbuilt) = boxes.try_for_each(|index| self.add_layer(index, &all[index], budget))
        {
            self.layers.truncate(before.0);
            self.nodes.truncate(before.1);
            self.edges.truncate(before.2);
            return Err(unbuilt);
        }
        let last_node = self.nodes.len() - 1;
        self.paths.push(Paths { region, start, end: self.nodes[last_node], last_node });
        Ok(())
    }

    fn add_layer(
        &mut self,
        index: usize,
        cell_box: &CellBox,
        budget: &mut Budget,
    ) -> Result<(), Unbuilt> {
        let (first_new, first_edge, offset) = (self.nodes.len(), self.edges.len(), self.weights());
        self.next.clear();
        if !self.places.is_empty() {
            self.places.clear();
            self.places.shrink_to(self.current.len());
        }
        self.add_edges(cell_box, budget).map_err(|Exhausted| Unbuilt::TooCostly)?;
        self.nodes[first_new..].iter_mut().fold(offset, |offset, node| {
            node.offset = offset;
            node.weights().end
        });
        let edges = first_edge..self.edges.len();
        self.layers.push(Layer { cell_box: index, size: cell_box.size, edges });
        std::mem::swap(&mut self.current, &mut self.next);
        if self.current.is_empty() { Err(Unbuilt::NoWayToFill) } else { Ok(()) }
    }

    fn add_edges(&mut self, cell_box: &CellBox, budget: &mut Budget) -> Result<(), Exhausted> {
        let first_from = self.nodes.len() - self.current.len();
        let steps = if self.current.len() > SMALL_LAYER { HASHED_EDGE_STEPS } else { EDGE_STEPS };
        for place in 0..self.current.len() {
            let needs = self.current[place] | cell_box.begins;
            let Node { min_mines, max_mines, .. } = self.nodes[first_from + place];
            for mines in choices(cell_box, needs) {
                budget.spend(steps)?;
                let to = self.node_for(needs - cell_box.per_mine * Needs::from(mines));
                let node = &mut self.nodes[to];
                node.min_mines = node.min_mines.min(min_mines + u32::from(mines));
                node.max_mines = node.max_mines.max(max_mines + u32::from(mines));
                self.edges.push(Edge { from: (first_from + place) as u32, to: to as u32, mines });
            }
        }
        Ok(())
    }

    /// Finds or makes the node with these needs in the layer being built.
    fn node_for(&mut self, needs: Needs) -> usize {
        let first = self.nodes.len() - self.next.len();
        let fresh = self.next.len();
        let place = if fresh < SMALL_LAYER {
            self.next.iter().position(|&other| other == needs).unwrap_or(fresh)
        } else {
            if self.places.is_empty() {
                self.places.extend(self.next.iter().copied().zip(0..));
            }
            *self.places.entry(needs).or_insert(fresh as u32) as usize
        };
        if place == fresh {
            self.next.push(needs);
            self.nodes.push(Node { min_mines: u32::MAX, max_mines: 0, offset: 0 });
        }
        first + place
    }

    /// Reports each box that is full of mines (true) or empty (false) on every path.
    pub fn proofs(&mut self, mut report: impl FnMut(usize, bool)) {
        refill(&mut self.reaches_end, self.nodes.len(), false);
        self.paths.iter().for_each(|paths| self.reaches_end[paths.last_node] = true);
        for layer in self.layers.iter().rev() {
            let mut seen = 0u16;
            for edge in &self.edges[layer.edges.clone()] {
                let reaches_end = self.reaches_end[edge.to as usize];
                self.reaches_end[edge.from as usize] |= reaches_end;
                seen |= u16::from(reaches_end) << edge.mines;
            }
            if seen == 1 || seen == 1 << layer.size {
                report(layer.cell_box, seen != 1);
            }
        }
    }
}

/// Returns the numbers of mines that a box can take and leave each of its counts able to be met.
fn choices(cell_box: &CellBox, needs: Needs) -> Range<u8> {
    let (mut min_mines, mut max_mines) = (0, cell_box.size);
    for touch in cell_box.touches() {
        let need = (needs >> touch.shift) as u8 & 15;
        min_mines = min_mines.max(need.saturating_sub(touch.room));
        max_mines = max_mines.min(need);
    }
    min_mines..max_mines + 1
}
