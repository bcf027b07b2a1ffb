//! The commands in the README and the docs work, and their links lead somewhere.

use std::path::PathBuf;

use crate::sandbox::source;

fn pages() -> Vec<PathBuf> {
    let listed = ["docs", "docs/games"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(source(folder)).unwrap());
    let paths = listed
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.chain([source("README.md")]).collect()
}

/// The lines of the page's `sh` blocks that run Mazemind.
#[cfg(target_os = "linux")]
fn commands(page: &str) -> Vec<String> {
    let blocks = page
        .split("```sh\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().replace("\\\n", ""));
    let runs_mazemind = |line: &&str| {
        line.split_whitespace().any(|word| word == "mazemind") && !line.starts_with(['#'])
    };
    blocks
        .flat_map(|block| {
            block
                .lines()
                .filter(runs_mazemind)
                .map(str::to_owned)
                .collect::<Vec<_>>()
        })
        .collect()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs ffmpeg and GNU Parallel"]
fn every_command_works_in_the_order_of_its_page() {
    use crate::sandbox::{PROGRAM, Sandbox, succeeded};

    let path = format!(
        "{}:{}",
        PathBuf::from(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut count = 0;
    for page in pages() {
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(source("examples"), sandbox.path("examples")).unwrap();
        for command in commands(&std::fs::read_to_string(&page).unwrap()) {
            let mut shell = sandbox.program("sh", "-c");
            shell.arg(&command).env("PATH", &path);
            let presents = command.starts_with("mazemind lesson") && !command.contains("--");
            if presents || command.starts_with("mazemind watch") {
                // It checks all its arguments before it looks for a display.
                let said = String::from_utf8(shell.output().unwrap().stderr).unwrap();
                assert!(said.contains("`mazemind run`"), "{command}: {said}");
            } else {
                succeeded(&mut shell);
            }
            count += 1;
        }
    }
    assert!(count > 30, "only {count} commands were found");
}

/// `sbatch --parsable` prints the cluster's name after the job's id, if the cluster has one.
#[cfg(target_os = "linux")]
#[test]
fn the_slurm_script_takes_the_job_id_without_the_clusters_name() {
    use crate::sandbox::{Sandbox, succeeded};

    let page = std::fs::read_to_string(source("docs/experiments.md")).unwrap();
    let (_, rest) = page.split_once("```bash\n").unwrap();
    let (script, _) = rest.split_once("```").unwrap();
    let mock = r#"sbatch() { echo "$1" >> options; echo '17;cluster'; }"#;
    let sandbox = Sandbox::new();
    sandbox.write("submit", format!("{mock}\n{script}"));
    succeeded(&mut sandbox.program("bash", "submit"));
    assert_eq!(
        sandbox.read("options"),
        "--parsable\n--dependency=afterok:17\n--parsable\n--dependency=afterany:17\n"
    );
}

#[test]
fn every_link_within_the_project_leads_to_a_file() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{} links to {target}",
                page.display()
            );
        }
    }
}

#[test]
fn the_caves_page_lists_just_the_sizes_on_which_gvgai_agrees() {
    let page = std::fs::read_to_string(source("docs/games/cave.md")).unwrap();
    let (_, rest) = page.split_once("The longer sides that agree are ").unwrap();
    let (list, _) = rest.split_once('.').unwrap();
    let mut listed: Vec<u32> = Vec::new();
    for entry in list.split(", ") {
        let (first, last) = entry.split_once(" to ").unwrap_or((entry, entry));
        listed.extend(first.parse::<u32>().unwrap()..=last.parse().unwrap());
    }
    let agreeing: Vec<u32> = (1..=256).filter(|side| 800 / side % 5 == 0).collect();
    assert_eq!(listed, agreeing);
}
