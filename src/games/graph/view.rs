//! How a graph looks, and how a person walks it.

use super::picture::{MOST_EDGES, MOST_NODES};
use super::{Action, Graph, State, drawing, overlays, rules};
use crate::model::text::brief;
use crate::model::{Error, Game, Outcome};
use crate::scene::{
    Art, Click, Drawn, Editing, Gesture, Hotspot, Ink, Key, Look, Mark, Overlay, Piece, PieceKind,
    Point, View,
};
use crate::search::record::{NodeId, Record};

static PIN: Art = Art(include_str!("../../../assets/graph/pin.svg"));

/// The board of a graph that is too large to draw.
const PLAIN_BOARD: Point = Point::new(24.0, 12.0);

impl View for Graph {
    const LOOK: Look = Look::new(
        "Graph",
        "Find the cheapest path through named nodes and weighted edges.",
    )
    .remaining("edges from the goal")
    .one_remaining("edge from the goal")
    .preferring_overview()
    .pace(1.2)
    .controls("Click a neighbour to go there, or press its number in the order of the names.")
    .editing(Editing::Text {
        label: "Edges",
        help: "Such as S -- A 4; A -> G 2; h(A) = 1.",
    })
    .drawing_tools(drawing::TOOLS);
    const PLAIN_RULES: &'static [(&'static str, &'static str)] = rules::PLAIN_RULES;

    fn size(&self) -> Point {
        self.picture().map_or(PLAIN_BOARD, |picture| picture.board)
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let place = self.picture().map(|picture| picture.pin(state.node));
        let pin = place
            .map(|place| Piece::new(PieceKind::Avatar, 0, PIN, place.centre).with_size(place.size));
        Vec::from_iter(pin)
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        if let Some(picture) = self.picture() {
            let walked = picture.path(&self.diagram, &state.path(), Ink::Green);
            return [picture.marks(&self.diagram), walked].concat();
        }
        let limit =
            format!("Only graphs of up to {MOST_NODES} nodes and {MOST_EDGES} edges are drawn.");
        let here = format!("At {}", self.names[state.node]);
        vec![
            Mark::words(
                here,
                PLAIN_BOARD * 0.5 - Point::new(0.0, 1.0),
                1.2,
                Ink::Text,
            ),
            Mark::words(
                limit,
                PLAIN_BOARD * 0.5 + Point::new(0.0, 1.0),
                0.7,
                Ink::Muted,
            ),
        ]
    }

    fn search_overlays(
        &self,
        _: &State,
        record: &Record,
        step: u32,
        pointed: Option<NodeId>,
    ) -> Vec<Overlay> {
        overlays::search(self, record, step, pointed)
    }

    fn hotspots(&self, state: &State) -> Vec<Hotspot> {
        let Some(picture) = self.picture().filter(|_| self.outcome(state).is_none()) else {
            return Vec::new();
        };
        let hotspot = |&(next, weight): &(usize, f64)| {
            let click = Click::Play(Self::letter(self.action_towards(state, next)?));
            let hint = format!("Go to {} for {}", self.names[next], brief(weight));
            let node = picture.nodes[next];
            Some(Hotspot::new(node.centre, node.size, hint, click))
        };
        self.successors(state.node)
            .iter()
            .filter_map(hotspot)
            .collect()
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        match key {
            Key::Digit(digit) => Some(Action::Take(digit.checked_sub(1)?)),
            _ => None,
        }
    }

    fn banner(&self, state: &State, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win => format!(
                "Reached {} for {}",
                self.names[state.node],
                brief(state.cost())
            ),
            _ => "No path to the goal".to_owned(),
        }
    }

    /// On one line, as the window's field has it.
    fn map(&self, state: &State) -> Option<String> {
        let mut diagram = drawing::pinned(self)?;
        diagram.start = state.node;
        Some(diagram.text().replace('\n', "; "))
    }

    fn draw(&self, gesture: Gesture<'_>) -> Result<Drawn, Error> {
        drawing::draw(self, gesture)
    }
}
