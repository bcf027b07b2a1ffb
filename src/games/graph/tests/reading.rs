use itertools::Itertools;

use super::{ROMANIA, graph};
use crate::Catalog;
use crate::games::graph::Graph;
use crate::games::graph::agents::cheapest_path;
use crate::games::testing::refusal;
use crate::model::Rules;

/// Each text, and the same as an editor on Windows or a chat would have it, reads as `plain` does.
#[track_caller]
fn all_read_as(plain: &str, texts: &[&str]) {
    for text in texts {
        let saved = format!("\u{feff}```text\n{text}\n```\n\n").replace('\n', " \r\n");
        for text in [text, saved.as_str()] {
            assert_eq!(graph(text).diagram, graph(plain).diagram, "{text}");
        }
    }
}

fn least_cost(map: &str, rules: &[(&str, &str)]) -> f64 {
    let graph = Graph::from_map(map, rules).unwrap();
    graph.cost_of(&cheapest_path(&graph).unwrap())
}

#[test]
fn every_form_of_an_undirected_graph_reads_alike() {
    all_read_as(
        "S A 1\nA G 2.5\nS G 7",
        &[
            "My roads:\nS\tA 1\nA G\t2.5\nS G 7\ngoal: G, G",
            "A,B,weight\nS,A,1\nA,G,2.5\nS,G,7",
            "# roads\n3 3\nS A 1 // short\n\nA G 2.5\nG S 7",
            "3\nEdges:\nS-A: 1\nA - G (2.5)\nS <-> G cost = 7;",
            "S -- A 1; A -- G, 2.5; S -- G [7]",
            "(S, A, 1),\n(A, G, 2.5),\n(S, G, 7),",
            "from,to,weight\nS,A,1,\n\"A\",\"G\",\"2.5\"\nS, G, 7",
            "km;target;source\n1;S;A\n2,5;A;G\n7;S;G",
            "Stadt 1\tStadt 2\tLänge\nS\tA\t1\nA\t\tG\t2.5\nS\tG\t7",
            "| From | To | Cost |\n|---|---|---|\n| S | A | 1 |\n| A | G | 2.5 |\n| S | G | 7 |",
            "sep=,\nMy roads,,,\n,,,\nfrom,to,weight,remarks\nS,A,1,new\nA,G,2.5,\nS,G,7,old",
            "\tS\tA\tG\nS\t\t1\t7\nA\t1\t\t2.5\nG\t7\t2.5\t",
            "Undirected graph:\nS: A 1, G 7\nA: G 2.5\nG:",
            ",S,A,G\nS,0,1,7\nA,1,,2.5\nG,7,2.5,",
            "  S A G\nS - 1 7\nA 1 - 2.5\nG 7 2.5 -",
            "S: A 1, G 7\nA: S(1), G(2.5)\nG: (S, 7), (A, 2.5)",
            "{'S': {'A': 1, 'G': 7,}, 'A': {'S': 1, 'G': 2.5}, 'G': {'S': 7, 'A': 2.5},}",
            "import heapq\nedges: list[tuple] = [('S', 'A', 1), ['A', 'G', 2.5], ('S', 'G', {'weight': 7})]",
            "roads = UndirectedGraph(dict(S=dict(A=1, G=7), A=dict(G=2.5)))",
            r#"{"directed": false, "nodes": [{"id": "S"}], "links": [{"source": "S", "target": "A",
                "weight": 1}, {"from": "A", "to": "G", "cost": 2.5}, ["S", "G", 7]]}"#,
            "strict graph \"Roads\" { rankdir=LR; node [shape=circle] /* all */ S--A [label=\"1\"]
                subgraph x { edge [weight=2.5]; A -- G } S -- G [weight=7, color=red]; }",
        ],
    );
}

#[test]
fn every_form_of_a_directed_graph_with_estimates_reads_alike() {
    all_read_as(
        "start = \"Old Mill\"\n\"Old Mill\" -> A 1\nA -> G 2\nh(A) = 2",
        &[
            "Start: Old Mill\nOld Mill → A: 1\nA->G 2\nHeuristic values:\nA = 2",
            "directed\nstart 'Old Mill'\nOld Mill,A,1\nA,G,2\nnode,h\nA,2",
            "graph = {\n\t'Old Mill': [('A', 1)],  # first\n\t'A': [(2, 'G')],\n\t'G': []\n}
                guess = {'A': 2}\nstart = 'Old Mill'",
            r#"{"start": "Old\u0020Mill", "heuristic": {"A": 2}, "graph": {"G": {},
                "Old Mill": [{"node": "A", "cost": 1}], "A": [["G", 2]]}}"#,
        ],
    );
    all_read_as(
        "S -> A\nS -> B\nA -> G\nB -> G\nh(A) = 1",
        &[
            "Directed graph\nid,from,to\n1,S,A\n2,S,B\n3,A,G\n4,B,G\nh(A) = 1",
            "digraph { S -> {A B} -> G; A [label=\"A\\nh = 1\"] }",
            "g = {'S': set(['A', 'B']), 'A': {'G'}, 'B': ['G'], 'G': None}; h = {'A': 1}",
        ],
    );
}

