//! The real window, under Xvfb, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::sandbox::{PROGRAM, Sandbox, succeeded, wait_until};

/// Where things are in a window of 1280 x 720 that shows Pac-Man.
const DEPTH_SLIDER_START: (u32, u32) = (126, 250);
const DEPTH_SLIDER_END: (u32, u32) = (145, 250);
const STEP_BUTTON: (u32, u32) = (155, 695);
const EDITOR_BUTTON: (u32, u32) = (222, 13);
const DRAWING: (u32, u32) = (778, 360);
const MP4_BUTTON: (u32, u32) = (641, 144);
const EXPORT_BUTTON: (u32, u32) = (540, 533);

/// A process that ends with the test, also with a failed one.
struct Owned(Child);

impl Owned {
    fn exit_code(&mut self) -> Option<i32> {
        wait_until("the window has closed", || {
            self.0.try_wait().unwrap().is_some()
        });
        self.0.wait().unwrap().code()
    }

    /// Waits until the process has used no CPU time for `seconds`.
    fn rest(&self, seconds: u64) {
        let cpu_time = || {
            let status = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
            // The user time and the system time are fields 14 and 15.
            Vec::from_iter(status.split(' ').skip(13).take(2).map(str::to_owned))
        };
        wait_until("the window is idle", || {
            let before = cpu_time();
            std::thread::sleep(Duration::from_secs(seconds));
            cpu_time() == before
        });
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Screen {
    sandbox: Sandbox,
    display: String,
    _server: Owned,
}

impl Screen {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let mut server = sandbox
            .program(
                "Xvfb",
                "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -fbdir .",
            )
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            sandbox,
            display: format!(":{number}"),
            _server: Owned(server),
        }
    }

    /// Runs xdotool, and leaves time for a frame: input that comes all at once is taken for a jump.
    fn xdotool(&self, arguments: &str) {
        succeeded(
            self.sandbox
                .program("xdotool", arguments)
                .env("DISPLAY", &self.display),
        );
        std::thread::sleep(Duration::from_millis(400));
    }

    fn click(&self, (x, y): (u32, u32)) {
        self.xdotool(&format!("mousemove {} {y}", x - 1));
        self.xdotool(&format!("mousemove {x} {y}"));
        self.xdotool("mousedown 1");
        self.xdotool("mouseup 1");
    }

    fn drag(&self, (x, y): (u32, u32), (to_x, to_y): (u32, u32)) {
        self.xdotool(&format!("mousemove {} {y}", x - 1));
        self.xdotool(&format!("mousemove {x} {y}"));
        self.xdotool("mousedown 1");
        self.xdotool(&format!("mousemove {to_x} {to_y}"));
        self.xdotool("mouseup 1");
    }

    /// All four events come at once, as they do on a slow machine.
    fn press_with_ctrl(&self, key: &str) {
        self.xdotool(&format!("key --delay 0 ctrl+{key}"));
    }

    fn picture(&self) -> Vec<u8> {
        std::fs::read(self.sandbox.path("Xvfb_screen0")).unwrap()
    }

    /// Its standard error goes to the file `log`, and its temporary files into `temporary`.
    fn open_window(&self, arguments: &str) -> Owned {
        let log = std::fs::File::create(self.sandbox.path("log")).unwrap();
        std::fs::create_dir_all(self.sandbox.path("temporary")).unwrap();
        let window = Owned(
            self.sandbox
                .command(arguments)
                .env("DISPLAY", &self.display)
                .env("TMPDIR", self.sandbox.path("temporary"))
                .stderr(log)
                .spawn()
                .unwrap(),
        );
        succeeded(
            self.sandbox
                .program(
                    "timeout",
                    "120 xdotool search --sync --onlyvisible --name Mazemind windowfocus",
                )
                .env("DISPLAY", &self.display),
        );
        window
    }

    /// The run so far, saved through the dialog under the name that it offers.
    fn saved_run(&self) -> String {
        let _ = std::fs::remove_file(self.sandbox.path("run.ron"));
        wait_until("the run is saved", || {
            self.press_with_ctrl("s");
            self.xdotool("key Return");
            self.sandbox.path("run.ron").exists()
        });
        self.sandbox.read("run.ron")
    }
}

