//! How a tuning's games are shared out between its races and its final.

use std::ops::Range;

/// One in this many of a race's candidates goes on to its next round.
pub const CUT: usize = 3;

/// Beyond this, more races are worth more than surer ones.
const MOST_SEEDS_IN_A_RACE: u64 = 450;
/// Beyond this, a final would tell its candidates apart no better.
const MOST_FOR_A_FINAL: u64 = 8000;

pub struct Schedule {
    pub races: usize,
    /// The candidates that start a race.
    pub candidates: usize,
    /// The seeds of each round. All races meet the same ones, so that their winners can be
    /// compared.
    pub rounds: Vec<Range<u64>>,
    /// What the races leave of the allowance.
    left: u64,
}

impl Schedule {
    /// `allowance` counts one candidate on one seed as 1. Without chance, one seed tells all.
    pub fn new(allowance: u64, is_seeded: bool) -> Self {
        let for_races = allowance - allowance.div_ceil(5).min(MOST_FOR_A_FINAL);
        let cut = CUT as u64;
        let cuts = match for_races {
            ..2000 => 2,
            2000..20_000 => 3,
            _ => 4,
        };
        let candidates = cut.pow(cuts);
        let (rounds, cost) = if is_seeded {
            // Each later round has a third of the candidates, and triples the seeds that they have
            // met.
            let least_cost = candidates + u64::from(cuts) * candidates * (cut - 1) / cut;
            let most = (MOST_SEEDS_IN_A_RACE / candidates).min(for_races / least_cost);
            let first = (3 * allowance.isqrt() / candidates).clamp(1, most);
            let end = |round| first * cut.pow(round);
            let later = (0..cuts).map(|round| end(round)..end(round + 1));
            (
                std::iter::once(0..first).chain(later).collect(),
                first * least_cost,
            )
        } else {
            (std::iter::once(0..1).collect(), candidates)
        };
        let races = for_races / cost;
        Self {
            races: races as usize,
            candidates: candidates as usize,
            rounds,
            left: allowance - races * cost,
        }
    }

    /// The two rounds of a final, on seeds that no race met.
    pub fn final_rounds(&self, finalists: usize) -> [Range<u64>; 2] {
        let start = self.rounds.last().map_or(0, |round| round.end);
        let middle = start + self.left / 2 / finalists as u64;
        [
            start..middle,
            middle..middle + self.left / 2 / finalists.div_ceil(CUT) as u64,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(candidates: usize, rounds: &[Range<u64>]) -> u64 {
        let sizes = std::iter::successors(Some(candidates), |size| Some(size.div_ceil(CUT)));
        rounds
            .iter()
            .zip(sizes)
            .map(|(seeds, size)| (seeds.end - seeds.start) * size as u64)
            .sum()
    }

    #[test]
    fn a_schedule_spends_most_of_its_allowance_and_never_more() {
        for allowance in (30..3000).chain([24_999, 25_000, 100_000, 100_000_000]) {
            let schedule = Schedule::new(allowance, true);
            let finalists = schedule.races.min(8) + 1;
            let races = schedule.races as u64 * cost(schedule.candidates, &schedule.rounds);
            let spent = races + cost(finalists, &schedule.final_rounds(finalists));
            assert!(
                races > 0 && (allowance * 4 / 5..=allowance).contains(&spent),
                "{spent} of {allowance}"
            );
        }
    }
}