#[test]
fn the_reading_and_the_settled_text_say_all_that_was_decided() {
    let reading = "20 nodes and 23 edges, both ways; estimates for all; from Arad to Bucharest";
    assert_eq!(graph(ROMANIA).reading(), reading);
    let map = "s -> \"a, b\"\ns -- goal\n2 -- goal\nnode = lone\nh(s) = 1";
    let odd = Graph::from_map(map, &[("goal", "goal,2")]).unwrap();
    assert_eq!(
        odd.reading(),
        "5 nodes and 3 edges, 1 of them one way, each of cost 1; estimates for 1, and 0 for the \
         rest; from s to 2 or goal"
    );
    assert_eq!(graph(&odd.settled().unwrap().map).diagram, odd.diagram);
}

#[test]
fn a_doubt_is_refused_and_each_remedy_gives_its_own_answer() {
    let listed_once = "{'S': {'A': 1, 'G': 9}, 'G': {'A': 1}}";
    for (map, remedies) in [
        (
            listed_once,
            [("edges=one-way", 9.0), ("edges=both-ways", 2.0)],
        ),
        (
            "S G 5\nG S 3",
            [("edges=one-way", 5.0), ("edges=both-ways", 3.0)],
        ),
        ("S A 5\nA G", [("missing_weight=1", 6.0); 2]),
    ] {
        for (remedy, cost) in remedies {
            assert!(refusal::<Graph>(map, &[]).contains(remedy), "{map}");
            assert_eq!(least_cost(map, &[remedy.split_once('=').unwrap()]), cost);
        }
    }
    let harmless = graph("{'S': {'A': 1}, 'A': {'G': 1}}");
    assert!(harmless.warnings()[0].contains("was read as one way"));
}

#[test]
fn an_error_has_its_place() {
    for (map, expected) in [
        ("S A 1\nA G -2", "line 2, column 5: `-2` is not a weight"),
        ("S;G;1,000", "line 1, column 5: `1,000` is not a weight"),
        ("S Rimnicu Vilcea 4", "line 1, column 1: expected two names"),
        (
            "S G 1\nh(Q) = 2",
            "line 2, column 3: `Q` has an estimate but",
        ),
        (
            "S G 1\nS 7",
            "line 2, column 3: this could be an edge or an estimate",
        ),
        (
            "S G 1\nh S 7",
            "line 2, column 3: this could be an edge or an estimate",
        ),
        (
            "{0: [(40, 1)], 1: []}",
            "line 1, column 1: in these pairs either number",
        ),
        (
            "3 3\nS A 1\nA G 1",
            "line 1, column 1: this looks like a count",
        ),
        (
            "S: A G",
            "line 1, column 4: this could be one name or several",
        ),
        (
            "{'S': {'G': 1}\n 'G': {}}",
            "line 2, column 2: expected `,` or `}`",
        ),
        (
            "{'S': {'G': {'km': 4}}}",
            "line 1, column 13: it is not clear which",
        ),
        (
            "graph { S -- G [label=2 weight=3] }",
            "line 1, column 23: this edge's label",
        ),
        (
            "  S A G\nS 0 1 5\nA   0 2\nG     0",
            "line 3, column 1: this row is shorter",
        ),
        (
            "1: 2 3\n2: 4",
            "line 1, column 4: these could be two neighbours",
        ),
        (
            "S -> A B\nA -> G",
            "line 1, column 6: this could be one name",
        ),
        ("S -> G 1/2", "line 1, column 8: `1/2` is not a weight"),
        (
            "S G 5\nS 0 0\nG 0 3",
            "line 2, column 3: this could be an edge or",
        ),
        (
            "S G 5\nH S 3\nH G 0",
            "line 3, column 3: this could be an edge or",
        ),
        ("{'S': {'S': 0, 'G': 0}}", "a weight of 0 may mean no edge"),
        (
            "[[1, 2], [0, 3], [0, 3], [1, 2]]",
            "line 1, column 1: these could be edges",
        ),
        ("A B 1", "no node is called `S`; set the rule `start`"),
    ] {
        let message = refusal::<Graph>(map, &[]);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn what_is_no_graph_is_refused() {
    let catalog = Catalog::new();
    let others = catalog.games().iter().filter(|game| game.name != "graph");
    let maps = others
        .flat_map(|game| &game.levels)
        .map(|level| level.map.as_str());
    let typed = [
        "S 0 1\n0 G 0\n1 0 0",
        "S . .\n. . G",
        "1 2 3\n4 5 6\n7 8 0",
        "Go from S to G.",
        "S\nG",
    ];
    for map in maps.chain(typed) {
        assert!(Graph::from_map(map, &[]).is_err(), "{map}");
    }
    let matrix = Graph::from_map("0 1 4\n1 0 2\n4 2 0", &[("start", "0"), ("goal", "2")]);
    assert!(matrix.err().unwrap().message.contains("grid of numbers"));
}

#[test]
fn a_graph_past_the_limit_is_refused_at_the_edge_that_passes_it() {
    let map = (0..=250_000).map(|_| "S G").join("\n");
    let expected = "line 250001, column 3: this is past the limit of 250,000 edges";
    assert!(refusal::<Graph>(&map, &[]).starts_with(expected));
}
