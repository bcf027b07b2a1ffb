//! What each drawing tool does to a graph.

use itertools::Itertools;

use super::Graph;
use super::diagram::{Diagram, Edge, Node};
use super::geometry::{Rect, nearest_fraction};
use super::picture::Picture;
use super::reading::cost;
use crate::model::Error;
use crate::model::text::round_to;
use crate::scene::{Drawn, Gesture, Point};

pub(super) const TOOLS: &[(&str, &str)] = &[
    (
        "Node",
        "Click the board to add a node. Drag a node to move it, or click it to rename it",
    ),
    (
        "Edge",
        "Drag from one node to another to join them. Click an edge to retype its weight",
    ),
    (
        "Arrow",
        "Drag from one node to another to join them one way",
    ),
    ("Estimate", "Click a node to type its estimate, h"),
    ("Start", "Click the node to start from"),
    ("Goal", "Click the node to reach"),
    ("Erase", "Click a node or an edge to remove it"),
];

/// The graph with each node fixed where it is drawn, so that an edit moves no other.
pub(super) fn pinned(graph: &Graph) -> Option<Diagram> {
    let picture = graph.picture()?;
    let mut diagram = graph.diagram.clone();
    diagram.size = Some(picture.board);
    for (node, rect) in diagram.nodes.iter_mut().zip(&picture.nodes) {
        node.position = Some(position(picture, rect.centre));
    }
    Some(diagram)
}

/// A point of the board as a node's position, to two decimals.
fn position(picture: &Picture, point: Point) -> Point {
    let point = Rect::new(point, Point::default())
        .kept_on(picture.board)
        .centre;
    let [x, y] =
        [point.x, picture.board.y - point.y].map(|value| round_to(value.into(), 100.0) as f32);
    Point::new(x, y)
}

fn node_at(picture: &Picture, point: Point) -> Option<usize> {
    picture
        .nodes
        .iter()
        .position(|node| node.gap_to_point(point) <= 0.0)
}

/// The edge whose line or weight is nearest to `point`, if it is near.
fn edge_at(picture: &Picture, point: Point) -> Option<usize> {
    let gaps = picture.edges.iter().map(|&([from, to], weight)| {
        let nearest = from.towards(to, nearest_fraction([from, to], point));
        (nearest - point).length().min(weight.gap_to_point(point))
    });
    let near = gaps.enumerate().filter(|(_, gap)| *gap < 0.4);
    near.min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

pub(super) fn draw(graph: &Graph, gesture: Gesture<'_>) -> Result<Drawn, Error> {
    let (Some(picture), Some(mut diagram)) = (graph.picture(), pinned(graph)) else {
        return Err(Error::new("this graph is too large to draw; edit its file"));
    };
    let Gesture {
        tool,
        from,
        to,
        typed,
        ..
    } = gesture;
    let (pressed, released) = (node_at(picture, from), node_at(picture, to));
    let is_click = from == to;
    match (tool, pressed, edge_at(picture, from), typed.map(str::trim)) {
        ("Node", Some(node), _, None) if is_click => {
            return Ok(Drawn::Ask(diagram.nodes[node].name.clone()));
        }
        ("Node", Some(node), _, Some(name)) => rename(&mut diagram, node, name)?,
        ("Node", Some(node), _, None) => {
            diagram.nodes[node].position =
                Some(position(picture, picture.nodes[node].centre + to - from));
        }
        ("Node", None, ..) => add_node(&mut diagram, position(picture, to)),
        ("Edge" | "Arrow", Some(from), _, typed) => {
            let Some(to) = released.filter(|&to| to != from) else {
                return Ok(Drawn::Nothing);
            };
            let Some(typed) = typed else {
                return Ok(Drawn::Ask("1".to_owned()));
            };
            let (weight, is_one_way) = (number(typed)?, tool == "Arrow");
            join(
                &mut diagram,
                Edge {
                    from,
                    to,
                    weight,
                    is_one_way,
                },
            );
        }
        ("Edge" | "Arrow", None, Some(edge), None) => {
            return Ok(Drawn::Ask(diagram.edges[edge].weight.to_string()));
        }
        ("Edge" | "Arrow", None, Some(edge), Some(typed)) => {
            diagram.edges[edge].weight = number(typed)?
        }
        ("Estimate", Some(node), _, None) => {
            return Ok(Drawn::Ask(graph.estimate(node).to_string()));
        }
        ("Estimate", Some(node), _, Some("")) => diagram.nodes[node].estimate = None,
        ("Estimate", Some(node), _, Some(typed)) => {
            diagram.nodes[node].estimate = Some(number(typed)?)
        }
        ("Start", Some(node), ..) => diagram.start = node,
        ("Goal", Some(node), ..) => diagram.goals = vec![node],
        ("Erase", Some(node), ..) => remove_node(&mut diagram, node)?,
        ("Erase", None, Some(edge), _) => _ = diagram.edges.remove(edge),
        _ => return Ok(Drawn::Nothing),
    }
    if !Picture::has_room_for(&diagram) {
        return Err(Error::new(
            "a larger graph cannot be drawn; write it in a file",
        ));
    }
    Ok(Drawn::Map(diagram.text()))
}

fn number(typed: &str) -> Result<f64, Error> {
    cost(typed).ok_or(Error::new(
        "type a number from 0 to a billion, such as 4 or 2.5",
    ))
}

fn rename(diagram: &mut Diagram, node: usize, name: &str) -> Result<(), Error> {
    name.clone_into(&mut diagram.nodes[node].name);
    if name.is_empty() || !diagram.nodes.iter().map(|node| &node.name).all_unique() {
        return Err(Error::new("type a name that no other node has"));
    }
    Ok(())
}

/// Its name is the first letter that is free, or else a number.
fn add_node(diagram: &mut Diagram, position: Point) {
    let mut names = ('A'..='Z')
        .map(String::from)
        .chain((1_u32..).map(|number| format!("N{number}")));
    let name = names.find(|name| diagram.nodes.iter().all(|node| node.name != *name));
    diagram.nodes.push(Node {
        name: name.unwrap_or_default(),
        estimate: None,
        position: Some(position),
    });
}

/// The new edge replaces any between the same nodes, except that two arrows may be opposite.
fn join(diagram: &mut Diagram, new: Edge) {
    diagram.edges.retain(|old| {
        let is_opposite = (old.to, old.from) == (new.from, new.to);
        (old.from, old.to) != (new.from, new.to)
            && (!is_opposite || (old.is_one_way && new.is_one_way))
    });
    diagram.edges.push(new);
}

fn remove_node(diagram: &mut Diagram, node: usize) -> Result<(), Error> {
    if node == diagram.start || diagram.goals == [node] {
        return Err(Error::new(
            "a graph needs a start and a goal; choose another one first",
        ));
    }
    diagram.nodes.remove(node);
    diagram.goals.retain(|&goal| goal != node);
    diagram
        .edges
        .retain(|edge| edge.from != node && edge.to != node);
    let ends = diagram
        .edges
        .iter_mut()
        .flat_map(|edge| [&mut edge.from, &mut edge.to]);
    for number in ends.chain(&mut diagram.goals).chain([&mut diagram.start]) {
        *number -= usize::from(*number > node);
    }
    Ok(())
}
