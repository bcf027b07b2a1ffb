//! Quick tests for a cave that cannot be won, on which a whole budget would be wasted.

use super::forecast::Forecast;
use super::searcher::Searcher;
use crate::games::boulders::{Action, Boulders, Element, State};
use crate::model::flood_fill;

impl Searcher<'_> {
    /// Whether the player will die as soon as he can move, or can never leave.
    pub fn is_hopeless(&mut self, start: &Forecast) -> bool {
        const LONGEST_WAIT: usize = 100;
        let mut hatched = start.clone();
        for _ in 0..LONGEST_WAIT {
            if hatched.state.has_player() || hatched.is_lost() {
                break;
            }
            hatched = self.after(&hatched, &[Action::Wait]);
        }
        let state = &hatched.state;
        !state.has_player()
            || !hatched.survives(self.cave, self.assumptions)
            || !has_exit_in_reach(self.cave, state, can_meet_quota(state))
    }
}

fn can_meet_quota(state: &State) -> bool {
    let makes_diamonds = |&element: &Element| {
        element.is_butterfly() || matches!(element, Element::Amoeba | Element::MagicWall)
    };
    let is_diamond = |element: &&Element| element.is_diamond() || element.is_diamond_blast();
    let most = state.diamonds() + state.cells.iter().filter(is_diamond).count() as u32;
    let has_source = state.cells.iter().any(makes_diamonds);
    state
        .quota()
        .is_some_and(|quota| has_source || most >= quota)
}

/// A flood fill from every player, through all that could be dug, pushed or blown up. A closed exit
/// counts only if it `can_open`.
fn has_exit_in_reach(cave: &Boulders, state: &State, can_open: bool) -> bool {
    let cells = &state.cells;
    let can_blast = cells
        .iter()
        .any(|element| element.is_fly() || element.is_blast());
    let players = (0..cells.len()).filter(|&spot| cells[spot].is_or_becomes_player());
    let neighbours = |spot| cave.layout.around(spot).four();
    let is_reached = flood_fill(cells.len(), players, neighbours, |spot| match cells[spot] {
        Element::Steel => false,
        Element::Brick => can_blast,
        _ => true,
    });
    let is_way_out = |element: Element| element.is_open_exit() || (can_open && element.is_exit());
    (0..cells.len()).any(|spot| is_reached[spot] && is_way_out(cells[spot]))
}
