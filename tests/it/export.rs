//! `export`, with no display.

use resvg::tiny_skia::Pixmap;

use crate::sandbox::{Sandbox, succeeded};

fn with_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("run pacman --max-ticks 20 --save r.ron");
    sandbox
}

fn png(sandbox: &Sandbox, options: &str) -> Pixmap {
    sandbox.run(&format!("export r.ron f.png --width 280 {options}"));
    Pixmap::load_png(sandbox.path("f.png")).unwrap()
}

#[test]
fn a_gif_has_one_palette_stores_changes_and_ends_on_the_last_tick() {
    let sandbox = with_run();
    sandbox.run("export r.ron f.gif --width 280 --ticks 5..15 --hold 2");
    let mut gif = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(sandbox.path("f.gif")).unwrap())
        .unwrap();
    let width = usize::from(gif.width());
    let palette = gif.global_palette().unwrap().to_vec();
    let mut screen = vec![0; width * usize::from(gif.height())];
    let mut frames = 0;
    let mut hundredths = 0;
    let mut painted = 0;
    while let Some(frame) = gif.read_next_frame().unwrap() {
        assert!(frame.palette.is_none());
        for (offset, &index) in frame.buffer.iter().enumerate() {
            if Some(index) == frame.transparent {
                continue;
            }
            let x = offset % usize::from(frame.width);
            let y = offset / usize::from(frame.width);
            screen[(usize::from(frame.top) + y) * width + usize::from(frame.left) + x] =
                usize::from(index);
            painted += 1;
        }
        frames += 1;
        hundredths += frame.delay;
    }
    assert!(
        frames > 20 && (280..340).contains(&hundredths),
        "{frames} frames in {hundredths} hundredths"
    );
    assert!(painted < screen.len() * 2, "{painted} pixels stored");
    let still = png(&sandbox, "--ticks 15");
    let differs = |(index, pixel): (&usize, &[u8])| {
        (0..3).any(|channel| palette[index * 3 + channel].abs_diff(pixel[channel]) > 40)
    };
    assert_eq!(still.data().len(), screen.len() * 4);
    assert!(
        screen
            .iter()
            .zip(still.data().chunks(4))
            .filter(|pair| differs(*pair))
            .count()
            < screen.len() / 500
    );
}

#[test]
fn a_gif_keeps_the_colour_of_a_search_under_way() {
    let sandbox = Sandbox::new();
    sandbox.run("run tree --level small --save t.ron");
    sandbox.run("export t.ron t.gif --overlay --width 400 --speed 8 --ticks 0..1");
    let gif = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(sandbox.path("t.gif")).unwrap())
        .unwrap();
    let is_pink = |colour: &[u8]| {
        colour
            .iter()
            .zip([0xEE, 0x93, 0xC5])
            .all(|(part, pink)| part.abs_diff(pink) < 12)
    };
    assert!(gif.global_palette().unwrap().chunks(3).any(is_pink));
}

#[test]
fn options_change_the_picture() {
    let sandbox = with_run();
    let plain = png(&sandbox, "--ticks 7");
    assert_eq!(plain.width(), 280);
    assert!(
        png(&sandbox, "--ticks 7 --overlay").height() > plain.height(),
        "the legend has its room"
    );
    assert_eq!(png(&sandbox, "--ticks 7 --no-caption").height(), 310);
    assert_eq!(png(&sandbox, "--ticks 7 --light").data()[..4], [255; 4]);
    assert!(png(&sandbox, "--ticks 7 --beside r.ron").height() < plain.height());
    assert_ne!(png(&sandbox, "--ticks 8"), plain);
}

#[test]
fn every_game_exports_a_well_formed_svg_with_its_overlays() {
    let sandbox = Sandbox::new();
    for game in sandbox.json("list")["games"].as_array().unwrap() {
        sandbox.run(&format!("run {} --max-ticks 2 --save r.ron", game["name"]));
        sandbox.run("export r.ron f.svg --ticks 1 --overlay");
        let svg = sandbox.read("f.svg");
        let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
        assert!(
            document
                .descendants()
                .any(|node| node.text().is_some_and(|text| text.starts_with("Tick 1")))
        );
    }
}

