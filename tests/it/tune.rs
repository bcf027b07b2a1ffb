//! `tune`.

use crate::sandbox::Sandbox;

#[test]
fn tuning_mends_a_bad_weight_on_unseen_seeds_whatever_the_jobs() {
    let sandbox = Sandbox::new();
    let formula =
        "--set 'heuristic=(greed - 1) * (9 * dots + nearest_dot) where greed = 0' --set depth=3";
    let tune = format!(
        "tune pacman --level pantry {formula} --rule start=random --max-ticks 80 --games 200 \
         --judge 20"
    );
    let table = sandbox.run(&format!("{tune} --jobs 1 --save p.ron"));
    assert!(
        table.contains("a clear gain") && table.contains("never saw"),
        "{table}"
    );
    assert_eq!(sandbox.run(&format!("{tune} --jobs 2")), table);
    assert_eq!(
        sandbox.json("run pacman --level pantry --preset p.ron")["outcome"],
        "win"
    );
}

#[test]
fn tuning_saves_the_better_settings_and_says_which() {
    let sandbox = Sandbox::new();
    let mut verdicts = Vec::new();
    for seed in 0..8 {
        let table = sandbox.run(&format!(
            "tune pacman --level pantry --level generated --set depth=2 --rule start=random \
             --max-ticks 40 --games 150 --judge 8 --seed {seed} --save p.ron"
        ));
        let preset = sandbox.read("p.ron");
        let untuned = [
            ("low_dot_cost", 10),
            ("up_dot_cost", 1),
            ("care", 1),
            ("ghost_fear", 10),
        ];
        let is_untuned = untuned
            .iter()
            .all(|(name, value)| preset.contains(&format!(r#""{name}": "{value}""#)));
        assert_eq!(is_untuned, table.contains("kept as they were"), "{table}");
        verdicts.push(table.contains("did no better"));
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
