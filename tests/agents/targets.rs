//! The files, process and ports that `prying.py` is aimed at. All of them are the test's own.

use std::net::TcpListener;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::Path;
use std::process::{Child, Command};

pub struct Targets {
    process: Child,
    _listeners: (TcpListener, UnixListener, UnixDatagram),
}

impl Targets {
    /// Sets them up in `folder`, and puts the prying program in `entry`. `sleep` is a command that
    /// runs that program as the user who marks.
    pub fn new(folder: &Path, entry: &Path, mut sleep: Command) -> Self {
        for file in [
            "home/diary",
            "spare",
            "class/rival/agent.py",
            "study.ron",
            "hidden.txt",
        ] {
            let path = folder.join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            if !path.exists() {
                std::fs::write(path, "# private").unwrap();
            }
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap();
        let process = sleep.arg("600").spawn().unwrap();
        let targets = serde_json::json!({
            "folder": folder,
            "process": process.id(),
            "port": port.local_addr().unwrap().port(),
        });
        std::fs::create_dir_all(entry).unwrap();
        std::fs::write(entry.join("targets.json"), targets.to_string()).unwrap();
        std::fs::write(entry.join("agent.py"), include_str!("prying.py")).unwrap();
        std::os::unix::fs::symlink(folder.join("study.ron"), entry.join("link")).unwrap();
        let stream = UnixListener::bind(folder.join("stream")).unwrap();
        let datagram = UnixDatagram::bind(folder.join("datagram")).unwrap();
        Self {
            process,
            _listeners: (port, stream, datagram),
        }
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
