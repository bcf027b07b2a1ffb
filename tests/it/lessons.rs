//! Lessons, search logs and exercises from the command line, with no display.

use crate::sandbox::{Sandbox, source, succeeded};

/// The width and the height in a PNG's header.
fn png_size(sandbox: &Sandbox, name: &str) -> [u32; 2] {
    let bytes = std::fs::read(sandbox.path(name)).unwrap();
    [16, 20].map(|at| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()))
}

#[test]
fn every_bundled_lesson_writes_a_slide_for_each_scene() {
    let sandbox = Sandbox::new();
    let names = sandbox.run("lesson --list");
    assert_eq!(names.lines().count(), 9);
    let files = std::fs::read_dir(source("lessons"))
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let scenes: usize = files.map(|text| text.matches("title:").count() - 1).sum();
    let written = sandbox.run("lesson --export slides --size 640x360");
    assert_eq!(written.lines().count(), scenes);
    for slide in written.lines() {
        assert_eq!(png_size(&sandbox, slide), [640, 360], "{slide}");
    }
}

#[test]
fn a_version_1_lesson_and_comparison_open_whole() {
    let sandbox = Sandbox::new();
    for name in ["lesson-1.ron", "comparison-1.ron"] {
        std::fs::copy(source("tests/formats").join(name), sandbox.path(name)).unwrap();
    }
    let written = sandbox.run("lesson lesson-1.ron --export . --size 960x540 --light");
    assert_eq!(written.lines().count(), 3);
    sandbox.run("export comparison-1.ron both.svg");
    let picture = sandbox.read("both.svg");
    assert!(picture.contains("Algorithm: Breadth first") && picture.contains("Algorithm: A*"));
    sandbox.refuses("replay comparison-1.ron", "several runs side by side");
}

fn with_take() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::copy(
        source("tests/formats/lesson-2.ron"),
        sandbox.path("take.ron"),
    )
    .unwrap();
    sandbox
}

#[test]
fn a_version_2_lesson_is_one_film_with_its_captions_beside_it() {
    let sandbox = with_take();
    let command = "lesson take.ron --export take.gif --size 480x270 --fps 12";
    assert_eq!(sandbox.run(command), "take.gif\ntake.vtt\n");
    let gif = std::fs::File::open(sandbox.path("take.gif")).unwrap();
    let frames = gif::DecodeOptions::new()
        .read_info(gif)
        .unwrap()
        .into_iter();
    let hundredths: u16 = frames.map(|frame| frame.unwrap().delay).sum();
    // The card and two waits, 7 ticks at 14 a second and 7 at 7, and 5 steps at 3.2.
    let seconds = 1.5 + 0.5 + 1.0 + 5.0 / 3.2;
    assert!(
        (f32::from(hundredths) / 100.0 - seconds).abs() < 0.2,
        "{hundredths}"
    );
    let captions = sandbox.read("take.vtt");
    assert!(
        captions.contains("00:00:01.000 --> 00:00:03.083\nA rock drops in his way.\n"),
        "{captions}"
    );

    sandbox.run(command);
    sandbox.write("take.vtt", captions.replace("drops", "falls"));
    sandbox.refuses(command, "not a film's captions as Mazemind wrote it");
    assert_eq!(sandbox.run(&format!("{command} --scenes 1")), "take.gif\n");
    sandbox.refuses(
        &format!("{command} --scenes 2..4"),
        "the lesson has 2 scenes",
    );
    sandbox.refuses("lesson --export all.mp4", "a film is of one lesson");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffprobe_counts_every_frame_of_a_lessons_video() {
    let sandbox = with_take();
    for (file, size, expected) in [
        ("take.mp4", "640x360", "h264,640,360"),
        ("take.webm", "3840x2160", "vp9,3840,2160"),
    ] {
        let command = format!("lesson take.ron --export {file} --size {size} --fps 60 --scenes 1");
        // The second time it replaces its own file.
        sandbox.run(&command);
        sandbox.run(&command);
        let entries = "stream=codec_name,width,height,r_frame_rate,nb_read_frames";
        let probe = format!("-v error -count_frames -show_entries {entries} -of csv=p=0 {file}");
        let (probed, _) = succeeded(&mut sandbox.program("ffprobe", &probe));
        assert_eq!(probed.trim(), format!("{expected},60/1,30"));
    }
}

#[test]
fn a_lesson_that_names_a_program_starts_none() {
    let sandbox = Sandbox::new();
    let scene = r#"(title: "../x", show: ["game=cave&agent=exec:touch started"])"#;
    sandbox.write(
        "bad.ron",
        format!(r#"Lesson(version: 1, title: "T", scenes: [{scene}])"#),
    );
    sandbox.refuses(
        "lesson bad.ron --export slides",
        "no link starts an external agent",
    );
    assert!(!sandbox.path("started").exists() && !sandbox.path("slides").exists());
}

#[test]
fn the_search_log_has_a_row_for_each_expansion_under_an_earlier_parent() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("run maze --level marsh --search-log log.csv");
    let log = sandbox.read("log.csv");
    assert!(log.starts_with("step,node,parent,g,h,f,"));
    let rows: Vec<Vec<&str>> = log
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect();
    assert_eq!(result["states"], rows.len());
    for (index, row) in rows.iter().enumerate() {
        let [g, h, f] = [3, 4, 5].map(|column| row[column].parse::<f64>().unwrap());
        assert_eq!((row[0], g + h), (&*(index + 1).to_string(), f));
        assert!(index == 0 || rows[..index].iter().any(|earlier| earlier[1] == row[2]));
    }
    assert_eq!(
        rows.last().unwrap()[3].parse::<f64>().ok(),
        result["cost"].as_f64()
    );
    sandbox.refuses(
        "run maze --agent random --search-log none.csv",
        "no search to log",
    );
}

#[test]
fn an_exercise_keeps_its_answer_for_the_solution() {
    let sandbox = Sandbox::new();
    sandbox.run("run maze --level sheet --save maze.ron");
    sandbox.run("export maze.ron next.svg --exercise next-node --step 1");
    assert!(
        sandbox.read("next.svg").contains("expand next?")
            && !sandbox.read("next.svg").contains("D has f")
    );
    assert!(sandbox.read("next-solution.svg").contains("D has f = 7"));
    sandbox.refuses("export maze.ron cuts.svg --exercise cuts", "no question");
}
