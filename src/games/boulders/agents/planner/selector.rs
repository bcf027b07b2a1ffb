//! Chooses the states of the next beam.
//!
//! The best states are often nearly alike, and would all fail together. So a state is penalised for
//! each better one that resembles it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::beam_settings::BeamSettings;
use super::heuristic::{Estimate, STEP};
use crate::model::{Cell, Chance, Dice};

/// What the selector needs to know of a state.
pub struct Candidate {
    pub estimate: Estimate,
    /// The estimate's cost, with any penalties.
    pub cost: i32,
    pub player: Cell,
    pub failed_pushes: u32,
}

impl Candidate {
    /// Its class, and the square of 3 x 3 cells that the player is in.
    fn area(&self) -> (u64, Cell) {
        (
            self.estimate.class,
            Cell::new(self.player.x / 3, self.player.y / 3),
        )
    }
}

#[derive(Default)]
pub struct Selector {
    maps: FxHashSet<(u64, u32)>,
    by_class: FxHashMap<u64, i32>,
    by_area: FxHashMap<(u64, Cell), i32>,
    by_cell: FxHashMap<(u64, Cell), i32>,
    /// For each area, the number of depths at which the beam's best states were there, and the last.
    revisits: FxHashMap<(u64, Cell), (i32, u32)>,
    depth: u32,
}

impl Selector {
    /// The indices of the candidates that are kept, best first.
    pub fn select(
        &mut self,
        candidates: &[Candidate],
        settings: &BeamSettings,
        dice: &mut Dice,
    ) -> Vec<usize> {
        /// Puts a protected state before all others.
        const PROTECTION: i32 = 1 << 28;
        self.maps.clear();
        self.by_class.clear();
        self.by_area.clear();
        self.by_cell.clear();
        self.depth += 1;
        let noisy = candidates
            .iter()
            .map(|candidate| candidate.cost + dice.below(2 * STEP as u32) as i32);
        let mut ranked = Vec::from_iter(noisy.zip(0..));
        ranked.sort_unstable();

        let mut protected = 0;
        let count = |count: &mut i32| std::mem::replace(count, *count + 1);
        ranked.retain_mut(|(cost, index)| {
            let candidate: &Candidate = &candidates[*index];
            let Estimate { class, hash, .. } = candidate.estimate;
            if !self.maps.insert((hash, candidate.failed_pushes)) {
                return false;
            }
            let in_class = count(self.by_class.entry(class).or_default());
            let in_area = count(self.by_area.entry(candidate.area()).or_default());
            let in_cell = count(self.by_cell.entry((class, candidate.player)).or_default());
            let (depths, _) = self
                .revisits
                .get(&candidate.area())
                .copied()
                .unwrap_or_default();
            if in_class < settings.protected && protected < settings.width / 3 {
                protected += 1;
                *cost = *cost / 16 - PROTECTION;
            }
            *cost += settings.crowding_penalty * (4 * in_cell + in_area) / 4
                + settings.crowding_penalty * 16 * in_class / settings.width as i32
                + settings.revisit_penalty * depths;
            true
        });
        ranked.sort_unstable();
        ranked.truncate(settings.width);

        for &(_, index) in &ranked[..ranked.len().div_ceil(3)] {
            let (depths, last) = self.revisits.entry(candidates[index].area()).or_default();
            *depths += i32::from(*last != self.depth);
            *last = self.depth;
        }
        ranked.into_iter().map(|(_, index)| index).collect()
    }
}
