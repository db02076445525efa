//! The command, run as a person or a script runs it.

mod bad_input;
mod exports;
mod reports;
mod scenery;
mod snapshots;
mod takes;

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::atomic::{AtomicUsize, Ordering};

/// A 0.2 m cube of 8 kg, 5 m up, in a Z-up file that counts in centimetres.
const CUBE: &str = r#"#usda 1.0
(
    metersPerUnit = 0.01
    upAxis = "Z"
)
def Xform "World" {
    def Cube "crate" (prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) {
        double size = 20
        double3 xformOp:translate = (100, 200, 500)
        uniform token[] xformOpOrder = ["xformOp:translate"]
    }
}
"#;

/// An empty folder to run the command in.
struct Folder(PathBuf);

impl Drop for Folder {
    fn drop(&mut self) {
        std::fs::remove_dir_all(&self.0).ok();
    }
}

impl Folder {
    fn new() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{}-{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.0.join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.join(name)).unwrap()
    }

    fn files(&self) -> usize {
        self.0.read_dir().unwrap().count()
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plummet"));
        command.args(line.split(' ')).current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.output().unwrap()
    }

    /// Standard output and standard error of a run that must succeed.
    fn succeed(&self, line: &str) -> [String; 2] {
        let output = self.run(line);
        let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{line}: {}", texts[1]);
        texts
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{line} --json"))[0]).unwrap()
    }

    /// Checks that a run ends with this status, and with a message that has all these words.
    fn refuse(&self, line: &str, status: i32, words: &[&str]) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}: {message}");
        assert!(output.stdout.is_empty() && !message.contains("panicked"), "{line}: {message}");
        assert!(words.iter().all(|word| message.contains(word)), "{line}: {words:?} not all in {message}");
    }
}
