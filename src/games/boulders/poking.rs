//! Changing a cave in play.

use super::layout::Spot;
use super::{Boulders, Element, State};
use crate::model::{Poke, Pokeable, Tool};

impl Pokeable for Boulders {
    const TOOLS: &'static [(Tool, &'static str)] = &[
        (Tool::Rock, "Click to place a boulder"),
        (
            Tool::Dig,
            "Click or drag to clear anything but the player and the exits",
        ),
        (Tool::Wall, "Click or drag to draw brick walls"),
        (
            Tool::Move,
            "Drag a diamond, a boulder or a fly to another cell",
        ),
    ];

    fn poke(&self, state: &mut State, poke: Poke) -> Result<Option<Self>, &'static str> {
        let [spot, to] = [poke.cell, poke.to].map(|cell| self.layout.spot(cell));
        let element = state.cells[spot];
        match poke.tool {
            Tool::Rock => fill(state, spot, Element::Boulder)?,
            Tool::Wall => fill(state, spot, Element::Brick)?,
            Tool::Dig if element == Element::Space => return Err("There is nothing to dig there."),
            Tool::Dig if is_needed(element) => return Err("The player and the exits must stay."),
            Tool::Dig => state.cells[spot] = Element::Space,
            Tool::Move if element.is_boulder() || element.is_diamond() || element.is_fly() => {
                fill(state, to, element)?;
                state.cells[spot] = Element::Space;
            }
            Tool::Move => return Err("Drag a diamond, a boulder or a fly."),
        }
        self.refresh(state);
        Ok(None)
    }
}

fn is_needed(element: Element) -> bool {
    element.is_or_becomes_player() || element.is_exit()
}

/// Puts `element` in a cell that holds dirt at most.
fn fill(state: &mut State, spot: Spot, element: Element) -> Result<(), &'static str> {
    if !matches!(state.cells[spot], Element::Space | Element::Dirt) {
        return Err("That cell is taken.");
    }
    state.cells[spot] = element;
    Ok(())
}
