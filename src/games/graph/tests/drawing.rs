use itertools::Itertools;

use super::{ROMANIA, graph, level};
use crate::games::graph::Graph;
use crate::games::graph::geometry::{Rect, cross};
use crate::model::{Error, Game, Rules};
use crate::scene::{Drawn, Gesture, Point, View};

fn centre(graph: &Graph, name: &str) -> Point {
    let node = graph.names.iter().position(|other| other == name);
    graph.picture().unwrap().nodes[node.unwrap()].centre
}

/// The graph after a gesture, in which `typed` answers any question.
fn drawn(before: &Graph, tool: &str, [from, to]: [Point; 2], typed: &str) -> Result<Graph, Error> {
    let mut gesture = Gesture::new(tool, from, to);
    if let Drawn::Ask(_) = before.draw(gesture)? {
        gesture.typed = Some(typed);
    }
    match before.draw(gesture)? {
        Drawn::Map(map) => Graph::from_map(&map, &[]),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_graph_is_drawn_with_the_tools_and_no_other_node_moves() {
    let first = graph("S A 1\nA G 2");
    let [s, a, g] = ["S", "A", "G"].map(|name| centre(&first, name));
    let (corner, below) = (Point::new(2.0, 1.5), Point::new(9.0, 9.5));
    let mut now = graph(&first.map(&first.start()).unwrap());
    for (tool, points, typed) in [
        ("Node", [corner; 2], ""),
        ("Node", [corner, below], ""),
        ("Node", [below; 2], "Old Mill"),
        ("Arrow", [s, below], "3"),
        ("Edge", [below, g], "0.5"),
        ("Edge", [a.towards(g, 0.5); 2], "7"),
        ("Erase", [s.towards(a, 0.5); 2], ""),
        ("Estimate", [below; 2], "4"),
        ("Goal", [a; 2], ""),
    ] {
        now = drawn(&now, tool, points, typed).unwrap();
        assert_eq!(["S", "A", "G"].map(|name| centre(&now, name)), [s, a, g]);
    }
    let expected = "goal = A; S -> Old Mill 3; Old Mill -- G 0.5; A -- G 7; h(Old Mill) = 4";
    assert_eq!(now.diagram.edges, graph(expected).diagram.edges);
    assert_eq!(now.reading(), graph(expected).reading());
    assert_eq!(centre(&now, "Old Mill"), below);

    let without = drawn(&now, "Erase", [g; 2], "").unwrap();
    assert!(without.reading().starts_with("3 nodes and 1 edge, one way"));
    assert!(drawn(&now, "Erase", [s; 2], "").is_err());
    assert!(drawn(&now, "Node", [s; 2], "G").is_err());
    assert!(drawn(&now, "Edge", [s, g], "1; S -> A 0").is_err());
}

#[test]
fn no_names_or_weights_overlap_and_few_edges_cross() {
    let river = level("river");
    let unplaced = river
        .lines()
        .map(|line| line.split(';').next().unwrap())
        .join("\n");
    let maps = Graph::levels().into_iter().map(|level| level.map);
    for map in maps.chain([ROMANIA.to_owned(), unplaced]) {
        let graph = graph(&map);
        let picture = graph.picture().unwrap();
        let weights = picture.edges.iter().map(|(_, weight)| weight);
        let rects: Vec<&Rect> = picture.nodes.iter().chain(weights).collect();
        assert!(
            rects
                .iter()
                .array_combinations()
                .all(|[a, b]| a.gap(**b) > 0.0),
            "{map}"
        );
        let pairs = picture.edges.iter().array_combinations();
        assert!(pairs.filter(|[a, b]| cross(a.0, b.0)).count() <= 1, "{map}");
    }
}