/// The states evaluated in each decision of a run file.
fn states(run: &str) -> Vec<u64> {
    let ticks = run
        .lines()
        .skip_while(|line| line.trim() != "ticks: [")
        .skip(1);
    ticks
        .map_while(|line| line.split_whitespace().nth(3)?.parse().ok())
        .collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_game_plays_and_its_agent_follows_the_depth_slider() {
    let screen = Screen::new();
    let _window = screen.open_window("watch pacman");
    screen.sandbox.run("run pacman --save usual.ron");
    let usual = states(&screen.sandbox.read("usual.ron"));
    wait_until("the game has begun", || {
        states(&screen.saved_run()).len() > 3
    });

    // On a busy machine a save dialog may still be open and take the drag, so it is repeated.
    wait_until("the slider has been dragged", || {
        screen.drag(DEPTH_SLIDER_START, DEPTH_SLIDER_END);
        screen.saved_run().matches("Seating(").count() > 1
    });
    let field = |text: &str, name: &str| {
        text.split_once(name)
            .unwrap()
            .1
            .split(['"', ','])
            .next()
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    wait_until(
        "a deeper search has evaluated more states than any at the usual depth",
        || {
            let run = screen.saved_run();
            let last_change = run.rsplit_once("Seating(").unwrap().1;
            let tick = field(last_change, "tick: ");
            let depth = field(last_change, "\"depth\": \"");
            let played = states(&run);
            assert!(tick > 3 && depth > 15, "depth {depth} from tick {tick}");
            assert_eq!(played[..3], usual[..3]);
            played[tick..].iter().max() > usual.iter().max()
        },
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_large_cave_plays_on_while_its_rocks_rest_and_fall_again() {
    let screen = Screen::new();
    let rules = "--rule width=64 --rule height=64 --rule difficulty=hard";
    let mut window = screen.open_window(&format!("watch cave --level generated {rules}"));
    wait_until("many rocks have fallen", || {
        states(&screen.saved_run()).len() > 60
    });
    screen.press_with_ctrl("q");
    let code = window.exit_code();
    assert_eq!(code, Some(0), "{}", screen.sandbox.read("log"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, a Vulkan driver and ffmpeg"]
fn quitting_during_an_export_leaves_no_file() {
    let screen = Screen::new();
    let mut window = screen.open_window("watch '#game=pacman&tick=350'");
    // The window is paused, so once it is idle it has dealt with the input, however slow it is.
    window.rest(1);
    let count_files = |folder| screen.sandbox.path(folder).read_dir().unwrap().count();
    let files_before = count_files("");

    screen.press_with_ctrl("e");
    for button in [MP4_BUTTON, EXPORT_BUTTON] {
        window.rest(1);
        screen.click(button);
    }
    wait_until("the export has begun", || {
        screen.xdotool("key Return");
        count_files("temporary") > 0
    });
    screen.press_with_ctrl("q");
    assert_eq!(window.exit_code(), Some(0));
    assert_eq!(
        (count_files(""), count_files("temporary")),
        (files_before, 0)
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn an_idle_window_takes_a_held_click_and_follows_a_resize() {
    let screen = Screen::new();
    let window = screen.open_window("watch '#game=pacman&tick=5'");
    window.rest(1);
    let (x, y) = STEP_BUTTON;
    screen.xdotool(&format!("mousemove {x} {y}"));
    window.rest(3);
    screen.xdotool("mousedown 1");
    screen.xdotool("mouseup 1");
    screen.xdotool("mousemove 2 2");
    window.rest(1);

    screen.xdotool("search --name Mazemind windowsize 1000 600");
    window.rest(1);
    let picture = screen.picture();
    screen.xdotool("key shift");
    window.rest(1);
    assert!(screen.picture() == picture, "the picture was out of date");
    assert_eq!(states(&screen.saved_run()).len(), 6);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_window_too_large_to_draw_ends_with_a_message_and_keeps_the_drawing() {
    let screen = Screen::new();
    let mut window = screen.open_window("watch '#game=pacman&tick=0'");
    window.rest(1);
    screen.click(EDITOR_BUTTON);
    screen.click(DRAWING);
    window.rest(1);
    screen.xdotool("search --name Mazemind windowsize 32767 480");
    assert_eq!(window.exit_code(), Some(1));
    let log = screen.sandbox.read("log");
    assert!(
        log.contains("could not draw it") && log.contains("unsaved drawing will be back"),
        "{log}"
    );
    let copy = "config/mazemind/unsaved-drawing-1.ron";
    assert!(screen.sandbox.read(copy).contains("game: \"pacman\""));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn an_app_of_its_own_draws_moving_boards_with_our_sprites() {
    let screen = Screen::new();
    let example = std::path::Path::new(PROGRAM).with_file_name("examples/sprites");
    let mut command = screen.sandbox.program(example, "");
    let _app = Owned(command.env("DISPLAY", &screen.display).spawn().unwrap());
    // A window with no sprites in it would give three pictures at most: none, blank and cleared.
    let mut pictures = std::collections::BTreeSet::new();
    wait_until("the pieces have moved", || {
        std::thread::sleep(Duration::from_millis(200));
        pictures.insert(screen.picture());
        pictures.len() > 8
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_adapter_the_window_explains_itself() {
    let screen = Screen::new();
    let output = screen
        .sandbox
        .command("")
        .env("DISPLAY", &screen.display)
        .env("VK_ICD_FILENAMES", "none")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && said.contains("no graphics adapter")
            && !said.contains("panicked"),
        "{said}"
    );
}
