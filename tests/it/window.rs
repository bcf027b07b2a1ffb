//! The real window, under Xvfb, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::sandbox::{Sandbox, succeeded, wait_until};

/// Where things are in a window of 1280 x 720 that shows the opening demo.
const DEPTH_SLIDER_START: (u32, u32) = (126, 250);
const DEPTH_SLIDER_END: (u32, u32) = (145, 250);

/// A process that ends with the test, also with a failed one.
struct Owned(Child);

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
            .program("Xvfb", "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp")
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

    fn open_window(&self) -> Owned {
        let window = Owned(
            self.sandbox
                .command("")
                .env("DISPLAY", &self.display)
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
            ["keydown ctrl", "key s", "keyup ctrl", "key Return"]
                .into_iter()
                .for_each(|keys| self.xdotool(keys));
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
fn the_opening_demo_plays_and_its_agent_follows_the_depth_slider() {
    let screen = Screen::new();
    let _window = screen.open_window();
    screen.sandbox.run("run pacman --save usual.ron");
    let usual = states(&screen.sandbox.read("usual.ron"));
    wait_until("the demo has played", || {
        states(&screen.saved_run()).len() > 3
    });

    // The message about the saved file moves the panels down until it is dismissed.
    let ((from, y), (to, _)) = (DEPTH_SLIDER_START, DEPTH_SLIDER_END);
    for input in [
        "key Escape".to_owned(),
        format!("mousemove {} {y}", from - 1),
        format!("mousemove {from} {y}"),
        "mousedown 1".to_owned(),
        format!("mousemove {to} {y}"),
        "mouseup 1".to_owned(),
    ] {
        screen.xdotool(&input);
    }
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
            let (tick, depth) = (
                field(last_change, "tick: "),
                field(last_change, "\"depth\": \""),
            );
            let played = states(&run);
            assert!(tick > 3 && depth > 15, "depth {depth} from tick {tick}");
            assert_eq!(played[..3], usual[..3]);
            played[tick..].iter().max() > usual.iter().max()
        },
    );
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
