//! The command line that every benchmark takes.

use std::fmt::Display;
use std::time::Duration;

use pico_args::Arguments;

const COMMON_HELP: &str = "\
  NAME...         Run only the rows that have one of these names. `a/b` needs both.
  --only A,B      Run only the contenders whose names start so, such as `ours`
  --count N,M     Use these numbers of objects
  --seed N        Seed the scenes (1)
  --rounds N      Keep the fastest of this many rounds (3)
  --millis N      Give the fastest contender about this long in a round (80)";

/// What to run, and for how long.
#[derive(Clone, Debug)]
pub struct Options {
    /// Seeds the scenes.
    pub seed: u64,
    /// The numbers of objects to use in place of each row's own, if any.
    pub counts: Vec<usize>,
    pub(crate) rounds: usize,
    pub(crate) round_time: Duration,
    filters: Vec<String>,
    only: Vec<String>,
}

/// Ends the benchmark with a message.
pub fn fail(message: impl Display) -> ! {
    eprintln!("error: {message}");
    std::process::exit(1)
}

impl Options {
    /// Reads the command line, and keeps the library to the calling thread. `about` opens the
    /// text of `--help`.
    pub fn from_env(about: &str) -> Self {
        Self::from_args(Arguments::from_env(), about)
    }

    /// [`from_env`](Self::from_env), for a benchmark that has first taken options of its own.
    pub fn from_args(mut args: Arguments, about: &str) -> Self {
        if args.contains(["-h", "--help"]) {
            println!("{about}\n  {COMMON_HELP}");
            std::process::exit(0);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
        pool.build_global().unwrap_or_else(|error| fail(error));
        Self::parse(args).unwrap_or_else(|error| fail(format!("{error}; try --help")))
    }

    fn parse(mut args: Arguments) -> Result<Self, Box<dyn std::error::Error>> {
        let counts = |list: &str| list.split(',').map(str::parse).collect::<Result<Vec<_>, _>>();
        let only: Option<String> = args.opt_value_from_str("--only")?;
        let options = Self {
            seed: args.opt_value_from_str("--seed")?.unwrap_or(1),
            counts: args.opt_value_from_fn("--count", counts)?.unwrap_or_default(),
            rounds: args.opt_value_from_str("--rounds")?.unwrap_or(3).max(1),
            round_time: Duration::from_millis(args.opt_value_from_str("--millis")?.unwrap_or(80)),
            only: only.iter().flat_map(|list| list.split(',')).map(String::from).collect(),
            filters: args.finish().iter().map(|arg| arg.to_string_lossy().into_owned()).collect(),
        };
        match options.filters.iter().find(|filter| filter.starts_with('-')) {
            Some(flag) => Err(format!("unknown option {flag}").into()),
            None if options.counts.contains(&0) => Err("--count must be at least 1".into()),
            None => Ok(options),
        }
    }

    /// Whether to run a row. Its name may have several parts, as in `nearest/clustered/8`.
    pub fn wants(&self, row: &str) -> bool {
        let matches = |filter: &String| {
            filter.split('/').all(|wanted| row.split('/').any(|part| part == wanted))
        };
        self.filters.is_empty() || self.filters.iter().any(matches)
    }

    /// Whether to run a contender.
    pub fn runs(&self, contender: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|start| contender.starts_with(start))
    }

    /// The first of `--count`, or else `usual`.
    pub fn count(&self, usual: usize) -> usize {
        self.counts.first().copied().unwrap_or(usual)
    }

    /// `--count`, or else `usual`.
    pub fn counts_or<'a>(&'a self, usual: &'a [usize]) -> &'a [usize] {
        if self.counts.is_empty() { usual } else { &self.counts }
    }

    /// These options cut to one short round, for a rough figure.
    pub fn brief(&self) -> Self {
        Self { rounds: 1, round_time: Duration::ZERO, ..self.clone() }
    }
}
