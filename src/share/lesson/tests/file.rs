//! Reading a lesson from its file and from its link.

use crate::Catalog;
use crate::scene::Framing;
use crate::share::lesson::{Lesson, Start};

#[test]
fn a_lesson_of_version_1_shows_the_whole_of_a_large_board() {
    let scene = with_scene(r#"show: ["game=cave"]"#)
        .unwrap()
        .scenes
        .remove(0);
    assert!(matches!(scene.framing(), Framing::Fixed(1.0, _)));
}

fn with_scene(fields: &str) -> Result<Lesson, String> {
    let text = format!(r#"Lesson(version: 1, title: "T", scenes: [(title: "One", {fields})])"#);
    Lesson::parse(&text, &Catalog::new()).map_err(|error| error.to_string())
}

#[test]
fn a_bad_scene_is_refused_by_its_number_and_its_cause() {
    let five = [r#""game=cave""#; 5].join(",");
    for (fields, cause) in [
        (
            r#"show: ["game=cave&agent=exec:touch started"]"#,
            "no link starts an external agent",
        ),
        (
            r#"show: ["game=cave&level=../levels/cave/01-motherlode.ron"]"#,
            "unknown level",
        ),
        (r#"show: ["game=cave", "game=maze"]"#, "differ in level"),
        (r#"show: ["lesson=cave"]"#, "belongs in a link to a lesson"),
        ("show: [], play_to: 3", "shows no game"),
        ("script: [Play(3)]", "cue 1: a title card has only"),
        (
            r#"show: ["game=cave"], script: [Wait(1), Wait(NaN)]"#,
            "cue 2: the wait must be",
        ),
        (r#"show: ["game=cave"], script: [Zoom(0)]"#, "needs a zoom"),
        (
            r#"show: ["game=cave"], script: [Point(3, -1)]"#,
            "the row must be",
        ),
        (
            r#"show: ["game=cave"], script: [Set(values: {}, side: 1)]"#,
            "the side must be",
        ),
        (r#"show: ["game=cave"], speed: 0"#, "the speed must be"),
        (&format!("show: [{five}]"), "from 1 to 4"),
        (
            r#"show: ["game=cave"], camera: (zoom: NaN, x: 1, y: 1)"#,
            "needs a zoom",
        ),
        (
            &format!(r#"show: ["game=cave"], text: "{}""#, "x".repeat(401)),
            "limit of 400",
        ),
    ] {
        let message = with_scene(fields).unwrap_err();
        assert!(
            message.starts_with("scene 1 (\"One\")") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_lesson_comes_back_from_its_link() {
    let catalog = Catalog::new();
    let own =
        with_scene(r#"show: ["game=maze&step=3"], text: "α & β <b>", panel: Why, play_to: 4"#)
            .unwrap();
    let bundled = Lesson::named("cave").unwrap();
    assert_eq!(bundled.link(1).unwrap(), "#v=1&lesson=cave&scene=2");
    for (lesson, scene) in [(own, 0), (bundled, 2)] {
        let start = Start::of_link(&lesson.link(scene).unwrap(), &catalog);
        assert!(matches!(start, Ok(Start::Lesson(opened, at)) if opened == lesson && at == scene));
    }
    for link in [
        "#lesson=cave&scene=0",
        "#lesson=cave&scene=99",
        "#lesson=cave&tick=3",
        "#lesson=../x.ron",
        "#lesson-file=AAAA",
    ] {
        let message = Start::of_link(link, &catalog).err().unwrap().to_string();
        assert!(
            message.starts_with("This link cannot be opened"),
            "{message}"
        );
    }
}