#[test]
fn a_formula_stays_text_in_an_svg() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run pacman --max-ticks 2 --set 'heuristic=if(dots<b,1,b>2) where b=3' --save r.ron");
    sandbox.run("export r.ron f.svg");
    assert!(sandbox.read("f.svg").contains("if(dots&lt;b,1,b&gt;2)"));
}

#[test]
fn bad_options_are_refused_and_nothing_is_written() {
    let sandbox = with_run();
    sandbox.refuses("export r.ron f.jpg", "gif, mp4, webm, png, svg");
    sandbox.refuses("export r.ron f.gif --ticks 10..99", "the run has 20 ticks");
    sandbox.refuses("export r.ron f.gif --width 99999", "from 120 to 4096");
    sandbox.refuses("export r.ron f.gif --speed nan", "speed must be");
    let output = sandbox
        .command("export r.ron f.mp4")
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs `ffmpeg` on the PATH"));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffprobe_accepts_the_mp4_and_the_gif() {
    let sandbox = with_run();
    for (file, expected) in [("f.mp4", "h264,282"), ("f.gif", "gif,281")] {
        sandbox.run(&format!("export r.ron {file} --width 281 --overlay"));
        let probe = format!(
            "-v error -count_frames -show_entries stream=codec_name,width -of csv=p=0 {file}"
        );
        assert_eq!(
            succeeded(&mut sandbox.program("ffprobe", &probe)),
            (format!("{expected}\n"), String::new())
        );
    }
}

#[test]
fn a_slide_has_its_size_its_title_and_why_the_move_is_made() {
    let sandbox = Sandbox::new();
    sandbox.run("run pacman --max-ticks 5 --save r.ron");
    sandbox.run("export r.ron s.svg --ticks 3 --size 1920x1080 --why --title '<b>A & B</b>'");
    let svg = sandbox.read("s.svg");
    assert!(svg.contains(r#"width="1920" height="1080""#));
    assert!(svg.contains(">&lt;b&gt;A &amp; B&lt;/b&gt;<"));
    assert!(svg.contains("Why this move: ") && svg.contains('▶'));
    assert!(!svg.contains("paint-order"), "office programs ignore it");
    sandbox.refuses("export r.ron s.png --size 1920", "such as 1920x1080");
    sandbox.refuses(
        "export r.ron s.png --size 1920x50",
        "the height must be from 120",
    );
}

#[test]
fn any_step_of_a_search_can_be_exported() {
    let sandbox = Sandbox::new();
    sandbox.run("run tree --save r.ron");
    let at = |step: u32| {
        sandbox.run(&format!("export r.ron s.svg --step {step}"));
        sandbox.read("s.svg")
    };
    assert_ne!(at(2), at(9));
    let size = |steps: &str| {
        sandbox.run(&format!("export r.ron s.gif --width 200 --steps {steps}"));
        sandbox.path("s.gif").metadata().unwrap().len()
    };
    assert!(size("2..4") < size("2..12"));
    sandbox.refuses("export r.ron s.svg --step 9999", "choose steps within 0..");
    sandbox.run("run tree --agent random --save r.ron");
    sandbox.refuses("export r.ron s.svg --step 0", "no search at tick 0");
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_is_tagged_h264_and_an_odd_side_is_padded_with_the_ground() {
    let sandbox = Sandbox::new();
    sandbox.run("run pacman --max-ticks 1 --save r.ron");
    sandbox.run("export r.ron s.mp4 --size 320x241 --light --hold 0");
    let asked = "-v error -show_entries stream=codec_name,height,pix_fmt,color_space,color_transfer,color_primaries -of csv s.mp4";
    let (found, _) = succeeded(&mut sandbox.program("ffprobe", asked));
    assert_eq!(found.trim(), "stream,h264,242,yuv420p,bt709,bt709,bt709");
    let first_frame = "-v error -i s.mp4 -frames:v 1 -f rawvideo -pix_fmt gray frame";
    succeeded(&mut sandbox.program("ffmpeg", first_frame));
    let pixels = std::fs::read(sandbox.path("frame")).unwrap();
    assert!(pixels[320 * 241] > 240, "the last row is white");
}

#[test]
fn a_finished_search_counts_its_states() {
    let sandbox = Sandbox::new();
    let states = &sandbox.json("run maze --save m.ron")["states"];
    sandbox.run("export m.ron m.svg --ticks 0 --search");
    assert!(
        sandbox
            .read("m.svg")
            .contains(&format!("· {states} states searched<"))
    );
}
