//! A folder of files for one test, and the command run inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Folder(pub PathBuf);

pub struct Outcome {
    pub is_ok: bool,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// Each test needs a `name` of its own.
    pub fn with(name: &str, files: &[(&str, &str)]) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        files.iter().for_each(|(name, text)| fs::write(path.join(name), text).unwrap());
        Self(path)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Outcome { is_ok: output.status.success(), out, err }
    }

    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, cause: &str) {
        let Outcome { is_ok, out, err } = self.run(arguments);
        assert!(!is_ok && out.is_empty() && err.contains(cause), "{out}{err}");
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// The colour of a PNG at a point, given as fractions of its width and height.
    pub fn colour(&self, name: &str, [x, y]: [f32; 2]) -> [u8; 3] {
        let bytes = fs::read(self.0.join(name)).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        let [x, y] = [x * frame.width as f32, y * frame.height as f32].map(|at| at as usize);
        pixels.as_chunks().0[y * frame.width as usize + x]
    }
}
