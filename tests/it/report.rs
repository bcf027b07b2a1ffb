//! A sweep's report: its tables, plots and LaTeX.

use itertools::Itertools;

use crate::sandbox::{Sandbox, source, succeeded};
use crate::sweep::SWEEP;

const ODD_NAME: &str = "=1+1 <b>&_%";

#[test]
fn a_plot_spans_every_value_tried_also_those_without_a_win() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep pacman --vary depth=1,10 --report out");
    let plot = sandbox.read("out/ticks-by-depth.svg");
    assert!(plot.contains("\n2\n") && !plot.contains("\n14\n"), "{plot}");
}

fn report_on_an_odd_name() -> Sandbox {
    let sandbox = Sandbox::new();
    let level = std::fs::read_to_string(source("tests/formats/level-1.ron")).unwrap();
    sandbox.write("odd.ron", level.replace("loop", ODD_NAME));
    sandbox.write(
        "odder.ron",
        level.replace("loop", r"[*\\input{x} ~^|#$ é 迷宮"),
    );
    sandbox.run(
        "sweep pacman --level odd.ron --level odder.ron --agent minimin --agent random \
            --seeds 0..3 --report out",
    );
    sandbox
}

#[test]
fn a_levels_name_stays_text_in_every_format() {
    let sandbox = report_on_an_odd_name();
    for (file, written) in [
        ("games.csv", "pacman,'=1+1 <b>&_%,"),
        ("summary.csv", "\n'=1+1 <b>&_%,"),
        ("summary.md", r"| =1+1 \<b\>\&\_% |"),
        ("summary.tex", r"=1+1 \textless{}b\textgreater{}\&\_\% &"),
        ("index.html", ">=1+1 &lt;b&gt;&amp;_%</td>"),
        ("win-rate-by-agent.svg", "=1+1 &lt;b&gt;&amp;_%"),
    ] {
        assert!(
            sandbox.read(&format!("out/{file}")).contains(written),
            "{file}"
        );
    }
    assert!(!sandbox.read("out/index.html").contains("<b>"));
    assert!(
        sandbox
            .run("report out/games.csv --out again")
            .contains(&format!("| {ODD_NAME} "))
    );
}

#[test]
#[ignore = "needs LaTeX"]
fn a_reports_latex_compiles_in_both_engines_however_long_it_is() {
    let sandbox = report_on_an_odd_name();
    let values = (0..1500).join(",");
    sandbox.run(&format!(
        "sweep pacman --level pantry --set depth=1 --vary care={values} --max-ticks 1 --report long"
    ));
    for (engine, folder) in ["pdflatex", "lualatex"]
        .into_iter()
        .cartesian_product(["out", "long"])
    {
        let mut latex =
            sandbox.program(engine, "-halt-on-error -interaction=nonstopmode report.tex");
        let (log, _) = succeeded(latex.current_dir(sandbox.path(folder)));
        assert!(log.contains("Output written on report.pdf"), "{log}");
    }
}

#[test]
fn the_latex_says_what_the_page_says() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep pacman --vary heuristic=dots--1,h1 --max-ticks 2 --report out");
    let latex = sandbox.read("out/report.tex");
    assert!(latex.contains(r"dots-\kern0pt-1") && !latex.contains("--"));
    for said in ["Summary", "seeds cannot matter", "First in the ranking"] {
        assert!(latex.contains(said) && sandbox.read("out/index.html").contains(said));
    }
}

#[test]
fn a_plot_reads_whatever_its_values_and_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    let plot = |options: &str, name: &str| {
        sandbox.run(&format!(
            "sweep pacman --level pantry --set depth=4 {options} --report out"
        ));
        sandbox.read(&format!("out/{name}.svg"))
    };
    let huge = plot("--vary care=-1e308,1e308 --max-ticks 2", "states-by-care");
    assert!(huge.contains("\n-1e308\n") && huge.contains("\n1e308\n"));
    let tiny = plot(
        "--vary care=0.001,0.002,0.003 --max-ticks 2",
        "states-by-care",
    );
    assert!(tiny.contains("\n0.002\n"), "{tiny}");
    let many = plot(&format!("--vary care={}", (1..=20).join(",")), "estimate");
    assert!(many.contains("Only the first 16 of 20 lines are shown."));
    let long = "dots + nearest_dot + farthest_dot + dot_tree";
    let options = format!("--vary 'heuristic={long},mine: 2 * {long}' --max-ticks 2");
    let formulas = plot(&options, "states-by-heuristic");
    for label in ["A", "mine", &format!("A: {long}")] {
        assert!(formulas.contains(&format!("\n{label}\n")), "{label}");
    }
    sandbox.refuses(
        "sweep pacman --vary 'heuristic=a: dots,a: 2 * dots'",
        "same name",
    );
}

#[test]
fn times_reach_the_report_and_only_on_request_the_rows() {
    let sandbox = Sandbox::new();
    assert!(
        !sandbox
            .run(&format!("{SWEEP} --report out"))
            .contains("ms a move")
    );
    assert!(
        sandbox
            .read("out/thinking.csv")
            .contains("states a move,ms a move")
    );
    assert!(
        sandbox
            .read("out/win-rate-by-depth-and-heuristic.csv")
            .starts_with("depth,heuristic=h1,")
    );
    let timed = sandbox.run(&format!("{SWEEP} --time --csv s.csv"));
    assert!(timed.contains("ms a move"));
    assert!(sandbox.run("report s.csv --out out").contains("ms a move"));
}
