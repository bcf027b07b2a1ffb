mod drawing;
mod reading;
mod searches;

use crate::games::graph::Graph;
use crate::model::Rules;

/// The map of Russell and Norvig's "Artificial Intelligence: A Modern Approach", chapter 3.
const ROMANIA: &str = r#"
start = Arad; goal = Bucharest
Arad-Zerind 75
Arad Sibiu 140
Arad Timisoara 118
Zerind Oradea 71
Oradea Sibiu 151
Timisoara Lugoj 111
Lugoj Mehadia 70
Mehadia Drobeta 75
Drobeta Craiova 120
Craiova "Rimnicu Vilcea" 146
Craiova Pitesti 138
Sibiu Fagaras 99
Sibiu -- Rimnicu Vilcea 80
Rimnicu Vilcea, Pitesti, 97
Fagaras Bucharest 211
Pitesti Bucharest 101
Bucharest Giurgiu 90
Bucharest Urziceni 85
Urziceni Hirsova 98
Hirsova Eforie 86
Urziceni Vaslui 142
Vaslui Iasi 92
Iasi Neamt 87
h(Arad) = 366, h(Bucharest) = 0, h(Craiova) = 160, h(Drobeta) = 242, h(Eforie) = 161
h(Fagaras) = 176, h(Giurgiu) = 77, h(Hirsova) = 151, h(Iasi) = 226, h(Lugoj) = 244
h(Mehadia) = 241, h(Neamt) = 234, h(Oradea) = 380, h(Pitesti) = 100, h(Rimnicu Vilcea) = 193
h(Sibiu) = 253, h(Timisoara) = 329, h(Urziceni) = 80, h(Vaslui) = 199, h(Zerind) = 374
"#;

fn graph(map: &str) -> Graph {
    Graph::from_map(map, &[]).unwrap_or_else(|error| panic!("{error}\n{map}"))
}

fn level(name: &str) -> String {
    let level = Graph::levels().into_iter().find(|level| level.name == name);
    level.unwrap().map
}
