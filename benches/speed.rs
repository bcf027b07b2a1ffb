//! The forward models, and then whole searches as a user would start them. `cargo bench` runs this.

use std::process::{Command, Stdio};
use std::time::Instant;

const PROGRAM: &str = env!("CARGO_BIN_EXE_mazemind");

const SEARCHES: [&str; 8] = [
    "sweep moauro-matos --jobs 1",
    "sweep cave --agent astar --level generated --seeds 0..100 --jobs 1",
    "sweep cave --agent planner --level generated --seeds 0..100 --jobs 1",
    "sweep boulders --agent astar --level generated --seeds 0..20 --jobs 1",
    "run pacman --agent planner",
    "sweep berkeley --agent expectimax --seeds 0..10 --jobs 1",
    "run connect-four --agent solver --opponent solver --rule opening=10",
    "sweep puzzle --agent idastar --rule size=4 --rule scramble=200 --seeds 0..20 --jobs 1",
];

fn main() -> std::io::Result<()> {
    assert!(Command::new(PROGRAM).arg("bench").status()?.success());
    println!("\nSeconds by the clock, on one thread:");
    for search in SEARCHES {
        let started = Instant::now();
        assert!(
            Command::new(PROGRAM)
                .args(search.split(' '))
                .stdout(Stdio::null())
                .status()?
                .success(),
            "{search}"
        );
        println!("{:7.2}  mazemind {search}", started.elapsed().as_secs_f64());
    }
    Ok(())
}
