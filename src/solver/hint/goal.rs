//! What a proof is looking for.

use super::deduction::Deduction;
use crate::board::Cell;
use crate::solver::sites::Site;
use crate::solver::view::View;

#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub view: &'a View<'a>,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Any safe cell that the player sees, and if possible one close to `near`.
    SafeCell { near: Option<Cell> },
    /// This very site, whether it is safe or a mine.
    Site(Site),
}

impl Goal<'_> {
    pub fn wants(self, site: Site, is_mine: bool) -> bool {
        match self.target {
            Target::SafeCell { .. } => !is_mine && self.view.cell(site).is_some(),
            Target::Site(wanted) => site == wanted,
        }
    }

    pub fn near(self) -> Option<Cell> {
        match self.target {
            Target::SafeCell { near } => near,
            Target::Site(_) => None,
        }
    }

    /// A key that sorts wanted sites nearest first. With nothing to be near, all are alike.
    pub fn remoteness(self, site: Site) -> Option<(u16, u16, Cell)> {
        self.near().and_then(|near| Some(self.view.cell(site)?.remoteness(near)))
    }

    /// The nearest wanted site that a deduction proves, and whether it is a mine.
    pub fn reached_by(self, deduction: &Deduction) -> Option<(Site, bool)> {
        let wanted = deduction.conclusions().filter(|&(site, is_mine)| self.wants(site, is_mine));
        wanted.min_by_key(|&(site, _)| self.remoteness(site))
    }

    pub fn is_met_by(self, deduction: &Deduction) -> bool {
        deduction.conclusions().any(|(site, is_mine)| self.wants(site, is_mine))
    }

    /// The remoteness of the site that a deduction reaches.
    pub fn distance(self, deduction: &Deduction) -> Option<(u16, u16, Cell)> {
        self.remoteness(self.reached_by(deduction)?.0)
    }
}
